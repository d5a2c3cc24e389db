"""Fagan's nomogram: a ruler laid from the probability before, through the ratio, gives it after."""

import math
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from metricsgui.model.base.confusion import logit
from metricsgui.model.studies.decisions import after_results
from metricsgui.text import descriptions, numbers
from metricsgui.text.language import _
from metricsgui.text.studies import bedside
from metricsgui.view.panel import PaintedFigure
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting, theme

_REACH = float(logit(0.9999))  # the log-odds at each end of an axis, as on the prevalence slider
# The most useful first: a tick that would crowd an earlier one is left out.
_SHARES = (0.5, 0.01, 0.99, 0.0001, 0.9999, 0.1, 0.9, 0.001, 0.999)
_RATIOS = (1, 10, 0.1, 100, 0.01, 1000, 0.001)


class Step(NamedTuple):
    """One result's line, between two probabilities."""

    before: float
    after: float
    positive: bool
    second: bool = False  # of a second test


class _Axes(NamedTuple):
    """Log-odds run down on the left and up on the right, so a ratio sits half-way along a line."""

    rect: QRectF

    def at(self, across: float, down: float) -> QPointF:
        rect = self.rect
        return QPointF(
            rect.x() + across * rect.width(),
            rect.center().y() + down * rect.height() / (2 * _REACH),
        )

    def line(self, step: Step) -> QLineF:
        """A probability beyond an axis, such as 0 or 1, rests on its end."""
        before, after = (min(max(float(logit(p)), -_REACH), _REACH) for p in step[:2])
        return QLineF(self.at(0, before), self.at(1, -after))


class Nomogram(PaintedFigure):
    may_be_modelled = True
    export_size = 536, 440

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.second_steps: list[Step] = []

    def description(self) -> str:
        if self.store.concealed:
            return descriptions.hidden()
        return "; ".join(
            _("{low} to {high}", low=numbers.percent(step.before), high=numbers.percent(step.after))
            for step in self.steps()
        )

    def steps(self) -> list[Step]:
        if self.store.concealed:
            return []
        analysis = self.store.analysis
        positive, negative = (result.probability for result in after_results(analysis))
        steps = (
            Step(analysis.prevalence, positive, True),
            Step(analysis.prevalence, negative, False),
        )
        return [
            step
            for step in (*steps, *self.second_steps)
            if not math.isnan(step.before + step.after)
        ]

    def axes(self, box: QRectF) -> _Axes:
        side = painting.width(numbers.percent(0.9999, 4), self._face) + 8
        line = 1.5 * self._face.size
        return _Axes(box.adjusted(side, 1.6 * line, -side, -1.6 * line))

    @property
    def _face(self) -> painting.Type:
        return painting.type_of(self, painting.SMALL)

    def draw(self, painter: QPainter, box: QRectF) -> None:
        box = _no_wider_than_needed(box, painting.em(self))
        axes, colours, face = self.axes(box), theme.current(), self._face
        tall = 1.3 * face.size
        top, foot = (
            QRectF(box.x() + 2, y, box.width() - 4, tall) for y in (box.top(), box.bottom() - tall)
        )
        headings = _("Before the test"), _("Likelihood ratio"), _("After the result")
        if max(painting.width(words, face) for words in headings) > box.width() / 3.1:
            headings = _("Pre-test"), _("LR"), _("Post-test")
        aligns = painting.LEFT, painting.CENTRE, painting.RIGHT
        for words, align in zip(headings, aligns, strict=True):
            painting.text(painter, top, words, face, colours.muted, align)
        bold = face._replace(bold=True)
        keys = self._keys(foot.width(), bold)
        for words, outcome, align in zip(keys, ("tp", "fn"), aligns[::2], strict=True):
            painting.text(painter, foot, words, bold, colours.inks[outcome], align)

        lines = [(step, axes.line(step)) for step in self.steps()]
        shares = [(float(logit(share)), numbers.percent(share, 4)) for share in _SHARES]
        ratios = [(-math.log(ratio) / 2, numbers.significant(ratio)) for ratio in _RATIOS]
        crossed = [line for _step, line in lines]
        self._axis(painter, axes, 0, shares, [])
        self._axis(painter, axes, 0.5, ratios, crossed)
        self._axis(painter, axes, 1, [(-down, words) for down, words in shares], [])
        thick = max(2, face.size / 5)
        for step, line in lines:
            ink = colours.fills["tp" if step.positive else "fn"]
            style = Qt.PenStyle.DashLine if step.second else Qt.PenStyle.SolidLine
            painter.setPen(painting.pen(ink, thick, style))
            painter.drawLine(line)
            for end, fill in ((line.p1(), colours.ink), (line.p2(), ink)):
                radius = 1.5 * thick
                dot = QRectF(end, end).adjusted(-radius, -radius, radius, radius)
                painting.box(painter, dot, fill, None, radius)

    def _keys(self, width: float, face: painting.Type) -> list[str]:
        """Each result's ratio and, if there is room for both, the probability that it leads to."""
        ratios = [bedside.ratio(self.store.analysis, m) for m in ("lr_positive", "lr_negative")]
        ends = {s.positive: f" → {numbers.percent(s.after)}" for s in self.steps() if not s.second}
        full = [ratios[0] + ends.get(True, ""), ratios[1] + ends.get(False, "")]
        return full if painting.width("  ".join(full), face) <= width else ratios

    def _axis(
        self,
        painter: QPainter,
        axes: _Axes,
        across: float,
        ticks: list[tuple[float, str]],
        crossing: list[QLineF],
    ) -> None:
        """A label that one of the `crossing` lines would strike through is left out."""
        face, muted, placed = self._face, theme.current().muted, list[float]()
        painter.setPen(painting.pen(muted))
        painter.drawLine(QLineF(axes.at(across, -_REACH), axes.at(across, _REACH)))
        for down, words in ticks:
            point, wide = axes.at(across, down), painting.width(words, face)
            if any(abs(point.y() - y) < 1.15 * face.size for y in placed):
                continue
            placed.append(point.y())
            painter.setPen(painting.pen(muted))
            painter.drawLine(QLineF(point - QPointF(3, 0), point + QPointF(3, 0)))
            left = point.x() + 6 if across else point.x() - 6 - wide
            label = QRectF(left, point.y() - 0.6 * face.size, wide + 1, 1.2 * face.size)
            if not any(_strikes(line, label) for line in crossing):
                painting.text(painter, label, words, face, muted)


def _no_wider_than_needed(box: QRectF, em: int) -> QRectF:
    spare = max(box.width() - max(1.5 * box.height(), 34 * em), 0) / 2
    return box.adjusted(spare, 0, -spare, 0)


def _strikes(line: QLineF, label: QRectF) -> bool:
    ys = [
        line.y1() + line.dy() * (x - line.x1()) / line.dx() for x in (label.left(), label.right())
    ]
    return min(ys) < label.bottom() and max(ys) > label.top()
