"""One of several: segmented choices and tabs."""

from collections.abc import Mapping
from typing import Any, cast

from PySide6.QtCore import QEvent, QObject, QRectF, Qt, Signal
from PySide6.QtGui import (
    QAccessible,
    QAccessibleInterface,
    QKeyEvent,
    QPaintEvent,
)
from PySide6.QtWidgets import (
    QAbstractButton,
    QAccessibleWidget,
    QButtonGroup,
    QSizePolicy,
    QWidget,
)

from metricsgui.view.style import painting, theme
from metricsgui.view.style.wording import worded
from metricsgui.view.widgets.accessibility import Role, Spoken
from metricsgui.view.widgets.buttons import Button, Look
from metricsgui.view.widgets.layouts import row

_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Up: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 1}


class _OneOfSeveralInterface(QAccessibleWidget):
    def _button(self) -> QAbstractButton:
        return cast(QAbstractButton, self.object())

    def state(self) -> QAccessible.State:
        state, chosen = super().state(), self._button().isChecked()
        if self.role() == Role.PageTab:
            state.selectable, state.selected = True, chosen
        else:
            state.checkable, state.checked = True, chosen
        return state

    def actionNames(self) -> list[str]:
        return [self.pressAction(), *super().actionNames()]

    def doAction(self, name: str) -> None:
        if name == self.pressAction():
            self._button().click()
        else:
            super().doAction(name)


class OneOfSeveral(Spoken):
    """Mixed into a checkable button, which would otherwise be read out as a check box."""

    role = Role.RadioButton

    def accessible_interface(self) -> QAccessibleInterface:
        assert isinstance(self, QAbstractButton)
        return _OneOfSeveralInterface(self, self.role)


class Option(OneOfSeveral, Button):
    """One of several answers."""


class _Tab(Option):
    role = Role.PageTab


class Segments(Spoken, QWidget):
    """One of a few choices, all in view. `chosen` is emitted only for the user's own choice."""

    chosen = Signal(object)
    role = Role.Grouping

    def __init__(self, options: Mapping[Any, str], name: str, look: Look = Look.SEGMENT) -> None:
        super().__init__()
        self._look = look
        kind = _Tab if self.role == Role.PageTabList else Option
        self.buttons: dict[Any, Option] = {
            value: kind(text, look=look) for value, text in options.items()
        }
        self._group = QButtonGroup(self)
        for index, button in enumerate(self.buttons.values()):
            button.setCheckable(True)
            if look is Look.SEGMENT:
                button.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
            button.toggled.connect(self._follow_check)
            button.installEventFilter(self)
            self._group.addButton(button, index)
        self._group.idClicked.connect(self._on_click)
        margin = 2 if look is Look.SEGMENT else 0
        self._row = row(*self.buttons.values(), spacing=0, margin=margin)
        self.setLayout(self._row)
        if kind is _Tab:  # they start at the left, and are no wider than their names
            self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        worded(self, accessibleName=name)

    def share_width(self, *shares: int) -> None:
        """In fixed proportions, for texts that change."""
        for index, (button, share) in enumerate(zip(self.buttons.values(), shares, strict=True)):
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            self._row.setStretch(index, share)

    def _follow_check(self) -> None:
        """As with radio buttons, Tab stops only at the chosen one."""
        for button in self.buttons.values():
            policy = Qt.FocusPolicy.TabFocus if button.isChecked() else Qt.FocusPolicy.NoFocus
            button.setFocusPolicy(policy)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent)):
            return False
        step = _STEPS.get(Qt.Key(event.key()))
        if step:
            offered = [b for b in self.buttons.values() if b.isVisible() or b is watched]
            neighbour = offered[(offered.index(cast(Option, watched)) + step) % len(offered)]
            neighbour.setFocus(Qt.FocusReason.TabFocusReason)
            neighbour.click()
        return bool(step)

    def _on_click(self, index: int) -> None:
        self.chosen.emit(list(self.buttons)[index])

    def value(self) -> Any:
        return next((value for value, button in self.buttons.items() if button.isChecked()), None)

    def set_value(self, value: Any) -> None:
        if value in self.buttons:
            self.buttons[value].setChecked(True)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._look is Look.SEGMENT:
            with painting.begin(self) as painter:
                painting.box(painter, QRectF(self.rect()), theme.current().grid, None, 7)


class Tabs(Segments):
    """Segments that choose what a page shows, rather than answer a question."""

    role = Role.PageTabList
