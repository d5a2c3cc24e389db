"""A few thousand rows that stand for millions, when only a variance is wanted of them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from metricsgui.model.base.chunks import nth_marked
from metricsgui.model.base.confusion import Floats
from metricsgui.model.evidence.dataset import Places
from metricsgui.model.evidence.per_scores import per_scores
from metricsgui.model.evidence.scores import Scores

DRAWN = 10_000  # rows of each class
_WORST = 1_000  # the cases that a test gets most wrong weigh too much to be left to the draw


class Rows(NamedTuple):
    """Of one class."""

    values: Floats  # a row for each test
    shares: Floats  # of the class; they add up to 1
    cases: float  # really observed

    def covariance(self, first: Floats, second: Floats) -> Floats:
        """Of the class's means of two quantities, whose last axis runs over these rows."""
        one, other = (x - (x @ self.shares)[..., np.newaxis] for x in (first, second))
        found: Floats = (one * other) @ self.shares / (self.cases - 1)
        return found


def thinned(tests: Sequence[Scores], positive: bool) -> Rows:
    """The tests must be on the same rows."""
    cases = tests[0].cases
    rows, masses = _drawn(tests[0], positive)
    if len(rows) == DRAWN:
        worst = np.unique(np.concatenate([_worst(each, positive) for each in tests]))
        own = cases.selection.masses
        others = ~np.isin(rows, worst)
        masses = np.append(masses[others], np.ones(len(worst)) if own is None else own[worst])
        rows = np.append(rows[others], worst)
    rows, masses = rows[masses > 0], masses[masses > 0]
    values = np.array([each.values[rows] for each in tests])
    return Rows(values, masses / masses.sum(), cases.sizes[0 if positive else 1])


@per_scores
def _drawn(scores: Scores, positive: bool) -> tuple[Places, Floats]:
    """All of a small class, else a seeded draw. With the mass that each row stands for."""
    members, every = scores.cases.truth == positive, scores.cases.selection.masses
    size, masses = np.count_nonzero(members), None if every is None else every[members]
    if size < DRAWN:
        return np.flatnonzero(members), np.ones(size) if masses is None else masses
    total = size if masses is None else masses.sum()
    chances = None if masses is None else masses / total
    drawn = np.random.default_rng(0).choice(size, DRAWN, replace=masses is not None, p=chances)
    return nth_marked(members, drawn), np.full(DRAWN, total / DRAWN)


@per_scores
def _worst(scores: Scores, positive: bool) -> Places:
    tally = scores.positives if positive else scores.negatives
    share = min(_WORST / scores.cases.sizes[0 if positive else 1], 0.1)
    edge = scores.sign * tally.quantiles(np.array(share if positive else 1 - share))
    beyond = scores.values > edge if positive == scores.lower_is_positive else scores.values < edge
    return np.flatnonzero(beyond & (scores.cases.truth == positive))
