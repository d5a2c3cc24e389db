"""The scene items behind each kind of mark. They are reused, and laid out in pixels."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
import pyqtgraph as pg
from pyqtgraph.graphicsItems.PlotCurveItem import arrayToLineSegments
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen
from PySide6.QtWidgets import (
    QGraphicsEllipseItem,
    QGraphicsItem,
    QGraphicsLineItem,
    QGraphicsPathItem,
    QGraphicsSimpleTextItem,
)

from metricsgui.model.base.confusion import Floats
from metricsgui.view.plots.axes import Axis
from metricsgui.view.plots.marks import Area, Cloud, Curve, Dashes, Dot, Guide, Mark, Note
from metricsgui.view.style import painting, theme


class Frame(NamedTuple):
    """The plotting area in pixels, and the way to it from data."""

    left: float
    top: float
    width: float
    height: float
    x: Axis
    y: Axis
    face: painting.Type
    zoom: float  # the font's size over the usual one

    @property
    def rect(self) -> QRectF:
        return QRectF(*self[:4])

    def px(self, x: Any) -> Any:
        return self.left + self.x.share(x) * self.width

    def py(self, y: Any) -> Any:
        return self.top + (self.y.high - y) * (self.height / (self.y.high - self.y.low))

    def data(self, px: float, py: float) -> tuple[float, float]:
        across = min(max((px - self.left) / self.width, 0), 1)
        down = min(max((py - self.top) / self.height, 0), 1)
        x, y = self.x, self.y
        return float(x.value(across)), y.high - down * (y.high - y.low)


_DASHES = {
    "dots": Qt.PenStyle.DotLine,
    "dashes": Qt.PenStyle.DashLine,
    "dash-dots": Qt.PenStyle.DashDotLine,
}


def _style(dashed: bool, dashes: Dashes = "dots") -> Qt.PenStyle:
    return _DASHES[dashes] if dashed else Qt.PenStyle.SolidLine


def _simplified(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """Without the points inside level and upright stretches, where segments' ends would show."""
    across, up = np.rint(x * 4), np.rint(y * 4)
    upright, level = across[1:] == across[:-1], up[1:] == up[:-1]
    keep = np.ones(len(x), bool)
    keep[1:-1] = ~(upright[:-1] & upright[1:] | level[:-1] & level[1:])
    return x[keep], y[keep]


class CurveItem(QGraphicsItem):
    def __init__(self) -> None:
        super().__init__()
        self._bounds, self._pen = QRectF(), QPen()
        self._path: QPainterPath | None = None
        self._segments: Any = None

    def boundingRect(self) -> QRectF:
        return self._bounds  # the frame: working out the data's own bounds costs more than it saves

    def place(self, mark: Curve, frame: Frame) -> None:
        self.prepareGeometryChange()
        self._bounds = frame.rect
        x, y = frame.px(mark.x), frame.py(mark.y).clip(-1e4, 1e4)
        whole = bool(np.isfinite(x + y).all())
        style = _style(mark.dashed, mark.dashes)
        self._pen = painting.pen(mark.colour, mark.width * frame.zoom, style)
        if whole and len(x) > 8:
            x, y = _simplified(x, y)
        # Separate segments are many times faster to antialias. Dashes, and a drawing program,
        # need one path.
        joined = "all" if whole else "finite"
        if mark.dashed or painting.is_on_paper():
            self._path = pg.arrayToQPath(x, y, joined, finiteCheck=not whole)
        else:
            self._path = None
            self._segments = arrayToLineSegments(x, y, joined, not whole, self._segments)
        self.update()

    def paint(self, painter: QPainter, _option: object, _widget: object = None) -> None:
        if self._path is not None:
            painter.strokePath(self._path, self._pen)
        elif len(self._segments):
            painter.setPen(self._pen)
            painter.drawLines(*self._segments.drawargs())


class AreaItem(QGraphicsPathItem):
    def __init__(self) -> None:
        super().__init__()
        self.setPen(Qt.PenStyle.NoPen)

    def place(self, mark: Area, frame: Frame) -> None:
        x = frame.px(np.concatenate([mark.x, mark.x[::-1]]))
        y = frame.py(np.concatenate([mark.high, mark.low[::-1]]))
        finite = np.isfinite(x + y)
        self.setPath(pg.arrayToQPath(x[finite], y[finite], finiteCheck=False))
        self.setBrush(theme.colour(mark.colour))
        self.setOpacity(mark.opacity)


class CloudItem(QGraphicsItem):
    def __init__(self) -> None:
        super().__init__()
        self._bounds, self._pen = QRectF(), QPen()
        self._points: list[QPointF] = []

    def boundingRect(self) -> QRectF:
        return self._bounds

    def place(self, mark: Cloud, frame: Frame) -> None:
        self.prepareGeometryChange()
        size, ink = mark.size * frame.zoom, QColor(mark.colour)
        ink.setAlphaF(mark.opacity)
        self._bounds = frame.rect.adjusted(-size, -size, size, size)
        self._pen = QPen(ink, size, c=Qt.PenCapStyle.RoundCap)
        self._points = list(map(QPointF, frame.px(mark.x).tolist(), frame.py(mark.y).tolist()))

    def paint(self, painter: QPainter, _option: object, _widget: object = None) -> None:
        painter.setPen(self._pen)
        painter.drawPoints(self._points)


class GuideItem(QGraphicsLineItem):
    def place(self, mark: Guide, frame: Frame) -> None:
        thickness = round(mark.width * frame.zoom)
        self.setPen(painting.pen(mark.colour, thickness, _style(mark.dashed)))
        sharp = thickness % 2 / 2
        if mark.x is not None:
            x = round(frame.px(mark.x)) + sharp
            low, high = mark.between or (frame.y.low, frame.y.high)
            self.setLine(x, frame.py(high), x, frame.py(low))
        else:
            y = round(frame.py(mark.y)) + sharp
            self.setLine(frame.left, y, frame.left + frame.width, y)


class DotItem(QGraphicsEllipseItem):
    def place(self, mark: Dot, frame: Frame) -> None:
        size, card = mark.size * frame.zoom, theme.current().card
        self.setRect(frame.px(mark.x) - size / 2, frame.py(mark.y) - size / 2, size, size)
        self.setPen(
            painting.pen(mark.colour, 2.5 * frame.zoom) if mark.handle else painting.pen(card)
        )
        self.setBrush(theme.colour(card if mark.handle else mark.colour))


class NoteItem(QGraphicsSimpleTextItem):
    def place(self, mark: Note, frame: Frame) -> None:
        text, face = painting.fitted(mark.text, frame.face._replace(bold=mark.bold), frame.width, 1)
        wide, tall = painting.width(text, face), painting.height(face)
        x = frame.px(mark.x) - wide * mark.anchor[0]
        y = frame.py(mark.y) - tall * mark.anchor[1]
        if self.font() != theme.font(*face):
            self.setFont(theme.font(*face))
        self.setText(text)
        self.setBrush(theme.colour(mark.colour))
        x = min(max(x, frame.left + 2), frame.left + frame.width - wide)
        self.setPos(round(x), round(min(max(y, 0), frame.top + frame.height - tall)))


# In the order in which they are stacked.
ITEMS: dict[type, type[QGraphicsItem]] = {
    Area: AreaItem,
    Cloud: CloudItem,
    Curve: CurveItem,
    Guide: GuideItem,
    Dot: DotItem,
    Note: NoteItem,
}


def has_a_place(mark: Mark) -> bool:
    """A dot or a note at an undefined value is left out."""
    return not isinstance(mark, Dot | Note) or math.isfinite(mark.x + mark.y)


def by_kind(marks: Iterable[Mark]) -> dict[type, list[Any]]:
    kinds: dict[type, list[Any]] = {kind: [] for kind in ITEMS}
    for mark in filter(has_a_place, marks):
        kinds[type(mark)].append(mark)
    return kinds


def same(first: Mark, second: Mark) -> bool:
    """Arrays count as the same only when they are one object."""
    return first is second or all(
        a is b or (not isinstance(a, np.ndarray) and a == b)
        for a, b in zip(first, second, strict=True)
    )
