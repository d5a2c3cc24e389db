"""Labels that are no class, tests that lack cases, and the account of both."""

import numpy as np
import pytest
from scipy.stats import fisher_exact

from metricsgui.io.tables.reading.losses import _upper_tail
from metricsgui.io.tables.reading.rows import MISSING
from metricsgui.model import InputError
from metricsgui.model.studies.worst_case import worst_case
from tests.io.tables.scanning import lost, said, scanned


@pytest.fixture
def pairs(tmp_path):
    def read(text, **request):
        lines = [pair.replace("~", " ") for pair in text.split()]
        return scanned(tmp_path, "\n".join(["y,p", *lines]), predicted="p", **request)

    return read


@pytest.mark.parametrize(
    ("text", "classes", "truth", "predicted"),
    [
        ("1:yes,2:no 2:no,2:no 1:?,1:yes", "1:yes 2:no", [0, 1], [1, 1]),
        ("0,LABEL_0 1,LABEL_2 2,LABEL_2", "0 1 2", [0, 1, 2], [0, 2, 2]),
        ("spam,__label__ham ham,__label__ham", "ham spam", [1, 0], [0, 0]),
        ("1,True True,0 False,1 0,0 1,1 0,0", "0 1", [1, 1, 0, 0, 1, 0], [1, 0, 1, 0, 1, 0]),
        ("Sí,yes no,S Sí,N Y,no", "no Sí", [1, 0, 1, 1], [1, 1, 0, 0]),
        ("-1,0 0,1 1,1", "-1 0 1", [0, 1, 2], [1, 2, 2]),
        ("N,N S,V V,V F,N", "F N S V", [1, 2, 3, 0], [1, 3, 3, 1]),
        ("1:long,2:long 2:long,2:long", "1:long 2:long", [0, 1], [1, 1]),
        ("valid,invalid invalid,invalid", "invalid valid", [1, 0], [0, 0]),
        ("no,no failure,no", "failure no", [1, 0], [1, 1]),
        ("ill,ill well,ill ?,well", "ill well", [0, 1], [0, 0]),
        ("ok,error slow,ok error,error", "error ok slow", [1, 2, 0], [0, 1, 0]),
    ],
)
def test_labels_become_classes(pairs, text, classes, truth, predicted):
    rows = pairs(text)
    assert rows.classes == tuple(classes.split())
    assert (rows.dataset.truth.tolist(), rows.predicted["p"].tolist()) == (truth, predicted)


@pytest.mark.parametrize("word", ["Invalid", "INDETERMINADO", "no~concluyente", "Error", "dudosa"])
def test_an_invalid_result_is_neither_class(pairs, word):
    rows = pairs(f"pos,pos neg,neg pos,{word} neg,{word} neg,{word} {word},pos pos,pending")
    assert (rows.classes, rows.source.rows_used, rows.source.rows_skipped) == (("neg", "pos"), 2, 5)
    assert lost(rows) == {
        ("invalid_truth", "", None): 1,
        ("missing", "", "pos"): 1,
        ("invalid", "", "pos"): 1,
        ("invalid", "", "neg"): 2,
    }
    assert "neither class: 3" in said(rows)


def test_a_class_that_the_user_names_is_one(pairs):
    text = "benign,benign malignant,benign indeterminate,malignant"
    assert len(pairs(text).classes) == 2
    order = ("malignant", "indeterminate", "benign")
    assert pairs(text, order=order).classes == order


def test_an_order_of_classes_must_be_whole(pairs):
    rows = pairs("b,a a,d d,d", order=tuple("dcba"))
    assert (rows.classes, rows.dataset.truth.tolist()) == (tuple("dcba"), [2, 3, 0])
    with pytest.raises(InputError, match="lacks “d”"):
        pairs("b,a a,d d,d", order=tuple("ab"))


def test_a_label_is_ignored_in_the_truth_and_in_the_results(pairs):
    rows = pairs("1,1 0,0 -100.0,1 1,Skip", ignore=("-100", "skip"))
    assert lost(rows) == {("ignored", "", None): 1, ("ignored", "", "1"): 1}
    assert "Nothing matches “skp”" in said(pairs("1,1 0,0", ignore="skp"))


def test_the_worst_case_counts_invalid_results_as_wrong(load):
    cells = {"pos,pos": 8, "pos,neg": 1, "pos,invalid": 3, "neg,neg": 9, "neg,invalid": 1}
    text = "y,p,n\n" + "".join(f"{cell},{n}\n" for cell, n in cells.items())
    scenario = load(text, truth="y", predicted="p", count="n")
    assert scenario.positive == "pos"
    assert worst_case(scenario.test, scenario.source) == (4, 8 / 12, 9 / 10)
    assert worst_case(scenario.swapped.test, scenario.source) == (4, 9 / 10, 8 / 12)


def test_each_test_keeps_its_own_cases(tmp_path):
    text = "y,a,b,c\nill,1,,+\nwell,,2,invalid\nill,,,\n,5,5,+\nwell,3,4,-\n"
    rows = scanned(tmp_path, text, scores=("a", "b"), predicted="c")
    assert (rows.source.rows_used, rows.source.rows_skipped) == (3, 2)
    assert rows.dataset.left_out.tolist() == [2, 3]
    np.testing.assert_equal(rows.scores, {"a": [1, np.nan, 3], "b": [np.nan, 2, 4]})
    assert rows.calls["c"].tolist() == [1, MISSING, 0]
    assert lost(rows) == {
        ("no_truth", "", None): 1,
        ("missing", "a", "ill"): 1,
        ("missing", "a", "well"): 1,
        ("missing", "b", "ill"): 2,
        ("missing", "c", "ill"): 1,
        ("invalid", "c", "well"): 1,
    }


def test_a_score_for_each_class_is_one_test(tmp_path):
    text = "y,p_a,p_b,p_c\na,.8,.1,.1\nb,.1,,.1\nc,.1,.1,.8\nb,.1,.8,.1\n"
    rows = scanned(tmp_path, text, scores=("p_a", "p_b", "p_c"))
    assert (rows.source.rows_skipped, lost(rows)) == (1, {("missing", "", "b"): 1})


@pytest.mark.parametrize(("ill", "well", "warned"), [(20, 2, True), (5, 9, False), (0, 40, True)])
def test_lopsided_losses_are_warned_of(tmp_path, ill, well, warned):
    text = "y,x\n" + "1,\n" * ill + "1,3\n" * (50 - ill) + "0,\n" * well + "0,2\n" * (100 - well)
    rows = scanned(tmp_path, text, scores="x")
    assert bool(rows.source.lopsided) == said(rows).startswith("The results may be bias") == warned


@pytest.mark.parametrize(
    "table",
    [[[20, 30], [2, 98]], [[3, 0], [0, 3]], [[1, 9], [30, 20]], [[30300, 9**6], [3 * 10**4, 9**6]]],
)
def test_the_chance_of_such_losses_is_fishers(table):
    (own, kept), (others, _) = table
    found = _upper_tail(own, own + kept, own + others, int(np.sum(table)))
    assert found == pytest.approx(fisher_exact(table, alternative="greater").pvalue, rel=1e-3)


def test_weights_may_be_fractions_and_zero_leaves_a_row_out(tmp_path):
    text = "y;x;w\n1;0,9;0,5\n0;0,2;0\n0;0,3;\n0;0,4;2,25\n"
    rows = scanned(tmp_path, text, scores="x", weight="w")
    assert (rows.dataset.weights.tolist(), rows.sizes.tolist()) == ([0.5, 2.25], [1, 1])
    assert lost(rows) == {("no_weight", "", "0"): 2}
    assert "Kish" in said(rows)
    with pytest.raises(InputError, match="Row 2: “-1” in “w” is not a weight"):
        scanned(tmp_path, text.replace("0,5", "-1"), scores="x", weight="w")


def test_a_header_far_down_is_no_grade_and_is_said(tmp_path):
    rows = scanned(tmp_path, "y,x\n" + "1,high\n0,low\n" * 2000 + "y,x\n1,high\n", scores="x")
    assert (rows.grades["x"], rows.source.rows_used) == (("low", "high"), 4001)
    assert "row 4002" in said(rows)


def test_a_laboratorys_words_are_usual_pairs(pairs):
    rows = pairs("Detected,Reactiva Not~detected,No~reactiva Detected,No~reactiva Detected,Error")
    assert rows.classes == ("Detected", "Not detected")
    assert rows.predicted["p"].tolist() == [0, 1, 1]
