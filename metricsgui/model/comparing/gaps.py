"""A difference between two tests with its 95 % interval, and the sums that all of them share."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from metricsgui.model.base import normal
from metricsgui.model.base.confusion import Floats, floats

SIGNIFICANCE = 0.05


class Gap(NamedTuple):
    """The first test's value minus the second's. Each field is a number, or an array of them."""

    difference: Floats
    below: Floats  # how far the interval reaches under the difference
    above: Floats
    p: Floats  # two-sided, of this pair alone

    @staticmethod
    def of(
        difference: ArrayLike, below: ArrayLike, above: ArrayLike, p: ArrayLike | None = None
    ) -> Gap:
        """Without a test of its own, its p is the one that the interval implies."""
        interval = floats(difference), floats(below), floats(above)
        return Gap(*interval, _implied_p(*interval) if p is None else floats(p))

    @property
    def low(self) -> Floats:
        return self.difference - self.below

    @property
    def high(self) -> Floats:
        return self.difference + self.above

    @property
    def z(self) -> Floats:
        """Unsigned: 1.96 where the interval just reaches zero."""
        return _z(self.difference, self.below, self.above)

    @property
    def implied_p(self) -> Floats:
        """Under 0.05 exactly when the interval leaves out zero. 1 where there is no interval."""
        return _implied_p(self.difference, self.below, self.above)

    @property
    def reversed(self) -> Gap:
        return Gap(-self.difference, self.above, self.below, self.p)


def _implied_p(difference: Floats, below: Floats, above: Floats) -> Floats:
    return normal.two_sided(_z(difference, below, above))


def _z(difference: Floats, below: Floats, above: Floats) -> Floats:
    towards_zero = np.where(difference > 0, below, above)
    with np.errstate(invalid="ignore", divide="ignore"):
        z = normal.Z95 * np.abs(difference) / towards_zero
    return floats(np.where(towards_zero > 0, z, 0))


def squared_sum(first: Floats, second: Floats, correlation: ArrayLike) -> Floats:
    """The square of a difference's margin, from those of its two terms."""
    return floats(np.maximum(first**2 + second**2 - 2 * floats(correlation) * first * second, 0))


def recovered(first: ArrayLike, second: ArrayLike, correlation: ArrayLike) -> Gap:
    """MOVER: from each value as (estimate, low, high), so that lopsided limits stay lopsided."""
    (a, a_low, a_high), (b, b_low, b_high) = floats(first), floats(second)
    below = squared_sum(a - a_low, b_high - b, correlation)
    above = squared_sum(a_high - a, b - b_low, correlation)
    return Gap.of(a - b, np.sqrt(below), np.sqrt(above))


def holm(p: Floats) -> Floats:
    """Adjusted for how many there are along the first axis."""
    if len(p) < 2:
        return p
    families = p.reshape(len(p), -1)
    order = families.argsort(axis=0), np.arange(families.shape[1])
    factors = np.arange(len(p), 0, -1)[:, np.newaxis]
    adjusted = np.empty_like(families)
    adjusted[order] = np.minimum(np.maximum.accumulate(families[order] * factors), 1)
    return adjusted.reshape(p.shape)


def best_blend(first: Gap, second: Gap) -> Floats:
    """The largest z of two independent differences, added with any weights of one sign."""
    agree = first.difference * second.difference > 0
    return floats(np.where(agree, np.hypot(first.z, second.z), np.maximum(first.z, second.z)))


def somewhere_p(z: ArrayLike, arc: float = math.pi / 2) -> Floats:
    """The chance of so large a z anywhere along the prevalence, by Hotelling's tube formula.

    The prevalence turns the weights of the cases through that `arc`. From one class to the other
    is a quarter turn, which puts 5 % at z = 2.33.
    """
    turning = arc / math.pi * np.exp(-np.square(z) / 2)
    return floats(np.minimum(normal.two_sided(z) + turning, 1))
