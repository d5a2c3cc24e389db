"""The k×k heat map for a page: whole, where the window's would scroll."""

import math
from itertools import product

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from metricsgui.model.base.messages import Phrase
from metricsgui.text.language import _, say
from metricsgui.view.pages.classes.grid import Grid, Scale
from metricsgui.view.panel import PaintedFigure
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting, theme

TITLE = Phrase("Confusion matrix of all the classes")
_LONGEST_NAME = 110
_SMALLEST_TYPE = 7


class ClassesPicture(PaintedFigure):
    def __init__(self, store: Store, scale: Scale = Scale.COUNTS) -> None:
        super().__init__(store)
        assert store.scenario.multiclass
        self._grid = Grid(self, lambda *_edit: None)
        self._grid.show(store.scenario.multiclass, scale)
        classes = len(self._grid.names)
        self.export_size = min(200 + 90 * classes, 816), min(90 + 50 * classes, 800)

    def stand_in_name(self) -> str:
        return say(TITLE)

    def draw(self, painter: QPainter, box: QRectF) -> None:
        names, colours = self._grid.names, theme.current()
        face = painting.type_of(self, painting.SMALL)
        line = painting.line_height(face)
        longest = min(max(painting.width(name, face) for name in names) + 8, _LONGEST_NAME)
        upright = longest > (box.width() - line - longest) / len(names)
        cells = box.adjusted(line + longest, line + (longest if upright else line), 0, 0)
        wide, tall = cells.width() / len(names), cells.height() / len(names)
        small = painting.Type(max(_SMALLEST_TYPE, min(face.size, int(min(wide, tall)) - 1)))
        labelled = list(enumerate(names))[:: math.ceil(small.size / min(wide, tall))]

        above = QRectF(cells.left(), box.top(), cells.width(), line)
        painting.text(painter, above, _("Predicted"), face, colours.muted, painting.CENTRE)
        for index, name in labelled:
            beside = QRectF(box.left() + line, cells.top() + index * tall, longest - 6, tall)
            painting.text(painter, beside, name, small, colours.ink, painting.RIGHT)
            if not upright:
                over = QRectF(cells.left() + index * wide, above.bottom(), wide, line)
                painting.text(painter, over, name, small, colours.ink, painting.CENTRE)
        painter.save()
        painter.rotate(-90)
        side = QRectF(-cells.bottom(), box.left(), cells.height(), line)
        painting.text(painter, side, _("Truth"), face, colours.muted, painting.CENTRE)
        for index, name in labelled if upright else ():
            over = QRectF(4 - cells.top(), cells.left() + index * wide, longest - 6, wide)
            painting.text(painter, over, name, small, colours.ink)
        painter.restore()

        for row, column in product(range(len(names)), repeat=2):
            cell = QRectF(cells.left() + column * wide, cells.top() + row * tall, wide, tall)
            self._draw_cell(painter, cell.adjusted(0, 0, -1, -1), row, column, small)

    def _draw_cell(
        self, painter: QPainter, cell: QRectF, row: int, column: int, face: painting.Type
    ) -> None:
        colours, depth = theme.current(), self._grid.depth(row, column)
        hue = colours.fills["tp" if row == column else "fn"]
        fill = theme.blend(hue, round(0.1 + 0.5 * depth, 2)) if depth else colours.window
        painter.fillRect(cell, theme.colour(fill))
        text = self._grid.text(row, column)
        if face.size <= cell.height() and 0.85 * painting.width(text, face) <= cell.width() - 2:
            ink = colours.ink if depth else colours.muted
            painting.text(painter, cell, text, face, ink, painting.CENTRE)
