"""Whether the cases show that stated probabilities are off."""

from enum import Enum, auto

from metricsgui.model.base.limits import Interval
from metricsgui.model.base.normal import Z95, quantile
from metricsgui.model.base.proportions import TAIL
from metricsgui.model.intervals import interval
from metricsgui.model.measures import Measures
from metricsgui.model.metrics import METRICS

# Rules of thumb for a fault that matters.
_TOLERATED = {"calibration_intercept": (-0.2, 0.2), "calibration_slope": (0.8, 1.25)}
# Chance has two tries, at the slope and at the intercept, so each gets half of the 5 %.
_STRETCH = quantile(1 - TAIL / 2) / Z95
_GROSS = 1.0  # off the ideal: for the intercept, odds that are wrong nearly threefold


class Finding(Enum):
    UNDER = auto()
    OVER = auto()
    NEAR = auto()  # the estimate is near the ideal, and its interval rules out a gross fault
    HINTED = auto()  # a large fault, whose interval only just leaves out the ideal
    UNSURE = auto()  # the cases show neither that nor a fault


def finding(analysis: Measures, metric_id: str) -> Finding:
    """Of the slope or the intercept. A fault must be large, and more than chance."""
    value, (least, most) = analysis[metric_id].value, _TOLERATED[metric_id]
    found, ideal = interval(analysis, metric_id), METRICS[metric_id].ideal
    if not isinstance(found, Interval):
        return Finding.UNSURE
    if least <= value <= most:
        narrow = ideal - _GROSS < found.low and found.high < ideal + _GROSS
        return Finding.NEAR if narrow else Finding.UNSURE
    if found.low <= ideal <= found.high:
        return Finding.UNSURE
    if abs(value - ideal) <= _STRETCH * (found.high - value):
        return Finding.HINTED
    return Finding.UNDER if value < least else Finding.OVER
