"""The open tests' metrics in one table."""

from PySide6.QtWidgets import QSizePolicy

from metricsgui.model.base.messages import Phrase
from metricsgui.model.comparing.comparison import Comparison
from metricsgui.text import numbers
from metricsgui.text.blocks import Table
from metricsgui.text.comparing import compare, side_by_side
from metricsgui.text.language import _
from metricsgui.view.pages.compare.referee import Referee
from metricsgui.view.panel import Panel
from metricsgui.view.state import shown
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting
from metricsgui.view.widgets.labels import fine_print
from metricsgui.view.widgets.layouts import column
from metricsgui.view.widgets.table import TableView

TITLE = Phrase("Side by side")


class SideBySide(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._referee = Referee.of(store)
        self._referee.decided.connect(self._on_change)
        self.table = TableView(TITLE, sortable=False)
        self.table.for_export = self._whole_table
        self.note = fine_print()
        self.setLayout(column((self.table, 1), self.note))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def refresh(self) -> None:
        comparison = self._referee.live()
        resting = self._referee.at_rest()  # the stars wait for it, and so a drag stays quick
        table, best = self._table(comparison, stars=resting)
        if self.masked:
            rows = [[name, *[shown.HIDDEN] * len(values)] for name, *values in table.rows]
            table, best = Table(table.header, rows), []
        face = painting.type_of(self, painting.SMALL, bold=True)
        room = (self.width() - 13 * face.size) / len(comparison.analyses) - 1.5 * face.size
        letters = list(compare.LETTERS[: len(comparison.analyses)])
        header = [f"{each}: {name}" for each, name in zip(letters, table.header[1:], strict=True)]
        if any(painting.width(title, face) > room for title in header):
            header = letters  # the list of tests, above, has the names
        self.table.set_table(Table([table.header[0], *header], table.rows), best)
        self.note.set_text(side_by_side.table_note(comparison))

    def _table(self, comparison: Comparison, stars: bool) -> tuple[Table, list[tuple[int, int]]]:
        spans, resampled = self.store.layout.intervals, self.store.resampled
        return side_by_side.table(comparison, spans=spans, resampled=resampled, stars=stars)

    def _whole_table(self) -> Table:
        """With the tests' names, which the header may have left out, and without stars."""
        comparison = self._referee.live(patient=True)
        header, rows = self._table(comparison, stars=False)[0]
        share = numbers.percent(comparison.prevalence)
        return Table([_("Value at a prevalence of {share}", share=share), *header[1:]], rows)

    def resizeEvent(self, event: object) -> None:
        self._on_change()
