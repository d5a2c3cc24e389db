import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.metrics import average_precision_score
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import confint_proportions_2indep

from metricsgui.model import Cases, Classifier, Matrix, Scenario, Scores, analyse
from metricsgui.model.base.confusion import expit
from metricsgui.model.base.student import student_p
from metricsgui.model.comparing import thinning
from metricsgui.model.comparing.comparison import Comparison
from metricsgui.model.comparing.gaps import holm
from metricsgui.model.comparing.winners import Criterion
from metricsgui.model.decision_rule import Threshold

matrices = st.builds(
    Matrix, st.integers(0, 99), st.integers(1, 99), st.integers(0, 99), st.integers(1, 99)
)


def gap(metric_id, *evidence, swapped=False, **answers):
    rule = None if isinstance(evidence[0], Matrix) else Threshold(0.5)
    scenario = Scenario(tuple(Classifier(each, rule=rule) for each in evidence), **answers)
    comparison = Comparison([analyse(scenario, 0), analyse(scenario, 1)])
    return comparison.lead(Criterion(metric_id, swapped), comparison.duel(0, 1)).gap


def cohort(rows, seed=0):
    random = np.random.default_rng(seed)
    truth, common = random.random(rows) < 0.3, random.normal(size=rows)
    noises = 0.8 * common + 0.6 * random.normal(size=(2, rows))
    return truth, *expit(noises + np.array([[2.0], [1.2]]) * (truth - 0.5) - 0.3)


@pytest.mark.parametrize("p", [[0.03], [0.04, 0.001, 0.03, 0.6, 0.03, 0]])
def test_holm_agrees_with_statsmodels(p):
    assert holm(np.array(p)) == pytest.approx(multipletests(p, method="holm")[1])


@pytest.mark.parametrize("freedom", [3, 9, 60, 10**7])
@pytest.mark.parametrize("p", [0.5, 0.05, 0.003])
def test_students_p_agrees_with_scipy(freedom, p):
    assert student_p(stats.t.isf(p / 2, freedom), freedom) == pytest.approx(p, rel=0.005)


@given(matrices, matrices)
def test_newcombes_interval_agrees_with_statsmodels(x, y):
    for rate, counts in (
        ("sensitivity", (x.tp, x.positives, y.tp, y.positives)),
        ("specificity", (x.tn, x.negatives, y.tn, y.negatives)),
        ("fpr", (x.fp, x.negatives, y.fp, y.negatives)),
    ):
        found = gap(rate, x, y)
        expected = confint_proportions_2indep(*counts, method="newcomb")
        assert (found.low, found.high) == pytest.approx(expected)


def f1(truth, scores):
    called = scores >= 0.5
    return 2 * (truth & called).sum() / (truth.sum() + called.sum())


def area(truth, scores):
    return stats.mannwhitneyu(scores[truth], scores[~truth])[0] / truth.sum() / (~truth).sum()


ORACLES = {
    "f1": f1,
    "mcc": lambda truth, scores: np.corrcoef(truth, scores >= 0.5)[0, 1],
    "accuracy": lambda truth, scores: np.mean(truth == (scores >= 0.5)),
    "roc_auc": area,
    "pr_auc": average_precision_score,
    "brier": lambda truth, scores: np.mean((truth - scores) ** 2),
    "log_loss": lambda truth, scores: -np.log(np.where(truth, scores, 1 - scores)).mean(),
}


@pytest.mark.parametrize("metric_id", ORACLES)
def test_a_paired_difference_has_the_width_of_the_paired_bootstrap(metric_id):
    (truth, a, b), oracle = cohort(1500), ORACLES[metric_id]
    draws = np.random.default_rng(1).integers(0, 1500, (150, 1500))
    spread = np.std([oracle(truth[i], a[i]) - oracle(truth[i], b[i]) for i in draws])
    found = gap(metric_id, Scores(truth, a), Scores(truth, b))
    assert found.difference == pytest.approx(oracle(truth, a) - oracle(truth, b))
    assert found.high - found.low == pytest.approx(2 * 1.96 * spread, rel=0.2)


@pytest.mark.parametrize("metric_id", ["f1", "pr_auc"])
def test_a_swapped_metric_is_that_of_the_other_class(metric_id):
    truth, a, b = cohort(400)
    found = gap(metric_id, Scores(truth, a), Scores(truth, b), swapped=True, prevalence=0.6)
    expected = gap(metric_id, Scores(~truth, 1 - a), Scores(~truth, 1 - b), prevalence=0.4)
    assert found == pytest.approx(expected)


@pytest.mark.parametrize("metric_id", ["pr_auc", "brier", "log_loss"])
@pytest.mark.parametrize("counted", [False, True])
def test_thinned_rows_give_the_interval_of_all_the_rows(metric_id, counted, monkeypatch):
    truth, a, b = cohort(9000)
    cases = Cases(truth, np.arange(9000) % 4 if counted else None)
    whole = gap(metric_id, Scores(cases, a), Scores(cases, b), prevalence=0.05)
    monkeypatch.setattr(thinning, "DRAWN", 2000)
    thinned = gap(metric_id, Scores(cases, a), Scores(cases, b), prevalence=0.05)
    assert thinned.difference == whole.difference
    assert whole.below != thinned.below == pytest.approx(whole.below, rel=0.07)


def test_independent_areas_add_their_variances():
    (truth, a, _), (other, _, b) = cohort(300), cohort(200, seed=1)

    def variance(truth, scores):
        wins = scores[truth, None] > scores[~truth]
        return sum(wins.mean(side).var(ddof=1) / len(wins.mean(side)) for side in (0, 1))

    found = gap("roc_auc", Scores(truth, a), Scores(other, b), area_method="delong")
    margin = stats.norm.isf(0.025) * np.sqrt(variance(truth, a) + variance(other, b))
    assert (found.below, found.above) == pytest.approx((margin, margin))


def test_differences_cover_in_small_cohorts():
    truth, a, b = cohort(200_000, seed=999)
    true = {name: oracle(truth, a) - oracle(truth, b) for name, oracle in ORACLES.items()}
    held = []
    for seed in range(100):
        truth, a, b = cohort(60, seed)
        tests = Scores(truth, a), Scores(truth, b)
        found = {name: gap(name, *tests) for name in true}
        held.append([each.low <= true[name] <= each.high for name, each in found.items()])
    assert np.mean(held, axis=0).min() >= 0.9
