"""A figure as a slide or a paper wants it: titled, on white, and at one size wherever it sits."""

from __future__ import annotations

import re
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QMarginsF, QPoint, QRect, QRectF, QSize, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from metricsgui import __version__
from metricsgui.io.table_formats import one_line
from metricsgui.model import Scenario
from metricsgui.view.panel import Figure
from metricsgui.view.state.jobs import aside
from metricsgui.view.style import painting, theme

DPI = 96  # of the pixels that everything is laid out in
_PNG_ZOOM = 4
PER_CENTIMETRE = DPI / 2.54
_MARGIN, _HEADING, _NARROWEST = 12, 30, 260
_MOST_LINES = 4  # of a title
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


class Style(NamedTuple):
    """What the user has set for a figure."""

    width: float | None = None  # in centimetres
    title: str = ""
    x_label: str = ""
    y_label: str = ""

    @staticmethod
    def of(scenario: Scenario) -> Style:
        return Style(
            scenario.figure_width, scenario.figure_title, scenario.x_label, scenario.y_label
        )


class Sheet(NamedTuple):
    figure: Figure
    title: str
    inner: QSize  # the figure's own part
    axis_titles: tuple[str, str] = ("", "")  # in place of the figure's own, where not empty
    zoom: float = 1

    @staticmethod
    def of(figure: Figure, title: str) -> Sheet:
        """A figure that needs another shape says so in `export_size`, as (width, height)."""
        return Sheet(figure, title, QSize(*figure.export_size))

    def styled(self, style: Style) -> Sheet:
        """A figure with axes keeps the size of its type, as far as it can. Any other is scaled."""
        sheet = self._replace(title=style.title or self.title, axis_titles=style[2:])
        if style.width is None:
            return sheet
        width = style.width * PER_CENTIMETRE
        if self.figure.axis_titles():
            inner = max(round(width) - 2 * _MARGIN, _NARROWEST)
            with painting.on_paper():
                sheet = sheet._replace(inner=QSize(inner, self.figure.height_for(inner)))
        return sheet._replace(zoom=width / sheet._unzoomed.width())

    @property
    def _title_lines(self) -> tuple[str, ...]:
        lines = painting.wrapped(one_line(self.title), _TITLE, self.inner.width())
        return (*lines[: _MOST_LINES - 1], " ".join(lines[_MOST_LINES - 1 :]))[: len(lines)]

    @property
    def _unzoomed(self) -> QSize:
        more = (len(self._title_lines) - 1) * painting.line_height(_TITLE)
        heading = _HEADING + more if self.title else 0
        return self.inner + QSize(2 * _MARGIN, 2 * _MARGIN + heading)

    @property
    def size(self) -> QSize:
        return self._unzoomed * self.zoom

    def draw(self, painter: QPainter) -> None:
        with self.figure.exported_at(self.inner, self.axis_titles):
            colours, badge = theme.current(), self.figure.badge()
            painter.save()
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(QRect(QPoint(), self.size).toRectF(), theme.colour(colours.card))
            painter.scale(self.zoom, self.zoom)
            heading = QRectF(_MARGIN, _MARGIN, self.inner.width(), _HEADING - 8)
            *first, last = self._title_lines
            for line in first:
                painting.text(painter, heading, line, _TITLE, colours.ink)
                heading.translate(0, painting.line_height(_TITLE))
            taken = min(painting.width(badge, _BADGE) + 10, 0.6 * heading.width()) if badge else 0
            beside = heading.adjusted(heading.width() - taken, 2, 0, 0)
            painting.text(painter, beside, badge, _BADGE, colours.muted, painting.RIGHT)
            painting.text(painter, heading.adjusted(0, 0, -taken, 0), last, _TITLE, colours.ink)
            painter.translate(_MARGIN, heading.top() + _HEADING * bool(self.title))
            self.figure.draw(painter, QRectF(0, 0, self.inner.width(), self.inner.height()))
            painter.restore()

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
        image, output = self.image(), QBuffer()
        aside(lambda: image.save(output, "PNG"))  # type: ignore[call-overload]
        return bytes(output.data().data())

    def svg(self) -> bytes:
        output = QBuffer()
        generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # Tiny cannot clip
        generator.setOutputDevice(output)
        generator.setResolution(DPI)
        generator.setSize(self.size)
        generator.setViewBox(QRect(QPoint(), self.size))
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
