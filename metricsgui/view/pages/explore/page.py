"""Up to four plots over the metric board."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout

from metricsgui.model.layout import Layout
from metricsgui.view.pages.explore.slot import Slot, slots_of
from metricsgui.view.panel import Panel
from metricsgui.view.panels.board import Board
from metricsgui.view.state.drag import Drag
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting
from metricsgui.view.widgets.layouts import GAP, column
from metricsgui.view.widgets.room import Room, scroll_area_of

# The least height of a row of plots, in ems. A key of tests, or the tree, needs more.
_ROW, _CROWDED_ROW = 13.2, 16
_TWO_ACROSS, _BOARD = 36, 12  # the width of two plots, and the board's height


class ExplorePage(Panel):
    masks_answers = True
    still_in = tuple(Drag)

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.slots = [Slot(store, index) for index in range(len(Layout.slots))]
        self.board = Board(store)
        grid = QGridLayout()
        grid.setSpacing(GAP)
        for index, slot in enumerate(self.slots):
            grid.addWidget(slot, *divmod(index, 2))
        grid.setContentsMargins(0, 0, 0, 0)
        self._plots = Room(grid, _ROW)
        self.setLayout(column((self._plots, 1), self.board, spacing=GAP))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def _fitting(self) -> int:
        """How many plots there is room for. A lesson keeps all of its own, and scrolls."""
        area, em = scroll_area_of(self), painting.em(self)
        if area is None or self.store.borrowed:
            return len(self.slots)
        if area.width() < _TWO_ACROSS * em:
            return 1
        return len(self.slots) if area.height() >= (2 * _ROW + _BOARD) * em else 2

    def refresh(self) -> None:
        self.board.setVisible(self.store.shows("board"))
        enlarged, slots = self.store.layout.enlarged, slots_of(self.store)
        crowded = len(self.store.scenario.tests) > 1 or "tree" in slots
        shown = min(len(slots), self._fitting())
        rows = 2 if enlarged is None and shown > 2 else 1
        self._plots.set_ems(rows * (_CROWDED_ROW if crowded else _ROW))
        for index, slot in enumerate(self.slots):
            slot.setVisible(index < shown if enlarged is None else index == enlarged)
