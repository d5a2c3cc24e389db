"""The resampling that takes long enough for a worker: the bands, and the slow intervals."""

from __future__ import annotations

from metricsgui.model.base.messages import InputError
from metricsgui.model.evidence.dataset import Progress, unwatched
from metricsgui.model.intervals import interval
from metricsgui.model.intervals.bands import bands_of
from metricsgui.model.intervals.resampled import DRAWS, Plan, Resampled
from metricsgui.model.measures import Measures
from metricsgui.model.metrics import METRICS

MAX_DRAWS = 1_000_000
MIN_DRAWS = 40  # so that each tail holds one
FEWEST_CASES = 5  # in each class, for a band that says anything


def resample(
    analysis: Measures, draws: int = DRAWS, seed: int = 0, progress: Progress = unwatched
) -> Resampled:
    """The intervals are kept with the scores, where `interval` finds them."""
    if not MIN_DRAWS <= draws <= MAX_DRAWS:
        raise InputError(
            "The bootstrap takes between {fewest} and a million resamples.", fewest=MIN_DRAWS
        )
    plan, bands = Plan(draws, seed), None
    if analysis.scores and min(analysis.test.sizes) >= FEWEST_CASES:
        bands = bands_of(analysis.scores, plan)
    found = Resampled(analysis, plan, bands)
    of_scores = [metric.id for metric in METRICS.values() if not metric.formula]
    for done, metric_id in enumerate(of_scores, 1):
        interval(analysis, metric_id, found)
        progress(done / len(of_scores))
    return found
