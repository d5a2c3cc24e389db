"""Which gaps between groups are more than chance, allowing for the number of pairs."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from metricsgui.model.base.confusion import Floats, floats
from metricsgui.model.base.limits import Estimate, NoInterval
from metricsgui.model.base.student import student_p
from metricsgui.model.comparing.gaps import SIGNIFICANCE, Gap, holm, recovered
from metricsgui.model.evidence import delong
from metricsgui.model.evidence.dataset import Mask, Places
from metricsgui.model.evidence.scores import Scores
from metricsgui.model.intervals.at_threshold import RATIOS, effective_sample
from metricsgui.model.intervals.dirichlet import of_formula
from metricsgui.model.measures import Measures
from metricsgui.model.metrics import Metric


class Gaps(NamedTuple):
    """One entry for each pair of groups that can be tested."""

    a: Places
    b: Places
    gap: Gap  # a minus b
    p_adjusted: Floats

    @property
    def real(self) -> Mask:
        return self.p_adjusted < SIGNIFICANCE

    @property
    def foremost(self) -> int:
        """The widest real gap. Of the others, the clearest: a tiny group's would be the widest."""
        first = self.real if self.real.any() else -self.gap.p
        return int(np.lexsort((np.abs(self.gap.difference), first))[-1])

    def place(self, a: int, b: int) -> int | None:
        """That of those two groups, in either order."""
        found = np.flatnonzero((self.a == min(a, b)) & (self.b == max(a, b)))
        return int(found[0]) if len(found) else None

    def of(self, pair: int) -> Gap:
        return Gap(*(each[pair] for each in self.gap))


def widened(estimate: Estimate, group: Measures, metric: Metric) -> Estimate:
    """For a verdict. The log method's limits miss mostly on one side, where a rate is near 1."""
    predictive = metric.id in ("ppv", "npv") and group.reweighting is not None
    if not (estimate.testable and (predictive or metric.id in RATIOS)):
        return estimate
    value, low, high = estimate.ends
    other = of_formula(metric, effective_sample(group), value, group.prevalence, known=True)
    if isinstance(other, NoInterval):
        return estimate
    return estimate._replace(
        limits=other._replace(low=min(low, other.low), high=max(high, other.high))
    )


def between(estimates: Sequence[Estimate], metric: Metric) -> Gaps:
    """MOVER on the groups' own intervals, which for a rate is Newcombe's interval. Then Holm."""
    tested = np.flatnonzero([each.testable for each in estimates])
    ends = floats([each.ends for each in estimates if each.testable]).reshape(-1, 3).T
    a, b = np.triu_indices(len(tested), 1)
    gap = recovered(ends[:, a], ends[:, b], 0)
    # Holm's levels lie far beyond a 95 % interval, whose margin grows unevenly near a bound.
    even = _evened(ends, metric)
    p = np.maximum(gap.p, recovered(even[:, a], even[:, b], 0).p)
    return Gaps(tested[a], tested[b], gap._replace(p=p), holm(p))


def _evened(values: Floats, metric: Metric) -> Floats:
    """On a scale where the error depends less on the value."""
    if math.isinf(metric.low):
        return values
    if math.isinf(metric.high):
        return np.log(np.maximum(values - metric.low, 1e-12))
    return np.arcsin(np.sqrt(np.clip((values - metric.low) / (metric.high - metric.low), 0, 1)))


def unpaired_delong(groups: Sequence[Scores], a: Places, b: Places) -> tuple[Floats, Floats]:
    """The statistic of those pairs, and its p against Welch's t. nan where neither area varies."""
    areas, variances, cases = np.transpose(
        [(each.roc_auc, delong.variance(each), sum(each.cases.sizes)) for each in groups]
    )
    with np.errstate(invalid="ignore", divide="ignore"):
        variance, spread = variances[a] + variances[b], variances**2 / (cases - 1)
        z = np.where(variance > 0, (areas[a] - areas[b]) / np.sqrt(variance), np.nan)
        return z, student_p(z, variance**2 / (spread[a] + spread[b]))


def of_areas(gaps: Gaps, p: Floats) -> Gaps:
    """By DeLong's p. It is too sure of small groups, so their intervals must bear a verdict out."""
    adjusted = holm(np.where(np.isnan(p), gaps.gap.p, p))
    return gaps._replace(
        p_adjusted=np.where((adjusted < SIGNIFICANCE) & ~gaps.real, gaps.p_adjusted, adjusted)
    )
