"""DeLong's variance of a ROC area.

A case's placement is the share of the other class that it beats, ties counting half. The area is
the mean placement of either class, and its variance follows from their spread.
"""

from __future__ import annotations

import math

import numpy as np

from metricsgui.model.base.confusion import Floats
from metricsgui.model.evidence.per_scores import per_scores
from metricsgui.model.evidence.scores import Scores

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
    return float(of_positives / (m * (up - 1))), float(of_negatives / (n * (down - 1)))


def squares(counts: Floats, deviations: Floats) -> float:
    return float(np.einsum("i,i,i", counts, deviations, deviations))
