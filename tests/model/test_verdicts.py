from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from metricsgui.model import Cases, Classifier, Costs, Matrix, Priority, Scenario, Scores, analyse
from metricsgui.model.base.confusion import expit
from metricsgui.model.comparing.comparison import Comparison
from metricsgui.model.comparing.duels import RATES
from metricsgui.model.comparing.ruling import rule
from metricsgui.model.comparing.winners import Criterion, Doubt
from metricsgui.model.decision_rule import Basis, Threshold
from metricsgui.model.editing.roster import TWO_TESTS
from metricsgui.model.evidence.cases import Calls
from metricsgui.model.evidence.rates import Rates
from metricsgui.model.scenario import Question
from metricsgui.text.advice.questions import assumption
from metricsgui.text.comparing import side_by_side, verdicts, wins
from metricsgui.text.language import set_language


def of(scenario):
    return Comparison([analyse(scenario, index) for index in range(len(scenario.tests))])


def compared(*evidence, threshold=None, **answers):
    cut = None if threshold is None else Threshold(threshold)
    tests = (Classifier(each, name, cut) for name, each in zip("abcdef", evidence, strict=False))
    return of(Scenario(tuple(tests), **answers))


def markers(*gaps, rows=300, seed=0, share=0.4):
    random = np.random.default_rng(seed)
    cases = Cases(np.arange(rows) < share * rows)
    return [Scores(cases, random.normal(size=rows) + gap * cases.truth) for gap in gaps]


def said(comparison):
    return verdicts.winner_sentence(rule(comparison)).replace("\u00a0", " ")


@pytest.mark.parametrize("active", [0, 1])
def test_the_test_that_misses_nine_in_ten_does_not_win(active):
    ruling = rule(compared(Matrix(45, 5, 22, 128), Matrix(5, 45, 0, 150), active=active))
    assert (ruling.criterion.metric, ruling.winner, ruling.flattered) == ("mcc", 0, True)


def test_a_test_that_calls_everybody_positive_never_wins():
    everybody, useful = Matrix(100, 0, 100, 0), Matrix(80, 20, 10, 90)
    comparison = compared(everybody, useful, priority=Priority.CATCH_ALL)
    assert said(comparison) == (
        "Sensitivity: “b” is the best of the tests that qualify. “a” does no better than chance."
    )
    assert rule(compared(everybody, Matrix(3, 2, 2, 3), priority=Priority.CATCH_ALL)).winner is None
    assert rule(compared(everybody, Matrix(9, 91, 50, 50))).winner is None


@pytest.mark.parametrize(
    ("shift", "fault"), [(50, "calls everybody positive"), (-50, "does no better than chance")]
)
def test_a_good_marker_at_a_useless_threshold_is_not_called_useless(shift, fault):
    a, b = markers(1, 1)
    stranded = Scores(b.cases, b.values + shift)
    area = (b.values[b.cases.truth, None] > b.values[~b.cases.truth]).mean()
    found = said(compared(a, stranded, threshold=0.5, threshold_open=False))
    assert found.endswith(f". At its threshold, “b” (ROC-AUC {area:.3f}) {fault}.")
    assert "“b” does no better" not in found


@pytest.mark.parametrize(
    ("answers", "metric"),
    [
        ({}, "roc_auc"),
        ({"costs": Costs(3, 1)}, "expected_cost"),
        ({"priority": Priority.CATCH_ALL}, "specificity"),
        ({"priority": Priority.SPARE_NEGATIVES}, "sensitivity"),
        ({"priority": Priority.TRUST_POSITIVES}, "sensitivity"),
    ],
)
def test_while_the_threshold_is_open_nothing_rests_on_a_half(answers, metric):
    poor, good = markers(0.8, 2.5, rows=600)
    tests = Scores(poor.cases, expit(poor.values)), Scores(good.cases, expit(good.values - 4))
    ruling = rule(compared(*tests, **answers))
    assert (ruling.criterion.metric, ruling.winner) == (metric, 1)


def test_risks_are_judged_by_the_brier_score_on_the_map_too():
    (marker,) = markers(2, rows=600)
    odds = 2 * marker.values - 2.4
    comparison = compared(*(Scores(marker.cases, expit(odds + x)) for x in (2.5, 0)), as_risk=True)
    assert (rule(comparison).criterion.metric, rule(comparison).winner) == ("brier", 1)
    stretches = comparison.strip(Criterion("brier")).stretches
    assert [each.winners for each in stretches] == [(1,), (0, 1), (0,)]


def test_a_marker_that_runs_backwards_is_offered_the_flip_and_not_called_worse():
    comparison = compared(*markers(1, -3))
    duel, offer = comparison.duel(0, 1), "The scores of “b” run backwards: flip them"
    assert rule(comparison).winner is None
    assert comparison.lead(verdicts.AREA, duel).better is None
    assert not any(comparison.standing(each).tests for each in comparison.criteria)
    for words in (
        said(comparison),
        wins.agreement(comparison),
        verdicts.area_verdict(comparison, duel),
        verdicts.calls_verdict(comparison, duel),
        verdicts.verdict(comparison, Criterion("f1"), duel),
    ):
        assert offer in words


def test_what_cannot_be_tested_says_so_and_names_no_winner():
    rates = compared(Rates(0.9, 0.9), Rates(0.8, 0.8))
    moved = of(replace(TWO_TESTS.with_test(rule=Threshold(1.5)), prevalence_known=False))
    assert "“a” is ahead, but without counts" in said(rates)
    assert "on modelled values" in said(moved)
    for comparison in (rates, moved):
        assert rule(comparison).winner is None
        assert side_by_side.compared(comparison, comparison.recommended).numbers[0].text[0] == "☆"


def test_one_score_at_two_thresholds_ties_in_ranking_and_trades_its_rates():
    scores = Scores([0, 0, 1, 0, 1, 1], [1, 2, 3, 4, 5, 6])
    tests = (Classifier(scores, name, Threshold(cut)) for name, cut in (("a", 3), ("b", 5)))
    comparison = of(Scenario(tuple(tests)))
    assert comparison.standing(verdicts.AREA)[:2] == ((0, 1), None)
    assert comparison.standing(Criterion("f1")).doubt is Doubt.TOO_CLOSE
    calls = verdicts.calls_verdict(comparison, comparison.duel(0, 1))
    assert calls == "Calls: “a” is more sensitive; “b” is more specific."


def protocol_against_floor(swap=False):
    """The ill are sparse round the floor's cut-off, so it and its specificity are unsure."""
    cases = Cases(np.repeat([True, False], 130))
    typed = np.r_[np.linspace(30, 130, 130), np.linspace(0, 70, 130)]
    floored = np.r_[1, 2, 3, 4, 5, 6, 40, np.linspace(75, 200, 123), np.linspace(1, 80, 130)]
    tests = (
        Classifier(Scores(cases, typed), "typed", Threshold(55)),
        Classifier(Scores(cases, floored), "floor", Threshold(40, Basis.BEST, "sensitivity", 0.95)),
    )
    return of(Scenario(tests[::-1] if swap else tests))


@pytest.mark.parametrize("swap", [False, True])
@pytest.mark.parametrize("pair", [(0, 1), (1, 0)])
def test_a_gain_in_one_class_is_not_told_without_its_likely_price(swap, pair):
    comparison = protocol_against_floor(swap)
    calls = verdicts.calls_verdict(comparison, comparison.duel(*pair))
    assert calls == "Calls: “floor” is more sensitive, but may be less specific."


def test_a_typed_threshold_is_not_said_to_be_chosen_on_these_cases():
    comparison = protocol_against_floor()
    rates = verdicts.calls_evidence(comparison, comparison.duel(0, 1))
    assert rates.endswith("choosing the threshold of “floor” on these same cases.")


def test_no_threshold_is_said_only_of_the_test_that_has_none():
    scenario = compared(*markers(1, 2)).scenario
    assert "no threshold was given" in assumption(analyse(scenario, 1), Question.USE)
    typed = scenario.with_test(rule=Threshold(0.5))
    assert "the scores of “b”" in assumption(analyse(typed, 1), Question.USE)


@pytest.mark.parametrize("times", [1, 100, 10**6])
def test_a_crossover_is_a_zone_that_narrows_with_more_cases(times):
    counts = (np.multiply(test.evidence.counts, times) for test in TWO_TESTS.tests)
    strip = compared(*(Matrix(*each) for each in counts)).strip(Criterion("accuracy"))
    assert [each[2:] for each in strip.stretches] == [
        ((1,), None),
        ((0, 1), Doubt.TOO_CLOSE),
        ((0,), None),
    ]
    low, high = strip.crossovers
    variance = 0.375**2 * (0.95 * 0.05 + 0.7 * 0.3) / 200 + 0.625**2 * (0.16 + 0.0475) / 800
    assert low < 0.375 < high
    assert high - low == pytest.approx(2 * 1.96 * (variance / times) ** 0.5 / 0.4, rel=0.06)


def test_pr_auc_is_not_judged_where_it_is_only_a_bound():
    comparison = compared(*markers(0.5, 3), prevalence=0.001)
    first, *rest = comparison.strip(Criterion("pr_auc")).stretches
    assert (first.doubt, first.high) == (Doubt.ONLY_A_BOUND, pytest.approx(0.1, abs=0.001))
    assert rest[0].winners == (1,)
    assert comparison.lead(Criterion("pr_auc"), comparison.duel(0, 1)) is None
    assert rule(comparison).criterion == verdicts.AREA


matrices = st.builds(Matrix, *[st.integers(0, 60)] * 3, st.integers(1, 60))


@given(st.lists(matrices, min_size=2, max_size=4), st.floats(0.01, 0.99), st.booleans())
def test_the_map_the_stars_and_the_pairs_follow_one_test(tables, prevalence, spanish):
    set_language("es" if spanish else "en")
    comparison = compared(*tables, prevalence=prevalence)
    for criterion in comparison.criteria if comparison.active.has_both_classes else ():
        strip, standing = comparison.strip(criterion), comparison.standing(criterion)
        assert "nan" not in wins.sentence(comparison, criterion, strip).split()
        if all(abs(prevalence - edge) > 0.003 for edge in strip.crossovers):
            here = next(each for each in strip.stretches if each.low < prevalence < each.high)
            assert here.doubt == standing.doubt
            assert here.doubt or here.winners == standing.tests
        taught = of(comparison.scenario)
        taught.learn_from(criterion, strip)
        assert taught.standing(criterion).doubt == standing.doubt
        assert standing.doubt or taught.standing(criterion).tests == standing.tests
        if standing.clear and standing.certain:
            (winner,) = standing.tests
            rivals = set(comparison.ranked(criterion)) - {winner}
            leads = [comparison.lead(criterion, comparison.duel(winner, each)) for each in rivals]
            assert {lead.better for lead in leads} == {winner}
    assert said(comparison)


def some_pair_is_better(comparison, metric_ids):
    duels = comparison.leads.duels
    leads = (comparison.lead(Criterion(each), duel) for each in metric_ids for duel in duels)
    return any(lead.better is not None for lead in leads)


def test_six_equal_tests_are_seldom_told_apart():
    cohorts = [compared(*markers(*[1] * 6, rows=80, seed=i), threshold=0.5) for i in range(50)]
    for metric_ids in (["roc_auc"], RATES, ["f1"]):
        assert np.mean([some_pair_is_better(each, metric_ids) for each in cohorts]) <= 0.08


def test_cut_offs_chosen_on_the_same_cases_do_not_tell_equal_markers_apart():
    cohorts = [compared(*markers(1.5, 1.5, rows=150, seed=seed)) for seed in range(100)]
    assert np.mean([pair.calls.negatives.p < 0.05 for c in cohorts for pair in c.pairs()]) > 0.12
    assert np.mean([some_pair_is_better(each, RATES) for each in cohorts]) <= 0.05
    assert some_pair_is_better(compared(*markers(1, 3, rows=3000)), RATES)


@pytest.mark.parametrize(
    ("metric_id", "rows", "share"),
    [("f1", 300, 0.4), ("n_markedness", 300, 0.4), ("pr_auc", 2000, 0.25)],
)
def test_equal_tests_seldom_have_a_winner_anywhere_on_a_strip(metric_id, rows, share):
    def won(seed):
        comparison = compared(*markers(1.5, 1.5, rows=rows, seed=seed, share=share), threshold=0.75)
        return any(not each.doubt for each in comparison.strip(Criterion(metric_id)).stretches)

    assert np.mean([won(seed) for seed in range(200)]) <= 0.07


def test_a_lead_that_is_clear_somewhere_keeps_its_whole_stretch():
    comparison = compared(Matrix(190, 10, 160, 640), Matrix(140, 60, 40, 760))
    zone = comparison.strip(Criterion("f1")).stretches[1]
    assert (round(zone.low, 2), round(zone.high, 2)) == (0.18, 0.38)


def test_fewer_mistakes_is_never_said_against_the_verdict_on_accuracy():
    truth, place, said = np.arange(600) < 300, np.arange(600) % 300, set()
    cases = Cases(truth)
    for only_b in range(12, 22):  # in each class, against a's 10 mistakes
        wrong = place < 10, (place >= 10) & (place < 10 + only_b)
        comparison = compared(*(Calls(cases, truth ^ each) for each in wrong))
        duel = comparison.duel(0, 1)
        winner = comparison.lead(Criterion("accuracy"), duel).better
        claimed = "fewer mistakes" in verdicts.calls_verdict(comparison, duel)
        assert winner == 0 or not claimed
        said.add((comparison.fewer_mistakes(duel)[1], claimed))
    assert (0, False) in said


@pytest.mark.parametrize("gaps", [(1.2, 0.8), (1.2, 0.8, 1.0)])
def test_a_p_that_allows_for_other_pairs_says_so_beside_its_interval(gaps):
    comparison = compared(*markers(*gaps), threshold=0.5)
    duels = comparison.leads.among(range(len(gaps)))
    clearest = min(duels, key=lambda duel: float(comparison.lead(verdicts.AREA, duel).gap.p))
    words = verdicts.evidence(comparison, verdicts.AREA, clearest)
    assert ("; adjusted p\u00a0=" if len(gaps) > 2 else "; p\u00a0=") in words
