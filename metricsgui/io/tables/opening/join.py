"""A table with the columns of a second one, matched by an identifier."""

from metricsgui.io.tables.opening import limits
from metricsgui.io.tables.opening.table import SAMPLE_ROWS, OpenTable, text_sql
from metricsgui.io.tables.questions import Question, Reply
from metricsgui.io.tables.request import Request
from metricsgui.io.tables.spelling import cells, labels
from metricsgui.model import InputError
from metricsgui.model.base.messages import Notice
from metricsgui.model.evidence.dataset import Progress
from metricsgui.text import numbers
from metricsgui.text.blanks import Count, Names
from metricsgui.text.lists import listed

_NO_KEY = ("", "NA", "nan", "NaN", "null", "NULL")


def joined(first: OpenTable, second: OpenTable, request: Request, progress: Progress) -> OpenTable:
    """The first one's rows, in its order. Those without a match get empty cells."""
    keys = _key_column(first, second, request.on), _key_column(second, first, request.on)
    if any(each.has_more_rows_than(limits.MAX_MATCHED_ROWS, progress) for each in (first, second)):
        raise limits.too_many_to_match()
    if repeats := _repeats(second, keys[1], progress):
        raise InputError(
            "“{value}” is in “{column}” more than once in “{name}”, so its row is in doubt. Keep "
            "one row for each. Identifiers that repeat: {repeats}.",
            value=repeats[0][:60],
            column=second.names[keys[1]],
            name=second.title,
            repeats=numbers.count(repeats[1]),
        )
    table = _Joined(first, second, keys, progress)
    table.notes = [*first.notes, *second.notes, *table.notes, *table.unmatched(progress)]
    if not request.models and _repeats(first, keys[0], progress):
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
            [Reply(Notice("“{column}”", {"column": name}), {"on": name}) for name in shared[:10]],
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


def key_sql(column: int) -> str:
    """Null where it is missing. One program writes 7, and another 7.0."""
    text = f"trim({text_sql(column)})"
    whole = rf"if(ends_with({text}, '0'), regexp_replace({text}, '^(\d+)[.,]0$', '\1'), {text})"
    return f"if({text} IN {_NO_KEY}, NULL, {whole})"


def _repeats(table: OpenTable, column: int, progress: Progress) -> tuple[str, int] | None:
    """The lowest identifier that repeats, and how many do."""
    keys = f"SELECT {key_sql(column)} AS k FROM rows()"
    repeated = f"SELECT k FROM ({keys}) WHERE k IS NOT NULL GROUP BY k HAVING count(*) > 1"
    value, count = table.fetch(f"SELECT min(k), count(*) FROM ({repeated})", progress)
    return (cells.tidy(value[0]), int(count[0])) if count[0] else None


class _Joined(OpenTable):
    def __init__(
        self, first: OpenTable, second: OpenTable, keys: tuple[int, int], progress: Progress
    ) -> None:
        self._first, self._second, self._keys = first, second, keys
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
        self.most_rows, self.complete = first.most_rows, first.complete
        # Semicolons tell of decimal commas only if both tables have them.
        self.separator = first.separator if second.separator in ("", first.separator) else ""
        self.sheets, self.sheet = first.sheets, first.sheet
        rows = self.rows(f"LIMIT {SAMPLE_ROWS}", progress)
        self.sample = [row for row in rows if any(map(str.strip, row))]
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
        self.held, self.copies = first.held | second.held, first.copies + second.copies
        own = [f"a.c{column}" for column in range(len(first.names))]
        listing = enumerate([*own, *(f"b.c{column}" for column in self._added)])
        columns = ", ".join(f"{sql} AS c{place}" for place, sql in listing)
        self.relation = f"SELECT {columns} FROM {self._pairs('LEFT')} ORDER BY a.place"

    def _pairs(self, kind: str) -> str:
        a, b = (
            f"(SELECT *, {key_sql(key)} k, row_number() OVER () place FROM ({side.relation}))"
            for side, key in zip((self._first, self._second), self._keys, strict=True)
        )
        return f"{a} a {kind} JOIN {b} b ON a.k = b.k"

    def take_more_care(self) -> bool:
        return any([self._first.take_more_care(), self._second.take_more_care()])

    def row_number(self, index: int, progress: Progress) -> int:
        return self._first.row_number(index, progress)

    def unmatched(self, progress: Progress) -> list[Notice]:
        kinds = ("a.k = b.k", "a.k NOTNULL AND b.k ISNULL", "b.k NOTNULL AND a.k ISNULL")
        counts = ", ".join(f"count(*) FILTER ({kind})" for kind in kinds)
        found = self.fetch(f"SELECT {counts} FROM {self._pairs('FULL')}", progress)
        matched, only_first, only_second = (int(column[0]) for column in found)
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
