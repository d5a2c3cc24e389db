"""Four plots over the metric board."""

from PySide6.QtWidgets import QGridLayout

from metricsgui.model.layout import Layout
from metricsgui.view.pages.explore.slot import Slot
from metricsgui.view.panel import Panel
from metricsgui.view.panels.board import Board
from metricsgui.view.state.store import Store
from metricsgui.view.widgets.layouts import GAP, column
from metricsgui.view.widgets.room import Room

# The least height of a row of plots, in ems. A key of tests, or the tree, needs more.
_ROW, _CROWDED_ROW = 13.2, 16


class ExplorePage(Panel):
    masks_answers = True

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

    def refresh(self) -> None:
        layout = self.store.layout
        rows = 2 if layout.enlarged is None and len(layout.slots) > 2 else 1
        crowded = len(self.store.scenario.tests) > 1 or "tree" in layout.slots
        self._plots.set_ems(rows * (_CROWDED_ROW if crowded else _ROW))
        for index, slot in enumerate(self.slots):
            slot.setVisible(index < len(layout.slots) and layout.enlarged in (None, index))
