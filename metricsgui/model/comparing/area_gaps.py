"""The difference of two ROC areas, on the same cases or on independent samples."""

from __future__ import annotations

import math

from metricsgui.model.base.limits import Interval
from metricsgui.model.base.normal import Z95
from metricsgui.model.base.student import student_p, welch_freedom
from metricsgui.model.comparing import paired_areas
from metricsgui.model.comparing.gaps import Gap, recovered
from metricsgui.model.evidence import delong
from metricsgui.model.evidence.area_limits import area_limits
from metricsgui.model.evidence.scores import Scores


def runs_backwards(scores: Scores | None) -> bool:
    """Its area is clearly under 0.5, so that it would do well if it were flipped."""
    if scores is None or not scores.roc_auc < 0.5:
        return False
    limits = area_limits(scores, "robust")
    return isinstance(limits, Interval) and limits.high < 0.5


def gap(a: Scores, b: Scores, paired: bool, method: str) -> Gap:
    """Its p is that of DeLong's statistic against Welch's t. Each class must have two cases."""
    own = delong.variance(a), delong.variance(b)
    if paired:
        parts = list(zip(paired_areas.variance_parts(a, b), a.cases.sizes, strict=True))
    else:
        parts = [
            part
            for each in (a, b)
            for part in zip(delong.variance_parts(each), each.cases.sizes, strict=True)
        ]
    difference, variance = a.roc_auc - b.roc_auc, sum(part for part, _ in parts)
    if not variance:
        flat = paired_areas.without_spread(difference, min(map(delong.smaller_class, (a, b))))
        return Gap.of(difference, difference - flat.low, flat.high - difference, flat.p)
    p = student_p(difference / math.sqrt(variance), welch_freedom(*parts))
    if method == "delong":
        margin = Z95 * math.sqrt(variance)
        return Gap.of(difference, min(margin, 1 + difference), min(margin, 1 - difference), p)
    spread = 2 * math.sqrt(own[0] * own[1])
    correlation = (sum(own) - variance) / spread if paired and spread else 0.0
    first, second = ((each.roc_auc, *area_limits(each, method)[:2]) for each in (a, b))
    return Gap.of(*recovered(first, second, correlation)[:3], p)
