"""The difference of two partial areas, on the same cases or on independent samples."""

from __future__ import annotations

import math

import numpy as np

from metricsgui.model.base.confusion import Floats, floats
from metricsgui.model.base.limits import Interval
from metricsgui.model.comparing.gaps import Gap, recovered
from metricsgui.model.comparing.thinning import thinned
from metricsgui.model.evidence.partial_area import credit, edge_of, partial_area
from metricsgui.model.evidence.scores import Scores
from metricsgui.model.evidence.tally import Tally
from metricsgui.model.intervals.partial import partial_limits
from metricsgui.model.intervals.resampled import Plan

_USUAL = Plan()
_ROUNDING = 1e-28  # of a variance


def gap(a: Scores, b: Scores, paired: bool, reach: float, plan: Plan = _USUAL) -> Gap:
    """MOVER on each area's own limits. Each class must have two cases."""
    ends = []
    for scores in (a, b):
        limits = partial_limits(scores, reach, plan)
        if not isinstance(limits, Interval):
            return Gap.of(np.nan, np.nan, np.nan)
        ends.append((partial_area(scores, reach), limits.low, limits.high))
    return recovered(ends[0], ends[1], _correlation(a, b, reach) if paired else 0.0)


def _correlation(a: Scores, b: Scores, reach: float) -> float:
    """From each case's influence. It may rest on a few cases, which can agree by luck."""
    covariance = np.zeros((2, 2))
    for positive, influence in ((True, _of_positives), (False, _of_negatives)):
        rows = thinned((a, b), positive)
        pulls = np.array(
            [influence(x, x.sign * row, reach) for x, row in zip((a, b), rows.values, strict=True)]
        )
        covariance += rows.covariance(pulls[:, None], pulls[None])
    if covariance.diagonal().min() < _ROUNDING:
        return 0.0
    spread = math.sqrt(covariance[0, 0] * covariance[1, 1])
    deciding = min(a.cases.sizes[0], a.cases.sizes[1] * reach)
    return float(covariance[0, 1] / spread * max(1 - 3 / deciding, 0))


def _shares(tally: Tally, signed: Floats) -> tuple[Floats, Floats]:
    """Of the class above each score, and tied with it or above."""
    above, from_here = (tally.under(each) for each in (np.nextafter(signed, np.inf), signed))
    return 1 - above / tally.total, 1 - from_here / tally.total


def _of_positives(scores: Scores, signed: Floats, reach: float) -> Floats:
    return credit(*_shares(scores.negatives, signed), reach)


def _of_negatives(scores: Scores, signed: Floats, reach: float) -> Floats:
    """One more negative sets back the positives between its own score and the end of the reach."""
    within = np.maximum(signed, edge_of(scores, reach))
    return floats(np.mean(_shares(scores.positives, within), axis=0))
