"""Several models of many classes, and the order of classes, from a table to the JSON."""

import json

import numpy as np
import pytest
from scipy.special import softmax
from sklearn import metrics as sk

from metricsgui.io import document
from metricsgui.io.reports import json_report
from metricsgui.io.reports.report import Report
from metricsgui.model import InputError, analyse
from metricsgui.model.editing.classes import open_class, with_order, with_table
from metricsgui.model.layout import Layout
from tests.io.tables.columns import table

_random = np.random.default_rng(0)
NAMES = np.array(["cat", "dog", "fox"])
CODES = _random.integers(3, size=150)
TRUTH = NAMES[CODES]
STATED = {
    model: softmax(_random.normal(size=(150, 3)) + signal * np.eye(3)[CODES], axis=1).round(6)
    for model, signal in (("old", 0.8), ("new", 2.5))
}
CALLS = {model: NAMES[each.argmax(axis=1)] for model, each in STATED.items()}


def blocks(pattern):
    return {
        pattern.format(model=model, name=name, place=place): each[:, place]
        for model, each in STATED.items()
        for place, name in enumerate(NAMES)
    }


def reported(scenario):
    return json.loads(json_report.render(Report(analyse(scenario), binary=False)))


LONG = {
    "model": np.repeat(list(STATED), 150),
    "label": np.tile(TRUTH, 2),
    **{f"prob_{name}": np.vstack(list(STATED.values()))[:, i] for i, name in enumerate(NAMES)},
}


@pytest.mark.parametrize(
    ("columns", "request_", "names"),
    [
        ({"label": TRUTH, **blocks("{model}_{name}")}, {}, ["old", "new"]),
        ({"label": TRUTH, **blocks("p_{name}_{model}")}, {}, ["p_old", "p_new"]),
        ({"label": TRUTH, **blocks("{model}_prob_{place}")}, {}, ["old_prob", "new_prob"]),
        (
            {"label": TRUTH, "pred_a": CALLS["old"], "pred_b": CALLS["new"]}
            | dict(reversed(blocks("{model}_prob_{name}").items())),
            {},
            ["pred_a", "pred_b"],
        ),
        (LONG, {"models": "model"}, ["old", "new"]),
        (
            {name.removeprefix("prob_"): values for name, values in LONG.items()}
            | {"model": np.repeat(["catboost", "forest"], 150)},
            {"models": "model"},
            ["catboost", "forest"],
        ),
    ],
)
def test_each_block_of_probabilities_is_a_model(load, columns, request_, names):
    found = reported(load(table(columns), **request_))
    assert [test["name"] for test in found["tests"]] == names
    areas = [sk.roc_auc_score(TRUTH, each, multi_class="ovr") for each in STATED.values()]
    (pair,) = found["comparison"]
    gap = pair["differences"]["macro_roc_auc"]
    assert gap["value"] == pytest.approx(areas[0] - areas[1]) and gap["interval"][1] < 0
    assert (pair["paired"], pair["better"]) == (True, names[1])


def test_models_of_other_cases_are_independent_samples(load):
    shorter = {name: values[:-7] for name, values in LONG.items()}
    found = reported(load(table(shorter), models="model"))
    right = (CALLS["old"] == TRUTH).mean() - (CALLS["new"] == TRUTH)[:-7].mean()
    assert not found["comparison"][0]["paired"]
    assert found["comparison"][0]["differences"]["accuracy"]["value"] == pytest.approx(right)


def test_a_class_opens_in_every_model_and_an_edit_drops_none(load):
    scenario = open_class(load(table({"y": TRUTH, **CALLS}), predicted=tuple(CALLS)), 2)
    assert [(test.name, test.table.focus) for test in scenario.tests] == [("old", 2), ("new", 2)]
    with pytest.raises(InputError, match="other models"):
        with_table(scenario, scenario.multiclass.with_count(0, 0, 1))


@pytest.mark.parametrize(
    ("labels", "order", "ordered"),
    [
        (["-1", "2", "10"], (), True),
        (["low", "medium", "high"], (), True),
        (["leve", "moderada", "grave"], (), True),
        (["fox", "cat", "dog"], ("fox", "cat", "dog"), True),
        (["fox", "cat", "dog"], (), False),
    ],
)
def test_weighted_kappa_is_given_only_in_a_true_order(load, labels, order, ordered):
    called, labels = STATED["old"].argmax(axis=1), np.array(labels)
    scenario = load(table({"truth": labels[CODES], "pred": labels[called]}), order=order)
    found = reported(scenario)["multiclass"]
    expected = sk.cohen_kappa_score(CODES, called, weights="quadratic")
    assert found["order"] == (labels.tolist() if ordered else None)
    kappa = found["metrics"].get("quadratic_kappa", {}).get("value")
    assert kappa == (pytest.approx(expected) if ordered else None)


def test_a_document_keeps_the_models_and_the_order(load, tmp_path):
    scenario = with_order(load(table(LONG), models="model"), (2, 0, 1))
    document.save(tmp_path / "a.mgui", scenario, Layout())
    before, after = reported(scenario), reported(document.load(tmp_path / "a.mgui")[0])
    assert after["multiclass"]["order"] == ["fox", "cat", "dog"]
    assert after["comparison"] == before["comparison"]
