"""Each method against an independent calculation, and on awkward samples."""

import math

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from scipy import optimize, stats
from scipy.special import expit, logit
from sklearn import metrics as sk
from statsmodels.stats.proportion import proportion_confint

from metricsgui.model import METRICS, Cases, Cells, Matrix, Scenario, Scores, analyse
from metricsgui.model.base.limits import Interval, Method
from metricsgui.model.evidence.multiclass import Multiclass
from metricsgui.model.intervals import interval
from metricsgui.model.intervals.bootstrap import resample
from metricsgui.model.studies.choosing.chosen import corrected_rates
from metricsgui.model.studies.classes.average_limits import ClassLimits
from metricsgui.model.studies.classes.averages import Summary
from metricsgui.text.studies import calibration


def cohort(size, seed=0, shift=0.0, stretch=1.0):
    random = np.random.default_rng(seed)
    log_odds = random.normal(-0.5, 1.5, size)
    return random.random(size) < expit(log_odds), expit(shift + stretch * log_odds)


def of(truth, values, **answers):
    return analyse(Scenario.of(Scores(truth, values), 0.5, **answers))


def summary_of(counts):
    return Summary(Multiclass(tuple(map(str, range(len(counts)))), np.array(counts)))


@pytest.mark.parametrize("counts", [(231, 27, 32, 54), (9, 1, 0, 20), (12, 8, 90, 10**9)])
def test_the_lattice_gives_dirichlets_percentiles(counts):
    drawn = Cells(*np.random.default_rng(0).dirichlet(np.add(counts, 0.5), 200_000).T)
    analysis = analyse(Scenario.of(Matrix(*counts)))
    for metric_id in ("f1", "mcc", "kappa", "n_markedness"):
        ends = np.quantile(METRICS[metric_id](drawn), [0.025, 0.975])
        found = interval(analysis, metric_id)
        assert found == (
            *(pytest.approx(x, abs=0.025 * np.ptp(ends)) for x in ends),
            Method.DIRICHLET,
        )


def test_the_area_has_the_outer_limits_of_logit_t_and_newcombe():
    truth, values = cohort(40)
    wins = values[truth][:, None] > values[~truth]
    (m, n), area = wins.shape, wins.mean()
    up, down = wins.mean(axis=1).var(ddof=1) / m, wins.mean(axis=0).var(ddof=1) / n
    freedom = (up + down) ** 2 / (up**2 / (m - 1) + down**2 / (n - 1))
    error = math.sqrt(up + down) / (area * (1 - area))
    low, high = expit(stats.t.interval(0.95, freedom, logit(area), error))

    def excess(x):
        spread = x * (1 - x) * (1 + ((m + n) / 2 - 1) * ((1 - x) / (2 - x) + x / (1 + x))) / (m * n)
        return (area - x) ** 2 - stats.norm.ppf(0.975) ** 2 * spread

    outer = min(low, optimize.brentq(excess, 0, area)), max(high, optimize.brentq(excess, area, 1))
    assert interval(of(truth, values), "roc_auc")[:2] == pytest.approx(outer)


def test_the_calibration_line_has_the_wider_of_walds_and_the_sandwichs_limits():
    truth, values = cohort(300, stretch=1.6)
    x, family = logit(values), sm.families.Binomial()
    models = {
        "calibration_slope": (sm.GLM(truth * 1.0, sm.add_constant(x), family), math.inf),
        "calibration_intercept": (sm.GLM(truth * 1.0, np.ones(300), family, x), truth.sum() - 1),
    }
    for metric_id, (model, freedom) in models.items():
        error = max(model.fit(cov_type=kind).bse[-1] for kind in ("nonrobust", "HC0"))
        ends = stats.t.interval(0.95, freedom, model.fit().params[-1], error)
        assert interval(of(truth, values), metric_id)[:2] == pytest.approx(ends, abs=1e-4)


def test_brier_is_symmetric_on_the_log_scale():
    truth, values = cohort(200, stretch=3)  # overconfident, so the variance seen is the larger
    losses = (truth - values) ** 2
    reach = np.array(stats.t.interval(0.95, 199)) * stats.sem(losses) / losses.mean()
    assert interval(of(truth, values), "brier")[:2] == pytest.approx(losses.mean() * np.exp(reach))


def test_calibration_is_faulted_only_on_evidence():
    small, large = (of(*cohort(size, seed=1, shift=0.5, stretch=1.5)) for size in (30, 3000))
    assert abs(small["calibration_intercept"].value) > 0.2
    assert "too few to tell" in calibration.reading(small)
    assert "too extreme" not in calibration.reading(small)
    assert "too high" in calibration.reading(large) and "too extreme" in calibration.reading(large)
    assert "closer together" in calibration.reading(large)  # a slope cannot tell towards where


def test_a_fault_of_calibration_allows_for_two_tries():
    def said(positives):  # of 100 cases at 50 %, whose intercept has an error near 0.2
        return calibration.reading(of(np.arange(100) < positives, np.full(100, 0.5)))

    assert "too few to tell" in said(59)
    assert "could still be chance" in said(61)
    assert "too low" in said(63)


def test_a_chosen_threshold_widens_every_metric_of_it():
    truth, values = cohort(60)
    chosen = analyse(Scenario.of(Scores(truth, 10 * values)))
    fixed = analyse(Scenario.of(chosen.scores, chosen.threshold))
    rates = ("sensitivity", "specificity")
    for rate, corrected, cases in zip(
        rates, corrected_rates(chosen), chosen.test.sizes, strict=True
    ):
        shares = corrected, chosen[rate].value
        ends = [proportion_confint(share * cases, cases, method="wilson") for share in shares]
        assert interval(chosen, rate)[:2] == pytest.approx((np.min(ends), np.max(ends)))
    for metric_id in ("informedness", "f1", "ppv", "accuracy", "lr_positive"):
        wide, plain = interval(chosen, metric_id), interval(fixed, metric_id)
        assert wide.low < plain.low and wide.high >= plain.high and wide.method is Method.CHOSEN


@given(
    st.lists(
        st.tuples(
            st.booleans(),
            st.sampled_from([0, 1e-300, 1e-9, 0.1, 0.5, 0.9, 1 - 1e-12, 1]),
            st.sampled_from([1, 1, 3, 10**12]),
            st.sampled_from([1e-20, 0.3, 1, 1e20]),
        ),
        min_size=1,
    ),
    st.sampled_from([None, None, 0, 1e-12, 0.3, 1]),
    st.sampled_from([None, 0.5]),
    st.booleans(),
    st.booleans(),
)
def test_every_interval_of_scores_holds_its_value(rows, prevalence, cut, lower, weighted):
    truth, values, counts, weights = zip(*rows, strict=True)
    scores = Scores(Cases(truth, counts, weights if weighted else None), values, lower)
    analysis = analyse(Scenario.of(scores, cut, prevalence=prevalence))
    resampled = resample(analysis, 40)
    for metric in METRICS.values():
        found = interval(analysis, metric.id, resampled)
        if isinstance(found, Interval):
            assert metric.low - 1e-9 <= found.low < found.high <= metric.high + 1e-9, metric.id
            assert found.low - 1e-9 <= analysis[metric.id].value <= found.high + 1e-9, metric.id


def test_the_averages_of_a_large_table_agree_with_resampling_its_cases():
    counts = np.array([[800, 80, 20], [90, 240, 30], [40, 30, 150]])
    truth, called = np.indices((3, 3)).reshape(2, -1)
    oracles = {
        "kappa": sk.cohen_kappa_score,
        "mcc": sk.matthews_corrcoef,
        "macro_f1": lambda *y, **w: sk.f1_score(*y, average="macro", **w),
    }
    summary = summary_of(counts)
    for metric_id, oracle in oracles.items():
        exact = oracle(truth, called, sample_weight=counts.ravel())
        assert summary.values[metric_id] == pytest.approx(exact)
    tables = np.random.default_rng(0).multinomial(counts.sum(), counts.ravel() / counts.sum(), 2000)
    drawn = [summary_of(table.reshape(3, 3)).values for table in tables]
    for metric_id in summary.values:
        ends = np.quantile([each[metric_id] for each in drawn], [0.025, 0.975])
        found = ClassLimits(summary).overall(metric_id)
        assert found[:2] == pytest.approx(ends, abs=0.1 * np.ptp(ends)), metric_id


@given(st.lists(st.sampled_from([0, 0, 0, 1, 5, 10**13]), min_size=9, max_size=9).filter(any))
def test_every_interval_of_many_classes_holds_its_value(counts):
    summary = summary_of(np.reshape(counts, (3, 3)))
    limits, opened = ClassLimits(summary), analyse(Scenario.of(summary.table))
    for metric_id, value in summary.values.items():
        found = limits.overall(metric_id)
        if isinstance(found, Interval):
            assert -1 - 1e-9 <= found.low <= value <= found.high <= 1 + 1e-9, metric_id
    for metric_id in summary.per_class:
        assert limits.of_class(0, metric_id) == interval(opened, metric_id)


def test_weights_that_go_with_the_calls_give_the_sandwich_variance():
    values = np.repeat([1, 0, 1, 0], [160, 8, 40, 32])
    truth, weights = np.arange(240) < 168, np.where(values, 1, 5)
    analysis = analyse(Scenario.of(Scores(Cases(truth, weights=weights), values), 0.5))
    variance = (weights[truth] ** 2 * (values[truth] - 0.8) ** 2).sum() / 200**2
    size = 0.8 * 0.2 / variance
    ends = sm.stats.proportion_confint(0.8 * size, size, method="wilson")
    assert interval(analysis, "sensitivity")[:2] == pytest.approx(ends)
