"""McNemar's test of two sets of calls on the same cases. Only disagreements are evidence."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from metricsgui.model.base import normal
from metricsgui.model.classifier import Classifier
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
        return 2 * float(normal.upper_tail(z))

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


def of_tests(a: Classifier, b: Classifier) -> PairedCalls:
    """Both must be on the same rows. Weighted rows count as their effective cases."""
    cases, first, second = a.cases, a.measured[0], b.measured[0]
    assert cases
    if a.binary is b.binary:  # the stricter threshold's positives are among the other's
        both = float(min(first.tp, second.tp)), float(min(first.fp, second.fp))
    else:
        both = cases.by_class_packed(_bits(a) & _bits(b))
    masses = float(first.positives), float(first.negatives)
    up, down = (size and size / mass for size, mass in zip(cases.sizes, masses, strict=True))
    found, found_b = (round(float(each.tp - both[0]) * up) for each in (first, second))
    alarms, alarms_b = (round(float(each.fp - both[1]) * down) for each in (first, second))
    # A lone positive call is right among the positives, and wrong among the negatives.
    return PairedCalls(Disagreements(found, found_b), Disagreements(alarms_b, alarms))


def _bits(test: Classifier) -> NDArray[np.uint8]:
    if test.scores:
        return _bits_at(test.scores, test.cut or 0.0)
    assert test.calls
    return np.packbits(test.calls.called)


@per_scores
def _bits_at(scores: Scores, threshold: float) -> NDArray[np.uint8]:
    """Kept, so that a drag reads only the scores whose threshold moves."""
    return np.packbits(scores.calls_at(threshold).called)
