"""A figure as a slide or a paper wants it: titled, on white, and at one size wherever it sits."""

from __future__ import annotations

import re
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QMarginsF, QRect, QRectF, QSize, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from metricsgui import __version__
from metricsgui.io.table_formats import one_line
from metricsgui.view.panel import Figure
from metricsgui.view.style import painting, theme

DPI = 96  # of the pixels that everything is laid out in
_PNG_ZOOM = 4
_MARGIN, _HEADING = 12, 30
_TITLE, _BADGE = painting.Type(15, True), painting.Type(12)
_NOT_IN_XML = re.compile(b"[\x00-\x08\x0b\x0c\x0e-\x1f]|\xef\xbf[\xbe\xbf]")


def pdf_writer(output: QBuffer, title: str, page: QPageSize) -> QPdfWriter:
    output.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(output)
    writer.setResolution(DPI)
    writer.setTitle(one_line(title))
    writer.setCreator(f"metricsgui {__version__}")
    writer.setPageSize(page)
    writer.setPageMargins(QMarginsF())
    return writer


class Sheet(NamedTuple):
    figure: Figure
    title: str
    inner: QSize  # the figure's own part

    @staticmethod
    def of(figure: Figure, title: str) -> Sheet:
        """A figure that needs another shape says so in `export_size`, as (width, height)."""
        return Sheet(figure, title, QSize(*figure.export_size))

    @property
    def size(self) -> QSize:
        return self.inner + QSize(2 * _MARGIN, 2 * _MARGIN + _HEADING)

    def draw(self, painter: QPainter) -> None:
        with self.figure.exported_at(self.inner):
            colours, badge = theme.current(), self.figure.badge()
            painter.save()
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(QRectF(0, 0, *self._extent()), theme.colour(colours.card))
            heading = QRectF(_MARGIN, _MARGIN, self.inner.width(), _HEADING - 8)
            taken = min(painting.width(badge, _BADGE) + 10, 0.6 * heading.width())
            beside = heading.adjusted(heading.width() - taken, 2, 0, 0)
            painting.text(painter, beside, badge, _BADGE, colours.muted, painting.RIGHT)
            painting.text(
                painter, heading.adjusted(0, 0, -taken, 0), self.title, _TITLE, colours.ink
            )
            painter.translate(_MARGIN, _MARGIN + _HEADING)
            self.figure.draw(painter, QRectF(0, 0, self.inner.width(), self.inner.height()))
            painter.restore()

    def _extent(self) -> tuple[int, int]:
        return self.size.width(), self.size.height()

    def image(self) -> QImage:
        image = QImage(self.size * _PNG_ZOOM, QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            painter.scale(_PNG_ZOOM, _PNG_ZOOM)
            self.draw(painter)
        per_metre = round(DPI * _PNG_ZOOM / 0.0254)
        image.setDotsPerMeterX(per_metre)
        image.setDotsPerMeterY(per_metre)
        return image

    def png(self) -> bytes:
        output = QBuffer()
        self.image().save(output, "PNG")  # type: ignore[call-overload]
        return bytes(output.data().data())

    def svg(self) -> bytes:
        output = QBuffer()
        generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # Tiny cannot clip
        generator.setOutputDevice(output)
        generator.setResolution(DPI)
        generator.setSize(self.size)
        generator.setViewBox(QRect(0, 0, *self._extent()))
        generator.setTitle(self.title)
        generator.setDescription(f"metricsgui {__version__}")
        with QPainter(generator) as painter:
            self.draw(painter)
        drawing = _NOT_IN_XML.sub(b" ", bytes(output.data().data()))
        # Qt names only its own font, and a machine without it would fall back on a serif.
        return re.sub(rb'(<[^<>]* font-family="[^"]*)', rb"\1, Arial, sans-serif", drawing)

    def pdf(self) -> bytes:
        output = QBuffer()
        exactly = QPageSize.SizeMatchPolicy.ExactMatch
        page = QPageSize(QSizeF(self.size) / DPI, QPageSize.Unit.Inch, "", exactly)
        writer = pdf_writer(output, self.title, page)
        with QPainter(writer) as painter:
            self.draw(painter)
        return bytes(output.data().data())
