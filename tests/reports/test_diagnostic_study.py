"""What a statistical reviewer reads in the report of two markers. Simulated data."""

import re
from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import binomtest

from metricsgui.io.reports.report import Report
from metricsgui.io.tables.load import load_scenario
from metricsgui.io.tables.request import Request
from metricsgui.model import analyse
from metricsgui.model.analysis import analyse_each
from metricsgui.model.comparing.duels import Duel
from metricsgui.model.comparing.gaps import Gap
from metricsgui.model.comparing.pairing import Mode, Pairing
from metricsgui.model.comparing.winners import Criterion
from metricsgui.model.decision_rule import Basis, Threshold
from metricsgui.model.studies.choosing.proposals import found_by
from metricsgui.text import evidence, numbers
from metricsgui.text.comparing import verdicts
from metricsgui.text.comparing.pairs import with_combination
from metricsgui.text.reporting import flow
from metricsgui.text.studies import bedside

_random = np.random.default_rng(5)
ILL = np.arange(400) % 8 == 0
STRONG, WEAK = (_random.normal(10 + gap * ILL).round(2) for gap in (2, 0.2))


def loaded(folder, columns, positive="ill"):
    rows = (",".join(map(str, row)) for row in zip(*columns.values(), strict=True))
    (path := folder / "study.csv").write_text("\n".join([",".join(columns), *rows]))
    request = Request(truth="outcome", positive=positive, scores=("strong", "weak"))
    return load_scenario(path, request)


def without(values, rows):
    return ["" if index in rows else value for index, value in enumerate(values)]


@pytest.fixture
def study(tmp_path):
    """Two rows lack both markers."""
    columns = {"outcome": np.where(ILL, "ill", "well"), "site": np.repeat(["a", "b"], 200)}
    markers = {"strong": without(STRONG, range(5)), "weak": without(WEAK, range(3, 9))}
    return loaded(tmp_path, columns | markers)


def printed(scenario):
    sections = Report(analyse(scenario)).sections()
    return {each.id: [str(block) for block in each.blocks] for each in sections}


def in_parallel(scenario):
    pairing = Pairing(Duel(scenario, 0, 1), analyse_each(scenario))
    return with_combination(scenario, pairing, Mode.PARALLEL)


def test_a_row_that_lacks_both_markers_is_counted_once(study):
    assert evidence.summary(analyse(study)).endswith("395 cases · 5 rows skipped")
    summary = printed(study)["summary"][0]
    assert "2 of the 400 rows were left out. Other rows without its result: 3." in summary
    box = flow.flow(analyse_each(study), True).ends[0]
    assert box[-2:] == ["No result: 5", "Of those, left out above: 2"]


def test_the_verdict_on_markers_is_by_their_areas_even_for_a_rare_disease(study):
    first, second = printed(study)["summary"][2:4]
    assert first.startswith("Verdict. ROC-AUC: “strong” wins")
    assert second.startswith("Recommended metric: PR-AUC") and ". PR-AUC: " in second
    assert " ".join(printed(study)["summary"]).lower().count("recommended metric") == 1
    assert printed(replace(study, preset="model-card"))["summary"][2].startswith("Verdict. PR-AUC")


def test_the_first_page_of_two_markers_says_that_its_metric_ignores_the_target(study):
    floor = Threshold(11.0, Basis.BEST, "sensitivity", 0.9)
    decided = replace(study.with_test(rule=floor), threshold_open=False)
    answer = printed(decided)["summary"][3]
    assert answer.startswith("Recommended metric:") and answer.endswith("go by specificity.")
    assert "your target" not in " ".join(printed(study)["summary"])


def test_the_methods_say_that_cases_are_taken_as_independent(study):
    assert "Cases were taken as independent" in " ".join(printed(study)["methods"])


@pytest.mark.parametrize("preset", ["stard", "model-card"])
def test_a_diagnostic_study_has_no_f1_by_group_nor_advice_against_its_rule(study, preset):
    youden = Threshold(found_by(analyse(study), "youden")[0], Basis.BEST, "youden")
    found = printed(replace(study.with_test(rule=youden), by="site", preset=preset))
    assert found["thresholds"][0].startswith("The rule in use: Highest Youden")
    for section, words in (("groups", "groups.f1"), ("thresholds", "The advice's rule")):
        assert (words in " ".join(found[section])) == (preset != "stard")


def test_a_useless_marker_is_not_said_to_rule_out_or_in(study):
    found = printed(study.stating(grey_zone=(0.9, 0.9)))
    strong, weak = (each for each in found["grey_zone"] if each.startswith("A score"))
    assert "rules out." in strong and "rules in." in strong
    assert "not enough to rule out" in weak and "not enough to rule in" in weak
    assert any("take the probability of “ill” from 12.4" in each for each in found["summary"])


def test_a_ratio_that_is_surely_not_1_but_near_it_does_not_rule_out_or_in(tmp_path):
    ill = np.arange(4000) % 2
    scores = np.random.default_rng(1).normal(10 + 0.6 * ill).round(2)
    study = loaded(tmp_path, {"outcome": ill, "strong": scores, "weak": -scores}, "1")
    said = next(x for x in printed(study.stating(grey_zone=(0.9, 0.9)))["grey_zone"] if "A sc" in x)
    assert re.search(r"not enough to rule out: its likelihood ratio is 0\.[34].*–0\.[45]", said)
    assert re.search(r"not enough to rule in: its likelihood ratio is 2\.", said)


@pytest.mark.parametrize("swapped", [False, True])
def test_the_rows_left_out_go_by_the_names_that_the_classes_were_given(study, swapped):
    named = replace(study, positive="Septic", negative="Clear")
    overview, table = printed(named.swapped if swapped else named)["left_out"][:2]
    assert overview.startswith("Rows used by at least one test: 398. By none: 2.")
    assert "'Of class “Septic”', 'Of class “Clear”'" in table


def test_calls_that_could_be_chance_beside_an_interval_without_0_say_why(tmp_path):
    first, second = np.repeat([[1, 1, 0, 0], [1, 0, 1, 0]], [20, 14, 4, 12], axis=1)
    well = np.arange(50) % 2
    columns = {"strong": [*first, *well], "weak": [*second, *well[::-1]]}
    study = loaded(tmp_path, {"outcome": np.repeat(["ill", "well"], 50), **columns})
    comparison = Report(analyse(study)).comparison
    duel = comparison.duel(0, 1)
    assert comparison.lead(Criterion("sensitivity"), duel).gap.low > 0
    said = verdicts.calls_evidence(comparison, duel)
    of_the_ill, of_the_well = said.split(" Of the ")
    assert of_the_ill.endswith(
        "(could be chance). Among this many comparisons, such a gap can be luck."
    )
    assert "luck" not in of_the_well


def test_a_gap_that_only_the_choice_of_cut_offs_leaves_in_doubt_says_so(tmp_path):
    """Three of the ill score very low, so another sample could put the floor's cut-off there."""
    ill = np.repeat([1, 0], 130)
    strong = np.r_[1, 2, 3, np.linspace(55, 200, 127), np.linspace(1, 100, 130)].round(1)
    weak = np.tile(np.arange(130), 2)
    study = loaded(tmp_path, {"outcome": ill, "strong": strong, "weak": weak}, "1")
    tests = (
        replace(each.test, rule=Threshold(cut, Basis.BEST, "sensitivity", 0.95))
        for each, cut in zip(analyse_each(study), (strong[6], 6), strict=True)
    )
    comparison = Report(analyse(replace(study, tests=tuple(tests)))).comparison
    duel = comparison.duel(0, 1)
    exact = binomtest(0, int((strong[130:] < strong[6]).sum()) - 6).pvalue
    assert exact < 1e-9 and duel.p_if_fixed("specificity") < 1e-9
    of_the_ill, of_the_well = verdicts.calls_evidence(comparison, duel).split(" Of the ")
    assert "(clear only if the thresholds had been fixed beforehand)" in of_the_well
    assert "could be chance" not in of_the_well and "beforehand" not in of_the_ill


def test_one_pair_is_not_said_to_be_among_many_comparisons(study):
    comparison = Report(analyse(study)).comparison
    lead = comparison.lead(Criterion("f1"), comparison.duel(0, 1))
    doubtful = lead._replace(gap=Gap.of(0.1, 0.09, 0.09), better=None)
    assert "for this prevalence alone" in verdicts._why_no_winner(doubtful, "f1")
    assert verdicts.better(comparison, doubtful) == "could be luck, among all prevalences"
    three = Report(analyse(in_parallel(study))).comparison
    assert three.lead(Criterion("f1"), three.duel(0, 1)).one_of_many


@pytest.mark.parametrize("invalid", [8, 80])
def test_many_invalid_results_are_a_caution_on_the_first_page(tmp_path, invalid):
    strong = ["QNS"] * invalid + [*STRONG[invalid:]]
    study = loaded(tmp_path, {"outcome": ILL.astype(int), "strong": strong, "weak": WEAK}, "1")
    summary = " ".join(printed(study.with_test(rule=Threshold(11.0)))["summary"])
    right = ((STRONG >= 11) == ILL) & (np.arange(400) >= invalid)
    se, sp = (numbers.percent(right[each].mean()) for each in (ILL, ~ILL))
    caution = f"{invalid} of 400. Counting them as wrong, sensitivity is {se} and specificity {sp}."
    assert (caution in summary) == ("Counting them" in summary) == (invalid == 80)


def test_a_ratio_and_its_interval_have_the_same_decimals(study):
    said = bedside.ratios(analyse(study.with_test(rule=Threshold(11.0))))
    assert [len(each) for each in re.findall(r"\.(\d+)", said)] == [2] * 6


def test_a_certain_gap_has_a_size_and_neither_a_p_nor_a_limit_past_zero(study):
    comparison = Report(analyse(in_parallel(study))).comparison
    duel, rate = comparison.duel(0, 2), Criterion("sensitivity")
    gap = comparison.lead(rate, duel).gap
    assert gap.low < gap.difference < gap.high <= 0
    assert "a gap of" in verdicts.calls_evidence(comparison, duel)
    assert "direction is certain" in verdicts.evidence(comparison, rate, duel)


def test_a_flipped_part_is_no_longer_inside_its_combination(study):
    both = in_parallel(study.with_test(rule=Threshold(11.0)))
    flipped = replace(both.test.flipped, rule=Threshold(11.0))
    assert Duel(both, 0, 2).nested
    assert not Duel(replace(both, tests=(flipped, *both.tests[1:])), 0, 2).nested


def test_keeping_one_combination_leaves_the_table_of_both(study):
    blocks = printed(in_parallel(study))["differences"]
    assert sum("alone and together" in each for each in blocks) == 1


@pytest.mark.parametrize(("positive", "lost"), [("cancer", 20), ("healthy", 60)])
def test_missing_results_contrast_the_positive_class_with_the_rest(tmp_path, positive, lost):
    outcome = np.repeat(["healthy", "benign", "cancer"], [100, 100, 200])
    strong = without(STRONG, {*range(60), *range(100, 120), *range(200, 220)})
    study = loaded(tmp_path, {"outcome": outcome, "strong": strong, "weak": WEAK}, positive)
    (found,) = study.source.lopsided
    assert (found.truth, found.lost, found.others_lost) == (positive, lost, 100 - lost)
    assert "Of the cases of the other classes," in " ".join(printed(study)["differences"])
