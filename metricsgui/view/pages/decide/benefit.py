"""Expected cost against the threshold, and the decision curve."""

from collections.abc import Iterator

import numpy as np

from metricsgui.model.base.confusion import Floats
from metricsgui.model.base.messages import Phrase
from metricsgui.model.studies.decisions import decision_curve
from metricsgui.text import metrics, numbers
from metricsgui.text.language import _
from metricsgui.text.studies import decide
from metricsgui.view.pages.decide.parts import BothOrEither, CostFields, Titled, round_up
from metricsgui.view.pages.decide.score_plots import RulePlot
from metricsgui.view.panel import Panel
from metricsgui.view.plots import axes
from metricsgui.view.plots.axes import Axis
from metricsgui.view.plots.marks import Curve, Dot, Mark
from metricsgui.view.plots.plot import Plot
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting, theme
from metricsgui.view.widgets.labels import Paragraph
from metricsgui.view.widgets.layouts import column

_STEPS = np.append(np.arange(100) / 100, 0.999)


class DecisionCurvePlot(Plot):
    def badge(self) -> str:
        return _("modelled") if self.store.analysis.modelled else ""

    def description(self) -> str:
        return decide.worth_of_acting(self.store.analysis)

    def _reach(self) -> float:
        """The highest risk worth drawing: a little past where the test stops being of use."""
        analysis = self.store.analysis
        risks = analysis["ppv"].value, 3 * analysis.prevalence, 1e-6
        return min(round_up(1.1 * float(np.nanmax(risks))), 1)

    def axes(self) -> tuple[Axis, Axis]:
        top = round_up(self.store.analysis.prevalence or 1)
        return (
            axes.linear(_("Risk at which you would act"), 0, self._reach(), percent=True),
            axes.linear(metrics.name("net_benefit"), -0.22 * top, 1.04 * top),
        )

    def _curves(self, risks: Floats) -> dict[str, Floats | None]:
        found = decision_curve(self.store.analysis, risks)
        return {
            _("treat none"): np.zeros_like(risks),
            _("treat all"): found.treat_all,
            _("by each probability"): found.by_probability,
            _("this threshold"): found.at_threshold,
        }

    def marks(self) -> Iterator[Mark]:
        analysis, colours, (x, y) = self.store.analysis, theme.current(), self.axes()
        risks = (x.high * _STEPS).round(15)
        looks = (colours.muted, 1.5), (colours.series[1], 1.8), (colours.series[0], 2.2)
        for (label, benefit), look in zip(
            self._curves(risks).items(), (*looks, (colours.accent, 2.8)), strict=True
        ):
            if benefit is not None:
                # Ended just past the foot of the plot, so that its name is never put out of sight.
                out_of_sight = np.maximum(benefit, np.roll(benefit, 1)) < y.low
                yield Curve(risks, np.where(out_of_sight, np.nan, benefit), *look, label)
        risk, benefit_now = float(analysis.parameters.risk), analysis["net_benefit"].value
        if risk <= x.high and benefit_now >= y.low:
            yield Dot(risk, benefit_now, colours.accent, 11)

    def hover(self, x: float, y: float) -> str:
        risk = min(x, 0.999)
        lines = [_("Acting at a risk of {risk}", risk=numbers.percent(risk))]
        for label, benefit in reversed(self._curves(np.array([risk])).items()):
            if benefit is not None:
                lines.append(f"{label}: {numbers.number(benefit.item())}")
        return "\n".join(lines)


class BenefitTab(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.costs = CostFields(store)
        self.cost_plot, self.curve = RulePlot(store, "cost"), DecisionCurvePlot(store)
        self.cost_reading = Paragraph(tone="muted", scale=painting.SMALL)
        self.curve_reading = Paragraph(tone="muted", scale=painting.SMALL)
        cost = Titled(self.cost_plot, Phrase("Expected cost, by threshold"))
        curve = Titled(self.curve, Phrase("Decision curve"))
        self.parts = BothOrEither(
            (Phrase("Cost"), column(self.costs, (cost, 1), self.cost_reading, spacing=4), 1),
            (Phrase("Decision curve"), column((curve, 1), self.curve_reading, spacing=4), 1),
        )
        self.setLayout(column(self.parts))

    def refresh(self) -> None:
        analysis = self.store.analysis
        self.cost_reading.set_text(decide.cost_reading(analysis))
        self.curve_reading.set_text(decide.worth_of_acting(analysis))
