"""Whether the cases show that stated probabilities are off."""

from enum import Enum, auto

from metricsgui.model.base.limits import Interval
from metricsgui.model.intervals import interval
from metricsgui.model.measures import Measures
from metricsgui.model.metrics import METRICS

# Rules of thumb for a fault that matters.
_TOLERATED = {"calibration_intercept": (-0.2, 0.2), "calibration_slope": (0.8, 1.25)}


class Finding(Enum):
    UNDER = auto()
    OVER = auto()
    NEAR = auto()  # the estimate is near the ideal
    UNSURE = auto()  # it is not, but that could be chance


def finding(analysis: Measures, metric_id: str) -> Finding:
    """Of the slope or the intercept. A fault must be large, and its interval exclude the ideal."""
    value, (least, most) = analysis[metric_id].value, _TOLERATED[metric_id]
    if least <= value <= most:
        return Finding.NEAR
    found = interval(analysis, metric_id)
    if not isinstance(found, Interval) or found.low <= METRICS[metric_id].ideal <= found.high:
        return Finding.UNSURE
    return Finding.UNDER if value < least else Finding.OVER
