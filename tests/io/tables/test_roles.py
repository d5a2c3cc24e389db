"""A role needs evidence from the values as well as the name, and a doubt is a question."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from benchmarks import roles as simulated
from metricsgui.io.tables.load import recipe_of, scenario_from
from metricsgui.io.tables.opening.table import SAMPLE_ROWS
from metricsgui.io.tables.questions import Question
from metricsgui.io.tables.roles.proposal import propose
from metricsgui.io.tables.roles.survey import Survey
from metricsgui.model import InputError
from metricsgui.model.evidence.dataset import unwatched
from tests.io.tables.columns import CALLS, NOISE, RISK, ROWS, SURE, TRUTH, said, table

FLAG, SMALL = (NOISE > 0.5) * 1, (NOISE * 6).astype(int)
HALVES = np.repeat(["train", "test"], ROWS // 2)


def used(scenario):
    request = recipe_of(scenario).request
    return request.truth, *request.predicted, *request.scores


def test_simulated_tables_are_never_misread(tmp_path):
    outcomes = [simulated.outcome(seed, tmp_path) for seed in range(40)]
    assert set(outcomes) == {"right", "asked"}
    assert outcomes.count("right") >= 30


@pytest.mark.parametrize(
    ("features", "roles"),
    [
        ({"loans_sectorReal": SMALL}, {"unpaid": TRUTH, "prediccion": CALLS}),
        ({"CreditScore": SMALL * 100}, {"actual": TRUTH, "predicted": CALLS}),
        ({"Quality Score": NOISE}, {"truth": TRUTH, "prediction": CALLS, "probability": RISK}),
        ({"Score": SMALL}, {"y": TRUTH, "prob": RISK}),
        ({"p_value": NOISE, "P": NOISE * 9}, {"y": TRUTH, "score_a": RISK}),
        ({"verified": FLAG}, {"spam": TRUTH, "predicted_spam": CALLS}),
        ({"paid": FLAG}, {"Gone": TRUTH, "P (Gone=0)": 1 - RISK, "P (Gone=1)": RISK}),
        ({}, {"label": TRUTH, "confidence(0)": 1 - RISK, "confidence(1)": RISK}),
        ({}, {"y": np.array(["no", "yes"])[TRUTH], "p(no)": 1 - RISK, "p(yes)": RISK}),
        ({"tenure": SMALL}, {"Renewed": TRUTH, "Label": CALLS, "Score": SURE}),
        ({}, {"class": TRUTH, "scored.class": CALLS, "scored.probability": RISK}),
        ({"Tot Obs": [ROWS] * ROWS, "Obs": range(ROWS)}, {"Y": TRUTH, "P(Y=1)": RISK}),
        ({"N°": np.arange(ROWS) * 3 + SMALL // 3}, {"diagnóstico": TRUTH, "puntuación": RISK}),
        ({"frequency": SMALL, "N": SMALL[::-1]}, {"y_true": TRUTH, "y_pred": CALLS}),
        ({"correct": TRUTH == CALLS}, {"sick": TRUTH, "prediction": CALLS}),
        ({"prediction_changed": FLAG}, {"label": TRUTH, "pred": CALLS}),
        ({"Label": np.array(["ok", "bad"])[TRUTH]}, {"label_numeric": TRUTH, "pred": CALLS}),
        ({}, {"true": TRUTH, "label": [f"LABEL_{call}" for call in CALLS], "score": SURE}),
        ({}, {"y": TRUTH, "pred": CALLS, "p0": 1 - RISK, "p1": RISK}),
        ({}, {"ill": TRUTH, "birads": TRUTH + CALLS + 1}),
        ({"age": NOISE * 70}, {"y": TRUTH, "xgb": RISK, "rf": NOISE}),
        ({"note": np.array(["test repeated", "ok", "valid"])[SMALL % 3]}, {"y": TRUTH, "p": RISK}),
        ({"age": NOISE * 70}, {"y_true": TRUTH, "y_pred": CALLS, "margin": RISK * 8 - 4}),
        ({"logit": np.log(RISK / (1 - RISK))}, {"y": TRUTH, "prob": RISK}),
        ({"weight": NOISE * 50 + 40, "height": NOISE + 1}, {"y": TRUTH, "risk": RISK}),
        (
            {"age": SMALL},
            {"ill": TRUTH, "risk": np.array(["low", "medium", "high"])[CALLS + TRUTH]},
        ),
        ({}, {"ill": TRUTH, "marker": [f"{r * 99:.0f}" if r > 0.2 else "<20" for r in RISK]}),
    ],
    ids=lambda columns: ",".join(columns),
)
def test_one_reading_fits(load, features, roles):
    scenario = load(table(features | roles))
    assert used(scenario) == tuple(roles)
    assert scenario.test.measured[1].total == ROWS
    assert scenario.multiclass is None
    assert all(f"“{name}”" in said(scenario) for name in roles)


@pytest.mark.parametrize(
    ("columns", "option"),
    [
        ({"ID": range(ROWS), "Antigen": CALLS, "PCR": TRUTH}, "--truth"),
        ({"PCR result": TRUTH, "Antigen": CALLS}, "--truth"),
        ({"diagnosis": CALLS, "biopsy": TRUTH}, "--truth"),
        ({"status": FLAG, "churn": TRUTH, "prob": RISK}, "--truth"),
        ({"survived": TRUTH, "class": TRUTH + CALLS + 1, "prob": RISK}, "--truth"),
        (
            {
                "happy": TRUTH,
                "class": np.array(["eco", "club"])[CALLS],
                "prob": NOISE / 2 + RISK / 2,
            },
            "--truth",
        ),
        ({"label": CALLS, "score": SURE, "sentiment": TRUTH}, "--truth"),
        ({"y": TRUTH, "crp": RISK * 90, "age": NOISE * 70}, "--score"),
        ({"y": TRUTH, "prob": RISK, "sample_weight": NOISE + 1}, "--weight"),
        ({"y": TRUTH, "prob": RISK, "part": HALVES}, "--where 'part=test'"),
        ({"y": TRUTH, "prob": RISK, "model": np.where(NOISE > 0.3, "a", "b")}, "--models"),
        ({"y": TRUTH, "prob": RISK, "N": SMALL + 1}, "--count"),
        ({"y": TRUTH, "prob": RISK, "w": NOISE + 1, "split": HALVES}, "--where"),
        ({"y": TRUTH, "score": 0.5 - RISK, "pred": 1 - 2 * CALLS}, "--lower-score"),
        ({"y": TRUTH, "pred": CALLS, "ct": 40 - 20 * RISK}, "--lower-score"),
        ({"y": TRUTH, "rapid": TRUTH + CALLS}, "--score"),
        ({"y": TRUTH, "prob": RISK, "is_test": FLAG}, "--where 'is_test=1'"),
        ({"y": TRUTH, "prob_a": 1 - RISK, "prob_b": RISK}, "--score"),
        ({"y": np.array(["left", "right"])[TRUTH], "score": RISK}, "--positive"),
    ],
    ids=lambda value: ",".join(value) if isinstance(value, dict) else "",
)
def test_a_doubt_is_asked_once_and_every_reply_settles_it(load, columns, option):
    text = table(columns)

    def follow(request, asked):
        try:
            load(text, **request)
        except Question as question:
            assert question.asking not in asked
            assert asked or option in str(question)
            assert len(question.replies) > 1
            for reply in question.replies:
                follow(request | dict(reply.changes), [*asked, question.asking])
        else:
            assert asked

    follow({}, [])


@pytest.mark.parametrize("extra", [{"sample_weight": NOISE + 1}, {"split": HALVES}])
def test_naming_the_truth_and_the_score_passes_nothing_over(load, extra):
    text = table({"y": TRUTH, "s": RISK} | extra)
    with pytest.raises(Question, match="--only-named"):
        load(text, truth="y", scores="s")
    scores = load(text, only_named=True).test.scores
    assert scores.roc_auc == pytest.approx(roc_auc_score(TRUTH, RISK))


def test_the_predictions_of_another_label_are_left_alone(load):
    text = table({"toxic": TRUTH, "rude": FLAG, "toxic_prob": RISK, "rude_prob": NOISE})
    assert used(load(text, truth="toxic")) == ("toxic", "toxic_prob")


def test_an_ignored_label_is_no_third_class(load):
    text = table({"y": np.where(NOISE > 0.9, -100, TRUTH), "pred": CALLS, "prob": RISK})
    assert used(load(text, ignore="-100")) == ("y", "pred", "prob")


def test_a_table_grouped_by_centre_too_has_a_count(load):
    cells = [f"{site},{y},{call},{7 + y}\n" for site in "ab" for y in (0, 1) for call in (0, 1)]
    assert load("site,y,pred,n\n" + "".join(cells)).test.measured[1].counts == (16, 16, 14, 14)


def test_scores_in_an_odd_notation_are_not_passed_over(load):
    with pytest.raises(InputError, match="“score_b” holds words"):
        load(table({"y": TRUTH, "score_a": RISK, "score_b": [f"{x}-" for x in NOISE]}))


def test_folds_are_pooled_with_a_note(load):
    assert "folds in “fold” are pooled" in said(load(table({"fold": SMALL, "y": TRUTH, "p": RISK})))


def test_stacked_models_are_compared_on_their_cases(load):
    back = slice(None, None, -1)
    columns = {
        "id": [*range(ROWS), *range(ROWS)[back]],
        "model": ["first"] * ROWS + ["second"] * ROWS,
        "y": [*TRUTH, *TRUTH[back]],
        "prob": [*RISK, *NOISE[back]],
    }
    first, second = load(table(columns)).tests
    assert (first.name, second.name) == ("first", "second")
    assert second.scores.values.tolist() == NOISE.tolist()


def test_what_shows_only_far_down_counts_as_at_the_top(load):
    top = "0,0.1,{}\n" * SAMPLE_ROWS
    text = "y,score_a,score_b\n" + top.replace("{}", "") + "1,0.9,0.8\n0,0.2,0.3\n"
    assert [test.name for test in load(text).tests] == ["score_a", "score_b"]
    with pytest.raises(Question, match="“set” splits"):
        load("y,s,set\n" + top.replace("{}", "train") + "1,0.9,test\n", truth="y", scores="s")
    assert used(load("fraud,prob,site\n" + top.replace("{}", "x") + "1,0.9,x\n"))[0] == "fraud"


def test_a_class_may_be_named_after_two_others(load):
    points = ["north", "south", "east", "west"]
    points += [f"{first} {second}" for first in points[:2] for second in points[2:]]
    assert len(load(table({"y_true": points * 2, "y_pred": points * 2})).test.table.classes) == 8


@pytest.mark.parametrize(
    "cells", [("a|b", "a", "b"), ("['a', 'b']", "['c']", "[]"), ("a b c", "a", "b", "c")]
)
def test_several_labels_for_a_case_are_named(load, cells):
    with pytest.raises(InputError, match=r"several labels.*yes/no column"):
        load(table({"y_true": cells * 2, "y_pred": cells[::-1] * 2}))


CALLED, SCORED = table({"y": TRUTH, "pred": CALLS}), table({"y": TRUTH, "score": RISK * 9})
MATRIX = ",no,yes\nno,51,4\nyes,5,40\n"


@pytest.mark.parametrize(
    ("text", "given"),
    [
        (CALLED, {"lower_is_positive": True}),
        (CALLED, {"scale": "logit"}),
        (CALLED, {"truth_in": "rows"}),
        (SCORED, {"scale": "probability"}),
        (SCORED, {"order": ("low", "high")}),
        (table({"id": range(ROWS), "y": TRUTH, "p": RISK}), {"on": "id"}),
        (MATRIX, {"where": "no=4"}),
        (MATRIX, {"weight": "no"}),
        (MATRIX, {"lower_is_positive": True}),
    ],
    ids=lambda value: ",".join(value) if isinstance(value, dict) else "",
)
def test_an_option_that_cannot_apply_is_refused(load, text, given):
    with pytest.raises(InputError, match="--" + next(iter(given)).replace("_", "-")):
        load(text, **given)


def test_a_redundant_option_is_accepted(load):
    assert load(MATRIX, only_named=True, truth_in="rows").test.evidence.counts == (40, 5, 4, 51)
    assert load(SCORED, scale="marker").test.scores.is_marker


def test_a_scenario_leads_back_to_its_table_and_request(load):
    recipe = recipe_of(load(table({"y": TRUTH, "pred": CALLS, "prob": RISK, "crp": NOISE * 9})))
    opened = recipe.opening(recipe.request, unwatched)
    again = propose(Survey.of(opened, recipe.request, unwatched), recipe.request)
    assert (again.request, again.question) == (recipe.request, None)
    changed = scenario_from(opened, replace(recipe.request, scores="crp"), unwatched)
    assert [test.name for test in changed.tests] == ["crp", "pred"]
