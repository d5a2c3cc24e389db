"""Rows, selections, pairing and weights. All data here is simulated."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as oracle
from statsmodels.stats.proportion import proportion_confint

from metricsgui.model import METRICS, Calls, Cases, Classifier, Matrix, Scenario, Scores, analyse
from metricsgui.model.base.limits import Interval
from metricsgui.model.comparing.comparison import Comparison
from metricsgui.model.evidence import calibration, delong
from metricsgui.model.evidence.dataset import Dataset, Selection
from metricsgui.model.intervals import interval
from metricsgui.model.intervals.bootstrap import resample

RANDOM = np.random.default_rng(0)
TRUTH = RANDOM.random(300) < 0.4
A, B = (1 / (1 + np.exp(0.5 - RANDOM.normal(gap * TRUTH))) for gap in (1.5, 1))
WEIGHTS = RANDOM.uniform(0.2, 3, 300) * np.where(TRUTH, 1, 4)


def compared(*evidence):
    scenario = Scenario(tuple(map(Classifier, evidence)))
    return Comparison([analyse(scenario, index) for index in range(len(evidence))])


def table(key, left_out=()):
    truth = np.delete(TRUTH, left_out).astype(np.int16)
    dataset = Dataset(("no", "yes"), truth, left_out=np.array(left_out, np.int64), key=key)
    return Cases.of(Selection(dataset), 1)


@given(st.lists(st.sampled_from(["left out", "passed over", "chosen"]), min_size=1))
def test_a_row_keeps_its_number(fates):
    fates = np.array([*fates, "chosen"])
    kept = fates[fates != "left out"]
    dataset = Dataset(
        ("a",), np.zeros(len(kept), np.int16), None, None, np.flatnonzero(fates == "left out")
    )
    chosen = Selection(dataset).where(kept == "chosen")
    assert (chosen.numbers == np.flatnonzero(fates == "chosen") + 1).all()
    assert (Selection(dataset).also_in(chosen) == (kept == "chosen")).all()


def test_two_scores_of_one_truth_are_paired():
    cases = Cases(TRUTH)
    apart = compared(Scores(TRUTH.tolist(), A), Scores(TRUTH.astype(int), B)).pairs()
    assert apart == compared(Scores(cases, A), Scores(cases, B)).pairs() != []


@pytest.mark.parametrize(
    "other",
    [Cases(~TRUTH), Cases(TRUTH[:-1]), Cases(TRUTH, np.full(300, 2)), table("another file")],
)
def test_other_cases_are_not_paired(other):
    assert compared(Scores(TRUTH, A), Scores(other, B[: len(other.truth)])).pairs() == []


def test_a_pair_is_compared_on_the_rows_that_both_have():
    late = np.arange(300) >= 40
    first = Scores(table("file", [100, 101]), np.delete(A, [100, 101]))
    (found,) = compared(first, Scores(table("file"), B).where(late)).pairs()
    late[[100, 101]] = False
    assert [found] == compared(Scores(TRUTH[late], A[late]), Scores(TRUTH[late], B[late])).pairs()
    areas = [oracle.roc_auc_score(TRUTH[late], scores[late]) for scores in (A, B)]
    assert found.areas.difference == pytest.approx(areas[0] - areas[1])


def test_tests_with_no_row_in_common_are_independent():
    early, whole = np.arange(300) < 150, Scores(table("file"), A)
    assert compared(whole.where(early), whole.where(~early)).pairs() == []


def test_calls_keep_their_rows_and_so_are_paired():
    calls = Calls(Cases(TRUTH), B >= 0.5)
    assert calls.observed == Matrix(*oracle.confusion_matrix(TRUTH, B >= 0.5).ravel()[::-1])
    (found,) = compared(Scores(TRUTH, A), calls).pairs()
    assert found.areas is None
    assert found.calls == compared(Scores(TRUTH, A), Scores(TRUTH, B)).pairs()[0].calls


@pytest.mark.parametrize("rows", [300, 30_000])
def test_weighted_metrics_are_scikit_learns(rows):
    truth, weights = np.resize(TRUTH, rows), np.resize(WEIGHTS, rows) / 50
    scores = np.resize(A, rows) * np.linspace(0.9, 1, rows)
    analysis = analyse(Scenario.of(Scores(Cases(truth, weights=weights), scores)))
    for metric, function, given_values in [
        ("roc_auc", oracle.roc_auc_score, scores),
        ("pr_auc", oracle.average_precision_score, scores),
        ("brier", oracle.brier_score_loss, scores),
        ("log_loss", oracle.log_loss, scores),
        ("ppv", oracle.precision_score, scores >= 0.5),
        ("mcc", oracle.matthews_corrcoef, scores >= 0.5),
    ]:
        expected = function(truth, given_values, sample_weight=weights)
        assert analysis[metric].value == pytest.approx(expected), metric
    assert analysis.observed.total == rows


@pytest.mark.parametrize(
    "make", [lambda cases: Scores(cases, A), lambda cases: Calls(cases, A >= 0.5)]
)
def test_the_scale_of_the_weights_changes_no_value_and_no_interval(make):
    small, large = (
        analyse(Scenario.of(make(Cases(TRUTH, weights=WEIGHTS * x)))) for x in (2**-12, 2**12)
    )
    drawn = resample(small, 100), resample(large, 100)
    for metric in METRICS:
        assert small[metric].value == pytest.approx(large[metric].value, nan_ok=True), metric
        found = interval(small, metric, drawn[0]), interval(large, metric, drawn[1])
        if isinstance(found[0], Interval):
            assert found[0][:2] == pytest.approx(found[1][:2]), metric


def test_an_interval_rests_on_kishs_effective_size():
    scores = Scores(Cases(TRUTH, weights=WEIGHTS), A)
    analysis, size = (
        analyse(Scenario.of(scores)),
        WEIGHTS[TRUTH].sum() ** 2 / (WEIGHTS[TRUTH] ** 2).sum(),
    )
    expected = proportion_confint(analysis["sensitivity"].value * size, size, method="wilson")
    assert size < TRUTH.sum()
    assert interval(analysis, "sensitivity")[:2] == pytest.approx(expected)
    assert sum(each.cases for each in calibration.bins(scores, None)) == pytest.approx(
        sum(scores.cases.sizes)
    )


def test_weights_that_are_even_within_each_class_leave_the_paired_tests_alone():
    cases = Cases(TRUTH, weights=np.where(TRUTH, 0.3, 12.5))
    (weighted,), (plain,) = (compared(Scores(c, A), Scores(c, B)).pairs() for c in (cases, TRUTH))
    assert weighted.areas == pytest.approx(plain.areas) and weighted.calls == plain.calls
    assert delong.variance(Scores(cases, A)) == pytest.approx(delong.variance(Scores(TRUTH, A)))
