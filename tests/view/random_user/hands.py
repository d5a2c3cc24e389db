"""Uses any control or menu that is on screen, knowing nothing of what it does."""

import random
from collections import Counter

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QApplication,
    QComboBox,
    QDialog,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QScrollBar,
    QTabBar,
    QTextEdit,
    QWidget,
)
from shiboken6 import isValid

from metricsgui.view.panel import Figure
from tests.view.driving import CONTROL, LEFT, drag, scroll

_TYPED = (
    *("0", "1", "2", "7", "50", "100", "99999999999", "-1", "0,5", "0.9", "1e-9", "1e300", "inf"),
    *("1 in 50", "5 %", "90 %", "0.2, 0.5, 0.8", "age>=40", "recall>=0.9", "{ppv}", "{", "<b>"),
    *("", "x"),
)
_KEYS = [
    getattr(Qt.Key, f"Key_{name}")
    for names in ("Up Down Left Right Home End PageDown", "Space Return Tab Escape Delete")
    for name in names.split()
]
_TEXTS = QLineEdit, QPlainTextEdit, QTextEdit
_CONTROLS = QAbstractButton, QAbstractSlider, QAbstractItemView, QComboBox, QTabBar, Figure, *_TEXTS
_NEVER = "quit", "about_qt"


class Hands:
    def __init__(self, window, draw: random.Random):
        self._window, self._draw = window, draw
        self.used = Counter()  # by the class of each control, and of what holds it

    @property
    def dialog(self):
        shown = [w for w in QApplication.topLevelWidgets() if w.isVisible()]
        others = (w for w in shown if isinstance(w, QDialog))
        return QApplication.activeModalWidget() or next(others, None)

    @property
    def front(self):
        return self.dialog or self._window.projector or self._window

    def close_dialogs(self):
        while popup := QApplication.activePopupWidget():
            popup.close()
        while dialog := self.dialog:
            dialog.reject()

    def controls(self, within=None, kind=_CONTROLS):
        """Visible and enabled. It does not look inside what is hidden, which is most of it."""
        for child in (within or self.front).children():
            if isinstance(child, QWidget) and child.isVisible() and child.isEnabled():
                if isinstance(child, kind) and not isinstance(child, QScrollBar):
                    yield child
                if not child.isWindow():
                    yield from self.controls(child, kind)

    def use_a_control(self, within=None, kind=_CONTROLS):
        """The less used of two, so that a rare control gets its turn."""
        if found := list(self.controls(within, kind)):
            control = min(self._draw.choices(found, k=2), key=lambda w: self.used[_kind_of(w)])
            self.used[_kind_of(control)] += 1
            self._use(control)
            if isinstance(menu := QApplication.activePopupWidget(), QMenu):
                self.choose_in(menu)

    def _use(self, control):
        draw = self._draw
        if isinstance(control, QAbstractButton):
            QTest.mouseClick(control, LEFT)
        elif isinstance(control, QComboBox):
            QTest.keyClick(control, Qt.Key.Key_Down if draw.random() < 0.7 else Qt.Key.Key_Home)
        elif isinstance(control, _TEXTS) and draw.random() < 0.8:
            self._type_in(control)
        else:
            surface = control.viewport() if hasattr(control, "viewport") else control
            gestures = self._click, self._drag, self._drag, self._ask_for_menu, self._turn_the_wheel
            draw.choice(gestures)(surface)

    def _type_in(self, field):
        field.setFocus()
        QTest.keyClick(field, Qt.Key.Key_A, CONTROL)
        QTest.keyClick(field, Qt.Key.Key_Backspace)
        QTest.keyClicks(field, self._draw.choice(_TYPED))
        if self._draw.random() < 0.3:
            QTest.keyClick(field, Qt.Key.Key_Return)
        else:
            field.clearFocus()

    def _point_in(self, widget):
        return QPoint(*(self._draw.randint(0, side) for side in widget.size().toTuple()))

    def _click(self, widget):
        point = self._point_in(widget)
        QTest.mouseMove(widget, point)
        QTest.mouseClick(widget, LEFT, pos=point)
        if self._draw.random() < 0.3 and not self.dialog:
            QTest.mouseDClick(widget, LEFT, pos=point)
            QTest.mouseRelease(widget, LEFT, pos=point)

    def _drag(self, widget):
        start = self._draw.choice([widget.rect().center(), self._point_in(widget)])
        drag(widget, QPointF(start), QPointF(self._point_in(widget)), steps=2)

    def _ask_for_menu(self, widget):
        if widget.focusPolicy() & Qt.FocusPolicy.ClickFocus:  # as the press of the button would
            widget.setFocus(Qt.FocusReason.MouseFocusReason)
        point, reason = self._point_in(widget), QContextMenuEvent.Reason.Mouse
        QApplication.sendEvent(widget, QContextMenuEvent(reason, point, widget.mapToGlobal(point)))

    def _turn_the_wheel(self, widget):
        scroll(widget, self._draw.choice([-60, -1, 1, 3]))

    def press_a_key(self):
        QTest.keyClick(QApplication.focusWidget() or self.front, self._draw.choice(_KEYS))

    def choose_in(self, menu):
        """Any entry of a menu or a menu bar, however deep."""
        entries = [
            action
            for action in menu.actions()
            if action.isEnabled() and action.isVisible() and action.objectName() not in _NEVER
        ]
        entry = self._draw.choice(entries) if entries else None
        if entry and (inner := _menu_of(entry, menu)):
            inner.aboutToShow.emit()
            self.choose_in(inner)
        elif entry:
            entry.trigger()
        if isinstance(menu, QMenu) and isValid(menu):  # a long command lets it close meanwhile
            menu.close()


def _menu_of(action, parent):
    """`action.menu()` would hand the menu to Python, which then deletes it."""
    return next((m for m in parent.findChildren(QMenu) if m.menuAction() is action), None)


def _kind_of(control):
    owner = control.parent()
    while type(owner).__module__.startswith(("PySide6", "metricsgui.view.widgets")):
        owner = owner.parent()
    return type(owner).__name__, type(control).__name__
