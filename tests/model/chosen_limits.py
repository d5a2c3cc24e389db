from metricsgui.model.base.limits import Method
from metricsgui.model.intervals import interval


def rate_limits(analysis, rate):
    """None unless they allow for the threshold's having been chosen on these cases."""
    found = interval(analysis, rate)
    return found[:2] if getattr(found, "method", None) is Method("chosen_threshold") else None
