"""What a report holds: its preset, sections, metrics and first figure. Each tick is an edit."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QLayout, QMenu, QWidget

from metricsgui.io.reports.report import Report
from metricsgui.io.reports.sections import SECTIONS
from metricsgui.model import METRICS, analyse, presets
from metricsgui.text import metrics
from metricsgui.text import report as words
from metricsgui.text.language import _, say
from metricsgui.text.reporting.presets import NAMES
from metricsgui.text.studies import decide
from metricsgui.view.export import figures, tables
from metricsgui.view.export.report import KINDS, export_report, sheet_of
from metricsgui.view.state import preferences
from metricsgui.view.state.store import Store
from metricsgui.view.widgets.buttons import Button, Look
from metricsgui.view.widgets.choice import Choice
from metricsgui.view.widgets.dialog import Dialog
from metricsgui.view.widgets.labels import Label, fine_print
from metricsgui.view.widgets.layouts import Card, column, row, scrolling_when_short
from metricsgui.view.widgets.room import size_dialog


def _sections(report: Report) -> dict[str, str]:
    """The optional ones that this evidence can fill."""
    analysis = report.analysis
    empty = {
        "calibration": decide.why_no_calibration(analysis),
        "thresholds": not analysis.prints("roc_auc"),
    }
    found = {each.tick: each for each in SECTIONS if each.applies(report)}
    names = {
        tick: say(recipe.heading or recipe.title)
        for tick, recipe in found.items()
        if tick in presets.OPTIONAL_SECTIONS and not empty.get(tick)
    }
    return names | ({"together": _("In series and in parallel")} if report.compares else {})


def _ticks(names: dict[str, str], toggle: Callable[[str, bool], None]) -> dict[str, QCheckBox]:
    boxes = {key: QCheckBox(name) for key, name in names.items()}
    for key, box in boxes.items():
        box.clicked[bool].connect(partial(toggle, key))  # type: ignore[index]
    return boxes


def _card(title: str, boxes: dict[str, QCheckBox]) -> tuple[QWidget | QLayout, int]:
    ticks = scrolling_when_short(column(*boxes.values(), None, spacing=3))
    return Card(Label(title, bold=True), (ticks, 1)), 1


class ReportDialog(Dialog):
    def __init__(self, window: QWidget, store: Store, document: str = "") -> None:
        super().__init__(window, _("Export a report"))
        self._window, self._store, self._document = window, store, document
        report = Report(analyse(replace(store.scenario, added_sections=presets.OPTIONAL_SECTIONS)))
        usual = NAMES[presets.usual_preset(store.scenario)]
        kinds = {None: _("By the use: {kind}", kind=usual)} | NAMES
        self.preset = Choice(kinds, _("Kind of report"))
        self.preset.chosen.connect(self._choose_preset)
        self.format = Choice(KINDS, _("File format"))
        if (last := preferences.recalled("report_format")) in KINDS:
            self.format.set_value(last)
        self.sections = _ticks(_sections(report), self._tick_section)
        possible = (m for m in METRICS if words.can_print(store.analysis, m))
        self.metrics = _ticks({m: metrics.name(m) for m in possible}, self._tick_metric)
        self.figure = Button(
            _("First figure…"),
            partial(figures.style_first, self, store, partial(sheet_of, report.first_figure)),
        )
        self.figure.setEnabled(bool(report.first_figure))
        self.table = Button(_("Table 2"), menu=self._offer_table)
        self.export = Button(_("Export…"), self._export, Look.PRIMARY)
        note = _("The first page is always printed. It and Table 2 have their own metrics.")
        self.setLayout(
            column(
                row(Label(_("Kind of report")), (self.preset, 1), self.format),
                (row(_card(_("Sections"), self.sections), _card(_("Metrics"), self.metrics)), 1),
                fine_print(note),
                row(self.figure, self.table, None, Button(_("Close"), self.reject), self.export),
                margin=12,
            )
        )
        store.changed.connect(self._show)
        self._show()
        size_dialog(self, 54, 38)
        self.export.setFocus(Qt.FocusReason.TabFocusReason)

    def _show(self) -> None:
        scenario = self._store.scenario
        sections, ticked = presets.sections_of(scenario), presets.metrics_of(self._store.analysis)
        self.preset.set_value(scenario.preset)
        for section, box in self.sections.items():
            box.setChecked(section in sections)
        for metric, box in self.metrics.items():
            box.setChecked(metric in ticked)
            box.setEnabled("metrics" in sections)

    def _choose_preset(self, preset: str | None) -> None:
        self._store.answer(
            preset=preset, added_sections=(), dropped_sections=(), report_metrics=None
        )

    def _tick_section(self, section: str, ticked: bool) -> None:
        self._store.edit(presets.with_section(self._store.scenario, section, ticked))

    def _tick_metric(self, _metric: str, _ticked: bool) -> None:
        ticked = sorted(metric for metric, box in self.metrics.items() if box.isChecked())
        self._store.edit(replace(self._store.scenario, report_metrics=tuple(ticked)))

    def _offer_table(self, menu: QMenu) -> None:
        tables.add_table2_actions(menu, self._store, self.table)

    def _export(self) -> None:
        if export_report(self._window, self._store, self._document, self.format.value()):
            preferences.remember("report_format", self.format.value())
            self.accept()
