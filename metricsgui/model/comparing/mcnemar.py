"""McNemar's test of two sets of calls on the same cases. Only disagreements are evidence."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from metricsgui.model.base import normal
from metricsgui.model.base.confusion import Floats, floats
from metricsgui.model.classifier import Classifier
from metricsgui.model.evidence import weighting
from metricsgui.model.evidence.per_scores import per_scores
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
        return float(normal.two_sided(z))

    def tango(self, cases: float) -> tuple[float, float]:
        """The 95 % score interval for a's share of right calls minus b's, among those cases."""
        return -Disagreements(self.only_b, self.only_a)._highest(cases), self._highest(cases)

    def _highest(self, cases: float) -> float:
        a, b = self.only_a / cases, self.only_b / cases
        inside, outside = a - b, 1.0
        for _ in range(45):
            true = (inside + outside) / 2
            linear, spread = (2 - a + b) * true - a - b, true * (1 - true)
            likeliest_b = (math.sqrt(max(linear**2 + 8 * b * spread, 0)) - linear) / 4
            if cases * (a - b - true) ** 2 <= normal.Z95**2 * (2 * likeliest_b + spread):
                inside = true
            else:
                outside = true
        return inside


class PairedCalls(NamedTuple):
    positives: Disagreements  # compares the sensitivities
    negatives: Disagreements  # compares the specificities

    @property
    def overall(self) -> Disagreements:
        """Compares the accuracies, at the prevalence that was measured."""
        return Disagreements(*(a + b for a, b in zip(*self, strict=True)))


class Paired(NamedTuple):
    calls: PairedCalls
    sizes: tuple[float, ...]  # of the two classes, among which they disagree


def of_tests(a: Classifier, b: Classifier) -> Paired:
    """Both must be on the same rows. Weighted rows count as their effective cases."""
    assert a.cases
    masses, sizes = _joint(a, b, weighted=True), floats(a.cases.sizes)
    lone = masses[:, :2]
    if a.cases.weighted:
        counts, totals = _joint(a, b, weighted=False), masses.sum(axis=1)
        # A disagreement weighs as the heavier kind does, however few of those were seen.
        sizes /= weighting.if_clear(weighting.heaviness(masses, counts)[:, :2].max(axis=1))
        lone = lone * (sizes / np.where(totals, totals, 1))[:, None]
        lone = np.where(counts[:, :2], np.maximum(lone, 1), 0)  # none may be rounded away
    (found, found_b), (alarms, alarms_b) = (map(round, row) for row in lone.tolist())
    # A lone positive call is right among the positives, and wrong among the negatives.
    calls = PairedCalls(Disagreements(found, found_b), Disagreements(alarms_b, alarms))
    return Paired(calls, tuple(sizes.tolist()))


def _joint(a: Classifier, b: Classifier, weighted: bool) -> Floats:
    """For each class, the cases that only a calls positive, only b, both and neither."""
    cases, (first, second) = a.cases, (each.measured[0 if weighted else 1] for each in (a, b))
    assert cases and first and second
    mine, theirs = (np.array([each.tp, each.fp], float) for each in (first, second))
    if a.binary is b.binary:  # the stricter threshold's positives are among the other's
        both = np.minimum(mine, theirs)
    else:
        masses = cases.selection.masses if weighted else cases.counts
        both = floats(cases.by_class_packed(masses, _bits(a) & _bits(b)))
    neither = np.array([first.positives, first.negatives]) - mine - theirs + both
    return np.transpose([mine - both, theirs - both, both, neither])


def _bits(test: Classifier) -> NDArray[np.uint8]:
    if test.scores:
        return _bits_at(test.scores, test.cut or 0.0)
    assert test.calls
    return np.packbits(test.calls.called)


@per_scores
def _bits_at(scores: Scores, threshold: float) -> NDArray[np.uint8]:
    """Kept, so that a drag reads only the scores whose threshold moves."""
    return np.packbits(scores.calls_at(threshold).called)
