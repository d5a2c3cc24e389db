"""How a rule's cut-off does on cases that had no say in it, and how much it varies."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from metricsgui.model.base.confusion import Cells, Floats, expit, floats, logit
from metricsgui.model.base.limits import Interval
from metricsgui.model.base.proportions import wilson
from metricsgui.model.classifier import Classifier
from metricsgui.model.decision_rule import Basis, Threshold
from metricsgui.model.evidence.per_scores import per_scores
from metricsgui.model.evidence.scores import Scores
from metricsgui.model.intervals import interval
from metricsgui.model.measures import Measures
from metricsgui.model.metrics import METRICS
from metricsgui.model.metrics.thresholds import FLOORS
from metricsgui.model.scenario import Scenario
from metricsgui.model.studies.choosing.chosen import DRAWS, rechosen_at
from metricsgui.model.studies.choosing.pools import REPEATS, Pool
from metricsgui.model.studies.choosing.searches import PREVALENCE_FREE, Search, picked

FEWEST_CASES = 5  # of each class


class Validation(NamedTuple):
    held_out: Cells  # each case, called by the cut-off chosen without its fold; as measured
    value: float  # the rule's own criterion, of those cells at its prevalence
    spread: tuple[float, float]  # 95 % of the cut-offs chosen in resamples
    floor_limits: tuple[float, float] | None = None  # of the rate that has a floor
    safe: Threshold | None = None  # the best whose lower limit meets the floor


def search_of(analysis: Measures, rule: str, floor: float = 0.0) -> Search:
    """With only what bears on the rule, so that no other change asks for it again."""
    costs = analysis.scenario.costs
    return Search(
        rule,
        floor if rule in FLOORS else 0.0,
        None if rule in PREVALENCE_FREE else analysis.reweighting,
        (costs.fn, costs.fp) if costs and rule == "cost" else (1.0, 1.0),
        analysis.scenario.interval_method if rule in FLOORS else "wilson",
    )


def can_validate(scores: Scores) -> bool:
    return min(scores.cases.sizes) >= FEWEST_CASES


@per_scores
def validated(
    scores: Scores, search: Search, draws: int = DRAWS, with_safe: bool = True
) -> Validation | None:
    """None where a class is too small, or the search finds nothing.

    Finding a safe cut-off costs more than all the rest.
    """
    found = search.found(scores)
    if not (found and can_validate(scores)):
        return None
    cut = found[0]
    pool = search.pool(scores, cut)
    training, left_out = pool.folds
    called = picked(left_out, search.choices(pool, training, _floors(scores, search, training)))
    held_out = Cells.of(*np.sum(called[:4], axis=1) / REPEATS)
    spread = rechosen_at(scores, search, cut, draws).spread
    result = Validation(held_out, float(search.value(held_out.at(search.prevalence))), spread)
    if search.rule not in FLOORS:
        return result
    best = Threshold(cut, Basis.BEST, search.rule, search.floor)
    limits = _floor_limits(scores, search, best)
    if not with_safe:
        return result._replace(floor_limits=limits)
    safe = best if limits[0] >= search.floor else _safe(scores, search, pool)
    return result._replace(floor_limits=limits, safe=safe)


def _floors(scores: Scores, search: Search, training: Cells) -> Floats | None:
    """For each fold, so that its cut-off stands where that of all the cases does.

    90 % of 10 cases lets one go and 90 % of 9 none, which is another rule. The k-th of n cases
    leaves a share k/(n + 1) on average: the folds keep that, some rounding up and some down.
    """
    if search.rule not in ("sensitivity", "specificity") or scores.cases.weighted:
        return None
    side = search.rule == "specificity"
    cases, kept = scores.cases.sizes[side], (training.positives, training.negatives)[side][:, 0]
    share = math.ceil(round(search.floor * cases, 6)) / (cases + 1)
    nudges = np.random.default_rng(2).permutation(np.linspace(0.01, 0.99, len(kept)))
    return floats(np.minimum((share * (kept + 1) - nudges) / kept, 1))


def _floor_limits(scores: Scores, search: Search, rule: Threshold) -> tuple[float, float]:
    """The very interval that the floored rate shows once that cut-off is in force."""
    scenario = Scenario(
        (Classifier(scores, rule=rule),),
        prevalence=search.prevalence,
        interval_method=search.interval_method,
    )
    found = interval(Measures(scenario, 0), search.rule)
    return (found.low, found.high) if isinstance(found, Interval) else (0, 1)


def _least_likely(scores: Scores, search: Search, se: float, sp: float) -> float:
    """A quick lower limit of the floored rate, with one case of each class given up."""
    positives, negatives = scores.cases.sizes
    tp, tn = max(se * positives - 1, 0), max(sp * negatives - 1, 0)
    if search.rule != "ppv":
        return wilson(*((tp, positives) if search.rule == "sensitivity" else (tn, negatives)))[0]
    prevalence = scores.cells_at(0).at(search.prevalence).prevalence
    shift = logit(prevalence) - logit(positives / (positives + negatives))
    return float(expit(logit(wilson(tp, tp + negatives - tn)[0]) + shift))


def _safe(scores: Scores, search: Search, pool: Pool) -> Threshold | None:
    """Its `floor` is the rate that it shows, so that the same search finds it again."""
    cells = pool.cells.at(search.prevalence)
    merit, shown = search.merit(cells)[:-1], METRICS[search.rule](cells).tolist()
    rates = list(zip(cells.sensitivity.tolist(), cells.specificity.tolist(), strict=True))
    likely = (
        column
        for column in (-merit).argsort(kind="stable")[: (merit >= 0).sum()]
        if _least_likely(scores, search, *rates[column]) >= search.floor
    )
    for place, column in enumerate(likely):
        if place.bit_count() > 1:  # each trial resamples, so they are taken ever further apart
            continue
        cut = search._replace(floor=shown[column]).found(scores)[0]
        rule = Threshold(cut, Basis.BEST, search.rule, shown[column])
        if _floor_limits(scores, search, rule)[0] >= search.floor:
            return rule
    return None
