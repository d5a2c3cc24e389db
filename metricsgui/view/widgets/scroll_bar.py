"""A slim scroll bar."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QAbstractScrollArea, QScrollBar, QStyle, QStyleOptionSlider

from metricsgui.view.style import painting, theme


class ScrollBar(QScrollBar):
    def __init__(self, orientation: Qt.Orientation) -> None:
        super().__init__(orientation)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent, False)  # on a card, or between

    def sizeHint(self) -> QSize:
        return QSize(9, 9)

    def paintEvent(self, event: QPaintEvent) -> None:
        option, colours = QStyleOptionSlider(), theme.current()
        self.initStyleOption(option)
        handle = self.style().subControlRect(
            QStyle.ComplexControl.CC_ScrollBar, option, QStyle.SubControl.SC_ScrollBarSlider, self
        )
        with painting.begin(self) as painter:
            fill = colours.muted if self.underMouse() else colours.line
            if self.maximum():
                painting.box(painter, QRectF(handle).adjusted(2, 2, -2, -2), fill, None, 3)


def use_slim_bars(area: QAbstractScrollArea) -> None:
    area.setVerticalScrollBar(ScrollBar(Qt.Orientation.Vertical))
    area.setHorizontalScrollBar(ScrollBar(Qt.Orientation.Horizontal))
