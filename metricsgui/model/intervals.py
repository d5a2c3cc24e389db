"""A 95 % interval for each measured metric, from the cases really observed, or why it has none."""

from __future__ import annotations

import math

from metricsgui.model.analysis import Analysis
from metricsgui.model.base import proportions
from metricsgui.model.base.confusion import Cells, expit, logit
from metricsgui.model.base.limits import Interval, Lack, Method, NoInterval, around
from metricsgui.model.base.normal import Z95
from metricsgui.model.evidence import delong
from metricsgui.model.evidence.scores import Scores
from metricsgui.model.metrics import METRICS, Metric
from metricsgui.model.studies.resampled import Resampled

_RATIOS = ("lr_positive", "lr_negative", "dor")
_PREDICTIVE_VALUES = ("ppv", "npv")


def interval(
    analysis: Analysis, metric_id: str, resampled: Resampled | None = None
) -> Interval | NoInterval:
    """A resample of other data, or of another threshold or prevalence, is ignored."""
    metric, value = METRICS[metric_id], analysis[metric_id]
    if value.modelled:
        return NoInterval(Lack.MODELLED)
    if analysis.observed is None:
        return NoInterval(Lack.NO_COUNTS)
    if not value.defined or (math.isinf(value.value) and metric_id not in _RATIOS):
        return NoInterval(Lack.UNDEFINED)
    if metric_id == "roc_auc" and analysis.scores:
        return _area(analysis.scores)
    if metric_id in _RATIOS:
        low, high, corrected = _ratio(analysis.sample, metric_id)
        return around(value.value, low, high, Method.LOG_CORRECTED if corrected else Method.LOG)
    if metric.proportion and not (analysis.classes_reweighted and metric.follows_prevalence):
        return _proportion(analysis, metric)
    if metric_id in _PREDICTIVE_VALUES:
        return _mercaldo(analysis, metric_id)
    if resampled and resampled.describes(analysis, metric_id):
        return resampled.intervals[metric_id]
    return NoInterval(Lack.NOT_RESAMPLED)


def _proportion(analysis: Analysis, metric: Metric) -> Interval:
    assert metric.formula
    inputs = metric.inputs(analysis.sample, analysis.parameters)
    successes, trials = (float(part.evaluate(inputs)) for part in metric.formula.parts)
    method = Method(analysis.scenario.interval_method)
    limits = proportions.exact if method is Method.EXACT else proportions.wilson
    return Interval(*limits(successes, trials), method)


def _ratio(seen: Cells, metric_id: str) -> tuple[float, float, bool]:
    """Limits that are symmetric on the log scale, and whether an empty cell was corrected."""
    corrected = 0 in seen[:4]
    tp, fn, fp, tn = (float(count) + corrected / 2 for count in seen[:4])
    if metric_id == "dor":
        ratio, variance = tp * tn / (fp * fn), 1 / tp + 1 / fn + 1 / fp + 1 / tn
    else:
        if metric_id == "lr_negative":
            tp, fn, fp, tn = fn, tp, tn, fp
        ratio = tp / (tp + fn) / (fp / (fp + tn))
        variance = fn / (tp * (tp + fn)) + tn / (fp * (fp + tn))
    factor = math.exp(Z95 * math.sqrt(variance))
    return ratio / factor, ratio * factor, corrected


def _mercaldo(analysis: Analysis, metric_id: str) -> Interval | NoInterval:
    """logit PPV = logit prevalence + log LR+, and NPV is the other class's PPV."""
    seen, before = analysis.sample, logit(analysis.prevalence)
    if metric_id == "npv":
        seen, before = seen.swapped, -before
    *ratios, corrected = _ratio(seen, "lr_positive")
    low, high = (float(expit(before + math.log(ratio))) for ratio in ratios)
    method = Method.MERCALDO_CORRECTED if corrected else Method.MERCALDO
    return around(analysis[metric_id].value, low, high, method)


def _area(scores: Scores) -> Interval | NoInterval:
    area, pairs = scores.roc_auc, delong.smaller_class(scores)
    if pairs < 2:
        return NoInterval(Lack.TOO_FEW_CASES)
    if area in (0, 1):  # DeLong's variance is zero, but a wrongly ordered pair may yet turn up
        margin, method = proportions.never_seen(pairs), Method.SEPARATED
    else:
        margin, method = Z95 * math.sqrt(delong.variance(scores)), Method.DELONG
    return around(area, max(area - margin, 0), min(area + margin, 1), method)
