"""Which metric to use, as data. `text/advice.py` puts it into words."""

from __future__ import annotations

import math
from collections.abc import Iterator
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from metricsgui.model.base.proportions import wilson
from metricsgui.model.base.values import Value
from metricsgui.model.measures import Measures
from metricsgui.model.metrics.thresholds import RARE, plain_aim
from metricsgui.model.scenario import Priority, Question, Use
from metricsgui.model.teaching.rivals import MISLEADING_CASES

_NEAR_RARE = 0.05
_GOOD = 0.7  # on a 0..1 scale
_GOOD_LIKELIHOOD_RATIO = 5
_POOR = 0.5
_WIDE_INTERVAL = 0.3
_ROUNDING = 1e-12


class Rule(IntEnum):
    """The first that applies decides."""

    RISK = 0
    COSTS = 1
    CATCH_ALL = 2
    TRUST_POSITIVES = 3
    SPARE_NEGATIVES = 4
    UNKNOWN_PREVALENCE = 5
    RARE_POSITIVES = 6
    RARE_NEGATIVES = 7
    BALANCED = 8


class Caution(Enum):
    """In the order in which they are said."""

    AT_CHANCE = auto()
    BELOW_CHANCE = auto()
    REVERSED_SCORES = auto()
    ONE_CLASS = auto()
    POOR_SENSITIVITY = auto()
    POOR_SPECIFICITY = auto()
    UNDEFINED = auto()
    COSTLIER_THAN_NO_TEST = auto()
    SMALL_SAMPLE = auto()
    COSTS_NEED_PREVALENCE = auto()
    NEAR_CONVENTION = auto()

    @property
    def grave(self) -> bool:
        """It undermines the recommended value, and so is said before it."""
        return self.value < Caution.SMALL_SAMPLE.value


class Reading(Enum):
    """Precision and recall together."""

    BOTH = auto()
    PRECISION_ONLY = auto()
    RECALL_ONLY = auto()
    NEITHER = auto()


class Advice(NamedTuple):
    use: Use
    assumed: tuple[Question, ...]
    rule: Rule
    metric: str
    value: Value
    swapped: bool  # the value, the rivals and the reading are those of the other class
    once_settled: str | None  # the metric to go on to, when this one needs no threshold
    companion: str | None  # the metric to read beside it
    cautions: tuple[Caution, ...]
    rivals: tuple[str, ...]
    reading: Reading | None
    substitute: str | None  # what to read when the value is undefined
    threshold_rule: str  # never Se, Sp, PPV or markedness alone: their optimum is empty


_PRIORITY_RULES = {
    Priority.CATCH_ALL: Rule.CATCH_ALL,
    Priority.TRUST_POSITIVES: Rule.TRUST_POSITIVES,
    Priority.SPARE_NEGATIVES: Rule.SPARE_NEGATIVES,
}
_AT_A_THRESHOLD = {
    Rule.RISK: "brier",
    Rule.COSTS: "expected_cost",
    Rule.CATCH_ALL: "sensitivity",
    Rule.TRUST_POSITIVES: "ppv",
    Rule.SPARE_NEGATIVES: "specificity",
    Rule.UNKNOWN_PREVALENCE: "balanced_accuracy",
    Rule.RARE_POSITIVES: "f1",
    Rule.RARE_NEGATIVES: "f1",
    Rule.BALANCED: "n_markedness",
}
_COMPANIONS = {
    Rule.RISK: "roc_auc",
    Rule.COSTS: "net_benefit",
    Rule.CATCH_ALL: "specificity",
    Rule.TRUST_POSITIVES: "sensitivity",
    Rule.SPARE_NEGATIVES: "sensitivity",
}


def advise(measures: Measures) -> Advice:
    use = measures.scenario.use(measures.test)
    rule = _rule(measures, use)
    metric = metric_at(rule, measures, use)
    swapped = rule is Rule.RARE_NEGATIVES and metric != "roc_auc"
    side = measures.swapped if swapped else measures
    value = side[metric]
    substitutes = ("balanced_accuracy", "sensitivity", "specificity")
    return Advice(
        use=use,
        assumed=measures.scenario.assumed(measures.test),
        rule=rule,
        metric=metric,
        value=value,
        swapped=swapped,
        once_settled=_AT_A_THRESHOLD[rule] if metric in ("roc_auc", "pr_auc") else None,
        companion=_COMPANIONS.get(rule),
        cautions=tuple(_cautions(measures, rule, metric, value)),
        rivals=tuple(MISLEADING_CASES[metric]),
        reading=read(side["ppv"].value, side["sensitivity"].value),
        substitute=None if value.defined else next(m for m in substitutes if measures[m].defined),
        threshold_rule=_threshold_rule(measures),
    )


def _rule(measures: Measures, use: Use) -> Rule:
    scenario = measures.scenario
    if use is Use.RISK:
        return Rule.RISK
    if scenario.costs and measures.prevalence_known:
        return Rule.COSTS
    if scenario.priority in _PRIORITY_RULES:
        return _PRIORITY_RULES[scenario.priority]
    if not measures.prevalence_known:
        return Rule.UNKNOWN_PREVALENCE
    if measures.prevalence <= RARE:
        return Rule.RARE_POSITIVES
    return Rule.RARE_NEGATIVES if measures.prevalence >= 1 - RARE else Rule.BALANCED


def metric_at(rule: Rule, measures: Measures, use: Use) -> str:
    """What that rule would recommend for this test."""
    if use is Use.RANKING and rule in (Rule.RARE_POSITIVES, Rule.RARE_NEGATIVES):
        side = measures.swapped if rule is Rule.RARE_NEGATIVES else measures
        measurable = side.prevalence >= side.least_measurable_prevalence
        return "pr_auc" if measurable else "roc_auc"
    if use is Use.RANKING and measures.scores and rule >= Rule.UNKNOWN_PREVALENCE:
        return "roc_auc"
    if rule is Rule.TRUST_POSITIVES and not measures.prevalence_known:
        return "lr_positive"
    if rule is Rule.BALANCED and markedness_flatters(measures):
        return "mcc"
    return _AT_A_THRESHOLD[rule]


def markedness_flatters(measures: Measures) -> bool:
    """nMarkedness looks good, although the test gets most of one class wrong."""
    weaker = min(measures["sensitivity"].value, measures["specificity"].value)
    return measures["n_markedness"].value >= _GOOD and weaker < _POOR


def _threshold_rule(measures: Measures) -> str:
    """The best rule that needs no floor. F1 is that of the rare class."""
    if not measures.prevalence_known:
        return "youden"
    if measures.scenario.costs:
        return "cost"
    return "youden" if plain_aim(measures.prevalence).criterion == "youden" else "f1"


def read(precision: float, recall: float) -> Reading | None:
    """None when there are no positives to find. Finding none of them reads as neither."""
    if math.isnan(recall):
        return None
    if precision >= _GOOD:
        return Reading.BOTH if recall >= _GOOD else Reading.PRECISION_ONLY
    return Reading.RECALL_ONLY if recall >= _GOOD else Reading.NEITHER


def cost_without_test(measures: Measures) -> float:
    """Per case, of giving everybody the cheaper answer. nan without costs."""
    costs, share = measures.parameters, measures.prevalence
    return min(costs.cost_fn * share, costs.cost_fp * (1 - share))


def least_certain_rate(measures: Measures) -> tuple[str, float, float]:
    """Se or Sp, whichever the observed cases pin down less, with its Wilson interval."""
    tp, fn, fp, tn = map(float, measures.sample[:4])
    rates = ("sensitivity", tp, tp + fn), ("specificity", tn, tn + fp)
    intervals = [(name, *wilson(hits, cases)) for name, hits, cases in rates if cases]
    return max(intervals, key=lambda interval: interval[2] - interval[1])


def _cautions(measures: Measures, rule: Rule, metric: str, value: Value) -> Iterator[Caution]:
    scenario = measures.scenario
    informedness = measures["informedness"].value
    if informedness <= _ROUNDING:
        yield Caution.BELOW_CHANCE if informedness < -_ROUNDING else Caution.AT_CHANCE
    if measures.scores and measures.scores.roc_auc < 0.5:
        yield Caution.REVERSED_SCORES
    if not measures.has_both_classes:
        yield Caution.ONE_CLASS

    good = _GOOD_LIKELIHOOD_RATIO if metric == "lr_positive" else _GOOD
    flattered = rule is Rule.BALANCED and metric == "mcc"
    looks_good = rule > Rule.COSTS and value.value >= good and informedness > _ROUNDING
    if flattered or looks_good:
        if measures["sensitivity"].value < _POOR:
            yield Caution.POOR_SENSITIVITY
        if measures["specificity"].value < _POOR:
            yield Caution.POOR_SPECIFICITY
    if not value.defined:
        yield Caution.UNDEFINED
    if rule is Rule.COSTS and value.value > cost_without_test(measures) * (1 + _ROUNDING):
        yield Caution.COSTLIER_THAN_NO_TEST

    if measures.observed and not measures.test.what_if:
        _, low, high = least_certain_rate(measures)
        if high - low > _WIDE_INTERVAL:
            yield Caution.SMALL_SAMPLE
    if scenario.costs and not measures.prevalence_known:
        yield Caution.COSTS_NEED_PREVALENCE
    rarer = min(measures.prevalence, 1 - measures.prevalence)
    if rule >= Rule.RARE_POSITIVES and abs(rarer - RARE) < _NEAR_RARE - _ROUNDING:
        yield Caution.NEAR_CONVENTION
