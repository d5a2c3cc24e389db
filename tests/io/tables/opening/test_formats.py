"""Each format gives what the same table gives as CSV, and one that is not read is named."""

import bz2
import gzip
import io
import json
import lzma
import pickle
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import duckdb
import numpy as np
import openpyxl
import pytest
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow

from metricsgui.io.tables.opening import limits
from metricsgui.io.tables.opening.table import SAMPLE_ROWS
from metricsgui.model import InputError
from metricsgui.model.evidence.dataset import unwatched

LABELS, SCORES = [1, 0, 1, 0], [0.9, 0.2, 0.35, 0.6]
PAIRS = list(zip(LABELS, SCORES, strict=True))
RECORDS = [{"label": label, "score": score} for label, score in PAIRS]
LINES = "".join(json.dumps(record) + "\n" for record in RECORDS)
CSV = "label,score\n" + "".join(f"{label},{score}\n" for label, score in PAIRS)
COLUMNS = {"label": LABELS, "score": SCORES}
ARROW = Path(__file__).parent / "arrow"  # written by pyarrow and Polars, from these four cases
ARFF = """% a comment
@RELATION 'a run'
@attribute 'a note' string
@attribute label {no,yes}
@attribute score numeric
@data
'it\\'s, long',yes,0.9
% another
?, no, 0.2
{1 yes, 2 0.35}
{0 "x y",2 0.6}
"""


def saved(save, *arrays, **named):
    file = io.BytesIO()
    save(file, *arrays, **named)
    return file.getvalue()


def zipped(*names):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name in names:
            archive.writestr(name, CSV)
    return file.getvalue()


def parquet(tmp_path, sql):
    duckdb.sql(sql).write_parquet(str(tmp_path / "made.parquet"))
    return (tmp_path / "made.parquet").read_bytes()


SAME_TABLE = {
    "lines": LINES,
    "lines with a mark": LINES.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
    "lines in UTF-16": LINES.encode("utf-16"),
    "lines gzipped": gzip.compress(LINES.encode()),
    "lines with an odd byte": LINES.encode().replace(b"}", b', "note": "\x81"}', 1),
    "records": json.dumps(RECORDS, indent=2),
    "lists": json.dumps({"model": "forest", "classes": [0, 1], **COLUMNS}),
    "columns": json.dumps({name: dict(enumerate(values)) for name, values in COLUMNS.items()}),
    "index": json.dumps(dict(enumerate(RECORDS))),
    "named index": json.dumps(dict(zip("abcd", RECORDS, strict=True))),
    "split": json.dumps({"columns": list(COLUMNS), "index": [0, 1, 2, 3], "data": PAIRS}),
    "table": json.dumps({"schema": {"fields": [{"name": "label"}]}, "data": RECORDS}),
    "values": json.dumps(PAIRS),
    "wrapped": json.dumps({"accuracy": 0.5, "predictions": RECORDS}),
    "npz": saved(np.savez, **COLUMNS, images=np.zeros((4, 2, 2)), history=[1, 2]),
    "rows under a header": json.dumps([["label", "score"], *PAIRS]),
    "npz with the truth as classes": saved(np.savez, classes=LABELS, score=SCORES),
    "npz in single precision": saved(
        np.savez_compressed, label=np.array(LABELS, bool), score=np.array([SCORES], ">f4").T
    ),
    "npz one-hot": saved(np.savez, y_true=np.eye(2)[LABELS], score=SCORES, config={"a": 1}),
    "npy": saved(np.save, np.array(PAIRS)),
    "npy with fields": saved(np.save, np.array(PAIRS, [("label", "i1"), ("score", "f8")])),
    "arff": ARFF,
    "odd bytes": b"label,score,note\n1,0.9,\x81\n0,0.2,\x00\n1,0.35,\xff\n0,0.6,\xc3\xa9\n",
    "orange": "label\tscore\n0 1\tcontinuous\nclass\tmeta\n" + CSV[12:].replace(",", "\t"),
    "orange, short": "label\tscore\nd\tc\n\t\n" + CSV[12:].replace(",", "\t"),
    "markdown": "|label|score|\n|--|--:|\n" + "".join(f"| {a} | {b} |\n" for a, b in PAIRS),
    "under a long rule": f"{'-' * 100} Results\n{CSV}",
    "a word like a tar file's": f"{'a' * 255}ajustar el corte\n{CSV}",
    **{
        f"a first column called {name}": f"{name},label,score\n"
        + "".join(f"x,{a},{b}\n" for a, b in PAIRS)
        for name in ("PAR1", "FEA10")
    },
    **{path.name: path.read_bytes() for path in sorted(ARROW.iterdir())},
}


@pytest.mark.parametrize("name", SAME_TABLE)
def test_the_same_table_in_each_format(load, name):
    scenario = load(SAME_TABLE[name], "misnamed.xlsx")
    scores = scenario.test.evidence
    assert (scores.cases.truth.tolist(), scores.values.tolist()) == (LABELS, SCORES)
    assert scenario.source.rows_skipped == 0


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (gzip.compress(b"RDX3\nX\n\0\0\0\3"), "R data.*write.csv"),
        (bz2.compress(b"RDX2\nX\n\0\0\0\2"), "R data"),
        (lzma.compress(b"X\n\0\0\0\3\0\4"), "R data"),
        (b"X\n\0\0\0\2\0\4", "R data"),
        (pickle.dumps(RECORDS), "pickle.*to_csv"),
        (zipped("model/data.pkl"), "pickle"),
        (saved(np.savez, label=np.array(["a", None]), score=[1, 2]), "“label”.*pickle"),
        (bytes(12) + b"\xc2\xea\x81\x60", "SAS"),
        (b"\x89HDF\r\n\x1a\n", "HDF5"),
        (b"SQLite format 3\0", "SQLite"),
        (b"%PDF-1.7", "PDF"),
        (b"FEA1\0\0\0\0", "Feather's first"),
        (tarfile.TarInfo("a.csv").tobuf(tarfile.GNU_FORMAT), "Unpack"),
        (tarfile.TarInfo("a.csv").tobuf(tarfile.USTAR_FORMAT), "Unpack"),
        (b"\xff\xd8\xff\xe0", "image"),
        (b"<html><table>", "web page"),
        (zipped("a.csv"), "Unpack"),
        (lzma.compress(CSV.encode()), "Unpack"),
        (bytes(range(256)), "any format"),
        (LINES + '{"label": 1,\n', "line 5"),
        ('{"accuracy": 0.9}', "not one table"),
        (json.dumps({"train": COLUMNS, "test": COLUMNS}), "not one table"),
        ('{"label": [1, 0, 1], "score": [0.9, 0.2]}', "same length"),
        (ARFF + "yes,0.1\n", "Row 12"),
        ((ARROW / "lz4.feather").read_bytes()[:-40], "cannot be read"),
        (saved(np.save, np.zeros((9, 2)))[:-9], "cannot be read"),
        (b"$FL2 cut short", "cannot be read"),
        (b"<stata_dta> cut short", "cannot be read"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_what_cannot_be_read_is_named(load, content, words):
    with pytest.raises(InputError, match=words):
        load(content)


def test_a_gzipped_file_is_measured_before_it_is_held_in_memory(opened, monkeypatch):
    arrays = saved(np.savez, y=[1, 0], p=[0.9, 0.2])
    monkeypatch.setattr(limits, "MAX_GUNZIPPED", len(arrays))
    assert len(opened(gzip.compress(arrays)).columns) == 2
    monkeypatch.setattr(limits, "MAX_GUNZIPPED", len(arrays) - 1)
    with pytest.raises(InputError, match="Unpack it first"):
        opened(gzip.compress(arrays))


def test_an_odd_byte_leaves_the_other_accents_whole(opened, rows_of):
    content = ("y,p,note\n" + "sí,0.9,\n" * SAMPLE_ROWS).encode() + b"s\xed,0.3,\x81\n"
    assert {row[0] for row in rows_of(opened(content))} == {"sí"}


def test_a_key_or_a_decimal_may_come_late_in_json(opened, rows_of):
    table = opened('{"y": 1, "p": 1}\n' * 30_000 + '{"y": "NA", "p": 0.5, "more": {"a": true}}')
    assert table.names == ["y", "p", "more.a"]
    assert rows_of(table)[-2:] == [["1", "1.0", ""], ["NA", "0.5", "true"]]


@pytest.mark.parametrize("start", ["", "x"])  # for one of them, the error is cut inside a letter
def test_a_bad_row_far_down_is_named_however_long_it_is(opened, start):
    table = opened("y,p\n" + "1,0.5\n" * 300_000 + start + "é" * 3000 + ",0.3,4\n")
    with pytest.raises(InputError, match="more cells"):
        table.fetch("SELECT strlen(c1) FROM rows()", unwatched)


def test_a_float32_is_read_as_its_text_however_long_the_table(opened, tmp_path, monkeypatch):
    random = np.random.default_rng(0)
    sizes = np.exp(random.uniform(-25, 12, 50_000)) * random.choice([-1, 1], 50_000)
    halfway, odd = np.arange(20_000) / 8192, [0.35, 1e30, np.inf, -np.inf]
    np.savetxt(tmp_path / "p.csv", np.concatenate([odd, halfway, sizes, sizes.round(3)]))
    content = parquet(tmp_path, f"SELECT #1::FLOAT AS p FROM '{tmp_path / 'p.csv'}'")
    short = opened(content)
    monkeypatch.setattr("metricsgui.io.tables.opening.typed.columns._ROWS_PER_FLOAT", 0)
    long = opened(content)
    texts, rounded = (each.fetch("FROM rows()", unwatched)[0] for each in (short, long))
    assert long.relation != short.relation
    assert rounded[0] == 0.35
    assert np.array_equal(rounded, texts)


def test_lists_and_vectors_become_text(opened, tmp_path):
    vector = "{{type: {}::TINYINT, size: {}, indices: {}, values: {}::DOUBLE[]}}".format
    dense, sparse = vector(1, "NULL", "NULL", [0.19, 0.81]), vector(0, 2, [1], [1])
    sql = f"FROM (VALUES ([0.19, 0.81]::FLOAT[], {dense}), ([0, 1], {sparse}))"
    expected = ["[0.19, 0.81]", "[0.0, 1.0]"]
    assert opened(parquet(tmp_path, sql)).columns == [expected, expected]
    rows = [[0.19, 0.81], [0.0, 1.0]]
    assert opened(saved(np.savez, y=[1, 0], p=np.array(rows, "f4"))).columns[1] == expected
    for records in (rows, [{"type": 1, "values": row} for row in rows]):
        assert opened(json.dumps([{"y": 1, "p": each} for each in records])).columns[1] == expected


@pytest.mark.parametrize(
    ("top", "names"), [([["biopsy", "scan"]], ["biopsy", "scan"]), ([], ["#1", "#2"])]
)
def test_a_header_among_json_rows_is_no_case(opened, top, names):
    rows = [["cat", "dog"], ["dog", "dog"], ["cat", "cat"]]
    table = opened(json.dumps(top + rows))
    assert (table.names, table.sample) == (names, rows)


def test_an_arrays_columns_follow_the_classes_saved_with_it(opened):
    content = saved(np.savez, y=["b", "a"], p=[[0.9, 0.1], [0.2, 0.8]], classes=["b", "a"])
    assert opened(content).columns[1] == ["[0.1, 0.9]", "[0.8, 0.2]"]


@pytest.mark.parametrize("order", [(), ("low", "mid", "high"), ("high", "mid", "low")])
def test_saved_classes_say_whose_each_score_is_whatever_their_rank(load, order):
    classes = np.array(["low", "mid", "high"])
    stated = np.eye(3)[[0, 1, 2, 2]] * 0.7 + 0.1
    content = saved(np.savez, y=classes[[0, 1, 2, 2]], prob=stated, classes=classes)
    assert load(content, order=order).multiclass.counts.trace() == 4


def test_saved_classes_say_which_score_is_the_positive_ones(load):
    classes, stated = np.array(["not detected", "detected"]), np.c_[1 - np.array(SCORES), SCORES]
    content = saved(np.savez, y=classes[LABELS], prob=stated, classes=classes)
    assert load(content).test.scores.values.tolist() == SCORES


def test_saved_classes_that_count_from_1_are_no_places(load):
    content = saved(np.savez, y=[1, 2], prob=[[0.8, 0.1, 0.1], [0.1, 0.8, 0.1]], classes=[1, 2, 3])
    with pytest.raises(InputError, match="do not pair up"):
        load(content)


@pytest.mark.parametrize("kind", ["DECIMAL(9, 3)", "FLOAT", "DOUBLE"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_typed_number_has_no_thousands_point(load, tmp_path, kind, pack):
    rows = "(1, 1, 12), (0, 0, 25), (1, 0, 3), (0, 1, 4)"
    sql = f"SELECT label, pred, n::{kind} AS n FROM (VALUES {rows}) t(label, pred, n)"
    scenario = load(pack(parquet(tmp_path, sql)), count="n")
    assert scenario.test.evidence.observed.counts == (12, 3, 4, 25)


def test_rows_hidden_in_a_workbook_are_counted(opened, said):
    book = openpyxl.Workbook()
    for row in [list(COLUMNS), *PAIRS]:
        book.active.append(row)
    assert said(opened(saved(book.save))) == ""
    for row in (3, 4, 9):  # the last is empty
        book.active.row_dimensions[row].hidden = True
    table = opened(saved(book.save))
    assert "like the others: 2." in said(table)
    assert len(table.sample) == 4


def test_rows_hidden_in_an_opendocument_sheet_are_counted(opened, said):
    document, sheet = OpenDocumentSpreadsheet(), Table(name="data")
    for values, visibility in zip(PAIRS, ["visible", "filter"] * 2, strict=True):
        row = TableRow(parent=sheet, visibility=visibility)
        for value in values:
            TableCell(parent=row, valuetype="float", value=value)
    document.spreadsheet.addElement(sheet)
    assert "like the others: 2." in said(opened(saved(document.save)))


@pytest.mark.parametrize(
    ("content", "rows"),
    [(CSV.encode(), 4), ((CSV + "0,0.1\n" * 3000).encode(), 3004), (LINES.encode(), 4)],
    ids=["short", "long", "lines"],
)
def test_standard_input_and_output(tmp_path, content, rows):
    command = [sys.executable, "-m", "metricsgui", "report", "-", "--output", "-"]
    done = subprocess.run(
        [*command, "--format", "json"], input=content, capture_output=True, cwd=tmp_path, check=True
    )
    assert json.loads(done.stdout)["rows"]["used"] == rows
    assert not list(tmp_path.iterdir())


def test_a_csv_imports_no_other_formats_library(tmp_path):
    (tmp_path / "a.csv").write_text(CSV)
    program = (
        "import sys; from metricsgui.cli import main; main(['report', 'a.csv']); "
        "sys.exit(bool({'pyreadstat', 'python_calamine'} & set(sys.modules)))"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, b"")
