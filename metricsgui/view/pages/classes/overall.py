"""Every metric of all the classes together, for one model or for several side by side."""

from typing import NamedTuple

from metricsgui.model import Scenario
from metricsgui.model.base.messages import Phrase
from metricsgui.model.editing.classes import has_models
from metricsgui.model.studies.classes.average_limits import ClassLimits
from metricsgui.text.blocks import Table
from metricsgui.text.language import _
from metricsgui.text.studies.classes import multiclass as words
from metricsgui.text.studies.classes.class_models import Compared
from metricsgui.view.pages.classes.order_dialog import OrderDialog
from metricsgui.view.panel import Panel
from metricsgui.view.state.drag import Drag
from metricsgui.view.state.jobs import LatestJob
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting
from metricsgui.view.style.wording import tip
from metricsgui.view.widgets.buttons import Button, Look
from metricsgui.view.widgets.labels import Paragraph, fine_print
from metricsgui.view.widgets.layouts import column, row
from metricsgui.view.widgets.table import TableView

_MOST_AT_ONCE = 100_000  # scores and cells that need no worker
_ROOMY = 18  # ems of height
_NOTHING = Table((), ())


class _Results(NamedTuple):
    verdict: str
    table: Table
    remarks: str = ""


class Overall(Panel):
    still_in = (Drag.PREVALENCE,)

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._shown: object = None
        self._job = LatestJob(store.jobs)
        self._remarks = ""
        self.verdict = Paragraph()
        self.table = TableView(Phrase("All the classes together"), sortable=False)
        self.note = fine_print()
        self.order = Button(Phrase("Order…"), self._arrange, Look.LINK)
        self.dialog: OrderDialog | None = None
        self.setLayout(
            column(self.verdict, (self.table, 1), row((self.note, 1), self.order), spacing=2)
        )

    def refresh(self) -> None:
        store, scenario = self.store, self.store.scenario
        tables = [test.table for test in scenario.tests if test.table]
        spans = store.layout.intervals
        methods = scenario.interval_method, scenario.area_method, spans
        state = tables, [test.name for test in scenario.tests], methods, store.style_count
        if state == self._shown:
            return
        self._shown = state
        self._job.cancel()
        if not scenario.multiclass:
            return
        size = sum(len(t.rows or ()) * (len(t.scores) + 1) + t.counts.size for t in tables)
        if size <= _MOST_AT_ONCE:
            self._show(_results(scenario, spans))
        else:
            self._show(_Results(_("Working…"), _NOTHING))
            self._job.run(lambda _progress: _results(scenario, spans), self._show)

    def _show(self, results: _Results) -> None:
        self.verdict.show_text(results.verdict)
        self.table.set_table(results.table)
        self._remarks = results.remarks
        self._show_note()

    def _show_note(self) -> None:
        """Where it is short, the remarks give way to the table."""
        table = self.store.scenario.multiclass
        order = words.order_note(table) if table else ""
        roomy = self.height() >= _ROOMY * painting.em(self)
        self.note.set_text(f"{self._remarks} {order}".strip() if roomy else order)
        self.verdict.setToolTip(tip(self._remarks))

    def resizeEvent(self, event: object) -> None:
        self._show_note()

    def _arrange(self) -> None:
        self.dialog = OrderDialog(self, self.store)
        self.dialog.open()


def _results(scenario: Scenario, spans: bool) -> _Results:
    if has_models(scenario):
        compared = Compared(scenario)
        return _Results(
            compared.headline(), compared.whole_table(spans), " ".join(compared.notes())
        )
    limits = ClassLimits.of(scenario)
    found = words.overall(limits.summary, limits, words.listed_ids(limits.summary))
    return _Results(
        "", words.overall_table(limits.summary, found), words.areas_note(limits.summary)
    )
