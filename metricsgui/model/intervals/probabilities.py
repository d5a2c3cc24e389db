"""The intervals of the Brier score, the log loss and the measures of calibration.

To first order each is a mean over the cases, of one term for a positive and another for a
negative. A small sample often lacks the rare case with a large term, so the variance is the larger
of two: that of the outcomes seen, and that of the outcomes which the probabilities foretell.
"""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from metricsgui.model.base.confusion import Floats, expit
from metricsgui.model.base.limits import Interval, Lack, Method, NoInterval, around
from metricsgui.model.base.normal import Z95
from metricsgui.model.base.student import t95
from metricsgui.model.evidence import calibration, weighting
from metricsgui.model.evidence.per_scores import per_scores
from metricsgui.model.evidence.scores import Scores

TEMPERED = 0.9  # of the stated log-odds: the log loss of an overconfident model has a long tail
_CLEAR_GAP = 4  # standard errors, beyond which noise cannot have turned a bin's gap around


class _Term(NamedTuple):
    """Among the cases of one class."""

    mean: float
    variance: float
    heavy: tuple[float, float, float]  # the means of heaviness times 1, the deviation, its square

    @staticmethod
    def of(terms: Floats, masses: Floats, heaviness: Floats) -> _Term:
        shares = masses / (masses.sum() or 1)
        mean = float(shares @ terms)
        deviations, heavy = terms - mean, shares * heaviness
        moments = float(heavy.sum()), float(heavy @ deviations), float(heavy @ deviations**2)
        return _Term(mean, float(shares @ deviations**2), moments)

    def spread(self, centre: float) -> float:
        """The mean square about it: the sandwich's, where the heavy cases are the unusual ones."""
        off, (total, lean, square) = self.mean - centre, self.heavy
        plain = self.variance + off**2
        heavy = square + 2 * off * lean + off**2 * total
        return heavy if heavy > weighting.CLEAR * plain else plain


_Pair = tuple[Floats, Floats]
_Outcomes = tuple[_Term, _Term]  # of the positives and of the negatives


def brier(scores: Scores, prevalence: float | None) -> Interval | NoInterval:
    return _of_loss(scores, prevalence, calibration.brier(scores, prevalence), squared=True)


def log_loss(scores: Scores, prevalence: float | None) -> Interval | NoInterval:
    return _of_loss(scores, prevalence, calibration.log_loss(scores, prevalence), squared=False)


def slope(scores: Scores, prevalence: float | None) -> Interval | NoInterval:
    return _of_line(scores, prevalence, True)


def intercept(scores: Scores, prevalence: float | None) -> Interval | NoInterval:
    return _of_line(scores, prevalence, False)


def observed_over_expected(scores: Scores, prevalence: float | None) -> Interval | NoInterval:
    """Symmetric on the log scale."""
    observed, expected = calibration.by_equal_bins(scores, prevalence).sum(axis=1)
    if not observed or min(scores.cases.sizes) < 2:
        return NoInterval(Lack.TOO_FEW_CASES)
    ratio, risks = observed / expected, calibration.pooled(scores)[0].risks
    both = _by_outcome(scores, (1 - ratio * risks, -ratio * risks))
    error = math.sqrt(max(_variance(scores, prevalence, each) for each in both)) / observed
    factor = math.exp(min(t95(min(scores.cases.sizes) - 1) * error, 700))
    return around(ratio, ratio / factor, ratio * factor, Method.LOG_T)


def ece(scores: Scores, prevalence: float | None) -> Interval | NoInterval:
    """Noise in a bin counts as a gap whichever way it falls, so the estimate runs high.

    The lower limit takes off all that noise could have added. The upper one needs no allowance.
    """
    if min(scores.cases.sizes) < 2:
        return NoInterval(Lack.TOO_FEW_CASES)
    gaps = np.abs(np.subtract(*calibration.by_equal_bins(scores, prevalence)))
    variances = np.array(
        [max(_variance(scores, prevalence, each) for each in both) for both in _bin_gaps(scores)]
    )
    folded = variances[gaps**2 < _CLEAR_GAP**2 * variances]  # their noise is half-normal
    bias = np.sqrt(2 / np.pi * folded).sum()
    reach, value = t95(min(scores.cases.sizes) - 1), float(gaps.sum())
    low = value - bias - reach * math.sqrt(variances.sum() - 2 / np.pi * folded.sum())
    high = value + reach * math.sqrt(variances.sum())
    return around(value, max(low, 0), min(high, 1), Method.LESS_NOISE)


@per_scores
def _bin_gaps(scores: Scores) -> list[list[_Outcomes]]:
    points = calibration.pooled(scores)[0]
    bins = calibration.ECE_EDGES.searchsorted(points.risks.round(15), "right")
    members = bins == np.arange(len(calibration.ECE_EDGES) + 1)[:, None]
    return [
        _by_outcome(scores, (each * points.complements, each * -points.risks)) for each in members
    ]


def _by_outcome(scores: Scores, terms: _Pair) -> list[_Outcomes]:
    points, positives, negatives = calibration.pooled(scores)
    chances = points.risks, points.complements
    return _seen_and_foretold(scores, terms, (positives, negatives), chances)


def _of_loss(
    scores: Scores, prevalence: float | None, mean: float, squared: bool
) -> Interval | NoInterval:
    variance = max(_variance(scores, prevalence, each) for each in _losses(scores, squared))
    return of_mean_loss(mean, variance, sum(scores.cases.sizes), 1 if squared else math.inf)


def of_mean_loss(mean: float, variance: float, cases: float, most: float) -> Interval | NoInterval:
    """Symmetric on the log scale, since losses are positive and skewed."""
    if cases < 2:
        return NoInterval(Lack.TOO_FEW_CASES)
    if not mean:
        return NoInterval(Lack.NO_VARIATION)
    reach = t95(cases - 1) * math.sqrt(variance * cases / (cases - 1)) / mean
    # A loss of exactly 0 in every case but one could be any multiple of this one.
    high = mean * math.exp(reach) if reach < 700 else math.inf
    return around(mean, mean * math.exp(-reach), min(high, most), Method.LOG_T)


@per_scores
def _losses(scores: Scores, squared: bool) -> list[_Outcomes]:
    points, positives, negatives = calibration.pooled(scores)
    if squared:
        terms = points.complements**2, points.risks**2
    else:  # a certain mistake has no mass here, or the loss would be infinite and have no interval
        up, down = (-np.log(np.where(p > 0, p, 1)) for p in points[:2])
        terms = up, down
    foretold = points.log_odds * (1 if squared else TEMPERED)
    chances = expit(foretold), expit(-foretold)
    return _seen_and_foretold(scores, terms, (positives, negatives), chances)


@per_scores
def _of_line(scores: Scores, prevalence: float | None, free_slope: bool) -> Interval | NoInterval:
    """Wald's. A case's term is its pull on the coefficient."""
    points, positives, negatives = calibration.pooled(scores)
    up, down = calibration.case_weights(scores, prevalence)
    positives, negatives = up * positives, down * negatives
    line, log_odds = calibration.line(scores, prevalence, free_slope), points.log_odds
    finite = np.isfinite(log_odds)
    log_odds = np.where(finite, log_odds, 0)
    fitted = np.where(finite, expit(line[0] + line[1] * log_odds), points.risks)
    information = (positives + negatives) * fitted * (1 - fitted)
    if not information.any():
        return NoInterval(Lack.NO_VARIATION)
    lever = np.where(finite, 1.0, 0.0)
    if free_slope:
        lever *= log_odds - information @ log_odds / information.sum()
    curvature = information @ lever**2
    terms = lever * (1 - fitted), -lever * fitted
    both = _seen_and_foretold(scores, terms, (positives, negatives), (fitted, 1 - fitted))
    error = math.sqrt(max(_variance(scores, prevalence, each) for each in both))
    # The intercept's error rests on the smaller class. The slope's holds without that allowance.
    reach = Z95 if free_slope else t95(max(min(scores.cases.sizes) - 1, 1))
    estimate, margin = float(line[1 if free_slope else 0]), reach * error / (curvature or math.inf)
    return around(estimate, estimate - margin, estimate + margin, Method.WALD)


def _seen_and_foretold(
    scores: Scores, terms: _Pair, masses: _Pair, chances: _Pair
) -> list[_Outcomes]:
    everybody = masses[0] + masses[1]
    foretold = everybody * chances[0], everybody * chances[1]
    heavy = weighting.at_risks(scores, calibration.pooled(scores)[0].risks)
    return [
        (_Term.of(terms[0], up, heavy[0]), _Term.of(terms[1], down, heavy[1]))
        for up, down in (masses, foretold)
    ]


def _variance(scores: Scores, prevalence: float | None, outcomes: _Outcomes) -> float:
    """Of the mean term. A prevalence that is measured adds its own doubt."""
    (positives, negatives), (m, n) = outcomes, scores.cases.sizes
    if not (m and n):
        return max(positives.variance, negatives.variance) / (m + n)
    share = calibration.case_weights(scores, prevalence)[0] * scores.positives.total
    overall = share * positives.mean + (1 - share) * negatives.mean
    up, down = (each.spread(overall if prevalence is None else each.mean) for each in outcomes)
    return share**2 * up / m + (1 - share) ** 2 * down / n
