"""Lists of names, and one to put in order."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListWidget, QWidget

from metricsgui.model.base.messages import Phrase
from metricsgui.view.style.wording import worded
from metricsgui.view.widgets.buttons import Button
from metricsgui.view.widgets.layouts import column, row
from metricsgui.view.widgets.scroll_bar import use_slim_bars

_STEPS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
_MOST_ROWS = 5
_HELD = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


def plain_list(name: str) -> QListWidget:
    made = worded(QListWidget(), accessibleName=name)
    made.setFrameShape(QListWidget.Shape.NoFrame)
    made.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    made.setUniformItemSizes(True)
    use_slim_bars(made)
    return made


def fit_rows(names: QListWidget) -> None:
    """Half a row shows that there are more."""
    rows = names.count() if names.count() <= _MOST_ROWS else _MOST_ROWS + 0.5
    names.setFixedHeight(round(rows * names.sizeHintForRow(0)) + 2)


class Arranger(QWidget):
    """Names are moved by dragging, by the buttons, or by Ctrl and an arrow."""

    moved = Signal()
    arranged = Signal(object)  # the names, once the user accepts their order

    def __init__(self) -> None:
        super().__init__()
        self.list = plain_list(Phrase("Order, lowest first"))
        worded(self.list, toolTip=Phrase("Drag a name, or move it with Ctrl+↑ and Ctrl+↓"))
        self.list.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.list.installEventFilter(self)
        self.list.model().rowsMoved.connect(self.moved)
        self.up = Button(Phrase("Move up"), partial(self._move, -1))
        self.down = Button(Phrase("Move down"), partial(self._move, 1))
        self.accept = Button(Phrase("Use this order"), lambda: self.arranged.emit(self.names()))
        self._given: tuple[str, ...] = ()
        buttons = column(self.up, self.down, self.accept, None, spacing=3)
        self.setLayout(row((column(self.list, None), 1), buttons))

    def names(self) -> tuple[str, ...]:
        return tuple(self.list.item(row).text() for row in range(self.list.count()))

    def show_names(self, names: tuple[str, ...]) -> None:
        if names != self._given and names != self.names():
            self.list.clear()
            self.list.addItems(names)
            self.list.setCurrentRow(0)
            fit_rows(self.list)
        self._given = names

    def _move(self, step: int) -> None:
        place = self.list.currentRow()
        if place >= 0 and 0 <= place + step < self.list.count():
            self.list.insertItem(place + step, self.list.takeItem(place))
            self.list.setCurrentRow(place + step)
            self.moved.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent)):
            return False
        step = _STEPS.get(Qt.Key(event.key())) if event.modifiers() & _HELD else None
        if step:
            self._move(step)
        return bool(step)
