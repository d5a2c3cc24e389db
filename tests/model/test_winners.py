import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import brentq
from sklearn.metrics import average_precision_score

from metricsgui.model import Cases, Classifier, Costs, Matrix, Scenario, Scores, analyse
from metricsgui.model.analysis import analyse_each
from metricsgui.model.base.confusion import expit
from metricsgui.model.comparing import winners
from metricsgui.model.comparing.comparison import Comparison
from metricsgui.model.comparing.winners import Criterion
from metricsgui.model.editing.recalibrating import with_recalibration
from metricsgui.model.editing.roster import TWO_TESTS


def compared(*evidence, **answers):
    """Made-up numbers, which are taken as exact."""
    tests = tuple(Classifier(each, f"t{index}") for index, each in enumerate(evidence))
    scenario = Scenario(tests, source=TWO_TESTS.source, **answers)
    return Comparison([analyse(scenario, index) for index in range(len(tests))])


def order(strip):
    return [stretch.winners for stretch in strip.stretches]


A, B = (test.evidence for test in TWO_TESTS.tests)


@pytest.mark.parametrize(
    ("metric", "crossover"),
    [("f1", 0.270), ("mcc", 0.294), ("accuracy", 0.375), ("n_markedness", 0.411)],
)
def test_a_sensitive_test_overtakes_a_specific_one(metric, crossover):
    strip = compared(A, B).strip(Criterion(metric))
    assert order(strip) == [(1,), (0,)]
    assert strip.crossovers == [pytest.approx(crossover, abs=5e-4)]


def test_crossovers_match_their_closed_forms():
    comparison = compared(A, B, costs=Costs(fn=1000, fp=1))
    odds = {
        "accuracy": 0.15 / 0.25,
        "f1": (0.70 * 0.20 - 0.95 * 0.05) / 0.25,
        "expected_cost": 0.15 / 250,
    }
    for metric, x in odds.items():
        assert comparison.strip(Criterion(metric)).crossovers == [pytest.approx(x / (1 + x), 1e-9)]


def test_balanced_accuracy_prefers_one_test_everywhere():
    assert compared(A, B).strip(Criterion("balanced_accuracy")).stretches == ((0, 1, (0,), None),)


def test_a_crossover_exactly_on_a_grid_point_is_found_once():
    strip = compared(Matrix(9, 1, 2, 8), Matrix(8, 2, 1, 9)).strip(Criterion("accuracy"))
    assert strip.crossovers == [pytest.approx(0.5)]


def test_a_third_test_that_wins_only_a_sliver_is_found():
    middle = Matrix(8_000_010, 1_999_990, 1_999_990, 8_000_010)
    strip = compared(Matrix(9, 1, 3, 7), Matrix(7, 3, 1, 9), middle).strip(Criterion("accuracy"))
    assert order(strip) == [(1,), (2,), (0,)]
    assert strip.crossovers == pytest.approx([0.499995, 0.500005], abs=1e-9)


def test_a_lead_lost_and_regained_between_two_grid_points_is_found():
    def merits(x):
        return np.array([(x - 0.1) * (x - 0.15), 0 * x]) + 1

    crossovers, best = winners._changes_of_lead(merits, merits(winners._LOG_ODDS))
    assert best == [0, 1, 0]
    assert crossovers == pytest.approx(expit([0.1, 0.15]))


def test_tests_with_the_same_rates_tie_whatever_their_sizes():
    comparison = compared(Matrix(9, 1, 2, 8), Matrix(63, 7, 600, 2400), Matrix(7, 3, 1, 19))
    assert order(comparison.strip(Criterion("f1"))) == [(2,), (0, 1)]
    assert comparison.standing(Criterion("sensitivity")).tests == (0, 1)


def test_infinite_ratios_tie():
    comparison = compared(Matrix(5, 5, 0, 9), Matrix(7, 3, 0, 9), A)
    assert order(comparison.strip(Criterion("lr_positive"))) == [(0, 1)]
    assert comparison.standing(Criterion("lr_positive")).tests == (0, 1)


def test_an_undefined_test_is_left_out_and_does_not_hand_over_a_win():
    silent = Matrix(0, 10, 0, 10)
    assert compared(silent, A).strip(Criterion("ppv")) == (((0, 1, (), None),), (0,))
    assert compared(silent, A, B).strip(Criterion("ppv")) == (((0, 1, (2,), None),), (0,))


def test_tests_measured_apart_meet_at_the_active_ones_prevalence():
    ward, town = Matrix(80, 20, 10, 90), Matrix(9, 1, 50, 940)
    comparison = compared(ward, town)
    assert comparison.prevalence == 0.5
    assert comparison.values(Criterion("ppv"))[1].value == pytest.approx(0.9 / (0.9 + 50 / 990))
    assert comparison.standing(Criterion("ppv")).tests == (
        1,
    )  # each at its own, the ward's would win
    assert compared(ward, town, active=1).analyses[0].prevalence == 0.01


@pytest.mark.parametrize("seed", range(5))
def test_tests_of_the_same_weighted_rows_were_measured_at_one_prevalence(seed):
    random = np.random.default_rng(seed)
    truth, weights = random.random(300) < 0.3, random.uniform(0.5, 3, 300)
    cases = Cases(truth, weights=weights)
    a, b, c = (Scores(cases, truth + random.normal(size=300)) for _ in range(3))
    comparison = compared(a, b, c.calls_at(0.5))
    assert comparison.prevalence == pytest.approx(np.average(truth, weights=weights), rel=1e-14)
    assert not comparison.measured_apart
    assert [each.reweighting for each in comparison.analyses] == [None] * 3
    assert len({analyse(Scenario.of(a, cut)).prevalence for cut in np.linspace(-1, 2, 30)}) == 1


def test_a_test_with_one_class_has_no_value_at_another_prevalence():
    comparison = compared(A, Matrix(10, 0, 0, 0))
    assert math.isnan(comparison.values(Criterion("accuracy"))[1].value)
    assert comparison.standing(Criterion("sensitivity")).tests == (1,)


def test_the_recommended_metric_is_always_a_row_and_swaps_with_the_advice():
    comparison = compared(A, B, prevalence=0.95)
    assert comparison.recommended == Criterion("f1", swapped=True)
    assert comparison.recommended in comparison.criteria
    mirrored = compared(A.swapped, B.swapped).strip(Criterion("f1")).crossovers[0]
    assert comparison.strip(comparison.recommended).crossovers == [pytest.approx(1 - mirrored)]


def test_the_crossover_of_average_precision_matches_scikit_learn():
    random = np.random.default_rng(1)
    truth = random.random(400) < 0.4
    even = random.normal(size=400) + 1.8 * truth
    spread = random.normal(size=400) * (1 + 2 * truth) + 2.2 * truth

    def lead(p):
        weights = np.where(truth, p / truth.sum(), (1 - p) / (~truth).sum())
        a, b = (average_precision_score(truth, s, sample_weight=weights) for s in (even, spread))
        return a - b

    cases = Cases(truth)
    analyses = compared(Scores(cases, even), Scores(cases, spread)).analyses
    strip = winners.strip(analyses, Criterion("pr_auc"))
    assert strip.crossovers == [pytest.approx(brentq(lead, 0.01, 0.99), abs=1e-8)]


matrices = st.builds(Matrix, *[st.integers(0, 30)] * 3, st.integers(1, 30))


@given(st.lists(matrices, min_size=2, max_size=6), st.floats(0.001, 0.999))
def test_each_strip_agrees_with_the_values_at_any_prevalence(tables, prevalence):
    comparison = compared(*tables, prevalence=prevalence)
    for criterion in comparison.criteria:
        strip = comparison.strip(criterion)
        if all(abs(prevalence - x) > 1e-6 for x in strip.crossovers):
            here = next(s for s in strip.stretches if s.low < prevalence < s.high)
            if comparison.active.has_both_classes:
                assert here.winners == comparison.standing(criterion).tests, criterion


def test_the_map_ranks_recalibrated_tests_by_their_cross_validated_losses():
    random = np.random.default_rng(0)
    truth = np.arange(60) < 30
    risks = (Scores(truth, expit(random.normal(truth, 1))) for _test in range(2))
    scenario = with_recalibration(compared(*risks).scenario, "logistic")
    analyses = analyse_each(scenario)
    at_a_half = winners.merits_of(analyses, Criterion("brier"))(np.zeros(1))
    assert -at_a_half[:, 0] == pytest.approx([each["brier"].value for each in analyses])
