import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import xlogy
from statsmodels.stats.contingency_tables import mcnemar as oracle

from metricsgui.model import Cases, Classifier, Scores
from metricsgui.model.comparing import mcnemar
from metricsgui.model.comparing.mcnemar import Disagreements
from metricsgui.model.decision_rule import Threshold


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
    found = mcnemar.of_tests(at(Scores(cases, a), 3), at(Scores(cases, b, lower), 2))
    for split, rows in ((found.positives, truth), (found.negatives, ~truth), (found.overall, True)):
        only = right_a & ~right_b & rows, right_b & ~right_a & rows
        assert split == (counts[only[0]].sum(), counts[only[1]].sum())


def test_one_score_at_two_thresholds_disagrees_only_between_them():
    scores = Scores([0, 1, 0, 1, 1, 0], [1, 2, 3, 4, 5, 6])
    assert mcnemar.of_tests(at(scores, 2), at(scores, 5)) == ((2, 0), (0, 1))


@pytest.mark.parametrize(("only_a", "only_b", "cases"), [(0, 14, 50), (9, 4, 30), (0, 0, 12)])
def test_at_tangos_limits_the_score_statistic_is_1_96(only_a, only_b, cases):
    for limit in Disagreements(only_a, only_b).tango(cases):
        shares = np.linspace(max(-limit, 0), (1 - limit) / 2, 400_001)  # of only b being right
        cells = shares + limit, shares, 1 - 2 * shares - limit
        counts = only_a, only_b, cases - only_a - only_b
        likeliest = shares[sum(map(xlogy, counts, np.maximum(cells, 0))).argmax()]
        error = np.sqrt(cases * (2 * likeliest + limit * (1 - limit)))
        assert abs(only_a - only_b - cases * limit) / error == pytest.approx(1.96, abs=1e-3)
