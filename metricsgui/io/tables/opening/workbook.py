"""Excel and OpenDocument workbooks."""

from collections import defaultdict
from collections.abc import Iterator

from metricsgui.io.tables.opening import failures
from metricsgui.io.tables.opening.book import Book
from metricsgui.io.tables.opening.content import Content
from metricsgui.io.tables.opening.records import RecordTable
from metricsgui.io.tables.opening.table import OpenTable, typed_text
from metricsgui.io.tables.request import Request
from metricsgui.model import InputError
from metricsgui.model.base.messages import Notice
from metricsgui.model.evidence.dataset import Progress
from metricsgui.text.blanks import Count
from metricsgui.text.lists import listed

_FEW_CELLS = 50  # a note, not a table of cases


def open_workbook(content: Content, request: Request, progress: Progress) -> OpenTable:
    book = Book(content, progress)
    names = book.sheet_names
    table = _best_sheet(book, _asked_for(names, request), content.title, request, progress)
    table.sheets = tuple(names)
    if len(names) > 1:
        table.notes.append(
            Notice("Read from the sheet “{sheet}”.", {"sheet": table.sheet or ""}, treatment=True)
        )
    if hidden := book.extent(table.sheet or "").hidden:
        table.notes.append(
            Notice(
                "Rows hidden in the sheet, by a filter or by hand, were read like the others: "
                "{rows}. To leave them out, filter here too (--where).",
                {"rows": Count(hidden)},
            )
        )
    return table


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
    book: Book, names: list[str], title: str, request: Request, progress: Progress
) -> OpenTable:
    """The first with names of predictions in its header, or else the first with a table."""
    first: RecordTable | None = None
    refusal = failures.empty(title)
    unread: list[str] = []
    for name in names:
        try:
            if book.extent(name).is_hollow:
                unread.append(name)
                continue
            table = _open_sheet(book, name, title, request, progress)
        except InputError as error:
            refusal = error if name == names[0] else refusal
            continue
        if table.recognised:
            first = table
            break
        first = first or table
    cells = book.extent(first.sheet).cells if first and first.sheet else 0
    for name in unread:
        if book.extent(name).cells >= min(_FEW_CELLS, cells):  # it may be the one that was meant
            book.extent(name).check(name)
    if first is None:
        raise refusal
    first.notes += [
        Notice("The sheet “{sheet}” was not read: it has stray cells.", {"sheet": name})
        for name in unread
    ]
    return first


def _open_sheet(
    book: Book, name: str, title: str, request: Request, progress: Progress
) -> RecordTable:
    sheet, merged = book.sheet(name)
    # A cell merged downwards, as pandas writes a group's name, belongs to each of its rows.
    spans = defaultdict(list)
    for (top, left), (bottom, _) in merged:
        if sheet.start and 0 <= left - sheet.start[1] < sheet.width:
            spans[top].append((left - sheet.start[1], bottom))

    def records(progress: Progress) -> Iterator[list[str]]:
        held: dict[int, tuple[str, int]] = {}
        for index, row in enumerate(book.rows(sheet)):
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
    return typed_text(value) if isinstance(value, float) else str(value)
