"""Matrices as programs print them, in a file and on the clipboard."""

import pytest

from metricsgui.io.tables.load import scenario_from
from metricsgui.io.tables.opening.formats import open_text
from metricsgui.io.tables.request import Request
from metricsgui.model import InputError
from metricsgui.model.evidence.dataset import unwatched
from metricsgui.text.evidence import notes

H2O = """Confusion Matrix (Act/Pred) for max f1 @ threshold = 0.35
       0    1    Error    Rate
-----  ---  ---  -------  ------------
0      45   10   0.1818   (10.0/55.0)
1      5    40   0.1111   (5.0/45.0)
Total  50   50   0.15     (15.0/100.0)
"""
CARET = """Confusion Matrix and Statistics

          Reference
Prediction no yes
       no  45   5
       yes 10  40

               Accuracy : 0.85
                 95% CI : (0.7647, 0.9135)
"""
PRINTED = [
    "[[45 10]\n [ 5 40]]\n",
    "Confusion matrix:\narray([[45, 10],\n       [ 5, 40]], dtype=int64)",
    "tensor([[45., 10.],\n        [ 5., 40.]])",
    "4.5e+01 1.0e+01\n5.0e+00 4.0e+01\n",
    "Kappa 0.7\n\n=== Confusion Matrix ===\n\n  a  b   <-- classified as\n 40  5 |  a = yes\n"
    " 10 45 |  b = no\n\n",
    H2O,
    CARET,
    ",no,yes,Error,Rate\nno,45.0,10.0,0.18, (10/55)\nyes,5.0,40.0,0.11, (5/45)\n"
    "Total,50,50,0.15, (15/100)\n",
    "     no yes class.error\nno   45  10   0.1818\nyes   5  40   0.1111\n",
    ",no,yes,Remarks\nno,45,10,ok\nyes,5,40,\nTotal,50,50,\nTotal,100,100,\n",
    '"row ID","yes","no"\n"yes",40,5\n"no",10,45\n',
    "Left \\ Prediction (Left)\t1\t0\n1\t40\t5\n0\t10\t45\n",
    "\tno (Predicted)\tyes (Predicted)\t\nno (Actual)\t45\t10\t81.8%\nyes (Actual)\t5\t40\t88.9%\n"
    "\t90%\t80%\t\n",
    "\ttrue no\ttrue yes\tclass precision\npred. no\t45\t5\t90%\npred. yes\t10\t40\t80%\n"
    "class recall\t81.8%\t88.9%\t\n",
    '"Y","N"\n40,5\n10,45\n',
    "Predicted 0,Predicted 1\n45,10\n5,40\n",
    "Actual no,Actual yes\n45,5\n10,40\n",
    "\t0\t1\n0\t45\t10\n1\t5\t40\n",
    ",予測0,予測1\n実測0,45,10\n実測1,5,40\n",
    ",Tatsächlich 0,Tatsächlich 1,Summe\nVorhersage 0,45,5,50\nVorhersage 1,10,40,50\n",
    ",ennuste_0,ennuste_1\ntodellinen_0,45,10\ntodellinen_1,5,40\n",
    "| | no | yes |\n|---|---|---|\n| no | 45 | 10 |\n| yes | 5 | 40 |\n",
]


@pytest.mark.parametrize("text", PRINTED)
def test_in_a_file_as_on_the_clipboard(load, text):
    pasted = scenario_from(open_text(text, "", Request(), unwatched), Request(), unwatched)
    for scenario in (load(text), pasted):
        assert scenario.test.evidence.observed.counts == (40, 5, 10, 45)


def test_classes_that_start_alike_keep_their_names(load):
    text = ",Prédit chat,Prédit chien,Prédit cheval\n"
    text += "Réel chat,5,1,0\nRéel chien,2,6,0\nRéel cheval,0,3,9\n"
    assert set(load(text).multiclass.classes) == {"chat", "chien", "cheval"}


def test_what_was_assumed_is_said_and_can_be_turned(load):
    said = " ".join(notes(load("[[45 10]\n [ 5 40]]")))
    assert "true negatives first" in said and "--truth-in" in said
    turned = load("[[45 5]\n [10 40]]", truth_in="columns")
    assert turned.test.evidence.observed.counts == (40, 5, 10, 45)
    assert "--truth-in" not in " ".join(notes(load(CARET)))


@pytest.mark.parametrize(
    ("text", "words"), [(H2O + "\n" + H2O, "several"), ("[[1 2 ... 3]\n [4 5 ... 6]]", "Print all")]
)
def test_refusals(load, text, words):
    with pytest.raises(InputError, match=words):
        load(text)


@pytest.mark.parametrize(
    "text",
    [
        "  a b c\nb 1 2 3\nc 4 5 6\n",
        "  a b\na 1 2\nb 3 4\nc 5 6\n",
        ",a,b,error\na,8,2,1\nb,4,6,0\n",
        "0 1 5\n0 3 4\n1 2 5\n",
    ],
)
def test_no_count_is_left_behind(load, text):
    assert load(text).multiclass.counts.sum() == 21


def test_wekas_training_errors_are_not_its_result(load):
    matrix = "a b <-- classified as\n{} 5 | a = yes\n10 45 | b = no\n".format
    text = f"=== Error on training data ===\n{matrix(99)}=== Cross-validation ===\n{matrix(40)}"
    assert load(text).test.evidence.observed.counts == (40, 5, 10, 45)
    with pytest.raises(InputError, match="several"):
        load(matrix(99) + matrix(40))
