"""What the lab's views share: their place in the layout, and small painted plots."""

from collections.abc import Iterable

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from metricsgui.model import InputError
from metricsgui.model.base.confusion import Floats
from metricsgui.model.base.messages import Phrase
from metricsgui.model.teaching import lab
from metricsgui.text import metrics
from metricsgui.view.plots import axes
from metricsgui.view.plots.axes import Axis
from metricsgui.view.plots.items import Frame
from metricsgui.view.plots.sketch import Sketch
from metricsgui.view.style import painting, theme
from metricsgui.view.widgets.choice import Choice


class LabFigure(Sketch):
    export_size = 640, 520
    title: Phrase
    controls: QWidget  # the page shows them above the figure

    def asked_for(self) -> tuple[str, ...]:
        """The layout's metrics that the lab can compute."""
        return tuple(m for m in self.store.layout.lab_metrics if m in lab.USABLE)

    def frame(self, box: QRectF, x: Axis, y: Axis) -> Frame:
        return Frame(box.x(), box.y(), box.width(), box.height(), x, y, self.face, self.zoom)

    def load(self, sensitivity: float, specificity: float, held: bool = False) -> None:
        try:
            scenario = lab.with_imagined(self.store.analysis, sensitivity, specificity)
        except InputError as error:
            self.store.refuse(error)
        else:
            self.store.edit(scenario, gesture=self if held else None, held=held)


def name_metrics(choice: Choice, *first: tuple[str, str]) -> None:
    choice.set_options({**dict(first), **{m: metrics.plotted_name(m) for m in lab.USABLE}})


def curve(
    painter: QPainter,
    frame: Frame,
    x: Floats,
    y: Floats,
    colour: str,
    width: float = 1.8,
    style: Qt.PenStyle = Qt.PenStyle.SolidLine,
) -> None:
    """nan leaves a gap."""
    xs, ys = frame.px(x), frame.py(np.clip(y, frame.y.low, frame.y.high))
    painter.strokePath(
        pg.arrayToQPath(xs, ys, connect="finite"), painting.pen(colour, width * frame.zoom, style)
    )


def upright(painter: QPainter, frame: Frame, x: float, colour: str, width: float = 1) -> None:
    thickness = round(width * frame.zoom)
    box = QRectF(round(frame.px(x) - thickness / 2), frame.top, thickness, frame.height)
    painter.fillRect(box, theme.colour(colour))


def dot(
    painter: QPainter,
    frame: Frame,
    x: float,
    y: float,
    colour: str,
    size: float = 9,
    hollow: bool = False,
) -> None:
    if not (frame.x.low <= x <= frame.x.high and frame.y.low <= y <= frame.y.high):
        return
    card, radius = theme.current().card, size * frame.zoom / 2
    painter.setPen(painting.pen(colour if hollow else card, 1.6 * frame.zoom))
    painter.setBrush(theme.colour(card if hollow else colour))
    painter.drawEllipse(QPointF(frame.px(x), frame.py(y)), radius, radius)


def turned_text(painter: QPainter, box: QRectF, words: str, face: painting.Type) -> None:
    """Reading upwards."""
    painter.save()
    painter.rotate(-90)
    flat = QRectF(-box.bottom(), box.left(), box.height(), box.width())
    painting.text(painter, flat, words, face, theme.current().muted, painting.CENTRE)
    painter.restore()


def inside_axes(box: QRectF, face: painting.Type) -> QRectF:
    """What is left for the plot, once `draw_axes` has its room."""
    line = painting.line_height(face)
    return box.adjusted(line + 3.4 * face.size, line / 2, -1.6 * face.size, -2.1 * line)


def draw_axes(painter: QPainter, frame: Frame, grid: bool = True) -> None:
    colours, face, box = theme.current(), frame.face, frame.rect
    line = painting.line_height(face)
    widest = max(painting.width(words, face) for _, words in frame.x.ticks) + face.size / 2
    for x, words in _spaced(frame.x, frame.width, widest):
        at = frame.px(x)
        _grid_line(painter, QLineF(at, box.top(), at, box.bottom()), grid)
        label = QRectF(at - widest / 2, box.bottom() + line / 5, widest, line)
        painting.text(painter, label, words, face, colours.muted, painting.CENTRE)
    for y, words in _spaced(frame.y, frame.height, line):
        at = frame.py(y)
        _grid_line(painter, QLineF(box.left(), at, box.right(), at), grid)
        label = QRectF(box.left() - 3.6 * face.size, at - line / 2, 3.3 * face.size, line)
        painting.text(painter, label, words, face, colours.muted, painting.RIGHT)
    painting.box(painter, box, None, colours.line, 0)
    under = QRectF(
        box.left() - 1.5 * face.size, box.bottom() + 1.1 * line, box.width() + 3 * face.size, line
    )
    painting.text(painter, under, frame.x.title, face, colours.muted, painting.CENTRE)
    left = box.left() - line - 3.4 * face.size
    turned_text(painter, QRectF(left, box.top(), line, box.height()), frame.y.title, face)


def _spaced(axis: Axis, length: float, need: float) -> Iterable[tuple[float, str]]:
    step = axis.ticks[1][0] - axis.ticks[0][0]
    return axes.thinned(axis.ticks, length * step / (axis.high - axis.low), need)


def _grid_line(painter: QPainter, line: QLineF, wanted: bool) -> None:
    if wanted:
        painter.setPen(painting.pen(theme.current().grid))
        painter.drawLine(line)
