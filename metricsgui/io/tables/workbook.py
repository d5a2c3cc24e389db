"""Excel and OpenDocument workbooks."""

import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from metricsgui.io.tables import limits
from metricsgui.io.tables.database import Progress
from metricsgui.io.tables.records import RecordTable
from metricsgui.io.tables.request import Request
from metricsgui.io.tables.table import OpenTable, unreadable
from metricsgui.model import InputError
from metricsgui.model.base.messages import Notice
from metricsgui.text.multiclass import listed

_FILLED_CELL = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,7})"[^<>]*(?<!/)>')
_SMALL_SHEET = 10**7  # bytes
_SMALL_SHEET_CELLS = 10**7  # of which a small sheet fills under a twentieth


def open_workbook(path: Path, request: Request, progress: Progress) -> OpenTable:
    try:
        _check_size(path)
        with CalamineWorkbook.from_path(path) as book:
            sheets = [s for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
            sheets.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
            names = [sheet.name for sheet in sheets]
            table = _best_sheet(book, _asked_for(names, request), path.name, request, progress)
    except (CalamineError, zipfile.BadZipFile) as error:
        raise unreadable(path.name, error) from error
    table.sheets = tuple(names)
    if len(names) > 1:
        table.notes.append(Notice("Read from the sheet “{sheet}”.", {"sheet": table.sheet or ""}))
    return table


def _check_size(path: Path) -> None:
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            if sum(part.file_size for part in archive.infolist()) > limits.MAX_WORKBOOK_BYTES:
                raise InputError("The workbook holds more than 2 GB. Save the sheet as CSV.")
            for part in archive.infolist():
                if part.filename.startswith("xl/worksheets/") and part.file_size < _SMALL_SHEET:
                    _check_extent(_FILLED_CELL.findall(archive.read(part)))


def _check_extent(filled: list[tuple[bytes, bytes]]) -> None:
    """Calamine gives memory to every cell up to the furthest, even if the rest are empty."""
    column = max({letters for letters, _ in filled}, key=lambda c: (len(c), c), default=b"A")
    row = max((int(digits) for _, digits in filled), default=0)
    width = sum((letter - ord("@")) * 26**place for place, letter in enumerate(column[::-1]))
    if width * row > _SMALL_SHEET_CELLS:
        raise InputError(
            "A sheet is nearly empty, but reaches column {column} and row {row}. Delete the "
            "stray cells, or save the table as CSV.",
            column=column.decode(),
            row=row,
        )


def _asked_for(names: list[str], request: Request) -> list[str]:
    if request.sheet is None:
        return names
    found = [name for name in names if name.casefold() == request.sheet.casefold()]
    if not found:
        raise InputError(
            "There is no sheet “{sheet}”. The sheets are {sheets}.",
            sheet=request.sheet,
            sheets=listed(names, 20),
        )
    return found


def _best_sheet(
    book: CalamineWorkbook, names: list[str], title: str, request: Request, progress: Progress
) -> OpenTable:
    """The first with names of predictions in its header, or else the first with a table."""
    first: OpenTable | None = None
    refusal = InputError("“{name}” is empty.", name=title)
    for name in names:
        try:
            table = _open_sheet(book, name, title, request, progress)
        except InputError as error:
            refusal = error if name == names[0] else refusal
            continue
        if table.recognised:
            return table
        first = first or table
    if first is None:
        raise refusal
    return first


def _open_sheet(
    book: CalamineWorkbook, name: str, title: str, request: Request, progress: Progress
) -> RecordTable:
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        merged = sheet.merged_cell_ranges
    except MergedCellsNotSupported:
        sheet, merged = book.get_sheet_by_name(name, load_merged_cells=False), []
    # A cell merged downwards, as pandas writes a group's name, belongs to each of its rows.
    spans = defaultdict(list)
    for (top, left), (bottom, _) in merged:
        if sheet.start and 0 <= left - sheet.start[1] < sheet.width:
            spans[top].append((left - sheet.start[1], bottom))

    def records(progress: Progress) -> Iterator[list[str]]:
        held: dict[int, tuple[str, int]] = {}
        for index, row in enumerate(sheet.iter_rows() if sheet.height else ()):
            if not index % 1024:
                progress(index / sheet.height)
            texts = [_text(value) for value in row]
            for column, bottom in spans.get(index, ()):
                held[column] = texts[column], bottom
            for column, (text, bottom) in held.items():
                if index <= bottom and any(texts):
                    texts[column] = text
            yield texts

    table = RecordTable(title, records, request, progress, separator="")
    table.sheet = name
    return table


def _text(value: object) -> str:
    if not isinstance(value, float):
        return str(value)
    text = repr(value).removesuffix(".0")
    # With three decimals, it could be taken for thousands beside typed decimal commas.
    return f"{text}0" if text[-4:-3] == "." and abs(value) >= 1 else text
