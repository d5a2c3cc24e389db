"""The price that a summary of the four cells hides: false alarms for one miss."""

from typing import Any

import numpy as np

from metricsgui.model.base.confusion import Cells, Floats, floats
from metricsgui.model.metrics.metric import DEFAULTS, Metric, Parameters

# One of each kind: Jaccard has the rate of F1, Youden's J that of balanced accuracy, and so on.
FAMILIAR = ("n_markedness", "accuracy", "f1", "mcc", "balanced_accuracy")

# An imaginary step gives the slope of a formula with no subtraction, and so to every digit.
_STEP: Any = 1e-100j
_ROUNDING = 1e-15


def exchange_rate(metric: Metric, cells: Cells, parameters: Parameters = DEFAULTS) -> Floats:
    """How many false alarms change the metric as much as one miss does, at these cells.

    0 if it ignores misses, and infinite if it ignores false alarms. nan where it has no slope,
    or where the two mistakes move it opposite ways, as they do the bias.
    """
    if metric.formula is None:
        return floats(np.nan)
    tp, fn, fp, tn, _ = cells
    value, inputs = metric.formula.evaluate, metric.inputs(cells._replace(origin=None), parameters)
    with np.errstate(all="ignore"):
        by_miss = value(inputs | {"tp": tp - _STEP, "fn": fn + _STEP}).imag
        by_alarm = value(inputs | {"fp": fp + _STEP, "tn": tn - _STEP}).imag
        # Precision with no false alarm is TP / TP, whose slope is zero only to rounding.
        noise = _ROUNDING * np.maximum(abs(by_miss), abs(by_alarm))
        by_miss, by_alarm = (slope * (abs(slope) > noise) for slope in (by_miss, by_alarm))
        rate = by_miss / by_alarm
        opposed = (rate < 0) & (by_alarm != 0)
        return floats(np.where(np.isfinite(value(inputs)) & ~opposed, abs(rate), np.nan))
