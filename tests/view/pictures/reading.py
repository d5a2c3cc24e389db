"""Reads a picture as a person does: by its labels, its colours and where things are."""

import re
from itertools import product
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QFontMetricsF, QTransform

from metricsgui.view.export.sheet import Sheet
from metricsgui.view.style import theme
from tests.view.text_audit import settle

_NUMBER = re.compile(r"-?[\d.]+(?:e[-+]?\d+)?")
CLOSE = 1.6  # pixels: text is placed on whole ones


class Shape(NamedTuple):
    tag: str
    fill: str
    stroke: str
    points: np.ndarray  # on the page
    words: str = ""

    @property
    def box(self):
        return QRectF(QPointF(*self.points.min(axis=0)), QPointF(*self.points.max(axis=0)))

    @property
    def centre(self):
        return np.array(self.box.center().toTuple())

    def holds(self, point):
        return self.box.contains(QPointF(*point))


def _corners(node, tag, style):
    def lengths(*names):
        return (float(node.get(name)) for name in names)

    if tag == "text":
        x, y = lengths("x", "y")
        bold = style["font-weight"] == "700"
        font = QFontMetricsF(theme.font(round(float(style["font-size"])), bold))
        return [x, y - font.ascent(), x + font.horizontalAdvance(node.text), y + font.descent()]
    if tag == "circle":
        x, y, radius = lengths("cx", "cy", "r")
        return [x - radius, y - radius, x + radius, y + radius]
    if tag in ("rect", "image"):
        x, y, wide, tall = lengths("x", "y", "width", "height")
        return [x, y, x + wide, y + tall]
    return [float(each) for each in _NUMBER.findall(node.get("d") or node.get("points") or "")]


def _shapes(node, inherited):
    tag, style = node.tag.partition("}")[2], {**inherited, **node.attrib}
    if tag in ("svg", "g"):
        for child in node:
            yield from _shapes(child, style)
    elif corners := _corners(node, tag, style):
        place = QTransform(*map(float, _NUMBER.findall(style["transform"])))
        points = [place.map(x, y) for x, y in zip(corners[::2], corners[1::2], strict=True)]
        words = (node.text or "").strip().replace("\u00a0", " ")
        yield Shape(tag, style["fill"], style["stroke"], np.array(points), words)


class Drawing:
    """A figure's exported SVG."""

    def __init__(self, figure):
        self.sheet = Sheet.of(figure, "Title")
        self.shapes = list(_shapes(ElementTree.fromstring(self.sheet.svg()), {}))
        self.texts = self.all(tag="text")

    def all(self, **wanted):
        return [s for s in self.shapes if all(getattr(s, k) == v for k, v in wanted.items())]

    def text(self, words):
        (found,) = self.all(words=words)
        return found

    def words_at(self, point):
        return [text.words for text in self.texts if text.holds(point)]

    def words_in(self, shape):
        return [text.words for text in self.texts if shape.holds(text.centre)]

    def box_around(self, point):
        """The smallest outline that holds the point, curves apart."""
        closed = (s for s in self.all(tag="path") if np.allclose(s.points[0], s.points[-1]))
        return min((s for s in closed if s.holds(point)), key=lambda s: s.box.width())

    def curves(self, colour):
        return self.all(tag="path", stroke=colour, fill="none")

    def dots(self, **wanted):
        return np.array([dot.centre for dot in self.all(tag="circle", **wanted)])

    def plane(self, across, up):
        """The way from data to the page, given two tick labels of each axis with their values."""
        x = self._scale(across, 0, lambda text: text.box.top())
        y = self._scale(up, 1, lambda text: text.box.right())
        return lambda xs, ys: np.column_stack([x(xs), y(ys)])

    def _scale(self, ticks, direction, edge):
        pairs = product(*(self.all(words=label) for label in ticks))
        (pair,) = [(a, b) for a, b in pairs if abs(edge(a) - edge(b)) < 1]
        places = [text.centre[direction] for text in pair]
        return np.poly1d(np.polyfit(list(ticks.values()), places, 1))


def plane_in(box, across, up):
    """The way from data to a box that spans those ranges: rightwards, and upwards."""

    def place(xs, ys):
        x = box.left() + box.width() * (np.asarray(xs) - across[0]) / (across[1] - across[0])
        y = box.bottom() - box.height() * (np.asarray(ys) - up[0]) / (up[1] - up[0])
        return np.column_stack([x, y])

    return place


def distance(points, line):
    """Of the farthest of the points from the polyline."""
    start, step = line[:-1], np.diff(line, axis=0)
    offsets = points[:, np.newaxis] - start
    along = (offsets * step).sum(axis=2) / np.maximum((step**2).sum(axis=1), 1e-12)
    gaps = offsets - along.clip(0, 1)[..., np.newaxis] * step
    return np.linalg.norm(gaps, axis=2).min(axis=1).max()


def same_line(drawn, expected):
    return max(distance(drawn, expected), distance(expected, drawn)) < CLOSE


def among(point, dots):
    return np.linalg.norm(dots - point, axis=1).min() < CLOSE


class Screen:
    """A figure's pixels in the window."""

    def __init__(self, figure):
        settle()
        self.image = figure.grab().toImage()

    def shows(self, colour, frame, xs, ys, share=0.8):
        """Other marks may cover some of the points."""
        place = plane_in(frame.rect, (frame.x.low, frame.x.high), (frame.y.low, frame.y.high))
        return np.mean([self.has(colour, point) for point in place(xs, ys)]) >= share

    def has(self, colour, point):
        wanted, (x, y) = np.array(QColor(colour).getRgb()), point
        near = (
            self.image.pixelColor(int(x) + i, int(y) + j) for i, j in product((-1, 0, 1), repeat=2)
        )
        return any(np.abs(wanted - pixel.getRgb()).max() < 45 for pixel in near)
