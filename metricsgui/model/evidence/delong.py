"""DeLong's variance of a ROC area.

A case's placement is the share of the other class that it beats, ties counting half. The area is
the mean placement of either class, and its variance follows from their spread.
"""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import NDArray

from metricsgui.model.base.chunks import chunks, marked
from metricsgui.model.base.confusion import Floats
from metricsgui.model.base.sorting import sorted_with_rows
from metricsgui.model.base.threads import on_two_threads
from metricsgui.model.evidence.per_scores import per_scores
from metricsgui.model.evidence.scores import Scores

Ranks = NDArray[np.unsignedinteger | np.float64]

_ROWS_RANKED = 1 << 18  # of a class at a time, so that sorting them stays in the cache
CHUNK = 1 << 15  # scores at a time, so that the temporaries stay in the processor's cache


def smaller_class(scores: Scores) -> float:
    """Also the number of positive–negative pairs that share no case, and so are independent."""
    return min(scores.cases.sizes)


def variance(scores: Scores) -> float:
    """Of the area. nan unless each class has two cases."""
    return sum(variance_parts(scores))


@per_scores
def variance_parts(scores: Scores) -> tuple[float, float]:
    """What the positives and the negatives each add to the variance."""
    if smaller_class(scores) < 2:
        return math.nan, math.nan
    positives, negatives, area = scores.positives, scores.negatives, scores.roc_auc
    m, n = positives.total, negatives.total
    of_positives = of_negatives = passed = 0.0
    for start in range(0, len(positives.scores), CHUNK):
        below = positives.below[start : start + CHUNK + 1]
        index = scores.negatives_under_positives[start : start + CHUNK]
        tied = negatives.scores.take(index, mode="clip") == positives.scores[start:][:CHUNK]
        under, up_to = negatives.below.take(index), negatives.below.take(index + tied)
        of_positives += squares(np.diff(below), (under + up_to) / (2 * n) - area)
        # The negatives between two neighbouring positives all have one placement.
        between = under - np.append(passed, up_to[:-1])
        of_negatives += squares(between, 1 - area - below[:-1] / m)
        if tied.any():
            of_negatives += squares(up_to - under, 1 - area - (below[:-1] + below[1:]) / (2 * m))
        passed = up_to[-1]
    of_negatives += (n - passed) * area**2
    up, down = scores.cases.sizes
    parts = float(of_positives / (m * (up - 1))), float(of_negatives / (n * (down - 1)))
    if not (scores.cases.weighted and any(parts)):
        return parts
    heavy = [sandwich(scores, positive, ranks(scores, positive)) for positive in (True, False)]
    return max(parts[0], heavy[0]), max(parts[1], heavy[1])


def sandwich(scores: Scores, positive: bool, ranked: Ranks) -> float:
    """What a class adds to the variance when each of its rows pulls by its own weight.

    It exceeds what Kish's size gives if the heavy rows are the unusual ones, as when only some of
    the cases with low scores were verified.
    """
    rows, members = scores.cases.selection, scores.cases.truth == positive
    assert rows.masses is not None and rows.weights is not None
    masses, size = rows.masses[members], scores.cases.sizes[not positive]
    pairs = scores.positives.total * scores.negatives.total
    pulls = (ranked - np.average(ranked, weights=masses)) / (2 * pairs)
    return squares(masses * rows.weights[members], pulls) * size / (size - 1)


def squares(counts: Floats, deviations: Floats) -> float:
    return float(np.einsum("i,i,i", counts, deviations, deviations))


@per_scores
def ranks(scores: Scores, positive: bool) -> Ranks:
    """For each row of a class, twice the other class's cases below it, plus those that tie."""
    rivals = scores.negatives if positive else scores.positives
    kind = np.float64 if scores.cases.weighted else np.min_scalar_type(int(2 * rivals.total))
    members = scores.cases.truth == positive
    step = _ROWS_RANKED * len(members) // max(int(np.count_nonzero(members)), 1)

    def of_rows(start: int) -> Ranks:
        values = marked(scores.values[start : start + step], members[start : start + step])
        values *= scores.sign
        order, values = sorted_with_rows(values)  # searches made in order are several times faster
        found = np.empty(len(values), kind)
        for chunk in chunks(len(values)):
            index = rivals.places_of(values[chunk])
            tied = rivals.scores.take(index, mode="clip") == values[chunk]
            found[order[chunk]] = rivals.below.take(index) + rivals.below.take(index + tied)
        return found

    return np.concatenate([*on_two_threads(of_rows, range(0, len(members), step))])
