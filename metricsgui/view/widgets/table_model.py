"""A `text.blocks.Table` as Qt's item model, sorted or as it was given."""

import math
from collections.abc import Collection
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from metricsgui.text.blocks import Entry, Number, Table, text_of
from metricsgui.text.teaching.glossary import explained
from metricsgui.view.style.wording import tip

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_Role = Qt.ItemDataRole


class Cell(NamedTuple):
    text: str
    numeric: bool
    stressed: bool

    @property
    def lines(self) -> tuple[str, str]:
        """A number apart from what follows it in brackets, which is usually its interval."""
        if self.numeric and self.text.endswith(")"):
            value, _bracket, span = self.text[:-1].partition(" (")
            return (value, span) if span else (self.text, "")
        return self.text, ""


def _sort_key(entry: Entry) -> tuple[int, float, str]:
    if isinstance(entry, Number) and not math.isnan(entry.value):
        return 0, entry.value, ""
    return 1, 0, text_of(entry).casefold()


class TableModel(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.header: list[str] = []
        self.cells: list[list[Cell]] = []  # in the order shown
        self.order: list[int] = []  # of each row shown, its place in the table given

    def show(
        self, table: Table, stressed: Collection[tuple[int, int]], by: int, descending: bool
    ) -> list[tuple[int, Cell]]:
        """Sorted by that column, if there is one. Returns the new cells, with their columns."""
        header, rows = list(table.header), table.rows
        order = list(range(len(rows)))
        if 0 <= by < len(header):
            order.sort(key=lambda index: _sort_key(rows[index][by]), reverse=descending)
        cells = [
            [
                Cell(text_of(entry), isinstance(entry, Number), (index, column) in stressed)
                for column, entry in enumerate(rows[index])
            ]
            for index in order
        ]
        if header != self.header or len(cells) != len(self.cells):
            self.beginResetModel()
            self.header, self.cells, self.order = header, cells, order
            self.endResetModel()
            return [placed for row in cells for placed in enumerate(row)]
        before, self.cells, self.order = self.cells, cells, order
        changed = []
        for row, (new, old) in enumerate(zip(cells, before, strict=True)):
            for column, cell in enumerate(new):
                if cell != old[column]:
                    changed.append((column, cell))
                    index = self.createIndex(row, column)  # Qt repaints far more for a span
                    self.dataChanged.emit(index, index)
        return changed

    @property
    def has_spans(self) -> bool:
        return any(cell.numeric and cell.text[-1:] == ")" for row in self.cells for cell in row)

    def cell(self, row: int, column: int) -> Cell:
        return self.cells[row][column]

    def is_numeric(self, column: int) -> bool:
        return bool(self.cells) and self.cells[0][column].numeric

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.cells)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.header)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        cell = self.cell(index.row(), index.column())
        if role == _Role.ToolTipRole and not cell.numeric:
            return tip(explained(cell.text))
        return cell.text if role == _Role.DisplayRole else None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole
    ) -> Any:
        if role != _Role.DisplayRole:
            return None
        if orientation == Qt.Orientation.Vertical:
            return str(section + 1)
        return self.header[section] if 0 <= section < len(self.header) else None
