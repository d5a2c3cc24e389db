"""The cross-validation of a cut-off, against plain loops and by simulation."""

import math

import numpy as np
import pytest
from scipy.stats import norm
from sklearn.metrics import f1_score
from sklearn.model_selection import RepeatedStratifiedKFold

from metricsgui.model import METRICS, Cells, Scenario, Scores, analyse
from metricsgui.model.classifier import Classifier
from metricsgui.model.decision_rule import Basis, Threshold
from metricsgui.model.evidence.cases import Cases
from metricsgui.model.studies.choosing.pools import PooledClass
from metricsgui.model.studies.choosing.searches import Search
from metricsgui.model.studies.choosing.validation import validated
from tests.model.chosen_limits import rate_limits

SEPARATION = 1.5
YOUDEN, NINE_IN_TEN = Search("youden"), Search("sensitivity", 0.9)


def cohort(positives, negatives, seed=0):
    truth = np.arange(positives + negatives) < positives
    return truth, np.random.default_rng(seed).normal(size=len(truth)) + SEPARATION * truth


def true_cells(cut):
    return Cells.from_rates(norm.sf(cut - SEPARATION), norm.cdf(cut), 0.5)


def limits_at(scores, rule, rate):
    return rate_limits(analyse(Scenario((Classifier(scores, rule=rule),))), rate)


@pytest.mark.parametrize(("positives", "within"), [(60, 0.015), (2500, 0.002)])
def test_f1_is_that_of_scikit_learns_folds(positives, within):
    truth, values = cohort(positives, 2 * positives)
    truths, calls = [], []
    folds = RepeatedStratifiedKFold(n_splits=10, n_repeats=5, random_state=0)
    for kept, out in folds.split(values, truth):
        order = kept[np.argsort(-values[kept])]
        found = truth[order].cumsum()
        best = (found / (found[-1] + np.arange(1, len(order) + 1))).argmax()
        truths.append(truth[out])
        calls.append(values[out] >= values[order[best]])
    expected = f1_score(np.concatenate(truths), np.concatenate(calls))
    result = validated(Scores(truth, values), Search("f1"))
    assert result.value == pytest.approx(expected, abs=within)
    assert (result.held_out.positives, result.held_out.negatives) == pytest.approx(
        (positives, 2 * positives)
    )


def test_folds_are_stratified_and_hold_each_case_once():
    groups = PooledClass(np.array([3, 0, 1, 19]), np.ones(4))
    folds = groups.folded(np.random.default_rng(0)).reshape(5, 10, 4)
    assert (folds.sum(axis=1) == groups.cases).all()
    assert set(folds.sum(axis=2).ravel()) == {2, 3}


def test_crowded_groups_are_drawn_with_the_multinomials_moments():
    cases = np.array([4000, 1, 0, 30, 5, 2000])
    drawn = PooledClass(cases, np.ones(6)).resampled(np.random.default_rng(0), 20_000)
    assert drawn.sum(axis=1) == pytest.approx(cases.sum())
    assert drawn.mean(axis=0) == pytest.approx(cases, rel=0.02)
    assert drawn.var(axis=0) == pytest.approx(cases * (1 - cases / cases.sum()), rel=0.05)


@pytest.mark.parametrize("search", [YOUDEN, NINE_IN_TEN], ids=lambda search: search.rule)
def test_cross_validated_rates_are_nearly_unbiased_in_a_tiny_sample(search):
    errors = []
    for seed in range(400):
        scores = Scores(*cohort(10, 20, seed))
        cut = search.found(scores)[0]
        seen = scores.cells_at(cut), validated(scores, search, 1).held_out, true_cells(cut)
        rates = np.array([[cells.sensitivity, cells.specificity] for cells in seen])
        errors.append(rates[:2] - rates[2])
    apparent, held_out = np.mean(errors, axis=0)
    assert apparent[0] > 0.06
    assert abs(held_out).max() < 0.03


def test_limits_at_a_chosen_cut_off_hold_and_so_does_a_safe_floor():
    held, unsafe, under = [], [], []
    for seed in range(150):
        scores = Scores(*cohort(70, 70, seed))
        rule = Threshold(YOUDEN.found(scores)[0], Basis.BEST, "youden")
        for rate in ("sensitivity", "specificity"):
            low, high = limits_at(scores, rule, rate)
            held.append(low <= METRICS[rate](true_cells(rule.value)) <= high)
        under.append(true_cells(NINE_IN_TEN.found(scores)[0]).sensitivity < 0.9)
        unsafe.append(true_cells(validated(scores, NINE_IN_TEN).safe.value).sensitivity < 0.9)
    assert np.mean(held) >= 0.93
    assert np.mean(unsafe) <= 0.04 < 0.45 < np.mean(under)


@pytest.mark.parametrize("size", [80, 3000])
@pytest.mark.parametrize("rate", ["sensitivity", "specificity"])
def test_the_safe_cut_off_once_accepted_shows_a_lower_limit_that_meets_the_floor(rate, size):
    for seed in range(5):
        truth, values = cohort(size, size, seed)
        scores, search = Scores(truth, -values, True), Search(rate, 0.85)
        result = validated(scores, search)
        best = Threshold(search.found(scores)[0], Basis.BEST, rate, 0.85)
        assert result.floor_limits == pytest.approx(limits_at(scores, best, rate))
        assert 0.85 <= limits_at(scores, result.safe, rate)[0] < 0.85 + 0.6 / size**0.5
        assert Search(rate, result.safe.floor).found(scores) == (result.safe.value,)


def test_a_floor_on_precision_is_judged_at_the_prevalence_in_force():
    scores = Scores(*cohort(300, 3000))
    search = Search("ppv", 0.2, 0.02)
    result = validated(scores, search)
    low, high = result.floor_limits
    assert low < 0.2 < high < 0.3
    assert METRICS["ppv"](scores.cells_at(result.safe.value).at(0.02)) > 0.22


def test_no_cut_off_is_safe_where_the_cases_cannot_show_it():
    assert validated(Scores(*cohort(20, 40)), NINE_IN_TEN).safe is None


def test_a_tiny_class_or_an_empty_search_is_not_validated():
    assert validated(Scores(*cohort(4, 40)), YOUDEN) is None
    assert validated(Scores([0, 1] * 9, [1, 0] * 9), Search("ppv", 0.9)) is None


def test_weights_change_the_results_and_counts_repeat_rows():
    truth, values = cohort(200, 400)
    weights = np.where(truth, 1, 10) * np.random.default_rng(1).uniform(0.5, 1.5, 600)
    scores, search = Scores(Cases(truth, weights=weights), values), Search("f1")
    apparent = search.value(scores.cells_at(search.found(scores)[0]))
    assert apparent - 0.06 < validated(scores, search).value <= apparent < 0.5
    repeated = Scores(truth.repeat(2), values.repeat(2))
    counted = Scores(Cases(truth, np.full(600, 2)), values)
    assert validated(counted, search) == validated(repeated, search)


@pytest.mark.parametrize("rule", ["youden", "f1", "f1_negative", "mcc", "cost", "specificity"])
def test_odd_scores_are_validated_without_a_warning(rule):
    random = np.random.default_rng(0)
    for rows, grades, count in ((12, 1, 1), (12, 2, 1e13), (40, 5, 1), (900, 10**6, 1e9)):
        truth = np.arange(rows) % 2 == 0
        for lower in (False, True):
            cases = Cases(truth, np.full(rows, count))
            scores = Scores(cases, random.integers(grades, size=rows), lower)
            search = Search(rule, 0.5 if rule == "specificity" else 0, costs=(1, 7))
            if result := validated(scores, search):
                assert result.spread[0] <= search.found(scores)[0] <= result.spread[1]
                assert math.isclose(result.held_out.positives, rows / 2 * count)
