"""A flat slider that jumps to the pointer."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QSlider

from metricsgui.view.style import painting, theme
from metricsgui.view.style.wording import worded


class Slider(QSlider):
    def __init__(self, name: str, maximum: int) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setMaximum(maximum)
        worded(self, accessibleName=name)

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
