"""The advice checks itself: the condition for each thing that it warns of."""

from __future__ import annotations

import math
from collections.abc import Iterator
from enum import Enum, auto

from metricsgui.model.base.confusion import Cells
from metricsgui.model.base.limits import Interval
from metricsgui.model.base.proportions import wilson
from metricsgui.model.base.values import Value
from metricsgui.model.decision_rule import BUDGETS, Threshold
from metricsgui.model.evidence.area_limits import area_limits
from metricsgui.model.evidence.scores import Scores
from metricsgui.model.measures import Measures
from metricsgui.model.metrics import METRICS
from metricsgui.model.metrics.thresholds import FLOORS, LOPSIDED, RARE, Aim

_NEAR_RARE = 0.05
_GOOD = 0.7  # on a 0..1 scale
_GOOD_LIKELIHOOD_RATIO = 5
_POOR = 0.5
_CLEARLY_WORSE = 1.25  # times a constant's Brier score, to be worth a word unasked
_WIDE_INTERVAL = 0.3
_ROUNDING = 1e-12


class Caution(Enum):
    """In the order in which they are said."""

    SCORES_AT_CHANCE = auto()
    REVERSED_SCORES = auto()
    AT_CHANCE = auto()
    BELOW_CHANCE = auto()
    THRESHOLD_AT_FAULT = auto()
    ONE_CLASS = auto()
    POOR_SENSITIVITY = auto()
    POOR_SPECIFICITY = auto()
    UNDEFINED = auto()
    COSTLIER_THAN_NO_TEST = auto()
    WORSE_THAN_A_CONSTANT = auto()
    SMALL_SAMPLE = auto()
    COULD_BE_CHANCE = auto()
    NOT_RISKS = auto()
    RISKS_NEED_PREVALENCE = auto()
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
    NEVER_CALLED = auto()


def read(precision: float, recall: float) -> Reading | None:
    """None when there are no positives to find."""
    if math.isnan(recall):
        return None
    if math.isnan(precision):
        return Reading.NEVER_CALLED
    if precision >= _GOOD:
        return Reading.BOTH if recall >= _GOOD else Reading.PRECISION_ONLY
    return Reading.RECALL_ONLY if recall >= _GOOD else Reading.NEITHER


def beats_chance(measures: Measures) -> bool:
    """At the threshold in force."""
    return measures["informedness"].value > _ROUNDING


def markedness_flatters(measures: Measures) -> bool:
    """nMarkedness looks good, although the test gets most of one class wrong."""
    return measures["n_markedness"].value >= _GOOD and _weaker_rate(measures.point) < _POOR


def cost_without_test(measures: Measures) -> float:
    """Per case, of giving everybody the cheaper answer. nan without costs."""
    costs, share = measures.parameters, measures.prevalence
    return min(costs.cost_fn * share, costs.cost_fp * (1 - share))


def cost_of_better_threshold(measures: Measures) -> float | None:
    """Per case, where real scores have a threshold that is cheaper than no test."""
    scores = _telling_scores(measures)
    found = scores and measures.best_threshold(Aim("cost"))
    if not (scores and found):
        return None
    cells = scores.cells_at(found.value).at(measures.reweighting)
    cost = float(METRICS["expected_cost"](cells, measures.parameters))
    return cost if cost < cost_without_test(measures) * (1 - _ROUNDING) else None


def constant_brier(measures: Measures) -> float:
    """Of stating the prevalence for everybody."""
    return measures.prevalence * (1 - measures.prevalence)


def least_certain_rate(measures: Measures) -> tuple[str, float, float]:
    """Se or Sp, whichever the observed cases pin down less, with its Wilson interval."""
    tp, fn, fp, tn = map(float, measures.sample[:4])
    rates = ("sensitivity", tp, tp + fn), ("specificity", tn, tn + fp)
    intervals = [(name, *wilson(hits, cases)) for name, hits, cases in rates if cases]
    return max(intervals, key=lambda interval: interval[2] - interval[1])


def precision_could_be_poor(measures: Measures) -> bool:
    """At the false positive rate's upper limit, most positive results would be wrong.

    At a low prevalence, no false alarm among a few dozen negatives says little about precision.
    """
    if not measures.observed or measures.modelled:
        return False
    fp, tn = map(float, measures.sample[2:4])
    found = measures.prevalence * measures["sensitivity"].value
    return found < (1 - measures.prevalence) * wilson(fp, fp + tn)[1]


def _could_be_chance(measures: Measures) -> bool:
    """Counted results beat chance, but Newcombe's interval for Se − (1 − Sp) holds zero."""
    if measures.scores or not beats_chance(measures):
        return False
    tp, fn, fp, tn = map(float, measures.sample[:4])
    rates = (tp, tp + fn), (tn, tn + fp)
    margins = (hits / cases - wilson(hits, cases)[0] for hits, cases in rates)
    return measures["informedness"].value <= math.hypot(*margins)


def area_interval(measures: Measures) -> Interval | None:
    """Of real scores, where each class has two cases."""
    if measures.scores is None:
        return None
    found = area_limits(measures.scores, measures.scenario.area_method)
    return found if isinstance(found, Interval) else None


def better_threshold(measures: Measures) -> Threshold | None:
    """One to offer, where the scores tell the classes apart and the threshold in force does not."""
    scores = _telling_scores(measures)
    if not (scores and _wasteful(measures.point)):
        return None
    if (rule := measures.test.rule) and rule.criterion in BUDGETS:  # a looser one would overspend
        return None
    aims = [measures.scenario.aim(measures.test)]
    if aims[0].criterion not in ("cost", *FLOORS):  # those may call for a lopsided one
        aims.append(Aim("youden"))
    for aim in aims:
        found = measures.best_threshold(aim)
        if found and not _wasteful(scores.cells_at(found.value)):
            return found
    return None


def _telling_scores(measures: Measures) -> Scores | None:
    """Its real scores, if they clearly tell the classes apart."""
    limits = area_interval(measures)
    return measures.scores if limits and limits.low > 0.5 else None


def _weaker_rate(cells: Cells) -> float:
    return float(min(METRICS["sensitivity"](cells), METRICS["specificity"](cells)))


def _wasteful(cells: Cells) -> bool:
    return _weaker_rate(cells) < LOPSIDED or bool(METRICS["informedness"](cells) <= _ROUNDING)


def cautions(measures: Measures, metric: str, value: Value) -> Iterator[Caution]:
    """About the recommended metric, which has that value."""
    useless = list(_chance(measures))
    yield from useless
    if not measures.has_both_classes:
        yield Caution.ONE_CLASS
    if beats_chance(measures) and Caution.THRESHOLD_AT_FAULT not in useless:
        yield from _weakness(measures, metric, value)
    if not value.defined:
        yield Caution.UNDEFINED
    if metric == "expected_cost" and value.value > cost_without_test(measures) * (1 + _ROUNDING):
        yield Caution.COSTLIER_THAN_NO_TEST
    if metric == "brier" and value.value - _ROUNDING > constant_brier(measures) > 0:
        yield Caution.WORSE_THAN_A_CONSTANT
    yield from _asides(measures, metric)


def _chance(measures: Measures) -> Iterator[Caution]:
    """Real scores are judged by their area, and only then is their threshold."""
    limits = area_interval(measures)
    unclear = limits is not None and limits.low <= 0.5 <= limits.high
    if unclear:
        yield Caution.SCORES_AT_CHANCE
    if measures.scores and measures.scores.roc_auc < 0.5:
        yield Caution.REVERSED_SCORES
    elif not unclear:
        informedness = measures["informedness"].value
        if informedness <= _ROUNDING:
            yield Caution.BELOW_CHANCE if informedness < -_ROUNDING else Caution.AT_CHANCE
        if better_threshold(measures):
            yield Caution.THRESHOLD_AT_FAULT


def _weakness(measures: Measures, metric: str, value: Value) -> Iterator[Caution]:
    if METRICS[metric].formula is None or metric == "expected_cost":
        return
    good = _GOOD_LIKELIHOOD_RATIO if metric == "lr_positive" else _GOOD
    if value.value >= good or metric == "mcc":  # which stands in where nMarkedness looks good
        if measures["sensitivity"].value < _POOR:
            yield Caution.POOR_SENSITIVITY
        if measures["specificity"].value < _POOR:
            yield Caution.POOR_SPECIFICITY


def _asides(measures: Measures, metric: str) -> Iterator[Caution]:
    scenario, known = measures.scenario, measures.prevalence_known
    at_a_threshold = METRICS[metric].formula is not None
    if measures.observed and not measures.modelled:
        _, low, high = least_certain_rate(measures)
        if high - low > _WIDE_INTERVAL and (at_a_threshold or area_interval(measures) is None):
            yield Caution.SMALL_SAMPLE
        if _could_be_chance(measures):
            yield Caution.COULD_BE_CHANCE
    if metric == "brier":
        if not known:
            yield Caution.RISKS_NEED_PREVALENCE
    elif known and measures["brier"].value > _CLEARLY_WORSE * constant_brier(measures) > 0:
        yield Caution.NOT_RISKS
    if scenario.costs and not known:
        yield Caution.COSTS_NEED_PREVALENCE


def near_convention(prevalence: float) -> bool:
    return abs(min(prevalence, 1 - prevalence) - RARE) < _NEAR_RARE - _ROUNDING
