"""An exercise's numbers: a matrix to read or to fill in, or two tests' rates."""

from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from metricsgui.model import Matrix, Scenario
from metricsgui.model.base.confusion import OUTCOMES
from metricsgui.model.base.messages import Phrase
from metricsgui.text import numbers
from metricsgui.text.blocks import Table, text_of
from metricsgui.text.language import _, say
from metricsgui.view.panels.matrix_cells import Cell
from metricsgui.view.style import painting
from metricsgui.view.widgets.labels import Label, caption


class Counts(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.cells = [Cell(outcome, partial(self._keep, i)) for i, outcome in enumerate(OUTCOMES)]
        self._names = [Label(bold=True, align=painting.RIGHT) for _row in range(2)]
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        for side, title in enumerate((Phrase("Tests positive"), Phrase("Tests negative")), 1):
            grid.addWidget(caption(title, painting.CENTRE), 0, side)
            grid.addWidget(name := self._names[side - 1], side, 0)
            name.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Fixed)
        for index, cell in enumerate(self.cells):
            cell.setObjectName(f"practice_{cell.outcome}")
            cell.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
            grid.addWidget(cell, 1 + index // 2, 1 + index % 2)
        grid.setColumnStretch(0, 1)
        grid.setColumnStretch(3, 1)
        self._fit()

    def _keep(self, index: int, text: str) -> None:
        self.cells[index].show_text(text, keep_typing=True)

    def _fit(self) -> None:
        em = painting.em(self)
        for cell in self.cells:
            cell.setFixedSize(12 * em, round(3.7 * em))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._fit()

    def name_rows(self, scenario: Scenario) -> None:
        for label, name in zip(self._names, (scenario.positive, scenario.negative), strict=True):
            label.set_text(f"{_('Truth:')} {say(name)}")

    def show_counts(self, matrix: Matrix | None) -> None:
        """Without a matrix, the cells are emptied for typing."""
        for index, cell in enumerate(self.cells):
            cell.show_text(numbers.count(matrix.counts[index]) if matrix else "")
            cell.setReadOnly(matrix is not None)
            cell.setFocusPolicy(Qt.FocusPolicy.NoFocus if matrix else Qt.FocusPolicy.StrongFocus)


class Rates(QWidget):
    def __init__(self) -> None:
        super().__init__()
        grid = QGridLayout(self)
        grid.setHorizontalSpacing(24)
        self.labels = [Label(bold=place % 3 == 0, align=painting.RIGHT) for place in range(9)]
        for place, label in enumerate(self.labels):
            grid.addWidget(label, place // 3, 1 + place % 3)
        grid.setColumnStretch(0, 1)
        grid.setColumnStretch(4, 1)

    def show_table(self, table: Table | None) -> None:
        self.setVisible(table is not None)
        if table:
            entries = (entry for line in (table.header, *table.rows) for entry in line)
            for label, entry in zip(self.labels, entries, strict=True):
                label.set_text(text_of(entry))
