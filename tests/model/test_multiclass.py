import math
from dataclasses import replace

import numpy as np
import pytest

from metricsgui.model import InputError, Matrix, Source, Value, analyse
from metricsgui.model.editing.classes import open_class, scenario_of, with_class_name, with_table
from metricsgui.model.evidence.dataset import Dataset, Selection
from metricsgui.model.evidence.multiclass import Multiclass
from metricsgui.model.studies.classes.averages import Summary
from metricsgui.text.language import set_language
from metricsgui.text.studies.classes.multiclass import confusions
from tests.reports.classes import classes_json


def table(*counts, **rest):
    return Multiclass(tuple("abcd"[: len(counts)]), np.array(counts), **rest)


UNEVEN = table([80, 8, 2], [9, 24, 3], [4, 3, 5])
SCORED = table(
    [1, 0, 0],
    [1, 0, 0],
    [0, 0, 1],
    rows=Selection(Dataset(tuple("abc"), np.int16([0, 1, 2]))),
    scores={1: np.array([0.2, 0.4, 0.1])},
)


def test_a_class_opens_against_the_rest_at_its_own_prevalence():
    scenario = open_class(replace(scenario_of(UNEVEN), prevalence=0.5), 1)
    assert (scenario.positive, scenario.prevalence) == ("b", None)
    assert scenario.test.binary == Matrix(24, 12, 11, 91)


def test_a_class_opens_with_its_scores_until_the_table_is_edited():
    scenario = open_class(scenario_of(SCORED, Source("a.csv")), 1)
    assert analyse(scenario)["roc_auc"] == Value(1)
    renamed = with_class_name(scenario, "bee")
    assert (renamed.multiclass.classes[1], renamed.test.scores) == ("bee", scenario.test.scores)
    edited = with_table(scenario, scenario.multiclass.with_count(1, 1, 7))
    assert (edited.test.binary, edited.source) == (Matrix(7, 1, 0, 2), Source())


def test_adding_and_removing_a_class():
    larger = UNEVEN.with_class("d")
    assert larger.focus == 3
    assert Summary(larger).values == Summary(UNEVEN).values
    smaller = larger.without_class(0)
    assert smaller.classes[smaller.focus] == "d"
    assert smaller.counts.tolist() == [[24, 3, 0], [3, 5, 0], [0, 0, 0]]


@pytest.mark.parametrize(
    "change",
    [
        lambda: UNEVEN.without_class(0),
        lambda: UNEVEN.with_class("a"),
        lambda: UNEVEN.with_class(" "),
        lambda: UNEVEN.with_count(0, 0, -1),
        lambda: UNEVEN.with_count(0, 0, 10**15),
        lambda: table([0, 0, 0], [0, 0, 0], [0, 0, 0]),
        lambda: table([0.5, 1, 1], [1, 1, 1], [1, 1, 1]),
    ],
)
def test_impossible_tables_are_refused(change):
    with pytest.raises(InputError):
        change()


def test_an_undefined_precision_stays_undefined_but_counts_as_zero_on_average():
    report = classes_json(scenario_of(table([1, 0, 0], [0, 1, 0], [0, 1, 0])))
    assert report["per_class"][2]["metrics"]["ppv"] == {
        "value": None,
        "reason": "It never answers “c”.",
    }
    assert report["metrics"]["macro_ppv"]["value"] == pytest.approx((1 + 0.5 + 0) / 3)
    assert "“c”" in report["metrics"]["macro_ppv"]["note"]


def test_one_answer_for_everything_has_no_mcc_and_is_called_chance():
    report = classes_json(scenario_of(table([90, 0, 0], [5, 0, 0], [5, 0, 0])))
    assert report["metrics"]["mcc"]["value"] is None
    assert "only one class" in report["metrics"]["mcc"]["reason"]
    assert "Guessing" in report["advice"]["cautions"][0]
    assert math.isnan(Summary(table([9, 0, 0], [0, 0, 0], [0, 0, 0])).kappa)


def test_huge_counts_keep_their_digits():
    huge = Summary(Multiclass(UNEVEN.classes, UNEVEN.counts * 10**12))
    assert huge.values == pytest.approx(Summary(UNEVEN).values, rel=1e-12)
    assert Summary(table([10**14, 0, 0], [0, 1, 0], [0, 0, 1])).mcc == pytest.approx(1, abs=1e-12)


@pytest.mark.parametrize(
    ("counts", "metric", "hidden"),
    [
        (UNEVEN.counts, "macro_f1", 2),
        ([[9, 1, 0], [0, 9, 1], [1, 0, 9]], "accuracy", None),
        ([[10, 0, 0], [0, 10, 0], [4, 4, 2]], "macro_f1", 2),
    ],
)
def test_which_average_to_report(counts, metric, hidden):
    summary = Summary(table(*counts))
    assert (summary.recommended, summary.hidden_class) == (metric, hidden)


def test_the_commonest_confusions_come_first_in_both_languages():
    assert Summary(UNEVEN).confusions(2) == [(1, 0, 9), (0, 1, 8)]
    assert confusions(Summary(UNEVEN))[0].startswith("“b” taken for “a”: 9 (25")
    set_language("es")
    assert confusions(Summary(UNEVEN))[0].startswith("«b» se toma por «a»: 9 (25")
