"""The standard normal distribution, without the cost of importing scipy."""

import math
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

from metricsgui.model.base.confusion import Floats, floats

quantile = NormalDist().inv_cdf
Z95 = quantile(0.975)
LEAST_P = 1e-300  # stands for any smaller one, which a float would turn into 0

_erfc = np.frompyfunc(math.erfc, 1, 1)


def upper_tail(z: ArrayLike) -> Floats:
    """P(Z ≥ z), accurate far into the tail."""
    return floats(_erfc(floats(z) / math.sqrt(2))) / 2


def two_sided(z: ArrayLike) -> Floats:
    """The p of a statistic. However large that is, chance could give it."""
    return floats(np.maximum(2 * upper_tail(np.abs(floats(z))), LEAST_P))


def density(z: Floats) -> Floats:
    return np.exp(-z * z / 2) / math.sqrt(2 * math.pi)
