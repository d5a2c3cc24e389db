"""The whole-number tables that fit a paper's rounded sensitivity and specificity."""

from __future__ import annotations

import math
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from metricsgui.model.base.confusion import Matrix
from metricsgui.model.base.messages import InputError

LISTED = 100  # tables; huge groups fit more than anyone could read


class Rounded(NamedTuple):
    """A printed share. Fractions keep a case that is exactly half-way from being lost."""

    value: Fraction
    step: Fraction  # one unit of its last digit

    @property
    def limits(self) -> tuple[Fraction, Fraction]:
        """Both count, since some programs round a half up, and others to the even digit."""
        half = self.step / 2
        return max(self.value - half, Fraction(0)), min(self.value + half, Fraction(1))


class Group(NamedTuple):
    """One class: how many cases it has, and the share of them that was called right."""

    size: int
    rate: Rounded

    @property
    def fitting(self) -> range:
        low, high = self.rate.limits
        return range(math.ceil(low * self.size), math.floor(high * self.size) + 1)

    @property
    def neighbours(self) -> tuple[int, int]:
        """The counts on either side of the printed share."""
        centre = self.rate.value * self.size
        return math.floor(centre), math.ceil(centre)

    def miss(self, right: int) -> Fraction:
        return abs(Fraction(right, self.size) - self.rate.value)

    def closest(self) -> list[int]:
        below, fitting = self.neighbours[0], self.fitting
        near = range(max(below - LISTED, fitting.start), min(below + LISTED + 1, fitting.stop))
        return sorted(near, key=self.miss)[:LISTED]


class Published(NamedTuple):
    positives: Group
    negatives: Group

    @staticmethod
    def of(positives: int, negatives: int, sensitivity: Rounded, specificity: Rounded) -> Published:
        if not (positives and negatives):
            raise InputError("Each group needs at least one case.")
        return Published(Group(positives, sensitivity), Group(negatives, specificity))

    @property
    def table_count(self) -> int:
        return len(self.positives.fitting) * len(self.negatives.fitting)

    @property
    def sizes_exchanged(self) -> Published:
        first, second = self
        return Published(Group(second.size, first.rate), Group(first.size, second.rate))

    def tables(self) -> list[Matrix]:
        """At most `LISTED`, the closest to the printed figures first."""
        found, cleared = ({n: float(group.miss(n)) for n in group.closest()} for group in self)
        pairs = sorted(product(found, cleared), key=lambda pair: found[pair[0]] + cleared[pair[1]])
        m, n = self.positives.size, self.negatives.size
        return [Matrix(tp, m - tp, n - tn, tn) for tp, tn in pairs[:LISTED]]
