"""A few thousand weighted points that stand for millions of probabilities in any smooth sum.

The scores are cut into narrow runs, and each run is replaced by the two points that have its
count, mean, variance and skewness (Gauss's rule). The error falls with the fourth power of a run's
width, which leaves about 10⁻⁹. A class with few distinct scores is kept as it is.
"""

from __future__ import annotations

from itertools import pairwise, starmap
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from metricsgui.model.base.confusion import Floats, expit
from metricsgui.model.evidence.tally import Tally

_KEPT_WHOLE = 2000
_RUNS_PER_LOG_ODDS = 16
_GRID = expit(np.arange(-745, 37, 1 / _RUNS_PER_LOG_ODDS))  # all that float64 tells from 0 and 1
_BATCH = 1 << 14  # scores at a time, in whole runs, so that they stay in the processor's cache


class Points(NamedTuple):
    risks: Floats
    complements: Floats  # 1 − risk, which subtraction would lose near 1
    counts: Floats

    @property
    def log_odds(self) -> Floats:
        with np.errstate(divide="ignore"):
            return np.log(self.risks) - np.log(self.complements)


def condense(tally: Tally, sign: int) -> Points:
    """Of a class's `sign · score`, for scores in 0..1."""
    if len(tally.scores) <= _KEPT_WHOLE:
        starts, offsets, counts = tally.scores, np.zeros_like(tally.scores), tally.counts
    else:
        starts, offsets, counts = _two_per_run(tally, _edges(tally.scores, sign))
    # A risk is the score itself, or 1 − score where low scores mean positive.
    zero = 0 if sign > 0 else -1
    return Points(starts - zero + offsets, zero + 1 - starts - offsets, counts)


def _edges(scores: Floats, sign: int) -> NDArray[np.intp]:
    """Runs are narrow in log-odds, hold few of the scores, and shrink to one score at the ends."""
    size = len(scores)
    grid = _GRID[slice(*_GRID.searchsorted(np.sort(sign * scores[[0, -1]]), "right"))]
    tail = np.geomspace(1, size / 32, 40)
    places = [scores.searchsorted(sign * grid), np.linspace(0, size, 129), tail, size - tail]
    return np.unique(np.concatenate(places).round().astype(np.intp))


def _two_per_run(tally: Tally, edges: NDArray[np.intp]) -> tuple[Floats, Floats, Floats]:
    """Each point as its run's first score, an offset from it, and a count."""
    starts = tally.scores[edges[:-1]]
    widths, totals = tally.scores[edges[1:] - 1] - starts, np.diff(tally.below[edges])
    moments = np.zeros((len(starts), 3))
    lengths, scales = np.diff(edges), np.where(widths > 0, widths, 1)
    batches = np.flatnonzero(np.diff(edges[:-1] // _BATCH, prepend=-1, append=-1))
    for runs in starmap(slice, pairwise(batches)):
        first, end = edges[runs.start], edges[runs.stop]
        places = tally.scores[first:end] - starts[runs].repeat(lengths[runs])
        places /= scales[runs].repeat(lengths[runs])
        terms = tally.weighted(places, first, end)
        for power in range(3):
            terms = terms * places if power else terms
            moments[runs, power] = np.add.reduceat(terms, edges[runs] - first)
    mean, second, third = moments.T / totals
    variance = second - mean**2
    spread = variance > 1e-14
    lean = np.divide(
        third - 3 * mean * variance - mean**3, 2 * variance, np.zeros_like(mean), where=spread
    )
    reach = np.sqrt(lean**2 + np.where(spread, variance, 0))
    lower_share = 0.5 + np.divide(lean, 2 * reach, np.zeros_like(mean), where=spread)
    offsets = np.clip([mean + lean - reach, mean + lean + reach], 0, 1) * widths
    counts = np.array([lower_share, 1 - lower_share]) * totals
    return np.tile(starts, 2), offsets.ravel(), counts.ravel()
