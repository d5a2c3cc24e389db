"""Formulas with real fractions and roots, and each cell in its outcome's colour."""

from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from metricsgui.text.formulas import Fraction, Root, Row, Word, linear
from metricsgui.view.style import painting, theme
from metricsgui.view.widgets.accessibility import Role, Spoken

_EQUALS = Word(" = ")


@lru_cache(maxsize=512)
def _size(row: Row, face: painting.Type) -> tuple[float, float]:
    wide, tall = 0.0, painting.height(face)
    for piece in row:
        if isinstance(piece, Fraction):
            top, bottom = _size(piece.top, face), _size(piece.bottom, face)
            wide += max(top[0], bottom[0]) + face.size / 2
            tall = max(tall, 2 * max(top[1], bottom[1]) + 2)
        elif isinstance(piece, Root):
            inside = _size(piece.inside, face)
            wide += inside[0] + face.size * 0.8
            tall = max(tall, inside[1] + 3)
        else:
            wide += painting.width(piece.text, face)
    return wide, tall


def _draw(painter: QPainter, row: Row, face: painting.Type, x: float, middle: float) -> None:
    colours = theme.current()
    for piece in row:
        if isinstance(piece, Word):
            ink = colours.inks[piece.outcome] if piece.outcome else colours.ink
            painting.text_at(painter, x, middle - painting.height(face) / 2, piece.text, face, ink)
            x += painting.width(piece.text, face)
            continue
        wide, tall = _size((piece,), face)
        painter.setPen(painting.pen(colours.ink, face.size / 13))
        if isinstance(piece, Fraction):
            bar = round(middle) + 0.5
            painter.drawLine(QLineF(x + face.size / 8, bar, x + wide - face.size / 8, bar))
            for part, side in ((piece.top, -1), (piece.bottom, 1)):
                own = _size(part, face)
                _draw(
                    painter, part, face, x + (wide - own[0]) / 2, middle + side * (own[1] / 2 + 1)
                )
        else:
            top, step = round(middle - tall / 2) + 1.5, face.size * 0.2
            corners = (0.5, middle), (1.6, middle + tall * 0.36), (3, top), (wide / step, top)
            painter.drawPolyline([QPointF(x + steps * step, y) for steps, y in corners])
            _draw(painter, piece.inside, face, x + face.size * 0.7, middle + 1)
        x += wide


class FormulaView(Spoken, QWidget):
    """Equal steps on one line if they fit, else one under another, as large as there is room."""

    role = Role.StaticText

    def __init__(self, lines: float = 1) -> None:
        super().__init__()
        self._lines = lines
        self._steps: tuple[Row, ...] = ()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(100, round(self._lines * 3 * painting.em(self)))

    def text(self) -> str:
        return " = ".join(map(linear, self._steps))

    def set_steps(self, steps: Sequence[Row]) -> None:
        steps = tuple(filter(None, steps))
        if steps != self._steps:
            self._steps = steps
            self.setAccessibleName(self.text())
            self.update()

    def _arrange(self) -> tuple[list[Row], painting.Type]:
        first, *rest = self._steps
        stacked: list[Row] = [first, *((_EQUALS, *step) for step in rest)]
        joined = [tuple(piece for step in stacked for piece in step)]
        size = painting.em(self) + 1
        smallest = max(6, painting.smallest_type())
        while True:
            face = painting.Type(size)
            for rows in (joined, stacked):
                sizes = [_size(row, face) for row in rows]
                if max(sizes)[0] <= self.width() and sum(s[1] for s in sizes) <= self.height():
                    return rows, face
            if size <= smallest:
                return [self._steps[-1]], face
            # Jump to about the size that fits: measuring at each size between is slow.
            size = max(smallest, min(size - 1, int(size * self.width() / max(sizes)[0]) + 1))

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._steps:
            return
        rows, face = self._arrange()
        box = QRectF(0, 0, self.width(), self.height() / len(rows))
        with painting.begin(self) as painter:
            for row in rows:
                _draw(painter, row, face, (box.width() - _size(row, face)[0]) / 2, box.center().y())
                box.translate(0, box.height())
