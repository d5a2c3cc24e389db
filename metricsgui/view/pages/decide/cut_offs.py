"""The rates at many thresholds, to sort, copy and pick from."""

import numpy as np
from PySide6.QtCore import QTimer

from metricsgui.model import Analysis
from metricsgui.model.base.messages import Phrase
from metricsgui.model.decision_rule import Threshold
from metricsgui.model.studies.decisions import cut_offs, holds_every_score
from metricsgui.text import evidence
from metricsgui.text.language import _
from metricsgui.text.studies import thresholds
from metricsgui.view.panel import Panel
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting
from metricsgui.view.widgets.buttons import Button, Look, Segments
from metricsgui.view.widgets.labels import Paragraph
from metricsgui.view.widgets.layouts import column, row
from metricsgui.view.widgets.table import TableView

_OVERVIEW = 21  # rows
_STILL_MS = 120  # a long table is refilled when a drag pauses


class CutOffsTab(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._rows: list[float] = []
        self.detail = Segments(
            {False: Phrase("Overview"), True: Phrase("In detail")}, Phrase("Rows")
        )
        self.detail.set_value(False)
        self.detail.chosen.connect(self._fill)
        self.table = TableView(Phrase("Cut-offs"))
        self.table.row_chosen.connect(self._apply)
        self.note = Paragraph(tone="muted", scale=painting.SMALL)
        self._still = QTimer(self, singleShot=True, interval=_STILL_MS)
        self._still.timeout.connect(self._fill)
        copy = Button(Phrase("Copy or save"), look=Look.LINK, menu=self.table.fill_menu)
        self.setLayout(column(row(self.detail, None, copy), (self.table, 1), self.note))

    def _apply(self, index: int) -> None:
        self.store.edit(self.store.scenario.with_test(rule=Threshold(self._rows[index])))

    def refresh(self) -> None:
        if self.store.gesture is not None and len(self._rows) > 2 * _OVERVIEW:
            self._still.start()
        else:
            self._fill()

    def _fill(self) -> None:
        self._still.stop()
        analysis = self.store.analysis
        if not self.isVisible() or analysis.ranking is None:
            return
        rows = cut_offs(analysis.ranking, None if self.detail.value() else _OVERVIEW)
        self._rows = rows.tolist()
        current = self._place_current(analysis)
        table = thresholds.cut_off_table(analysis, self._rows)
        self.table.set_table(table, {(current, index) for index in range(len(table.header))})
        notes = [_("Click a row to use its threshold, or a heading to sort.")]
        if analysis.scores is None:
            notes.append(_("The rows are modelled from two normal curves."))
        elif not holds_every_score(analysis.scores, rows):
            notes.append(_("The rows are a selection of the scores."))
        self.note.set_text(" ".join([*notes, evidence.prevalence(analysis)]))

    def _place_current(self, analysis: Analysis) -> int:
        """The row of the threshold in force, which takes the nearest one's place if it has none."""
        ranking, threshold = analysis.ranking, analysis.threshold
        assert ranking and threshold is not None
        if scores := analysis.scores:  # the observed score that gives the same calls
            threshold = scores.next_score(scores.next_score(threshold, -1), 1)
        if np.isinf(threshold):
            return -1
        index = int(np.abs(np.array(self._rows) - threshold).argmin())
        self._rows[index] = threshold
        return index
