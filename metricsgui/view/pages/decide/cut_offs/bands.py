"""The grey zone and the bands: their controls, what they come to, their plot and their table."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QLayout

from metricsgui.model import Scenario
from metricsgui.model.base.messages import Phrase
from metricsgui.model.evidence.band_edges import edges_in_force, edges_of, named
from metricsgui.model.presets import sections_of, with_section
from metricsgui.text import evidence, numbers
from metricsgui.text.cut_offs import bands
from metricsgui.text.cut_offs.reading import above_zero, parse_bands
from metricsgui.text.language import language
from metricsgui.text.parsing import parse_share
from metricsgui.view.pages.decide.cut_offs.plots import BandsPlot, GreyZonePlot
from metricsgui.view.pages.decide.cut_offs.tables import show_with_spans
from metricsgui.view.panel import Figure, Panel
from metricsgui.view.panels.titled import Titled
from metricsgui.view.state.store import Store
from metricsgui.view.widgets.both_or_either import plot_and_table
from metricsgui.view.widgets.buttons import Button, Look, copy_or_save
from metricsgui.view.widgets.fields import Field, Problem
from metricsgui.view.widgets.labels import Label, Paragraph, fine_print
from metricsgui.view.widgets.layouts import column, row
from metricsgui.view.widgets.table import ShortTable

_FLOOR_NAMES = Phrase("Rule out with a sensitivity of"), Phrase("Rule in with a specificity of")
_CUT_AT = Phrase("Cut at")


class _RangesView(Panel):
    """It starts with usual ranges. No report holds them until the user adds them to it."""

    section: str

    def arrange(self, controls: QLayout, fields: Sequence[Field], plot: Figure, title: str) -> None:
        problem = Problem(*fields)
        self.keep = Button("", self.toggle, Look.LINK)
        self.reading, self.note = Paragraph(), fine_print()
        self.table = ShortTable(title, rows=5)
        copy = copy_or_save(self.table.fill_menu)
        values = column(self.table, row(self.keep, None, copy), self.note, None, spacing=4)
        picture = column(self.reading, (Titled(plot, title), 1), spacing=4)
        parts = plot_and_table(picture, values)
        self.setLayout(column(controls, problem, (parts, 1), spacing=4))

    @property
    def asked(self) -> bool:
        """The ranges are the user's own, and not the usual ones."""
        raise NotImplementedError

    def settled(self) -> Scenario:
        """With the ranges on show as the user's own."""
        raise NotImplementedError

    @property
    def kept(self) -> bool:
        return self.asked and self.section in sections_of(self.store.scenario)

    def toggle(self) -> None:
        self.store.edit(with_section(self.settled(), self.section, not self.kept))

    def show_ranges(self, rows: Sequence[bands.Row], reading: str) -> None:
        self.keep.set_text(
            Phrase("Remove from the report") if self.kept else Phrase("Add to the report")
        )
        self.reading.show_text(reading)
        show_with_spans(self.table, bands.table(self.store.analysis, rows))
        self.note.set_text(bands.note(self.store.analysis))


class GreyZoneView(_RangesView):
    section = "grey_zone"

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.plot = GreyZonePlot(store)
        self.floors = [
            Field(name, partial(self._type, n), 4.5) for n, name in enumerate(_FLOOR_NAMES)
        ]
        labels = column(*map(Label, _FLOOR_NAMES), spacing=3)
        self.attained = [fine_print() for _field in self.floors]
        fields = (row(f, (a, 1)) for f, a in zip(self.floors, self.attained, strict=True))
        controls = row(labels, (column(*fields, spacing=3), 1))
        self.arrange(controls, self.floors, self.plot, Phrase("Rule out and rule in"))

    def _type(self, index: int, text: str) -> None:
        floors = list(self.plot.floors)
        floors[index] = above_zero(parse_share(text))
        self.store.edit(self.plot.with_floors((floors[0], floors[1])))

    @property
    def asked(self) -> bool:
        return bool(self.store.scenario.grey_zone)

    def settled(self) -> Scenario:
        return self.plot.with_floors(self.plot.floors)

    def refresh(self) -> None:
        for field, floor in zip(self.floors, self.plot.floors, strict=True):
            field.show_text(numbers.percent(floor, 12))
        analysis, zone = self.store.analysis, self.plot.zone
        rates, rows = bands.zone_rates(analysis, zone), bands.zone_rows(analysis, zone)
        for label, rate in zip(self.attained, ("sensitivity", "specificity"), strict=True):
            label.set_text(bands.attained(analysis, rates[rate]))
        reading = bands.zone_reading(analysis, zone, rates)
        self.show_ranges(list(rows.values()), reading)


class BandsView(_RangesView):
    section = "bands"

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.plot = BandsPlot(store)
        self.edges = Field(_CUT_AT, self._type, 17)
        self.edges.setMaxLength(1000)
        controls = row(Label(_CUT_AT), self.edges, None)
        self.arrange(controls, [self.edges], self.plot, Phrase("Likelihood ratios by band"))

    @property
    def asked(self) -> bool:
        asked = self.store.scenario.test.bands
        return bool(asked and edges_in_force(self.plot.chooser, asked))

    def _type(self, text: str) -> None:
        separator = "," if language() == "en" else ";"
        asked = parse_bands(text, separator) if text.strip() else ()
        edges_of(self.plot.chooser, asked)  # or it says why not
        self.store.edit(self.plot.with_bands(asked))

    def settled(self) -> Scenario:
        return self.plot.with_bands(named(self.plot.chooser, self.plot.edges()))

    def refresh(self) -> None:
        scores, edges = self.plot.chooser, self.plot.edges()
        self.edges.show_text("; ".join(evidence.cut_in_words(scores, edge) for edge in edges))
        rows = [each for _band, each in self.plot.rows]
        self.show_ranges(rows, bands.extremes(self.store.analysis, rows))
        self.keep.setVisible(self.kept or bool(edges and not scores.grades))
