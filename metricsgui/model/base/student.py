"""Student's t, without the cost of importing scipy."""

import math

import numpy as np

from metricsgui.model.base.confusion import Floats
from metricsgui.model.base.normal import Z95, two_sided
from metricsgui.model.base.proportions import TAIL

_SERIES_SUFFICES = 60  # degrees of freedom, from which it is right to nine digits


def t95(freedom: float) -> float:
    """The multiple of a standard error that makes a 95 % interval, from one degree of freedom."""
    z, square = Z95, Z95**2
    terms = (  # Fisher's series in 1 / freedom
        (square + 1) / 4,
        ((5 * square + 16) * square + 3) / 96,
        (((3 * square + 19) * square + 17) * square - 15) / 384,
        ((((79 * square + 776) * square + 1482) * square - 1920) * square - 945) / 92160,
    )
    t = z * (1 + sum(term / freedom**power for power, term in enumerate(terms, 1)))
    if freedom < _SERIES_SUFFICES:
        for _ in range(4):  # Newton's steps
            t += (_upper_tail(t, freedom) - TAIL) / _density(t, freedom)
    return t


def student_p(t: float | Floats, freedom: float | Floats) -> Floats:
    """Two-sided, by Hill's expansion."""
    a = freedom - 0.5
    b, y = 48 * a * a, a * np.log1p(t * t / freedom)
    far = (((0.4 * y + 3.3) * y + 24) * y + 85.5) / (0.8 * y * y + 100 + b)
    return two_sided((1 + (y + 3 - far) / b) * np.sqrt(y))


def welch_freedom(*parts: tuple[float, float]) -> float:
    """Of a sum of variances, each given with the cases behind it. Not all may be zero."""
    total = sum(variance for variance, _ in parts)
    return 1 / sum((variance / total) ** 2 / (cases - 1) for variance, cases in parts)


def _density(t: float, freedom: float) -> float:
    half = (freedom + 1) / 2
    height = math.lgamma(half) - math.lgamma(freedom / 2) - half * math.log1p(t * t / freedom)
    return math.exp(height) / math.sqrt(math.pi * freedom)


def _upper_tail(t: float, freedom: float) -> float:
    """The incomplete beta function's hypergeometric series, which is short for t near 2 or more."""
    x, term, total, step = freedom / (freedom + t * t), 1.0, 0.0, 0
    while term > 1e-13:
        total += term
        term *= x * (freedom + 1 + 2 * step) / (freedom + 2 + 2 * step)
        step += 1
    return _density(t, freedom) * t / freedom * total
