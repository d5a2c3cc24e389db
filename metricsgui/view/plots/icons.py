"""People as icons, one by one or in blocks that are quick enough to repaint in a drag."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPixmap

from metricsgui.view.style import painting, theme


@lru_cache(maxsize=16)
def _shape(side: int) -> QPainterPath:
    """A person where there is room, and a dot where there is not."""
    path = QPainterPath()
    if side < 9:
        inner = side - 1 if side > 2 else side
        path.addRoundedRect(QRectF(0, 0, inner, inner), side // 4, side // 4)
    else:
        path.addEllipse(QPointF(0.5 * side, 0.23 * side), 0.17 * side, 0.17 * side)
        body = QRectF(0.22 * side, 0.44 * side, 0.56 * side, 0.48 * side)
        path.addRoundedRect(body, 0.17 * side, 0.17 * side)
    return path


def draw_icon(painter: QPainter, x: float, y: float, side: int, outcome: str) -> None:
    colours = theme.current()
    # An outline marks the mistakes for those who cannot tell the colours apart.
    outlined = outcome in ("fn", "fp") and side >= 9
    painter.setPen(painting.pen(colours.ink, side / 18) if outlined else Qt.PenStyle.NoPen)
    painter.setBrush(theme.colour(colours.fills.get(outcome, colours.muted)))
    painter.drawPath(_shape(side).translated(x, y))


def fill_with_people(
    painter: QPainter, area: QRectF, side: int, outcome: str, opaque: bool = False
) -> None:
    """Cut off where the area ends. On a plain card, `opaque` is quicker."""
    if area.isEmpty():
        return
    if painting.is_on_paper():  # an export stays sharp at any size
        painter.save()
        painter.setClipRect(area, Qt.ClipOperation.IntersectClip)
        _draw_block(painter, area, side, outcome)
        painter.restore()
    else:
        ratio = painter.device().devicePixelRatioF()
        painter.drawTiledPixmap(area, _tile(side, outcome, ratio, opaque, theme.current()))


@lru_cache(maxsize=48)
def _tile(side: int, outcome: str, ratio: float, opaque: bool, colours: theme.Theme) -> QPixmap:
    """Many icons at once: tiling a tiny picture is slow."""
    length = side * 4 * max(1, 16 // side)
    tile = painting.blank(QSize(length, length), ratio, colours.card if opaque else None)
    with painting.begin(tile) as painter:
        _draw_block(painter, QRectF(0, 0, length, length), side, outcome)
    return tile


def _draw_block(painter: QPainter, area: QRectF, side: int, outcome: str) -> None:
    for y in range(round(area.top()), round(area.bottom()), side):
        for x in range(round(area.left()), round(area.right()), side):
            draw_icon(painter, x, y, side, outcome)
