"""The metrics of class scores and of ordered classes, against scikit-learn and the jackknife."""

import math

import numpy as np
import pytest
from scipy.special import softmax
from sklearn import metrics as sk

from metricsgui.model.evidence.dataset import Dataset, Selection
from metricsgui.model.evidence.multiclass import Multiclass, crossed
from metricsgui.model.studies.classes.average_limits import ClassLimits
from metricsgui.model.studies.classes.averages import Summary
from metricsgui.model.studies.classes.rivals import Rivals

_random = np.random.default_rng(0)
TRUTH = _random.choice(4, 240, p=[0.5, 0.25, 0.15, 0.1])
STATED = softmax(_random.normal(size=(240, 4)) + 1.3 * np.eye(4)[TRUTH], axis=1)
TIED = (_random.multinomial(10, STATED) + 1) / 14
COUNTS = _random.integers(0, 4, 240).astype(float)


def model(stated, rows=None, size=4, **fields):
    names = tuple("abcde"[:size])
    rows = rows or Selection(Dataset(names, TRUTH))
    called, scores = stated.argmax(axis=1), dict(enumerate(stated.T))
    counts = crossed(rows, called, size, rows.counts)
    fields = {"order": tuple(range(size)), **fields}
    return ClassLimits(Summary(Multiclass(names, counts, 0, rows, called, scores, **fields)))


def rows_with(**amounts):
    return Selection(Dataset(tuple("abcd"), TRUTH, **amounts))


@pytest.mark.parametrize("stated", [STATED, TIED])
@pytest.mark.parametrize("kind", [None, "counts", "weights"])
def test_values_agree_with_scikit_learn(stated, kind):
    times = {None: 1, "counts": COUNTS.astype(int), "weights": COUNTS.astype(int) + 1}[kind]
    amounts = {kind: times / (3 if kind == "weights" else 1)} if kind else {}
    summary = model(stated, rows_with(**amounts)).summary
    y, p = TRUTH.repeat(times), stated.repeat(times, axis=0)
    expected = {
        "macro_roc_auc": sk.roc_auc_score(y, p, multi_class="ovr"),
        "weighted_roc_auc": sk.roc_auc_score(y, p, multi_class="ovr", average="weighted"),
        "hand_till": sk.roc_auc_score(y, p, multi_class="ovo"),
        "brier": ((p - np.eye(4)[y]) ** 2).sum(axis=1).mean(),
        "log_loss": sk.log_loss(y, p),
        "linear_kappa": sk.cohen_kappa_score(y, p.argmax(axis=1), weights="linear"),
        "quadratic_kappa": sk.cohen_kappa_score(y, p.argmax(axis=1), weights="quadratic"),
    }
    if stated is STATED:
        expected |= {f"top_{k}": sk.top_k_accuracy_score(y, p, k=k) for k in (2, 3)}
    assert {each: summary.value(each) for each in expected} == pytest.approx(expected)


def test_a_count_is_a_repeated_row_and_the_scale_of_weights_is_nothing():
    times = COUNTS.astype(int)
    repeated = model(
        TIED.repeat(times, axis=0), Selection(Dataset(tuple("abcd"), TRUTH.repeat(times)))
    )
    pairs = (
        (model(TIED, rows_with(counts=COUNTS)), repeated),
        (model(TIED, rows_with(weights=np.full(240, 1e6))), model(TIED)),
    )
    for a, b in pairs:
        for each in a.summary.ids:
            assert a.overall(each)[:2] == pytest.approx(b.overall(each)[:2], rel=1e-5), each


def test_each_rows_pull_is_the_metrics_slope_in_its_weight():
    weights = COUNTS + 1
    whole = model(TIED, rows_with(weights=weights))
    for row in (0, 7, 100):
        moved = model(TIED, rows_with(weights=weights + 1e-4 * (np.arange(240) == row))).summary
        for each in whole.summary.ids:
            slope = (moved.value(each) - whole.summary.value(each)) / 1e-4
            assert whole.pulls(each)[row] == pytest.approx(slope, rel=1e-3, abs=1e-8), each


def test_tied_classes_share_the_last_places():
    assert model(np.full((240, 4), 0.25)).summary.value("top_3") == 0.75


def test_low_scores_may_mean_the_class():
    turned, plain = model(-STATED, lower_is_positive=True).summary, model(STATED).summary
    for each in ("macro_roc_auc", "hand_till", "top_2"):
        assert turned.value(each) == pytest.approx(plain.value(each))
    assert math.isnan(turned.value("brier"))


def test_a_class_without_cases_is_left_out_of_the_areas():
    wider = model(np.pad(STATED, ((0, 0), (0, 1))), size=5).summary
    for each in ("macro_roc_auc", "hand_till", "brier", "log_loss"):
        assert wider.value(each) == pytest.approx(model(STATED).summary.value(each))


def test_the_log_loss_is_never_clipped_nor_taken_of_scores_that_do_not_add_up():
    certain = np.vstack([np.eye(4)[TRUTH[0] - 1], STATED[1:]])
    assert model(certain).summary.value("log_loss") == math.inf
    assert math.isfinite(
        model(certain, rows_with(counts=np.arange(240.0))).summary.value("log_loss")
    )
    assert math.isnan(model(STATED**0.5).summary.value("log_loss"))


def test_weighted_kappa_follows_the_order_and_needs_one():
    order, called = (2, 0, 3, 1), STATED.argmax(axis=1)
    expected = sk.cohen_kappa_score(TRUTH, called, labels=order, weights="quadratic")
    assert model(STATED, order=order).summary.value("quadratic_kappa") == pytest.approx(expected)
    assert "quadratic_kappa" not in model(STATED, order=()).summary.ids


def test_models_are_compared_on_the_rows_that_they_share():
    rows, some = rows_with(), np.arange(240) % 3 > 0
    noise = softmax(np.random.default_rng(1).normal(size=(240, 4)), axis=1)
    rivals = Rivals(
        [model(STATED, rows), model(noise[some], rows.where(some)), model(STATED, rows)]
    )
    worse, same, _ = rivals.pairs
    right = [(each.argmax(axis=1) == TRUTH)[some].mean() for each in (STATED, noise)]
    assert (worse.shared, worse.better, same.better, rivals.winner) == (160, 0, None, None)
    assert worse.gaps["accuracy"].difference == pytest.approx(right[0] - right[1])
    assert worse.p_adjusted == pytest.approx(3 * worse.gaps[rivals.judged].p)
    assert -0.02 < same.gaps["accuracy"].low < 0 < same.gaps["accuracy"].high < 0.02


def test_scores_that_differ_only_in_their_last_bits_keep_their_order():
    ranks = (TIED * 14).round() - 3  # of both signs, with zeros
    for crowded in (1 + ranks * 2.0**-52, ranks * 5e-324):
        found = model(crowded).summary.value("hand_till")
        assert found == pytest.approx(model(TIED).summary.value("hand_till"))
