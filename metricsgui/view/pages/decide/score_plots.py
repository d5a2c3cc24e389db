"""What a rule makes as high or as low as it can, against the threshold."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from metricsgui.model import METRICS, Analysis, Cells, Costs
from metricsgui.model.advice import cost_without_test
from metricsgui.model.base.confusion import Floats
from metricsgui.model.measures import Measures
from metricsgui.model.metrics import Parameters
from metricsgui.model.metrics.thresholds import F1_OF_NEGATIVES, FLOORS, RULES, Aim, aimed
from metricsgui.model.studies.choosing.proposals import found_by
from metricsgui.model.studies.choosing.searches import Search
from metricsgui.model.studies.choosing.validation import Validation, search_of, validated
from metricsgui.text import metrics, numbers
from metricsgui.text.language import _
from metricsgui.text.studies import thresholds
from metricsgui.view.plots import axes
from metricsgui.view.plots.axes import Axis
from metricsgui.view.plots.marks import Area, Curve, Dot, Guide, Mark, Note
from metricsgui.view.plots.score_axis import MOST_MARKED, ScoreAxisPlot
from metricsgui.view.state.store import Store
from metricsgui.view.style import theme
from metricsgui.view.style.metric_colours import colour_of

_RANGE_OPACITY = 0.1


class RulePlot(ScoreAxisPlot):
    """It also runs the search: what the rule and the floor find, and its validation."""

    def __init__(self, store: Store, fixed_rule: str | None = None) -> None:
        super().__init__(store)
        self._fixed_rule = fixed_rule
        self._validated: tuple[object, Validation | None] = None, None

    @property
    def analysis(self) -> Analysis:
        """Of the cases that choose."""
        return self.store.analysis.chooser

    @property
    def _advised(self) -> Aim:
        scenario = self.store.scenario
        return scenario.aim(scenario.test)

    @property
    def _target(self) -> Aim | None:
        """The floor that set the threshold, unless the user's answers call for their own rule."""
        rule = self.store.scenario.test.rule
        if rule and rule.criterion in FLOORS and self._advised.criterion not in ("cost", *FLOORS):
            return Aim(rule.criterion, rule.floor)
        return None

    @property
    def rule(self) -> str:
        chosen = self._fixed_rule or self.store.layout.find_by
        return chosen or (self._target or self._advised).criterion

    @property
    def as_advised(self) -> bool:
        return self.rule == self._advised.criterion

    @property
    def floor(self) -> float:
        """The one that is asked for."""
        if self.rule not in FLOORS:
            return 0.0
        if self.as_advised:
            return self._advised.floor
        target = self._target
        return self.store.layout.find_floor or (
            target.floor if target and target.criterion == self.rule else 0.95
        )

    def best_for(self, analysis: Analysis) -> tuple[Search, tuple[float, ...]]:
        """Only the advice settles for the nearest floor that can be reached."""
        analysis, rule, floor = analysis.chooser, self.rule, self.floor
        found = found_by(analysis, rule, floor)
        if not found and self.as_advised and analysis.ranking:
            aim = Aim(rule, floor)
            if near := aimed(analysis.ranking, aim, analysis.reweighting, analysis.parameters):
                floor, found = near.floor, (near.value,)
        return search_of(analysis, rule, floor), found

    @property
    def _best(self) -> tuple[Search, tuple[float, ...]]:
        analysis = self.analysis
        key = analysis, self.rule, self.floor
        return self.kept("best", key, lambda: self.best_for(analysis))

    @property
    def search(self) -> Search:
        return self._best[0]

    @property
    def found(self) -> tuple[float, ...]:
        return self._best[1]

    @property
    def validation(self) -> Validation | None:
        """None until `validate` has been called for this very search."""
        subject, result = self._validated
        return result if subject == (self.analysis.scores, self.search) else None

    def validate(self) -> None:
        scores, search = self.analysis.scores, self.search
        self._validated = (scores, search), validated(scores, search) if scores else None
        self.catch_up()

    @property
    def _ids(self) -> tuple[str, ...]:
        """First the one that is optimised."""
        rule = self.rule
        return (FLOORS[rule], rule) if rule in FLOORS else (RULES.get(rule, "f1"),)

    @property
    def _costs(self) -> Costs:
        return self.store.scenario.costs or Costs(1, 1)

    def title(self) -> str:
        if self.rule in FLOORS:
            return _("The trade-off, by threshold")
        name = _("F1 of the negative class") if self.rule == F1_OF_NEGATIVES else ""
        return _("{metric}, by threshold", metric=name or metrics.name(self._ids[0]))

    def _values(self, metric_id: str, cells: Cells) -> Floats:
        cells = cells.at(self.analysis.reweighting)
        parameters = Parameters(cost_fn=self._costs.fn, cost_fp=self._costs.fp)
        return METRICS[metric_id](
            cells.swapped if self.rule == F1_OF_NEGATIVES else cells, parameters
        )

    def _without_test(self) -> float:
        analysis = self.analysis
        if analysis.scenario.costs:
            return cost_without_test(analysis)
        return cost_without_test(
            Measures(replace(analysis.scenario, costs=self._costs), analysis.index)
        )

    def description(self) -> str:
        analysis, found = self.analysis, self.found
        assert analysis.ranking
        if not found:
            return thresholds.why_none(analysis, self.rule)
        best = float(self._values(self._ids[0], analysis.ranking.cells_at(found[0])))
        return _(
            "{title}. The best value is {value}. {where}.",
            title=self.title(),
            value=numbers.number(best),
            where=thresholds.headline(self.store.analysis, found),
        )

    def axes(self) -> tuple[Axis, Axis]:
        if self.rule == "cost":
            # Scaled to the cost of having no test: the valley would be lost under the worst case.
            level = self._without_test()
            now = self._values("expected_cost", self.analysis.point)
            top = axes.round_up(
                1.3 * min(max(level, float(now)), 4 * level) or max(vars(self._costs).values())
            )
            return self.score_axis(), axes.linear(_("Cost"), -0.02 * top, 1.02 * top)
        ranking = self.analysis.ranking
        signed = METRICS[self._ids[0]].low < 0 and ranking and ranking.roc_auc < 0.55
        return self.score_axis(), axes.linear("", -1.04, 1.04) if signed else axes.unit()

    def _lines(self) -> list[tuple[Floats, Floats]]:
        analysis, axis = self.analysis, self.score_axis()
        measures = [partial(self._values, metric_id) for metric_id in self._ids]
        if analysis.scores:
            return self.lines_through(analysis.scores, self.found[:MOST_MARKED], *measures)
        assert analysis.ranking
        cuts, cells = analysis.ranking.outline
        return [(np.clip(cuts, axis.low, axis.high), measure(cells)) for measure in measures]

    def marks(self) -> Iterator[Mark]:
        analysis, colours = self.analysis, theme.current()
        ranking, x_axis = analysis.ranking, self.score_axis()
        assert ranking
        key = ranking, analysis.reweighting, self.rule, self._costs, self.found[:MOST_MARKED]
        here = self.on_axis(analysis.threshold or 0)
        lines = self.kept("lines", key, self._lines)
        for metric_id, line in zip(self._ids, lines, strict=True):
            label = metrics.short_name(metric_id) if self.rule in FLOORS else ""
            yield Curve(*line, colour_of(metric_id), 2.6, label)
        if self.rule in FLOORS:
            yield Guide(colours.muted, y=self.floor, dashed=True)
        elif self.rule == "cost":
            level = self._without_test()
            # Named above the end where the curve comes up to meet it, which is free.
            right = (level == self._costs.fn * analysis.prevalence) == (ranking.sign > 0)
            end = x_axis.high if right else x_axis.low
            yield Guide(colours.muted, y=level, dashed=True)
            yield Note(end, level, _("without the test"), colours.muted, (float(right), 1.1))
        yield Guide(colours.ink, x=here, width=2)
        if result := self.validation:
            y_axis, ends = self.axes()[1], np.array([self.on_axis(end) for end in result.spread])
            foot, top = np.full(2, y_axis.low), np.full(2, y_axis.high)
            yield Area(ends, foot, top, colours.accent, _RANGE_OPACITY)
        for cut in self.found[:MOST_MARKED]:
            best = float(self._values(self._ids[0], ranking.cells_at(cut)))
            yield Guide(colours.accent, x=self.on_axis(cut), width=2, dashed=True)
            yield Dot(self.on_axis(cut), best, colours.accent, 11)

    def hover(self, x: float, y: float) -> str:
        ranking = self.analysis.ranking
        assert ranking
        lines = [_("Threshold {threshold}", threshold=numbers.significant(x))]
        for metric_id in self._ids:
            value = float(self._values(metric_id, ranking.cells_at(x)))
            lines.append(f"{metrics.name(metric_id)}: {numbers.number(value)}")
        return "\n".join(lines)
