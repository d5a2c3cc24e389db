import math
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binom, norm
from statsmodels.stats.contingency_tables import Table2x2
from statsmodels.stats.proportion import proportion_confint

from metricsgui.model import METRICS, Cases, Matrix, Scenario, Scores, analyse
from metricsgui.model.base.limits import Interval, Lack, Method, NoInterval
from metricsgui.model.comparing import paired_areas
from metricsgui.model.evidence import delong, weighting
from metricsgui.model.intervals import interval
from metricsgui.model.intervals.bootstrap import resample


def of(evidence, metric_id, **answers):
    return interval(analyse(Scenario.of(evidence, **answers)), metric_id)


@pytest.mark.parametrize(("method", "oracle"), [("wilson", "wilson"), ("exact", "beta")])
@pytest.mark.parametrize("counts", [(9, 1, 2, 8), (10, 0, 2, 8), (0, 7, 1, 3000)])
def test_proportions_agree_with_statsmodels(method, oracle, counts):
    tp, fn, fp, tn = counts
    parts = {
        "sensitivity": (tp, fn),
        "specificity": (tn, fp),
        "fpr": (fp, tn),
        "ppv": (tp, fp),
        "npv": (tn, fn),
        "accuracy": (tp + tn, fp + fn),
    }
    for metric_id, (hits, rest) in parts.items():
        found = of(Matrix(*counts), metric_id, interval_method=method)
        assert found[:2] == pytest.approx(proportion_confint(hits, hits + rest, method=oracle))
        assert found.method is Method(method)


def test_ratios_agree_with_statsmodels_and_dtcompair():
    matrix, table = Matrix(397, 54, 84, 177), Table2x2([[397, 54], [84, 177]])
    assert of(matrix, "dor")[:2] == pytest.approx(table.oddsratio_confint())
    assert of(matrix, "lr_positive")[:2] == pytest.approx(table.riskratio_confint())
    assert of(matrix, "lr_positive")[:2] == pytest.approx((2.2860079, 3.2724472))
    assert of(matrix, "lr_negative")[:2] == pytest.approx((0.1356142, 0.2298601))


def test_mercaldo_follows_its_formulas():
    se, sp, m, n, p = 240 / 418, 288 / 375, 418, 375, 0.03
    centres = {"ppv": se * p / ((1 - sp) * (1 - p)), "npv": sp * (1 - p) / ((1 - se) * p)}
    variances = {
        "ppv": (1 - se) / se / m + sp / (1 - sp) / n,
        "npv": se / (1 - se) / m + (1 - sp) / sp / n,
    }
    for metric_id, odds in centres.items():
        ends = odds * np.exp(norm.ppf([0.025, 0.975]) * math.sqrt(variances[metric_id]))
        found = of(Matrix(240, 178, 87, 288), metric_id, prevalence=p)
        assert found == (*map(pytest.approx, ends / (1 + ends)), Method.MERCALDO)


def test_reweighting_leaves_the_sample_size_alone():
    matrix = Matrix(9, 1, 2, 8)
    for metric_id in ("sensitivity", "specificity", "lr_positive", "dor"):
        moved = of(matrix, metric_id, prevalence=0.001, population=10**6)
        assert moved[:2] == pytest.approx(of(matrix, metric_id)[:2])


def test_a_modelled_point_has_no_interval():
    matrix = Matrix(40, 5, 4, 51)
    assert of(matrix, "roc_auc") == NoInterval(Lack.MODELLED)
    moved = analyse(Scenario.of(matrix, threshold=1.0))
    resampled = resample(moved, 100)
    assert all(isinstance(interval(moved, m, resampled), NoInterval) for m in METRICS)


def test_an_infinite_ratio_has_a_lower_limit():
    low, high, method = of(Matrix(9, 1, 0, 10), "lr_positive")
    assert (high, method) == (math.inf, Method.LOG_CORRECTED)
    assert low == pytest.approx(Table2x2([[9.5, 1.5], [0.5, 10.5]]).riskratio_confint()[0])


@given(
    st.tuples(*[st.sampled_from([0, 0, 1, 2, 7, 500, 10**15])] * 4).filter(any),
    st.sampled_from([None, 0, 1e-9, 0.02, 1]),
    st.sampled_from(["wilson", "exact"]),
)
def test_every_interval_has_width_and_holds_its_value(counts, prevalence, method):
    analysis = analyse(Scenario.of(Matrix(*counts), prevalence=prevalence, interval_method=method))
    resampled = resample(analysis, 100)
    for metric in METRICS.values():
        found = interval(analysis, metric.id, resampled)
        assert found != NoInterval(Lack.NOT_RESAMPLED)
        if isinstance(found, Interval):
            assert metric.low - 1e-12 <= found.low < found.high <= metric.high + 1e-12
            assert found.low - 1e-12 <= analysis[metric.id].value <= found.high + 1e-12


@pytest.mark.parametrize(("se", "sp"), [(0.8, 0.7), (0.95, 0.97)])
def test_coverage_over_every_possible_table(se, sp):
    m, n, p = 20, 30, 0.05
    truth = {
        "sensitivity": se,
        "lr_positive": se / (1 - sp),
        "lr_negative": (1 - se) / sp,
        "dor": se * sp / ((1 - se) * (1 - sp)),
        "ppv": se * p / (se * p + (1 - sp) * (1 - p)),
        "npv": sp * (1 - p) / (sp * (1 - p) + (1 - se) * p),
    }
    covered = dict.fromkeys(truth, 0)
    chances = np.outer(binom.pmf(range(m + 1), m, se), binom.pmf(range(n + 1), n, sp))
    for tp, tn in zip(*np.nonzero(chances > 1e-6), strict=True):
        analysis = analyse(Scenario.of(Matrix(tp, m - tp, n - tn, tn), prevalence=p))
        for metric_id, value in truth.items():
            low, high, _method = interval(analysis, metric_id)
            covered[metric_id] += chances[tp, tn] * (low <= value <= high)
    assert all(0.92 < share < 0.995 for share in covered.values()), covered


def placements(truth, values):
    """DeLong's components, from every pair."""
    wins = (np.sign(values[truth][:, None] - values[~truth]) + 1) / 2
    return wins.mean(axis=1), wins.mean(axis=0)


def spread(of_positives, of_negatives):
    return sum(part.var(ddof=1) / len(part) for part in (of_positives, of_negatives))


@pytest.mark.parametrize(("decimals", "lower"), list(product([0, 1, 9], [False, True])))
def test_delong_agrees_with_all_pairs(decimals, lower, monkeypatch):
    monkeypatch.setattr(delong, "CHUNK", 7)
    monkeypatch.setattr(paired_areas, "CHUNK", 7)
    monkeypatch.setattr(delong, "_ROWS_RANKED", 11)
    random = np.random.default_rng(decimals)
    truth, counts = random.random(90) < 0.4, random.integers(0, 4, 90)
    first, second = ((random.normal(size=90) + truth).round(decimals) for _ in range(2))
    cases = Cases(truth, counts)
    a, b = Scores(cases, -first if lower else first, lower), Scores(cases, second)
    own, other = (placements(truth.repeat(counts), x.repeat(counts)) for x in (first, second))
    assert delong.variance(a) == pytest.approx(spread(*own))
    error = math.sqrt(spread(own[0] - other[0], own[1] - other[1]))
    difference = own[0].mean() - other[0].mean()
    ends = norm.interval(0.95, difference, error)
    expected = difference, *ends, difference / error, 2 * norm.sf(abs(difference) / error)
    assert paired_areas.paired(a, b) == pytest.approx(expected)


def test_delong_covers():
    random, truth = np.random.default_rng(1), np.arange(200) < 80
    samples = (Scores(truth, random.normal(size=200) + truth) for _ in range(600))
    found = [of(each, "roc_auc", threshold=0, area_method="delong") for each in samples]
    assert 0.925 < np.mean([low < norm.cdf(0.5**0.5) < high for low, high, _ in found]) < 0.975


def test_areas_without_variance():
    cases = Cases([0] * 10 + [1] * 10)
    perfect, flat = Scores(cases, np.arange(20)), Scores(cases, np.zeros(20))
    assert of(perfect, "roc_auc", area_method="delong") == (
        pytest.approx(0.691502892),
        1,
        Method.SEPARATED,
    )
    assert of(flat, "roc_auc", area_method="delong") == NoInterval(Lack.NO_VARIATION)
    assert of(Scores([0, 1, 0, 0], [0, 1, 0.5, 1.1]), "roc_auc") == NoInterval(Lack.TOO_FEW_CASES)
    same, apart = paired_areas.paired(perfect, perfect), paired_areas.paired(flat, perfect)
    assert (same.z, same.p) == (0, 1) and same.low < 0 < same.high
    assert apart.low < -0.5 < apart.high < 0 and -3 < apart.z < -1.96 and apart.p < 0.05
    assert paired_areas.paired(perfect, Scores(cases.truth[::-1], np.arange(20))) is None


def test_an_areas_variance_follows_heavy_rows_that_are_unusual():
    """One in five of the low scores was verified. The oracle is the sandwich, pair by pair."""
    up, down = np.append(-1, np.arange(2, 22)), np.array([-3, -2, 0, 1, 2.5])
    heavy = np.where(up < 1, 5.0, 1)
    weights = np.append(heavy, np.ones(5))
    scores = Scores(Cases(np.arange(26) < 21, weights=weights), np.append(up, down))
    pulls = heavy * ((up[:, None] > down).mean(axis=1) - scores.roc_auc) / heavy.sum()
    size = scores.cases.sizes[0]
    assert delong.variance_parts(scores)[0] == pytest.approx(pulls @ pulls * size / (size - 1))


def test_only_weights_that_go_with_the_scores_make_an_unseen_case_heavier():
    random, truth = np.random.default_rng(0), np.arange(60) < 30
    values = np.append(np.linspace(1, 3, 30), np.linspace(-2, 1.5, 30))
    verified = Scores(Cases(truth, weights=np.where(values < 1, 5, 1)), values)
    assert weighting.astray(verified) == pytest.approx([5, 1], rel=0.1)
    for weights in (random.lognormal(0, 0.7, 60), np.where(truth, 0.1, 0.7)):
        assert weighting.astray(Scores(Cases(truth, weights=weights), values)).tolist() == [1, 1]
