"""What flagging ever more of the cases finds, and how many times more than picking at random."""

from collections.abc import Iterator

import numpy as np

from metricsgui.model import METRICS
from metricsgui.model.studies.cut_offs.budget import FLAGGED, LIFT
from metricsgui.text.language import _
from metricsgui.view.plots import axes
from metricsgui.view.plots.axes import Axis
from metricsgui.view.plots.marks import Curve, Guide, Mark, Note
from metricsgui.view.plots.stretch import Stretch
from metricsgui.view.plots.trade_offs import TradeOffPlot
from metricsgui.view.style import theme

_RARE = 0.05  # under this prevalence, all that matters would be in the first few pixels
_MODELLED_CASES = 9_999


class _ByShareFlagged(TradeOffPlot):
    across = FLAGGED

    def stretch(self) -> Stretch:
        analysis = self.store.analysis
        if analysis.measured_prevalence >= _RARE:
            return Stretch()
        return Stretch.logarithmic(sum(analysis.test.sizes) if analysis.scores else _MODELLED_CASES)

    def axes(self) -> tuple[Axis, Axis]:
        return self.stretch().axis(self.names()[0], percent=True), self.upright()

    def upright(self) -> Axis:
        raise NotImplementedError


class GainsPlot(_ByShareFlagged):
    up = METRICS["sensitivity"]

    def names(self) -> tuple[str, str]:
        return _("Cases flagged"), _("“{name}” found", name=self.store.scenario.positive)

    def upright(self) -> Axis:
        return axes.unit(_("Gain"), percent=True)

    def chance(self) -> Iterator[Mark]:
        stretch, muted = self.stretch(), theme.current().muted
        shares = stretch.shares()
        yield self.kept("chance", stretch, lambda: Curve(shares, shares, muted, 1, dashed=True))
        if stretch.whole:  # under the diagonal, where it cannot pass for a test's name
            yield Note(0.5, 0.47, _("at random"), muted, (0, 0))


class LiftPlot(_ByShareFlagged):
    up = LIFT

    def names(self) -> tuple[str, str]:
        return _("Cases flagged"), _("Lift")

    def upright(self) -> Axis:
        """A perfect test reaches 1 over the prevalence, but a real one may stay far under it."""
        analyses = [each for each in self.at_one_prevalence() if each.ranking]
        key = [(each.ranking, each.prevalence) for each in analyses]

        def highest() -> float:
            lifts = (np.nan_to_num(self.line(each)[1], posinf=0).max() for each in analyses)
            return axes.round_up(max([2.0, *lifts]))

        top = self.kept("top", key, highest)
        return axes.linear(self.names()[1], -0.02 * top, 1.02 * top)

    def chance(self) -> Iterator[Mark]:
        yield Guide(theme.current().muted, y=1, dashed=True)
