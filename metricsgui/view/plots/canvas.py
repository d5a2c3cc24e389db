"""A pyqtgraph view that shows a list of marks, and repaints only those that changed."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QLineF, QRectF, Qt
from PySide6.QtGui import QPainter, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QGraphicsItem, QGraphicsRectItem, QGraphicsScene, QGraphicsView

from metricsgui.view.plots import axes
from metricsgui.view.plots.axes import Axis
from metricsgui.view.plots.curve_labels import CurveLabels
from metricsgui.view.plots.items import ITEMS, Frame, same
from metricsgui.view.plots.marks import Area, Curve, Dot, Guide, Mark, Note
from metricsgui.view.style import painting, theme


class Canvas(pg.GraphicsView):  # type: ignore[misc]
    """It neither pans nor zooms, and leaves the mouse to its parent."""

    def __init__(self) -> None:
        self.frame: Frame | None = None
        self.marks: list[Mark] = []
        self._axes: tuple[Axis, Axis] | None = None
        self._framed_for: object = None
        super().__init__(background=None)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAcceptDrops(False)
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheBackground)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.BoundingRectViewportUpdate)
        self.scene().setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self._clip = QGraphicsRectItem()
        self._clip.setFlag(QGraphicsItem.GraphicsItemFlag.ItemClipsChildrenToShape)
        self._clip.setFlag(QGraphicsItem.GraphicsItemFlag.ItemHasNoContents)
        self._clip.setPen(Qt.PenStyle.NoPen)
        self.scene().addItem(self._clip)
        self._scales = [pg.AxisItem(side, maxTickLength=3) for side in ("bottom", "left")]
        for scale in self._scales:
            scale.enableAutoSIPrefix(False)
            scale.setStyle(hideOverlappingLabels=False, autoReduceTextSpace=False)
            self.scene().addItem(scale)
        self._pools: dict[type, list[Any]] = {kind: [] for kind in ITEMS}
        self._placed: dict[type, list[Mark]] = {kind: [] for kind in ITEMS}
        self._labels = CurveLabels()
        self._curve_notes: list[Note] = []

    def show_marks(self, x: Axis, y: Axis, marks: Iterable[Mark]) -> None:
        self._axes, self.marks = (x, y), list(marks)
        self._lay_out()

    def _lay_out(self) -> None:
        if self._axes is None:
            return
        key = self._axes, self.width(), self.height(), painting.em(self), theme.current()
        reframed = key != self._framed_for
        if reframed:
            self._framed_for = key
            self.frame = self._reframe(*self._axes)
        kinds: dict[type, list[Any]] = {kind: [] for kind in ITEMS}
        for mark in self.marks:
            if not isinstance(mark, Dot | Note) or math.isfinite(mark.x + mark.y):
                kinds[type(mark)].append(mark)
        moved = [self._place(kind, kinds[kind], reframed) for kind in (Curve, Guide)]
        if any(moved) and self.frame:
            labels = self._labels.place(kinds[Curve], kinds[Note], kinds[Guide], self.frame)
            self._curve_notes = list(labels)
        kinds[Note] += self._curve_notes
        for kind in (Area, Dot, Note):
            self._place(kind, kinds[kind], reframed)

    def _place(self, kind: type, marks: list[Mark], reframed: bool) -> bool:
        pool, before = self._pools[kind], self._placed[kind]
        while len(pool) < len(marks):
            item = ITEMS[kind]()
            item.setZValue(list(ITEMS).index(kind))
            if kind in (Area, Curve):
                item.setParentItem(self._clip)
            else:
                self.scene().addItem(item)
            pool.append(item)
        moved = len(marks) != len(before)
        if moved:
            for index, item in enumerate(pool):
                item.setVisible(index < len(marks))
        for index, mark in enumerate(marks):
            if reframed or index >= len(before) or not same(mark, before[index]):
                pool[index].place(mark, self.frame)
                moved = True
        self._placed[kind] = marks
        return moved

    def _reframe(self, x: Axis, y: Axis) -> Frame:
        face, colours = painting.type_of(self, painting.SMALL), theme.current()
        line = math.ceil(painting.height(face))
        widest_x, widest_y = (
            max((painting.width(text, face) for _, text in axis.ticks), default=0)
            for axis in (x, y)
        )
        left = math.ceil(
            max(widest_y + 9 * bool(y.ticks) + (line + 2) * bool(y.title), widest_x / 2, 2)
        )
        top, right = line // 2, math.ceil(max(widest_x / 2, 8))
        bottom = (line + 6) * bool(x.ticks) + line * bool(x.title) + 1
        wide, tall = max(self.width() - left - right, 10), max(self.height() - top - bottom, 10)
        frame = Frame(left, top, wide, tall, x, y, face, painting.em(self) / theme.BASE_SIZE)
        boxes = QRectF(left, top + tall, wide, bottom), QRectF(0, top, left, tall)
        needs = widest_x + face.size / 2, line + 2
        for scale, axis, box, to_pixel, need in zip(
            self._scales, (x, y), boxes, (frame.px, frame.py), needs, strict=True
        ):
            room = (
                abs(to_pixel(axis.ticks[1][0]) - to_pixel(axis.ticks[0][0]))
                if len(axis.ticks) > 1
                else 0
            )
            scale.setCacheMode(QGraphicsItem.CacheMode.NoCache)  # or a stale picture may be kept
            scale.prepareGeometryChange()
            scale.setTicks([list(axes.thinned(axis.ticks, room, need))])
            scale.setRange(axis.low, axis.high)
            scale.setPen(pg.mkPen(colours.line))
            scale.setTextPen(pg.mkPen(colours.muted))
            scale.setTickFont(theme.font(*face))
            if scale.orientation == "bottom":
                scale.setHeight(box.height())
            else:
                scale.setWidth(box.width())
            scale.setGeometry(box)
            # Its own bounds would cut off the labels that overhang its ends.
            scale.style["hideOverlappingLabels"] = math.ceil(need)
            scale.setVisible(bool(axis.ticks))
            scale.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
        self._clip.setRect(frame.rect)
        self.resetCachedContent()
        self.viewport().update()
        return frame

    def drawBackground(self, painter: QPainter, rect: QRectF) -> None:
        painter.fillRect(rect, theme.colour(theme.current().card))
        self._draw_grid(painter)

    def _draw_grid(self, painter: QPainter) -> None:
        if self.frame is None:
            return
        frame, colours = self.frame, theme.current()
        box, line = frame.rect, painting.height(frame.face)
        painter.setPen(painting.pen(colours.grid))
        for x in (round(frame.px(value)) + 0.5 for value, _ in frame.x.ticks):
            painter.drawLine(QLineF(x, box.top(), x, box.bottom()))
        for y in (round(frame.py(value)) + 0.5 for value, _ in frame.y.ticks):
            painter.drawLine(QLineF(box.left(), y, box.right(), y))
        under = QRectF(box.left(), self.height() - line, box.width(), line)
        painting.text(painter, under, frame.x.title, frame.face, colours.muted, painting.CENTRE)
        painter.save()
        painter.rotate(-90)
        beside = QRectF(-box.bottom() - box.top(), 0, box.height() + 2 * box.top(), line)
        painting.text(painter, beside, frame.y.title, frame.face, colours.muted, painting.CENTRE)
        painter.restore()

    def draw(self, painter: QPainter, box: QRectF) -> None:
        """As vectors, on any device."""
        painter.save()
        painter.translate(box.topLeft())
        self._draw_grid(painter)
        # An axis paints itself through a QPicture, which would scale with the device's resolution.
        scales = [scale for scale in self._scales if scale.isVisible()]
        for scale in scales:
            painter.save()
            painter.translate(scale.pos())
            line, ticks, labels = scale.generateDrawSpecs(painter)
            for pen, *_ends in (line, *ticks):
                pen.setCosmetic(False)  # or it stays one dot wide in print
            scale.drawPicture(painter, line, ticks, labels)
            painter.restore()
            scale.hide()
        painter.restore()
        modes = [(item.opts, item.opts["segmentedLineMode"]) for item in self._pools[Curve]]
        for options, _mode in modes:
            options["segmentedLineMode"] = "off"  # one path, to edit in a drawing program
        self.scene().render(painter, box, QRectF(self.rect()))
        for options, mode in modes:
            options["segmentedLineMode"] = mode
        for scale in scales:
            scale.show()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        self._lay_out()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._lay_out()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
