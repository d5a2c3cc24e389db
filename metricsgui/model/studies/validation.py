"""How a rule's cut-off does on cases that had no say in it, and how much it varies."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from metricsgui.model.base.confusion import Cells, Floats, expit, floats, logit
from metricsgui.model.base.proportions import wilson
from metricsgui.model.decision_rule import Basis, Threshold
from metricsgui.model.evidence.per_scores import per_scores
from metricsgui.model.evidence.scores import Scores
from metricsgui.model.measures import Measures
from metricsgui.model.metrics import METRICS
from metricsgui.model.metrics.thresholds import FLOORS
from metricsgui.model.studies.chosen import DRAWS, corrected_limits, rechosen
from metricsgui.model.studies.pools import REPEATS, Pool
from metricsgui.model.studies.searches import PREVALENCE_FREE, Search, picked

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
    )


def can_validate(scores: Scores) -> bool:
    return min(scores.cases.sizes) >= FEWEST_CASES


@per_scores
def validated(scores: Scores, search: Search, draws: int = DRAWS) -> Validation | None:
    """None where a class is too small, or the search finds nothing."""
    found = search.found(scores)
    if not (found and can_validate(scores)):
        return None
    cut = found[0]
    pool = search.pool(scores, cut)
    training, left_out = pool.folds
    called = picked(left_out, search.choices(pool, training, _floors(scores, search, training)))
    held_out = Cells.of(*np.sum(called[:4], axis=1) / REPEATS)
    optimism, spread = rechosen(pool, search, cut, draws)
    result = Validation(held_out, float(search.value(held_out.at(search.prevalence))), spread)
    if search.rule not in FLOORS:
        return result
    cells = scores.cells_at(cut)
    rates = float(cells.sensitivity), float(cells.specificity)
    limits = _Floored.of(scores, search).limits(rates, optimism)
    if limits[0] >= search.floor:
        safe: Threshold | None = Threshold(cut, Basis.BEST, search.rule, search.floor)
    else:
        safe = _safe(scores, search, pool)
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


class _Floored(NamedTuple):
    """The rate that a search holds above a floor."""

    metric: str
    sizes: tuple[float, float]
    shift: float  # in log-odds, from the prevalence of `sizes` to the one in force

    @staticmethod
    def of(scores: Scores, search: Search) -> _Floored:
        positives, negatives = sizes = scores.cases.sizes
        prevalence = scores.cells_at(0).at(search.prevalence).prevalence
        shift = logit(prevalence) - logit(positives / (positives + negatives))
        return _Floored(search.rule, sizes, float(shift))

    def limits(
        self, rates: tuple[float, float], optimism: tuple[float, float]
    ) -> tuple[float, float]:
        """From sensitivity and specificity, and how much too high each looks."""
        if self.metric != "ppv":
            side = ("sensitivity", "specificity").index(self.metric)
            return corrected_limits(rates[side], optimism[side], self.sizes[side])
        ends: list[float] = []
        for se, sp in (rates, (rates[0] - optimism[0], rates[1] - optimism[1])):
            tp, fp = max(se, 0) * self.sizes[0], max(1 - sp, 0) * self.sizes[1]
            ends += wilson(tp, tp + fp) if tp + fp else (0, 1)
        low, high = expit(logit([min(ends), max(ends)]) + self.shift).tolist()
        return low, high


def _safe(scores: Scores, search: Search, pool: Pool) -> Threshold | None:
    """One case of each class is allowed for the choice, which costs less than that on average.

    Its `floor` is the rate that it shows, so that the same search finds it again.
    """
    floored = _Floored.of(scores, search)
    one_case = 1 / floored.sizes[0], 1 / floored.sizes[1]
    cells = pool.cells.at(search.prevalence)
    merit = search.merit(cells)[:-1]
    rates = list(zip(cells.sensitivity.tolist(), cells.specificity.tolist(), strict=True))
    for column in (-merit).argsort(kind="stable")[: (merit >= 0).sum()]:
        if floored.limits(rates[column], one_case)[0] >= search.floor:
            shown = float(METRICS[search.rule](cells)[column])
            cut = search._replace(floor=shown).found(scores)[0]
            return Threshold(cut, Basis.BEST, search.rule, shown)
    return None
