"""Choosing a correction for the probabilities, and saving what it gives."""

from collections.abc import Iterable
from functools import partial

from metricsgui.model.base.messages import Phrase
from metricsgui.model.editing.recalibrating import NO_FIT, caught_up, wanted, with_recalibration
from metricsgui.text.language import _
from metricsgui.text.lists import joined
from metricsgui.text.studies import recalibration as words
from metricsgui.view.panel import Panel
from metricsgui.view.state.jobs import Progress
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting
from metricsgui.view.widgets.buttons import Button, Look
from metricsgui.view.widgets.choice import Choice
from metricsgui.view.widgets.labels import Label, Paragraph, fine_print
from metricsgui.view.widgets.layouts import column, row

_TITLE = Phrase("Recalibration")


class Recalibration(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.method = Choice(words.METHODS, _TITLE)
        self.method.chosen.connect(self._choose)
        self.save = Button(Phrase("Save the scores…"), self._save, Look.LINK)
        self.how = fine_print()
        self.caution = Paragraph(scale=painting.SMALL, wash="caution_wash")
        choices = row(Label(_TITLE), self.method, None, self.save)
        self.setLayout(column(choices, self.how, self.caution, spacing=4))

    def _choose(self, method: str | None) -> None:
        self.store.edit_slowly(partial(with_recalibration, method=method))

    def _save(self) -> None:
        from metricsgui.io.corrected import corrected_rows
        from metricsgui.view.export.tables import save_rows

        scenario = self.store.scenario

        def lines(comma: bool, progress: Progress) -> Iterable[bytes]:
            return corrected_rows(caught_up(scenario).test).as_csv(comma, progress)

        save_rows(self, _("Corrected scores"), lines)

    def refresh(self) -> None:
        analysis, scenario = self.store.analysis, self.store.scenario
        corrected = scenario.test.correction is not None
        self.method.set_value(scenario.recalibrate)
        self.save.setVisible(corrected)
        how = words.procedure(analysis) if corrected else ""
        self.how.show_text(joined(how, words.stated_rule(analysis)))
        fails = scenario.recalibrate and wanted(scenario, scenario.test) is None
        self.caution.show_text(NO_FIT if fails else words.caution(analysis))
