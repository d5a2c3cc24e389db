"""The rules that choose a metric."""

from __future__ import annotations

from enum import IntEnum
from typing import NamedTuple

from metricsgui.model.advice import checks
from metricsgui.model.advice.checks import Caution, Reading
from metricsgui.model.base.values import Value
from metricsgui.model.measures import Measures
from metricsgui.model.metrics import METRICS
from metricsgui.model.metrics.thresholds import RARE
from metricsgui.model.scenario import Priority, Question, Use
from metricsgui.model.teaching.rivals import MISLEADING_CASES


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


_PRIORITY_RULES = {
    Priority.CATCH_ALL: Rule.CATCH_ALL,
    Priority.TRUST_POSITIVES: Rule.TRUST_POSITIVES,
    Priority.SPARE_NEGATIVES: Rule.SPARE_NEGATIVES,
}
_USUAL_METRICS = {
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
_ENOUGH_CALLS = 10  # to say that they can be believed
_SUBSTITUTES = ("balanced_accuracy", "sensitivity", "specificity")


def advise(measures: Measures) -> Advice:
    use = measures.scenario.use(measures.test)
    rule = _rule(measures, use)
    metric = metric_at(rule, measures, use)
    swapped = rule is Rule.RARE_NEGATIVES and metric != "roc_auc"
    side = measures.swapped if swapped else measures
    value = side[metric]
    cautions = list(checks.cautions(measures, metric, value))
    if rule >= Rule.RARE_POSITIVES and checks.near_convention(measures.prevalence):
        cautions.append(Caution.NEAR_CONVENTION)
    return Advice(
        use=use,
        assumed=measures.scenario.assumed(measures.test),
        rule=rule,
        metric=metric,
        value=value,
        swapped=swapped,
        once_settled=_USUAL_METRICS[rule] if METRICS[metric].of_ranking else None,
        companion=_COMPANIONS.get(rule),
        cautions=tuple(cautions),
        rivals=tuple(m for m in MISLEADING_CASES[metric] if measures.shows(m)),
        reading=_reading(side) if use is Use.DECISION else None,
        substitute=None if value.defined else next(m for m in _SUBSTITUTES if measures[m].defined),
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
    if rule is Rule.BALANCED and checks.markedness_flatters(measures):
        return "mcc"
    return _USUAL_METRICS[rule]


def _reading(side: Measures) -> Reading | None:
    """Precision needs a prevalence, and a common class lends even a coin a good one."""
    if not (side.prevalence_known and 0 < side.prevalence < 1 and checks.beats_chance(side)):
        return None
    reading = checks.read(side["ppv"].value, side["sensitivity"].value)
    if reading not in (Reading.BOTH, Reading.PRECISION_ONLY):
        return reading
    few = side.observed and side.observed.tp + side.observed.fp < _ENOUGH_CALLS
    return None if few or checks.precision_could_be_poor(side) else reading
