"""The intervals of PR-AUC, and of any metric of scores that has no method of its own."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from metricsgui.model.base.confusion import Floats
from metricsgui.model.base.limits import Interval, Lack, Method, NoInterval, around, percentiles
from metricsgui.model.base.proportions import wilson
from metricsgui.model.evidence.cases import Cases
from metricsgui.model.evidence.per_scores import per_scores
from metricsgui.model.evidence.scores import Scores
from metricsgui.model.intervals.groups import Draws, Groups, groups_of
from metricsgui.model.intervals.resampled import DRAWS, Plan
from metricsgui.model.metrics import Metric

_Singles = NDArray[np.float32]


class _Steps(NamedTuple):
    """The PR curves of many draws, a column each. Precision is 1 / (1 + odds · ratio)."""

    gains: _Singles  # of recall
    ratios: _Singles  # FPR / Se

    @staticmethod
    def of(groups: Groups, positives: Floats, negatives: Floats, *spares: Floats) -> list[_Steps]:
        """For each of `spares`, with that many negatives above every score in each draw."""
        steps = np.flatnonzero(groups.positives)
        gains, alarms = positives.T[steps].astype(np.float32), negatives.T.astype(np.float32)
        tp, passed = _running(gains), _running(alarms)
        m, n, fp = tp[-1].copy(), passed[-1], passed[steps]
        # The average positive has half of its group ahead of it; in a tie, all of it.
        behind = groups.pooled[steps, None].astype(np.float32) / 2
        tp -= behind * np.maximum(gains - 1, 0)
        fp -= behind * alarms[steps]
        np.maximum(tp, 1e-12, out=tp)
        gains /= m
        added = (spare.T.astype(np.float32) for spare in spares)
        return [_Steps(gains, (fp + spare) / tp * (m / (n + spare))) for spare in added]

    def areas(self, odds: Floats | float) -> Floats:
        """`odds` are against a positive."""
        even = np.clip(1 / np.maximum(odds, 1e-30), 1e-30, None).astype(np.float32)
        parts = self.ratios + even
        np.divide(self.gains, parts, out=parts)
        found: Floats = parts.sum(axis=0).astype(np.float64) * even
        return found


def _running(rows: _Singles) -> _Singles:
    """`cumsum(axis=0)`, which takes eight times as long."""
    sums = rows.copy()
    for last, row in pairwise(sums):
        row += last
    return sums


class _Curves(NamedTuple):
    plain: _Steps
    unlucky: _Steps  # with half a negative above every score
    odds: Floats  # each draw's odds against a positive, over the sample's

    @staticmethod
    def of(groups: Groups, drawn: Draws) -> _Curves:
        positives, negatives, _, spare = drawn
        odds = negatives.sum(axis=1) / positives.sum(axis=1)
        plain, unlucky = _Steps.of(groups, positives, negatives, np.zeros_like(spare), spare)
        return _Curves(plain, unlucky, odds * groups.positives.sum() / groups.negatives.sum())


@per_scores
def pr_area(scores: Scores, prevalence: float | None, plan: Plan) -> Interval | NoInterval:
    """The outer limits of the bootstrap, and of Wilson's interval as if it were a proportion."""
    if prevalence == 1:
        return NoInterval(Lack.NO_VARIATION)
    area, groups, m = float(scores.pr_auc(prevalence)), groups_of(scores), scores.cases.sizes[0]
    odds = scores.negatives.total / scores.positives.total
    if prevalence is not None:
        odds = (1 - prevalence) / prevalence
    batches: Iterable[_Curves] = (_Curves.of(groups, drawn) for drawn in groups.batches(plan))
    if plan.draws <= DRAWS:
        batches = [_kept_curves(scores, plan)]
    lows, highs, reweighted = [], [], prevalence is not None or scores.cases.weighted
    for curves in batches:
        each = odds * curves.odds if prevalence is None else odds
        highs.append(curves.plain.areas(each))
        lows.append(curves.unlucky.areas(each) if reweighted else highs[-1])
    shift = area - _own_curve(scores).areas(odds).item()
    drawn = percentiles(
        area, np.hstack(lows) + shift, np.hstack(highs) + shift, Method.BAYESIAN_BOOTSTRAP
    )
    chance = min(prevalence or 0, area)  # a prevalence that is known puts no doubt on this much
    beyond = wilson((area - chance) / (1 - chance or 1) * m, m)
    low, high = (chance + (1 - chance) * end for end in beyond)
    if isinstance(drawn, Interval):
        low, high = max(min(low, drawn.low), 0), min(max(high, drawn.high), 1)
    return around(area, low, high, Method.BOOTSTRAP_WILSON)


@per_scores
def _kept_curves(scores: Scores, plan: Plan) -> _Curves:
    """They serve for every prevalence, so a drag draws nothing."""
    groups = groups_of(scores)
    return _Curves.of(groups, next(groups.batches(plan)))


@per_scores
def _own_curve(scores: Scores) -> _Steps:
    groups = groups_of(scores)
    return _Steps.of(groups, groups.positives[None], groups.negatives[None], np.zeros((1, 1)))[0]


def draws_per_limit(plan: Plan) -> int:
    """Fewer, for a metric that must be worked out draw by draw."""
    return max(plan.draws // 5, 40)


@per_scores
def any_metric(
    scores: Scores, metric: Metric, prevalence: float | None, plan: Plan
) -> Interval | NoInterval:
    """The outer limits of two bootstraps, with the spare half cases at one end and at the other."""
    measure, groups = metric.of_ranking or metric.of_probabilities, groups_of(scores)
    assert measure
    truth, values = np.repeat([True, False], len(groups.scores)), np.tile(groups.scores, 2)
    sides = scores.positives.total, scores.negatives.total
    up, down = np.divide(sides, scores.cases.sizes) / sum(sides)  # the weight of an effective case

    def value(positives: Floats, negatives: Floats) -> float:
        weights = np.append(up * positives, down * negatives)
        kept = weights > 1e-30
        cases = Cases(truth[kept], weights=weights[kept])
        cases.sizes = scores.cases.sizes
        return float(measure(Scores(cases, values[kept], scores.lower_is_positive), prevalence))

    unlucky: list[float] = []
    lucky: list[float] = []
    for batch in groups.batches(plan._replace(draws=draws_per_limit(plan))):
        for positives, negatives, spare_positive, spare_negative in zip(*batch, strict=True):
            for found, end in ((unlucky, -1), (lucky, 0)):
                own, other = positives.copy(), negatives.copy()
                own[end] += spare_positive[0]
                other[-1 - end] += spare_negative[0]
                found.append(value(own, other))
    estimate = float(measure(scores, prevalence))
    shift = estimate - value(groups.positives, groups.negatives)
    both = np.clip(np.add([unlucky, lucky], shift), metric.low, metric.high)
    return percentiles(estimate, both.min(axis=0), both.max(axis=0), Method.BAYESIAN_BOOTSTRAP)
