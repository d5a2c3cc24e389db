import gc
import tracemalloc
import weakref

import numpy as np
import pytest
from scipy.special import expit, logit

from metricsgui.model import (
    METRICS,
    Cases,
    Family,
    InputError,
    Metric,
    Scenario,
    Scores,
    analyse,
)
from metricsgui.model.base.limits import Lack, Method, NoInterval
from metricsgui.model.evidence import calibration
from metricsgui.model.intervals import interval
from metricsgui.model.intervals.bootstrap import resample

OF_SCORES = "pr_auc", "brier", "log_loss", "calibration_slope", "calibration_intercept"


def simulated(positives, negatives, seed=0, separation=1.5):
    """Probabilities that are perfectly calibrated at the sample's prevalence."""
    truth = np.arange(positives + negatives) < positives
    x = np.random.default_rng(seed).normal(size=len(truth)) + separation * truth
    return truth, expit(separation * (x - separation / 2) + logit(truth.mean()))


def analysed(truth, values, **answers):
    return analyse(Scenario.of(Scores(truth, values), **answers))


def limits(analysis, plan=None):
    return {metric_id: interval(analysis, metric_id, plan) for metric_id in (*OF_SCORES, "f1")}


@pytest.mark.parametrize("prevalence", [None, 0.2])
def test_a_large_sample_agrees_with_resampling_the_rows(prevalence):
    truth, values = simulated(500, 1000)
    found = limits(analysed(truth, values, prevalence=prevalence))
    random, drawn = np.random.default_rng(5), []
    for _ in range(500):
        rows = random.integers(0, 1500, 1500)
        again = analysed(truth[rows], values[rows], prevalence=prevalence)
        drawn.append([again[metric_id].value for metric_id in found])
    for metric_id, ends in zip(found, np.quantile(drawn, [0.025, 0.975], axis=0).T, strict=True):
        assert found[metric_id][:2] == pytest.approx(ends, abs=0.15 * np.ptp(ends)), metric_id


def test_the_seed_decides_only_the_bootstrap():
    truth, values = simulated(50, 80)
    analyses = [analysed(truth, values, prevalence=0.02) for _ in range(3)]
    first, again, other = (
        limits(each, resample(each, 200, seed))
        for each, seed in zip(analyses, (1, 1, 2), strict=True)
    )
    assert first == again
    assert [metric_id for metric_id in first if first[metric_id] != other[metric_id]] == ["pr_auc"]
    assert limits(analyses[0]) == limits(analyses[1], resample(analyses[1]))


def test_counts_direction_and_even_weights_change_nothing():
    truth, values = simulated(60, 90)
    plain = limits(analysed(truth.repeat(3), values.repeat(3)))
    counts = np.full(150, 3)
    counted = analyse(Scenario.of(Scores(Cases(truth, counts), 1 - values, True)))
    weighted = analysed(Cases(truth, counts, np.full(150, 40)), values)
    for metric_id, found in plain.items():
        assert interval(counted, metric_id)[:2] == pytest.approx(found[:2])
        slack = 0.02 if metric_id == "pr_auc" else 1e-9  # weights add the spare half negative
        assert interval(weighted, metric_id)[:2] == pytest.approx(found[:2], abs=slack)


def test_flawless_and_tiny_samples():
    flawless = analysed(np.arange(20) < 10, np.linspace(1, 0, 20))
    for metric_id in ("pr_auc", "roc_auc", "f1"):
        low, high, _method = interval(flawless, metric_id)
        assert 0.6 < low < 0.9 and high == 1
    bands = resample(flawless, 200).bands
    assert all((low < high)[:-1].all() for _, low, high in (bands.roc, bands.precision(None)))
    assert resample(analysed(*simulated(3, 50)), 200).bands is None
    assert interval(analysed(*simulated(1, 50)), "pr_auc") == NoInterval(Lack.TOO_FEW_CASES)


@pytest.mark.parametrize("lower", [False, True])
def test_a_new_metric_gets_an_interval_from_the_catalogue(monkeypatch, lower):
    gini = Metric("gini", Family.OVERALL, of_ranking=lambda r, _: 2 * r.roc_auc - 1, low=-1)
    loss = Metric("loss", Family.PROBABILITIES, of_probabilities=calibration.brier, ideal=0)
    for metric in (gini, loss):
        monkeypatch.setitem(METRICS, metric.id, metric)
    truth, values = simulated(300, 600)
    analysis = analyse(Scenario.of(Scores(truth, 1 - values if lower else values, lower)))
    area = np.array(interval(analysis, "roc_auc")[:2])
    assert interval(analysis, "gini")[:2] == pytest.approx(2 * area - 1, abs=0.015)
    assert interval(analysis, "gini").method is Method.BAYESIAN_BOOTSTRAP
    assert interval(analysis, "loss")[:2] == pytest.approx(
        interval(analysis, "brier")[:2], abs=0.004
    )


def test_progress_can_cancel_and_bad_sizes_are_refused():
    analysis, seen = analysed(*simulated(50, 80)), []

    def cancel(fraction):
        if fraction > 0.3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        resample(analysis, 1000, progress=cancel)
    resample(analysis, 5000, progress=seen.append)
    assert seen == sorted(seen) and len(seen) > 4 and seen[-1] == 1
    with pytest.raises(InputError):
        resample(analysis, 3)


def test_memory_is_bounded_and_freed():
    scores = Scores(*simulated(300_000, 700_000))
    analysis = analyse(Scenario.of(scores).prepare())
    tracemalloc.start()
    resample(analysis, 2000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 40e6
    alive = weakref.ref(scores)
    del scores, analysis
    gc.collect()
    assert alive() is None
