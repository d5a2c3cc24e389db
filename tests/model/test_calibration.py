import math

import numpy as np
import pytest
import statsmodels.api as sm
from scipy.special import expit, logit
from sklearn.metrics import brier_score_loss, log_loss
from statsmodels.stats.proportion import proportion_confint

from metricsgui.model import Cases, Reason, Scenario, Scores, analyse
from metricsgui.model.evidence import calibration

SHAPES = {
    "plain": lambda x: expit(x - 1),
    "overconfident": lambda x: expit(6 * x - 4),
    "crowded": lambda x: 0.5 + x / 1000,
    "rare": lambda x: expit(x - 12),
    "rounded": lambda x: expit(2 * x - 1).round(4),
    "tiny": lambda x: expit(40 * x - 300),
    "reversed": lambda x: expit(-x),
}


def simulated(rows, shape="plain"):
    random = np.random.default_rng(rows)
    truth = random.random(rows) < 0.3
    return truth, SHAPES[shape](random.normal(size=rows) + 1.2 * truth)


def weights_at(truth, prevalence):
    if prevalence is None:
        return np.ones(len(truth))
    return np.where(truth, prevalence / truth.mean(), (1 - prevalence) / (1 - truth.mean()))


def oracle(truth, risks, weights):
    inside = (risks > 0) & (risks < 1)
    y, x = truth[inside].astype(float), logit(risks[inside])
    options = {"family": sm.families.Binomial(), "freq_weights": weights[inside]}
    slope = sm.GLM(y, sm.add_constant(x), **options).fit(tol=1e-12).params[1]
    return slope, x, y, weights[inside]


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(("rows", "prevalence"), [(300, None), (30_000, None), (30_000, 0.01)])
def test_it_agrees_with_statsmodels_and_scikit_learn(shape, rows, prevalence):
    truth, risks = simulated(rows, shape)
    scores, weights = Scores(truth, risks), weights_at(truth, prevalence)
    slope, x, y, w = oracle(truth, risks, weights)
    assert calibration.slope(scores, prevalence) == pytest.approx(slope, rel=1e-7)
    # The intercept is the shift at which the expected positives are the observed ones.
    expected = w @ expit(calibration.intercept(scores, prevalence) + x)
    assert expected == pytest.approx(w @ y, rel=1e-7)
    brier = brier_score_loss(truth, risks, sample_weight=weights)
    assert calibration.brier(scores, prevalence) == pytest.approx(brier, rel=1e-10)
    if shape != "tiny":  # scikit-learn clips such probabilities
        loss = log_loss(truth, risks, sample_weight=weights)
        assert calibration.log_loss(scores, prevalence) == pytest.approx(loss, rel=1e-7)


def test_the_intercept_is_that_of_a_model_with_an_offset():
    truth, risks = simulated(20_000)
    model = sm.GLM(truth * 1.0, np.ones(20_000), sm.families.Binomial(), offset=logit(risks))
    found = calibration.intercept(Scores(truth, risks), None)
    assert found == pytest.approx(model.fit(tol=1e-12).params[0], abs=1e-7)


def test_counts_and_direction_change_nothing():
    truth, risks = simulated(9000)
    counts = np.arange(9000) % 4
    plain = Scores(truth.repeat(counts), risks.repeat(counts))
    other = Scores(Cases(truth, counts), 1 - risks, lower_is_positive=True)
    for measure in (calibration.brier, calibration.log_loss, calibration.slope):
        assert measure(other, 0.1) == pytest.approx(measure(plain, 0.1), rel=1e-7)
    assert np.array(calibration.bins(other, 0.1)) == pytest.approx(
        np.array(calibration.bins(plain, 0.1))
    )


@pytest.mark.parametrize("rows", [200, 9000])
def test_certainties_are_counted_and_left_out_of_the_line(rows):
    truth, risks = simulated(rows)
    right = Scores([*truth, 1, 0, 0], [*risks, 1, 0, 0])
    wrong = Scores([*truth, 1, 0, 1], [*risks, 1, 0, 0])
    assert (calibration.certainties(right), calibration.certainties(wrong)) == ((3, 0), (3, 1))
    without = Scores(truth, risks)
    for scores in (right, wrong):
        assert calibration.slope(scores, None) == pytest.approx(calibration.slope(without, None))
    assert calibration.log_loss(right, None) == pytest.approx(
        log_loss(truth, risks) * rows / (rows + 3)
    )
    assert analyse(Scenario.of(wrong))["log_loss"][:2] == (math.inf, Reason.CERTAIN_AND_WRONG)


@pytest.mark.parametrize(
    "risks", [[0.1, 0.2, 0.7, 0.9], [0.1, 0.5, 0.5, 0.9], [0.3] * 4, [0, 1, 0, 1]]
)
def test_no_slope_fits_without_overlap(risks):
    value = analyse(Scenario.of(Scores([0, 0, 1, 1], risks)))["calibration_slope"]
    assert value.reason is Reason.NO_CALIBRATION_FIT


def test_bins_are_tenths_with_wilson_intervals():
    truth, risks = simulated(500)
    tenths = np.argsort(risks).reshape(10, 50)
    for found, rows in zip(calibration.bins(Scores(truth, risks), None), tenths, strict=True):
        limits = proportion_confint(truth[rows].sum(), 50, method="wilson")
        assert found == pytest.approx((risks[rows].mean(), truth[rows].mean(), *limits, 50))
    weights = weights_at(truth, 0.05)
    for found, rows in zip(calibration.bins(Scores(truth, risks), 0.05), tenths, strict=True):
        means = [np.average(column[rows], weights=weights[rows]) for column in (risks, truth)]
        assert (*found[:2], found.cases) == pytest.approx((*means, 50))
