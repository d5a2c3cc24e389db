"""A table's own calls beside its scores: the threshold that gives them, and confidences."""

import math

import numpy as np

from metricsgui.io.tables.building import scales
from metricsgui.io.tables.spelling import vocabulary
from metricsgui.model.base.confusion import Floats
from metricsgui.model.evidence.dataset import Mask

_BEYOND_LUCK = 30  # rows


def threshold_giving(values: Floats, yes: Mask, no: Mask, lower: bool) -> float | None:
    """0.5 or 0 if it fits, else the weakest score called positive. None if none gives them."""
    sign = -1 if lower else 1
    signed = -values if lower else values
    weakest = float(np.fmin.reduce(signed.compress(yes), initial=np.inf))
    strongest = float(np.fmax.reduce(signed.compress(no), initial=-np.inf))
    if strongest >= weakest or (np.isinf(weakest) and np.isinf(strongest)):
        return None
    usual = (0.0, 0.5) if scales.span(values)[0] < 0 else (0.5, 0.0)
    return next((cut for cut in usual if strongest < sign * cut <= weakest), sign * weakest)


def come_from_low(values: Floats, yes: Mask, no: Mask) -> bool:
    """The calls are those of a threshold with the other direction, too neatly for luck."""
    positives, negatives = int(yes.sum()), int(no.sum())
    ways = math.comb(positives + negatives, min(3, positives, negatives))
    return ways > 100 and threshold_giving(values, yes, no, lower=True) is not None


def from_confidence(values: Floats, yes: Mask, no: Mask, column: str) -> Floats | None:
    """The positive class's probability, if the values are that of each row's call instead."""
    named = vocabulary.says(column, vocabulary.CONFIDENCE)
    low, high = scales.span(values)
    if named and low >= 50 and high <= 100:
        values, low = values / 100, low / 100
    shares = scales.as_shares(values)
    if shares is None or not no.any():
        return None
    if threshold_giving(shares, yes, no, lower=False) is not None:
        if low < 0.5 or (yes.any() and not named):
            return None
    elif low < 0.5 and not named and len(values) < _BEYOND_LUCK:
        return None
    # Under a half, a call of either class can occur only where the cut-off was not 0.5.
    least_yes, least_no = (np.fmin.reduce(shares.compress(m), initial=1.0) for m in (yes, no))
    if least_yes + least_no < 1 - 1e-9 or (low < 0.5 and not yes.any()):
        return None
    found = np.where(no, (1 - shares).round(15), shares)
    found[~(yes | no)] = np.nan
    # Rounded confidences can meet at the cut-off, where each row must keep its call.
    found[no & (found >= least_yes)] = np.nextafter(least_yes, 0)
    return found
