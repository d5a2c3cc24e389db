"""The corners of the ROC curve's convex hull: the few thresholds that can ever be best.

Cost, accuracy, Youden's J, F1, MCC and markedness are quasi-convex over the useful half of ROC
space, so each peaks at a corner. The corners depend on neither the prevalence nor the costs.
"""

import math

import numpy as np
from numpy.typing import NDArray

from metricsgui.model.base.confusion import Floats
from metricsgui.model.evidence.per_scores import per_scores
from metricsgui.model.evidence.ranking import Sweep
from metricsgui.model.evidence.scores import Scores

_SPLIT = 4  # parts into which the search divides a run of scores
_FIRST_RUNS = 256

Places = NDArray[np.intp]


@per_scores
def hull(scores: Scores) -> Sweep:
    """From the strictest threshold that misses nobody, to calling nobody. It needs both classes.

    No score in a run beats the misses of its first with the true negatives of its last. Runs
    that cannot rise above the hull so far are dropped, and the rest are split.
    """
    cuts, missed = scores.positives.scores, scores.positives.below
    under, negatives, nobody = scores.negatives_under_positives, scores.negatives, len(cuts)

    def cleared(places: Places) -> Floats:
        found = negatives.below.take(under.take(places, mode="clip"))
        return np.where(places < nobody, found, negatives.total)

    def above(corners: Places, first: Places, last: Places) -> Places:
        return first[cleared(last) > np.interp(missed[first], missed[corners], cleared(corners))]

    length = _SPLIT ** max(0, math.ceil(math.log(nobody / _FIRST_RUNS, _SPLIT)))
    corners, starts = np.array([0, nobody]), np.arange(0, nobody, length)
    while True:
        places = np.union1d(corners, above(corners, starts, starts))
        corners = places[_upper_chain(missed[places].tolist(), cleared(places).tolist())]
        if length == 1:
            break
        starts = above(corners, starts, starts + length - 1)
        length //= _SPLIT
        starts = (starts[:, None] + length * np.arange(_SPLIT)).ravel()
        starts = starts[starts < nobody]
    thresholds = scores.sign * np.append(cuts[corners[:-1]], np.inf) + 0.0
    return Sweep(thresholds, scores.cells_at(thresholds))


def _upper_chain(x: list[float], y: list[float]) -> list[int]:
    """Andrew's monotone chain, for ascending x."""
    chain: list[int] = []
    for new in range(len(x)):
        while len(chain) > 1:
            a, b = chain[-2:]
            if (y[b] - y[a]) * (x[new] - x[a]) > (y[new] - y[a]) * (x[b] - x[a]):
                break
            chain.pop()
        chain.append(new)
    return chain
