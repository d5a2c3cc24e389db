"""A stray cell costs no memory, and damage gives a sentence, in every kind of workbook."""

import random
import struct
import subprocess
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pytest

from metricsgui.io.tables.load import load_scenario
from metricsgui.io.tables.request import Request
from metricsgui.model import InputError
from metricsgui.text.evidence import notes

SAVED = Path(__file__).parent / "workbooks"
ROWS = [["label", "score"], [1, 0.9], [0, 0.2], [1, 0.35], [0, 0.6]]
LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
CAPPED = """
import resource, sys
from pathlib import Path
from metricsgui.io.tables import request
from metricsgui.io.tables.opening import failures, formats
from metricsgui.io.tables.opening import workbook
size = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (size + 200 * 2**20,) * 2)
for name in sys.argv[1:]:
    try:
        with failures.reading(name):
            print(formats.open_table(Path(name), request.Request(), lambda share: None).sheet)
    except ValueError as error:
        print(error)
"""
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs RLIMIT_AS")


def zipped(path, parts):
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return path


def excel(path, book, sheets, suffix):
    def links(*targets):
        each = (f'<Relationship Id="r{n}" Type="{LINKS}/{kind}" Target="{to}"/>'
                for n, (kind, to) in enumerate(targets))  # fmt: skip
        return f"<Relationships>{''.join(each)}</Relationships>"

    names = [f"worksheets/s{n}.{suffix}" for n in range(len(sheets))]
    parts = {
        "_rels/.rels": links(("officeDocument", f"xl/workbook.{suffix}")),
        f"xl/workbook.{suffix}": book,
        f"xl/_rels/workbook.{suffix}.rels": links(*(("worksheet", name) for name in names)),
    }
    return zipped(path, parts | {f"xl/{n}": s for n, s in zip(names, sheets, strict=True)})


def xlsx(path, after="", **sheets):
    listed = "".join(f'<sheet name="{name}" r:id="r{n}"/>' for n, name in enumerate(sheets))
    book = f'<workbook xmlns:r="{LINKS}"><sheets>{listed}</sheets></workbook>'
    xml = [f"<worksheet><sheetData>{s}</sheetData>{after}</worksheet>" for s in sheets.values()]
    return excel(path, book, xml, "xml")


def xlsx_rows(rows=ROWS):
    def cell(address, value):
        kind = ' t="str"' if isinstance(value, str) else ""
        return f'<c r="{address}"{kind}><v>{value}</v></c>'

    return "".join(
        f'<row r="{n}">{cell(f"A{n}", a)}{cell(f"B{n}", b)}</row>'
        for n, (a, b) in enumerate(rows, 1)
    )


def record(kind, body=b""):
    return (
        bytes([kind] if kind < 128 else [kind & 127 | 128, kind >> 7]) + bytes([len(body)]) + body
    )


def wide(text):
    return struct.pack("<I", len(text)) + text.encode("utf-16-le")


def xlsb(path, **sheets):
    """Each sheet is a list of (row, column, value)."""

    def cell(row, column, value):
        kind, body = (6, wide(value)) if isinstance(value, str) else (5, struct.pack("<d", value))
        start = record(0, struct.pack("<I", row) + bytes(13))
        return start + record(kind, struct.pack("<II", column, 0) + body)

    listed = (record(156, bytes(8) + wide(f"r{n}") + wide(name)) for n, name in enumerate(sheets))
    book = b"".join(listed) + record(144) + record(157) + record(132)
    end = record(146) + record(130)
    top = record(129) + record(148, bytes(16)) + record(145)
    parts = [top + b"".join(cell(*c) for c in cells) + end for cells in sheets.values()]
    return excel(path, book, parts, "bin")


XLSB_CELLS = [(r, c, value) for r, row in enumerate(ROWS) for c, value in enumerate(row)]


def ods(path, **sheets):
    tables = "".join(f'<table:table table:name="{n}">{s}</table:table>' for n, s in sheets.items())
    parts = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest/>",
        "content.xml": f"<office:spreadsheet>{tables}</office:spreadsheet>",
    }
    return zipped(path, parts)


def ods_row(values, rows=1, columns=1):
    def cell(value):
        kind = "string-value" if isinstance(value, str) else "value"
        filled = "" if value is None else f'office:{kind}="{value}"'
        return f'<table:table-cell table:number-columns-repeated="{columns}" {filled}/>'

    cells = "".join(map(cell, values))
    return f'<table:table-row table:number-rows-repeated="{rows}">{cells}</table:table-row>'


ODS_ROWS = "".join(map(ods_row, ROWS))
ODS_STRAY = ods_row([None], rows=90_000) + ods_row([None, 1], columns=500)
XLSX_STRAYS = [
    '<row r="900000"><c r="CU900000"><v>1</v></c></row>',
    '<row r="900000"><c t="n" r="CU900000"><v>1</v></c></row>',
    "<row r='900000'><c\n r = 'cu900000'><v>1</v></c></row>",
    '<row r="900000">' + "<c/>" * 98 + "<c><v>1</v></c></row>",
    '<x:row xmlns:x="x" r="900000"><x:c r="CU900000"><x:v>1</x:v></x:c></x:row>',
]


def opened_under_a_cap(*paths):
    done = subprocess.run([sys.executable, "-c", CAPPED, *paths], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    answers = done.stdout.splitlines()
    assert len(answers) == len(paths)
    return answers


@linux_only
def test_a_stray_cell_is_refused_by_name_in_little_memory(tmp_path):
    long = xlsx_rows(ROWS + ROWS[1:] * 37_500) + XLSX_STRAYS[0]
    paths = [
        *(xlsx(tmp_path / f"{n}.xlsx", data=xlsx_rows() + s) for n, s in enumerate(XLSX_STRAYS)),
        xlsx(tmp_path / "long.xlsx", data=long),
        xlsb(tmp_path / "a.xlsb", data=[*XLSB_CELLS, (899_999, 98, 1)]),
    ]
    repeated = ods(tmp_path / "a.ods", data=ODS_ROWS + ods_row([1], rows=900_000, columns=99))
    *answers, of_repeated, of_saved = opened_under_a_cap(*paths, repeated, SAVED / "stray_cell.ods")
    for answer in answers:
        assert "“data” holds few cells, but reaches column CU and row 900000" in answer
    assert "column CU and row 900005" in of_repeated
    assert "column ALM and row 99032" in of_saved


@pytest.fixture
def with_stray_notes(tmp_path):
    return [
        xlsx(tmp_path / "a.xlsx", notes=XLSX_STRAYS[0], data=xlsx_rows()),
        xlsb(tmp_path / "a.xlsb", notes=[(0, 0, 1), (899_999, 98, 1)], data=XLSB_CELLS),
        ods(tmp_path / "a.ods", notes=ods_row([1]) + ODS_STRAY, data=ODS_ROWS, more=ODS_STRAY),
        SAVED / "stray_notes.xls",
    ]


def test_another_sheets_stray_cell_changes_no_value(with_stray_notes):
    for path in with_stray_notes:
        scenario = load_scenario(path)
        assert scenario.test.evidence.values.tolist() == [0.9, 0.2, 0.35, 0.6]
        assert "“notes” was not read" in " ".join(notes(scenario))
        with pytest.raises(InputError, match="“notes” holds few cells"):
            load_scenario(path, Request(sheet="notes"))
    assert load_scenario(SAVED / "stray_other_sheet.xlsx").source.rows_used == 30


@linux_only
def test_what_holds_no_values_takes_no_memory(with_stray_notes, tmp_path):
    merged = '<mergeCells><mergeCell ref="B6:XFD1048576"/></mergeCells>'
    paths = [
        *with_stray_notes,
        xlsx(tmp_path / "merged.xlsx", after=merged, data=xlsx_rows()),
        ods(tmp_path / "padded.ods", data=ODS_ROWS + ods_row([None], 1_048_000, 16_384)),
    ]
    assert set(opened_under_a_cap(*paths)) == {"data"}


def test_a_later_sheet_does_not_stand_in_for_a_table_with_a_stray_cell(tmp_path):
    path = xlsx(tmp_path / "a.xlsx", new=xlsx_rows() + XLSX_STRAYS[0], old=xlsx_rows())
    with pytest.raises(InputError, match="“new” holds few cells"):
        load_scenario(path)
    assert load_scenario(path, Request(sheet="old")).source.rows_used == 4


def test_a_damaged_archive_gives_a_sentence():
    with pytest.raises(InputError, match=r"“damaged.xlsx” cannot be read: it is damaged"):
        load_scenario(SAVED / "damaged.xlsx")


@pytest.mark.parametrize("days", [1e300, -1e18])
def test_a_duration_beyond_any_calendar_gives_only_a_sentence(tmp_path, capfd, days):
    book = openpyxl.Workbook()
    for row in ROWS:
        book.active.append([*row, days])
    book.active["C2"].number_format = "[h]:mm:ss"
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(InputError, match="damaged"):
        load_scenario(tmp_path / "a.xlsx")
    assert not capfd.readouterr().err


def test_a_full_sheet_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("metricsgui.io.tables.opening.limits.MAX_SHEET_CELLS", 9)
    with pytest.raises(InputError, match="“data” spans more than 9 cells"):
        load_scenario(xlsx(tmp_path / "a.xlsx", data=xlsx_rows()))


def damaged_copies(path, folder, count):
    """Bytes changed in the file itself or, where a checksum would notice, in one of its parts."""
    chance = random.Random(path.suffix)

    def damaged(content):
        content = bytearray(content)
        for _ in range(chance.randint(1, 4)):
            at = chance.choice([at for at, byte in enumerate(content) if byte not in (0, 255)])
            content[at] = chance.choice([0, 1, 57, 255, chance.randrange(256)])
        return bytes(content)

    for number in range(count):
        copy = folder / f"{number}{path.suffix}"
        if path.suffix == ".xls" or number % 3 == 0:
            copy.write_bytes(damaged(path.read_bytes()))
        else:
            with ZipFile(path) as archive:
                parts = {name: archive.read(name) for name in archive.namelist()}
            name = chance.choice(list(parts))
            zipped(copy, parts | {name: damaged(parts[name])})
        yield copy


@linux_only
def test_random_damage_gives_no_traceback_panic_or_abort(with_stray_notes, tmp_path):
    copies = [copy for path in with_stray_notes for copy in damaged_copies(path, tmp_path, 100)]
    answers = opened_under_a_cap(*copies)
    assert sum("is damaged" in answer for answer in answers) > 100
