import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from statsmodels.stats.contingency_tables import mcnemar as oracle

from metricsgui.model import Cases, Scores
from metricsgui.model.studies import mcnemar
from metricsgui.model.studies.mcnemar import Disagreements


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
    found = mcnemar.paired(Scores(cases, a).calls_at(3), Scores(cases, b, lower).calls_at(2))
    for split, rows in ((found.positives, truth), (found.negatives, ~truth), (found.overall, True)):
        only = right_a & ~right_b & rows, right_b & ~right_a & rows
        assert split == (counts[only[0]].sum(), counts[only[1]].sum())


def test_scores_of_different_cases_are_not_paired():
    assert (
        mcnemar.paired(Scores([0, 1], [0, 1]).calls_at(1), Scores([1, 0], [0, 1]).calls_at(1))
        is None
    )
