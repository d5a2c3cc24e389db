"""What is assumed and what is answered, and the thresholds that follow. The data is simulated."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from metricsgui.io import document
from metricsgui.io.options import Options
from metricsgui.io.reports.report import Report
from metricsgui.model import (
    Calls,
    Cases,
    Classifier,
    Costs,
    InputError,
    Matrix,
    Priority,
    Rates,
    Scenario,
    Scores,
    analyse,
)
from metricsgui.model.advice import Caution, better_threshold
from metricsgui.model.decision_rule import Basis, Threshold, explored
from metricsgui.model.editing.edits import with_assumptions_accepted, with_threshold_reset, with_use
from metricsgui.model.layout import Layout
from metricsgui.model.scenario import Question, Use
from metricsgui.model.studies.choosing.proposals import accepted, proposal
from metricsgui.model.teaching.rivals import misleading_case

RANDOM = np.random.default_rng(3)
TRUTH = RANDOM.random(1500) < 0.05
MARKER = RANDOM.normal(size=1500) + 1.8 * TRUTH
RISKS = 1 / (1 + np.exp(4.6 - 1.8 * MARKER))


def advice(scenario):
    return analyse(scenario).advice


def every_cut(values):
    """Each threshold with its TP and FP, by counting."""
    cuts = np.unique(values)
    called = values >= cuts[:, None]
    return cuts, (called & TRUTH).sum(1), (called & ~TRUTH).sum(1)


@pytest.mark.parametrize(
    ("threshold", "answers", "use", "metric", "then"),
    [
        (None, {}, Use.RANKING, "pr_auc", "f1"),
        (None, {"prevalence": 0.4}, Use.RANKING, "roc_auc", "n_markedness"),
        (None, {"prevalence": 0.001}, Use.RANKING, "roc_auc", "f1"),
        (None, {"prevalence": 0.99}, Use.RANKING, "roc_auc", "f1"),
        (None, {"prevalence_known": False}, Use.RANKING, "roc_auc", "balanced_accuracy"),
        (None, {"threshold_open": False}, Use.DECISION, "f1", None),
        (0.2, {}, Use.DECISION, "f1", None),
        (0.2, {"threshold_open": True}, Use.RANKING, "pr_auc", "f1"),
        (0.2, {"as_risk": True, "costs": Costs(5, 1)}, Use.RISK, "brier", None),
    ],
)
def test_the_use_decides_and_each_misleading_case_keeps_it(threshold, answers, use, metric, then):
    scenario = Scenario.of(Scores(TRUTH, RISKS), threshold, **answers)
    found = advice(scenario)
    assert (found.use, found.metric, found.once_settled) == (use, metric, then)
    for rival in found.rivals:
        assert advice(misleading_case(scenario, metric, rival, found.swapped)).metric == metric


def test_an_answer_is_told_from_the_same_assumption_and_is_saved(tmp_path):
    scenario = Scenario.of(Scores(TRUTH, RISKS))
    assert advice(scenario).assumed == tuple(Question)
    assert advice(scenario.answering(priority=Priority.NONE)).assumed == tuple(Question)[:2]
    settled = with_assumptions_accepted(analyse(scenario))
    document.save(tmp_path / "a.mgui", replace(settled, floor=0.8), Layout())
    opened = document.load(tmp_path / "a.mgui")[0]
    assert (advice(opened).assumed, advice(opened).metric, opened.floor) == ((), "pr_auc", 0.8)


def test_what_a_format_1_document_answered_stays_answered():
    scenario = document.load(Path(__file__).parents[1] / "sharing/format-1.mgui")[0]
    assert (advice(scenario).use, advice(scenario).assumed) == (Use.RANKING, ())


def test_rates_have_no_prevalence_until_one_is_given():
    scenario = Scenario.of(Rates(0.9, 0.8), prevalence_known=True)
    assert advice(scenario).metric == "balanced_accuracy"
    assert Question.PREVALENCE in advice(scenario).assumed
    assert advice(replace(scenario, prevalence=0.03)).metric == "f1"


@pytest.mark.parametrize(("threshold", "use"), [(None, Use.RANKING), (0.3, Use.DECISION)])
def test_a_drag_never_changes_the_use(threshold, use):
    scenario = Scenario.of(Scores(TRUTH, RISKS), threshold)
    assert advice(scenario.with_test(rule=explored(0.1)).with_test(rule=explored(0.2))).use is use


def test_reset_goes_back_to_the_files_own_calls_even_after_a_swap():
    start = Scenario((Classifier(Scores(TRUTH, RISKS), rule=Threshold(0.2, Basis.CALLS)),))
    back = with_threshold_reset(start.with_test(rule=explored(0.7)).swapped)
    assert analyse(back).observed == analyse(start).observed.swapped


def test_the_first_threshold_follows_the_answers_and_not_the_prevalence_slider():
    cuts, tp, fp = every_cut(RISKS / 4)
    scenario = Scenario.of(Scores(TRUTH, RISKS / 4))
    best_f1 = cuts[np.argmax(tp / (tp + fp + TRUTH.sum()))]
    assert analyse(scenario).threshold == best_f1
    assert analyse(replace(scenario, prevalence=0.6)).threshold == best_f1
    careful = scenario.answering(priority=Priority.CATCH_ALL)
    assert analyse(careful).threshold == cuts[tp >= 0.95 * TRUTH.sum()].max()
    assert advice(careful).use is Use.RANKING
    assert analyse(Scenario.of(Scores(TRUTH, RISKS), priority=Priority.CATCH_ALL)).threshold == 0.5


@pytest.mark.parametrize("floor", [None, 0.5])
def test_the_proposal_is_the_best_that_reaches_the_floor(floor):
    _cuts, tp, fp = every_cut(MARKER)
    for priority, rates, usual in (
        (Priority.SPARE_NEGATIVES, 1 - fp / (~TRUTH).sum(), 0.95),
        (Priority.TRUST_POSITIVES, tp / (tp + fp), 0.9),
    ):
        scenario = Scenario.of(Scores(TRUTH, MARKER), priority=priority, floor=floor)
        assert analyse(accepted(scenario)).observed.tp == tp[rates >= (floor or usual)].max()


def test_a_floor_out_of_reach_gives_the_nearest():
    scores = Scores([0, 1, 1, 0, 1, 0, 0], [9, 8, 7, 6, 5, 4, 3])
    found = proposal(analyse(Scenario.of(scores, priority=Priority.TRUST_POSITIVES)))
    assert (found.value, found.floor) == (7, pytest.approx(2 / 3))


def test_a_poor_threshold_is_blamed_only_when_a_better_one_is_on_offer():
    scenario = Scenario.of(Scores(TRUTH, RISKS), 0.95)
    assert Caution.THRESHOLD_AT_FAULT in advice(scenario).cautions
    assert not any(each.grave for each in advice(accepted(scenario)).cautions)
    dear_alarms = accepted(scenario.answering(costs=Costs(1, 50)))
    assert analyse(dear_alarms)["sensitivity"].value < 0.2
    assert better_threshold(analyse(dear_alarms)) is None


def test_probabilities_worse_than_a_constant_are_pointed_out():
    inflated = Scenario.of(Scores(TRUTH, RISKS**0.2))
    assert Caution.NOT_RISKS in advice(inflated).cautions
    assert Caution.WORSE_THAN_A_CONSTANT in advice(with_use(inflated, Use.RISK)).cautions
    assert Caution.NOT_RISKS not in advice(Scenario.of(Scores(TRUTH, RISKS))).cautions


def test_only_scores_inside_zero_and_one_can_be_risks():
    options = Options(answers={"as_risk": True})
    taken_for_a_marker = Scenario.of(Scores(TRUTH, RISKS, is_marker=True))
    brier = advice(options.adjust(taken_for_a_marker)).value.value
    assert brier == pytest.approx(np.mean((RISKS - TRUTH) ** 2))
    for evidence in (Scores(TRUTH, MARKER), Matrix(1, 2, 3, 4)):
        with pytest.raises(InputError, match="--as-risk"):
            options.adjust(Scenario.of(evidence))


def test_net_benefit_is_weighed_by_the_costs():
    analysis = analyse(Scenario.of(Scores(TRUTH, RISKS), 0.6, costs=Costs(10, 1)))
    seen = analysis.observed
    assert analysis["net_benefit"].value == pytest.approx((seen.tp - seen.fp / 10) / seen.total)


@pytest.mark.parametrize("asked", [False, True])
def test_a_modelled_area_waits_to_be_asked_for(asked):
    calls = analyse(Scenario.of(Calls(Cases(TRUTH), MARKER > 1), show_model=asked))
    assert ("roc_auc" in calls.advice.rivals) == asked and calls["roc_auc"].modelled
    typed = analyse(Scenario.of(Matrix(40, 5, 4, 51), show_model=asked))
    (section,) = (each for each in Report(typed).sections() if each.id == "advice")
    assert any("Why not ROC-AUC" in line for line in section.blocks) == asked
