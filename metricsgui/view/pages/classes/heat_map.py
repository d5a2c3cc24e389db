"""The k×k table as an editable heat map, whose headings stay in view."""

import math
from collections.abc import Callable
from typing import cast

from PySide6.QtCore import QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QFrame,
    QHeaderView,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from metricsgui.model.base.messages import Phrase
from metricsgui.model.evidence.multiclass import Multiclass
from metricsgui.text.language import say
from metricsgui.view.pages.classes.grid import Grid, Scale
from metricsgui.view.style import painting, theme
from metricsgui.view.style.wording import worded
from metricsgui.view.widgets.accessibility import Role, Spoken
from metricsgui.view.widgets.scroll_bar import use_slim_bars
from metricsgui.view.widgets.table_model import Index

_FAINTEST, _DARKEST = 0.1, 0.62  # of the fill; text keeps its contrast on the darkest
_SMALLEST_CELL = 1  # pixels
_SMALLEST_RULED = 6  # a smaller cell cannot spare a pixel for a gap
_SMALLEST_TYPE = 9
_BAR = 10
_DIRECTIONS = Phrase("Predicted →"), Phrase("Truth ↓")


class _Names(QHeaderView):
    """Turned upright when the columns are narrower than the names."""

    def __init__(self, orientation: Qt.Orientation, view: "HeatMap") -> None:
        super().__init__(orientation, view)
        self.thickness = 0
        self.upright = False
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setMinimumSectionSize(1)
        self.setSectionsClickable(True)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)

    def sizeHint(self) -> QSize:
        return QSize(self.thickness, self.thickness)

    def paintEvent(self, event: QPaintEvent) -> None:
        view, colours = cast("HeatMap", self.parent()), theme.current()
        across, step = self.orientation() == Qt.Orientation.Horizontal, self.defaultSectionSize()
        size = max(_SMALLEST_TYPE, min(painting.type_of(view, painting.SMALL).size, step - 1))
        every = math.ceil(size / step)
        first = max(self.logicalIndexAt(0), 0)
        reach = (self.width() if across else self.height()) // step + 2
        with painting.begin(self.viewport()) as painter:
            painter.fillRect(self.rect(), theme.colour(colours.card))
            for index in range(first, min(first + reach, self.count())):
                if index % every != every // 2:
                    continue
                opened = view.grid.table is not None and index == view.grid.table.focus
                start = self.sectionViewportPosition(index)
                box, align = QRectF(0, start, self.thickness - 6, step), painting.RIGHT
                if every > 1:  # its name is taller than its line
                    box.adjust(0, (step - size) / 2, 0, (size - step) / 2)
                painter.resetTransform()
                if self.upright:
                    painter.rotate(-90)
                    box, align = box.translated(4 - self.thickness, 0), painting.LEFT
                elif across:
                    box, align = QRectF(start, 0, step, self.thickness), painting.CENTRE
                ink = colours.accent if opened else colours.ink
                face = painting.Type(size, opened)
                painting.text(painter, box, view.grid.names[index], face, ink, align, least=0.9)


class _Editors(QStyledItemDelegate):
    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = QLineEdit(parent, maxLength=30, alignment=Qt.AlignmentFlag.AlignCenter)
        return worded(editor, accessibleName=Phrase("Cases"))

    def updateEditorGeometry(
        self, editor: QWidget, option: QStyleOptionViewItem, index: Index
    ) -> None:
        size = painting.em(editor)
        box = QRect(option.rect)
        box.setSize(box.size().expandedTo(QSize(4 * size, round(1.7 * size))))
        editor.setGeometry(box)


class HeatMap(QTableView):
    class_chosen = Signal(int)

    def __init__(self, typed: Callable[[int, int, str], object]) -> None:
        super().__init__()
        self.whole = False  # every class in view, even if the numbers no longer fit
        self.grid = Grid(self, typed)
        self._across = _Names(Qt.Orientation.Horizontal, self)
        self._down = _Names(Qt.Orientation.Vertical, self)
        self.setHorizontalHeader(self._across)
        self.setVerticalHeader(self._down)
        self.setModel(self.grid)
        self.setItemDelegate(_Editors(self))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setCornerButtonEnabled(False)
        self.setCornerWidget(QWidget())
        self._corner = _Corner(self)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        trigger = QTableView.EditTrigger
        self.setEditTriggers(trigger.DoubleClicked | trigger.AnyKeyPressed | trigger.EditKeyPressed)
        use_slim_bars(self)
        for header in (self._across, self._down):
            header.sectionClicked.connect(self.class_chosen)
        worded(self, accessibleName=Phrase("Confusion matrix of all the classes"))

    def show_table(self, table: Multiclass, scale: Scale, whole: bool) -> None:
        self.whole = whole
        self.grid.show(table, scale)
        self._corner.setAccessibleName(" ".join(map(say, _DIRECTIONS)))
        self._fit()

    def _fit(self) -> None:
        classes, em = len(self.grid.names), painting.em(self)
        if not classes:
            return
        face = painting.type_of(self, painting.SMALL, bold=True)
        longest = max(painting.width(name[:30], face) for name in self.grid.names) + 10
        side = round(min(max(longest, 6.5 * em), 10 * em))
        least_wide = max(painting.width(self.grid.widest_text(), face) + 8, 2 * em)
        least = (_SMALLEST_CELL, _SMALLEST_CELL) if self.whole else (least_wide, 1.6 * em)
        wide = int(max(least[0], (self.width() - side - _BAR) // classes))
        self._across.upright = longest > 1.1 * wide and wide < 6 * em
        top = round(max(min(longest, 6 * em) if self._across.upright else 0, 2.6 * em))
        tall = int(max(least[1], (self.height() - top - _BAR) // classes))
        for header, thickness, step in ((self._across, top, wide), (self._down, side, tall)):
            header.thickness = thickness
            header.setDefaultSectionSize(step)
            header.viewport().update()
        self.updateGeometries()
        self._corner.setGeometry(0, 0, side, top)
        self._corner.raise_()
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        """All the cells in one pass: Qt's own loop is too slow for thousands of them."""
        area, classes = event.rect(), len(self.grid.names)
        wide, tall = self._across.defaultSectionSize(), self._down.defaultSectionSize()
        left, top = self._across.offset(), self._down.offset()
        rows = range((area.top() + top) // tall, min((area.bottom() + top) // tall + 1, classes))
        columns = range(
            (area.left() + left) // wide, min((area.right() + left) // wide + 1, classes)
        )
        gap = int(min(wide, tall) >= _SMALLEST_RULED)
        with QPainter(self.viewport()) as painter:
            if not gap:  # the empty cells at one stroke
                whole = QRectF(-left, -top, classes * wide, classes * tall)
                painter.fillRect(whole, theme.colour(theme.current().grid))
            for row in rows:
                for column in columns:
                    if gap or self.grid.depth(row, column):
                        box = QRectF(column * wide - left, row * tall - top, wide - gap, tall - gap)
                        self._draw_cell(painter, box, row, column)
            if self.currentIndex().isValid() and self.hasFocus():
                cell = QRectF(self.visualRect(self.currentIndex()))
                painting.box(painter, cell, None, theme.current().accent, 0, 2)

    def _draw_cell(self, painter: QPainter, box: QRectF, row: int, column: int) -> None:
        colours, depth = theme.current(), self.grid.depth(row, column)
        fill = theme.colour(colours.grid)
        if depth:
            fill = QColor(theme.colour(colours.fills["tp" if row == column else "fn"]))
            fill.setAlphaF(_FAINTEST + (_DARKEST - _FAINTEST) * depth)
        painter.fillRect(box, fill)
        em = painting.em(self)
        roomy = box.height() > 2.5 * em and box.width() > 5 * em
        size = min(round(em * (1.15 if roomy else painting.SMALL)), int(box.height()))
        # Among many classes, a sea of zeros would hide the mistakes.
        if size >= max(_SMALLEST_TYPE, painting.smallest_type()) and (
            depth or self.grid.rowCount() <= 12
        ):
            text, face = self.grid.text(row, column), painting.Type(size, row == column)
            if painting.width(text, face) * 0.85 <= box.width():
                ink = colours.ink if depth else colours.muted
                painting.text(painter, box, text, face, ink, painting.CENTRE)


class _Corner(Spoken, QWidget):
    role = Role.StaticText

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, face = theme.current(), painting.type_of(self, painting.SMALL)
        line = painting.line_height(face)
        box = QRectF(0, self.height() - 2 * line, self.width() - 6, line)
        with painting.begin(self) as painter:
            painter.fillRect(self.rect(), theme.colour(colours.card))
            for words in map(say, _DIRECTIONS):
                painting.text(painter, box, words, face, colours.muted, painting.RIGHT)
                box.translate(0, line)
