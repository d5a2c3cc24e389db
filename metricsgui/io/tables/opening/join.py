"""A table with the columns of a second one, matched by an identifier."""

from typing import Any

import numpy as np

from metricsgui.io.tables.opening import identifiers, limits
from metricsgui.io.tables.opening.database import Held
from metricsgui.io.tables.opening.stamps import Stamps, stamped
from metricsgui.io.tables.opening.table import SAMPLE_ROWS, OpenTable
from metricsgui.io.tables.questions import Question, Reply
from metricsgui.io.tables.request import Request
from metricsgui.io.tables.spelling import labels
from metricsgui.model import InputError
from metricsgui.model.base.messages import Notice
from metricsgui.model.evidence.dataset import Places, Progress
from metricsgui.text import numbers
from metricsgui.text.blanks import Count, Names
from metricsgui.text.lists import listed


def joined(
    first: OpenTable, second: OpenTable, request: Request, stamps: Stamps, progress: Progress
) -> OpenTable:
    """The first one's rows, in its order. Those without a match get empty cells."""
    keys = _key_column(first, second, request.on), _key_column(second, first, request.on)
    if any(each.has_more_rows_than(limits.MAX_MATCHED_ROWS, progress) for each in (first, second)):
        raise limits.too_many_to_match()
    theirs = identifiers.keys(second, keys[1], progress)
    if identifiers.may_repeat(theirs) and (again := identifiers.repeats(second, keys[1], progress)):
        raise InputError(
            "“{value}” is in “{column}” more than once in “{name}”, so its row is in doubt. Keep "
            "one row for each. Identifiers that repeat: {repeats}.",
            value=again[0][:60],
            column=second.names[keys[1]],
            name=second.title,
            repeats=numbers.count(again[1]),
        )
    mine = identifiers.keys(first, keys[0], progress)
    table = _Joined(first, second, keys, len(mine), stamps, progress)
    unmatched = table.unmatched(int(np.count_nonzero(mine)), int(np.count_nonzero(theirs)))
    table.notes = [*first.notes, *second.notes, *table.notes, *unmatched]
    doubtful = not request.models and identifiers.may_repeat(mine)
    if doubtful and identifiers.repeats(first, keys[0], progress):
        table.repeating_key = keys[0]  # a filter, or a column of models, may yet explain it
    return table


def _key_column(table: OpenTable, other: OpenTable, name: str | None) -> int:
    if name is None:
        shared = [name for name in table.names if labels.find(name, other.names) is not None]
        if not shared:
            raise InputError("The two tables have no column in common to join them by.")
        raise Question(
            "Which column identifies a case in both tables? Name it with --on. They share "
            "{columns}.",
            Notice("Which column identifies a case in both tables?"),
            [Reply.named(name, on=name) for name in shared[:10]],
            columns=listed(shared, 10),
        )
    column = labels.find(name, table.names)
    if column is None:
        raise InputError(
            "“{name}” has no column “{column}” to join by. Its columns are {columns}.",
            name=table.title,
            column=name,
            columns=listed(table.names, 20),
        )
    return column


class _Joined(OpenTable):
    """Identifiers are matched once. Each query then takes the second table's rows by number."""

    def __init__(
        self,
        first: OpenTable,
        second: OpenTable,
        keys: tuple[int, int],
        rows: int,
        stamps: Stamps,
        progress: Progress,
    ) -> None:
        self._first, self._second, self._keys, self._stamps = first, second, keys, stamps
        self._added = [column for column in range(len(second.names)) if column != keys[1]]
        taken = {name.casefold() for name in first.header if name}
        added = [second.header[column] for column in self._added]
        twice = [name for name in added if name.casefold() in taken]
        header = [f"{name} ({second.title})" if name in twice else name for name in added]
        super().__init__(first.title, first.header + header, first.sample)
        places = list(enumerate(self._added, len(first.names)))
        self.doubles = first.doubles | {place for place, c in places if c in second.doubles}
        coded = {place: second.value_labels[c] for place, c in places if c in second.value_labels}
        self.value_labels = first.value_labels | coded
        lists = {place: second.list_classes[c] for place, c in places if c in second.list_classes}
        self.list_classes = first.list_classes | lists
        self.most_rows, self.complete = first.most_rows, first.complete
        # Semicolons tell of decimal commas only if both tables have them.
        self.separator = first.separator if second.separator in ("", first.separator) else ""
        self.sheets, self.sheet = first.sheets, first.sheet
        self._partners: Places | None = None  # each row's in the second table, from 1; or else 0
        places, found = self.fetch("FROM rows()", progress)
        partners = np.zeros(rows, np.intp)
        partners[places - 1] = found
        self._partners = partners[:SAMPLE_ROWS]
        top = self.rows(f"LIMIT {SAMPLE_ROWS}", progress)
        self.sample, self._partners = [row for row in top if any(map(str.strip, row))], partners
        if twice:
            self.notes.append(
                Notice(
                    "Both tables have {columns}. The second one's are named like “{example}”.",
                    {"columns": Names.of(twice), "example": f"{twice[0]} ({second.title})"},
                )
            )

    def prepare(self, progress: Progress) -> None:
        first, second = self._first, self._second
        first.prepare(progress)
        second.prepare(progress)
        mine, theirs = f"({first.relation})", f"({second.relation})"
        self.held, self.copies = first.held | second.held, first.copies + second.copies
        if self._partners is None:
            a, b = (
                f"(SELECT k, row_number() OVER () n FROM {identifiers.keyed_sql(key, side)})"
                for side, key in zip((mine, theirs), self._keys, strict=True)
            )
            self.relation = f"SELECT a.n AS a, b.n AS b FROM {a} a JOIN {b} b USING (k)"
            return
        self.held["partners"] = {"place": np.arange(len(self._partners)), "n": self._partners}
        own = [f"a.c{column}" for column in range(len(first.names))]
        listing = enumerate([*own, *(f"b.c{column}" for column in self._added)])
        columns = ", ".join(f"{sql} AS c{place}" for place, sql in listing)
        numbered = f"(SELECT *, row_number() OVER () n FROM {theirs})"
        ordered = f"(FROM partners LEFT JOIN {numbered} USING (n) ORDER BY place)"
        self.relation = f"SELECT {columns} FROM {mine} a POSITIONAL JOIN {ordered} b"

    def _query(self, sql: str, progress: Progress, beside: Held) -> list[Any]:
        """In a file that was saved again, the same numbers may be other people's rows."""
        found = super()._query(sql, progress, beside)
        if stamped(*self._stamps) != self._stamps:
            raise InputError("“{name}” changed while it was being read.", name=self.title)
        return found

    def take_more_care(self) -> bool:
        return any([self._first.take_more_care(), self._second.take_more_care()])

    def row_number(self, index: int, progress: Progress) -> int:
        return self._first.row_number(index, progress)

    def unmatched(self, in_first: int, in_second: int) -> list[Notice]:
        """Given the rows of each that have an identifier."""
        assert self._partners is not None
        matched = int(np.count_nonzero(self._partners))
        taken = int(np.count_nonzero(np.bincount(self._partners)[1:]))
        only_first, only_second = in_first - matched, in_second - taken
        names = {
            "first": self._first.title,
            "second": self._second.title,
            "column": self._first.names[self._keys[0]],
        }
        if not matched:
            raise InputError("“{first}” and “{second}” share no value of “{column}”.", **names)
        sizes = {"matched": matched, "only_first": only_first, "only_second": only_second}
        values = names | {name: Count(size) for name, size in sizes.items()}
        if not (only_first or only_second):
            return [
                Notice(
                    "Joined with “{second}” by “{column}”. Every identifier matched.",
                    values,
                    treatment=True,
                )
            ]
        return [
            Notice(
                "Joined with “{second}” by “{column}”. Rows matched: {matched}. Unmatched: "
                "{only_first} in “{first}”, and {only_second} in “{second}”.",
                values,
                treatment=True,
            )
        ]
