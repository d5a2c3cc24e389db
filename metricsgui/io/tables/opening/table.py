"""An open table: its columns' names, its first rows, and queries over all of it."""

from __future__ import annotations

from functools import cached_property
from typing import Any

import duckdb

from metricsgui.io.tables.opening import limits
from metricsgui.io.tables.opening.database import query
from metricsgui.io.tables.spelling import cells, labels
from metricsgui.model import InputError
from metricsgui.model.base.messages import Notice
from metricsgui.model.evidence.dataset import Origin, Progress
from metricsgui.model.evidence.multiclass import MAX_CLASSES
from metricsgui.text import numbers

SAMPLE_ROWS = MAX_CLASSES + 50  # the largest matrix fits, with its titles
_PROFILED_CELLS = 20_000
_MAX_SPELLINGS = 4 * MAX_CLASSES


class CastFailed(InputError):
    """A query met a value that it was written not to expect."""


class OpenTable:
    """In SQL its columns are `c0`, `c1`..., so the user's names never enter a query."""

    def __init__(self, title: str, header: list[str], sample: list[list[str]]) -> None:
        limits.check_columns(len(header))
        if not sample:
            raise InputError("“{name}” has no rows of data.", name=title)
        self.title = title
        self.header = header  # as written: blank where a column has no name
        self.names = _distinct_names(header)
        self.sample = sample  # as written, without blank rows
        self.complete = False  # the sample is the whole table
        self.relation = ""  # the SQL that reads it
        self.most_rows = 0  # it certainly has no more
        self.doubles: set[int] = set()  # the columns that are not text
        self.separator = ""  # of delimited text
        self.above: list[str] = []  # the row over the header
        self.spellings: dict[int, list[str]] = {}  # of the columns that were read whole
        self.sheets: tuple[str, ...] = ()
        self.sheet: str | None = None
        self.notes: list[Notice] = []
        self.key = ""  # the same whenever this very table is opened
        self.origin: Origin | None = None

    @cached_property
    def columns(self) -> list[list[str]]:
        """The tidy values at the top of each column, without the missing ones."""
        rows = self.sample[: max(20, _PROFILED_CELLS // len(self.names))]
        tidied = (map(cells.tidy, column) for column in zip(*rows, strict=True))
        return [[text for text in column if not cells.is_missing(text)] for column in tidied]

    def all_spellings(self, column: int, progress: Progress) -> list[str]:
        """An estimate comes first, since listing millions of identifiers would fill the memory."""
        if column not in self.spellings:
            estimate = self.fetch(f"SELECT approx_count_distinct(c{column}) FROM rows()", progress)
            if estimate[0][0] > 2 * _MAX_SPELLINGS:
                raise labels.too_many(self.names[column])
            found = self.fetch(f"SELECT DISTINCT {text_sql(column)} FROM rows()", progress)[0]
            if len(found) > _MAX_SPELLINGS:
                raise labels.too_many(self.names[column])
            self.spellings[column] = sorted(found)
        return self.spellings[column]

    def fetch(self, sql: str, progress: Progress) -> list[Any]:
        """`sql` calls the table `rows()`."""
        try:
            return self._query(sql, progress)
        except duckdb.ConversionException as error:
            raise CastFailed(
                "“{name}” changed while it was being read.", name=self.title
            ) from error
        except duckdb.OutOfMemoryException as error:
            raise MemoryError from error
        except duckdb.Error as error:
            raise unreadable(self.title, error) from error

    def _query(self, sql: str, progress: Progress) -> list[Any]:
        return query(f"CREATE MACRO rows() AS TABLE {self.relation}; {sql}", progress)

    def check_size(self, columns_used: int, progress: Progress) -> None:
        """Counting takes no memory, and only a large file needs it."""
        most = limits.most_rows(columns_used)
        if self.most_rows > most and self._count_up_to(most + 1, progress) > most:
            raise InputError(
                "The table has more than {most} rows. Group equal rows with GROUP BY and add a "
                "count column.",
                most=numbers.count(most),
            )

    def _count_up_to(self, most: int, progress: Progress) -> int:
        sql = f"SELECT count(*) FROM (SELECT 1 FROM rows() LIMIT {most})"
        return int(self.fetch(sql, progress)[0][0])

    def row(self, index: int, progress: Progress) -> list[str]:
        """The tidy cells of the row at that index in a query's result."""
        sql = f"SELECT coalesce(COLUMNS(*)::VARCHAR, '') FROM rows() LIMIT 1 OFFSET {index}"
        return [cells.tidy(column[0]) for column in self.fetch(sql, progress)]

    def row_number(self, index: int, progress: Progress) -> int:
        """Where the user finds the row at that index."""
        return index + 1


def text_sql(column: int) -> str:
    return f"coalesce(c{column}::VARCHAR, '')"


def unreadable(title: str, error: BaseException) -> InputError:
    cause = getattr(error, "strerror", None) or str(error).partition("\n")[0]
    return InputError("“{name}” cannot be read: {cause}", name=title, cause=cells.tidy(cause)[:200])


def _distinct_names(header: list[str]) -> list[str]:
    """A column without a name is called by its position, and a repeated name gets it added."""
    names: dict[str, None] = {}
    for position, written in enumerate(header, 1):
        name = written or f"#{position}"
        while name in names:
            name = f"{name} #{position}"
        names[name] = None
    return list(names)
