"""A drop-down list."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QComboBox

from metricsgui.text.language import say
from metricsgui.view.style import painting, theme
from metricsgui.view.style.wording import worded
from metricsgui.view.widgets.buttons import chevron


class Choice(QComboBox):
    """Options map values to texts. `chosen` is emitted only for the user's own choice."""

    chosen = Signal(object)

    def __init__(self, options: Mapping[Any, str], name: str) -> None:
        super().__init__()
        self._options: dict[Any, str] = {}
        self.set_options(options)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMaxVisibleItems(20)
        self.activated.connect(self._on_activated)
        worded(self, accessibleName=name)

    def _on_activated(self, index: int) -> None:
        self.chosen.emit(list(self._options)[index])

    def set_options(self, options: Mapping[Any, str]) -> None:
        if list(options.items()) != list(self._options.items()):
            value, self._options = self.value(), dict(options)
            self.clear()
            self.addItems([say(text) for text in options.values()])
            self.set_value(value)
            self.updateGeometry()

    def value(self) -> Any:
        return list(self._options)[self.currentIndex()] if self._options else None

    def set_value(self, value: Any) -> None:
        if value in self._options:
            self.setCurrentIndex(list(self._options).index(value))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.LanguageChange:
            for index, text in enumerate(self._options.values()):
                self.setItemText(index, say(text))
            self.updateGeometry()
        super().changeEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling past it must not change an answer

    def sizeHint(self) -> QSize:
        face = painting.type_of(self)
        widest = max((painting.width(say(t), face) for t in self._options.values()), default=0)
        return QSize(round(min(widest, 22 * face.size) + 3 * face.size), round(2.1 * face.size))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(6 * painting.em(self), 1000))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, face, box = theme.current(), painting.type_of(self), QRectF(self.rect())
        ink = colours.ink if self.isEnabled() else colours.muted
        with painting.begin(self) as painter:
            painting.box(
                painter, box, colours.card, colours.accent if self.hasFocus() else colours.line
            )
            chevron(painter, QPointF(box.right() - face.size, box.center().y()), face.size, ink)
            box.adjust(0.6 * face.size, 0, -1.8 * face.size, 0)
            painting.text(painter, box, self.currentText(), face, ink)
