"""Expected cost against the threshold, and the decision curve."""

from collections.abc import Iterator

import numpy as np

from metricsgui.model import Analysis
from metricsgui.model.base.confusion import Floats
from metricsgui.model.base.messages import Phrase
from metricsgui.model.comparing.comparison import Comparison
from metricsgui.model.studies.decisions import decision_curve, useful_risks
from metricsgui.text import metrics, numbers
from metricsgui.text.language import _, say
from metricsgui.text.studies import decide
from metricsgui.view.pages.decide.score_plots import RulePlot
from metricsgui.view.panel import Panel
from metricsgui.view.panels.costs import CostFields
from metricsgui.view.panels.titled import Titled
from metricsgui.view.plots import axes
from metricsgui.view.plots.axes import Axis
from metricsgui.view.plots.marks import Curve, Dot, Mark
from metricsgui.view.plots.plot import Plot
from metricsgui.view.state.store import Store
from metricsgui.view.style import theme
from metricsgui.view.widgets.both_or_either import BothOrEither
from metricsgui.view.widgets.labels import fine_print
from metricsgui.view.widgets.layouts import column

_STEPS = np.append(np.arange(100) / 100, 0.999)


class DecisionCurvePlot(Plot):
    may_be_modelled = True

    def description(self) -> str:
        analysis = self.store.analysis
        if len(analysis.scenario.tests) == 1:
            return decide.worth_of_acting(analysis)
        return _(
            "At the risk where you would act, the highest curve is the best policy. Probabilities "
            "act on reaching that risk; other tests, at their own threshold."
        )

    @property
    def _analyses(self) -> list[Analysis]:
        """Of every test, at one prevalence."""
        return Comparison(self.store.analyses).analyses

    def _reach(self) -> float:
        """The user's own risk is kept in view."""
        own = float(self.store.scenario.parameters.risk)
        return min(axes.round_up(float(np.fmax(useful_risks(self._analyses), 1.1 * own))), 1)

    def axes(self) -> tuple[Axis, Axis]:
        top = axes.round_up(self._analyses[0].prevalence or 1)
        return (
            axes.linear(_("Risk at which you would act"), 0, self._reach(), percent=True),
            axes.linear(metrics.name("net_benefit"), -0.22 * top, 1.04 * top),
        )

    def _curves(self, risks: Floats) -> Iterator[Curve]:
        analyses, colours = self._analyses, theme.current()
        found = [decision_curve(each, risks) for each in analyses]
        active = self.store.analysis.index
        yield Curve(risks, np.zeros_like(risks), colours.muted, 1.5, _("treat none"))
        yield Curve(
            risks, found[active].treat_all, colours.muted, 1.8, _("treat all"), True, "dashes"
        )
        if len(analyses) > 1:
            for index, each in enumerate(analyses):
                width, name = 2.8 if index == active else 1.6, say(each.test.name)
                yield Curve(risks, found[index].of_test, colours.series[index], width, name)
            return
        if (by_probability := found[0].by_probability) is not None:
            yield Curve(risks, by_probability, colours.series[0], 2.2, _("by each probability"))
        yield Curve(risks, found[0].at_threshold, colours.accent, 2.8, _("this threshold"))

    def marks(self) -> Iterator[Mark]:
        analysis, (x, y) = self._analyses[self.store.analysis.index], self.axes()
        for curve in self._curves((x.high * _STEPS).round(15)):
            # Ended just past the foot of the plot, so that its name is never put out of sight.
            out_of_sight = np.maximum(curve.y, np.roll(curve.y, 1)) < y.low
            yield curve._replace(y=np.where(out_of_sight, np.nan, curve.y))
        risk, benefit_now = float(analysis.parameters.risk), analysis["net_benefit"].value
        if risk <= x.high and benefit_now >= y.low:
            yield Dot(risk, benefit_now, theme.current().accent, 11)

    def hover(self, x: float, y: float) -> str:
        risk = min(x, 0.999)
        lines = [_("Acting at a risk of {risk}", risk=numbers.percent(risk))]
        for curve in reversed(list(self._curves(np.array([risk])))):
            lines.append(f"{curve.label}: {numbers.number(curve.y.item())}")
        return "\n".join(lines)


class BenefitTab(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.costs = CostFields(store)
        self.cost_plot, self.curve = RulePlot(store, "cost"), DecisionCurvePlot(store)
        self.cost_reading = fine_print()
        self.curve_reading = fine_print()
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
        self.curve_reading.set_text(self.curve.description())
