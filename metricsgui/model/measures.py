"""One test's cells and metrics. Each is computed when first asked for, and then kept."""

from __future__ import annotations

import math
from typing import Self

import numpy as np

from metricsgui.model.base.caching import cached_property
from metricsgui.model.base.confusion import Cells, Floats, Matrix
from metricsgui.model.base.values import Reason, Value
from metricsgui.model.decision_rule import Threshold
from metricsgui.model.evidence.rates import Rates
from metricsgui.model.evidence.recalibration import Line, shifted_stand_in
from metricsgui.model.evidence.scores import Scores
from metricsgui.model.metrics import METRICS, Metric, Parameters
from metricsgui.model.metrics.exchange import exchange_rate
from metricsgui.model.metrics.thresholds import Aim, aimed
from metricsgui.model.scenario import Scenario

_VANISHING = 1e-40  # a class's share that stands for "tends to zero"


class Measures:
    """One test of a scenario at its threshold and prevalence. `measures["f1"]` is a `Value`."""

    def __init__(self, scenario: Scenario, index: int) -> None:
        self.scenario, self.index = scenario, index
        self.test = test = scenario.tests[index]
        self.ranking = test.ranking
        self.scores = test.scores
        self.threshold = test.cut
        self._values: dict[str, Value] = {}
        # `observed` are the cases really counted, if any, and `point` is where the sliders have
        # taken their weighted cells. An interval rests on neither: see `sample`.
        self._lag = test.lag(scenario.prevalence)
        measured, self.observed = self._measured = self._counted()
        self.modelled = bool(test.model and test.moved)
        self.point = self._modelled_point(measured) if self.modelled else measured
        self.weighted = bool(test.cases and test.cases.weighted)
        self.has_both_classes = bool(measured.positives and measured.negatives)
        self.measured_prevalence = test.measured_prevalence
        # The prevalence to reweight to, or None. An absent class cannot be reweighted.
        self.reweighting = scenario.prevalence if self.has_both_classes else None
        self.prevalence = self.measured_prevalence if self.reweighting is None else self.reweighting
        self.prevalence_known = scenario.knows_prevalence(test)
        self.cells = self.point.at(self.reweighting)
        self.parameters = self.parameters_at(self.threshold or 0.0)

    def _counted(self) -> tuple[Cells, Matrix | None]:
        """While the scores lag behind a prior shift, a stated risk is moved back to meet them."""
        scores, rule = self.scores, self.test.rule_in_force
        if not (self._lag and scores and rule and 0 < rule.value < 1) or rule.criterion:
            return self.test.measured
        cut = float(Line(-self._lag)(rule.value))
        return scores.cells_at(cut), scores.observed_at(cut)

    @cached_property
    def risks(self) -> Scores | None:
        """The scores to judge as probabilities."""
        risks = self.test.risks
        return shifted_stand_in(risks, self._lag) if risks and self._lag else risks

    @cached_property
    def stated(self) -> Self:
        """Before any recalibration."""
        return type(self)(self.scenario.with_each(lambda test: test.stated), self.index)

    def _modelled_point(self, measured: Cells) -> Cells:
        if self.ranking and self.test.threshold is not None:
            return self.ranking.cells_at(self.test.threshold)
        assert self.test.what_if
        return Rates(*self.test.what_if).cells.resized(measured.positives, measured.negatives)

    @cached_property
    def sample(self) -> Cells:
        """The measured rates on as many cases as an interval may count on, class by class.

        Weights and the prevalence slider change the cells, but never add a case.
        """
        if self.observed and not self.weighted:
            return self.observed.cells
        return Cells.of(*np.nan_to_num(self._measured[0].resized(*self.test.sizes)[:4]))

    @property
    def classes_reweighted(self) -> bool:
        """The classes' shares in the cells are not those of `sample`."""
        return self.reweighting is not None or (self.weighted and self.has_both_classes)

    def parameters_at(self, thresholds: float | Floats) -> Parameters:
        """Costs weigh net benefit. Without them, a probability's threshold does."""
        given = self.scenario.parameters
        if self.scenario.costs or not (self.scores and self.scores.are_probabilities):
            return given
        risk = self.scores.risk(thresholds)
        return given._replace(risk=np.where((risk >= 0) & (risk < 1), risk, np.nan)[()])

    @cached_property
    def population(self) -> int:
        """The N of "per N cases": enough that the rarer class has about fifty."""
        rarer = min(self.prevalence, 1 - self.prevalence)
        enough = 10 ** math.ceil(math.log10(50 / max(rarer, 1e-8))) if rarer else 0
        return self.scenario.population or max(10_000, enough)

    def per(self, total: int) -> Cells:
        """Unrounded cells for that many cases, at the prevalence in force."""
        if self.has_both_classes:
            return self.point.at(self.prevalence, total)
        return Cells.of(*(cell * total / sum(self.point[:4]) for cell in self.point[:4]))

    @cached_property
    def per_population(self) -> Cells:
        return self.per(self.population)

    @property
    def as_measured(self) -> bool:
        """The cells in force are the counted cases, as they are."""
        altered = self.modelled or self.weighted or self.reweighting is not None
        return self.observed is not None and not altered

    @cached_property
    def shown(self) -> Cells:
        """The cells that sentences and formulas quote."""
        return self.point if self.as_measured else self.per_population

    @cached_property
    def swapped(self) -> Self:
        """The same calls, seen from the other class."""
        return type(self)(self.scenario.swapped, self.index)

    @property
    def chooser(self) -> Self:
        """The same test on the cases that choose its threshold: ask it for any best one."""
        return self._chooser if self.scores and self.test.chooser is not self.test else self

    @cached_property
    def _chooser(self) -> Self:
        return type(self)(self.scenario.with_each(lambda test: test.chooser), self.index)

    def best_threshold(self, aim: Aim) -> Threshold | None:
        """On the cases that choose, at the prevalence and the costs in force."""
        chooser = self.chooser
        if chooser.ranking is None:
            return None
        return aimed(chooser.ranking, aim, chooser.reweighting, chooser.parameters)

    @property
    def model_requested(self) -> bool:
        """The user asked for the model's curves, or for something that only they can give."""
        return self.scenario.show_model or self.scenario.threshold_open or self.test.moved

    @property
    def hides_model(self) -> bool:
        """Yes/no results from a file have no scores, and none are made up for them unasked."""
        from_a_file = self.scores is None and self.test.rows is not None
        return from_a_file and not self.model_requested

    @property
    def rankless(self) -> bool:
        """Beside real areas, a combination gets no modelled one unasked: it could seem to win."""
        unasked = self.test.combination and not self.scenario.show_model
        return bool(unasked) and any(test.scores for test in self.scenario.tests)

    def shows(self, metric_id: str) -> bool:
        """On screen. The JSON has every metric."""
        if METRICS[metric_id].up_to_fpr:
            return bool(self.scores and self.scenario.max_fpr)
        return not (METRICS[metric_id].of_ranking and self.hides_model)

    def prints(self, metric_id: str) -> bool:
        """In a report for a paper, where typed counts get no modelled area unasked either."""
        modelled = METRICS[metric_id].of_ranking and self.scores is None
        return self.model_requested or not modelled

    def __getitem__(self, metric_id: str) -> Value:
        if metric_id not in self._values:
            self._values[metric_id] = self._evaluate(METRICS[metric_id])
        return self._values[metric_id]

    def _evaluate(self, metric: Metric) -> Value:
        modelled = self.modelled
        if metric.of_probabilities:
            if not (self.risks and self.risks.are_probabilities):
                return Value(math.nan, Reason.NOT_PROBABILITIES)
            value = metric.of_probabilities(self.risks, self.reweighting)
        elif metric.up_to_fpr:
            if not (self.scores and self.scenario.max_fpr):
                return Value(math.nan, Reason.NO_MAX_FPR)
            value = metric.up_to_fpr(self.scores, self.scenario.max_fpr)
        elif metric.of_ranking:
            if self.rankless:
                return Value(math.nan, Reason.NO_RANKING)
            modelled = bool(self.ranking and self.ranking.modelled)
            value = metric.of_ranking(self.ranking, self.reweighting) if self.ranking else math.nan
        else:
            value = float(metric(self.cells, self.parameters))
        if math.isfinite(value):
            return Value(float(value), None, modelled, upper_bound=self.only_a_bound(metric))
        limit = self._limit(metric) if math.isnan(value) else None
        return Value(float(value), self._reason(metric, self.point), modelled, limit)

    def value_at(self, metric: Metric, point: Cells) -> Value:
        """Of any formula, for other calls on these cases, at the prevalence in force."""
        value = float(metric(point.at(self.reweighting), self.parameters))
        return Value(value, None if math.isfinite(value) else self._reason(metric, point))

    def only_a_bound(self, metric: Metric) -> bool:
        if metric.of_ranking is None or not metric.follows_prevalence:
            return False
        return self.prevalence < self.least_measurable_prevalence

    @property
    def least_measurable_prevalence(self) -> float:
        if self.scores is None:
            return 0.0
        return min(self.measured_prevalence, self.scores.least_measurable_prevalence)

    def exchange_rate(self, metric_id: str) -> float:
        """The false alarms that weigh as much as one miss in that metric, here."""
        return float(exchange_rate(METRICS[metric_id], self.cells, self.parameters))

    def _reason(self, metric: Metric, point: Cells) -> Reason:
        tp, fn, fp, tn, _ = point.at(self.reweighting) if metric.follows_prevalence else point
        missing = {
            Reason.NO_POSITIVES: tp + fn,
            Reason.NO_NEGATIVES: fp + tn,
            Reason.NOBODY_CALLED_POSITIVE: tp + fp,
            Reason.NOBODY_CALLED_NEGATIVE: fn + tn,
            Reason.NO_FALSE_POSITIVES: fp,
            Reason.NO_FALSE_NEGATIVES: fn,
            Reason.NO_TRUE_NEGATIVES: tn,
        }
        # The emptiest rather than the empty: far out in the model's tails, products underflow.
        return min(metric.reasons, key=lambda reason: float(missing.get(reason, 0)))

    def _limit(self, metric: Metric) -> float | None:
        if self.reweighting not in (0, 1) or metric.formula is None:
            return None
        sizes = (1, _VANISHING) if self.reweighting else (_VANISHING, 1)
        limit = float(metric(self.point.resized(*sizes), self.parameters))
        return round(limit, 12) + 0.0 if math.isfinite(limit) else None

    def by_prevalence(self, metric_id: str, prevalences: Floats) -> Floats:
        """The metric along the prevalence axis, at this threshold. nan marks a gap."""
        metric = METRICS[metric_id]
        if metric.formula:
            values = metric(self.point.at(prevalences), self.parameters)
        elif metric.of_ranking and self.ranking and not self.rankless:
            values = metric.of_ranking(self.ranking, prevalences)
        else:
            values = np.full_like(
                prevalences, self[metric_id].value if metric.up_to_fpr else np.nan
            )
        return np.broadcast_to(values, prevalences.shape)
