import gc
import tracemalloc
import weakref

import numpy as np
import pytest
from scipy.special import expit, logit
from scipy.stats import norm

from metricsgui.model import METRICS, Cases, Cells, InputError, Matrix, Scenario, Scores, analyse
from metricsgui.model.base.limits import Lack, Method, NoInterval
from metricsgui.model.evidence.binormal import Binormal
from metricsgui.model.intervals import interval
from metricsgui.model.studies.bootstrap import resample

OF_SCORES = "pr_auc", "brier", "log_loss", "calibration_slope", "calibration_intercept"


def simulated(positives, negatives, seed=0, separation=1.5):
    """Probabilities that are perfectly calibrated at the sample's prevalence."""
    truth = np.arange(positives + negatives) < positives
    x = np.random.default_rng(seed).normal(size=len(truth)) + separation * truth
    return truth, expit(separation * (x - separation / 2) + logit(truth.mean()))


def analysed(truth, values, **answers):
    return analyse(Scenario.of(Scores(truth, values), **answers))


@pytest.mark.parametrize(("size", "prevalence"), [(100, None), (500, None), (500, 0.02)])
def test_it_agrees_with_resampling_the_rows(size, prevalence):
    truth, values = simulated(size, 2 * size)
    found = resample(analysed(truth, values, prevalence=prevalence), 4000).intervals
    random, ids, drawn = np.random.default_rng(5), (*OF_SCORES, "f1", "mcc"), []
    for _ in range(800):
        rows = np.append(random.integers(0, size, size), random.integers(size, 3 * size, 2 * size))
        again = analysed(truth, values[rows], prevalence=prevalence)
        drawn.append([again[metric_id].value for metric_id in ids])
    for metric_id, ends in zip(ids, np.quantile(drawn, [0.025, 0.975], axis=0).T, strict=True):
        assert found[metric_id][:2] == pytest.approx(ends, abs=0.08 * np.ptp(ends)), metric_id


@pytest.mark.parametrize(
    ("m", "n", "se", "sp"), [(100, 200, 0.8, 0.85), (12, 20, 0.9, 0.95), (30, 60, 0.8, 0.9)]
)
def test_coverage_of_a_matrix(m, n, se, sp):
    random, ids, hits = np.random.default_rng(2), ("f1", "mcc", "kappa", "informedness"), []
    truth = Cells.from_rates(se, sp, 0.1)
    for seed in range(300):
        tp, tn = random.binomial(m, se), random.binomial(n, sp)
        analysis = analyse(Scenario.of(Matrix(tp, m - tp, n - tn, tn), prevalence=0.1))
        found = resample(analysis, 400, seed).intervals
        hits.append([found[i].low <= METRICS[i](truth) <= found[i].high for i in ids])
    assert all(0.9 < share <= 1 for share in np.mean(hits, axis=0))


def test_coverage_of_scores_and_bands():
    truth = {
        "pr_auc": Binormal(1.5, 0, 80, 160).pr_auc(),
        "calibration_slope": 1,
        "calibration_intercept": 0,
    }
    hits = []
    for seed in range(200):
        found = resample(analysed(*simulated(80, 160, seed)), 250, seed)
        row = [found.intervals[i].low <= x <= found.intervals[i].high for i, x in truth.items()]
        fpr, low, high = (part[45] for part in found.roc_band)
        row.append(low <= norm.cdf(1.5 + norm.ppf(fpr)) <= high)
        recall, low, high = (part[69] for part in found.pr_band)
        row.append(low <= recall / (recall + 2 * norm.cdf(norm.ppf(recall) - 1.5)) <= high)
        hits.append(row)
    assert all(0.89 < share < 0.99 for share in np.mean(hits, axis=0)), np.mean(hits, axis=0)


def test_the_seed_decides():
    truth, values = simulated(50, 80)
    first, again, other = (resample(analysed(truth, values), 200, s).intervals for s in (1, 1, 2))
    assert first == again
    assert all(first[metric_id] != other[metric_id] for metric_id in OF_SCORES)


def test_counts_and_direction_change_nothing():
    truth, values = simulated(60, 90)
    plain = resample(analysed(truth.repeat(3), values.repeat(3)), 200).intervals
    scores = Scores(Cases(truth, np.full(150, 3)), 1 - values, lower_is_positive=True)
    counted = resample(analyse(Scenario.of(scores)), 200).intervals
    for metric_id in (*OF_SCORES, "f1"):
        assert counted[metric_id][:2] == pytest.approx(plain[metric_id][:2])


def test_flawless_and_tiny_samples():
    truth = np.arange(20) < 10
    found = resample(analysed(truth, np.linspace(1, 0, 20)), 200)
    assert found.intervals["pr_auc"] == NoInterval(Lack.NO_VARIATION)
    assert found.intervals["f1"].method is Method.SMOOTHED_BOOTSTRAP
    assert 0.6 < found.intervals["f1"].low < found.intervals["f1"].high == 1
    assert all((low < high).all() for _, low, high in (found.roc_band, found.pr_band))
    tiny = resample(analysed(*simulated(3, 50)), 200)
    assert (tiny.intervals["pr_auc"], tiny.roc_band) == (NoInterval(Lack.TOO_FEW_CASES), None)
    nearly = resample(
        analysed(truth, np.linspace(0.9, 0.1, 20)[[*range(9), 10, 9, *range(11, 20)]]), 200
    )
    assert nearly.intervals["calibration_slope"] == NoInterval(Lack.UNSTABLE)


def test_a_stale_resample_is_ignored():
    scores = Scores(*simulated(50, 80))
    found = resample(analyse(Scenario.of(scores)), 100)
    moved = analyse(Scenario.of(scores, threshold=0.2))
    assert interval(moved, "f1", found) == NoInterval(Lack.NOT_RESAMPLED)
    assert interval(moved, "pr_auc", found) == found.intervals["pr_auc"]
    for other in (analyse(Scenario.of(scores, prevalence=0.1)), found.analysis.swapped):
        assert interval(other, "pr_auc", found) == NoInterval(Lack.NOT_RESAMPLED)


def test_progress_can_cancel_and_bad_sizes_are_refused():
    analysis, seen = analysed(*simulated(50, 80)), []

    def cancel(fraction):
        if fraction > 0.3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        resample(analysis, 1000, progress=cancel)
    resample(analysis, 1000, progress=seen.append)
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
    assert peak < 25e6
    alive = weakref.ref(scores)
    del scores, analysis
    gc.collect()
    assert alive() is None
