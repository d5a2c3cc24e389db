"""Ordinary files, as people, Windows and spreadsheets save them, give the clean file's result."""

import csv
import gzip

import duckdb
import numpy as np
import openpyxl
import pytest
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P

from metricsgui.io import real_example
from metricsgui.io.tables.load import load_scenario
from metricsgui.io.tables.opening.formats import open_table
from metricsgui.io.tables.opening.table import SAMPLE_ROWS
from metricsgui.io.tables.reading.columns import read_columns
from metricsgui.io.tables.request import Request
from metricsgui.model import InputError, analyse
from metricsgui.model.evidence.dataset import unwatched
from metricsgui.text.evidence import notes

TRUTH, SCORES = [True, False, True, False], [0.9, 0.2, 0.35, 0.6]
ROWS = [["label", "score"], [1, 0.9], [0, 0.2], [1, 0.35], [0, 0.6]]
CLEAN = "label,score\n1,0.9\n0,0.2\n1,0.35\n0,0.6\n"
SPANISH = "diagnóstico;puntuación\r\nSí;0,9\r\nNo;0,2\r\nsi;0,35\r\nNO;0,6\r\n"


def kept(scenario):
    scores = scenario.test.evidence
    return scores.cases.truth.tolist(), scores.values.tolist()


def said(scenario):
    return " ".join(notes(scenario))


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", "|"),
        CLEAN.replace(",", ", "),
        CLEAN.replace(",", "   "),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\r\n", 2),
        CLEAN.replace("\n", ",\n"),
        CLEAN.replace("\n0", "\n\n  \n,\n0"),
        CLEAN.rstrip(),
        CLEAN.encode("utf-16"),
        gzip.compress(CLEAN.encode(), mtime=0),
        *(SPANISH.encode(encoding) for encoding in ("cp1252", "utf-8", "utf-8-sig", "utf-16")),
        "Results, ward 3\n\n" + SPANISH,
        "sep=;\n" + SPANISH,
        "Exported,2024\nBy,Ana\n\n" + CLEAN,
        "1,0.9\n0,0.2\n1,0.35\n0,0.6\n",
        "1;0,9\n0;0,2\n1;0,35\n0;0,6\n",
        "1.000e+00 9.0e-01\n0.000e+00 2.0e-01\n1.000e+00 3.5e-01\n0.000e+00 6.0e-01\n",
        ",y_true,y_score\n0,1.0,0.9\n1,0.0,0.2\n2,1,0.35\n3,0,0.6\n",
        '"obs" "prob"\n"1" TRUE 0.9\n"2" FALSE 0.2\n"3" TRUE 0.35\n"4" FALSE 0.6\n',
        "y,p\n1,90%\n-1,20 %\n+1,35%\n−1,60%\n",
        'y,p\nyes,"0,9"\nno,0.2\nYes., .35 \nno,"0,6"\n',
        "0,1\n1.0,0.9\n0.0,0.2\n1.0,0.35\n0.0,0.6\n",
        "is_fraud,xgb\nTrue,0.9\nFalse,0.2\nTrue,0.35\nFalse,0.6\n",
        'note,y,p\n"a,\nb",1,0.9\n\x1b[0mé,0,0.2\n12" pipe,1,0.35\n,0,0.6\n',
        "y,p,note\n1,0.9,x\n0,0.2\n1,0.35\n0,0.6\n",
        "y,predict,p0,p1\nYes,Yes,0.1,0.9\nNo,No,0.8,0.2\nYes,No,0.65,0.35\nNo,Yes,0.4,0.6\n",
        "y,prob_neg,prob_pos\n1,0.1,0.9\n0,0.8,0.2\n1,0.65,0.35\n0,0.4,0.6\n",
        "y;p\n1,00;,90\n,00;,20\n1,00;,35\n,00;,60\n",
        "# y_true y_score y_pred\n1 0.9 1\n0 0.2 0\n1 0.35 0\n0 0.6 1\n",
        'text,y,p\nx,1,0.9\n"a \\"b\\", c",0,0.2\nx,1,0.35\nx,0,0.6\n',
        '"y" "p" "note"\n"1" 1 0.9 "a \\"b\\" c"\n"2" 0 0.2 ""\n"3" 1 0.35 "x"\n"4" 0 0.6 "x"\n',
        'path,y,p\n"C:\\a\\",1,0.9\n"C:\\b\\",0,0.2\nx,1,0.35\nx,0,0.6\n',
        "y,p0,p1\n1,0.1,0.9\n0,0.8,0.2\n1,0.65,0.35\n0,0.4,0.6\n",
        "id,y_test,y_pred,y_proba\n7,1,1,0.9\n3,0,0,0.2\n5,1,0,0.35\n9,0,1,0.6\n",
    ],
)
def test_variants_give_the_clean_result(load, content):
    scenario = load(content)
    assert kept(scenario) == (TRUTH, SCORES)
    assert (len(scenario.tests), scenario.source.rows_used, scenario.source.rows_skipped) == (
        1,
        4,
        0,
    )


@pytest.mark.parametrize("name", ["run [1] é.csv", "it's.txt", "a=1.dat"])
def test_a_large_file_is_read_by_its_own_name(load, tmp_path, name):
    (tmp_path / "run 1 é.csv").write_text("label,score\n0,0.5\n")
    scenario = load(CLEAN + "0,0.1\n" * SAMPLE_ROWS, name)
    assert (scenario.source.title, scenario.source.rows_used) == (name, SAMPLE_ROWS + 4)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize(
    ("tail", "last", "skipped"),
    [
        (b"1,0.25\n", 0.25, 0),
        (b"1.0, 25%\r\n", 0.25, 0),
        (b"  \n,\n1,1.0000000000000002", 1.0000000000000002, 0),
        (b"1,NA\n1\n,0.5\n1,3\n", 3, 3),
        (b"1,0.25\nTotal,1234\n", 0.25, 1),
    ],
)
def test_the_first_rows_do_not_decide_for_the_rest(load, pack, tail, last, skipped):
    scenario = load(pack(b"label,score\n" + b"0,1\n" * SAMPLE_ROWS + tail))
    assert kept(scenario) == ([False] * SAMPLE_ROWS + [True], [1] * SAMPLE_ROWS + [last])
    assert scenario.source.rows_skipped == skipped


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_far_down_the_file(load, encoding):
    text = "label,score,note\n" + f"no,0.1,{'x' * 100}\n" * 3000 + "sí,0.9,\n"
    assert load(text.encode(encoding)).positive == "sí"


def test_a_line_break_inside_the_header_of_a_large_file(load):
    scenario = load('"true\nlabel",score\r\n' + "1,0.5\r\n0,0.1\r\n" * SAMPLE_ROWS)
    assert scenario.source.rows_used == 2 * SAMPLE_ROWS


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ('y,score\n1,"1,234.5"\n0,"2,000"\n0,12.25\n', [1234.5, 2000, 12.25]),
        ("y;score\n1;1.234,5\n0;2.000\n0;12,25\n", [1234.5, 2000, 12.25]),
        ("y;score\n1;1\u00a0234,5\n0;−2\n0;1,250\n", [1234.5, -2, 1.25]),
        ("y;score\n1;1,234\n0;2\n", [1.234, 2]),
        ("y;score\n1;1.234\n0;0.125\n", [1.234, 0.125]),
        ("y;score\n1;1.234\n0;1.25\n", [1.234, 1.25]),
        ("y,score\n1,1.234\n0,980\n", [1.234, 980]),
        ("y\tscore\n1\t1.234\n0\t2.500\n", [1.234, 2.5]),
    ],
)
def test_thousands_and_decimal_marks(load, text, values):
    assert kept(load(text))[1] == values


@pytest.mark.parametrize(("separator", "mark"), [";.", "\t,"])
def test_a_late_number_settles_the_decimal_mark(load, separator, mark):
    text = "y score\n" + "1 1.250\n" * SAMPLE_ROWS + "0 0.125\n"
    scenario = load(text.replace(" ", separator).replace(".", mark))
    assert kept(scenario)[1] == [1.25] * SAMPLE_ROWS + [0.125]


def test_a_late_escaped_quote(load):
    scenario = load("text,y,p\n" + "x,0,0.1\n" * SAMPLE_ROWS + '"a \\"b\\", c",1,0.9\nx,0,0.2\n')
    assert kept(scenario)[1] == [0.1] * SAMPLE_ROWS + [0.9, 0.2]


def test_row_names_with_an_empty_last_cell(load):
    scenario = load('"y"\t"p"\n"1"\t1\t0.9\n"2"\t0\t\n"3"\t0\t0.2\n')
    assert (kept(scenario), scenario.source.rows_skipped) == (([True, False], [0.9, 0.2]), 1)


def test_a_commented_header_keeps_its_names(load):
    assert kept(load("# " + CLEAN, truth="label")) == (TRUTH, SCORES)


def test_missing_values_are_skipped_counted_and_shown(load):
    scenario = load(CLEAN + "1,NA\n,0.3\nn/a,0.1\n1,#DIV/0!\n0,nan\n?,0.4\n")
    assert kept(scenario) == (TRUTH, SCORES)
    assert scenario.source.rows_skipped == 6
    assert "“?”, “n/a”" in said(scenario)


def test_a_row_of_totals_is_no_case(load):
    scenario = load("id,label,score\n1,1,0.9\n2,0,0.2\nTotal,1,1.1\n")
    assert kept(scenario) == ([True, False], [0.9, 0.2])
    assert "totals" in said(scenario)


def with_identifiers(prefix=""):
    lines = zip(("id", *(f"{prefix}{n}" for n in range(4))), CLEAN.splitlines(), strict=True)
    return "".join(f"{name},{line}\n" for name, line in lines)


@pytest.mark.parametrize(
    ("content", "n"),
    [
        (with_identifiers() + ",,\nBlank = sample insufficient,,\n", 1),
        (with_identifiers("Patient ") + "Confidential,,\n,,\nPrinted on 3 May 2024,,\n,,\n", 2),
        (with_identifiers() + "Mean,,0.51\nSD,,0.31\n* haemolysed\n", 3),
        (CLEAN + "Source: the laboratory,\n", 1),
    ],
)
def test_notes_under_the_table_are_neither_cases_nor_losses(load, content, n):
    scenario = load(content)
    assert kept(scenario) == (TRUTH, SCORES)
    assert (scenario.source.rows_skipped, scenario.source.left_out) == (0, ())
    assert f"which are no cases: {n}." in said(scenario)


@pytest.mark.parametrize("under", ["Accuracy,0.83\n", "\nAUC:,0.9\nSensibilidad,0.8\nF1 score,1\n"])
@pytest.mark.parametrize("repeats", [5, SAMPLE_ROWS])
def test_figures_typed_under_the_truth_are_no_class(load, under, repeats):
    assert kept(load(CLEAN + under)) == (TRUTH, SCORES)
    calls = "y,pred\n" + "1,1\n1,0\n0,0\n0,0\n" * repeats
    found, clean = load(calls + under).test, load(calls).test
    assert found.scores is None and found.measured[1] == clean.measured[1]


def test_a_footnote_is_found_far_down_a_sheet_that_starts_in_its_second_column(tmp_path):
    book = openpyxl.Workbook()
    cases = [[None, n, n % 2, n / 7] for n in range(SAMPLE_ROWS + 10)]
    for row in [None, "id", "label", "score"], *cases, [], [None, "Blank = not done"]:
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    source = load_scenario(tmp_path / "a.xlsx").source
    assert (source.rows_used, source.rows_skipped) == (len(cases), 0)


@pytest.mark.parametrize(
    "content",
    [
        with_identifiers() + "4,,\n",
        with_identifiers() + "4b,,\n",
        with_identifiers("Patient ") + "Patient 4,,\n",
        with_identifiers() + "not yet registered,,0.4\n",
        with_identifiers() + "not yet registered,1,\n",
        CLEAN + "pending,\n",
    ],
)
def test_a_last_case_with_no_truth_or_result_is_still_a_loss(load, content):
    scenario = load(content)
    assert kept(scenario) == (TRUTH, SCORES)
    assert scenario.source.rows_skipped == 1


@pytest.mark.parametrize(
    ("content", "request_", "words"),
    [
        ("", {}, "empty"),
        ("label,score\n", {}, "no rows"),
        ("0.9\n0.2\n", {}, "two columns"),
        (b"\x89PNG\r\n\x1a\n\x00\x81\x8d\x90", {}, "is an image"),
        (b"PK\x03\x04 cut short", {}, "cannot be read"),
        (b"PAR1 cut short", {}, "cannot be read"),
        (gzip.compress(CLEAN.encode(), mtime=0)[:-12], {}, "cannot be read"),
        ("Title\n\n" + CLEAN + "\n1,high\n0,low\n", {}, "Row 9: “high” in “score”.* 2"),
        (CLEAN + "0,0.1\n\n" * 3000 + "1,-inf\n", {}, "Row 6006: “-inf”"),
        (CLEAN + "1,1e999\n", {}, "Row 6"),
        (CLEAN + "1,0,9\n", {}, "Row 6 has more cells"),
        (CLEAN + "0,0.1\n" * 3000 + "1,0,9\n", {}, "Row 3006 has more cells"),
        ("label,score\n1,0,9\n0,0,2\n", {}, "Row 2 has more cells"),
        ('label,score,note\n1,0.9,"a\n0,0.2,b\n', {}, "Row 2 has a quotation"),
        ('y,score\n1,"1,234"\n0,987\n', {}, "decimals or thousands"),
        ("y,score,n\n1,0.9,1.5\n0,0.2,2\n", {}, "Row 2: “1.5” in “n” is not a whole"),
        ("y,score,n\n1,0.9,-1\n0,0.2,2\n", {}, "“-1”"),
        ("y,score,n\n1,0.9,0\n0,0.2,0\n", {}, "no cases"),
        ("y,pred,n\na,a,9e14\nb,b,9e14\nc,c,1\n", {}, "limit"),
        ("y,score\n1,90%\n0,20\n", {}, "mixes percentages"),
        ("y,score\n" + "1,90%\n" * 3000 + "0,35\n", {}, "Row 3002, “35”.*mixes percentages"),
        ("y,score\n" + "1,90\n" * 3000 + "0,35%\n", {}, "Row 3002, “35%”.*mixes percentages"),
        ("y;score\n1;1.250\n0;2\n", {}, "“1.250”.*decimals or thousands"),
        ("y\tscore\n1\t1.250\n0\t980\n", {}, "“1.250”.*decimals or thousands"),
        ("y,prob_a,prob_b\n1,0.1,0.9\n0,0.8,0.2\n", {}, "add up to 1.*--score"),
        ("y,pred,n\n0,0,45\n,1,10\n1,0,5\n,1,40\n", {}, "“y” is empty.*merged"),
        ("y,pa,pb,pc,pd,pe,pf,pg\n".replace(",p", ",p_") + "1" + ",0.9" * 7, {}, "Up to 6"),
        ("y,score\nleft,0.9\nright,0.2\n", {}, "positive.*“left”, “right”"),
        ("y,score\n1,0.9\n2,0.2\n", {}, "positive"),
        ("y,score\nNA,0.9\n1,\n", {}, "No row has"),
        (CLEAN, {"truth": "outcome"}, "“outcome”.*“label”, “score”"),
        (CLEAN, {"positive": "sick"}, "“sick”.*“0”, “1”"),
        (CLEAN, {"predicted": "score"}, "holds scores"),
        (CLEAN, {"truth": "label", "scores": ("label",)}, "used twice"),
        (CLEAN, {"sheet": "one"}, "no sheets"),
        ("y,age,marker\n1,40,0.5\n0,50,0.2\n", {}, "--score"),
        ("sick,smoker,score\n1,0,0.5\n0,1,0.2\n", {}, "--truth"),
        ("y,pred\ncat,3\ndog,4\nfox,5\n", {"predicted": "pred"}, "no label in common"),
    ],
    ids=lambda value: str(value)[:25],
)
def test_refusals_name_their_cause(load, content, request_, words):
    with pytest.raises(InputError, match=words):
        load(content, **request_)


def test_a_missing_file_and_an_empty_folder(tmp_path):
    with pytest.raises(InputError, match=r"missing\.csv"):
        load_scenario(tmp_path / "missing.csv")
    with pytest.raises(InputError, match="no Parquet"):
        load_scenario(tmp_path)


def test_users_text_never_becomes_sql(load):
    name, label = 's"); DROP TABLE x; --', "o'neil') \\ {x}"
    header = name.replace('"', '""')
    scenario = load(f'y,"{header}"\n{label},0.9\nb,0.2\n', scores=(name,), positive=label)
    assert (scenario.test.name, scenario.positive) == (name, label)


def test_models_share_their_cases(load):
    text = "y,old,new\n1,0.9,0.8\n0,0.2,\n0,0.3,0.1\n"
    scenario = load(text, scores=("NEW", "old"), lower_is_positive=True)
    new, old = scenario.tests
    assert (new.name, old.name) == ("new", "old")
    assert new.evidence.cases.overlaps(old.evidence.cases)
    assert old.evidence.values.tolist() == [0.9, 0.2, 0.3]
    assert old.evidence.lower_is_positive


@pytest.mark.parametrize(
    "text", ['y,pred,n\n1,1,"1,200"\n0,1,3\n', "y;pred;casos\n1;1;1.200\n0;1;3\n"]
)
def test_a_count_column_is_found_and_said(load, text):
    scenario = load(text)
    assert scenario.test.evidence.observed.counts == (1200, 0, 3, 0)
    assert "Each row stands for" in said(scenario)


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_a_workbook_opens_at_the_sheet_with_predictions(tmp_path):
    offset = [[], [None, "Ward 3"], *([None, *row] for row in ROWS)]
    other = [ROWS[0], [True, 1.234], [False, "0,5"]]
    notes_ = [["Made by", "Ana"], ["On", "Monday"]]
    path = workbook(tmp_path / "a.xlsx", empty=[], notes=notes_, data=offset, other=other)
    scenario = load_scenario(path)
    assert kept(scenario) == (TRUTH, SCORES)
    assert "“data”" in said(scenario)
    assert kept(load_scenario(path, Request(sheet="Other"))) == ([True, False], [1.234, 0.5])
    with pytest.raises(InputError, match=r"“third”.*“other”"):
        load_scenario(path, Request(sheet="third"))


def test_a_workbooks_bad_cell_is_named_by_its_row(tmp_path):
    path = workbook(tmp_path / "a.xlsx", data=[[], [], *ROWS, [], [1, "high"]])
    with pytest.raises(InputError, match="Row 9: “high”"):
        load_scenario(path)


def test_cells_merged_downwards_fill_their_rows(tmp_path):
    rows = [["y_true", "y_pred", "n"], [0, 0, 45], [None, 1, 10], [1, 0, 5], [None, 1, 40]]
    path = workbook(tmp_path / "a.xlsx", data=[[], *([None, *row] for row in rows)])
    book = openpyxl.load_workbook(path)
    for cells in ("B3:B4", "B5:B6", "A1:A9"):
        book.active.merge_cells(cells)
    book.save(path)
    assert load_scenario(path).test.evidence.observed.counts == (40, 5, 10, 45)


def test_a_stray_far_cell_is_refused_but_a_far_format_is_not(tmp_path):
    path = workbook(tmp_path / "a.xlsx", data=ROWS)
    book = openpyxl.load_workbook(path)
    book.active["CU900000"].number_format = "0.0"
    book.save(path)
    assert kept(load_scenario(path)) == (TRUTH, SCORES)
    book.active["CU900000"] = "x"
    book.save(path)
    with pytest.raises(InputError, match="column CU and row 900000"):
        load_scenario(path)


def test_an_opendocument_sheet(tmp_path):
    document, table = OpenDocumentSpreadsheet(), Table(name="data")
    for values in ROWS:
        row = TableRow(parent=table)
        for value in values:
            kind = (
                {"valuetype": "string"}
                if isinstance(value, str)
                else {"valuetype": "float", "value": value}
            )
            P(parent=TableCell(parent=row, **kind), text=str(value))
    document.spreadsheet.addElement(table)
    document.save(tmp_path / "a.ods")
    assert kept(load_scenario(tmp_path / "a.ods")) == (TRUTH, SCORES)


@pytest.mark.parametrize("kind", ["DOUBLE", "FLOAT", "DECIMAL(4, 2)", "VARCHAR"])
def test_parquet_of_any_numeric_type(tmp_path, kind):
    rows = "(true, 0.9), (false, 0.2), (true, 0.35), (NULL, 0.1), (true, NULL), (false, 0.6)"
    path = tmp_path / "a [1].parquet"
    duckdb.sql(f"SELECT y, s::{kind} AS score FROM (VALUES {rows}) t(y, s)").write_parquet(
        str(path)
    )
    scenario = load_scenario(path)
    assert kept(scenario) == (TRUTH, SCORES)
    assert scenario.source.rows_skipped == 2


def test_a_folder_of_parquet_parts_partitioned_by_label(tmp_path):
    table = duckdb.sql("SELECT i % 2 AS label, i / 10 AS score FROM range(10) t(i)")
    table.write_parquet(str(tmp_path / "out"), partition_by=["label"])
    (tmp_path / "out" / "_SUCCESS").touch()
    truth, scores = kept(load_scenario(tmp_path / "out"))
    assert sorted(np.compress(truth, scores)) == [0.1, 0.3, 0.5, 0.7, 0.9]


def test_progress_can_cancel(tmp_path):
    def cancel(_share):
        raise KeyboardInterrupt

    (tmp_path / "a.csv").write_text(CLEAN)
    with pytest.raises(KeyboardInterrupt):
        load_scenario(tmp_path / "a.csv", progress=cancel)


def test_no_temporary_copy_is_left(load, tmp_path, monkeypatch):
    (tmp_path / "temporary").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "temporary"))
    load(CLEAN)
    assert not list((tmp_path / "temporary").iterdir())


def test_the_real_example():
    scenario = real_example.load()
    observed = analyse(scenario).observed
    assert (observed.positives, observed.negatives) == (212, 357)
    assert 0.98 < analyse(scenario, 1)["roc_auc"].value < analyse(scenario, 0)["roc_auc"].value
    assert "Wolberg" in said(scenario)


def labels_read(tmp_path, written):
    path = tmp_path / "a.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, quoting=csv.QUOTE_ALL).writerows([("y", "pred"), *written])
    columns, _ = read_columns(open_table(path, Request(), unwatched), [0, 1], {}, unwatched)
    texts = ([each.spellings[code] for code in each.codes] for each in columns.values())
    return list(zip(*texts, strict=True))


@pytest.mark.parametrize("late", [False, True])
def test_numbered_classes_are_not_confused_with_what_reads_as_the_same_number(tmp_path, late):
    odd = ["", "07", "+7", "-7", "7.", ".7", "7.2", "9.9", "1e1", "1_0", "0x7", "-0", "100", "٧"]
    numbered = [(str(n % 99), str(n % 31)) for n in range(SAMPLE_ROWS if late else 500)]
    written = numbered + [(text, "99") for text in odd] + [("99", text) for text in odd]
    assert labels_read(tmp_path, written) == written


def test_duckdb_reads_no_other_short_text_as_a_number_of_as_many_digits():
    """The quick reading of numbered classes rests on it."""
    letters = "(SELECT chr(n::INT) FROM range(2048) t(n))"  # all that take one or two bytes
    texts = f"SELECT a || b t FROM {letters} x(a), (FROM {letters} LIMIT 128) y(b) UNION {letters}"
    plain = "strlen(t) = 1 + (try_cast(t AS TINYINT) > 9)::TINYINT"
    found = duckdb.sql(f"SELECT t, t::TINYINT n FROM ({texts}) WHERE {plain} ORDER BY n")
    assert found.fetchall() == [(str(n), n) for n in range(100)]


def test_labels_that_come_late_in_either_column(tmp_path):
    written = [("cat", "cat")] * SAMPLE_ROWS + [("dog", "it's"), ("", "dog"), ("ñu", "cat")]
    assert labels_read(tmp_path, written) == written


@pytest.mark.parametrize("late", [9000, 100_000])
def test_identifiers_that_come_late_are_refused_by_their_column(tmp_path, late):
    written = [("cat", "cat")] * SAMPLE_ROWS + [("dog", f"p{n}") for n in range(late)]
    with pytest.raises(InputError, match="“pred” has more than 2,000 different values"):
        labels_read(tmp_path, written)
