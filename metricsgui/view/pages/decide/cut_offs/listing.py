"""The counts and rates at many thresholds, to sort, copy and pick from."""

import time
from collections.abc import Sequence
from functools import partial

import numpy as np
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMenu

from metricsgui.model import Analysis
from metricsgui.model.base.messages import Phrase
from metricsgui.model.decision_rule import Threshold, explored
from metricsgui.model.studies.choosing.proposals import recognised
from metricsgui.model.studies.decisions import cut_offs, holds_every_score
from metricsgui.text.blocks import Number, Table
from metricsgui.text.cut_offs import table
from metricsgui.text.language import _, language
from metricsgui.text.studies import interval_tables
from metricsgui.view.pages.decide.cut_offs.tables import show_with_spans, with_spans
from metricsgui.view.panel import Panel
from metricsgui.view.state.jobs import LatestJob, Progress
from metricsgui.view.state.store import Store
from metricsgui.view.widgets.buttons import Button, Look, copy_or_save
from metricsgui.view.widgets.choice import Choice
from metricsgui.view.widgets.labels import fine_print
from metricsgui.view.widgets.layouts import column, row
from metricsgui.view.widgets.table import TableView

_STILL_MS = 120  # a long table is refilled when a drag pauses
_AT_ONCE = 800  # new cells; more are left to a worker
Rows = dict[float, list[Number]]


def _worked_out(
    analysis: Analysis,
    cuts: Sequence[float],
    columns: Sequence[str],
    spans: bool,
    progress: Progress,
) -> Rows:
    rows = {}
    for done, cut in enumerate(cuts):
        progress(done / len(cuts))
        rows[cut] = table.row(analysis, cut, columns, spans)
        with_spans(rows[cut])
        # Many tiny numpy calls free Python's lock and retake it before the window's thread wakes.
        time.sleep(1e-5)
    return rows


class TableOfCutOffs(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._cuts: list[float] = []
        self._known: tuple[object, Rows] = None, {}  # so that moving the threshold costs one row
        self._job = LatestJob(store.jobs)
        self.detail = Button(Phrase("In detail"), self._toggle_detail, Look.LINK)
        self.detail.setCheckable(True)
        self.columns = Choice(
            {key: name for key, (name, _) in table.COLUMNS.items()}, Phrase("Columns")
        )
        self.columns.chosen.connect(lambda key: store.arrange(cut_off_columns=key))
        self.table = TableView(Phrase("Cut-offs"))
        self.table.row_chosen.connect(self._apply)
        self.intervals = Button("", store.toggle_intervals, Look.LINK)
        self.note = fine_print()
        self._still = QTimer(self, singleShot=True, interval=_STILL_MS)
        self._still.timeout.connect(self._fill)
        copy = copy_or_save(self.fill_menu)
        controls = row(self.columns, self.detail, None, copy)
        self.setLayout(column(controls, (self.table, 1), self.note, self.intervals, spacing=4))

    def _toggle_detail(self) -> None:
        self.store.arrange(cut_offs_in_detail=self.detail.isChecked())

    def _apply(self, index: int) -> None:
        analysis, rule = self.store.analysis, Threshold(self._cuts[index])
        if analysis.test.choosing:  # the rows are the judged cases'
            rule = explored(rule.value)
        elif "informedness" in table.columns_of(analysis, self.columns.value()):
            rule = recognised(analysis, rule)  # the summaries show which row is best
        self.store.edit(self.store.scenario.with_test(rule=rule))

    def fill_menu(self, menu: QMenu) -> None:
        self.table.fill_menu(menu)
        menu.addAction(_("Save every column as CSV…"), self._save_all)

    def _save_all(self) -> None:
        from metricsgui.view.export.tables import save_table

        analysis, cuts = self.store.analysis, list(self._cuts)
        columns = table.columns_of(analysis, "all")

        def work(progress: Progress) -> Table:
            rows = _worked_out(analysis, cuts, columns, True, progress)
            return interval_tables.limits_apart(table.table(analysis, columns, list(rows.values())))

        self.store.jobs.run(work, lambda whole: save_table(whole, self.table), label=_("Working…"))

    def refresh(self) -> None:
        self.columns.set_value(self.store.layout.cut_off_columns)
        self.detail.setChecked(self.store.layout.cut_offs_in_detail)
        showing = self.store.layout.intervals
        self.intervals.set_text(
            Phrase("Hide the intervals") if showing else Phrase("How sure? 95 % intervals")
        )
        self.intervals.setVisible(self.store.analysis.scores is not None)
        if self.store.gesture is not None and len(self._cuts) > 2 * table.OVERVIEW:
            self._still.start()
        else:
            self._fill()

    def _fill(self) -> None:
        self._still.stop()
        self._job.cancel()
        analysis, spans = self.store.analysis, self.store.layout.intervals
        if not self.isVisible() or analysis.ranking is None:
            return
        offered = cut_offs(analysis.ranking, None if self.detail.isChecked() else table.OVERVIEW)
        cuts, columns = offered.tolist(), table.columns_of(analysis, self.columns.value())
        current, known = _place_current(analysis, cuts), self._rows_known(analysis, columns, spans)
        missing = [cut for cut in cuts if cut not in known]
        if len(missing) * len(columns) > _AT_ONCE:
            self._job.run(
                lambda progress: _worked_out(analysis, missing, columns, spans, progress),
                partial(self._learn, known),
                label=_("Working…"),
                abandoned=self._give_up,
            )
            return
        known.update({cut: table.row(analysis, cut, columns, spans) for cut in missing})
        self._cuts, shown = cuts, table.table(analysis, columns, [known[cut] for cut in cuts])
        show_with_spans(self.table, shown, {(current, x) for x in range(len(shown.header))})
        self.table.follow(current)
        notes = [_("Click a row to use its threshold, or a heading to sort.")]
        if apart := analysis.test.choosing:
            notes.append(
                _(
                    "The rows describe “{judged}”: pick one, and those cases are no longer an "
                    "independent check.",
                    judged=apart.judged,
                )
            )
        if analysis.scores is None:
            notes.append(_("The rows are modelled from two normal curves."))
        elif not holds_every_score(analysis.scores, offered):
            notes.append(_("The rows are a selection of the scores."))
        self.note.set_text(" ".join([*notes, *table.notes(analysis, columns, spans)]))

    def _give_up(self) -> None:
        """The rows on screen are of an earlier state."""
        self._cuts = []
        self.table.set_table(Table((), ()))
        self.note.set_text(_("Cancelled. Choose the columns again to go on."))

    def _learn(self, known: Rows, rows: Rows) -> None:
        known.update(rows)
        self._fill()

    def _rows_known(self, analysis: Analysis, columns: Sequence[str], spans: bool) -> Rows:
        scenario = analysis.scenario
        key = (
            (analysis.ranking, analysis.reweighting, columns, spans, language()),
            (scenario.costs, scenario.interval_method, analysis.population),
            analysis.scores or analysis.test,  # a typed row is exact only at its own threshold
        )
        if key != self._known[0]:
            self._known = key, {}
        return self._known[1]


def _place_current(analysis: Analysis, cuts: list[float]) -> int:
    """The row of the threshold in force, which takes the nearest one's place if it has none."""
    threshold = analysis.threshold
    assert threshold is not None
    # The observed score that gives the same calls, unless it could pass for one chosen elsewhere.
    if (scores := analysis.scores) and not analysis.test.choosing:
        threshold = scores.next_score(scores.next_score(threshold, -1), 1)
    if np.isinf(threshold):
        return -1
    index = int(np.abs(np.array(cuts) - threshold).argmin())
    cuts[index] = threshold
    return index
