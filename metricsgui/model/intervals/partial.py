"""The interval of a partial area."""

from __future__ import annotations

import numpy as np

from metricsgui.model.base.confusion import Floats
from metricsgui.model.base.limits import Interval, Method, NoInterval, percentiles
from metricsgui.model.evidence.partial_area import credit, partial_area, standardised
from metricsgui.model.evidence.per_scores import per_scores
from metricsgui.model.evidence.scores import Scores
from metricsgui.model.intervals.groups import groups_of
from metricsgui.model.intervals.resampled import Plan

_AT_ONCE = 128  # draws, so that the temporaries stay in the processor's cache


@per_scores
def partial_limits(scores: Scores, reach: float, plan: Plan) -> Interval | NoInterval:
    """The spare half cases are at the wrong ends for the lower limit, and the right for the upper.

    Few negatives may lie within reach, and no plain resample could show a worse one.
    """
    groups, unlucky, lucky = groups_of(scores), [], []
    for batch in groups.batches(plan):
        for start in range(0, len(batch.positives), _AT_ONCE):
            up, down, spare_up, spare_down = (each[start : start + _AT_ONCE] for each in batch)
            none = np.zeros_like(spare_up)
            unlucky.append(_areas([none, up, spare_up], [spare_down, down, none], reach))
            lucky.append(_areas([spare_up, up, none], [none, down, spare_down], reach))
    estimate = partial_area(scores, reach)
    shift = estimate - _areas([groups.positives[None]], [groups.negatives[None]], reach)
    lows, highs = (
        np.clip(np.hstack(each) + shift, standardised(0, reach), 1) for each in (unlucky, lucky)
    )
    return percentiles(estimate, lows, highs, Method.BOOTSTRAP_HALF_CASES)


def _areas(up: list[Floats], down: list[Floats], reach: float) -> Floats:
    """From blocks with a row for each draw, and a column for each group, most positive first."""
    positives, negatives = np.hstack(up), np.hstack(down)
    shares = negatives / negatives.sum(axis=1, keepdims=True)
    from_here = shares.cumsum(axis=1)
    parts = positives * credit(from_here - shares, from_here, reach)
    return standardised(parts.sum(axis=1) / positives.sum(axis=1), reach)
