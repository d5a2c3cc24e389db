"""What the plots along the score share: the axis, the threshold line and dragging it."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
from PySide6.QtCore import Qt

from metricsgui.model import Cells, Scenario, Scores
from metricsgui.model.base.confusion import Floats
from metricsgui.model.evidence.bins import bins
from metricsgui.text import numbers
from metricsgui.text.language import _
from metricsgui.view.plots import axes
from metricsgui.view.plots.axes import Axis
from metricsgui.view.plots.marks import Guide, Note
from metricsgui.view.plots.plot import Plot
from metricsgui.view.style import theme

MOST_MARKED = 12  # of the thresholds that tie for the best


def empty_class_note(x: Axis, y: Axis) -> Note:
    middle = (x.low + x.high) / 2, (y.low + y.high) / 2
    return Note(*middle, _("This needs cases of both classes"), theme.current().muted)


def rates_in_words(threshold: float, cells: Cells) -> str:
    return _(
        "Threshold {threshold}\nSensitivity {se}\nSpecificity {sp}",
        threshold=numbers.significant(threshold),
        se=numbers.percent(float(cells.sensitivity)),
        sp=numbers.percent(float(cells.specificity)),
    )


class ScoreAxisPlot(Plot):
    cursor_shape = Qt.CursorShape.SplitHCursor

    def badge(self) -> str:
        ranking = self.store.analysis.ranking
        return _("modelled") if ranking and ranking.modelled else ""

    def score_axis(self) -> Axis:
        return self.kept("score axis", self.store.analysis.ranking, self._score_axis)

    def _score_axis(self) -> Axis:
        test = self.store.analysis.test
        if test.model:
            edges, origin, margin = test.model.histogram.scores, None, 0.02
        elif test.scores:
            edges, origin, graded = bins(test.scores)
            margin = 0.02 if graded else max(0.02, 0.5 / (len(edges) - 1))  # an end bar may grow
        else:
            return axes.unit(_("Score"))
        whole = Axis("", float(edges[0]), float(edges[-1]), origin=origin)
        low, high = (float(whole.value(share)) for share in (-margin, 1 + margin))
        if origin is None:
            return axes.linear(_("Score"), low, high)
        return axes.logarithmic(_("Score"), low, high, origin)

    def on_axis(self, threshold: float) -> float:
        """Thresholds past the axis's ends rest on them."""
        axis = self.score_axis()
        return min(max(threshold, axis.low), axis.high)

    def lines_through(
        self, scores: Scores, extra: Sequence[float], *measures: Callable[[Cells], Floats]
    ) -> list[tuple[Floats, Floats]]:
        """Each measure along the score, also at the `extra` cuts, which thinning could miss."""
        axis, signed = self.score_axis(), scores.sign * np.append(scores.outline.thresholds, extra)
        cuts = scores.sign * np.unique(np.append(signed, -np.inf))
        cells, x = scores.cells_at(cuts), np.clip(cuts, axis.low, axis.high)
        if len(scores.stops) > len(cuts):
            return [(x, measure(cells)) for measure in measures]
        # With every score in view, each holds its value back to the one before it.
        return [(x.repeat(2)[:-1], measure(cells).repeat(2)[1:]) for measure in measures]

    def threshold_marks(self) -> Iterator[Guide]:
        colours = theme.current()
        yield Guide(colours.ink, x=self.on_axis(self.store.analysis.threshold or 0), width=2)
        for threshold in self.store.marks[:MOST_MARKED]:
            yield Guide(colours.accent, x=self.on_axis(threshold), width=2, dashed=True)

    def dragged_to(self, x: float, y: float) -> Scenario | None:
        return self.at_threshold(x)
