"""A 95 % interval for each measured metric, from the cases really observed, or why it has none.

docs/intervals.md has the methods, and benchmarks/coverage.py checks each by simulation.
"""

from __future__ import annotations

import math
from collections.abc import Callable

from metricsgui.model.base.limits import Interval, Lack, NoInterval
from metricsgui.model.evidence.area_limits import area_limits
from metricsgui.model.intervals import probabilities
from metricsgui.model.intervals.at_threshold import RATIOS, at_threshold
from metricsgui.model.intervals.partial import partial_limits
from metricsgui.model.intervals.ranking import any_metric, pr_area
from metricsgui.model.intervals.resampled import Plan, Resampled
from metricsgui.model.measures import Measures
from metricsgui.model.metrics import METRICS

_OF_SCORES: dict[str, Callable[..., Interval | NoInterval]] = {
    "brier": probabilities.brier,
    "log_loss": probabilities.log_loss,
    "calibration_slope": probabilities.slope,
    "calibration_intercept": probabilities.intercept,
    "observed_over_expected": probabilities.observed_over_expected,
    "ece": probabilities.ece,
}


def interval(
    analysis: Measures, metric_id: str, resampled: Resampled | None = None
) -> Interval | NoInterval:
    """The same every time. Where a method resamples, `resampled` says how often and the seed."""
    metric, value, scores = METRICS[metric_id], analysis[metric_id], analysis.scores
    if value.modelled:
        return NoInterval(Lack.MODELLED)
    if analysis.observed is None:
        return NoInterval(Lack.NO_COUNTS)
    if analysis.test.is_scaled:
        return NoInterval(Lack.SCALED)
    if not value.defined or (math.isinf(value.value) and metric_id not in RATIOS):
        return NoInterval(Lack.UNDEFINED)
    if metric.formula:
        return at_threshold(analysis, metric)
    assert scores
    if metric_id in _OF_SCORES:
        return _OF_SCORES[metric_id](analysis.risks, analysis.reweighting)
    if min(analysis.test.sizes) < 2:
        return NoInterval(Lack.TOO_FEW_CASES)
    if metric_id == "roc_auc":
        return area_limits(scores, analysis.scenario.area_method)
    plan = resampled.plan if resampled else Plan()
    if metric_id == "pr_auc":
        return pr_area(scores, analysis.reweighting, plan)
    if metric.up_to_fpr and analysis.scenario.max_fpr:
        return partial_limits(scores, analysis.scenario.max_fpr, plan)
    prevalence = analysis.reweighting if metric.follows_prevalence else None
    return any_metric(scores, metric, prevalence, plan)


def is_slow(metric_id: str) -> bool:
    """Whether its interval takes too long for a step of a drag: it has no method of its own."""
    quick = (*_OF_SCORES, "roc_auc", "partial_auc", "pr_auc")
    return not METRICS[metric_id].formula and metric_id not in quick
