"""The ROC curves as a journal wants them: square, black on white, and explained in their legend."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from metricsgui.model import METRICS, Analysis
from metricsgui.model.base.confusion import Floats
from metricsgui.model.intervals.resampled import Band
from metricsgui.text import evidence, metrics, numbers
from metricsgui.text.language import _, ngettext
from metricsgui.text.reporting import first_page
from metricsgui.view.export.sheet import Sheet
from metricsgui.view.panel import PaintedFigure
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting

_INK, _GREY, _BAND, _PAPER = "#000000", "#808080", "#dedede", "#ffffff"
_FACE = painting.Type(11)
_LINE = painting.line_height(_FACE)
_LEFT, _RIGHT, _TOP, _BELOW, _SAMPLE = 46, 10, 6, 44, 40
_USUAL_WIDTH = 354  # 10 cm with its margins


class Look(NamedTuple):
    """What tells a test from the others without colour."""

    dashes: tuple[float, ...]
    corners: int  # of its dot
    filled: bool


LOOKS = (
    Look((), 24, True),
    Look((4, 2), 4, False),
    Look((1, 1.5), 3, True),
    Look((6, 1.5, 1, 1.5), 24, False),
    Look((9, 3), 4, True),
    Look((4, 1.5, 1, 1.5, 1, 1.5), 3, False),
)


class Trace(NamedTuple):
    label: str
    look: Look
    curve: tuple[Floats, Floats] | None  # None for yes/no results
    dot: tuple[float, float]


def _trace(analysis: Analysis) -> Trace:
    curve, label = None, first_page.roc_entry(analysis)
    if analysis.ranking and analysis.prints("roc_auc"):
        cells = analysis.ranking.outline.cells
        curve = METRICS["fpr"](cells), METRICS["sensitivity"](cells)
    dot = analysis["fpr"].value, analysis["sensitivity"].value
    return Trace(label, LOOKS[analysis.index], curve, dot)


class JournalRoc(PaintedFigure):
    # Where a page has little height to spare, the plot has this side, and the legend is beside it.
    short_side: int | None = None

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.export_size = _USUAL_WIDTH, self.height_for(_USUAL_WIDTH)

    def traces(self) -> list[Trace]:
        return [_trace(each) for each in self.store.analyses if each.has_both_classes]

    def band(self) -> Band | None:
        bands = self.store.resampled and self.store.resampled.bands
        return bands.roc if bands else None

    def axis_titles(self) -> tuple[str, str]:
        return _("1 − specificity"), metrics.short_name("sensitivity")

    def keys(self) -> list[tuple[str, str]]:
        """What is drawn besides the curves, each with its words."""
        dots = _("Dots: each test's sensitivity and specificity")
        if cuts := [evidence.cut_off(each) for each in self.store.analyses if each.scores]:
            dots = ngettext(
                "Dot: at the cut-off, {cuts}",
                "Dots: at the cut-offs, {cuts}",
                len(cuts),
                cuts="; ".join(cuts),
            )
            if len(cuts) < len(self.store.analyses):
                dots += "; " + _("or as observed, for yes/no results")
        keys = [("dot", dots)]
        if self.band():
            band = _("Band: pointwise 95\u00a0% CI of the curve")
            if len(self.store.scenario.tests) > 1:
                name = self.store.scenario.test.name
                band = _("Band: pointwise 95\u00a0% CI of “{name}”", name=name)
            keys.append(("band", band))
        return [*keys, ("chance", _("Diagonal: chance"))]

    def description(self) -> str:
        return "; ".join([*(each.label for each in self.traces()), *dict(self.keys()).values()])

    def _legend(self, room: float) -> list[tuple[Trace | str, tuple[str, ...]]]:
        entries: list[tuple[Trace | str, str]] = [(each, each.label) for each in self.traces()]
        return [
            (key, painting.wrapped(words, _FACE, room - _SAMPLE - _RIGHT))
            for key, words in (*entries, *self.keys())
        ]

    def height_for(self, width: int) -> int:
        square, legend = self.places(QRectF(0, 0, width, 0))
        lines = sum(len(words) for _key, words in self._legend(legend.width()))
        return round(max(square.bottom() + _BELOW, legend.top() + lines * _LINE))

    def places(self, box: QRectF) -> tuple[QRectF, QRectF]:
        """Of the plot, which is square, and of the legend."""
        beside = self.short_side
        side = beside or box.width() - _LEFT - _RIGHT
        square = QRectF(box.left() + _LEFT, box.top() + _TOP, side, side)
        left, top = (_LEFT + side + 2 * _RIGHT, _TOP) if beside else (0, _TOP + side + _BELOW)
        return square, box.adjusted(left, top, 0, 0)

    def draw(self, painter: QPainter, box: QRectF) -> None:
        (square, legend), traces = self.places(box), self.traces()

        def points(x: Floats, y: Floats) -> list[QPointF]:
            xs, ys = square.left() + x * square.width(), square.bottom() - y * square.height()
            return list(map(QPointF, xs.tolist(), ys.tolist()))

        if band := self.band():
            x, low, high = band
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(_BAND))
            painter.drawPolygon(QPolygonF(points(x, high) + points(x, low)[::-1]))
        self._draw_axes(painter, square)
        for trace in traces:
            if trace.curve:
                painter.setPen(_pen(trace.look))
                painter.drawPolyline(points(*trace.curve))
        for trace in traces:
            _draw_dot(painter, points(*np.array(trace.dot)[:, None])[0], trace.look)
        self._draw_legend(painter, legend)

    def _draw_axes(self, painter: QPainter, square: QRectF) -> None:
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(painting.pen(_GREY, 0.8))
        painter.drawLine(square.bottomLeft(), square.topRight())
        painter.drawRect(square)
        for share in np.linspace(0, 1, 6).tolist():
            x, y = square.left() + share * square.width(), square.bottom() - share * square.height()
            painter.setPen(painting.pen(_GREY, 0.8))
            painter.drawLine(QLineF(x, square.bottom(), x, square.bottom() + 4))
            painter.drawLine(QLineF(square.left() - 4, y, square.left(), y))
            words = numbers.decimal(share, 1)
            under = QRectF(x - 20, square.bottom() + 5, 40, _LINE)
            beside = QRectF(square.left() - 47, y - _LINE / 2, 40, _LINE)
            painting.text(painter, under, words, _FACE, _INK, painting.CENTRE)
            painting.text(painter, beside, words, _FACE, _INK, painting.RIGHT)
        (across, up), face = self.axis_titles_in_force(), painting.Type(12)
        under = QRectF(square.left(), square.bottom() + _LINE + 6, square.width(), _LINE)
        painting.text(painter, under, across, face, _INK, painting.CENTRE)
        beside = QRectF(square.left() - _LEFT, square.top(), _LINE, square.height())
        painting.turned_text(painter, beside, up, face, _INK)

    def _draw_legend(self, painter: QPainter, box: QRectF) -> None:
        top = box.top()
        for key, lines in self._legend(box.width()):
            sample = QLineF(box.left(), top + _LINE / 2, box.left() + _SAMPLE - 6, top + _LINE / 2)
            if isinstance(key, Trace):
                if key.curve:
                    painter.setPen(_pen(key.look))
                    painter.drawLine(sample)
                _draw_dot(painter, sample.p2() - QPointF(4, 0), key.look)
            elif key == "band":
                painter.fillRect(
                    QRectF(sample.x1(), top + 3, sample.dx(), _LINE - 6), QColor(_BAND)
                )
            elif key == "chance":
                painter.setPen(painting.pen(_GREY, 0.8))
                painter.drawLine(sample)
            for line in lines:
                row = QRectF(box.left() + _SAMPLE, top, box.width() - _SAMPLE, _LINE)
                painting.text(painter, row, line, _FACE, _INK)
                top += _LINE


def journal_sheet(store: Store) -> Sheet:
    return Sheet.of(JournalRoc(store), _("ROC curve"))


def _pen(look: Look) -> QPen:
    pen = QPen(QColor(_INK), 1.5, c=Qt.PenCapStyle.FlatCap, j=Qt.PenJoinStyle.RoundJoin)
    if look.dashes:
        pen.setDashPattern(list(look.dashes))
    return pen


def _draw_dot(painter: QPainter, centre: QPointF, look: Look) -> None:
    radius = 4 if look.corners > 4 else 5.2
    turns = (math.tau * corner / look.corners for corner in range(look.corners))
    painter.setPen(painting.pen(_INK, 1.2))
    painter.setBrush(QColor(_INK if look.filled else _PAPER))
    painter.drawPolygon([centre + QPointF(math.sin(t), -math.cos(t)) * radius for t in turns])
