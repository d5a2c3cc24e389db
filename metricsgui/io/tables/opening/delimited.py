"""CSV, TSV and other delimited text."""

import csv
import gzip
import io
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import IO

from metricsgui.io.encoding import encoding_of
from metricsgui.io.tables.opening import limits
from metricsgui.io.tables.opening.database import can_name
from metricsgui.io.tables.opening.records import RecordTable
from metricsgui.io.tables.opening.table import OpenTable
from metricsgui.io.tables.request import Request
from metricsgui.model import InputError
from metricsgui.model.evidence.dataset import Progress
from metricsgui.text import numbers

GZIP = b"\x1f\x8b"
_SEPARATORS = "\t;|, "  # on a tie the first wins: commas are also decimal marks
_BLOCK = 1 << 18
_HIGH_BYTES = bytes(range(0x80, 0x100))
_BEST_COMPRESSION = 1032  # of gzip
_SAMPLED_BLOCKS = 512  # more than any spreadsheet saves

csv.field_size_limit(limits.MAX_LINE)


def open_file(path: Path, gzipped: bool, request: Request, progress: Progress) -> OpenTable:
    size = path.stat().st_size
    with gzip.open(path) if gzipped else path.open("rb") as file:
        head = file.read(_BLOCK)
        later = islice(iter(partial(file.read, _BLOCK), b""), _SAMPLED_BLOCKS)
        # Plain ASCII says nothing about the accents further down.
        sample = next((block for block in chain([head], later) if not block.isascii()), head)
    if len(sample) == _BLOCK and b"\0" not in sample:
        sample = sample.rstrip(_HIGH_BYTES)  # the last character may be cut
    encoding = encoding_of(sample)
    if encoding is None:
        raise InputError(
            "“{name}” is not a workbook, Parquet, or text in UTF-8, UTF-16 or Windows-1252.",
            name=path.name,
        )
    text = head.decode(encoding, "replace")
    if text.lstrip("[ \r\n\t").startswith("{"):
        raise InputError(
            "“{name}” is JSON. Save the predictions as CSV or Parquet.", name=path.name
        )
    separator = _separator(text)

    def records(progress: Progress) -> Iterator[list[str]]:
        with path.open("rb") as raw:
            stream = gzip.GzipFile(fileobj=raw) if gzipped else raw
            lines = io.TextIOWrapper(stream, encoding, newline="")
            yield from _records(lines, separator, lambda: progress(raw.tell() / size))

    table = RecordTable(path.name, records, request, progress, separator)
    table.most_rows = size * (_BEST_COMPRESSION if gzipped else 1) // (len(table.names) + 2)
    # With mixed line ends in a title or inside the header, DuckDB drops rows without a word.
    plain_top = table.start <= 1 and text.partition("\n")[0].count('"') % 2 == 0
    regular = plain_top and encoding == "utf-8-sig" and separator != " "
    if regular and not table.complete and can_name(path):
        table.read_in_place(path, separator, gzipped)
    return table


def open_text(text: str, title: str, request: Request, progress: Progress) -> OpenTable:
    """From the clipboard. A printed array's brackets are not part of the table."""
    if text.lstrip().startswith(("[[", "array([[")):
        text = text.partition("[")[2].rpartition("]")[0].replace("\n", " ").replace("]", "\n")
        text = text.translate(str.maketrans("[,", "  "))
    separator = _separator(text[:_BLOCK])

    def records(progress: Progress) -> Iterator[list[str]]:
        lines = io.StringIO(text, newline="")
        return _records(lines, separator, lambda: progress(lines.tell() / len(text)))

    return RecordTable(title, records, request, progress, separator)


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
    raise InputError("Row {row} has a quotation mark out of place.", row=row + 1)
