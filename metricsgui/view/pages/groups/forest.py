"""A forest plot: a line for each estimate, with its interval."""

from __future__ import annotations

import math
from collections.abc import Sequence
from statistics import median_low
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QSizePolicy

from metricsgui.model.base.limits import Estimate
from metricsgui.model.intervals.at_threshold import RATIOS
from metricsgui.model.metrics import Metric
from metricsgui.text import metrics
from metricsgui.text.descriptions import sentences
from metricsgui.text.language import _
from metricsgui.text.studies import intervals
from metricsgui.view.pages.groups.grouper import Grouper
from metricsgui.view.panel import PaintedFigure
from metricsgui.view.plots import axes
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting, theme

LEAST_STEP, _MOST_STEP, HEAD = 1.4, 4.5, 1.7  # in ems: of a line, and of the headings
WORSE = "▼"
_VAGUE = 10  # times the usual width of an interval


class Line(NamedTuple):
    name: str
    estimate: Estimate
    sizes: tuple[str, ...] = ()  # under the forest's `headings`
    total: bool = False  # it sums the others up
    worse: bool = False  # clearly, than some other
    chosen: bool = False
    elsewhere: float = math.nan  # the value at another prevalence

    @property
    def figures(self) -> tuple[str, str]:
        value, limits = self.estimate
        return intervals.bound(value) + intervals.estimate(value.value, limits), intervals.span(
            limits
        )


def _to_show(lines: Sequence[Line]) -> list[float]:
    """What the axis must hold. One tiny group's interval would squeeze the others into dots."""
    found = [x for line in lines for x in (line.estimate.ends[0], line.elsewhere)]
    spans = [line.estimate.ends[1:] for line in lines if line.estimate.testable]
    most = _VAGUE * median_low([high - low for low, high in spans] or [0])
    return found + [x for low, high in spans if high - low <= most for x in (low, high)]


class Scale(NamedTuple):
    axis: axes.Axis
    logarithmic: bool = False

    @staticmethod
    def of(values: Sequence[float], metric: Metric | None) -> Scale:
        """Round, so that it seldom moves in a drag. A ratio's is logarithmic."""
        logarithmic = bool(metric and metric.id in RATIOS)
        found = [x for x in values if math.isfinite(x) and (x > 0 or not logarithmic)] or [1]
        low, high = min(found), max(found)
        if logarithmic:
            ends = math.floor(math.log10(low)), math.floor(math.log10(high)) + 1
            return Scale(axes.powers_of_ten("", *ends)._replace(low=ends[0], high=ends[1]), True)
        step = 10.0 ** math.floor(math.log10(max(high - low, 1e-6) / 2) if high > low else -1)
        step *= 2 if high - low > 8 * step else 1
        low, high = (math.ceil(low / step) - 1) * step, (math.floor(high / step) + 1) * step
        if metric:
            low, high = max(low, metric.low), min(high, metric.high)
        return Scale(axes.linear("", low - 1e-12, high + 1e-12))

    def place(self, value: float, area: QRectF) -> float:
        """What lies past an end rests on it."""
        return self.tick_place(self._on_axis(value), area)

    def holds(self, value: float) -> bool:
        return self.axis.low <= self._on_axis(value) <= self.axis.high

    def _on_axis(self, value: float) -> float:
        return math.log10(max(value, 1e-300)) if self.logarithmic else value

    def tick_place(self, value: float, area: QRectF) -> float:
        share = (value - self.axis.low) / (self.axis.high - self.axis.low)
        return area.left() + area.width() * min(max(share, 0), 1)


class _Column(NamedTuple):
    title: str
    texts: Sequence[str]
    left: float
    right: float
    main: bool = False
    align: float = painting.RIGHT

    def write(
        self, painter: QPainter, band: QRectF, text: str, face: painting.Type, ink: str
    ) -> None:
        cell = QRectF(self.left, band.top(), self.right - self.left, band.height())
        painting.text(painter, cell, text, face, ink, self.align)


class Forest(PaintedFigure):
    """Subclasses give `lines`, the `measure` on the axis, and where the upright `guide` stands."""

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.grouper = Grouper.of(store)
        self.grouper.finished.connect(self._on_change)
        self.pointed: int | None = None
        self._ends_at_rest: list[float] = []  # the axis does not shrink in a drag
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def lines(self) -> list[Line]:
        raise NotImplementedError

    def headings(self) -> tuple[str, ...]:
        return ()

    def measure(self) -> Metric | None:
        return None

    def guide(self, lines: list[Line]) -> float:
        return 0

    def description(self) -> str:
        return sentences(*(f"{line.name}: {' '.join(line.figures)}" for line in self.lines()))

    @property
    def most_height(self) -> int:
        return round((HEAD + _MOST_STEP * len(self.lines())) * painting.em(self))

    def band(self, box: QRectF, index: int, count: int) -> QRectF:
        """Where that line stands, of so many."""
        em = painting.em(self)
        step = min((box.height() - HEAD * em) / count, _MOST_STEP * em)
        return QRectF(box.left(), box.top() + HEAD * em + index * step, box.width(), step)

    def _columns(self, lines: list[Line], box: QRectF) -> tuple[list[_Column], float, float]:
        """The columns of figures, and the room between them. The least needed give way first."""
        em, bold = painting.em(self), painting.type_of(self, painting.SMALL, bold=True)
        longest = max(painting.width(line.name, bold) for line in lines)
        left, right = box.left() + min(longest + em, 0.36 * box.width()), box.right() - 4
        columns = [
            _Column("", [line.name for line in lines], box.left() + 4, left, True, painting.LEFT)
        ]
        values, spans = zip(*(line.figures for line in lines), strict=True)
        values = tuple(f"{WORSE} {x}" if n.worse else x for x, n in zip(values, lines, strict=True))
        for place, title in enumerate(self.headings()):
            if not place or right - left > 30 * em:
                texts = [line.sizes[place] for line in lines]
                wide = max(painting.width(x, bold) for x in (title, *texts)) + em / 2
                columns.append(_Column(title, texts, left, left := left + wide))
        if right - left > 23 * em:
            wide = (8.6 if any(" " in span for span in spans) else 6.8) * em
            columns.append(_Column(_("95\u00a0% CI"), spans, right - wide, right))
            right -= wide
        columns.append(_Column("", values, right - 4.6 * em, right, True))
        return columns, left + 1.6 * em, right - 5.2 * em

    def draw(self, painter: QPainter, box: QRectF) -> None:
        if not (lines := self.lines()):
            return
        colours, face = theme.current(), painting.type_of(self, painting.SMALL)
        bands = [self.band(box, index, len(lines)) for index in range(len(lines))]
        columns, left, right = self._columns(lines, box)
        area = QRectF(QPointF(left, bands[0].top()), QPointF(right, bands[-1].bottom()))
        head = QRectF(box.topLeft(), bands[0].topRight())
        ends = _to_show(lines)
        if self.grouper.at_rest:
            self._ends_at_rest = ends
        scale = Scale.of([*ends, *self._ends_at_rest, self.guide(lines)], self.measure())
        for index, (line, band) in enumerate(zip(lines, bands, strict=True)):
            if line.chosen or (index == self.pointed and not painting.is_on_paper()):
                fill = colours.accent_wash if line.chosen else colours.grid
                edge = colours.accent if line.chosen or self.hasFocus() else None
                painting.box(painter, band, fill, edge, 4)
        self._draw_axis(painter, scale, area, head, self.guide(lines))
        for column in columns:
            column.write(painter, head, column.title, face, colours.muted)
            ink = colours.ink if column.main else colours.muted
            for line, band, text in zip(lines, bands, column.texts, strict=True):
                bold = column.main and (line.total or line.chosen)
                column.write(painter, band, text, face._replace(bold=bold), ink)
        for line, band in zip(lines, bands, strict=True):
            if line.estimate.value.defined:
                self._draw_estimate(painter, line, scale, area, band.center().y())
            else:
                room, behind = band.intersected(area).adjusted(0, 2, 0, -2), colours.card
                painter.fillRect(room, theme.colour(colours.accent_wash if line.chosen else behind))
                painting.text(
                    painter, room, metrics.reason(line.estimate.value), face, colours.muted
                )

    def _draw_axis(
        self, painter: QPainter, scale: Scale, area: QRectF, head: QRectF, guide: float
    ) -> None:
        colours = theme.current()
        face = painting.type_of(self, painting.SMALL)
        ticks = scale.axis.ticks
        wide = max((painting.width(words, face) for _x, words in ticks), default=0) + face.size / 2
        for value, words in axes.thinned(ticks, area.width() / max(len(ticks), 1), wide):
            x = round(scale.tick_place(value, area)) + 0.5
            painter.fillRect(
                QRectF(x - 0.5, area.top(), 1, area.height()), theme.colour(colours.grid)
            )
            label = QRectF(x - wide / 2, head.top(), wide, head.height())
            painting.text(painter, label, words, face, colours.muted, painting.CENTRE)
        if math.isfinite(guide):
            x = round(scale.place(guide, area))
            painter.fillRect(QRectF(x, area.top(), 1, area.height()), theme.colour(colours.muted))

    def _draw_estimate(
        self, painter: QPainter, line: Line, scale: Scale, area: QRectF, y: float
    ) -> None:
        colours, radius = theme.current(), painting.em(self) * 0.3
        ink = colours.danger if line.worse else colours.ink if line.total else colours.series[0]
        value, low, high = line.estimate.ends
        x = scale.place(value, area)
        if not math.isnan(low):
            left, right = scale.place(low, area), scale.place(high, area)
            painter.fillRect(
                QRectF(left, round(y - radius / 4), right - left, round(radius / 2)),
                theme.colour(ink),
            )
        painter.setPen(painting.pen(ink, radius / 3))
        for end, back in (low, radius), (high, -radius):
            if not (math.isnan(end) or scale.holds(end)):  # an arrow, as it runs on
                tip = scale.place(end, area)
                for rise in (-radius, radius):
                    painter.drawLine(QPointF(tip, y), QPointF(tip + back, y + rise))
        if math.isfinite(line.elsewhere):
            painter.setBrush(theme.colour(colours.card))
            painter.drawEllipse(QPointF(scale.place(line.elsewhere, area), y), radius, radius)
        painter.setBrush(theme.colour(ink))
        if line.total:
            reach = 1.5 * radius
            corners = (x - reach, y), (x, y - reach), (x + reach, y), (x, y + reach)
            painter.drawPolygon([QPointF(*corner) for corner in corners])
        else:
            painter.fillRect(
                QRectF(x - radius, y - radius, 2 * radius, 2 * radius), theme.colour(ink)
            )
