"""Each class's scores, cut by the threshold into the four outcomes."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from PySide6.QtCore import QPoint, QRect, QRectF
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu

from metricsgui.model.base.confusion import Floats
from metricsgui.model.evidence import bins
from metricsgui.model.evidence.scores import Scores
from metricsgui.text import numbers
from metricsgui.text.formulas import SYMBOLS
from metricsgui.text.language import _, say
from metricsgui.text.lists import dotted
from metricsgui.view.plots.axes import Axis
from metricsgui.view.plots.marks import Area, Cloud, Curve, Guide, Mark, Note
from metricsgui.view.plots.renderer import frame_within
from metricsgui.view.plots.score_axis import ScoreAxisPlot, empty_class_note, rates_in_words
from metricsgui.view.plots.swarm import stacked
from metricsgui.view.style import painting, theme
from metricsgui.view.style.wording import add_choice

_HEIGHT = Axis("", -1.3, 1.3)
_OUTCOMES = ("fn", "tp"), ("tn", "fp")  # of each class, from those not called to those called
_UP = 1, -1
_FLAT = 0.06  # of the taller class's height
_FEW, _FEW_GRADED = 200, 30


def _split(scores: Floats, heights: Floats, cut: float) -> list[tuple[Floats, Floats]]:
    """The outline left of the cut, and right of it."""
    cut = min(max(cut, scores[0]), scores[-1])
    index = scores.searchsorted(cut, "right")
    x = np.concatenate([scores[:index], [cut], scores[index:]])
    y = np.concatenate([heights[:index], [np.interp(cut, scores, heights)], heights[index:]])
    return [(x[: index + 1], y[: index + 1]), (x[index:], y[index:])]


def _few(scores: Scores | None) -> bool:
    """Few enough for a dot each. Weighted rows are not one case each, and grades would pile up."""
    if scores is None or scores.cases.weighted:
        return False
    cases = sum(scores.cases.sizes)
    return cases <= (_FEW_GRADED if bins.bins(scores).graded else _FEW)


class ScoresPlot(ScoreAxisPlot):
    """The positive class points up, as it comes first in the matrix. Areas follow counts."""

    @property
    def _own_scale(self) -> bool:
        return self.store.layout.own_scale

    def _dotted(self) -> bool:
        """Dots are the cases as measured, so they cannot show another prevalence."""
        analysis = self.store.analysis
        return _few(analysis.scores) and (self._own_scale or analysis.reweighting is None)

    def badge(self) -> str:
        if self._dotted():
            return _("a dot for each case")
        scale = _("each class at its own scale") if self._own_scale else ""
        other = _("heights on a √ scale") if self._by_roots() else super().badge()
        return dotted(scale, other)

    def add_options(self, menu: QMenu) -> None:
        choices = _("Areas follow the counts"), _("Each class at its own scale")
        for own, text in zip((False, True), choices, strict=True):
            choose = partial(self.store.arrange, own_scale=own)
            add_choice(menu, text, own == self._own_scale, choose)

    def _by_roots(self) -> bool:
        """A confident model piles its scores at the ends, which would flatten the mistakes."""

        def spiky(scores: Scores) -> bool:
            edges, origin, _graded = bins.bins(scores)
            length = np.ptp(bins.stretched(edges, origin))
            return bool(np.max(bins.histogram(scores, edges)[1:]) * length > 12)

        scores = self.store.analysis.scores
        return self._own_scale and self.kept(
            "spiky", scores, lambda: bool(scores and spiky(scores))
        )

    def axes(self) -> tuple[Axis, Axis]:
        return self.score_axis(), _HEIGHT

    def marks(self) -> Iterator[Mark]:
        analysis, colours = self.store.analysis, theme.current()
        ranking, scenario = analysis.ranking, analysis.scenario
        if ranking is None or analysis.threshold is None:
            yield empty_class_note(*self.axes())
            return
        cut, sign, axis = analysis.threshold, ranking.sign, self.score_axis()
        if analysis.scores and self._dotted():
            yield from self._dots(analysis.scores, cut)
        else:
            yield from self._areas(cut)
        yield from (line._replace(between=(-1.03, 1.03)) for line in self.threshold_marks())
        ends = [(axis.value(0.015), 0.0), (axis.value(0.985), 1.0)][::sign]
        for name, up, mistake in ((scenario.positive, 1, "fn"), (scenario.negative, -1, "fp")):
            (wrong, near), (right, far) = ends[::up]
            correct = "tp" if up > 0 else "tn"
            symbol, face = say(SYMBOLS[mistake]), painting.type_of(self, painting.SMALL)
            room = 0.82 * self.extent.width() - painting.width(say(name), face._replace(bold=True))
            words = f"{symbol}: {_('missed') if up > 0 else _('false alarms')}"
            words = painting.first_to_fit(face, room - face.size, words, symbol)
            yield Note(right, 1.16 * up, say(name), colours.inks[correct], (far, 0.5), bold=True)
            yield Note(wrong, 1.16 * up, words, colours.inks[mistake], (near, 0.5))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def _dots(self, scores: Scores, cut: float) -> Iterator[Mark]:
        colours = theme.current()
        key = scores, self.extent, painting.em(self)
        classes, size = self.kept("swarm", key, lambda: self._swarm(scores))
        yield Guide(colours.line, y=0)
        for (x, y), outcomes in zip(classes, _OUTCOMES, strict=True):
            called = scores.sign * x >= scores.sign * cut
            for side, outcome in zip((~called, called), outcomes, strict=True):
                yield Cloud(x[side], y[side], colours.fills[outcome], size, opacity=1)

    def _swarm(self, scores: Scores) -> tuple[list[tuple[Floats, Floats]], float]:
        frame = frame_within(QRectF(QRect(QPoint(), self.extent)), *self.axes(), painting.em(self))
        classes = [
            np.sort(scores.sign * tally.scores.repeat(tally.counts.astype(int)))
            for tally in (scores.positives, scores.negatives)
        ]
        unit = frame.height / (_HEIGHT.high - _HEIGHT.low) / frame.zoom
        heights, size = stacked(
            [frame.px(x) / frame.zoom for x in classes], unit, frame.width / frame.zoom / 11
        )
        ys = heights[0] / unit, -heights[1] / unit
        return list(zip(classes, ys, strict=True)), 0.9 * size

    def _outlines(self, cut: float) -> tuple[list[list[tuple[Floats, Floats]]], Floats]:
        """Each class's two outcomes, with an area of 1 between them, and each class's peak."""
        test, sign = self.store.analysis.test, 1
        if test.scores:
            edges, cut = bins.parted_at(test.scores, cut)
            histogram, sign = bins.histogram(test.scores, edges), test.scores.sign
        else:
            assert test.model
            histogram = test.model.histogram
        heights = np.sqrt(histogram[1:]) if self._by_roots() else np.array(histogram[1:])
        return [_split(histogram.scores, own, cut)[::sign] for own in heights], heights.max(axis=1)

    def _areas(self, cut: float) -> Iterator[Mark]:
        analysis, fills = self.store.analysis, theme.current().fills
        key = analysis.ranking, cut, self._own_scale
        outlines, peaks = self.kept("outlines", key, lambda: self._outlines(cut))
        share = 0.5 if self._own_scale else analysis.prevalence
        tops = peaks * (share, 1 - share)
        tops /= tops.max()

        def areas(side: int) -> list[Area]:
            stretch = _UP[side] * tops[side] / peaks[side]
            pairs = zip(outlines[side], _OUTCOMES[side], strict=True)
            return [Area(x, np.zeros_like(y), y * stretch, fills[name]) for (x, y), name in pairs]

        for side, top in enumerate(tops):  # the taller class stays as it is in a prevalence drag
            yield from self.kept(side, (key, top), partial(areas, side))
            if top < _FLAT and not self._own_scale:
                x, y = max(outlines[side], key=lambda outline: outline[1].max(initial=0))
                yield from self._pointed_out(side, cut, float(x[y.argmax()]))

    def _pointed_out(self, side: int, cut: float, peak: float) -> Iterator[Mark]:
        """A class that is too flat to see: its count where there is room, with a line to it."""
        analysis, axis, up = self.store.analysis, self.score_axis(), _UP[side]
        shown = analysis.shown.rounded()
        size = (shown.positives, shown.negatives)[side]
        counts = {"part": numbers.count(size), "whole": numbers.count(shown.total)}
        at = float(axis.share(self.on_axis(cut)))
        start, end = (0, at) if at > 0.5 else (at, 1)
        room = 0.75 * (end - start) * self.extent.width()
        face = painting.small_type(painting.em(self))
        brief = _("{part} of {whole}", **counts)
        words = painting.first_to_fit(
            face, room, _("only {part} of {whole} cases", **counts), brief
        )
        x, ink = axis.value((start + end) / 2), theme.current().inks[_OUTCOMES[side][1 - side]]
        yield Note(x, 0.3 * up, words, ink, (0.5, 1 - side))
        yield Curve(np.array([peak, x]), np.array([0.02, 0.28]) * up, ink, 1.2)

    def hover(self, x: float, y: float) -> str:
        ranking = self.store.analysis.ranking
        return rates_in_words(x, ranking.cells_at(x)) if ranking else ""
