"""The matrix for a page: the window's numbers, with the classes beside their rows."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from metricsgui.text.language import _, say
from metricsgui.text.metrics import OUTCOME_NAMES
from metricsgui.text.report import population_title
from metricsgui.view.style import painting, theme

if TYPE_CHECKING:
    from metricsgui.view.panels.matrix import MatrixView

# The edges of the grid, as shares of the picture: names, two of cells, totals, rates.
_COLUMNS = (0, 0.18, 0.42, 0.66, 0.8, 1)
_ROWS = (0, 0.09, 0.18, 0.46, 0.74, 0.83, 1)  # under a caption


def draw_matrix(painter: QPainter, box: QRectF, view: MatrixView, totals: Sequence[str]) -> None:
    """`totals` are those of the two rows, the two columns and the whole."""
    colours, small = theme.current(), painting.type_of(view, painting.SMALL)

    def place(row: int, column: int) -> QRectF:
        left, right = (box.x() + box.width() * x for x in _COLUMNS[column : column + 2])
        top, bottom = (box.y() + box.height() * y for y in _ROWS[row : row + 2])
        return QRectF(left, top, right - left, bottom - top).adjusted(2, 2, -2, -2)

    def label(row: int, column: int, words: str) -> None:
        painting.text(painter, place(row, column), words, small, colours.muted, 0.5, least=0.3)

    caption = QRectF(box.x(), box.y() - 6, box.width(), place(0, 0).height())
    painting.text(painter, caption, _counts_shown(view), small, colours.muted)
    for column, words in enumerate((_("Truth"), _("Tests positive"), _("Tests negative"))):
        label(1, column, words)
    label(1, 3, _("Total"))
    label(4, 0, _("Total"))
    for at, total in zip(((2, 3), (3, 3), (4, 1), (4, 2), (4, 3)), totals, strict=True):
        label(*at, total)
    for row, name in enumerate(view.names.values(), 2):
        bold = painting.type_of(view, bold=True)
        painting.paragraph(painter, place(row, 0), name.text(), bold, colours.ink, painting.CENTRE)

    longest = max((cell.text() for cell in view.cells.values()), key=len)
    large = painting.type_of(view, 1.9, bold=True)
    large = painting.fitted(longest, large, place(2, 1).width() - 10, least=0.2)[1]
    for index, (outcome, cell) in enumerate(view.cells.items()):
        tile = place(2 + index // 2, 1 + index % 2)
        painting.box(painter, tile, colours.washes[outcome], colours.fills[outcome], 7, 1.5)
        above, below = tile.adjusted(0, 0, 0, -18), tile.adjusted(3, tile.height() - 30, -3, 0)
        painting.text(painter, above, cell.text(), large, colours.ink, painting.CENTRE)
        words = say(OUTCOME_NAMES[outcome])
        painting.text(painter, below, words, small, colours.inks[outcome], painting.CENTRE)

    for at, rate in zip(((2, 4), (3, 4), (5, 1), (5, 2)), view.rates.values(), strict=True):
        painter.save()
        painter.translate(place(*at).topLeft())
        rate.draw(painter, QRectF(0, 0, place(*at).width(), place(*at).height()))
        painter.restore()


def _counts_shown(view: MatrixView) -> str:
    analysis = view.store.analysis
    parts = [
        _("As measured") if view.measured else population_title(analysis),
        _("modelled") if analysis.modelled and not view.measured else "",
        _("illustrative") if analysis.scenario.source.illustrative else "",
    ]
    return " · ".join(filter(None, parts))
