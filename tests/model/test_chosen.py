"""Limits at a chosen cut-off, against plain loops over the rows."""

from dataclasses import replace

import numpy as np
import pytest
from statsmodels.stats.proportion import proportion_confint

from metricsgui.model import Costs, Matrix, Scenario, Scores, analyse
from metricsgui.model.classifier import Classifier
from metricsgui.model.decision_rule import Basis, Threshold
from metricsgui.model.evidence.cases import Cases
from metricsgui.model.metrics import Parameters
from metricsgui.model.metrics.thresholds import Aim, aimed
from metricsgui.model.studies.choosing.chosen import rechosen
from metricsgui.model.studies.choosing.searches import Search
from tests.model.chosen_limits import rate_limits

SEARCHES = [
    Search("youden"),
    Search("f1"),
    Search("f1_negative", prevalence=0.9),
    Search("mcc", prevalence=0.1),
    Search("cost", prevalence=0.2, costs=(5, 1)),
    Search("sensitivity", 0.9),
    Search("specificity", 0.8),
    Search("ppv", 0.5, 0.2),
    Search("specificity", 1),
]
RATES = "sensitivity", "specificity"


def cohort(positives=40, negatives=80, seed=0):
    truth = np.arange(positives + negatives) < positives
    return truth, np.random.default_rng(seed).normal(size=len(truth)) + 1.5 * truth


def chosen(scores, search, **answers):
    rule = Threshold(search.found(scores)[0], Basis.BEST, search.rule, search.floor)
    costs = Costs(*search.costs)
    return analyse(Scenario(tests=(Classifier(scores, rule=rule),), costs=costs, **answers))


@pytest.mark.parametrize("lower", [False, True])
@pytest.mark.parametrize("search", SEARCHES, ids=lambda search: search.rule)
def test_each_resample_chooses_as_the_product_would(search, lower):
    truth, values = cohort(12, 20)
    sign = -1 if lower else 1
    scores = Scores(truth, sign * values.round(1), lower)
    pool = search.pool(scores, search.found(scores)[0])
    samples = pool.resamples(40)
    places = np.append(sign * -99.0, pool.cuts[:-1])
    for row, column in enumerate(search.choices(pool, samples)):
        counts = np.diff([samples.fn[row], samples.tn[row]], prepend=0).ravel()
        again = Scores(Cases(np.repeat([1, 0], len(places)), counts), np.tile(places, 2), lower)
        aim, costs = Aim(search.rule, search.floor), Parameters(2, *search.costs)
        assert pool.cuts[column] == aimed(again, aim, search.prevalence, costs).value


@pytest.mark.parametrize("positives", [40, 400])
def test_optimism_and_spread_are_those_of_resampling_the_rows(positives):
    truth, values = cohort(positives, 2 * positives)
    up, down, random = np.sort(values[truth]), np.sort(values[~truth]), np.random.default_rng(5)

    def rates(a, b, cuts):
        return np.array([1 - a.searchsorted(cuts) / len(a), b.searchsorted(cuts) / len(b)])

    cuts, gains = [], []
    for _ in range(2000):
        a, b = (np.sort(random.choice(side, len(side))) for side in (up, down))
        cuts.append(a[rates(a, b, a).sum(axis=0).round(12).argmax()])
        gains.append(rates(a, b, cuts[-1]) - rates(up, down, cuts[-1]))
    scores, search = Scores(truth, values), Search("youden")
    cut = search.found(scores)[0]
    found = rechosen(search.pool(scores, cut), search, cut, 2000)
    assert found.optimism == pytest.approx(np.mean(gains, axis=0), abs=0.03 / positives**0.5)
    low, high = found.spread
    assert np.quantile(cuts, 0.01) <= low <= np.quantile(cuts, 0.045)
    assert np.quantile(cuts, 0.955) <= high <= np.quantile(cuts, 0.99)


@pytest.mark.parametrize("search", SEARCHES, ids=lambda search: search.rule)
def test_limits_hold_wilsons_and_do_not_follow_the_slider(search):
    truth, values = cohort()
    analysis = chosen(Scores(truth, values), search, prevalence=search.prevalence)
    moved = chosen(Scores(truth, values), search, prevalence=0.003)
    lowered = 0
    for rate, cases in zip(RATES, (40, 80), strict=True):
        low, high = rate_limits(analysis, rate)
        plain = proportion_confint(analysis[rate].value * cases, cases, method="wilson")
        assert plain[0] - 0.1 < low <= plain[0] + 1e-9
        assert plain[1] - 1e-9 <= high < plain[1] + 0.02
        assert rate_limits(moved, rate) == pytest.approx((low, high))
        lowered += plain[0] - low
    assert lowered > 0.005


def test_a_threshold_that_was_not_chosen_here_has_no_such_limits():
    scores = Scores(*cohort())
    analysis = chosen(scores, Search("youden"))
    for test in (
        replace(analysis.test, rule=Threshold(analysis.threshold)),
        Classifier(Matrix(40, 5, 4, 51), rule=analysis.test.rule),
    ):
        assert rate_limits(analyse(Scenario(tests=(test,))), "sensitivity") is None
    assert rate_limits(analyse(Scenario(tests=(Classifier(scores),))), "sensitivity")


def test_swapping_the_classes_swaps_the_limits_under_a_floor_on_precision():
    analysis = chosen(Scores(*cohort()), Search("ppv", 0.8))
    assert rate_limits(analysis.swapped, "specificity") == rate_limits(analysis, "sensitivity")


def test_counts_repeat_rows_and_weights_add_no_cases():
    truth, values = cohort()

    def limits(cases, scores):
        return rate_limits(chosen(Scores(cases, scores), Search("youden")), "sensitivity")

    assert limits(Cases(truth, np.full(120, 3)), values) == limits(
        truth.repeat(3), values.repeat(3)
    )
    assert limits(Cases(truth, weights=np.full(120, 1e3)), values) == pytest.approx(
        limits(truth, values)
    )
    low, high = limits(Cases(truth, np.full(120, 1e12)), values)
    assert 0 < high - low < 1e-6
