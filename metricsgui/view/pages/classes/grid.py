"""The k×k table as Qt's item model: what each cell says, and how dark it is."""

import math
from collections.abc import Callable
from enum import Enum
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, Qt

from metricsgui.model.base.confusion import Floats
from metricsgui.model.evidence.multiclass import Multiclass
from metricsgui.text import numbers
from metricsgui.text.language import say
from metricsgui.text.studies.classes import multiclass as words
from metricsgui.view.style.wording import tip
from metricsgui.view.widgets.table_model import Index

_ROOT = QModelIndex()
_Role = Qt.ItemDataRole


class Scale(Enum):
    COUNTS = None
    BY_ROW = 1  # the axis that adds up to 100 %
    BY_COLUMN = 0


class Grid(QAbstractTableModel):
    """An edit goes to `typed`, and comes back through `show`."""

    def __init__(self, parent: QObject, typed: Callable[[int, int, str], object]) -> None:
        super().__init__(parent)
        self._typed = typed
        self.table: Multiclass | None = None
        self.names: tuple[str, ...] = ()
        self._scale = Scale.COUNTS
        self._values: Floats = np.zeros((0, 0))
        self._darkest = 1.0

    def show(self, table: Multiclass, scale: Scale) -> None:
        resized = len(table.classes) != len(self.names)
        if resized:
            self.beginResetModel()
        self.table, self.names, self._scale = table, tuple(map(say, table.classes)), scale
        counting = scale.value is None
        self._values = table.counts.astype(float) if counting else table.shares(scale.value or 0)
        self._darkest = float(table.counts.max()) if counting else 1.0
        if resized:
            self.endResetModel()

    def _figure(self, value: float) -> str:
        if self._scale is Scale.COUNTS:
            return numbers.count(value)
        if 0 < value < 0.001:
            return f"<{numbers.percent(0.001)}"
        return "–" if math.isnan(value) else numbers.percent(value, 2 if value > 0.01 else 1)

    def text(self, row: int, column: int) -> str:
        return self._figure(self._values[row, column])

    def widest_text(self) -> str:
        return self._figure(self._darkest if self._scale is Scale.COUNTS else 0.999)

    def depth(self, row: int, column: int) -> float:
        """From 0 to 1. The root keeps rare mistakes in sight beside a full diagonal."""
        value = self._values[row, column]
        return math.sqrt(value / self._darkest) if value > 0 else 0.0

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.names)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.names)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        row, column = index.row(), index.column()
        if self.table is None or not index.isValid():
            return None
        if role == _Role.DisplayRole:
            return self.text(row, column)
        if role == _Role.EditRole:
            return str(self.table.counts[row, column])
        if role in (_Role.ToolTipRole, _Role.AccessibleTextRole):
            sentence = words.cell(self.table, row, column)
            return tip(sentence) if role == _Role.ToolTipRole else sentence
        return None

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        self._typed(index.row(), index.column(), str(value))
        return True

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole
    ) -> Any:
        if role in (_Role.DisplayRole, _Role.ToolTipRole) and 0 <= section < len(self.names):
            return tip(self.names[section]) if role == _Role.ToolTipRole else self.names[section]
        return None
