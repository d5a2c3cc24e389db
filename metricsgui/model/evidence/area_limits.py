"""The 95 % interval of a ROC area.

DeLong's variance is too small in just those samples that missed the hard cases. The robust
interval takes the outer limits of two: logit-t, which follows the sample's own variance, and
Newcombe's score interval, which knows only the area and the classes' sizes.
"""

from __future__ import annotations

import math

from metricsgui.model.base.confusion import expit, logit
from metricsgui.model.base.limits import Interval, Lack, Method, NoInterval, around
from metricsgui.model.base.normal import Z95
from metricsgui.model.base.proportions import never_seen
from metricsgui.model.base.student import t95, welch_freedom
from metricsgui.model.evidence import delong, weighting
from metricsgui.model.evidence.per_scores import per_scores
from metricsgui.model.evidence.scores import Scores


@per_scores
def area_limits(scores: Scores, method: str = "robust") -> Interval | NoInterval:
    """`method` is one of `AREA_METHODS`."""
    if delong.smaller_class(scores) < 2:
        return NoInterval(Lack.TOO_FEW_CASES)
    if method == "delong":
        return _plain(scores)
    m, n = (scores.cases.sizes / weighting.astray(scores)).clip(2).tolist()
    limits = robust_limits(scores.roc_auc, delong.variance_parts(scores), (m, n))
    return around(scores.roc_auc, *limits, Method.LOGIT_NEWCOMBE)


def robust_limits(
    area: float, variances: tuple[float, float], sizes: tuple[float, float]
) -> tuple[float, float]:
    """From the two parts of DeLong's variance, and the two classes' sizes."""
    low, high = (_newcombe(area, end, *sizes) for end in (0, 1))
    if not (sum(variances) > 0 and 0 < area < 1):
        return low, high
    t = t95(welch_freedom(*zip(variances, sizes, strict=True)))
    margin = t * math.sqrt(sum(variances)) / (area * (1 - area))
    centre = logit(area)
    return min(low, float(expit(centre - margin))), max(high, float(expit(centre + margin)))


def _newcombe(area: float, end: float, m: float, n: float) -> float:
    """The true area nearest to `end` from which this one is within reach, by bisection."""
    inside, outside = area, end
    for _ in range(50):
        true = (inside + outside) / 2
        shape = (1 - true) / (2 - true) + true / (1 + true)
        variance = true * (1 - true) * (1 + ((m + n) / 2 - 1) * shape) / (m * n)
        if (area - true) ** 2 <= Z95**2 * variance:
            inside = true
        else:
            outside = true
    return inside


def _plain(scores: Scores) -> Interval | NoInterval:
    area = scores.roc_auc
    if area in (0, 1):  # DeLong's variance is zero, but a wrongly ordered pair may yet turn up
        margin, method = never_seen(delong.smaller_class(scores)), Method.SEPARATED
    else:
        margin, method = Z95 * math.sqrt(delong.variance(scores)), Method.DELONG
    return around(area, max(area - margin, 0), min(area + margin, 1), method)
