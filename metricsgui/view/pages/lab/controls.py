"""The controls over a view of the lab, which adapt to a narrow page."""

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from metricsgui.view.widgets.layouts import row

_SQUEEZE = 0.92  # of the width that controls ask for: their text shrinks that far unharmed


def fit_in(room: int, *parts: QWidget) -> bool:
    """Side by side."""
    return _SQUEEZE * sum(part.sizeHint().width() + 6 for part in parts) <= room


class Controls(QWidget):
    """Two groups on one line, or on two. A hint follows them while there is room for it."""

    def __init__(self, first: QWidget, second: QWidget, hint: QWidget | None = None) -> None:
        super().__init__()
        self._groups, self._hint = (first, second), hint
        self._line = row(first, (second, 1))
        if hint:
            self._line.addWidget(hint)
        self.setLayout(self._line)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._arrange()
        return super().event(event)

    def _arrange(self) -> None:
        across, down = QBoxLayout.Direction.LeftToRight, QBoxLayout.Direction.TopToBottom
        direction = across if fit_in(self.width(), *self._groups) else down
        if direction != self._line.direction():
            self._line.setDirection(direction)
        if self._hint:
            self._hint.setVisible(fit_in(self.width(), *self._groups, self._hint))
