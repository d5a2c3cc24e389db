"""Painting helpers. Laid-out text is cached, which is what keeps a repaint cheap."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple, cast

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QFontMetricsF, QPaintDevice, QPainter, QPen, QPixmap, QStaticText
from PySide6.QtWidgets import QWidget

from metricsgui.view.style import theme

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
SMALL = 0.92  # of the widget's font: no text is set smaller, unless it must shrink to fit
_SHRINK = 0.8
_STAMPED = 80_000  # pixels: the largest box that is kept as a picture

_smallest = 0
_on_paper = False


class Type(NamedTuple):
    size: int  # pixels
    bold: bool = False


def type_of(widget: QWidget, scale: float = 1.0, bold: bool = False) -> Type:
    """Relative to the widget's font, so that a larger font on a parent scales everything."""
    return Type(round(em(widget) * scale), bold)


def small_type(em: int) -> Type:
    return Type(round(em * SMALL))


def em(widget: QWidget) -> int:
    return theme.BASE_SIZE if _on_paper else widget.font().pixelSize()


def is_on_paper() -> bool:
    return _on_paper


@contextmanager
def on_paper() -> Iterator[None]:
    """Whatever is painted meanwhile is light and in the usual type. No widget hears of it."""
    global _on_paper, _smallest
    before, colours = (_on_paper, _smallest), theme.current()
    _on_paper, _smallest = True, 0
    theme.use(theme.LIGHT)
    try:
        yield
    finally:
        _on_paper, _smallest = before
        theme.use(colours)


@lru_cache(maxsize=256)
def font_metrics(face: Type) -> QFontMetricsF:
    return QFontMetricsF(theme.font(*face))


@lru_cache(maxsize=4096)
def width(words: str, face: Type) -> float:
    return font_metrics(face).horizontalAdvance(words)


@lru_cache(maxsize=256)
def height(face: Type) -> float:
    return font_metrics(face).height()


def set_smallest_type(pixels: int) -> None:
    """No text shrinks below it: on a projector, small print is as good as none."""
    global _smallest
    _smallest = pixels


def smallest_type() -> int:
    return _smallest


def first_to_fit(face: Type, room: float, *wordings: str) -> str:
    """The first that fits when shrunk by a pixel at most, else the last."""
    tight = Type(min(face.size, max(face.size - 1, _smallest)), face.bold)
    return next((words for words in wordings if width(words, tight) <= room), wordings[-1])


def fitted(words: str, face: Type, room: float, least: float = _SHRINK) -> tuple[str, Type]:
    """Shrunk as far as `least` of its size to fit the room, and then elided."""
    smallest = max(face.size * least, _smallest)
    while width(words, face) > room:
        if face.size - 1 < smallest:
            return font_metrics(face).elidedText(words, Qt.TextElideMode.ElideRight, room), face
        face = Type(face.size - 1, face.bold)
    return words, face


@lru_cache(maxsize=2048)
def _laid_out(words: str, face: Type) -> QStaticText:
    static = QStaticText(words)
    static.setTextFormat(Qt.TextFormat.PlainText)
    return static


def text_at(painter: QPainter, x: float, y: float, words: str, face: Type, colour: str) -> None:
    """From its top left corner."""
    painter.setFont(theme.font(*face))
    painter.setPen(theme.colour(colour))
    painter.drawStaticText(round(x), round(y), _laid_out(words, face))


def text(
    painter: QPainter,
    box: QRectF,
    words: str,
    face: Type,
    colour: str,
    align: float = LEFT,
    least: float = _SHRINK,
) -> None:
    """One line, fitted to the box and centred on its height."""
    x, y, room, tall = cast("tuple[float, ...]", box.getRect())
    if (wide := width(words, face)) > room:
        words, face = fitted(words, face, room, least)
        wide = width(words, face)
    text_at(painter, x + (room - wide) * align, y + (tall - height(face)) / 2, words, face, colour)


def turned_text(painter: QPainter, box: QRectF, words: str, face: Type, colour: str) -> None:
    """Centred, and reading upwards."""
    painter.save()
    painter.rotate(-90)
    flat = QRectF(-box.bottom(), box.left(), box.height(), box.width())
    text(painter, flat, words, face, colour, CENTRE)
    painter.restore()


class Transcriber(QPainter):
    """A painter that notes down the words that it is given."""

    def __init__(self, device: QPaintDevice) -> None:
        super().__init__(device)
        self.words: list[str] = []

    def drawStaticText(self, _x: int, _y: int, static: QStaticText) -> None:  # type: ignore[override]
        self.words.append(static.text())


@lru_cache(maxsize=256)
def wrapped(words: str, face: Type, room: float) -> tuple[str, ...]:
    """Broken at spaces. Words are measured one by one, so few are new when a number changes."""
    lines: list[str] = []
    space = width(" ", face)
    for paragraph in words.split("\n"):
        line: list[str] = []
        used = -space
        for word in paragraph.split(" "):
            used += space + width(word, face)
            if used > room and line:
                lines.append(" ".join(line))
                line, used = [], width(word, face)
            line.append(word)
        lines.append(" ".join(line))
    return tuple(lines)


def line_height(face: Type) -> int:
    return round(face.size * 1.36)


def paragraph(
    painter: QPainter, box: QRectF, words: str, face: Type, colour: str, align: float = LEFT
) -> None:
    """Wrapped to the box, and centred on its height."""
    lines, step = wrapped(words, face, box.width()), line_height(face)
    row = QRectF(box.x(), box.y() + (box.height() - step * len(lines)) / 2, box.width() + 1, step)
    for line in lines:
        text(painter, row, line, face, colour, align)
        row.translate(0, step)


@lru_cache(maxsize=512)
def pen(colour: str, thickness: float = 1, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    return QPen(theme.colour(colour), thickness, style)


def box(
    painter: QPainter,
    rect: QRectF,
    fill: str | None,
    edge: str | None = None,
    radius: float = 6,
    thickness: float = 1,
) -> None:
    """A rounded rectangle whose edge stays inside `rect`."""
    stamped(painter, rect, _draw_box, fill, edge, radius, thickness)


def stamped(painter: QPainter, rect: QRectF, draw: Callable[..., None], *look: Hashable) -> None:
    """`draw(painter, rect, *look)`, from a kept picture where that gives the same pixels.

    A drag repaints the same boxes again and again, and round corners are slow to smooth.
    """
    device, whole = painter.device(), rect.toRect()
    small = 0 < whole.width() * whole.height() < _STAMPED
    if small and isinstance(device, QWidget) and rect == QRectF(whole) and not _on_paper:
        ratio = device.devicePixelRatioF()
        if ratio.is_integer() and painter.worldTransform().isIdentity():
            picture = _stamp(whole.width(), whole.height(), ratio, draw, look)
            painter.drawPixmap(whole.topLeft(), picture)
            return
    draw(painter, rect, *look)


@lru_cache(maxsize=128)
def _stamp(
    wide: int, tall: int, ratio: float, draw: Callable[..., None], look: tuple[Hashable, ...]
) -> QPixmap:
    picture = blank(QSize(wide, tall), ratio)
    with begin(picture) as painter:
        draw(painter, QRectF(0, 0, wide, tall), *look)
    return picture


def _draw_box(
    painter: QPainter,
    rect: QRectF,
    fill: str | None,
    edge: str | None,
    radius: float,
    thickness: float,
) -> None:
    painter.setPen(pen(edge, thickness) if edge else Qt.PenStyle.NoPen)
    painter.setBrush(theme.colour(fill) if fill else Qt.BrushStyle.NoBrush)
    inset = thickness / 2 if edge else 0
    painter.drawRoundedRect(rect.adjusted(inset, inset, -inset, -inset), radius, radius)


def blank(size: QSize, ratio: float, fill: str | None = None) -> QPixmap:
    """To paint on and keep, for a screen of that pixel ratio. Without a fill it is clear."""
    picture = QPixmap(size * ratio)
    picture.setDevicePixelRatio(ratio)
    picture.fill(theme.colour(fill) if fill else Qt.GlobalColor.transparent)
    return picture


def begin(device: QPaintDevice) -> QPainter:
    """For `with begin(self) as painter:` in a paint event."""
    painter = QPainter(device)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    return painter
