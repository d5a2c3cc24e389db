"""A seeded, stratified bootstrap for the metrics that have no closed form, and for the curves.

Each class is resampled by itself and keeps its size. So the prevalence is the same in every draw,
and the intervals describe the test at that prevalence, with no doubt about the prevalence itself.
"""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from metricsgui.model.analysis import Analysis
from metricsgui.model.base.confusion import Cells, Floats
from metricsgui.model.base.limits import Interval, Lack, Method, NoInterval, around
from metricsgui.model.base.messages import InputError
from metricsgui.model.base.proportions import TAIL
from metricsgui.model.intervals import interval
from metricsgui.model.metrics import METRICS
from metricsgui.model.studies.resampled import Resampled
from metricsgui.model.studies.resampled_scores import Draws, draw_scores

DRAWS = 2000  # in the window
MAX_DRAWS = 1_000_000
MIN_DRAWS = 40  # so that each tail holds one
SPARSE_CELL = 5  # with fewer cases in a cell, plain resampling is too sure of itself
FEWEST_CASES = 5  # in each class, to resample scores


def resample(
    analysis: Analysis,
    draws: int,
    seed: int = 0,
    progress: Callable[[float], object] | None = None,
) -> Resampled:
    """`progress` is told the fraction done, and may raise to cancel."""
    if not MIN_DRAWS <= draws <= MAX_DRAWS:
        raise InputError(
            "The bootstrap takes between {fewest} and a million resamples.", fewest=MIN_DRAWS
        )
    wanted = [m for m in METRICS if interval(analysis, m) == NoInterval(Lack.NOT_RESAMPLED)]
    seen, scores = analysis.sample, analysis.scores
    random = np.random.default_rng(seed)
    if not wanted:
        return Resampled(analysis, draws, seed, {})
    tp, fn = _draw_class(random, float(seen.tp), float(seen.fn), draws)
    fp, tn = _draw_class(random, float(seen.fp), float(seen.tn), draws)
    cells = Cells(tp, fn, fp, tn).at(analysis.prevalence if analysis.classes_reweighted else None)
    drawn = Draws({})
    if scores and min(analysis.test.sizes) >= FEWEST_CASES:
        drawn = draw_scores(scores, analysis.reweighting, draws, seed, progress)

    intervals: dict[str, Interval | NoInterval] = {}
    for metric_id in wanted:
        metric, estimate = METRICS[metric_id], analysis[metric_id].value
        if metric.formula:
            sparse = min(map(float, seen[:4])) < SPARSE_CELL
            method = Method.SMOOTHED_BOOTSTRAP if sparse else Method.BOOTSTRAP
            values = metric(cells, analysis.parameters)
        elif metric_id in drawn.errors:
            method = Method.BOOTSTRAP
            values = np.clip(estimate + drawn.errors[metric_id], metric.low, metric.high)
        else:
            intervals[metric_id] = NoInterval(Lack.TOO_FEW_CASES)
            continue
        intervals[metric_id] = _percentiles(estimate, values, method)
    if progress:
        progress(1.0)
    return Resampled(analysis, draws, seed, intervals, drawn.roc_band, drawn.pr_band)


def _draw_class(
    random: np.random.Generator, called: float, rest: float, draws: int
) -> tuple[Floats, Floats]:
    """Resampling a class's cases is a binomial draw of how many are called positive.

    That would never fill an empty cell, so a sparse class's rate is drawn from Jeffreys's beta
    distribution: a Bayesian bootstrap with half a case added to each cell.
    """
    size = called + rest
    if min(called, rest) < SPARSE_CELL:
        shares = random.dirichlet([called + 0.5, rest + 0.5], draws)
        return size * shares[:, 0], size * shares[:, 1]
    drawn = random.binomial(round(size), called / size, draws).astype(np.float64)
    return drawn, round(size) - drawn


def _percentiles(estimate: float, values: Floats, method: Method) -> Interval | NoInterval:
    defined = values[np.isfinite(values)]
    if len(defined) < (1 - TAIL) * len(values):  # the failures could fill a whole tail
        return NoInterval(Lack.UNSTABLE)
    low, high = np.quantile(defined, [TAIL, 1 - TAIL])
    if high - low <= 1e-13 * abs(estimate):  # nothing but rounding
        return NoInterval(Lack.NO_VARIATION)
    return around(estimate, low, high, method)
