"""Cases pooled between candidate cut-offs, so that a resample or a fold is a row of counts."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from metricsgui.model.base.caching import cached_property
from metricsgui.model.base.confusion import Cells, Floats, floats
from metricsgui.model.evidence.scores import Scores

FOLDS, REPEATS = 10, 5
_LARGE, _CROWDED = 2000, 25  # cases of a class, and of a group


class PooledClass(NamedTuple):
    """One class: the cases under the first cut, then those from each cut to the next."""

    cases: NDArray[np.int64]
    each: Floats  # the weight of one case

    def resampled(self, random: np.random.Generator, draws: int) -> Floats:
        """Multinomial. In a large class its crowded groups are drawn as one, which is quicker.

        That one is then split by the normal law with the multinomial's covariance.
        """
        total, drawn = self.cases.sum(), np.zeros((draws, len(self.cases)))
        crowded = (self.cases >= _CROWDED) & (total > _LARGE)
        sparse, sizes = (self.cases > 0) & ~crowded, self.cases[crowded]
        shares = np.append(self.cases[sparse], sizes.sum()) / total
        counts = random.multinomial(total, shares, draws)
        drawn[:, sparse] = counts[:, :-1]
        if len(sizes):
            noise = random.standard_normal((draws, len(sizes))) * np.sqrt(sizes)
            rest = counts[:, -1:] - noise.sum(axis=1, keepdims=True)
            drawn[:, crowded] = np.maximum(noise + rest * (sizes / sizes.sum()), 0)
        return drawn * self.each

    def folded(self, random: np.random.Generator) -> NDArray[np.int64]:
        """The cases in each fold of each repeat, a row for each."""
        total, width = self.cases.sum(), len(self.cases)
        if total > _LARGE:  # each case takes a fold at random, which leaves them nearly even
            dealt = random.multinomial(self.cases, np.full(FOLDS, 1 / FOLDS), (REPEATS, width))
            return dealt.transpose(0, 2, 1).reshape(-1, width)
        folds = random.permuted(np.tile(np.arange(total) % FOLDS, (REPEATS, 1)), axis=1)
        rows = folds + FOLDS * np.arange(REPEATS)[:, None]
        places = rows * width + np.arange(width).repeat(self.cases)
        return np.bincount(places.ravel(), minlength=REPEATS * FOLDS * width).reshape(-1, width)


class Pool:
    """Cells have a column for each of `cuts`, which are positives' scores and then "nobody"."""

    def __init__(self, scores: Scores, ranks: NDArray[np.intp]) -> None:
        self.sign = scores.sign
        self.ranks = ranks  # among the positives' distinct scores, ascending
        self.cuts = scores.sign * np.append(scores.positives.scores[ranks], np.inf) + 0.0
        self.cells = scores.cells_at(self.cuts)
        masses = np.diff([self.cells.fn, self.cells.tn], prepend=0)
        cases = _effective(scores, self.cuts, masses) if scores.cases.weighted else masses.round()
        self.classes = [
            PooledClass(count.astype(np.int64), mass / np.maximum(count, 1))
            for count, mass in zip(cases, masses, strict=True)
        ]
        self._resamples: dict[int, Cells] = {}

    def column_of(self, cut: float) -> int:
        return int((self.sign * self.cuts).searchsorted(self.sign * cut))

    def resamples(self, draws: int) -> Cells:
        """A row for each draw of each class by itself. Kept, for the next rule that asks."""
        if draws not in self._resamples:
            random = np.random.default_rng(0)
            self._resamples[draws] = _cells(*(g.resampled(random, draws) for g in self.classes))
        return self._resamples[draws]

    @cached_property
    def folds(self) -> tuple[Cells, Cells]:
        """The cases to choose on, and those left out, with a row for each fold."""
        random = np.random.default_rng(1)
        pairs = [(groups, groups.folded(random)) for groups in self.classes]
        return (
            _cells(*((groups.cases - out) * groups.each for groups, out in pairs)),
            _cells(*(out * groups.each for groups, out in pairs)),
        )


def _effective(scores: Scores, cuts: Floats, masses: Floats) -> Floats:
    """A lone row stays one case of its own weight. Several count for Kish's share of them."""
    seen = [scores.observed_at(cut) for cut in cuts]
    rows = np.diff([[cells.fn for cells in seen], [cells.tn for cells in seen]], prepend=0)
    shares = np.array(scores.cases.sizes) / rows.sum(axis=1)
    return floats(np.where(masses > 0, np.maximum((rows * shares[:, None]).round(), 1), 0))


def _cells(positives: Floats, negatives: Floats) -> Cells:
    fn, tn = positives.cumsum(axis=1), negatives.cumsum(axis=1)
    return Cells(fn[:, -1:] - fn, fn, tn[:, -1:] - tn, tn)
