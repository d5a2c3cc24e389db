import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import xlogy
from statsmodels.stats.contingency_tables import mcnemar as oracle

from metricsgui.model import Cases, Classifier, Scenario, Scores
from metricsgui.model.analysis import analyse_each
from metricsgui.model.base.student import student_p
from metricsgui.model.comparing import mcnemar
from metricsgui.model.comparing.comparison import Comparison
from metricsgui.model.comparing.gaps import Gap
from metricsgui.model.comparing.mcnemar import Disagreements
from metricsgui.model.decision_rule import Threshold
from metricsgui.text.comparing.verdicts import p_text


def at(scores, threshold):
    return Classifier(scores, rule=Threshold(threshold))


@given(st.integers(0, 150), st.integers(0, 150))
def test_p_matches_statsmodels(only_a, only_b):
    split = Disagreements(only_a, only_b)
    expected = oracle([[0, only_a], [only_b, 0]], exact=split.exact).pvalue
    # statsmodels lets its continuity correction overshoot an even split; R does not.
    assert split.p == pytest.approx(1 if only_a == only_b else expected)


def test_few_disagreements_get_the_exact_test_and_huge_counts_an_answer():
    assert Disagreements(6, 0).p == 2 / 64
    assert Disagreements(10**14, 10**14 + 2 * 10**7).p == pytest.approx(0.1573, abs=1e-4)


@pytest.mark.parametrize("counted", [False, True])
@pytest.mark.parametrize("lower", [False, True])
def test_disagreements_are_those_of_the_rows(counted, lower):
    random = np.random.default_rng(0)
    truth, (a, b) = random.random(300) < 0.4, random.integers(0, 6, (2, 300))
    counts = random.integers(0, 5, 300) if counted else np.ones(300)
    cases = Cases(truth, counts if counted else None)
    right_a, right_b = (a >= 3) == truth, ((b <= 2) if lower else (b >= 2)) == truth
    found = mcnemar.of_tests(at(Scores(cases, a), 3), at(Scores(cases, b, lower), 2)).calls
    for split, rows in ((found.positives, truth), (found.negatives, ~truth), (found.overall, True)):
        only = right_a & ~right_b & rows, right_b & ~right_a & rows
        assert split == (counts[only[0]].sum(), counts[only[1]].sum())


def test_one_score_at_two_thresholds_disagrees_only_between_them():
    scores = Scores([0, 1, 0, 1, 1, 0], [1, 2, 3, 4, 5, 6])
    assert mcnemar.of_tests(at(scores, 2), at(scores, 5)).calls == ((2, 0), (0, 1))


@pytest.mark.parametrize(("only_a", "only_b", "cases"), [(0, 14, 50), (9, 4, 30), (0, 0, 12)])
def test_at_tangos_limits_the_score_statistic_is_1_96(only_a, only_b, cases):
    for limit in Disagreements(only_a, only_b).tango(cases):
        shares = np.linspace(max(-limit, 0), (1 - limit) / 2, 400_001)  # of only b being right
        cells = shares + limit, shares, 1 - 2 * shares - limit
        counts = only_a, only_b, cases - only_a - only_b
        likeliest = shares[sum(map(xlogy, counts, np.maximum(cells, 0))).argmax()]
        error = np.sqrt(cases * (2 * likeliest + limit * (1 - limit)))
        assert abs(only_a - only_b - cases * limit) / error == pytest.approx(1.96, abs=1e-3)


def lone_calls(truth, weights, first, second):
    cases = Cases(truth, weights=weights)
    return at(Scores(cases, first), 1), at(Scores(cases, second), 1)


def test_a_disagreement_weighs_as_the_cases_that_were_seldom_verified():
    """Only a finds ten positives. Those that it misses stand for five each, and none was seen."""
    truth, a = np.arange(100) < 60, np.arange(100) < 80
    b = (np.arange(100) >= 10) & (np.arange(100) < 90)
    found = mcnemar.of_tests(*lone_calls(truth, np.where(a, 1, 5), a, b))
    assert found.calls.positives == (2, 0) and found.sizes[0] == pytest.approx(12)
    even = mcnemar.of_tests(*lone_calls(truth, np.where(truth, 1, 5), a, b))
    assert even.calls.positives == (10, 0) and even.sizes == pytest.approx((60, 40))


def test_a_light_disagreement_is_not_rounded_away():
    truth, rows = np.arange(40) < 20, np.arange(40)
    tests = lone_calls(truth, np.where(rows, 10, 1), truth, truth & (rows > 0))
    assert mcnemar.of_tests(*tests).calls == ((1, 0), (0, 0))


def test_mistakes_of_classes_with_different_weights_are_not_added_up():
    """a errs on 30 light positives, and b on 5 negatives that stand for 100."""
    truth, rows = np.arange(200) < 100, np.arange(200)
    tests = lone_calls(truth, np.where(truth, 1, 20), rows < 70, rows < 105)
    comparison = Comparison(analyse_each(Scenario(tests)))
    assert comparison.fewer_mistakes(comparison.duel(0, 1))[1] is None


def test_no_p_of_a_test_is_written_as_0_or_1():
    assert 0 < Disagreements(10**6, 0).p < 1e-200
    assert 0 < Gap.of(1, 1e-4, 1e-4).p < 1e-200 and 0 < student_p(1e3, 1e6) < 1e-200
    written = (p_text(p).replace("\u00a0", " ") for p in (0, 0.999, 0.9996, 1))
    assert [*written] == ["p < 0.001", "p = 0.999", "p > 0.999", "p > 0.999"]
