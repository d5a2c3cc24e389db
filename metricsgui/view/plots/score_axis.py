"""What the plots along the score share: the axis, the threshold line and dragging it."""

from collections.abc import Iterator

from PySide6.QtCore import Qt

from metricsgui.model import Scenario
from metricsgui.text.language import _
from metricsgui.view.plots import axes
from metricsgui.view.plots.axes import Axis
from metricsgui.view.plots.marks import Guide, Mark, Note
from metricsgui.view.plots.plot import Plot
from metricsgui.view.style import theme


def empty_class_note(x: Axis, y: Axis) -> Note:
    middle = (x.low + x.high) / 2, (y.low + y.high) / 2
    return Note(*middle, _("This needs cases of both classes"), theme.current().muted)


class ScoreAxisPlot(Plot):
    cursor_shape = Qt.CursorShape.SplitHCursor

    def badge(self) -> str:
        ranking = self.store.analysis.ranking
        return _("modelled") if ranking and ranking.modelled else ""

    def score_axis(self) -> Axis:
        ranking = self.store.analysis.ranking
        if ranking is None:
            return axes.unit(_("Score"))
        low, high = (float(end) for end in ranking.histogram.scores[[0, -1]])
        margin = (high - low) * 0.02
        return axes.linear(_("Score"), low - margin, high + margin)

    def on_axis(self, threshold: float) -> float:
        """Thresholds past the axis's ends rest on them."""
        axis = self.score_axis()
        return min(max(threshold, axis.low), axis.high)

    def threshold_marks(self) -> Iterator[Mark]:
        colours = theme.current()
        yield Guide(colours.ink, x=self.on_axis(self.store.analysis.threshold or 0), width=2)
        for threshold in self.store.marks[:12]:
            yield Guide(colours.accent, x=self.on_axis(threshold), width=2, dashed=True)

    def dragged_to(self, x: float, y: float) -> Scenario | None:
        return self.at_threshold(x)
