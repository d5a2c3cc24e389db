"""Labels, classes, matrices and limits."""

import gzip

import pytest

from metricsgui.io.tables.opening.table import SAMPLE_ROWS
from metricsgui.model import InputError
from metricsgui.text.evidence import notes


@pytest.mark.parametrize(
    ("text", "classes", "note"),
    [
        ("y,pred\nSick,sick\n sick,HEALTHY\nhealthy ,healthy\nflu,flu\n", 3, "“Sick”"),
        ("y,pred\nC,c\nc,c\nO,o\no,O\n", 4, "Kept as separate"),
        ("y,pred\nAA,AA\nAa,aa\naa,aa\n", 3, "Kept as separate"),
        ("y,pred\nA,a\nB,b\nC,b\n", 3, "Read as one class"),
        ("y,pred\n1,1.0\n2,2.0\n10,2.0\n", 3, "“2.0”"),
        ("y,pred\n.00,0\n1.00,1\n2.00,2\n", 3, "“.00”"),
        ("y,pred\n01,1\n02,2\n003,3\n", 3, "Read as one class"),
        ("y,pred\n001,001\n1,1\n2,1\n", 3, "Kept as separate"),
        ("y,pred\n1,0\n0,-1\n-1,1\n", 3, ""),
        ("y,pred\npartial,none\nnone,none\ntotal,total\n", 3, ""),
        ("y,pred\nnone,none\nmild,none\nsevere,mild\n", 3, ""),
    ],
)
def test_labels_merge_unless_case_separates_classes(load, text, classes, note):
    scenario = load(text)
    assert len(scenario.multiclass.classes) == classes
    assert note in " ".join(notes(scenario))


def test_merging_can_be_turned_off(load):
    scenario = load("y,pred\nPolish,polish\npolish,polish\nx,x\n", keep_case=True)
    assert scenario.multiclass.classes == ("Polish", "polish", "x")


@pytest.mark.parametrize(
    ("text", "positive", "counts"),
    [
        ("y,pred\nTrue,1\nTrue,0\nFalse,0\n", None, (1, 1, 0, 1)),
        ("y,pred\n1,1\n1,0\n-1,0\n", None, (1, 1, 0, 1)),
        ("enfermedad,prueba\nsí,+\nsí,-\nno,-\n", None, (1, 1, 0, 1)),
        ("disease,test\nsick,positive\nsick,negative\nwell,negative\n", "SICK", (1, 1, 0, 1)),
        ("y,pred\n0,0\n0,0\n", None, (0, 0, 0, 2)),
        ("y,pred\n0,0\n0,0\n", "1", (0, 0, 0, 2)),
        ("y,pred\n1,1\n1,0\n0,0\n", "0", (1, 0, 1, 1)),
    ],
)
def test_predicted_labels_behave_as_a_typed_matrix(load, text, positive, counts):
    assert load(text, positive=positive).test.evidence.observed.counts == counts


def test_one_score_among_many_classes_is_one_against_the_rest(load):
    scenario = load("y,score\na,0.9\nb,0.2\na,0.35\nc,0.6\n", positive="a")
    assert scenario.test.evidence.cases.truth.tolist() == [True, False, True, False]
    assert "Counted as negative: “b”, “c”" in " ".join(notes(scenario))


@pytest.mark.parametrize(
    "names", ["a,b,c", "prob_a,prob_b,prob_c", ".pred_a,.pred_b,.pred_c", "p(a),p(b),p(c)"]
)
def test_a_score_for_each_class_predicts_the_best(load, names):
    table = load(f"y,{names}\na,.7,.2,.1\nb,.5,.4,.1\nc,.1,.1,.8\nc,0,0,1\n").multiclass
    assert table.counts.tolist() == [[1, 0, 0], [1, 0, 0], [0, 0, 2]]
    assert table.scores[1].tolist() == [0.2, 0.4, 0.1, 0]


@pytest.mark.parametrize(
    "text",
    [
        ",a,b,c\na,5,1,0\nb,2,6,0\nc,0,3,0\n",
        "Title\n\ntruth;a;b;c\na;5;1;\nb;2;6;\nc;;3;\n",
        "obs,a,b,All\na,5,1,6\nb,2,6,8\nc,0,3,3\nAll,7,10,17\n",
        "Prediction,a,b,c\na,5,2,0\nb,1,6,3\nc,0,0,0\n",
        ",Predicted a,Predicted b,Predicted c\nActual a,5,1,0\nActual b,2,6,0\nActual c,0,3,0\n",
        ",0,1,2\n0,5,1,0\n1,2,6,0\n2,0,3,0\n",
        "pred,a,b,c\ntruth,,,\na,5,1,0\nb,2,6,0\nc,0,3,0\n",
        ",a,b,c,Row total\na,5,1,0,6\nb,2,6,0,8\nc,0,3,0,3\nColumn total,7,10,0,17\n",
        ",a,b,c,support\na,5,1,0,6\nb,2,6,0,8\nc,0,3,0,3\n",
        "0,1,2\n5,1,0\n2,6,0\n0,3,0\n",
        "a,b,c\n5,1,0\n2,6,0\n0,3,0\n",
        "5 1 0\n2 6 0\n0 3 0\n",
    ],
)
def test_a_matrix_in_a_file(load, text):
    scenario = load(text)
    assert scenario.multiclass.counts.tolist() == [[5, 1, 0], [2, 6, 0], [0, 3, 0]]
    assert "Read as a confusion matrix" in " ".join(notes(scenario))


def test_a_two_by_two_in_a_file(load):
    assert load(",no,yes\nno,51,4\nyes,5,40\n").test.evidence.observed.counts == (40, 5, 4, 51)
    with pytest.raises(InputError, match="whole number"):
        load(",no,yes\nno,0.9,0.1\nyes,0.2,0.8\n")


@pytest.mark.parametrize("ordinary_rows", [0, SAMPLE_ROWS])
def test_identifiers_are_not_classes(load, ordinary_rows):
    text = "id,pred\n" + "1,1\n" * ordinary_rows + "".join(f"{i},1\n" for i in range(30_000))
    with pytest.raises(InputError, match="“id” has more than 2,000"):
        load(text, truth="id", predicted="pred")
    with pytest.raises(InputError, match="different in every row"):
        load("id,pred\n" + "".join(f"{i},1\n" for i in range(99)), truth="id", predicted="pred")


def test_the_other_limits(load, monkeypatch):
    with pytest.raises(InputError, match="5,000 columns"):
        load("a," * 5001 + "\n")
    with pytest.raises(InputError, match="longer than"):
        load(gzip.compress(b"label,score\n1," + b"9" * 3_000_000))
    monkeypatch.setattr("metricsgui.io.tables.opening.limits.MAX_ROWS", 3000)
    assert load("y,score\n" + "1,0.5\n" * 3000).source.rows_used == 3000
    for separator in ", ":
        with pytest.raises(InputError, match=r"3,000 rows.*GROUP BY"):
            load(f"y{separator}score\n" + f"1{separator}0.5\n" * 3001)


def test_a_score_for_each_of_many_classes(load):
    rows = [[k, *("80%" if j == k else "0.01" for j in range(120))] for k in [*range(120), 0, 1]]
    rows[-1][60] = "NA"
    lines = [["label", *(f"p{k}" for k in range(120))], *rows]
    scenario = load("\n".join(",".join(map(str, line)) for line in lines))
    assert scenario.source.rows_skipped == 1
    assert scenario.multiclass.counts.trace() == 121
    assert scenario.multiclass.scores[119].max() == 0.8


@pytest.mark.parametrize(
    ("text", "positive"),
    [
        (",Test +,Test -,Total\nSick,40,5,45\nHealthy,4,51,55\nTotal,44,56,100\n", "sick"),
        (";Sano;Enfermo\nPositivo;4;40\nNegativo;51;5\n", "enfermo"),
        (",Disease present,Disease absent\nTest positive,40,4\nTest negative,5,51\n", None),
    ],
)
def test_a_clinical_two_by_two(load, text, positive):
    assert load(text, positive=positive).test.evidence.observed.counts == (40, 5, 4, 51)


def test_the_confidence_in_an_answer_is_not_a_score_for_the_positive_class(load):
    scenario = load("label,prediction,score\n1,1,0.9\n0,0,0.99\n0,1,0.7\n0,0,0.5\n")
    assert scenario.test.scores.values.tolist() == pytest.approx([0.9, 0.01, 0.7, 0.5])
    assert scenario.test.measured[1].counts == (1, 0, 1, 2)


@pytest.mark.parametrize("name", ["size", "total", "weight", "f0_", "0"])
def test_a_column_that_may_count_cases_is_asked_about(load, name):
    text = f"y,score,{name}\n1,0.9,40\n0,0.8,4\n1,0.3,5\n0,0.2,51\n"
    with pytest.raises(InputError, match=f"Does “{name}” count cases"):
        load(text)
    assert load(text, count=name).test.evidence.cases.counts.sum() == 100
    assert load(text, unused=name).test.evidence.cases.counts is None


def test_a_grouped_table_with_an_unknown_count_column_gets_a_hint(load):
    assert "If “k” counts" in notes(load("y,pred,k\n1,1,40\n1,0,5\n0,1,4\n0,0,51\n"))[1]
    assert "If “k” counts" in notes(load("y,score,k\n1,0.9,40\n0,0.9,4\n0,0.2,51\n"))[1]
    assert "counts" not in " ".join(notes(load("y,score,age\n1,0.9,40\n0,0.8,4\n0,0.2,51\n")))


@pytest.mark.parametrize(
    "text",
    [
        "y_pred,0,1\n0,45,5\n1,10,40\n",
        "y_true 0 1\ny_pred\n0 45 5\n1 10 40\n",
        "y_test,0,1\n0,45,10\n1,5,40\n",
        "Actual/Predicted,0,1\n0,45,10\n1,5,40\n",
        "Real data of 2024\n,0,1\n0,45,10\n1,5,40\n",
        ",Actual yes,Actual no\nyes,40,10\nno,5,45\n",
        ",Disease present,Disease absent\nPositive,40,10\nNegative,5,45\n",
        ",Gold standard positive,Gold standard negative\nPositive,40,10\nNegative,5,45\n",
        ",Actually positive,Actually negative\nPredicted positive,40,10\nPredicted negative,5,45\n",
        ",yes,no,n\nPredicted yes,40,10,50\nPredicted no,5,45,50\nTotal,45,55,100\n",
        ",Actual,\n,yes,no\nyes,40,10\nno,5,45\n",
        ",,Actual,\n,,yes,no\nPredicted,yes,40,10\n,no,5,45\n",
        "Count\n,,Test,,Total\n,,No,Yes,\nDisease,No,45,10,55\n,Yes,5,40,45\nTotal,,50,50,100\n",
        ";Sí;No;Total fila\nSí;40;5;45\nNo;10;45;55\nTotal columna;50;50;100\n",
        "0,1\n45,10\n5,40\n",
    ],
)
def test_the_headings_of_a_matrix_say_where_the_truth_is(load, text):
    assert load(text).test.evidence.observed.counts == (40, 5, 10, 45)


def test_a_class_on_both_axes_is_neither_a_total_nor_a_heading(load):
    table = load(",test a,test b,test c\ntest a,1,2,3\ntest b,1,1,2\ntest c,2,3,5\n").multiclass
    assert table.classes == ("test a", "test b", "test c")
    assert table.counts.tolist() == [[1, 2, 3], [1, 1, 2], [2, 3, 5]]


def test_a_class_below_the_first_rows_has_its_column(load):
    test = load("obs,No,Yes\n" + "No,0.8,0.2\n" * SAMPLE_ROWS + "Yes,0.1,0.9\n").test
    assert (test.name, test.evidence.values[-1]) == ("Yes", 0.9)
    for first in ("a,.8,.1,.1\n" * 2, "a,.8,.1,.1\nb,.1,.8,.1\n"):
        table = load("y,a,b,c\n" + first * SAMPLE_ROWS + "b,.1,.8,.1\nc,.1,.1,.8\n").multiclass
        assert (table.counts.trace(), len(table.scores)) == (2 * SAMPLE_ROWS + 2, 3)


def test_a_named_score_of_the_negative_class_gets_a_warning(load):
    scenario = load("y,prob_0\n1,0.1\n0,0.8\n", scores="prob_0")
    assert "“prob_0” is named after a negative" in notes(scenario)[-1]


def test_a_large_file_sorted_by_class(load):
    rows = (f"{i // 2500},{i % 12 if i % 5 == 0 else i // 2500}\n" for i in range(30_000))
    table = load("y,pred\n" + "".join(rows)).multiclass
    assert table.classes == tuple(map(str, range(12)))
    assert table.counts.sum(axis=1).tolist() == [2500] * 12
