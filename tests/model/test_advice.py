from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from metricsgui.model import METRICS, Costs, Matrix, Priority, Scenario, Scores, analyse
from metricsgui.model.advice import Caution, Reading, read
from metricsgui.model.studies.choosing.proposals import proposed_rule
from metricsgui.model.teaching.examples import EXAMPLES
from metricsgui.model.teaching.rivals import MISLEADING_CASES, misleading_case

RAPID = Matrix(40, 5, 4, 51)
RULES = [
    (1, "expected_cost", {"costs": Costs(10, 1), "priority": Priority.CATCH_ALL}),
    (2, "sensitivity", {"priority": Priority.CATCH_ALL, "prevalence_known": False}),
    (3, "ppv", {"priority": Priority.TRUST_POSITIVES, "prevalence": 0.01}),
    (3, "lr_positive", {"priority": Priority.TRUST_POSITIVES, "prevalence_known": False}),
    (4, "specificity", {"priority": Priority.SPARE_NEGATIVES}),
    (5, "balanced_accuracy", {"prevalence_known": False, "costs": Costs(10, 1)}),
    (6, "f1", {"prevalence": 0.15}),
    (6, "pr_auc", {"prevalence": 0.01, "threshold_open": True}),
    (7, "f1", {"prevalence": 0.85}),
    (7, "pr_auc", {"prevalence": 0.99, "threshold_open": True}),
    (8, "n_markedness", {"prevalence": 0.151}),
]


def advice(evidence=RAPID, **answers):
    return analyse(Scenario.of(evidence, **answers)).advice


@pytest.mark.parametrize(("rule", "metric", "answers"), RULES)
def test_the_first_rule_that_applies_decides(rule, metric, answers):
    found = advice(**answers)
    assert (found.rule, found.metric, found.swapped) == (rule, metric, rule == 7)


def test_recommended_values():
    assert advice(prevalence=0.95).value.value == pytest.approx(0.459229615)
    assert advice(costs=Costs(10, 1)).value.value == pytest.approx(0.54)


def test_each_example_arrives_at_the_advice_its_story_calls_for():
    assert {key: analyse(example).advice.metric for key, example in EXAMPLES.items()} == {
        "covid": "n_markedness",
        "breast": "f1",
        "malaria": "balanced_accuracy",
        "diabetes": "sensitivity",
        "spam": "ppv",
        "roadside": "specificity",
    }
    assert all(not analyse(example).advice.cautions for example in EXAMPLES.values())


@pytest.mark.parametrize(("rule", "metric", "answers"), RULES)
def test_each_misleading_case_keeps_the_advice_and_really_misleads(rule, metric, answers):
    for rival in MISLEADING_CASES[metric]:
        case = analyse(misleading_case(Scenario.of(RAPID, **answers), metric, rival, rule == 7))
        assert (case.advice.rule, case.advice.metric) == (rule, metric), rival
        claimed = METRICS[rival].plotted((case.swapped if rule == 7 else case)[rival].value)
        if metric == "expected_cost":
            assert claimed >= 0.75 and Caution.COSTLIER_THAN_NO_TEST in case.advice.cautions
        elif metric == "lr_positive":
            assert claimed >= 0.75 and case.advice.value.value < 1.1
        else:
            assert abs(claimed - case.advice.value.value) > 0.06, rival


@pytest.mark.parametrize(
    ("counts", "answers", "first"),
    [
        ((1, 99, 0, 100), {}, Caution.POOR_SENSITIVITY),
        ((99, 1, 80, 20), {"priority": Priority.CATCH_ALL}, Caution.POOR_SPECIFICITY),
        ((0, 5, 5, 0), {}, Caution.BELOW_CHANCE),
        ((10, 20, 30, 60), {}, Caution.AT_CHANCE),
        ((4, 0, 0, 0), {}, Caution.ONE_CLASS),
        ((9, 1, 2, 8), {}, Caution.SMALL_SAMPLE),
        ((900, 100, 100, 900), {"prevalence": 0.16}, Caution.NEAR_CONVENTION),
        ((900, 100, 0, 900), {"prevalence": 0}, Caution.UNDEFINED),
    ],
)
def test_the_advice_checks_itself(counts, answers, first):
    assert advice(Matrix(*counts), **answers).cautions[0] is first


def test_an_undefined_recommendation_names_a_substitute():
    assert advice(Matrix(0, 50, 0, 50)).substitute == "balanced_accuracy"


def test_reversed_scores_are_pointed_out_and_not_flipped():
    analysis = analyse(Scenario.of(Scores([0, 1], [0.9, 0.1])))
    assert analysis["roc_auc"].value == 0
    assert Caution.REVERSED_SCORES in analysis.advice.cautions


@given(st.builds(Matrix, *[st.integers(1, 500)] * 4), st.sampled_from(RULES))
def test_a_useless_test_is_called_that_first(matrix, rule):
    useless = matrix.tp * matrix.tn <= matrix.fp * matrix.fn
    said = advice(matrix, **rule[2]).cautions[:1]
    assert useless == (said in [(Caution.AT_CHANCE,), (Caution.BELOW_CHANCE,)])


@pytest.mark.parametrize(
    ("answers", "rule"),
    [
        ({"costs": Costs(3, 1)}, "cost"),
        ({"prevalence": 0.01}, "f1"),
        ({"priority": Priority.CATCH_ALL}, "youden"),
        ({}, "youden"),
    ],
)
def test_the_proposed_threshold_never_comes_from_an_empty_optimum(answers, rule):
    assert proposed_rule(analyse(Scenario.of(RAPID, **answers))) == rule


def test_precision_and_recall_are_read_together():
    matrices = (90, 10, 10, 90), (20, 80, 1, 99), (90, 10, 300, 700), (20, 80, 60, 840)
    assert read(float("nan"), 0) is Reading.NEVER_CALLED
    assert [advice(Matrix(*counts)).reading for counts in matrices] == list(Reading)[:4]


def test_a_positive_is_believed_only_if_enough_negatives_vouch_for_it():
    """0 of 45 allows 7.9 % of false alarms, and so a PPV of 16 % at a prevalence of 5 %."""
    few, many = Matrix(27, 69, 0, 45), Matrix(27, 69, 0, 4500)
    assert advice(few).reading is advice(many, prevalence=0.05).reading is Reading.PRECISION_ONLY
    assert advice(few, prevalence=0.05).reading is None
    assert advice(Matrix(45, 0, 69, 27), prevalence=0.95).reading is None
    assert advice(Matrix(4500, 0, 69, 27), prevalence=0.95).reading is Reading.PRECISION_ONLY


def test_swapping_classes_takes_the_answers_along():
    before = Scenario.of(RAPID, 0.7, prevalence=0.2, costs=Costs(10, 1))
    assert analyse(before.swapped).advice.value.value == pytest.approx(
        analyse(before).advice.value.value
    )
    before = replace(before, costs=None, priority=Priority.CATCH_ALL)
    assert analyse(before.swapped).advice.value.value == pytest.approx(
        analyse(before).advice.value.value
    )
