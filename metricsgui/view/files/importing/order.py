"""Putting grades or classes in order."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListWidget, QWidget

from metricsgui.io.tables.spelling import results
from metricsgui.model.base.messages import Phrase
from metricsgui.model.source import Reason
from metricsgui.view.files.importing.control import Control, fit_rows, plain_list
from metricsgui.view.files.importing.draft import Draft
from metricsgui.view.files.importing.words import TITLES, fields_named
from metricsgui.view.style.wording import worded
from metricsgui.view.widgets.buttons import Button, Look
from metricsgui.view.widgets.choice import Choice
from metricsgui.view.widgets.layouts import column, row

_STEPS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
_INCLUDE = Phrase("Include a label that was left out…")
_HELD = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


class Arranger(QWidget):
    """Names are moved by dragging, by the buttons, or by Ctrl and an arrow."""

    moved = Signal()
    arranged = Signal(object)  # the names, once the user accepts their order

    def __init__(self) -> None:
        super().__init__()
        self.list = plain_list(TITLES["order"])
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
            fit_rows(self.list, 5)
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


def _orderable(draft: Draft) -> tuple[str, ...]:
    """Grades; or classes, if there are many or scores could be matched with them."""
    rows = draft.rows
    if draft.shown.order or rows is None:
        return draft.shown.order
    if rows.grades:
        return tuple(dict.fromkeys(name for grades in rows.grades.values() for name in grades))
    asked = draft.problem and "order" in fields_named(draft.problem)
    useful = len(rows.classes) > 2 or rows.vectors or asked or _set_aside(draft)
    return rows.classes if useful else ()


def _set_aside(draft: Draft) -> list[str]:
    """Words such as "indeterminate", which are left out until the order has a place for them."""
    request = draft.shown
    in_use = {request.truth, *request.scores, *request.predicted}
    lost = draft.rows.source.left_out if draft.rows else ()
    if not any(each.reason in (Reason.INVALID, Reason.INVALID_TRUTH) for each in lost):
        return []
    words = {word for c in draft.look.survey.columns if c.name in in_use for word in c.values}
    return sorted(filter(results.is_invalid, words.difference(request.order)))


class Order(Control):
    """A move counts at once, so Open never passes over an order that is in view."""

    def __init__(self) -> None:
        super().__init__("order", applies=_orderable)
        self.arranger = Arranger()
        self.arranger.moved.connect(self._use)
        self.arranger.arranged.connect(self._use)
        self.reset = Button(
            Phrase("Forget this order"), partial(self.edited.emit, {"order": ()}), Look.LINK
        )
        self.choice = Choice({}, _INCLUDE)
        self.choice.chosen.connect(self._include)
        self.lay_out(self.arranger, self.choice, self.reset)

    def _include(self, word: str | None) -> None:
        if word:
            self.edited.emit({"order": (*self.arranger.names(), word)})

    def _use(self) -> None:
        self.edited.emit({"order": self.arranger.names()})

    def show_draft(self, draft: Draft, more: bool) -> None:
        self.arranger.show_names(_orderable(draft))
        self.arranger.accept.setVisible(not draft.shown.order)
        words = _set_aside(draft)
        self.choice.set_options({None: _INCLUDE, **{word: word for word in words}})
        self.choice.setVisible(bool(words))
        self.reset.setVisible(bool(draft.shown.order))
