"""A smooth calibration curve: a bell-shaped bin that glides along the stated log-odds.

Each place gives the bin's mean stated probability against its observed share. For true
probabilities those agree however wide the bin is, so smoothing never makes up a fault.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from metricsgui.model.base.confusion import Floats, expit, logit
from metricsgui.model.evidence import calibration
from metricsgui.model.evidence.per_scores import per_scores
from metricsgui.model.evidence.scores import Scores

_PLACES = 50  # evenly in the probability, and as many again in its log-odds
_SUREST = 16  # log-odds; surer probabilities, 0 and 1 among them, are binned there
_NARROWING = 0.3  # faster than the usual 1/5, so that the bias stays small beside the band
_FEWEST_CASES = 5  # in a bin, or the curve stops
_CONTINUITY = 0.5  # of a case: Wilson's interval alone misses too often where events are few


class SmoothCurve(NamedTuple):
    """With a pointwise 95 % band. Empty where the cases or the distinct values are too few."""

    predicted: Floats
    observed: Floats
    low: Floats
    high: Floats


def smooth_curve(scores: Scores, prevalence: float | None) -> SmoothCurve:
    """Another prevalence moves each stated probability's observed odds by one factor."""
    graded = len(scores.stops) <= calibration.MOST_GRADES + 1  # nothing lies between its dots
    if graded or not (
        all(scores.cases.sizes) and all(calibration.case_weights(scores, prevalence))
    ):
        return SmoothCurve(*np.empty((4, 0)))
    sums = _gliding(scores).T
    predicted = calibration.reweighted(scores, None, sums)[0]
    return SmoothCurve(predicted, *calibration.reweighted(scores, prevalence, sums)[1:])


@per_scores
def _gliding(scores: Scores) -> Floats:
    """A row for each place, as `calibration.reweighted` takes it."""
    points, positives, negatives = calibration.pooled(scores)
    up, down = calibration.to_cases(scores)
    positives, negatives = up * positives, down * negatives
    log_odds, cases = points.log_odds.clip(-_SUREST, _SUREST), positives + negatives
    low, high = log_odds.min(), log_odds.max()
    even = logit(np.linspace(expit(low), expit(high), _PLACES))
    places = np.union1d(np.linspace(low, high, _PLACES), even)
    bells = np.exp(-0.5 * ((places[:, None] - log_odds) / _width(log_odds, cases)) ** 2)
    bells = bells[bells @ cases >= 1]
    bells *= (bells @ cases / (bells**2 @ cases))[:, None]  # so that they add up to Kish's size
    sums = bells @ np.transpose(
        [positives, positives * points.risks, negatives, negatives * points.risks]
    )
    sums = sums[sums[:, 0] + sums[:, 2] >= _FEWEST_CASES]
    return np.hstack([sums, calibration.share_limits(scores, sums, _CONTINUITY)])


def _width(log_odds: Floats, cases: Floats) -> float:
    """By the cases whose outcome is in doubt, since the others say little about the curve."""
    information = cases * expit(log_odds) * expit(-log_odds)
    centre = np.average(log_odds, weights=information)
    spread = np.sqrt(np.average((log_odds - centre) ** 2, weights=information))
    return float(np.clip(spread / information.sum() ** _NARROWING, 0.02, 1.2))
