"""Blocks of people, quick enough to repaint in a drag."""

from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap

from metricsgui.view.plots.people import draw_icon
from metricsgui.view.style import painting, theme

_TILE = 8  # icons each way: tiling a tiny picture is slow


@lru_cache(maxsize=32)
def _tile(side: int, outcome: str, ratio: float, _colours: theme.Theme) -> QPixmap:
    tile = QPixmap(round(side * _TILE * ratio), round(side * _TILE * ratio))
    tile.setDevicePixelRatio(ratio)
    tile.fill(Qt.GlobalColor.transparent)
    with QPainter(tile) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        _draw_block(painter, QRectF(0, 0, side * _TILE, side * _TILE), side, outcome)
    return tile


def _draw_block(painter: QPainter, area: QRectF, side: int, outcome: str) -> None:
    for y in range(round(area.top()), round(area.bottom()), side):
        for x in range(round(area.left()), round(area.right()), side):
            draw_icon(painter, x, y, side, outcome)


def fill_with_people(painter: QPainter, area: QRectF, side: int, outcome: str) -> None:
    """From the top left. Those of the last line are cut off where the area ends."""
    if area.isEmpty():
        return
    if painting.is_on_paper():  # an export stays sharp at any size
        painter.save()
        painter.setClipRect(area, Qt.ClipOperation.IntersectClip)
        _draw_block(painter, area, side, outcome)
        painter.restore()
    else:
        ratio = painter.device().devicePixelRatioF()
        painter.drawTiledPixmap(area, _tile(side, outcome, ratio, theme.current()))
