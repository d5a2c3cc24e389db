"""A flat slider that jumps to the pointer."""

from collections.abc import Callable
from typing import Any, cast

import shiboken6
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QAccessible,
    QAccessibleInterface,
    QAccessibleValueChangeEvent,
    QAccessibleValueInterface,
    QMouseEvent,
    QPaintEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QAccessibleWidget, QSlider

from metricsgui.view.style import painting, theme
from metricsgui.view.style.wording import worded
from metricsgui.view.widgets.accessibility import Role, Spoken
from metricsgui.view.widgets.room import scroll_area_of


class Slider(Spoken, QSlider):
    """A screen reader is told what a position stands for: see `show_reading`."""

    _last_pressed: "Slider | None" = None

    def __init__(self, name: str, maximum: int, quantity: Callable[[int], float] = float) -> None:
        """`quantity` gives the number that a position stands for."""
        super().__init__(Qt.Orientation.Horizontal)
        self.quantity, self.reading = quantity, ""
        self.setMaximum(maximum)
        self.sliderPressed.connect(self._note_press)
        worded(self, accessibleName=name)

    def _note_press(self) -> None:
        Slider._last_pressed = self

    @staticmethod
    def held() -> "Slider | None":
        """The one that is being dragged."""
        last = Slider._last_pressed
        return last if last and shiboken6.isValid(last) and last.isSliderDown() else None

    def accessible_interface(self) -> QAccessibleInterface:
        return _SliderInterface(self)

    def show_reading(self, text: str) -> None:
        """Its value in words, such as "2 %"."""
        if text != self.reading:
            self.reading = text
            QAccessible.updateAccessibility(QAccessibleValueChangeEvent(self, text))

    def show_value(self, value: int, maximum: int | None = None) -> None:
        """Follow the state without reporting back to it."""
        self.blockSignals(True)
        if maximum is not None:
            self.setMaximum(maximum)
        self.setValue(value)
        self.blockSignals(False)

    def sizeHint(self) -> QSize:
        return QSize(10 * painting.em(self), round(1.55 * painting.em(self)))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(60, 1000))

    def x_of(self, value: float) -> float:
        return self.height() / 2 + (self.width() - self.height()) * value / max(self.maximum(), 1)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.setSliderDown(True)
            # Picking up the handle must not nudge it off a typed value.
            if abs(event.position().x() - self.x_of(self.value())) > self.height() / 3:
                self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            share = (event.position().x() - self.x_of(0)) / (self.width() - self.height())
            self.setSliderPosition(round(share * self.maximum()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)

    def wheelEvent(self, event: QWheelEvent) -> None:
        area = scroll_area_of(self)
        if area and area.verticalScrollBar().maximum():
            event.ignore()  # scrolling past it must not change the numbers
        else:
            super().wheelEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, tall = theme.current(), self.height()
        ink = colours.accent if self.isEnabled() else colours.line
        x, thick = self.x_of(self.value()), tall / 4
        track = QRectF(tall / 4, (tall - thick) / 2, self.width() - tall / 2, thick)
        with painting.begin(self) as painter:
            painting.box(painter, track, colours.line, None, thick / 2)
            track.setRight(x)
            painting.box(painter, track, ink, None, thick / 2)
            painter.setPen(painting.pen(ink, tall / 8))
            painter.setBrush(theme.colour(ink if self.hasFocus() else colours.card))
            painter.drawEllipse(QPointF(x, tall / 2), tall * 0.38, tall * 0.38)


class _SliderInterface(QAccessibleWidget, QAccessibleValueInterface):
    """Qt's own would read out the position: "59" for a prevalence of 2 %."""

    def __init__(self, slider: Slider) -> None:
        QAccessibleWidget.__init__(self, slider, Role.Slider)
        QAccessibleValueInterface.__init__(self)

    def _slider(self) -> Slider:
        return cast(Slider, self.object())

    def _quantities(self) -> list[float]:
        slider = self._slider()
        return [slider.quantity(position) for position in range(slider.maximum() + 1)]

    def interface_cast(self, kind: QAccessible.InterfaceType) -> Any:
        if kind == QAccessible.InterfaceType.ValueInterface:
            # Each base class is a C++ object of its own, and Qt asks for the second's address.
            return shiboken6.VoidPtr(shiboken6.getCppPointer(self)[1])
        return super().interface_cast(kind)

    def text(self, kind: QAccessible.Text) -> str:
        if kind == QAccessible.Text.Value:
            return self._slider().reading or f"{self.currentValue():g}"
        return super().text(kind)

    def currentValue(self) -> float:
        return self._slider().quantity(self._slider().value())

    def setCurrentValue(self, value: Any) -> None:
        distances = [abs(quantity - float(value)) for quantity in self._quantities()]
        self._slider().setValue(distances.index(min(distances)))

    def minimumValue(self) -> float:
        return min(self._quantities())

    def maximumValue(self) -> float:
        return max(self._quantities())

    def minimumStepSize(self) -> float:
        return 0.0  # the steps are uneven

    def actionNames(self) -> list[str]:
        return [self.increaseAction(), self.decreaseAction(), *super().actionNames()]

    def doAction(self, name: str) -> None:
        steps = {
            self.increaseAction(): QSlider.SliderAction.SliderSingleStepAdd,
            self.decreaseAction(): QSlider.SliderAction.SliderSingleStepSub,
        }
        if name in steps and self._slider().isEnabled():
            self._slider().triggerAction(steps[name])
        else:
            super().doAction(name)
