"""The intervals of the metrics that are formulas of the four cells."""

from __future__ import annotations

import math
from itertools import product

import numpy as np

from metricsgui.model.base import proportions
from metricsgui.model.base.confusion import Cells, Matrix, expit, logit
from metricsgui.model.base.limits import Interval, Method, NoInterval, around
from metricsgui.model.base.normal import Z95
from metricsgui.model.evidence import weighting
from metricsgui.model.intervals.dirichlet import of_formula
from metricsgui.model.measures import Measures
from metricsgui.model.metrics import METRICS, Metric
from metricsgui.model.studies.choosing.chosen import corrected_rates

RATIOS = ("lr_positive", "lr_negative", "dor")
_PREDICTIVE_VALUES = ("ppv", "npv")
_MERCALDO = {Method.LOG: Method.MERCALDO, Method.LOG_CORRECTED: Method.MERCALDO_CORRECTED}


def at_threshold(analysis: Measures, metric: Metric) -> Interval | NoInterval:
    """A cut-off chosen on these cases flatters them, so it gets the outer limits of two tables."""
    # The bootstrap finds too little optimism in a ratio that rests on the last few cases.
    times = 2 if metric.id in (*RATIOS, *_PREDICTIVE_VALUES, "lift") else 1
    apparent, corrected = at_fixed_threshold(analysis, metric), _without_optimism(analysis, times)
    if corrected is None or isinstance(apparent, NoInterval):
        return apparent
    other = _of_table(analysis, metric, corrected, _value(analysis, metric))
    if isinstance(other, NoInterval):
        return apparent
    return Interval(min(apparent.low, other.low), max(apparent.high, other.high), Method.CHOSEN)


def at_fixed_threshold(analysis: Measures, metric: Metric) -> Interval | NoInterval:
    value, counted = _value(analysis, metric), analysis.observed
    found = _of_table(analysis, metric, effective_sample(analysis), value)
    as_measured = metric.id in _PREDICTIVE_VALUES and analysis.reweighting is None
    if not (as_measured and analysis.weighted and counted and isinstance(found, Interval)):
        return found
    # However they are weighted, its log-odds rest on the cases that had its call.
    right, wrong = (counted.tp, counted.fp) if metric.id == "ppv" else (counted.tn, counted.fn)
    spread = value * (1 - value)
    cases = right * wrong / (right + wrong) / spread if spread else right + wrong
    low, high = proportions.wilson(value * cases, cases)
    return found._replace(low=min(found.low, low), high=max(found.high, high))


def _value(analysis: Measures, metric: Metric) -> float:
    if metric.id in METRICS:
        return analysis[metric.id].value
    return float(metric(analysis.cells, analysis.parameters))


def of_other_calls(
    analysis: Measures, metric: Metric, cells: Cells, counted: Matrix, value: float
) -> Interval | NoInterval:
    """For the same cases called another way, such as inside a band, whose metric is `value`."""
    if analysis.weighted:  # an absent class has no rates to resize
        effective = np.nan_to_num(cells.resized(*analysis.test.sizes)[:4])
        cells = _discounted(Cells.of(*effective), cells, counted)
    return _of_table(analysis, metric, cells, value)


def of_chosen_calls(
    analysis: Measures, metric: Metric, cells: Cells, counted: Matrix, value: float
) -> Interval | NoInterval:
    """As `of_other_calls`, where the cut-offs rest on cases that are inside only for that reason.

    It has the outer limits of the tables with a case of each class more, or fewer.
    """
    totals = np.array([cells.positives, cells.negatives])
    one_case = totals / np.maximum(analysis.test.sizes, 1)
    ends: list[float] = []
    for moves in product((-1, 1), repeat=2):
        inside, sliver = np.array([cells.tp, cells.fp]) + one_case * moves, 1e-6 * one_case
        # Weights that cancel leave a sliver of a case, which must not pass for one.
        tp, fp = np.where(inside > totals - sliver, totals, np.where(inside < sliver, 0, inside))
        moved = Cells.of(tp, totals[0] - tp, fp, totals[1] - fp)
        there = float(metric(moved.at(analysis.reweighting)))
        if not math.isnan(there):
            found = of_other_calls(analysis, metric, moved, counted, there)
            ends += found[:2] if isinstance(found, Interval) else ()
    return around(value, min(ends, default=0), max(ends, default=0), Method.CHOSEN)


def effective_sample(analysis: Measures) -> Cells:
    """Kish's sizes, or less for a class whose weights go with the calls.

    They do where only some of the cases that tested negative were verified.
    """
    seen, counted = analysis.sample, analysis.observed
    return _discounted(seen, analysis.point, counted) if analysis.weighted and counted else seen


def _discounted(seen: Cells, weighed: Cells, counted: Matrix) -> Cells:
    up, down = weighting.of_rates(weighed, counted)
    return Cells(seen.tp / up, seen.fn / up, seen.fp / down, seen.tn / down)


def _without_optimism(analysis: Measures, times: int) -> Cells | None:
    """The sample at Harrell's corrected rates. None unless the cut-off was chosen on it."""
    corrected = corrected_rates(analysis)
    if corrected is None:
        return None
    apparent = analysis["sensitivity"].value, analysis["specificity"].value
    se, sp = (
        min(max(rate - times * (rate - honest), 0), 1)
        for rate, honest in zip(apparent, corrected, strict=True)
    )
    seen = effective_sample(analysis)
    m, n = float(seen.positives), float(seen.negatives)
    return Cells.of(se * m, (1 - se) * m, (1 - sp) * n, sp * n)


def _of_table(
    analysis: Measures, metric: Metric, seen: Cells, value: float
) -> Interval | NoInterval:
    if metric.id in RATIOS:
        return around(value, *_ratio(seen, metric.id))
    if metric.proportion and not (analysis.classes_reweighted and metric.follows_prevalence):
        assert metric.formula
        inputs = metric.inputs(seen, analysis.parameters)
        successes, trials = (float(part.evaluate(inputs)) for part in metric.formula.parts)
        if trials:
            return of_proportion(successes, trials, analysis.scenario.interval_method)
    if metric.id in _PREDICTIVE_VALUES and analysis.reweighting is not None:
        return _mercaldo(analysis, metric.id, seen, value)
    return of_formula(
        metric,
        seen,
        value,
        analysis.prevalence,
        analysis.reweighting is not None,
        analysis.parameters,
    )


def of_proportion(successes: float, trials: float, method: str) -> Interval:
    """`method` is one of `INTERVAL_METHODS`."""
    ends = proportions.exact if method == Method.EXACT.value else proportions.wilson
    return Interval(*ends(successes, trials), Method(method))


def _ratio(seen: Cells, metric_id: str) -> Interval:
    """Symmetric on the log scale."""
    cells = [float(count) for count in seen[:4]]
    corrected = min(cells) < 0.999  # weights can leave a sliver of a case
    method = Method.LOG_CORRECTED if corrected else Method.LOG
    if metric_id == "lr_negative":
        cells = [cells[place] for place in (1, 0, 3, 2)]
    tp, fn, fp, tn = (count + (0.5 if corrected else 0) for count in cells)
    if metric_id == "dor":
        ratio, variance = tp * tn / (fp * fn), 1 / tp + 1 / fn + 1 / fp + 1 / tn
    else:
        ratio = tp / (tp + fn) / (fp / (fp + tn))
        variance = fn / (tp * (tp + fn)) + tn / (fp * (fp + tn))
    factor = math.exp(Z95 * math.sqrt(variance))
    return Interval(ratio / factor, ratio * factor, method)


def _mercaldo(
    analysis: Measures, metric_id: str, seen: Cells, value: float
) -> Interval | NoInterval:
    """logit PPV = logit prevalence + log LR+, and NPV is the other class's PPV."""
    before = logit(analysis.prevalence)
    if metric_id == "npv":
        seen, before = seen.swapped, -before
    ratio = _ratio(seen, "lr_positive")
    low, high = (float(expit(before + math.log(end))) for end in ratio[:2])
    return around(value, low, high, _MERCALDO[ratio.method])
