"""Where the pages of a laid-out report may break."""

from collections.abc import Iterator

from PySide6.QtGui import QTextBlock, QTextCursor, QTextDocument, QTextFormat

from metricsgui.io.reports import html_report

_INTRODUCTION = 300  # letters of a paragraph that stays with the table under it
_KEPT_WHOLE = 0.4  # of a page: a table that no break parts


def keep_together(document: QTextDocument) -> None:
    """Starts a page before each stretch that a break would part."""
    height = document.pageSize().height()
    for first, last in _kept_together(document, height):
        if top_of(first) // height < top_of(last) // height:
            _start_a_page(first)


def _kept_together(
    document: QTextDocument, height: float
) -> Iterator[tuple[QTextBlock, QTextBlock]]:
    """The first and last block of each stretch that belongs on one page.

    A heading goes with what follows, and a table's header with two rows, or all of a short one.
    An exercise goes from its caption to its space.
    """
    first, exercises = None, dict(_exercises(document))
    for block in blocks_of(document):
        table = QTextCursor(block).currentTable()
        if block.length() == 1 and not table:  # Qt's own, around a table
            continue
        if table and block.position() != table.firstPosition():
            continue
        first = first or block
        if block.position() in exercises:
            yield first, exercises[block.position()]
        if block.blockFormat().headingLevel() or (not table and _introduces_a_table(block)):
            continue
        last = block
        if table:
            ends = (table.cellAt(min(row, table.rows() - 1), 0) for row in (2, table.rows()))
            soon, end = (cell.firstCursorPosition().block() for cell in ends)
            last = end if top_of(end) - top_of(block) < _KEPT_WHOLE * height else soon
        yield first, last
        first = None


def _exercises(document: QTextDocument) -> Iterator[tuple[int, QTextBlock]]:
    """The position of each heading that leads to a space, and that space."""
    heading = 0
    for block in blocks_of(document):
        if block.blockFormat().headingLevel():
            heading = block.position()
        elif block.text() == html_report.SPACE:
            yield heading, block


def _introduces_a_table(block: QTextBlock) -> bool:
    after = block.next()
    if after.isValid() and after.length() == 1:  # Qt's own
        after = after.next()
    short = block.length() < _INTRODUCTION and not is_picture(block)
    return short and after.isValid() and bool(QTextCursor(after).currentTable())


def _start_a_page(block: QTextBlock) -> None:
    cursor, before = QTextCursor(block), QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore
    if table := cursor.currentTable():
        frame = table.format()
        frame.setPageBreakPolicy(before)
        table.setFormat(frame)
    else:
        style = block.blockFormat()
        style.setPageBreakPolicy(before)
        cursor.setBlockFormat(style)


def blocks_of(document: QTextDocument) -> Iterator[QTextBlock]:
    block = document.begin()
    while block.isValid():
        yield block
        block = block.next()


def is_picture(block: QTextBlock) -> bool:
    return block.length() == 2 and block.begin().fragment().charFormat().isImageFormat()


def top_of(block: QTextBlock) -> float:
    layout = block.document().documentLayout()
    layout.documentSize()  # it finishes the lazy layout; a line that is not laid out crashes Qt
    line = block.layout().lineAt(0).y() if block.layout().lineCount() else 0
    return layout.blockBoundingRect(block).top() + line
