"""A table that arrives as rows of text: from a delimited file, a sheet or the clipboard."""

from __future__ import annotations

import csv
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import IO

from metricsgui.io.tables.opening import failures, limits, temporary
from metricsgui.io.tables.opening.database import quoted, quoted_path
from metricsgui.io.tables.opening.header import Header, find_header
from metricsgui.io.tables.opening.irregular import Irregularities
from metricsgui.io.tables.opening.table import SAMPLE_ROWS, OpenTable
from metricsgui.io.tables.opening.text.lines import records_at
from metricsgui.io.tables.request import Request
from metricsgui.model import InputError
from metricsgui.model.base.messages import Notice
from metricsgui.model.evidence.dataset import Mask, Progress

# Every row from the top, afresh at each call.
Records = Callable[[Progress], Iterator[list[str]]]

_SAMPLE_CHARACTERS = 50_000_000
_FEW_ROWS = 100_000


class RecordTable(OpenTable):
    """DuckDB reads a regular file as it is, and anything else from a regular temporary copy."""

    def __init__(
        self,
        title: str,
        records: Records,
        request: Request,
        progress: Progress,
        separator: str,
        header: Header | None = None,
    ) -> None:
        """Without a `header` that the format declares, one is looked for."""
        self._records = records
        top, complete = _top(records(progress))
        if not any(text.strip() for record in top for text in record):
            raise failures.empty(title)
        header = header or find_header(top, request)
        if header is None:
            raise failures.one_column(title)
        self.start, self.recognised = header.start, header.recognised
        rows = [record for record in top[header.start :] if any(map(str.strip, record))]
        names = _fitted(header.names, rows, separator == ",")
        self._width = len(names)
        self.irregularities = Irregularities(header.names, rows, len(names), separator)
        mended = self.irregularities.mended(islice(enumerate(top, 1), header.start, None))
        rows = [row for _, row in mended if any(map(str.strip, row))]
        super().__init__(title, names, [self._padded(row[: len(names)]) for row in rows])
        self.complete, self.separator = complete, separator
        self.above = top[header.start - 2] if header.start > 1 else []
        self._in_place = False
        self._plain_file: Path | None = None  # regular, and not compressed
        if not any(names):
            self.notes.append(Notice("The table has no header, so its first row was read as data."))
        self._note_headers()

    def read_in_place(self, path: Path, separator: str, gzipped: bool) -> None:
        self._in_place, self._plain_file = True, None if gzipped else path
        self.relation = self._csv(path, separator, self.start, "gzip" if gzipped else "none")

    def few_rows(self, wanted: Mask, progress: Progress) -> list[list[str]] | None:
        if self._plain_file is None or self.copies or wanted.sum() > _FEW_ROWS:
            return None
        found = records_at(self._plain_file, self.start, self.separator, wanted, progress)
        return found if found and all(len(row) == self._width for row in found) else None

    def _csv(self, path: Path, separator: str, skip: int, compression: str) -> str:
        # All is spelt out, and all is text: DuckDB's own guesses drop rows and round numbers.
        columns = ", ".join(f"c{index}: 'VARCHAR'" for index in range(self._width))
        return (
            f"FROM read_csv({quoted_path(path)}, auto_detect = false, header = false, "
            f"skip = {skip}, delim = {quoted(separator)}, quote = '\"', escape = '\"', "
            f"compression = '{compression}', hive_partitioning = false, columns = {{{columns}}})"
        )

    def prepare(self, progress: Progress) -> None:
        if not self.relation:
            self.keep(copy := self._regular_copy(progress))
            self.relation = self._csv(temporary.path_to(copy), ",", 1, "none")
            self._note_headers()

    def take_more_care(self) -> bool:
        """It has a short row, an odd byte, or mixed line ends."""
        if not self._in_place:
            return False
        self._in_place, self.relation = False, ""
        return True

    def _note_headers(self) -> None:
        self.notes += [note for note in self.irregularities.notes() if note not in self.notes]

    def _count_up_to(self, most: int, progress: Progress) -> int:
        if self.relation:
            return super()._count_up_to(most, progress)
        return sum(1 for _ in islice(self._numbered(progress), most))

    def _regular_copy(self, progress: Progress) -> IO[str]:
        width = self._width
        with temporary.new_copy() as file:
            write = csv.writer(file).writerow
            write(range(width))  # DuckDB takes the first line break for all, even a quoted one
            for number, record in self._numbered(progress):
                if len(record) > width and any(map(str.strip, record[width:])):
                    raise InputError(
                        "Row {row} has more cells than the table's {width} columns. A number or "
                        "a name that holds the separator needs quotes around it.",
                        row=number,
                        width=width,
                    )
                write(record if len(record) == width else self._padded(record[:width]))
        return file

    def _numbered(self, progress: Progress) -> Iterator[tuple[int, list[str]]]:
        """The rows of data, numbered as a spreadsheet shows them. DuckDB too skips empty lines."""
        numbered = islice(enumerate(self._records(progress), 1), self.start, None)
        return self.irregularities.mended(numbered)

    def _padded(self, record: list[str]) -> list[str]:
        return record + [""] * (self._width - len(record))

    def row_number(self, index: int, progress: Progress) -> int:
        return next(islice(self._numbered(progress), index, None))[0]


def _top(records: Iterator[list[str]]) -> tuple[list[list[str]], bool]:
    """The first rows, and whether they are all."""
    top: list[list[str]] = []
    size = 0
    for record in records:
        limits.check_columns(len(record))
        if len(top) == SAMPLE_ROWS or size > _SAMPLE_CHARACTERS:
            return top, False
        top.append(record)
        size += sum(map(len, record))
    return top, True


def _fitted(names: list[str], rows: list[list[str]], commas: bool) -> list[str]:
    """With a blank for R's row names. Between commas, a cell too many is a decimal comma."""
    if names[0] == "#" and all(len(row) < len(names) for row in rows):
        return names[1:]  # numpy writes the header as a comment
    longer = all(len(row) == len(names) + 1 for row in rows)
    longer = longer and 2 * sum(bool(row[-1].strip()) for row in rows) >= len(rows)
    if longer and not commas and len({row[0] for row in rows}) == len(rows):
        return ["", *names]
    return names
