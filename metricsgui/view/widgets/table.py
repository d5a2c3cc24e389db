"""A `text.blocks.Table` on screen: sortable, copyable, and cheap to update in a drag."""

from collections.abc import Callable, Collection, Iterable
from typing import cast

from PySide6.QtCore import QObject, QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import (
    QFrame,
    QHeaderView,
    QMenu,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from metricsgui.text.blocks import Table
from metricsgui.view.style import painting, theme
from metricsgui.view.style.wording import worded
from metricsgui.view.widgets.pop_up import pop_up
from metricsgui.view.widgets.scroll_bar import use_slim_bars
from metricsgui.view.widgets.table_model import Cell, Index, TableModel

_LEAST_WORDS = 9  # ems of width, for a column of words that wraps
_ZEROS = str.maketrans("123456789", "0" * 9)  # so that a long table has few shapes to measure


class _Header(QHeaderView):
    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.length() < self.width():  # the style fills what the columns leave with grey
            rest = self.viewport().rect().adjusted(self.length(), 0, 0, 0)
            with QPainter(self.viewport()) as painter:
                painter.fillRect(rest, theme.colour(theme.current().card))

    def paintSection(self, painter: QPainter, rect: QRect, index: int) -> None:
        colours, face = theme.current(), painting.type_of(self, painting.SMALL, bold=True)
        painter.fillRect(rect, theme.colour(colours.card))
        painter.fillRect(rect.adjusted(0, rect.height() - 1, 0, 0), theme.colour(colours.line))
        model = cast(TableModel, self.model())
        title = model.header[index]
        if self.isSortIndicatorShown() and self.sortIndicatorSection() == index:
            title += "↑" if self.sortIndicatorOrder() == Qt.SortOrder.AscendingOrder else "↓"
        side = painting.RIGHT if model.is_numeric(index) else painting.LEFT
        lines = title.split("\n")
        box = QRectF(rect.x() + 6, rect.y(), rect.width() - 12, rect.height() / len(lines))
        box.adjust(cast("PlainTable", self.parent()).indents.get(index, 0), 0, 0, 0)
        for line in lines:
            painting.text(painter, box, line, face, colours.muted, side)
            box.translate(0, box.height())


class _Padded(QStyledItemDelegate):
    """Paints a cell's text itself, which is quicker than the style and leaves a margin."""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        table, colours = cast("PlainTable", self.parent()), theme.current()
        cell = table.contents.cell(index.row(), index.column())
        box = QRectF(option.rect)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(box, theme.colour(colours.accent_wash))
            if table.hasFocus():
                for y in (box.top(), box.bottom() - 1):
                    painter.fillRect(
                        QRectF(box.x(), y, box.width(), 1), theme.colour(colours.accent)
                    )
        face = painting.type_of(table, bold=cell.stressed)
        ink = colours.accent if cell.stressed else colours.ink
        side = painting.RIGHT if cell.numeric else painting.LEFT
        text, under = cell.text, ""
        box.adjust(6 + table.indents.get(index.column(), 0), 0, -6, 0)
        if table.two_lines:
            text, under = cell.lines
            box.adjust(0, 0.2 * face.size, 0, -1.3 * face.size)
            small, faint = painting.type_of(table, painting.SMALL), colours.muted
            if not cell.numeric and painting.width(text, face) > box.width():
                text, *rest = painting.wrapped(text, small, box.width())
                face, faint, under = small, ink, " ".join(rest)
            below = box.translated(0, 1.15 * painting.em(table))
            painting.text(painter, below, under, small, faint, side, least=0.9)
        painting.text(painter, box, text, face, ink, side, least=0.9)


class PlainTable(QTableView):
    """The look and the keys that all tables share, whatever holds their cells."""

    def __init__(
        self, name: str, model: Callable[[QObject], TableModel], sortable: bool = True
    ) -> None:
        super().__init__()
        self.contents = model(self)
        self.two_lines = False  # intervals stand under their values, and words wrap
        self.indents: dict[int, int] = {}  # by column, for words that would touch a number
        self.setFrameShape(QFrame.Shape.NoFrame)
        use_slim_bars(self)
        self.setCornerWidget(QWidget())  # the style's own is a framed box
        self.setHorizontalHeader(_Header(Qt.Orientation.Horizontal))
        self.setModel(self.contents)
        self.setItemDelegate(_Padded(self))
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        self.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        header = self.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setHighlightSections(False)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSectionsClickable(sortable)
        header.setSortIndicatorShown(sortable)
        worded(self, accessibleName=name)

    def copy(self) -> None:
        raise NotImplementedError

    def fill_menu(self, menu: QMenu) -> None:
        raise NotImplementedError

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.size_rows()

    def size_rows(self) -> None:
        ems = 2.85 if self.two_lines else 1.85
        lines, height = self.verticalHeader(), round(ems * painting.em(self))
        if lines.defaultSectionSize() != height:
            lines.setDefaultSectionSize(height)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() != Qt.FocusReason.MouseFocusReason and not self.selectedIndexes():
            self.selectRow(max(self.currentIndex().row(), 0))  # or nothing would show the focus

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        pop_up(self, self.fill_menu, event.globalPos())


class TableView(PlainTable):
    row_chosen = Signal(int)  # clicked, or Enter; an index into the table as it was given

    def __init__(self, name: str, sortable: bool = True) -> None:
        super().__init__(name, TableModel, sortable)
        self._given = Table((), ())
        self._stressed: Collection[tuple[int, int]] = ()
        # The most that each column has needed, on one line and on two.
        self._widths: dict[bool, dict[int, int]] = {False: {}, True: {}}
        self._measured: set[bool] = set()  # which of the two take in every cell on show
        self._has_spans = False
        self._font_size = 0
        self._followed = -1
        self.contents.modelReset.connect(self._forget_widths)
        self.for_export: Callable[[], Table] = self.table
        self.horizontalHeader().sortIndicatorChanged.connect(self._fill)
        self.clicked.connect(self._choose)

    def table(self) -> Table:
        """In the order shown."""
        return Table(self._given.header, [self._given.rows[each] for each in self.contents.order])

    def set_table(self, table: Table, stressed: Collection[tuple[int, int]] = ()) -> None:
        """`stressed` holds the (row, column) of the cells to show in the accent colour."""
        self._given, self._stressed = table, stressed
        self._fill()

    def follow(self, row: int) -> None:
        """Scrolls to this row of the table as it was given, if it is new, and after a resize."""
        if row != self._followed:
            self._followed = row
            self._scroll_to_followed()

    def _scroll_to_followed(self) -> None:
        if 0 <= self._followed < self.rowCount():
            place = list(self.contents.order).index(self._followed)
            self.scrollTo(self.contents.index(place, max(self.columnAt(0), 0)))

    def rowCount(self) -> int:
        return self.contents.rowCount()

    def currentRow(self) -> int:
        return self.currentIndex().row()

    def setCurrentCell(self, row: int, column: int) -> None:
        self.setCurrentIndex(self.contents.index(row, column))

    def _fill(self) -> None:
        header = self.horizontalHeader()
        descending = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        by = header.sortIndicatorSection()
        new = self.contents.show(self._given, self._stressed, by, descending)
        self._measured &= {self.two_lines}
        if self._has_spans != self.contents.has_spans:
            self._measure_anew()
        elif self._measured and not self._widen(new, self.two_lines) and self.contents.cells:
            return
        self._share_width()

    def _forget_widths(self) -> None:
        self._widths, self.two_lines = {False: {}, True: {}}, False
        self._measured = set()

    def _measure_anew(self) -> None:
        self._forget_widths()
        self._has_spans, self._font_size = self.contents.has_spans, painting.em(self)

    def _widen(self, cells: Iterable[tuple[int, Cell]], two_lines: bool) -> bool:
        """Whether any of these needs a wider column."""
        widths, size = self._widths[two_lines], painting.em(self)
        before = dict(widths)
        shapes = {
            (column, Cell(cell.text.translate(_ZEROS), cell.numeric, cell.stressed))
            for column, cell in cells
        }
        for column, cell in shapes:
            text, under = cell.lines if two_lines else (cell.text, "")
            wide = painting.width(text, painting.Type(size, cell.stressed))
            if under:
                wide = max(wide, painting.width(under, painting.small_type(size)))
            widths[column] = max(widths.get(column, 0), round(wide) + 14)
        return widths != before

    def _wanted(self, two_lines: bool) -> list[int]:
        if two_lines not in self._measured:
            self._measured.add(two_lines)
            self._widen((each for row in self.contents.cells for each in enumerate(row)), two_lines)
        face, widths = painting.type_of(self, painting.SMALL, bold=True), self._widths[two_lines]
        titles = [
            max(painting.width(line, face) for line in t.split("\n")) for t in self._given.header
        ]
        return [
            min(max(widths.get(column, 0), round(title) + 16), 40 * face.size)
            for column, title in enumerate(titles)
        ]

    def _share_width(self) -> None:
        """Sooner than scroll sideways, it gives its intervals and its longest words two lines."""
        room, em = self.viewport().width(), painting.em(self)
        wanted, contents = self._wanted(two_lines=False), self.contents
        words = [n for n in range(len(wanted)) if contents.cells and not contents.is_numeric(n)]
        wordiest = max(words, key=wanted.__getitem__, default=None)
        give = 0 if wordiest is None else max(wanted[wordiest] - _LEAST_WORDS * em, 0)
        lack = sum(wanted) - room
        self.two_lines = lack > 0 and (self._has_spans or lack <= give)
        if self.two_lines:
            wanted = self._wanted(two_lines=True)
        spare = room - sum(wanted)
        if spare < 0 and self.two_lines and wordiest is not None:
            wanted[wordiest] -= min(-spare, give)
        after_numbers = [n for n in words if n and contents.is_numeric(n - 1)]
        indent = min(max(spare, 0) // max(len(after_numbers), 1), em)
        self.indents = dict.fromkeys(after_numbers, indent)
        spare -= indent * len(after_numbers)
        for column, wide in enumerate(wanted):
            extra = (max(spare, 0) + column) // len(wanted)
            self.setColumnWidth(column, wide + extra + self.indents.get(column, 0))
        self.size_rows()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._font_size != painting.em(self):
            self._measure_anew()
        self._share_width()
        self._scroll_to_followed()

    def _choose(self, index: Index) -> None:
        if index.isValid():
            self.row_chosen.emit(self.contents.order[index.row()])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._choose(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def copy(self) -> None:
        from metricsgui.view.export.tables import copy_table

        copy_table(self.for_export())

    def fill_menu(self, menu: QMenu) -> None:
        """With the ways to copy and save it. Also for a `Button(menu=...)`."""
        from metricsgui.view.export.tables import add_table_actions

        add_table_actions(menu, self.for_export(), self)


class ShortTable(TableView):
    """Just tall enough for its first few rows."""

    def __init__(self, name: str, rows: int = 4) -> None:
        super().__init__(name, sortable=False)
        self._rows_in_view = rows

    def set_table(self, table: Table, stressed: Collection[tuple[int, int]] = ()) -> None:
        super().set_table(table, stressed)
        self._fit()

    def _fit(self) -> None:
        header, rows = self.horizontalHeader(), min(self.rowCount(), self._rows_in_view)
        tall = header.sizeHint().height() + rows * self.verticalHeader().defaultSectionSize()
        if header.length() > self.viewport().width():
            tall += self.horizontalScrollBar().sizeHint().height()
        if tall != self.maximumHeight():
            self.setFixedHeight(tall)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()
