"""A report on numbered pages, with its plots as vectors."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QLocale, QPointF, QRectF, QSizeF, QUrl
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QFontDatabase,
    QImage,
    QPageSize,
    QPainter,
    QTextDocument,
)

from metricsgui.io.reports import html_report
from metricsgui.model import InputError
from metricsgui.model.evidence.dataset import Progress, counting, part_of, unwatched
from metricsgui.text.blocks import FigureRow, Tree
from metricsgui.text.language import _
from metricsgui.view.export import pdf_fitting
from metricsgui.view.export.pdf_breaks import blocks_of, is_picture, keep_together, top_of
from metricsgui.view.export.sheet import DPI, Sheet, pdf_writer
from metricsgui.view.style import painting, theme

_STATED_END = re.compile(f"\n{html_report.PAGE_END}\n(?=<h2)")
_MARGIN = 64
_TEXT_SIZE = 12
_TALLEST = 0.85  # of a page, for a figure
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
td.above {{ border-bottom: 0; padding-bottom: 0; }}
table.wide th, table.wide td {{ font-size: 9px; padding: 3px; }}
pre {{ white-space: pre-wrap; font-size: 11px; margin-top: 2px; margin-bottom: 6px; }}
"""


class _Row(NamedTuple):
    sheets: Sequence[Sheet]
    zoom: float


def uses_letter() -> bool:
    return QLocale.system().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem


def write(tree: Tree, sheets: Mapping[str, Sheet], progress: Progress = unwatched) -> bytes:
    """`sheets` has every figure of the tree, by id."""
    if not QFontDatabase.families():
        raise InputError("A PDF needs a font, and this machine has none. Install one, or use HTML.")
    paper = QPageSize(QPageSize.PageSizeId.Letter if uses_letter() else QPageSize.PageSizeId.A4)
    room = QSizeF(paper.sizePixels(DPI)) - QSizeF(2 * _MARGIN, 2 * _MARGIN)
    tree = pdf_fitting.fitted(tree, room.width(), _TEXT_SIZE)

    def row_of(figures: FigureRow) -> _Row:
        row = [sheets[figure_id] for figure_id in figures.ids]
        zooms = (
            room.width() / sum(sheet.size.width() for sheet in row),
            _TALLEST * room.height() / max(sheet.size.height() for sheet in row),
        )
        return _Row(row, min(1, *zooms))

    body = html_report.body(tree, lambda figures: _blank(row_of(figures)))
    # Qt lays out a whole document again at each break, so each stated page end starts another.
    parts = counting(_STATED_END.split(body), part_of(progress, 0, 2))
    documents = [_laid_out(part, room) for part in parts]
    figures = map(row_of, tree.figures)
    pages = []
    for document in documents:
        rows = [
            (next(figures), top_of(block)) for block in blocks_of(document) if is_picture(block)
        ]
        count = document.pageCount()
        # Where Qt cannot break the pages it says nothing, and its lengths overflow.
        _require(all(0 <= top_of(block) <= count * room.height() for block in blocks_of(document)))
        tops = (QPointF(0, number * room.height()) for number in range(count))
        pages += [(document, rows, QRectF(top, room)) for top in tops]
    _require(next(figures, None) is None)

    output = QBuffer()
    writer = pdf_writer(output, tree.title, paper)
    with QPainter(writer) as painter:
        _require(painter.isActive())
        for number, (document, rows, page) in enumerate(counting(pages, part_of(progress, 1, 2))):
            if number:
                _require(writer.newPage())
            painter.resetTransform()
            painter.translate(_MARGIN, _MARGIN - page.top())
            _draw_text(painter, document, page)
            for row, top in rows:
                if page.top() <= top + 1 < page.bottom():
                    _draw_row(painter, row, top, room.width())
            _draw_footer(painter, page, tree.title, number + 1, len(pages))
    return bytes(output.data().data())


def _require(succeeded: bool) -> None:
    if not succeeded:
        raise InputError("This report could not be laid out as a PDF. Use HTML instead.")


def _blank(row: _Row) -> str:
    """It holds the figures' place while Qt breaks the pages."""
    height = row.zoom * max(sheet.size.height() for sheet in row.sheets)
    return f'<div><img src="blank" width="1" height="{height:.0f}"></div>'


def _laid_out(body: str, room: QSizeF) -> QTextDocument:
    document, blank = QTextDocument(), QImage(1, 1, QImage.Format.Format_RGB32)
    blank.fill(theme.colour(theme.LIGHT.card))
    document.setDefaultFont(theme.font(_TEXT_SIZE))
    document.setDefaultStyleSheet(_STYLE.format(theme.LIGHT))
    document.setUseDesignMetrics(True)
    document.setDocumentMargin(0)
    document.setHtml(body.replace("<table", '<table width="100%"'))
    document.addResource(QTextDocument.ResourceType.ImageResource, QUrl("blank"), blank)
    document.setPageSize(room)
    keep_together(document)
    return document


def _draw_text(painter: QPainter, document: QTextDocument, page: QRectF) -> None:
    context = QAbstractTextDocumentLayout.PaintContext()
    context.clip, context.palette = page, theme.palette(theme.LIGHT)
    painter.save()
    painter.setClipRect(page)
    document.documentLayout().draw(painter, context)
    painter.restore()


def _draw_row(painter: QPainter, row: _Row, top: float, room: float) -> None:
    painter.save()
    painter.translate((room - row.zoom * sum(sheet.size.width() for sheet in row.sheets)) / 2, top)
    painter.scale(row.zoom, row.zoom)
    for sheet in row.sheets:
        sheet.draw(painter)
        painter.translate(sheet.size.width(), 0)
    painter.restore()


def _draw_footer(painter: QPainter, page: QRectF, title: str, number: int, count: int) -> None:
    line = QRectF(0, page.bottom() + _MARGIN / 4, page.width(), _MARGIN / 3)
    face, muted = painting.Type(10), theme.LIGHT.muted
    painting.text(painter, line.adjusted(0, 0, -140, 0), title, face, muted)
    words = _("Page {number} of {count}", number=number, count=count)
    painting.text(painter, line, words, face, muted, painting.RIGHT)
