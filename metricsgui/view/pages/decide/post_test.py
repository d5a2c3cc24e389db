"""The probability of the positive class before the test and after each result."""

import math

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPainter

from metricsgui.model.decisions import after_results
from metricsgui.text import decide, numbers
from metricsgui.text.language import _
from metricsgui.view import painting, theme
from metricsgui.view.pages.decide.parts import Titled
from metricsgui.view.panel import PaintedFigure, Panel
from metricsgui.view.store import Store
from metricsgui.view.widgets.labels import Paragraph
from metricsgui.view.widgets.layouts import column

_SIDE = 10  # squares


class PostTestFigure(PaintedFigure):
    """Three grids of a hundred cases, filled as far as they are really positive."""

    def badge(self) -> str:
        return _("modelled") if self.store.analysis.modelled else ""

    def draw(self, painter: QPainter, box: QRectF) -> None:
        analysis, colours = self.store.analysis, theme.current()
        positive, negative = after_results(analysis)
        inks, fills, washes = colours.inks, colours.fills, colours.washes
        groups = (
            (_("Before the test"), analysis.prevalence, colours.ink, colours.muted, colours.grid),
            (_("After a positive"), positive.probability, inks["tp"], fills["tp"], washes["fp"]),
            (_("After a negative"), negative.probability, inks["fn"], fills["fn"], washes["tn"]),
        )
        em, third = painting.em(self), box.width() / 3
        cell = max(2, int(min(third - 2 * em, box.height() - 9.5 * em) / _SIDE))
        top = box.top() + max(0, box.height() - 9.5 * em - cell * _SIDE) / 2
        small = painting.type_of(self, painting.SMALL)
        for index, (title, share, ink, fill, wash) in enumerate(groups):
            left, known = box.left() + index * third, not math.isnan(share)
            frequency = numbers.frequency(share) if 0 < share < 1 else ""
            lines = (
                (title, painting.type_of(self, bold=True), colours.ink, 0.3, 1.6),
                (numbers.percent(share), painting.type_of(self, 2, True), ink, 1.9, 2.8),
                (frequency, painting.type_of(self), colours.muted, 4.7, 1.6),
            )
            for text, face, colour, down, tall in lines:
                line = QRectF(left, top + down * em, third, tall * em)
                painting.text(painter, line, text, face, colour, painting.CENTRE)
            corner = round(left + (third - cell * _SIDE) / 2), round(top + 6.8 * em)
            if known:
                _hundred(painter, QRectF(*corner, cell * _SIDE, cell * _SIDE), share, fill, wash)
        key = _("Of 100 cases, the solid squares are “{name}”.", name=analysis.scenario.positive)
        under = QRectF(box.left(), top + 7.4 * em + cell * _SIDE, box.width(), 1.6 * em)
        painting.text(painter, under, key, small, colours.muted, painting.CENTRE)


def _hundred(painter: QPainter, box: QRectF, share: float, fill: str, wash: str) -> None:
    cell, (rows, rest) = box.width() / _SIDE, divmod(share * _SIDE, 1)
    painter.fillRect(box, theme.colour(wash))
    painter.fillRect(QRectF(box.x(), box.y(), box.width(), rows * cell), theme.colour(fill))
    last_row = QRectF(box.x(), box.y() + rows * cell, rest * box.width(), cell)
    painter.fillRect(last_row, theme.colour(fill))
    painter.setPen(painting.pen(theme.current().card, 2))
    for step in range(1, _SIDE):
        x, y = box.x() + step * cell, box.y() + step * cell
        painter.drawLines(
            [QLineF(x, box.top(), x, box.bottom()), QLineF(box.left(), y, box.right(), y)]
        )


class PostTestTab(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.sentences = [Paragraph(scale=1.05) for _sentence in range(3)]
        figure = Titled(PostTestFigure(store), decide.NOW_WHAT)
        self.setLayout(column((figure, 1), *self.sentences, 8, spacing=10))

    def refresh(self) -> None:
        said = decide.post_test(self.store.analysis)
        for paragraph, sentence in zip(self.sentences, said, strict=True):
            paragraph.set_text(sentence)
