"""Simulated tables whose names alone would mislead, against scikit-learn."""

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix, roc_auc_score

from metricsgui.io.tables.questions import Question
from metricsgui.model import InputError, Matrix, analyse


def cases(size, seed=3):
    random = np.random.default_rng(seed)
    truth = np.arange(size) % 3 // 2
    random.shuffle(truth)
    logit = (random.normal(size=size) + 2 * truth - 1).round(4)
    return truth, logit, (1 / (1 + np.exp(-logit))).round(4), random


def table(**columns):
    rows = [list(columns), *zip(*columns.values(), strict=True)]
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


def matrix(truth, calls):
    tn, fp, fn, tp = confusion_matrix(truth, calls).ravel().tolist()
    return Matrix(tp=tp, fn=fn, fp=fp, tn=tn)


def check(scenario, truth, scores=None, calls=None):
    analysis = analyse(scenario)
    assert len(scenario.tests) == 1
    if scores is not None:
        assert analysis["roc_auc"].value == pytest.approx(roc_auc_score(truth, scores))
    if calls is not None:
        assert analysis.observed == matrix(truth, calls)


@pytest.mark.parametrize("name", ["margin", "distance", "svm_output", "log_odds"])
def test_a_raw_output_that_gives_the_calls_is_used_in_a_small_table(load, name):
    truth, logit, _, _ = cases(10)
    calls = (logit > 0) * 1
    check(load(table(y_true=truth, y_pred=calls, **{name: logit})), truth, logit, calls)


@pytest.mark.parametrize("name", ["Score", "risk_score", "rain_probability"])
def test_a_feature_named_like_a_score_leaves_the_calls_alone(load, name):
    truth, calls = [1, 1, 1, 0, 0, 0] * 2, [1, 1, 0, 0, 0, 1] * 2
    feature = np.array([1, 9, 2, 8, 5, 4, 7, 3, 6, 3, 4, 6]) / (10 if "rain" in name else 1)
    check(load(table(**{name: feature}, actual=truth, predicted=calls)), truth, calls=calls)


@pytest.mark.parametrize("name", ["decision", "high_risk"])
def test_calls_under_a_scores_name_set_the_threshold(load, name):
    truth, _, risk, _ = cases(60)
    calls = (risk > 0.2) * 1
    check(load(table(label=truth, prob=risk, **{name: calls})), truth, risk, calls)


def test_what_is_derived_from_a_model_is_no_second_model(load):
    truth, _, risk, _ = cases(80)
    derived = {"rank": (-risk).argsort().argsort(), "true_class_prob": abs(1 - truth - risk)}
    check(load(table(label=truth, prob=risk, pred=(risk > 0.5) * 1, **derived)), truth, risk)


def test_two_raw_outputs_are_one_model_and_two_markers_are_two(load):
    truth, logit, _, random = cases(200)
    shared = (random.normal(size=200) + truth / 5).round(4)
    check(load(table(label=truth, output_0=shared, output_1=shared + logit)), truth, logit)
    second = logit + random.normal(size=200)
    assert len(load(table(label=truth, score_0=logit, score_1=second)).tests) == 2


def test_the_negative_classes_probability_runs_the_other_way(load):
    truth, _, risk, _ = cases(40)
    check(load(table(y=truth, prob_0=1 - risk)), truth, risk, (risk >= 0.5) * 1)


def test_a_probability_alone_in_a_list(load):
    truth, _, risk, _ = cases(20)
    check(load(table(y_true=truth, y_prob=[f"[{each}]" for each in risk])), truth, risk)


def test_scores_are_found_in_a_table_that_they_sort(load):
    truth, _, risk, _ = cases(4000)
    truth, risk = truth[np.argsort(-risk)], np.sort(risk)[::-1]
    calls = (risk > 0.15) * 1
    assert calls[:2100].all()
    check(load(table(label=truth, out=risk, pred=calls)), truth, risk, calls)


def test_columns_from_one_beside_classes_from_zero(load):
    text = "label,prob_1,prob_2,prob_3\n0,.7,.2,.1\n1,.1,.6,.3\n2,.3,.1,.6\n2,.2,.1,.7\n"
    assert load(text).multiclass.counts.tolist() == [[1, 0, 0], [0, 1, 0], [0, 0, 2]]


@pytest.mark.parametrize("stray", ["Weak positive", "Negatve"])
def test_a_stray_call_is_asked_about(load, stray):
    truth = ["Positive", "Negative"] * 4
    text = table(truth=truth, pred=[stray, *truth[1:]])
    with pytest.raises(Question, match="--ignore") as asked:
        load(text)
    leaving, keeping = (load(text, **reply.changes) for reply in asked.value.replies)
    assert analyse(leaving).observed == Matrix(tp=3, fn=0, fp=0, tn=4)
    assert len(keeping.multiclass.classes) == 3


def test_classes_that_are_numbered_in_two_ways(load):
    with pytest.raises(Question, match="number the classes differently"):
        load(table(label=[1, 2, 3, 1, 2, 3], pred=[0, 1, 2, 0, 1, 1]))


@pytest.mark.parametrize(
    ("test", "standard"), [("Rapid test", "Culture"), ("Resultado", "Biopsia")]
)
def test_a_reference_standard_beside_its_test(load, test, standard):
    truth, calls = [1, 1, 1, 0, 0, 0], [1, 0, 0, 0, 0, 1]
    check(load(table(**{test: calls, standard: truth})), truth, calls=calls)


def test_a_regression_is_no_table_of_classes(load):
    with pytest.raises(Question, match="“y_true” has numbers that name no class"):
        load(table(y_true=[1.5, 2.25, 0.7], y_pred=[1.4, 2.5, 0.9]))


def test_a_second_header_under_other_names(load):
    with pytest.raises(InputError, match="Row 5 is the header"):
        load("label,pred\n1,1\n0,0\n1,0\ny_true,y_pred\n1,1\n0,1\n")


def test_models_are_known_by_their_names_or_by_repeating_the_truths(load):
    truth, _, risk, _ = cases(30)
    stacked = {"y_true": np.tile(truth, 2), "y_prob": np.r_[risk, risk[::-1]]}
    named = load(table(name=np.repeat(["RandomForest", "XGBoost"], 30), **stacked))
    assert [test.name for test in named.tests] == ["RandomForest", "XGBoost"]
    with pytest.raises(Question, match="--models"):
        load(table(arm=np.repeat(["x", "z"], 30), **stacked))


def test_a_count_beside_fine_scores_and_features_is_asked_about(load):
    truth, _, risk, random = cases(60)
    with pytest.raises(Question, match="--count"):
        load(table(count=random.integers(150, 400, 60), sex=truth[::-1], label=truth, score=risk))


WEKA = """=== Predictions on test data ===

    inst#     actual  predicted error prediction
        1      1:yes      1:yes       0.9
        2       2:no      1:yes   +   0.6
        3       2:no       2:no       0.8
        4      1:yes       2:no   +   0.7
        5      1:yes      1:yes       0.75

=== Summary ===
"""


@pytest.mark.parametrize(
    "text",
    [
        "actual,predicted,n_patients\n1,1,2\n1,0,1\n0,1,1\n0,0,1\n",
        "TP,FP,FN,TN\n2,1,1,1\n",
        WEKA,
    ],
)
def test_other_ways_to_write_the_same_counts(load, text):
    assert analyse(load(text)).observed == Matrix(tp=2, fn=1, fp=1, tn=1)


def test_a_key_may_repeat_in_the_first_file_only_once_for_each_model(load, tmp_path):
    second = tmp_path / "b.csv"
    second.write_text("id,label\na,1\nb,0\n")
    text, join = "id,{},score\na,x,.9\nb,x,.2\na,z,.3\nb,z,.4\n", {"join": second, "on": "id"}
    with pytest.raises(InputError, match=r"“a” is in “id” more than once in “a\.csv”"):
        load(text.format("visit"), **join)
    assert len(load(text.format("model"), **join).tests) == 2
    check(load(text.format("visit"), where="visit=z", **join), [1, 0], [0.3, 0.4])
