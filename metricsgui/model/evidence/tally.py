"""One class's scores, sorted once with ties collapsed, so that any count is a binary search."""

from __future__ import annotations

from typing import NamedTuple
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import ArrayLike, NDArray

from metricsgui.model.base.chunks import marked
from metricsgui.model.base.confusion import Floats
from metricsgui.model.base.sorting import sorted_with_rows

_RUN = 4096
_SHARED_WITH = 200  # times fewer scores at most, or a small tally would keep a large array alive
_COUNTINGS: WeakValueDictionary[int, Floats] = WeakValueDictionary()


def _counting(size: int) -> Floats:
    """0, 1, 2… It is half of a tally's memory, so groups and rival models share one."""
    for reference in _COUNTINGS.valuerefs():
        if (known := reference()) is not None and size <= len(known) <= _SHARED_WITH * size:
            return known[:size]
    _COUNTINGS[size] = made = np.arange(size, dtype=np.float64)
    made.flags.writeable = False
    return made


class Tally(NamedTuple):
    scores: Floats  # distinct and ascending
    below: Floats  # cases under each score; one longer, so it ends with the total
    single: bool = False  # each score is one case

    @staticmethod
    def of(scores: Floats, counts: Floats | None = None) -> Tally:
        """Takes `scores` over: they are sorted in place."""
        if counts is None:
            scores.sort()
        else:
            if not counts.all():
                scores, counts = scores[counts > 0], counts[counts > 0]
            order, scores = sorted_with_rows(scores)
            counts = counts.take(order)
        is_edge = np.ones(len(scores) + 1, dtype=bool)
        np.not_equal(scores[1:], scores[:-1], out=is_edge[1:-1])
        if counts is None and is_edge.all():
            return Tally(scores, _counting(len(is_edge)), single=True)
        if counts is None:
            below = np.flatnonzero(is_edge).astype(np.float64)
        else:
            below = np.concatenate([[0.0], np.cumsum(counts)])[is_edge]
        return Tally(marked(scores, is_edge[:-1]), below)

    @property
    def total(self) -> float:
        return float(self.below[-1])

    @property
    def counts(self) -> Floats:
        return np.diff(self.below)

    def weighted(self, values: Floats, first: int, end: int) -> Floats:
        """Those of the scores from `first` to `end`, each times its cases."""
        return values if self.single else values * np.diff(self.below[first : end + 1])

    @property
    def mirrored(self) -> Tally:
        """The tally of the negated scores."""
        below = self.below if self.single else self.total - self.below[::-1]
        return Tally(-self.scores[::-1], below, self.single)

    def under(self, thresholds: ArrayLike) -> Floats:
        """Cases that score less than each threshold."""
        found: Floats = self.below[self.scores.searchsorted(thresholds)]
        return found

    def places_of(self, ascending: Floats) -> NDArray[np.intp]:
        """`searchsorted`, in runs: each searches only its own stretch, which stays in the cache."""
        places = np.empty(len(ascending), np.intp)
        for start in range(0, len(ascending), _RUN):
            run = ascending[start : start + _RUN]
            low, high = self.scores.searchsorted(run[[0, -1]])
            np.add(self.scores[low:high].searchsorted(run), low, out=places[start : start + _RUN])
        return places

    def quantiles(self, shares: Floats) -> Floats:
        """Observed scores at those shares of the class."""
        if not len(self.scores):
            return self.scores
        index = self.below.searchsorted(shares * self.total, side="right") - 1
        return self.scores[np.minimum(index, len(self.scores) - 1)]
