"""An interval with its method, or the reason why a value has none."""

import math
from enum import Enum, auto
from typing import NamedTuple


class Method(Enum):
    WILSON = "wilson"
    EXACT = "exact"
    LOG = "log"
    LOG_CORRECTED = "log_corrected"  # with half a case added to each cell
    MERCALDO = "mercaldo"
    MERCALDO_CORRECTED = "mercaldo_corrected"
    DELONG = "delong"
    LOGIT_NEWCOMBE = "logit_t_newcombe"  # the outer limits of those two
    SEPARATED = "separated"  # an exact bound on an area of 0 or 1
    BOOTSTRAP = "bootstrap"
    SMOOTHED_BOOTSTRAP = "smoothed_bootstrap"


class Lack(Enum):
    MODELLED = auto()
    NO_COUNTS = auto()
    UNDEFINED = auto()
    TOO_FEW_CASES = auto()
    NO_VARIATION = auto()
    UNSTABLE = auto()
    NOT_RESAMPLED = auto()


class Interval(NamedTuple):
    low: float
    high: float  # infinite for a ratio that the data cannot bound
    method: Method


class NoInterval(NamedTuple):
    reason: Lack


def around(estimate: float, low: float, high: float, method: Method) -> Interval | NoInterval:
    """Stretched to hold the estimate, which a correction may have left outside."""
    if not low < high or math.isclose(low, high, rel_tol=4e-16):
        return NoInterval(Lack.NO_VARIATION)
    return Interval(float(min(low, estimate)), float(max(high, estimate)), method)
