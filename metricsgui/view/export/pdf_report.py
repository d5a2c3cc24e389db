"""A report on numbered pages, with its plots as vectors."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QBuffer, QLocale, QPointF, QRectF, QSizeF, QUrl
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QFontDatabase,
    QImage,
    QPageSize,
    QPainter,
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QTextFormat,
)

from metricsgui.io.reports import html_report
from metricsgui.io.reports.report import Report
from metricsgui.io.table_formats import one_line
from metricsgui.model import InputError
from metricsgui.text.blocks import Section, Table, text_of
from metricsgui.text.language import _
from metricsgui.view.export.sheet import DPI, Sheet, pdf_writer
from metricsgui.view.style import painting, theme

_MARGIN = 64
_TEXT_SIZE = 12
_CELL_PADDING = 18
_STYLE = """
h1 {{ margin-bottom: 2px; }}
h2 {{ color: {0.accent}; margin-top: 20px; margin-bottom: 4px; }}
h3 {{ font-size: medium; margin-top: 8px; margin-bottom: 0; }}
p {{ margin-top: 4px; margin-bottom: 4px; line-height: 115%; }}
.byline {{ color: {0.muted}; }}
table {{ border-collapse: collapse; margin-top: 2px; margin-bottom: 14px; }}
th, td {{ padding: 3px 8px; }}
th {{ border-bottom: 1px solid {0.ink}; vertical-align: bottom; }}
td {{ border-bottom: 1px solid {0.line}; }}
"""


def render(report: Report, sections: Sequence[Section], rows: Sequence[Sequence[Sheet]]) -> bytes:
    """`rows` holds the plots that stand side by side. The light theme must be in force."""
    if not QFontDatabase.families():
        raise InputError("A PDF needs a font, and this machine has none. Install one, or use HTML.")
    american = QLocale.system().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
    paper = QPageSize(QPageSize.PageSizeId.Letter if american else QPageSize.PageSizeId.A4)
    room = QSizeF(paper.sizePixels(DPI)) - QSizeF(2 * _MARGIN, 2 * _MARGIN)
    zooms = [room.width() / max(sum(s.size.width() for s in row), 840) for row in rows]
    # Blank pictures hold the plots' places while Qt breaks the pages.
    heights = [z * max(s.size.height() for s in row) for row, z in zip(rows, zooms, strict=True)]
    blanks = "".join(f'<div><img src="blank" width="1" height="{h:.0f}"></div>' for h in heights)
    sections = [
        Section(title, [part for block in blocks for part in _narrowed(block, room.width())])
        for title, blocks in sections
    ]
    document = _laid_out(html_report.body(report, sections, blanks), room)
    tops = [_top(block) for block in _blocks(document) if _is_picture(block)]

    output, title = QBuffer(), one_line(html_report.title(report))
    writer = pdf_writer(output, title, paper)
    with QPainter(writer) as painter:
        for number in range(document.pageCount()):
            if number:
                writer.newPage()
            page = QRectF(QPointF(0, number * room.height()), room)
            painter.resetTransform()
            painter.translate(_MARGIN, _MARGIN - page.top())
            _draw_text(painter, document, page)
            for row, zoom, top in zip(rows, zooms, tops, strict=True):
                if page.top() <= top + 1 < page.bottom():
                    _draw_row(painter, row, zoom, top)
            _draw_footer(painter, page, title, number + 1, document.pageCount())
    return bytes(output.data().data())


def _laid_out(body: str, room: QSizeF) -> QTextDocument:
    document, blank = QTextDocument(), QImage(1, 1, QImage.Format.Format_RGB32)
    blank.fill(theme.colour(theme.LIGHT.card))
    document.setDefaultFont(theme.font(_TEXT_SIZE))
    document.setDefaultStyleSheet(_STYLE.format(theme.LIGHT))
    document.setUseDesignMetrics(True)
    document.setDocumentMargin(0)
    document.setHtml(body.replace("<table>", '<table width="100%">'))
    document.addResource(QTextDocument.ResourceType.ImageResource, QUrl("blank"), blank)
    document.setPageSize(room)
    for block in _blocks(document):
        if block.blockFormat().headingLevel() > 1:
            _keep_with_next(block, room.height())
    return document


def _narrowed(block: str | Table, room: float) -> Iterator[str | Table]:
    """A table too wide for the page comes in parts, each with the first column.

    Left to itself, Qt would squeeze it by breaking words and numbers anywhere.
    """
    if isinstance(block, str):
        yield block
        return
    face, rows = painting.Type(_TEXT_SIZE, True), [block.header, *block.rows]
    parts, used = [[0]], 0.0
    for column, entries in enumerate(zip(*rows, strict=True)):
        texts = [one_line(text_of(entry)) for entry in entries]
        words = [word for text in texts for word in text.split(" ")] if column else texts
        longest = max((painting.width(word, face) for word in words), default=0)
        wide = min(longest, room / 3) + _CELL_PADDING
        if column == 0:
            room -= wide
            continue
        if used + wide > room:
            parts.append([0])
            used = 0
        parts[-1].append(column)
        used += wide
    for part in parts:
        yield Table([block.header[c] for c in part], [[row[c] for c in part] for row in block.rows])


def _keep_with_next(heading: QTextBlock, page_height: float) -> None:
    top = _top(heading)
    parted = heading.next().isValid() and _top(heading.next()) // page_height > top // page_height
    if parted or page_height - top % page_height < 9 * _TEXT_SIZE:
        style = heading.blockFormat()
        style.setPageBreakPolicy(QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore)
        QTextCursor(heading).setBlockFormat(style)


def _blocks(document: QTextDocument) -> Iterator[QTextBlock]:
    block = document.begin()
    while block.isValid():
        yield block
        block = block.next()


def _is_picture(block: QTextBlock) -> bool:
    return block.length() == 2 and block.begin().fragment().charFormat().isImageFormat()


def _top(block: QTextBlock) -> float:
    layout = block.document().documentLayout()
    layout.documentSize()  # it finishes the lazy layout; a line that is not laid out crashes Qt
    line = block.layout().lineAt(0).y() if block.layout().lineCount() else 0
    return layout.blockBoundingRect(block).top() + line


def _draw_text(painter: QPainter, document: QTextDocument, page: QRectF) -> None:
    context = QAbstractTextDocumentLayout.PaintContext()
    context.clip, context.palette = page, theme.palette(theme.LIGHT)
    painter.save()
    painter.setClipRect(page)
    document.documentLayout().draw(painter, context)
    painter.restore()


def _draw_row(painter: QPainter, row: Sequence[Sheet], zoom: float, top: float) -> None:
    painter.save()
    painter.translate(0, top)
    painter.scale(zoom, zoom)
    for sheet in row:
        sheet.draw(painter)
        painter.translate(sheet.size.width(), 0)
    painter.restore()


def _draw_footer(painter: QPainter, page: QRectF, title: str, number: int, count: int) -> None:
    line = QRectF(0, page.bottom() + _MARGIN / 4, page.width(), _MARGIN / 3)
    face, muted = painting.Type(10), theme.LIGHT.muted
    painting.text(painter, line.adjusted(0, 0, -140, 0), title, face, muted)
    words = _("Page {number} of {count}", number=number, count=count)
    painting.text(painter, line, words, face, muted, painting.RIGHT)
