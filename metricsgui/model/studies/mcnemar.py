"""McNemar's test of two sets of calls on the same cases. Only disagreements are evidence."""

from __future__ import annotations

import math
from typing import NamedTuple

from metricsgui.model.base import normal
from metricsgui.model.evidence.cases import Calls, on_shared_rows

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


def paired(a: Calls, b: Calls) -> PairedCalls | None:
    """On the rows that both have, if any. Weighted rows count as their effective cases."""
    shared = on_shared_rows(a, b)
    if shared is None:
        return None
    (a, b), cases = shared, shared[0].cases
    masses = cases.selection.masses
    worth = [n and n / mass for n, mass in zip(cases.sizes, cases.by_class(masses), strict=True)]
    only_a, only_b = (
        [
            round(mass * each)
            for mass, each in zip(cases.by_class(masses, alone), worth, strict=True)
        ]
        for alone in (a.called > b.called, b.called > a.called)
    )
    # A lone positive call is right among the positives, and wrong among the negatives.
    return PairedCalls(Disagreements(only_a[0], only_b[0]), Disagreements(only_b[1], only_a[1]))
