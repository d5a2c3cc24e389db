"""McNemar's test of two sets of calls on the same cases. Only disagreements are evidence."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from metricsgui.model.base import normal
from metricsgui.model.evidence.scores import Scores

EXACT_BELOW = 100  # disagreements


class Disagreements(NamedTuple):
    only_a: int  # the cases that a calls right and b calls wrong
    only_b: int

    @property
    def total(self) -> int:
        return self.only_a + self.only_b

    @property
    def exact(self) -> bool:
        return self.total < EXACT_BELOW

    @property
    def p(self) -> float:
        """Two-sided: binomial for few disagreements, else χ² with a continuity correction."""
        if self.exact:
            ways = sum(math.comb(self.total, k) for k in range(min(self) + 1))
            return min(1.0, 2 * ways / (1 << self.total))
        z = max(abs(self.only_a - self.only_b) - 1, 0) / math.sqrt(self.total)
        return 2 * float(normal.upper_tail(z))


class PairedCalls(NamedTuple):
    positives: Disagreements  # compares the sensitivities
    negatives: Disagreements  # compares the specificities

    @property
    def overall(self) -> Disagreements:
        """Compares the accuracies, at the prevalence that was measured."""
        return Disagreements(*(a + b for a, b in zip(*self, strict=True)))


def paired(a: Scores, cut_a: float, b: Scores, cut_b: float) -> PairedCalls | None:
    """None unless both score the same cases. It reads every row."""
    if a.cases is not b.cases:
        return None
    both = _calls(a, cut_a)
    both &= _calls(b, cut_b)
    called = _count(both, a)
    both &= a.cases.truth
    shared_tp = _count(both, a)
    shared_fp = called - shared_tp
    of_a, of_b = a.cells_at(cut_a), b.cells_at(cut_b)
    return PairedCalls(
        Disagreements(int(of_a.tp) - shared_tp, int(of_b.tp) - shared_tp),
        Disagreements(int(of_b.fp) - shared_fp, int(of_a.fp) - shared_fp),
    )


def _calls(scores: Scores, cut: float) -> NDArray[np.bool_]:
    return scores.values <= cut if scores.lower_is_positive else scores.values >= cut


def _count(rows: NDArray[np.bool_], scores: Scores) -> int:
    counts = scores.cases.counts
    return int(np.count_nonzero(rows) if counts is None else counts.compress(rows).sum())
