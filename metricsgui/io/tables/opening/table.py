"""An open table: its columns' names, its first rows, and queries over all of it."""

from __future__ import annotations

import threading
import weakref
from collections.abc import Sequence
from functools import cached_property
from typing import IO, TYPE_CHECKING, Any

from metricsgui.io.tables.opening import failures, limits, temporary
from metricsgui.io.tables.opening.database import Held, new_database, query
from metricsgui.io.tables.spelling import cells, labels
from metricsgui.model import InputError
from metricsgui.model.base.confusion import Floats
from metricsgui.model.base.messages import Notice, Phrase
from metricsgui.model.evidence.dataset import Codes, Mask, Origin, Progress, part_of
from metricsgui.model.evidence.multiclass import MAX_CLASSES

if TYPE_CHECKING:
    import duckdb

FROM_PYTHON = Phrase("Data from Python")  # the title of a table in memory
SAMPLE_ROWS = MAX_CLASSES + 50  # the largest matrix fits, with its titles
ALL_AS_TEXT = "coalesce(COLUMNS(*)::VARCHAR, '')"
_PROFILED_CELLS = 20_000
_MAX_SPELLINGS = 4 * MAX_CLASSES


class CastFailed(InputError):
    """A query met a value that it was written not to expect."""


class OpenTable:
    """In SQL its columns are `c0`, `c1`..., so the user's names never enter a query."""

    in_memory = False  # then `coded` is quicker than a query

    def __init__(self, title: str, header: list[str], sample: list[list[str]]) -> None:
        limits.check_columns(len(header))
        if not sample:
            raise failures.no_rows(title)
        self.title = title
        self.header = header  # as written: blank where a column has no name
        self.names = _distinct_names(header)
        self.sample = sample  # as written, without blank rows
        self.complete = False  # the sample is the whole table
        self.relation = ""  # the SQL that reads it
        self.held: Held = {}  # what that SQL reads from memory
        self.copies: list[IO[str]] = []  # and from private files
        self.most_rows = 0  # it certainly has no more
        self.doubles: set[int] = set()  # the columns that are not text
        self.value_labels: dict[int, dict[str, str]] = {}  # what a column's codes stand for
        self.list_classes: dict[int, tuple[str, ...]] = {}  # of a list's items, where it says so
        self.repeating_key: int | None = None  # that of a join, if some of its values recur
        self.separator = ""  # of delimited text
        self.above: list[str] = []  # the row over the header
        self.spellings: dict[int, list[str]] = {}  # of the columns that were read whole
        self.sheets: tuple[str, ...] = ()
        self.sheet: str | None = None
        self.notes: list[Notice] = []
        self.key = ""  # the same whenever this very table is opened
        self.origin: Origin | None = None
        self._busy = threading.Lock()

    @cached_property
    def columns(self) -> list[list[str]]:
        """The tidy values at the top of each column, without the missing ones."""
        rows = self.sample[: max(20, _PROFILED_CELLS // len(self.names))]
        tidied = (map(cells.tidy, column) for column in zip(*rows, strict=True))
        return [[text for text in column if not cells.is_missing(text)] for column in tidied]

    @cached_property
    def database(self) -> duckdb.DuckDBPyConnection:
        return new_database()

    def few_spellings(
        self, text: dict[int, str], most: dict[int, int], progress: Progress, source: str = "rows()"
    ) -> dict[int, list[str]]:
        """The values of each column's `text`, if it has about its `most` or fewer.

        An estimate comes first, since listing millions of identifiers would fill the memory.
        """
        counting = ", ".join(f"approx_count_distinct({sql}) AS n{c}" for c, sql in text.items())
        sizes = self.fetch(f"SELECT {counting} FROM {source}", part_of(progress, 0, 2))
        few = [c for c, size in zip(text, sizes, strict=True) if size[0] <= most[c]]
        if not few:
            return {}
        lists = ", ".join(f"list_sort(list(DISTINCT {text[c]})) AS v{c}" for c in few)
        found = self.fetch(f"SELECT {lists} FROM {source}", part_of(progress, 1, 2))
        return {c: list(each[0]) for c, each in zip(few, found, strict=True)}

    def all_spellings(self, columns: Sequence[int], progress: Progress) -> dict[int, list[str]]:
        """Of columns of labels. The limit ends the pass early if one holds identifiers."""
        texts = ", ".join(map(text_sql, columns))
        sql = f"SELECT DISTINCT unnest({list(columns)}) AS c, unnest([{texts}]) AS t FROM rows()"
        owners, written = self.fetch(f"{sql} LIMIT {4 * len(columns) * _MAX_SPELLINGS}", progress)
        found = {column: sorted(written[owners == column]) for column in columns}
        for column in columns:
            if len(found[column]) > _MAX_SPELLINGS:
                raise labels.too_many(self.names[column])
        self.spellings |= found
        return found

    def coded(self, column: int, progress: Progress) -> tuple[list[str], Codes]:
        """A column's different values, however many, and each row's index among them."""
        text = text_sql(column)
        distinct = f"SELECT DISTINCT {text} FROM rows() ORDER BY 1"
        (spellings,) = self.fetch(distinct, progress)
        coding = f"CREATE TYPE v AS ENUM ({distinct}); SELECT enum_code({text}::v) FROM rows()"
        return list(spellings), self.fetch(coding, progress)[0]

    def numbers(self, column: int) -> Floats | None:
        """Where they can be had without a query. Of lists, their first items."""
        return None

    def lists(self, column: int) -> list[Floats]:
        """An array for each item, where they can be had without a query."""
        return []

    def few_rows(self, wanted: Mask, progress: Progress) -> list[list[str]] | None:
        """As written, where they can be had without a query."""
        return None

    def fetch(self, sql: str, progress: Progress, beside: Held | None = None) -> list[Any]:
        """`sql` calls the table `rows()`, and any tables `beside` it by their names."""
        import duckdb  # here, since arrays in memory are read without it

        try:
            with self._busy:  # a cancelled query may still be winding down
                return self._query(sql, progress, beside or {})
        except duckdb.ConversionException as error:
            raise CastFailed(
                "“{name}” changed while it was being read.", name=self.title
            ) from error
        except duckdb.OutOfMemoryException as error:
            raise MemoryError from error
        except duckdb.Error as error:
            raise failures.unreadable(self.title, error) from error

    def _query(self, sql: str, progress: Progress, beside: Held) -> list[Any]:
        import duckdb

        while True:
            self.prepare(progress)
            for copy in self.copies:
                temporary.rewind(copy)
            try:
                macro = f"CREATE MACRO rows() AS TABLE {self.relation};"
                return query(self.database, f"{macro} {sql}", progress, self.held | beside)
            except duckdb.InvalidInputException:
                if not self.take_more_care():
                    raise

    def prepare(self, progress: Progress) -> None:
        """Sets `relation`, if that was put off."""

    def take_more_care(self) -> bool:
        """After DuckDB has refused the file: whether `prepare` has another way to read it."""
        return False

    def keep(self, copy: IO[str]) -> None:
        """The private copy lasts as long as the table."""
        self.copies.append(copy)
        weakref.finalize(self, copy.close)

    def check_size(self, columns_used: int, progress: Progress) -> None:
        most = limits.most_rows(columns_used)
        if self.has_more_rows_than(most, progress):
            raise limits.too_many_rows(most)

    def has_more_rows_than(self, most: int, progress: Progress) -> bool:
        """Counting takes no memory, and only a large file needs it."""
        return self.most_rows > most and self._count_up_to(most + 1, progress) > most

    def _count_up_to(self, most: int, progress: Progress) -> int:
        sql = f"SELECT count(*) FROM (SELECT 1 FROM rows() LIMIT {most})"
        return int(self.fetch(sql, progress)[0][0])

    def row(self, index: int, progress: Progress) -> list[str]:
        """The tidy cells of the row at that index in a query's result."""
        return list(map(cells.tidy, self.rows(f"LIMIT 1 OFFSET {index}", progress)[0]))

    def rows(self, clause: str, progress: Progress) -> list[list[str]]:
        """As written. `clause` is SQL that chooses a few."""
        found = self.fetch(f"SELECT {ALL_AS_TEXT} FROM rows() {clause}", progress)
        return [list(row) for row in zip(*found, strict=True)]

    def row_number(self, index: int, progress: Progress) -> int:
        """Where the user finds the row at that index."""
        return index + 1


def text_sql(column: int) -> str:
    return f"coalesce(c{column}::VARCHAR, '')"


def typed_text(number: float) -> str:
    """With three decimals, it could be taken for thousands beside typed decimal commas."""
    text = repr(number).removesuffix(".0")
    return f"{text}0" if text[-4:-3] == "." and abs(number) >= 1 else text


def _distinct_names(header: list[str]) -> list[str]:
    """A column without a name is called by its position, and a repeated name gets it added."""
    names: dict[str, None] = {}
    for position, written in enumerate(header, 1):
        name = written or f"#{position}"
        while name in names:
            name = f"{name} #{position}"
        names[name] = None
    return list(names)
