"""Excel and OpenDocument workbooks."""

import zipfile
from collections.abc import Iterator
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from metricsgui.io.tables import limits
from metricsgui.io.tables.database import Progress
from metricsgui.io.tables.records import RecordTable
from metricsgui.io.tables.request import Request
from metricsgui.io.tables.table import Table, unreadable
from metricsgui.model import InputError
from metricsgui.model.messages import Notice
from metricsgui.text.multiclass import listed


def open_workbook(path: Path, request: Request, progress: Progress) -> Table:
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
) -> Table:
    """The first with names of predictions in its header, or else the first with a table."""
    first: Table | None = None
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
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)

    def records(progress: Progress) -> Iterator[list[str]]:
        for index, row in enumerate(sheet.iter_rows() if sheet.height else ()):
            if not index % 1024:
                progress(index / sheet.height)
            yield [_text(value) for value in row]

    table = RecordTable(title, records, request, progress, commas=False)
    table.sheet = name
    return table


def _text(value: object) -> str:
    if not isinstance(value, float):
        return str(value)
    text = repr(value).removesuffix(".0")
    # With three decimals, it could be taken for thousands beside typed decimal commas.
    return f"{text}0" if text[-4:-3] == "." and abs(value) >= 1 else text
