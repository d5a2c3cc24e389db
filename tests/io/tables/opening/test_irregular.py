"""What shows only far down a file is treated as it is at the top."""

import pytest

from metricsgui.io.tables.opening.table import SAMPLE_ROWS
from metricsgui.model import InputError
from metricsgui.model.evidence.dataset import unwatched

pytestmark = pytest.mark.parametrize("depth", [3, SAMPLE_ROWS + 50])


@pytest.mark.parametrize(
    ("header", "again"),
    [
        ("y_true,y_score", "y_true,y_score"),
        ("y_true,y_score", '"Y_TRUE", y_score'),
        ("y_true,y_score", "\ufeffy_true,y_score"),
        ("daño,índice", "daño,índice"),
        ("y,e", "y,e"),
    ],
)
def test_a_header_that_comes_again_is_no_case(opened, rows_of, said, depth, header, again):
    table = opened(f"{header}\n" + "yes,0.5\n" * depth + f"{again}\nno,0.1\n")
    assert rows_of(table) == [["yes", "0.5"]] * depth + [["no", "0.1"]]
    assert f"again in row {depth + 2}" in said(table)
    assert table.row_number(depth, unwatched) == depth + 3


@pytest.mark.parametrize(
    ("header", "end"),
    [
        ("site,true class", "\n"),
        ("site,true class", "\r\n"),
        ("site ,true class", " \n"),
        ('"site","true class"', "\n"),
        ('site,"5"" class"', "\n"),
        ('site,"class, true"', "\n"),
    ],
)
def test_a_header_is_found_among_cells_that_start_with_its_names(
    opened, rows_of, depth, header, end
):
    body = "site 3,true class-1\n" * depth
    table = opened(f"{header}\n{body}{header}{end}{body}{header}")
    assert rows_of(table) == [["site 3", "true class-1"]] * (2 * depth)


def test_cells_that_start_with_their_columns_name_need_no_private_copy(opened, rows_of, depth):
    table = opened("site,class\n" + "site 3,class_ñ\n" * (depth + SAMPLE_ROWS))
    assert len(rows_of(table)) == depth + SAMPLE_ROWS
    assert not table.copies


def test_a_header_in_another_order_is_followed(opened, rows_of, said, depth):
    table = opened(",PCR,rapid\n" + "0,a,b\n" * depth + ",rapid,PCR\n0,b,a\n,PCR,rapid\n0,a,b\n")
    assert rows_of(table) == [["0", "a", "b"]] * (depth + 2)
    assert f"Row {depth + 2} is a header in another order" in said(table)


def test_another_tables_header_is_refused(opened, rows_of, depth):
    with pytest.raises(InputError, match=f"Row {depth + 2} is the header of another"):
        rows_of(opened("id,label,pred\n" + "7,1,0\n" * depth + "label,pred,score\n1,1,0\n"))


@pytest.mark.parametrize(
    "rows", ['"tall,0,0.8\nok,1,0.3\n5ft 9",1,0.6\n', '"tall,0,0.8\r\n5ft 9",1,0.6\n']
)
def test_stray_quotes_swallow_no_rows(opened, rows_of, depth, rows):
    with pytest.raises(InputError, match=f"Row {depth + 2} has a quotation"):
        rows_of(opened("note,label,score\n" + "ok,1,0.9\n" * depth + rows))


def test_a_note_may_have_line_breaks(opened, rows_of, depth):
    note = "first\nthen, more, words\nand, some, more"
    table = opened("label,score,note\n" + "1,0.9,ok\n" * depth + f'0,0.2,"{note}"\n')
    assert rows_of(table)[depth:] == [["0", "0.2", note]]


@pytest.mark.parametrize(
    ("header", "good", "spilt"),
    [
        ("label,score,note", "1,0.9,", "1,0,85"),
        ("label,score,note", "1,0.9,", "1,0,85,"),
        ("label,score,age,note", "1,0.9,40,", "1,0,85,40"),
    ],
)
def test_a_decimal_comma_that_spills_is_refused(opened, depth, header, good, spilt):
    with pytest.raises(InputError, match=f"Row {depth + 2}: “0,85”"):
        opened(f"{header}\n" + f"{good}\n" * depth + f"{spilt}\n")


def test_a_column_that_starts_late_is_no_spill(opened, rows_of, depth):
    table = opened("label,old,new\n" + "1,0.9,\n" * depth + "1,1,1\n0,0.2,0.3\n")
    assert rows_of(table)[depth] == ["1", "1", "1"]
