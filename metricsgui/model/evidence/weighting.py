"""What Kish's sizes miss where the weights go with the results.

They do where only some of the cases that tested negative were verified: a miss then weighs more
than its class does on the whole, and a small study may hold no miss at all.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from metricsgui.model.base.confusion import Cells, Floats, Matrix, floats
from metricsgui.model.evidence.per_scores import per_scores
from metricsgui.model.evidence.scores import Scores

CLEAR = 1.25  # times a class's usual weight; under it is mostly the noise of a few weights
_TREND = 2.5  # standard errors
_STRETCHES = 24  # of each class's scores


def heaviness(masses: ArrayLike, counts: ArrayLike) -> Floats:
    """What a case of each kind weighs, against the usual one of its class, which Kish's size has.

    There is a row for each class, and a column for each kind. A class that has no case of a kind
    borrows the other's weight, in the proportion that they keep where both have some. A kind that
    neither has is taken to be the heaviest.
    """
    masses, counts = floats(masses), floats(counts)
    seen = (masses > 0) & (counts > 0)
    own = np.divide(masses, counts, out=np.zeros_like(masses), where=seen)
    shared = counts * seen.all(axis=0)
    mine, theirs = ((shared * each).sum(axis=1, keepdims=True) for each in (own, own[::-1]))
    weights = np.where(seen, own, own[::-1] * (mine / theirs if shared.any() else 1))
    total, squares = (each.sum(axis=1, keepdims=True) for each in (masses, masses * own))
    weights = np.where(weights, weights, weights.max(axis=1, keepdims=True))
    return floats(np.divide(weights * total, squares, out=np.ones_like(masses), where=squares > 0))


def if_clear(heavier: ArrayLike) -> Floats:
    """What a size is to be divided by. It never grows."""
    return floats(np.where(floats(heavier) > CLEAR, heavier, 1))


def of_rates(weighed: Cells, counted: Matrix) -> Floats:
    """The sandwich variance of Se and of Sp over Kish's, with each cell's own mean weight."""
    masses = np.reshape(weighed[:4], (2, 2))
    heavy, totals = heaviness(masses, np.reshape(counted.counts, (2, 2))), masses.sum(axis=1)
    pulls = (heavy * masses[:, ::-1]).sum(axis=1)  # a cell pulls by the share of the other
    return if_clear(np.divide(pulls, totals, out=np.ones(2), where=totals > 0))


class Profile(NamedTuple):
    """The heaviness of each class along the scores: flat, unless the weights go with them."""

    edges: Floats  # of `sign · score`, between the stretches
    heavy: Floats
    masses: Floats

    def at(self, signed: Floats) -> Floats:
        """A row for each class."""
        return self.heavy[:, self.edges.searchsorted(signed, "right")]


@per_scores
def profile(scores: Scores) -> Profile:
    tallies = scores.positives, scores.negatives
    if scores.cases.weighted:
        places = np.linspace(0, 1, _STRETCHES + 1)
        edges = np.unique(np.concatenate([t.quantiles(places) for t in scores.unweighted]))[1:]
        masses, counts = (
            floats([np.diff(each.under(edges), prepend=0, append=each.total) for each in pair])
            for pair in (tallies, scores.unweighted)
        )
        if any(map(_has_trend, masses, counts, scores.cases.sizes)):
            return Profile(edges, heaviness(masses, counts), masses)
    return Profile(np.empty(0), np.ones((2, 1)), floats([[each.total] for each in tallies]))


def _has_trend(masses: Floats, counts: Floats, size: float) -> bool:
    """Whether a class's weights rise or fall with its ranks, by more than shuffled ones would."""
    if not size:
        return False
    cases = counts.sum()
    ranks = (counts.cumsum() - counts / 2) / cases - 0.5
    spread = max(cases / size - 1, 1e-9)  # the weights' squared coefficient of variation
    return bool(
        (masses @ ranks / masses.sum()) ** 2 * cases**2 > _TREND**2 * spread * (counts @ ranks**2)
    )


def at_risks(scores: Scores, risks: Floats) -> Floats:
    """The heaviness of a positive and of a negative that were given each probability."""
    return profile(scores).at(risks - scores.lower_is_positive)


def astray(scores: Scores) -> Floats:
    """The heaviness of a case that scores as the other class does, which may not have been seen."""
    _, heavy, masses = profile(scores)
    return if_clear(np.average(heavy, axis=1, weights=masses[::-1]))
