"""SPSS and Stata: value labels, and values declared missing."""

import pandas as pd
import pyreadstat
import pytest

from metricsgui.model.evidence.dataset import unwatched
from metricsgui.text.evidence import notes

WRITERS = {
    "sav": pyreadstat.write_sav,
    "zsav": lambda *given, **more: pyreadstat.write_sav(*given, compress=True, **more),
    "dta": pyreadstat.write_dta,
}
ILL = {0: "Sin lesión", 1: "Con lesión"}
GRADES = {1: "Unlikely", 2: "Doubtful", 3: "Suspect", 4: "Clear"}


@pytest.fixture(params=WRITERS)
def written(request, tmp_path):
    def write(columns, labels):
        path = tmp_path / "written"
        WRITERS[request.param](pd.DataFrame(columns), str(path), variable_value_labels=labels)
        return path.read_bytes()

    return write


def test_a_labelled_truth_and_grades_keep_their_numbers(load, written):
    content = written({"ill": [1, 0, 1, 0], "read": [4, 1, 2, 3]}, {"ill": ILL, "read": GRADES})
    scenario = load(content, truth="ill", scores="read")
    scores = scenario.test.evidence
    assert (scores.cases.truth.tolist(), scores.values.tolist()) == ([1, 0, 1, 0], [4, 1, 2, 3])
    assert "1 = Con lesión" in " ".join(notes(scenario))
    scenario = load(content, truth="ill", scores="read", positive="sin lesión")
    assert scenario.positive == "Sin lesión"
    assert scenario.test.evidence.cases.truth.tolist() == [0, 1, 0, 1]


@pytest.mark.parametrize(
    ("labels", "positive"),
    [({1: "Yes", 2: "No"}, None), ({1: "Yes", 2: "No"}, "1"), ({1: "A", 2: "B"}, "1")],
)
def test_labels_or_codes_name_the_positive_class(load, written, labels, positive):
    content = written(
        {"ill": [1, 2, 1, 2, 2], "test": [1, 2, 2, 2, 2]}, {"ill": labels, "test": labels}
    )
    scenario = load(content, truth="ill", predicted="test", positive=positive)
    assert scenario.test.evidence.observed.counts == (1, 1, 0, 3)


def test_labels_outrank_codes_that_run_the_other_way(load, written):
    content = written({"ill": [0, 1], "score": [0.9, 0.2]}, {"ill": {0: "Yes", 1: "No"}})
    assert load(content, truth="ill", scores="score").test.evidence.cases.truth.tolist() == [1, 0]


def test_classes_are_named_by_their_labels(load, written):
    kinds = {1: "cat", 2: "dog", 3: "fox"}
    content = written({"y": [1, 2, 3], "pred": [1, 2, 2]}, {"y": kinds, "pred": kinds})
    assert load(content).multiclass.classes == ("cat", "dog", "fox")


def test_values_declared_missing_are_missing(opened, tmp_path):
    frame = pd.DataFrame({"ill": [1, 0, 9], "marker": [12.0, -99, 1.25]})
    missing = {"ill": [9], "marker": [{"lo": -99, "hi": -90}]}
    pyreadstat.write_sav(frame, str(tmp_path / "a.sav"), missing_ranges=missing)
    table = opened((tmp_path / "a.sav").read_bytes())
    assert (table.columns, table.doubles) == ([["1", "0"], ["12.0", "1.25"]], {1})


def test_statas_single_precision_keeps_its_decimals(opened, tmp_path):
    frame = pd.DataFrame({"ill": [1, 0], "score": [0.35, 0.1]}).astype({"score": "float32"})
    frame.to_stata(tmp_path / "a.dta", write_index=False)
    assert opened((tmp_path / "a.dta").read_bytes()).columns[1] == ["0.35", "0.1"]


def test_an_odd_byte_in_a_note_refuses_nothing(opened, written):
    content = written({"ill": [1, 0], "note": ["QQQQ", "ok"]}, {})
    assert opened(content.replace(b"QQQQ", b"Q\xffQQ")).columns[0] == ["1", "0"]


def test_grades_are_numbers_before_any_role_is_chosen_and_labels_as_groups(opened, written):
    table = opened(written({"ill": [1, 0, 1], "read": [4, 1, 2]}, {"read": GRADES}))
    assert table.columns[1] == ["4", "1", "2"]
    assert table.origin.read("read", unwatched).values == ("Unlikely", "Doubtful", "Clear")


def test_value_labels_name_the_classes_coded_0_and_1(load, written):
    columns = {"ill": [0, 1, 1], "score": [0.2, 0.9, 0.1]}
    scenario = load(written(columns, {"ill": {0: "Control", 1: "Cancer"}}), truth="ill")
    assert (scenario.positive, scenario.negative) == ("Cancer", "Control")
    assert scenario.test.evidence.cases.truth.tolist() == [0, 1, 1]


SITES = {
    "ill": [1, 0] * 4,
    "score": [0.9, 0.2, 0.8, 0.3, 0.7, 0.4, 0.6, 0.1],
    "site": [1] * 4 + [2] * 4,
}


@pytest.mark.parametrize(
    "condition",
    [
        {"where": "site=2"},
        {"where": "site≠1"},
        {"where": "site='2'"},
        {"where": "site=South"},
        {"choose_on": "site=1"},
        {"choose_on": "site=North"},
    ],
)
def test_a_condition_takes_a_code_or_a_label(load, written, condition):
    content = written(SITES, {"site": {1: "North", 2: "South"}})
    scenario = load(content, truth="ill", scores="score", **condition)
    assert scenario.test.scores.values.tolist() == SITES["score"][4:]
