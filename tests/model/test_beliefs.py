"""Each metric's choice against a search of every threshold, with the formulas written out."""

import math
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from scipy.spatial import ConvexHull
from scipy.stats import norm
from sklearn.metrics import roc_curve

from metricsgui.model import Cases, Classifier, Costs, Matrix, Scenario, Scores, analyse
from metricsgui.model.decision_rule import Basis
from metricsgui.model.evidence.hull import hull
from metricsgui.model.studies.beliefs import Beliefs, Obstacle
from metricsgui.model.studies.weighing import (
    Answer,
    Bracket,
    Change,
    Weighing,
    nearest_metric,
    stability,
)
from metricsgui.text import language
from metricsgui.text.studies import beliefs as words
from metricsgui.text.studies import weighing as weighing_words

FORMULAS = {
    "accuracy": lambda tp, fn, fp, tn: (tp + tn) / (tp + fn + fp + tn),
    "balanced_accuracy": lambda tp, fn, fp, tn: tp / (tp + fn) + tn / (tn + fp),
    "f1": lambda tp, fn, fp, tn: 2 * tp / (2 * tp + fn + fp),
    "n_markedness": lambda tp, fn, fp, tn: tp / (tp + fp) + tn / (tn + fn),
    "mcc": lambda tp, fn, fp, tn: (
        (tp * tn - fp * fn) / np.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn))
    ),
    "expected_cost": lambda tp, fn, fp, tn: -(7 * fn + 2 * fp),
}
TWO = Classifier(Matrix(95, 5, 80, 320), "A"), Classifier(Matrix(70, 30, 5, 95), "B")


def beliefs_of(scenario):
    return Beliefs([analyse(scenario, index) for index in range(len(scenario.tests))])


def in_people(se, fpr, share, total):
    return total * np.array(
        [se * share, (1 - se) * share, fpr * (1 - share), (1 - fpr) * (1 - share)]
    )


def simulated(seed):
    """One to three models, perhaps weighted, tied, reversed, or with classes of unequal spread."""
    random = np.random.default_rng(seed)
    rows = random.choice([6, 40, 500, 20_000])
    truth = random.random(rows) < random.uniform(0.05, 0.9)
    truth[:2] = True, False
    weights = random.uniform(0.1, 9, rows) if seed % 3 == 0 else None
    cases, tests, curves = Cases(truth, weights=weights), [], []
    for _ in range(random.integers(1, 4)):
        values = random.normal(
            truth * random.uniform(-0.5, 3), np.where(truth, random.uniform(0.3, 3), 1)
        )
        values, sign = values.round(random.choice([0, 1, 9])), random.choice([1, -1])
        tests.append(Classifier(Scores(cases, sign * values, lower_is_positive=sign < 0)))
        curves.append(roc_curve(truth, values, sample_weight=weights, drop_intermediate=False)[:2])
    share = random.choice([None, 0.0003, 0.02, 0.5, 0.97])
    return Scenario(tuple(tests), prevalence=share, costs=Costs(7, 2)), *np.hstack(curves)


@pytest.mark.parametrize("seed", range(120))
def test_each_choice_is_the_best_of_every_threshold_of_every_test(seed):
    scenario, fpr, se = simulated(seed)
    beliefs = beliefs_of(scenario)
    assert (beliefs.obstacle is Obstacle.CHANCE) == ((se - fpr).max() < 1e-12)
    every = in_people(se, fpr, beliefs.prevalence, beliefs.total)
    for pick in beliefs.with_cheapest:
        with np.errstate(all="ignore"):
            best = np.nanmax(FORMULAS[pick.metric](*every))
        assert FORMULAS[pick.metric](*pick.option.cells[:4]) == pytest.approx(best, abs=1e-9)
        spent = 7 * pick.option.missed + 2 * pick.option.alarms
        assert pick.loss == pytest.approx(spent + FORMULAS["expected_cost"](*every).max(), abs=1e-6)
        tried = analyse(beliefs.trying(pick.option, pick.metric))
        assert tried.per(beliefs.total)[:4] == pytest.approx(pick.option.cells[:4], abs=1e-6)
        assert tried.test.rule.basis is Basis.EXPLORED
        if pick.metric in ("f1", "mcc") and pick.option.uses_test:  # so its intervals are widened
            assert tried.test.chosen_here and tried.test.rule.criterion == pick.metric
        assert pick.price == pytest.approx(tried.exchange_rate(pick.metric))


def test_the_hull_of_many_scores_has_exactly_the_corners_of_qhull():
    random = np.random.default_rng(0)
    truth = random.random(200_000) < 0.4
    values = random.normal(truth * 1.5)
    fpr, se, cuts = roc_curve(truth, values)
    corners = ConvexHull(np.column_stack([[*fpr, 1], [*se, 0]])).vertices
    assert set(hull(Scores(truth, values)).thresholds) == set(
        cuts[corners[corners < len(cuts) - 1]]
    )


def test_the_model_gives_the_figures_of_a_worked_example():
    rate = norm.cdf(1)
    test = Classifier(Matrix(5, 5, 5, 5), what_if=(rate, rate))
    found = {p.metric: p for p in beliefs_of(Scenario((test,), prevalence=0.02)).picks}
    people = {m: (round(p.option.missed), round(p.option.alarms)) for m, p in found.items()}
    assert people["accuracy"] == (166, 16)
    assert people["f1"] == (120, 118)
    assert people["balanced_accuracy"] == (32, 1555)
    assert people["n_markedness"] == (200, 0)
    assert (found["n_markedness"].price, found["balanced_accuracy"].price) == pytest.approx((0, 49))


@pytest.mark.parametrize("share", [0.001, 0.1, 0.45, 0.99])
@pytest.mark.parametrize("counts", [(40, 5, 4, 51), (60, 40, 30, 70), (999, 1, 2, 998)])
def test_the_models_choices_are_the_best_on_a_fine_grid(counts, share):
    beliefs = beliefs_of(Scenario.of(Matrix(*counts), prevalence=share, costs=Costs(7, 2)))
    apart = norm.ppf(counts[0] / sum(counts[:2])) + norm.ppf(counts[3] / sum(counts[2:]))
    cuts = np.arange(-3.4, apart + 3.4, 0.0005)
    every = in_people(norm.sf(cuts - apart), norm.sf(cuts), share, beliefs.total)
    assert beliefs.modelled
    for pick in beliefs.with_cheapest:
        best = FORMULAS[pick.metric](*every).max()
        assert FORMULAS[pick.metric](*pick.option.cells[:4]) >= best - 1e-5 * max(abs(best), 1)


def test_a_typed_point_above_the_model_is_chosen_and_can_be_returned_to():
    scenario = Scenario.of(Matrix(10, 0, 0, 10), 0.3)
    beliefs = beliefs_of(scenario)
    assert {(p.option.missed, p.option.alarms) for p in beliefs.picks} == {(0, 0)}
    assert beliefs.trying(beliefs.picks[0].option).test.rule is None


@pytest.mark.parametrize(
    ("metric", "crossover"),
    [("f1", 0.270), ("mcc", 0.294), ("accuracy", 0.375), ("n_markedness", 0.411)],
)
def test_typed_tests_are_chosen_as_they_stand(metric, crossover):
    for share, winner in ((crossover - 0.002, 1), (crossover + 0.002, 0)):
        picks = {p.metric: p.option for p in beliefs_of(Scenario(TWO, prevalence=share)).picks}
        assert (picks[metric].test, picks[metric].threshold) == (winner, None)


def test_trying_a_test_from_another_study_keeps_the_prevalence():
    beliefs = beliefs_of(Scenario(TWO))
    tried = beliefs.trying(next(p.option for p in beliefs.picks if p.option.test == 1))
    assert (tried.active, analyse(tried).prevalence) == (1, 0.2)


def test_a_tie_is_said_and_goes_to_the_fewest_misses():
    beliefs = beliefs_of(Scenario.of(Scores([0, 1, 0, 1], [1, 2, 3, 4])))
    pick = next(p for p in beliefs.picks if p.metric == "accuracy")
    assert (pick.option.threshold, pick.option.missed) == (2, 0)
    assert "tie" in words.reading(beliefs, pick)


def answered(rate):
    weighing = Weighing()
    while (asked := weighing.question) is not None:
        weighing = weighing.after(Answer.MISSES if rate < asked else Answer.ALARMS)
    return weighing


def test_seven_choices_bracket_any_rate():
    for rate in np.geomspace(1.1e-6, 1e6, 500):
        weighing = answered(rate)
        low, middle, high = weighing.bracket
        assert len(weighing.answers) <= 7
        assert low <= rate <= high and low <= middle <= high
        assert high <= 2.001 * low or not 1e-4 < rate < 1e4
        costs = weighing.bracket.costs
        assert (min(costs.fn, costs.fp), costs.fn / costs.fp) == pytest.approx((1, middle))


def test_the_nearest_metric():
    beliefs = beliefs_of(Scenario.of(Matrix(40, 5, 4, 51), prevalence=0.02))
    nearest = [nearest_metric(beliefs, rate).metric for rate in (1, 3, 40)]
    assert nearest == ["accuracy", "f1", "balanced_accuracy"]
    assert "No familiar metric" in weighing_words.kinship(beliefs, answered(900).bracket)


@pytest.mark.parametrize(
    ("low", "high", "change"),
    [
        # At 20 %, nobody gives way to B at 2/7, B to A at 2.4, and A to everybody at 64.
        (0.1, 0.2, Change.NOTHING),
        (0.2, 1 / 3, Change.TESTING),
        (1, 2, Change.NOTHING),
        (2, 3, Change.TEST),
        (2.4, 3, Change.NOTHING),
        (50, 70, Change.TESTING),
        (10_000, math.inf, Change.NOTHING),
    ],
)
def test_whether_the_choice_of_test_changes(low, high, change):
    assert stability(beliefs_of(Scenario(TWO)), Bracket(low, 1.1 * low, high)).change is change


@pytest.mark.parametrize("seed", range(40))
def test_the_ends_of_a_bracket_speak_for_every_rate_in_it(seed):
    scenario, fpr, se = simulated(seed)
    beliefs, bracket = beliefs_of(scenario), answered(1.21 ** (seed - 15.5)).bracket
    found = stability(beliefs, bracket)
    _, fn, fp, _ = in_people(se, fpr, beliefs.prevalence, beliefs.total)
    rates = np.linspace(bracket.low * 1.000001, bracket.high / 1.000001, 30)
    least = (rates[:, None] * fn + fp).min(axis=1)
    paid = rates * found.middle.missed + found.middle.alarms
    assert (paid <= least * (1 + found.regret) + 1e-6).all()
    assert (found.change is Change.NOTHING) == np.allclose(paid, least, 1e-9)


ODD = {
    Obstacle.ONE_CLASS: [Scenario.of(Matrix(3, 1, 0, 0)), Scenario.of(Scores([0, 0], [1, 2]))],
    Obstacle.NO_MIX: [Scenario(TWO, prevalence=0), Scenario.of(Matrix(4, 1, 1, 4), prevalence=1)],
    Obstacle.CHANCE: [
        Scenario.of(Matrix(5, 5, 50, 50)),
        Scenario.of(Matrix(0, 5, 0, 50)),
        Scenario.of(Matrix(50, 0, 5, 0)),
        Scenario.of(Matrix(1, 9, 9, 1)),
        Scenario.of(Scores([0, 1], [0.5, 0.5])),
    ],
    None: [
        Scenario((TWO[0], Classifier(Matrix(3, 1, 0, 0)))),
        Scenario((TWO[0], Classifier(Scores([0, 1], [0.1, 0.9])))),
        Scenario.of(Matrix(10**12, 1, 1, 10**12), prevalence=1e-9),
        Scenario.of(Matrix(51, 49, 49, 51), prevalence=0.9999),
    ],
}


@pytest.mark.parametrize("code", ["en", "es"])
def test_odd_evidence_always_has_words(code):
    language.set_language(code)
    for (obstacle, scenarios), costs in product(ODD.items(), (None, Costs(1e15, 1e-12))):
        for scenario in scenarios:
            beliefs = beliefs_of(replace(scenario, costs=costs))
            assert beliefs.obstacle is obstacle, scenario
            said = [words.finding(beliefs)]
            for bracket in (answered(rate).bracket for rate in (1e-6, 0.4, 8, 1e6)):
                said += [weighing_words.span(bracket), weighing_words.kinship(beliefs, bracket)]
                said += weighing_words.verdict(beliefs, bracket)
            assert all(said)
            assert not {"nan", "inf"} & set(" ".join([*said, words.description(beliefs)]).split())
