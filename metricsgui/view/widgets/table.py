"""A `text.blocks.Table` on screen: sortable, copyable, and cheap to update in a drag."""

from collections.abc import Callable, Collection
from typing import cast

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QResizeEvent,
)
from PySide6.QtWidgets import (
    QFrame,
    QHeaderView,
    QMenu,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
)

from metricsgui.text.blocks import Entry, Number, Table, text_of
from metricsgui.view.style import painting, theme
from metricsgui.view.style.wording import tip, worded
from metricsgui.view.widgets.scroll_bar import use_slim_bars

_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def _sort_key(entry: Entry) -> tuple[int, float, str]:
    if isinstance(entry, Number) and entry.value == entry.value:
        return 0, entry.value, ""
    return 1, 0, text_of(entry).casefold()


class _Header(QHeaderView):
    def paintSection(self, painter: QPainter, rect: QRect, index: int) -> None:
        colours, face = theme.current(), painting.type_of(self, painting.SMALL, bold=True)
        painter.fillRect(rect, theme.colour(colours.card))
        painter.fillRect(rect.adjusted(0, rect.height() - 1, 0, 0), theme.colour(colours.line))
        title = str(self.model().headerData(index, self.orientation()))
        if self.isSortIndicatorShown() and self.sortIndicatorSection() == index:
            title += "↑" if self.sortIndicatorOrder() == Qt.SortOrder.AscendingOrder else "↓"
        role = Qt.ItemDataRole.TextAlignmentRole
        side = float(self.model().headerData(index, self.orientation(), role) == _RIGHT)
        lines = title.split("\n")
        box = QRectF(rect.x() + 6, rect.y(), rect.width() - 12, rect.height() / len(lines))
        for line in lines:
            painting.text(painter, box, line, face, colours.muted, side)
            box.translate(0, box.height())


class _Padded(QStyledItemDelegate):
    """Paints a cell's text itself, which is quicker than the style and leaves a margin."""

    def paint(
        self,
        painter: QPainter,
        option: QStyleOptionViewItem,
        index: QModelIndex | QPersistentModelIndex,
    ) -> None:
        table, colours = cast("TableView", self.parent()), theme.current()
        text, numeric, colour = table.looks.get((index.row(), index.column()), ("", False, None))
        box = QRectF(option.rect)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(box, theme.colour(colours.accent_wash))
            if table.hasFocus():
                for y in (box.top(), box.bottom() - 1):
                    painter.fillRect(
                        QRectF(box.x(), y, box.width(), 1), theme.colour(colours.accent)
                    )
        face = painting.type_of(table, bold=bool(colour))
        box.adjust(6, 0, -6, 0)
        painting.text(painter, box, text, face, colour or colours.ink, float(numeric), least=0.9)


class TableView(QTableWidget):
    row_chosen = Signal(int)  # clicked, or Enter; an index into the table as it was given

    def __init__(self, name: str, sortable: bool = True) -> None:
        super().__init__()
        self._given = Table((), ())
        self._stressed: Collection[tuple[int, int]] = ()
        self._order: list[int] = []
        self.looks: dict[tuple[int, int], tuple[str, bool, str | None]] = {}
        self._widths: list[int] = []
        self._font_size = 0
        self.for_export: Callable[[], Table] = self.table
        self.setFrameShape(QFrame.Shape.NoFrame)
        use_slim_bars(self)
        self.setHorizontalHeader(_Header(Qt.Orientation.Horizontal))
        self.setItemDelegate(_Padded(self))
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableWidget.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        header = self.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setHighlightSections(False)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSectionsClickable(sortable)
        header.setSortIndicatorShown(sortable)
        header.sortIndicatorChanged.connect(self._fill)
        self.cellClicked.connect(self._choose)
        worded(self, accessibleName=name)

    def table(self) -> Table:
        """In the order shown."""
        return Table(self._given.header, [self._given.rows[index] for index in self._order])

    def set_table(self, table: Table, stressed: Collection[tuple[int, int]] = ()) -> None:
        """`stressed` holds the (row, column) of the cells to show in the accent colour."""
        if list(table.header) != list(self._given.header) or len(table.rows) != self.rowCount():
            self.setColumnCount(len(table.header))
            self.setRowCount(len(table.rows))
            self.setHorizontalHeaderLabels(list(table.header))
            self.looks.clear()
            self._widths = [0] * len(table.header)
            for index, entry in enumerate(table.rows[0] if table.rows else ()):
                if title := self.horizontalHeaderItem(index):
                    title.setTextAlignment(_RIGHT if isinstance(entry, Number) else _LEFT)
        self._given, self._stressed = table, stressed
        self._fill()

    def _fill(self) -> None:
        header, rows = self.horizontalHeader(), self._given.rows
        self._order = list(range(len(rows)))
        by = header.sortIndicatorSection()
        if 0 <= by < len(self._given.header):
            descending = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
            self._order.sort(key=lambda index: _sort_key(rows[index][by]), reverse=descending)
        before, accent = list(self._widths), theme.current().accent
        for place, index in enumerate(self._order):
            for column, entry in enumerate(rows[index]):
                colour = accent if (index, column) in self._stressed else None
                self._set_cell(place, column, (text_of(entry), isinstance(entry, Number), colour))
        if self._widths != before or not rows:
            self._share_width()

    def _set_cell(self, row: int, column: int, look: tuple[str, bool, str | None]) -> None:
        before = self.looks.get((row, column))
        if look == before:
            return
        self.looks[row, column] = text, numeric, colour = look
        face = painting.type_of(self, bold=bool(colour))
        item = self.item(row, column)
        if item is None or before is None or before[1:] != look[1:]:
            item = QTableWidgetItem()
            if colour:
                item.setForeground(theme.colour(colour))
            self.setItem(row, column, item)
        item.setText(text)
        if not numeric:
            item.setToolTip(tip(text))
        self._widths[column] = max(self._widths[column], round(painting.width(text, face)) + 14)

    def _share_width(self) -> None:
        face = painting.type_of(self, painting.SMALL, bold=True)
        titles = [
            max(painting.width(line, face) for line in t.split("\n")) for t in self._given.header
        ]
        wanted = [
            min(max(w, round(t) + 16), 30 * face.size)
            for w, t in zip(self._widths, titles, strict=True)
        ]
        spare = self.viewport().width() - sum(wanted)
        last = len(wanted) - 1
        if spare < 0 < last and not self.looks.get((0, last), ("", True))[1]:
            wanted[last] = max(wanted[last] + spare, 8 * face.size)  # a remark may be cut short
        for column, wide in enumerate(wanted):
            self.setColumnWidth(column, wide + max(spare, 0) // len(wanted))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._font_size != painting.em(self):
            self._font_size = painting.em(self)
            self.verticalHeader().setDefaultSectionSize(round(1.85 * self._font_size))
            self.looks.clear()
            self._fill()
        self._share_width()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() != Qt.FocusReason.MouseFocusReason and not self.selectedItems():
            self.selectRow(max(self.currentRow(), 0))  # or nothing would show the focus

    def _choose(self, place: int) -> None:
        if 0 <= place < len(self._order):
            self.row_chosen.emit(self._order[place])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._choose(self.currentRow())
        elif event.matches(QKeySequence.StandardKey.Copy):
            from metricsgui.view.export.tables import copy_table

            copy_table(self.for_export())
        else:
            super().keyPressEvent(event)

    def fill_menu(self, menu: QMenu) -> None:
        """With the ways to copy and save it. Also for a `Button(menu=...)`."""
        from metricsgui.view.export.tables import add_table_actions

        add_table_actions(menu, self.for_export(), self)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.fill_menu(menu)
        menu.popup(event.globalPos())
