"""The precision–recall curve."""

from collections.abc import Iterator

import numpy as np

from metricsgui.model import METRICS, Analysis
from metricsgui.model.base.confusion import Floats
from metricsgui.model.intervals.resampled import Band, Bands
from metricsgui.text import metrics
from metricsgui.text.language import _
from metricsgui.view.plots import axes
from metricsgui.view.plots.axes import Axis
from metricsgui.view.plots.marks import Guide, Mark, Note
from metricsgui.view.plots.trade_offs import TradeOffPlot
from metricsgui.view.style import theme


class PrecisionRecallPlot(TradeOffPlot):
    across, up, area = METRICS["sensitivity"], METRICS["ppv"], "pr_auc"

    def axes(self) -> tuple[Axis, Axis]:
        return axes.unit(metrics.name("sensitivity")), axes.unit(metrics.name("ppv"))

    def chance(self) -> Iterator[Mark]:
        muted, share = theme.current().muted, self.store.analysis.prevalence
        yield Guide(muted, y=share, dashed=True)
        yield Note(0.02, share, _("chance"), muted, (0, 1 if share < 0.12 else 0))

    def band(self, bands: Bands) -> Band | None:
        prevalence = self.store.analysis.reweighting
        return self.kept(
            "band", (self.store.resampled, prevalence), lambda: bands.precision(prevalence)
        )

    def line(self, analysis: Analysis) -> tuple[Floats, Floats]:
        recall, precision = super().line(analysis)
        if analysis.scores is None or len(analysis.scores.stops) > len(recall):  # thinned
            return recall, precision
        # Steps, as in average precision: each precision holds back to the next lower recall.
        return np.repeat(recall, 2)[1:], np.repeat(precision, 2)[:-1]
