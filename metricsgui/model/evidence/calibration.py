"""How well scores in 0..1 serve as probabilities, reweighted to any prevalence.

A probability of exactly 0 or 1 counts in full in the Brier score and the log loss, which is
infinite if one is wrong. It has no log-odds, so the slope and the intercept leave it out.
"""

from __future__ import annotations

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from metricsgui.model.base.confusion import Floats, floats
from metricsgui.model.base.proportions import wilson
from metricsgui.model.evidence import logistic, weighting
from metricsgui.model.evidence.per_scores import per_scores
from metricsgui.model.evidence.quadrature import Points, condense
from metricsgui.model.evidence.scores import Scores
from metricsgui.model.evidence.tally import Tally

ECE_EDGES = np.arange(1, 10) / 10  # a probability on an edge is in the bin above it
MOST_GRADES = 11  # distinct probabilities that get a bin each
_BINS = 10
_WIDEST_BIN = 0.15
_CASES_TO_SPLIT = 50
_CASES_PER_BIN = 10  # the fewest to aim for


class Bin(NamedTuple):
    """Cases with neighbouring probabilities: what was predicted of them, and what happened."""

    predicted: float
    observed: float
    low: float
    high: float
    cases: float  # really observed


@per_scores
def points(scores: Scores) -> tuple[Points, Points]:
    return condense(scores.positives, scores.sign), condense(scores.negatives, scores.sign)


@per_scores
def pooled(scores: Scores) -> tuple[Points, Floats, Floats]:
    """Both classes' points, with the positives and the negatives at each."""
    own, other = points(scores)
    both = Points(*map(np.concatenate, zip(own, other, strict=True)))
    positives = np.append(own.counts, np.zeros_like(other.counts))
    return both, positives, both.counts - positives


def case_weights(scores: Scores, prevalence: float | None) -> tuple[float, float]:
    """Of one positive and of one negative. Those of all the cases add up to 1."""
    positives, negatives = scores.positives.total, scores.negatives.total
    if prevalence is None:
        return 1 / (positives + negatives), 1 / (positives + negatives)
    return prevalence / positives, (1 - prevalence) / negatives


def _mean_loss(scores: Scores, prevalence: float | None, squared: bool) -> float:
    (positives, negatives), total = points(scores), 0.0
    sides = positives, Points(negatives.complements, negatives.risks, negatives.counts)
    for (right, wrong, counts), weight in zip(sides, case_weights(scores, prevalence), strict=True):
        if weight:
            with np.errstate(divide="ignore"):
                total += weight * float(counts @ (wrong**2 if squared else -np.log(right)))
    return total


def brier(scores: Scores, prevalence: float | None) -> float:
    return _mean_loss(scores, prevalence, squared=True)


def log_loss(scores: Scores, prevalence: float | None) -> float:
    return _mean_loss(scores, prevalence, squared=False)


def observed_over_expected(scores: Scores, prevalence: float | None) -> float:
    observed, expected = by_equal_bins(scores, prevalence).sum(axis=1)
    with np.errstate(all="ignore"):
        return float(observed / expected)


def ece(scores: Scores, prevalence: float | None) -> float:
    observed, expected = by_equal_bins(scores, prevalence)
    return float(np.abs(observed - expected).sum())


def by_equal_bins(scores: Scores, prevalence: float | None) -> Floats:
    """The positives observed and expected in each of ten equal-width bins, per case in all."""
    (positives, their_risk), (_, other_risk) = _equal_bin_sums(scores)
    up, down = case_weights(scores, prevalence)
    return np.array([up * positives, up * their_risk + down * other_risk])


@per_scores
def _equal_bin_sums(scores: Scores) -> list[Floats]:
    # Rounded, or 1 − 0.7 would pass over a score of 0.3.
    edges = [-np.inf, *scores.sign * scores.risk(ECE_EDGES).round(15), np.inf]
    return [
        np.transpose([_sums(tally, ends, scores.sign) for ends in pairwise(edges)])
        for tally in (scores.positives, scores.negatives)
    ]


def slope(scores: Scores, prevalence: float | None) -> float:
    return float(line(scores, prevalence, True)[1])


def intercept(scores: Scores, prevalence: float | None) -> float:
    """With the slope held at 1."""
    return float(line(scores, prevalence, False)[0])


@per_scores
def line(scores: Scores, prevalence: float | None, free_slope: bool) -> Floats:
    """The intercept and slope of a logistic regression of the truth on the stated log-odds."""
    (positives, negatives), (up, down) = points(scores), case_weights(scores, prevalence)
    log_odds = np.concatenate([positives.log_odds, negatives.log_odds])
    weights = np.zeros((2, len(log_odds)))
    weights[0, : len(positives.counts)] = up * positives.counts
    weights[1, len(positives.counts) :] = down * negatives.counts
    finite = np.isfinite(log_odds)
    return logistic.fit(logistic.Sample(log_odds[finite], *weights[:, finite]), free_slope)


def certainties(scores: Scores) -> tuple[int, int]:
    """How many cases were given exactly 0 or 1, and how many of those wrongly."""
    never, always = (float(scores.risk(risk)) for risk in (0, 1))
    lowest, highest = scores.observed_at(scores.next_score(never, 1)), scores.observed_at(always)
    return lowest.fn + lowest.tn + highest.tp + highest.fp, lowest.fn + highest.fp


def bins(scores: Scores, prevalence: float | None) -> list[Bin]:
    """Tenths of the cases, split where wide, with Wilson's interval for each observed share."""
    if not all(case_weights(scores, prevalence)):
        return []
    sums = np.array(_bin_sums(scores)).reshape(-1, 4)
    sums = sums[sums[:, 0] + sums[:, 2] > 0]  # rounding can lose a bin of minute weights
    limits = share_limits(scores, sums)
    found = reweighted(scores, prevalence, np.hstack([sums, limits]).T).T.tolist()
    cases = (sums[:, 0] + sums[:, 2]).tolist()
    return [Bin._make([*row, size]) for row, size in zip(found, cases, strict=True)]


def share_limits(scores: Scores, sums: Floats, continuity: float = 0) -> Floats:
    """Wilson's, for bins given as rows of the positives' count and summed risk, and the negatives'.

    A class whose cases are heavier in a bin counts there as fewer.
    """
    counts = sums[:, [0, 2]]
    risks = (sums[:, 1] + sums[:, 3]) / counts.sum(axis=1)
    heavy = weighting.if_clear(weighting.at_risks(scores, risks)).T
    ends = [
        (
            wilson(max(events - continuity, 0), events + others)[0],
            wilson(events + min(continuity, others), events + others)[1],
        )
        for events, others in (counts / heavy).tolist()
    ]
    limits, odds = np.reshape(ends, (-1, 2)), heavy[:, :1] / heavy[:, 1:]
    return floats(odds * limits / (1 + (odds - 1) * limits))


def reweighted(scores: Scores, prevalence: float | None, sums: Floats) -> Floats:
    """Bins' stated and observed shares, and the limits of the observed one, at that prevalence.

    `sums` has rows for the positives' count and summed risk, the negatives', and the limits of the
    positives' share. Reweighting multiplies the odds of the share and of its limits alike.
    """
    up, down = np.divide(case_weights(scores, prevalence), to_cases(scores))
    positives, their_risk, negatives, other_risk = sums[:4]
    shares = np.vstack([positives / (positives + negatives), sums[4:]])
    predicted = (up * their_risk + down * other_risk) / (up * positives + down * negatives)
    return np.vstack([predicted, up * shares / (up * shares + down * (1 - shares))])


def to_cases(scores: Scores) -> tuple[float, ...]:
    """For each class, the cases that a unit of weight is worth: 1 without weights."""
    totals = scores.positives.total, scores.negatives.total
    return tuple(
        n / total if total else 1.0 for n, total in zip(scores.cases.sizes, totals, strict=True)
    )


@per_scores
def _bin_sums(scores: Scores) -> list[tuple[float, ...]]:
    """For each bin, the positives' count and summed risk, then the negatives'."""
    stops = scores.sign * scores.stops
    up, down = to_cases(scores)
    under = up * scores.positives.under(stops) + down * scores.negatives.under(stops)
    count = int(np.clip(under[-1] // _CASES_PER_BIN, 2, _BINS))
    if len(stops) > MOST_GRADES + 1:
        targets = np.linspace(0, under[-1], count + 1)
        edges = np.unique(np.abs(under - targets[:, None]).argmin(axis=1))
        stops = stops[_split_wide(edges, stops, under)]
    return [
        (
            *(up * x for x in _sums(scores.positives, ends, scores.sign)),
            *(down * x for x in _sums(scores.negatives, ends, scores.sign)),
        )
        for ends in pairwise(stops)
    ]


def _split_wide(edges: NDArray[np.intp], stops: Floats, under: Floats) -> list[int]:
    """With rare positives, one tenth of the cases would span nearly every probability."""
    found = [int(edges[0])]
    for end in edges[1:]:
        for index in range(found[-1] + 1, end):
            start = found[-1]
            enough = min(under[index] - under[start], under[end] - under[index]) >= _CASES_TO_SPLIT
            if enough and stops[index] - stops[start] >= _WIDEST_BIN:
                found.append(index)
        found.append(int(end))
    return found


def _sums(tally: Tally, ends: tuple[float, float], sign: int) -> tuple[float, float]:
    first, end = tally.scores.searchsorted(ends)
    cases = float(tally.below[end] - tally.below[first])
    values = tally.weighted(tally.scores[first:end], first, end)
    return cases, float(values.sum()) + (cases if sign < 0 else 0)
