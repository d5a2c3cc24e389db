"""Sensitivity and specificity at a cut-off that was chosen on the same cases."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from metricsgui.model.base.confusion import Floats, expit, logit
from metricsgui.model.base.proportions import TAIL
from metricsgui.model.evidence.per_scores import per_scores
from metricsgui.model.evidence.scores import Scores
from metricsgui.model.measures import Measures
from metricsgui.model.studies.choosing.pools import Pool
from metricsgui.model.studies.choosing.searches import PREVALENCE_FREE, Search, picked, rough_pool

DRAWS = 400
_RATES = ("sensitivity", "specificity")
_SHIFTS = np.linspace(-12, 12, 241)  # of the log-odds of the prevalence


class Rechosen(NamedTuple):
    """What choosing again in each resample shows."""

    optimism: tuple[float, float]  # Harrell's, of sensitivity and of specificity
    spread: tuple[float, float]  # 95 % of the cut-offs; infinite where nobody is called positive


def corrected_rates(analysis: Measures) -> tuple[float, float] | None:
    """Sensitivity and specificity less their optimism. None unless the cut-off was chosen here."""
    if (made_of := analysis.test.combination) and made_of.optimism and analysis.has_both_classes:
        return _less(analysis, made_of.optimism)
    # A group shares the optimism of the whole sample, which chose the cut-off.
    scores, rule = analysis.test.chooser.scores, analysis.test.rule_in_force
    if not (scores and rule and analysis.test.chosen_here):
        return None
    if not analysis.has_both_classes or math.isinf(rule.value):
        return None
    if rule.criterion == "npv":  # a floor on precision, before the classes were swapped
        mirrored = corrected_rates(analysis.swapped)
        return mirrored and (mirrored[1], mirrored[0])
    costs = analysis.scenario.costs if rule.criterion == "cost" else None
    search = Search(rule.criterion, rule.floor, None, (costs.fn, costs.fp) if costs else (1, 1))
    return _less(analysis, _optimism(scores, search, rule.value))


def _less(analysis: Measures, optimisms: tuple[float, float]) -> tuple[float, float]:
    se, sp = (
        min(max(analysis[rate].value - optimism, 0), 1)
        for rate, optimism in zip(_RATES, optimisms, strict=True)
    )
    return se, sp


def rechosen_at(scores: Scores, search: Search, cut: float, draws: int = DRAWS) -> Rechosen:
    """Kept, since validating a floor and then bounding its rate ask for the same."""
    return _kept(
        scores, Search(search.rule, search.floor, search.prevalence, search.costs), cut, draws
    )


@per_scores
def _kept(scores: Scores, search: Search, cut: float, draws: int) -> Rechosen:
    return rechosen(search.pool(scores, cut), search, cut, draws)


def rechosen(pool: Pool, search: Search, cut: float, draws: int = DRAWS) -> Rechosen:
    samples = pool.resamples(draws)
    choices = search.choices(pool, samples)

    def gains(columns: np.ndarray) -> Floats:
        """How much better each resample looks than the sample does, at its column."""
        seen = picked(samples, columns)
        return np.array([getattr(seen, r) - getattr(pool.cells, r)[columns] for r in _RATES])

    # At a fixed cut-off the gain is zero on average: taking it away only removes noise.
    fixed = np.full(draws, pool.column_of(cut))
    se, sp = (gains(choices) - gains(fixed)).mean(axis=1).tolist()
    outside = int(TAIL * draws)
    low, high = np.sort(np.append(pool.cuts[choices], cut))[[outside, -1 - outside]].tolist()
    return Rechosen((se, sp), (min(low, cut), max(high, cut)))


@per_scores
def _optimism(scores: Scores, search: Search, cut: float) -> tuple[float, float]:
    if search.rule not in PREVALENCE_FREE and cut not in search.found(scores):
        search = search._replace(prevalence=_prevalence_behind(scores, search, cut))
    return rechosen_at(scores, search, cut).optimism


def _prevalence_behind(scores: Scores, search: Search, cut: float) -> float:
    """One at which the search finds that cut-off.

    The slider may have moved since it was chosen, and must not move these limits.
    """
    pool = rough_pool(scores, cut)
    even = logit(pool.cells.prevalence[0]) - math.log(search.costs[0] / search.costs[1])
    prevalences = expit(even + _SHIFTS)
    merit = search.merit(pool.cells.at(prevalences[:, None]))
    column = pool.column_of(cut)
    better = (merit > merit[:, [column]]).sum(axis=1) + np.isinf(merit[:, column]) * len(pool.cuts)
    fitting = prevalences[better == better.min()]
    return float(fitting[len(fitting) // 2])
