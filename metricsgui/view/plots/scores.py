"""Each class's scores, cut by the threshold into the four outcomes."""

from collections.abc import Iterator

import numpy as np
from PySide6.QtGui import QResizeEvent

from metricsgui.model.base.confusion import Floats
from metricsgui.model.evidence.ranking import Histogram
from metricsgui.text import numbers
from metricsgui.text.formulas import SYMBOLS
from metricsgui.text.language import _, say
from metricsgui.view.plots.axes import Axis
from metricsgui.view.plots.marks import Area, Mark, Note
from metricsgui.view.plots.score_axis import ScoreAxisPlot, empty_class_note
from metricsgui.view.style import painting, theme

_HEIGHT = Axis("", -1.3, 1.3)


def _split(scores: Floats, heights: Floats, cut: float) -> list[tuple[Floats, Floats]]:
    """The outline left of the cut, and right of it."""
    cut = min(max(cut, scores[0]), scores[-1])
    index = scores.searchsorted(cut, "right")
    x = np.concatenate([scores[:index], [cut], scores[index:]])
    y = np.concatenate([heights[:index], [np.interp(cut, scores, heights)], heights[index:]])
    return [(x[: index + 1], y[: index + 1]), (x[index:], y[index:])]


def _is_spiky(histogram: Histogram) -> bool:
    """A confident model piles its scores at the ends, which would flatten the mistakes."""
    span = histogram.scores[-1] - histogram.scores[0]
    return bool(max(histogram.positives.max(), histogram.negatives.max()) * span > 12)


class ScoresPlot(ScoreAxisPlot):
    """The positive class points up, as it comes first in the matrix. Both have the same area."""

    def badge(self) -> str:
        ranking = self.store.analysis.ranking
        spiky = ranking and _is_spiky(ranking.histogram)
        return _("heights on a √ scale") if spiky else super().badge()

    def axes(self) -> tuple[Axis, Axis]:
        return self.score_axis(), _HEIGHT

    def marks(self) -> Iterator[Mark]:
        analysis, colours = self.store.analysis, theme.current()
        ranking, scenario = analysis.ranking, analysis.scenario
        if ranking is None or analysis.threshold is None:
            yield empty_class_note(*self.axes())
            return
        cut, sign, axis = analysis.threshold, ranking.sign, self.score_axis()
        yield from self.kept("areas", (ranking, cut), lambda: self._areas(ranking.histogram, cut))
        yield from self.threshold_marks()
        margin = (axis.high - axis.low) * 0.015
        ends = [(axis.low + margin, 0.0), (axis.high - margin, 1.0)][::sign]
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

    def _areas(self, histogram: Histogram, cut: float) -> list[Area]:
        analysis = self.store.analysis
        assert analysis.ranking
        if _is_spiky(histogram):
            histogram = Histogram(histogram.scores, *np.sqrt(histogram[1:]))
        peak = max(histogram.positives.max(), histogram.negatives.max())
        areas = []
        for heights, outcomes in (
            (histogram.positives, ("fn", "tp")),
            (-histogram.negatives, ("tn", "fp")),
        ):
            parts = _split(histogram.scores, heights / peak, self._drawn_cut(histogram, cut))
            for (x, y), outcome in zip(parts[:: analysis.ranking.sign], outcomes, strict=True):
                areas.append(Area(x, np.zeros_like(y), y, theme.current().fills[outcome]))
        return areas

    def _drawn_cut(self, histogram: Histogram, cut: float) -> float:
        """A bar that stands for one score is all of one colour, since ties move together."""
        scores = self.store.analysis.scores
        if scores is None or not histogram.scores[0] < cut < histogram.scores[-1]:
            return cut
        index = histogram.scores.searchsorted(cut, "right")
        edges = histogram.scores[[index - 1, index]]
        loose, strict = (float(edge) for edge in edges[:: scores.sign])
        first_positive = scores.next_score(scores.next_score(cut, -1), 1)
        if scores.sign * (scores.next_score(cut, -1) - loose) < 0:
            return loose
        return strict if scores.sign * (first_positive - strict) >= 0 else cut

    def hover(self, x: float, y: float) -> str:
        ranking = self.store.analysis.ranking
        if ranking is None:
            return ""
        cells = ranking.cells_at(x)
        return _(
            "Threshold {threshold}\nSensitivity {se}\nSpecificity {sp}",
            threshold=numbers.significant(x),
            se=numbers.percent(float(cells.sensitivity)),
            sp=numbers.percent(float(cells.specificity)),
        )
