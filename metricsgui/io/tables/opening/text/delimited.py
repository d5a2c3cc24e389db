"""CSV, TSV and other delimited text."""

import csv
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import IO

from metricsgui.io.encoding import is_utf_16, text_stream
from metricsgui.io.tables.opening import limits, temporary
from metricsgui.io.tables.opening.content import HEAD, Content
from metricsgui.io.tables.opening.database import can_name
from metricsgui.io.tables.opening.irregular import stray_quote
from metricsgui.io.tables.opening.records import RecordTable
from metricsgui.io.tables.opening.table import OpenTable
from metricsgui.io.tables.opening.text.printed import as_delimited
from metricsgui.io.tables.opening.text.spills import refuse_spilt_commas
from metricsgui.io.tables.request import Request
from metricsgui.model import InputError
from metricsgui.model.evidence.dataset import Progress
from metricsgui.text import numbers

_SEPARATORS = "\t;|, "  # on a tie the first wins: commas are also decimal marks
_BLOCK = 1 << 16  # larger ones take fresh memory from the system, which costs more than the search
_ALL_BUT_QUOTES = bytes(set(range(256)) - set(b'"\r\n'))  # and line ends
_BEST_COMPRESSION = 1032  # of gzip

csv.field_size_limit(limits.MAX_LINE)


def open_delimited(content: Content, top: str, request: Request, progress: Progress) -> OpenTable:
    """`top` is the text of its head."""
    if printed := as_delimited(content, top):
        content, top = Content(content.title, printed.encode()), printed
    size, separator = content.size, _separator(top[:HEAD])

    def records(progress: Progress) -> Iterator[list[str]]:
        with content.stored() as stored:
            lines = text_stream(content.unzipping(stored), content.head)
            yield from _records(lines, separator, lambda: progress(stored.tell() / max(size, 1)))

    table = RecordTable(content.title, records, request, progress, separator)
    table.most_rows = size * (_BEST_COMPRESSION if content.gzipped else 1) // (len(table.names) + 2)
    # With mixed line ends in a title or inside the header, DuckDB drops rows without a word.
    plain_top = table.start <= 1 and top.partition("\n")[0].count('"') % 2 == 0
    regular = plain_top and not is_utf_16(content.head) and separator != " "
    if regular and not table.complete and _is_regular_throughout(content, table, progress):
        _read_in_place(content, table)
    if separator == ",":
        refuse_spilt_commas(table, progress)
    return table


def _is_regular_throughout(content: Content, table: RecordTable, progress: Progress) -> bool:
    """Far quicker than parsing: no quotes are open at a line's end, and no header comes again."""
    with content.open() as file:
        if table.start and b"\r" in file.readline(limits.MAX_LINE).rstrip():
            return False
        while block := file.read(_BLOCK) + file.readline(limits.MAX_LINE):
            progress(0)
            if b'"' in block and b'"' in block.translate(None, _ALL_BUT_QUOTES).replace(b'""', b""):
                return False
            if table.irregularities.may_hold_header(block):
                return False
    return True


def _read_in_place(content: Content, table: RecordTable) -> None:
    if isinstance(content.place, bytes):
        with temporary.new_copy() as copy:
            copy.buffer.write(content.place)
        table.keep(copy)
        table.read_in_place(temporary.path_to(copy), table.separator, content.gzipped)
    elif can_name(content.place):
        table.read_in_place(content.place, table.separator, content.gzipped)


def _separator(text: str) -> str:
    """The one that cuts most lines into the same number of cells.

    DuckDB's sniffer takes `1;0,9` for commas when a title has one, and knows no spaces.
    """
    lines = text.splitlines()[:200]

    def regularity(separator: str) -> float:
        rows: list[list[str]] = []
        with suppress(csv.Error):
            rows.extend(_reader(iter(lines), separator, strict=False))
        widths = Counter(len(row) for row in rows if len(row) > 1)
        regular = max(widths.values(), default=0) + widths.total() / 10
        return regular / 2 if separator == " " else regular  # names and titles have spaces too

    return max(_SEPARATORS, key=regularity)


def _reader(lines: Iterator[str], separator: str, strict: bool) -> Iterator[list[str]]:
    if separator == " ":
        lines = (line.strip() + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _records(file: IO[str], separator: str, tell: Callable[[], None]) -> Iterator[list[str]]:
    def lines(escaped: bool) -> Iterator[str]:
        file.seek(0)
        for index, line in enumerate(iter(partial(file.readline, limits.MAX_LINE), "")):
            if not index % 4096:
                tell()
            if len(line) == limits.MAX_LINE:
                raise InputError(
                    "Line {line} is longer than {most} characters.",
                    line=index + 1,
                    most=numbers.count(limits.MAX_LINE),
                )
            yield line.replace('\\"', '""') if escaped else line

    row = 0
    # Spark and R write \" for a quote inside quotes. Elsewhere, it may end a Windows path.
    for escaped in (False, True):
        with suppress(csv.Error):
            # Strict, or one stray quote would swallow the rows after it.
            for record in islice(_reader(lines(escaped), separator, strict=True), row, None):
                row += 1
                yield record
            return
    raise stray_quote(row + 1)
