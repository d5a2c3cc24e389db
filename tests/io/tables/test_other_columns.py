"""The rows' numbers and their other columns. All data here is made up."""

import gc
import weakref

import duckdb
import openpyxl
import pytest

from metricsgui.io import document
from metricsgui.io.options import Options
from metricsgui.io.tables import load
from metricsgui.io.tables.opening import formats
from metricsgui.io.tables.request import Request
from metricsgui.model import Classifier, InputError, Scenario, analyse
from metricsgui.model.evidence.dataset import unwatched
from metricsgui.model.layout import Layout
from metricsgui.model.studies.comparison import Comparison

ROWS = [
    ("patient", "centre", "label", "score", "pred", "marker"),
    ("p-one", "north", 1, 0.9, 1, 7.5),
    ("p-two", "south", None, 0.2, 0, 1.5),
    ("p-three", " north ", 0, 0.4, 1, None),
    ("p-four", None, 1, 0.3, 0, 4.5),
    ("p-five", "south", 0, 0.1, 0, 2.5),
]
TEXT = "".join(",".join("" if x is None else str(x) for x in row) + "\n" for row in ROWS)
SCORED = Request("label", ("score",))


@pytest.fixture(params=["csv", "xlsx", "parquet"])
def path(request, tmp_path):
    text, found = tmp_path / "a.csv", tmp_path / f"a.{request.param}"
    text.write_text(TEXT)
    if request.param == "parquet":
        duckdb.read_csv(str(text)).write_parquet(str(found))
    elif request.param == "xlsx":
        book = openpyxl.Workbook()
        for row in ROWS:
            book.active.append(row)
        book.save(found)
    return found


def test_other_columns_are_read_only_when_asked_for_and_follow_their_rows(path):
    rows = load.load_scenario(path, SCORED).test.rows
    assert rows.dataset.columns == {} and "centre" in rows.dataset.column_names
    assert rows.numbers.tolist() == [1, 3, 4, 5]
    assert rows.column("centre").texts() == ["north", "north", "", "south"]
    assert rows.where(rows.truth == 1).column("patient").texts() == ["p-one", "p-four"]


def test_predicted_labels_keep_their_rows(path):
    test = load.load_scenario(path, Request("label", predicted="pred")).test
    missed = test.cases.truth & ~test.calls.called
    assert test.rows.where(missed).column("patient").texts() == ["p-four"]


def test_a_pasted_table_keeps_its_columns_but_not_its_open_copy():
    table = formats.open_text(TEXT, "pasted", SCORED, unwatched)
    scenario, gone = load.scenario_from(table, SCORED, unwatched), weakref.ref(table)
    del table
    gc.collect()
    assert gone() is None
    assert scenario.test.rows.column("patient").texts()[0] == "p-one"


def test_a_table_that_has_changed_is_not_matched_to_the_old_rows(tmp_path):
    path = tmp_path / "a.csv"
    path.write_text(TEXT)
    rows = load.load_scenario(path, SCORED).test.rows
    path.write_text(TEXT.replace("p-one,north,1,0.9,1,7.5\n", ""))
    with pytest.raises(InputError, match="has changed"):
        rows.column("centre")


def test_two_readings_of_one_table_are_paired_on_the_rows_that_both_kept(path):
    requests = SCORED, Request("label", ("marker",))
    scenario = Scenario(
        tuple(Classifier(load.load_scenario(path, r).test.scores) for r in requests)
    )
    assert len(Comparison([analyse(scenario, index) for index in (0, 1)]).pairs()) == 1


def test_a_document_holds_an_identifier_only_when_asked_and_then_only_of_rows_in_use(path):
    saved, scenario = path.with_suffix(".mgui"), load.load_scenario(path, SCORED)
    scenario.test.rows.column("patient")
    document.save(saved, scenario, Layout())
    assert (
        b"p-one" not in saved.read_bytes() and path.parent.name.encode() not in saved.read_bytes()
    )

    asked = Options(answers={"kept_columns": ("patient",)}).adjust(scenario).prepare()
    path.unlink()
    document.save(saved, asked, Layout())
    assert b"p-two" not in saved.read_bytes()
    rows = document.load(saved)[0].test.rows
    assert dict(zip(rows.numbers, rows.column("patient").texts(), strict=True))[3] == "p-three"
    with pytest.raises(InputError, match="no column “sex”"):
        Options(answers={"kept_columns": ("sex",)}).adjust(scenario)
