"""An interval with its method, or the reason why a value has none."""

import math
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from metricsgui.model.base.confusion import Floats
from metricsgui.model.base.proportions import TAIL
from metricsgui.model.base.values import Value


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
    DIRICHLET = "dirichlet"
    BETAS = "beta_by_class"
    CHOSEN = "chosen_threshold"  # any of the others, widened for the threshold's optimism
    BOOTSTRAP = "bootstrap"
    BAYESIAN_BOOTSTRAP = "bayesian_bootstrap"
    BOOTSTRAP_WILSON = "bootstrap_wilson"  # the outer limits of those two
    BOOTSTRAP_HALF_CASES = "bootstrap_half_cases"  # Bayesian, with half a case to spare
    LOG_T = "log_t"
    WALD = "wald"
    MOVER = "mover"  # of a difference, from the limits of its two terms
    LESS_NOISE = "noise_corrected"  # the lower limit is less what noise alone could add
    ADJUSTED_DELTA = "adjusted_delta"


class Lack(Enum):
    MODELLED = auto()
    NO_COUNTS = auto()
    SCALED = auto()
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


class Estimate(NamedTuple):
    value: Value
    limits: Interval | NoInterval

    @property
    def ends(self) -> tuple[float, float, float]:
        """The value and its limits, which are nan if it has none."""
        low, high = self.limits[:2] if isinstance(self.limits, Interval) else (math.nan, math.nan)
        return self.value.value, low, high

    @property
    def testable(self) -> bool:
        return math.isfinite(sum(self.ends)) and not self.value.upper_bound


def around(estimate: float, low: float, high: float, method: Method) -> Interval | NoInterval:
    """Stretched to hold the estimate, which a correction may have left outside."""
    if not low < high or math.isclose(low, high, rel_tol=4e-16):
        return NoInterval(Lack.NO_VARIATION)
    return Interval(float(min(low, estimate)), float(max(high, estimate)), method)


def percentiles(
    estimate: float, lower: Floats, upper: Floats, method: Method
) -> Interval | NoInterval:
    """The lower limit from one set of draws and the upper from another, which may be the same."""
    ends = []
    for draws, level in ((lower, TAIL), (upper, 1 - TAIL)):
        defined = draws[np.isfinite(draws)]
        if len(defined) < (1 - TAIL) * len(draws):  # the failures could fill a whole tail
            return NoInterval(Lack.UNSTABLE)
        place = int(level * len(defined))
        defined.partition(place)
        ends.append(float(defined[place]))
    low, high = ends
    if high - low <= 1e-13 * abs(estimate):  # nothing but rounding
        return NoInterval(Lack.NO_VARIATION)
    return around(estimate, low, high, method)
