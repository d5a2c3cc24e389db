"""A table's own calls, confidences, scales, and scores for each class."""

import numpy as np
import pytest
from scipy.special import expit, softmax
from sklearn.metrics import confusion_matrix, roc_auc_score

from metricsgui.io import document
from metricsgui.model import InputError
from metricsgui.model.decision_rule import Basis, Threshold
from metricsgui.model.layout import Layout
from tests.io.tables.columns import CALLS, LOGITS, NOISE, RISK, ROWS, SURE, TRUTH, said, table


def counts(calls):
    return tuple(confusion_matrix(TRUTH, calls, labels=[1, 0]).ravel())


@pytest.mark.parametrize(
    ("scores", "calls", "threshold"),
    [
        (RISK, CALLS, 0.5),
        (RISK, RISK >= 0.2, RISK[RISK >= 0.2].min()),
        (LOGITS, CALLS, 0),
        (RISK / 4, 0 * CALLS, 0.5),
    ],
)
def test_the_tables_calls_set_the_threshold(load, scores, calls, threshold):
    (test,) = load(table({"y": TRUTH, "score": scores, "pred": calls * 1})).tests
    assert test.rule == Threshold(threshold, Basis.CALLS)
    assert test.measured[1].counts == counts(calls * 1)


def test_low_scores_give_the_calls(load):
    text = table({"y": TRUTH, "ct": 40 - 20 * RISK, "pred": CALLS})
    (test,) = load(text, lower_scores="ct", predicted="pred").tests
    assert test.measured[1].counts == counts(CALLS)


def test_calls_that_no_threshold_gives_are_a_test(load):
    other = (NOISE < 0.4) * 1
    text = table({"y": TRUTH, "prob": RISK, "pred": other})
    assert [test.measured[1].counts for test in load(text).tests] == [counts(CALLS), counts(other)]
    named = load(text, scores="prob")
    assert (len(named.tests), named.test.rule) == (1, None)
    assert f"at its first threshold: {(other != CALLS).sum()}." in said(named)


@pytest.mark.parametrize("named", [{}, {"scores": "prediction_score"}])
@pytest.mark.parametrize("cut", [0.5, 0.3])
def test_a_confidence_becomes_the_positive_class_s_probability(load, named, cut):
    calls = (cut <= RISK) * 1
    sure = np.where(calls, RISK, 1 - RISK).round(4)
    text = table({"target": TRUTH, "prediction_label": calls, "prediction_score": sure})
    (test,) = load(text, **named).tests
    assert test.scores.values == pytest.approx(RISK)
    assert test.measured[1].counts == counts(calls)
    assert load(text, positive="0", **named).test.scores.values == pytest.approx(1 - RISK)


def test_each_model_s_confidence_goes_with_its_own_calls(load):
    columns = {"y": TRUTH, "rf_pred": CALLS, "lr_pred": (NOISE > 0.5) * 1}
    columns |= {"lr_confidence": np.maximum(NOISE, 1 - NOISE), "rf_confidence": SURE}
    linear, forest = load(table(columns)).tests
    assert linear.scores.values == pytest.approx(NOISE)
    assert forest.scores.values == pytest.approx(RISK)


def test_logits_become_probabilities_and_keep_their_ranking(load):
    (test,) = load(table({"y": TRUTH, "logit_0": NOISE, "logit_1": NOISE + LOGITS})).tests
    assert test.scores.values == pytest.approx(expit(LOGITS))
    huge = load(table({"y": TRUTH, "z": LOGITS * 20 + 60}), scale="logit").test.scores
    assert huge.are_probabilities
    assert huge.roc_auc == pytest.approx(roc_auc_score(TRUTH, LOGITS))


@pytest.mark.parametrize(
    ("name", "values", "scale", "probable"),
    [
        ("score", RISK / 50, None, True),
        ("xgb", RISK, None, True),
        ("forest", RISK / 50, None, True),
        ("RandomForest_balanced", RISK / 50, None, True),
        ("model_a", RISK / 50, None, True),
        ("RF (IU/mL)", RISK / 50, None, False),
        ("s100b_baseline", RISK / 50, None, False),
        ("s100b", RISK / 50, None, False),
        ("troponin (ng/mL)", RISK, None, False),
        ("s100b", RISK / 50, "probability", True),
        ("prob", RISK, "marker", False),
        ("logit", RISK, None, True),
        ("score", [1.0000001, -1e-9, *RISK[2:]], None, True),
    ],
)
def test_scores_are_probabilities_or_a_marker(load, name, values, scale, probable):
    scores = load(table({"y": TRUTH, name: values}), scale=scale).test.scores
    for twin in (scores, scores.swapped, scores.flipped, scores.where(NOISE > 0.5)):
        assert twin.are_probabilities == probable


def test_a_marker_and_its_grades_are_saved(load, tmp_path):
    grades = np.array(["low", "medium", "high"])[CALLS + TRUTH]
    text = table({"y": TRUTH, "od": RISK, "risk": grades})
    document.save(tmp_path / "a.mgui", load(text, scores=("od", "risk")), Layout())
    marker, graded = (test.scores for test in document.load(tmp_path / "a.mgui")[0].tests)
    assert not marker.are_probabilities
    assert [graded.grade_at(cut) for cut in (0.5, 2, 2.5)] == ["medium", "high", None]
    assert graded.flipped.grade_at(0.5) == "low"


def test_each_marker_has_its_own_direction_and_cases(load):
    text = table({"y": TRUTH, "a": RISK, "b": [""] * 9 + list(-LOGITS[9:])})
    first, second = load(text, scores="a", lower_scores="b").tests
    assert first.scores.roc_auc == pytest.approx(roc_auc_score(TRUTH, RISK))
    assert second.scores.roc_auc == pytest.approx(roc_auc_score(TRUTH[9:], LOGITS[9:]))


def test_equal_scores_are_pointed_out(load):
    assert "Every score in “score” is equal" in said(load(table({"y": TRUTH, "score": [3] * ROWS})))


CLASS = np.arange(ROWS) % 3
RAW = (np.random.default_rng(0).normal(size=(ROWS, 4)) + 3 * np.eye(4)[CLASS]).round(3)
SHARES = softmax(RAW[:, :3], axis=1)
WORDS = np.array(["cat", "dog", "fox"])
LISTS = [str(row.tolist()) for row in SHARES]


def columns(form, values, names=range(4)):
    return {form.format(name): column for name, column in zip(names, values.T, strict=False)}


@pytest.mark.parametrize(
    "written",
    [
        {"y": CLASS + 1} | columns("prob_{}", SHARES),
        {"y": WORDS[CLASS]} | columns("prob_{}", SHARES),
        {"y": CLASS} | columns("logit_{}", RAW[:, :3]),
        {"y": CLASS, "probability": LISTS},
        {"y": WORDS[CLASS], "probs": LISTS},
    ],
    ids=lambda written: ",".join(written),
)
def test_a_score_for_each_class(load, written):
    found = load(table(written)).multiclass
    assert found.counts.tolist() == confusion_matrix(CLASS, SHARES.argmax(axis=1)).tolist()
    assert found.scores[2] == pytest.approx(SHARES[:, 2])


def test_a_list_in_another_order_is_not_misread(load):
    text = table({"y": WORDS[::-1][CLASS], "probs": LISTS})
    with pytest.raises(InputError, match="--order"):
        load(text)
    found = load(text, order=("fox", "dog", "cat")).multiclass
    assert found.scores[found.classes.index("fox")] == pytest.approx(SHARES[:, 0])


def test_a_class_with_a_score_but_no_cases(load):
    shares = softmax(RAW + np.array([0, 0, 0, 2]), axis=1)
    found = load(table({"y": WORDS[CLASS]} | columns("p({})", shares, [*WORDS, "owl"]))).multiclass
    assert found.classes == (*WORDS, "owl")
    assert found.counts.tolist() == confusion_matrix(CLASS, shares.argmax(axis=1)).tolist()


def test_the_top_score_is_no_class_s_score(load):
    text = table({"y": CLASS, "pred": SHARES.argmax(axis=1), "score": SHARES.max(axis=1)})
    assert not load(text).multiclass.scores
    assert not load(text, scores="score", predicted="pred", positive="1").multiclass.scores


def test_several_models_of_many_classes_can_set_one_against_the_rest(load):
    text = table({"y": CLASS, "pred_a": CLASS, "pred_b": CLASS[::-1]})
    assert [test.name for test in load(text).tests if test.table] == ["pred_a", "pred_b"]
    assert load(text, positive="2").test.measured[1].counts == (20, 0, 0, 40)


def test_calls_that_were_not_named_add_no_rows(load):
    source = load(table({"y": TRUTH, "p": ["", *RISK[1:]], "pred": CALLS}), scores="p").source
    assert (source.rows_used, source.rows_skipped) == (ROWS - 1, 1)


def test_a_confidence_without_its_calls_is_refused(load):
    with pytest.raises(InputError, match=r"never under a half.*--predicted"):
        load(table({"y": TRUTH, "confidence": SURE}))
