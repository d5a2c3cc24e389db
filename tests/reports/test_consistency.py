"""No part of a report contradicts another. The data is simulated."""

from dataclasses import replace

import numpy as np
import pytest

from metricsgui.cli import main
from metricsgui.model import Cases, Classifier, Costs, Matrix, Scenario, Scores, analyse
from metricsgui.model.base.limits import Interval, Method
from metricsgui.model.comparing.comparison import Comparison
from metricsgui.model.comparing.gaps import Gap
from metricsgui.model.comparing.leads import Lead
from metricsgui.model.comparing.winners import Criterion
from metricsgui.model.decision_rule import Basis, Threshold
from metricsgui.model.evidence.cases import Calls
from metricsgui.model.intervals import interval
from metricsgui.model.metrics.thresholds import FLOORS
from metricsgui.model.studies.choosing.validation import search_of, validated
from metricsgui.text import advice
from metricsgui.text.comparing import verdicts
from metricsgui.text.report import companion_line
from metricsgui.text.studies import calibration, intervals, thresholds, validation

RANDOM = np.random.default_rng(3)
TRUTH = RANDOM.random(600) < 0.3
LOGITS = 1.5 * RANDOM.normal(size=600) + 2.25 * TRUTH - 2
RISKS = 1 / (1 + np.exp(-LOGITS))


@pytest.fixture
def report(tmp_path, capsys):
    def written(*options, **columns):
        rows = zip(TRUTH.astype(int), *columns.values(), strict=True)
        lines = [",".join(["label", *columns]), *(",".join(map(str, row)) for row in rows)]
        (tmp_path / "cases.csv").write_text("\n".join(lines))
        assert main(["report", str(tmp_path / "cases.csv"), "--lang", "en", *options]) == 0
        return " ".join(capsys.readouterr().out.split())

    return written


def compared(scenario):
    return Comparison([analyse(scenario, index) for index in range(len(scenario.tests))])


@pytest.mark.parametrize("rate", FLOORS)
@pytest.mark.parametrize("answers", [{}, {"prevalence": 0.2}, {"interval_method": "exact"}])
def test_a_floor_has_the_interval_that_the_board_will_show(rate, answers):
    scores = Scores(TRUTH, RISKS)
    scenario = Scenario.of(scores, **answers)
    search = search_of(analyse(scenario), rate, 0.55)
    result, best = validated(scores, search), search.found(scores)[0]

    def on_the_board(cut):
        return interval(analyse(scenario.with_test(rule=cut)), rate)

    assert result.floor_limits == on_the_board(Threshold(best, Basis.BEST, rate, 0.55))[:2]
    assert on_the_board(result.safe).low >= 0.55


def test_the_range_of_a_cut_off_holds_it_as_written():
    for seed in range(20):
        values = TRUTH[:60] + np.random.default_rng(seed).random(60)
        analysis = analyse(Scenario.of(Scores(TRUTH[:60], values)))
        search = search_of(analysis, "youden")
        cut = search.found(analysis.scores)[0]
        spread = validation.row(analysis, cut, validated(analysis.scores, search))[0]
        low, high = map(float, spread.text.split("–"))
        assert low <= float(thresholds.figure(analysis.scores, cut).text) <= high


def test_yes_or_no_results_get_no_modelled_area_unasked(report):
    calls = {"a": (LOGITS > -1).astype(int), "b": (LOGITS > 0).astype(int)}
    options = "--truth", "label", "--predicted", "a", "--predicted", "b"
    assert not {"ROC-AUC", "PR-AUC", "☆", "≈"} & set(report(*options, **calls).split())
    assert "ROC-AUC (modelled)" in report(*options, "--show-model", "--section=winners", **calls)

    cases = Cases(TRUTH)
    scenario = Scenario(tuple(Classifier(Calls(cases, each == 1)) for each in calls.values()))
    assert "roc_auc" not in [each.metric for each in compared(scenario).criteria]
    asked = compared(replace(scenario, show_model=True))
    assert "roc_auc" in [each.metric for each in asked.criteria]


def test_a_lead_at_an_open_threshold_is_said_to_rest_on_it(report):
    text = report("--cost-fn", "10", "--cost-fp", "1", prob_a=RISKS, prob_b=RISKS**0.25)
    assert "at its best: too close to tell" in text
    assert "Expected cost is then" in text
    assert "Expected cost: at the present thresholds, “prob_a” wins below" in text
    settled = report("--threshold", "0.5", prob_a=RISKS, prob_b=RISKS**0.25)
    assert "present thresholds" not in settled


def test_metrics_that_find_the_same_share_a_sentence(report):
    rival = 1 / (1 + np.exp(-LOGITS - np.random.default_rng(1).normal(0, 0.01, 600)))
    text = report("--threshold", "0.5", prob_a=RISKS, prob_b=rival)
    assert "Sensitivity, Specificity, Balanced acc., ROC-AUC, PPV" in text


def test_an_interval_without_zero_is_explained_where_it_names_no_winner():
    several, borderline = (Lead(Gap.of(0.1, 0.09, 0.09, p), 0.06, None, True) for p in (0.02, 0.06))
    assert "among so many comparisons" in verdicts.better(None, several)
    assert "many comparisons" in verdicts._why_no_winner(several)
    assert "borderline" in verdicts._why_no_winner(borderline)


def test_a_p_that_allows_for_every_prevalence_is_not_called_borderline():
    rival = LOGITS + np.random.default_rng(14).normal(0, 0.6, 600)
    tests = Classifier(Scores(TRUTH, LOGITS), "a"), Classifier(Scores(TRUTH, rival), "b")
    comparison = compared(replace(Scenario.of(tests[0].evidence), tests=tests))
    criterion, duel = Criterion("pr_auc"), comparison.duel(0, 1)
    lead = comparison.lead(criterion, duel)
    assert lead.gap.low > 0 and lead.p_adjusted > 0.08
    said = verdicts.evidence(comparison, criterion, duel)
    assert "p allows for looking at them all" in said and "borderline" not in said


def test_a_good_model_is_not_blamed_for_the_cost_of_a_threshold_nobody_chose():
    analysis = analyse(Scenario.of(Scores(TRUTH, RISKS), costs=Costs(8, 1)))
    assert advice.warning(analysis) == "poor threshold"
    assert "The threshold is to blame" in advice.cautions(analysis)[0]
    typed = analyse(Scenario.of(Matrix(45, 5, 22, 128), costs=Costs(1, 10), prevalence=0.01))
    assert advice.warning(typed) == "worse than no test"
    assert "threshold" not in advice.cautions(typed)[0]
    assert companion_line(typed).endswith("(t = 0.91)")


def test_a_few_cases_do_not_vouch_for_the_level_of_the_risks():
    few = Scores([1, 1, 1, 0, 0, 0, 0], [0.9, 0.6, 0.4, 0.5, 0.3, 0.2, 0.1])
    assert "too few to tell" in calibration.reading(analyse(Scenario.of(few)))
    assert "about the right level" in calibration.reading(
        analyse(Scenario.of(Scores(TRUTH, RISKS)))
    )


def test_the_dust_of_a_fit_is_written_as_zero():
    assert intervals.estimate(3.1e-9, Interval(-0.25, 0.25, Method.WALD)) == "0.000"
    assert intervals.estimate(0.0002, Interval(0.0001, 0.02, Method.WILSON)) == "0.0002"
