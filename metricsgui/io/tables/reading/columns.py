"""One pass over a whole table, for the columns that have a role."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from metricsgui.io.tables.opening.database import enum_sql, literal
from metricsgui.io.tables.opening.table import CastFailed, OpenTable, text_sql
from metricsgui.io.tables.spelling import cells, labels
from metricsgui.model.base.chunks import FEW_CODES, counted, looked_up
from metricsgui.model.base.confusion import Floats
from metricsgui.model.evidence.dataset import Codes, Mask, Places, Progress
from metricsgui.model.evidence.multiclass import MAX_CLASSES

_NUMERALS = [str(number) for number in range(100)]


@dataclass(frozen=True, eq=False)
class Labels:
    """A column of labels, as an index into its spellings for each row."""

    name: str
    spellings: list[str]
    codes: Codes

    def tally(self, rows: Mask) -> Counter[str]:
        return self.whole_tally if rows.all() else self.take(rows).whole_tally

    def take(self, rows: Mask | Places | slice) -> Labels:
        return Labels(self.name, self.spellings, self.codes[rows])

    @cached_property
    def whole_tally(self) -> Counter[str]:
        rows = counted(self.codes, len(self.spellings))
        found: Counter[str] = Counter()
        for index in np.flatnonzero(rows):
            found[self.spellings[index]] += int(rows[index])
        return found

    def mapped(self, values: Mapping[str, Any], kind: type, otherwise: float = 0) -> Any:
        lookup = [values.get(text, otherwise) for text in self.spellings]
        return looked_up(np.array(lookup, kind), self.codes)

    def among(self, wanted: Collection[str]) -> Mask:
        found: Mask = self.mapped(dict.fromkeys(wanted, True), bool)
        return found


def read_columns(
    table: OpenTable, labelled: Sequence[int], numbers_sql: Mapping[int, str], progress: Progress
) -> tuple[dict[int, Labels], dict[int, Floats]]:
    """The first rows nearly always show every label, which saves a pass to look for them."""
    if table.in_memory:
        columns = {c: read_text(table, c, progress) for c in labelled}
        for each in columns.values():
            if len(each.spellings) > MAX_CLASSES + 20:
                raise labels.too_many(each.name)
        queries = {c: f"SELECT {sql} FROM rows()" for c, sql in numbers_sql.items()}
        return columns, {c: table.fetch(sql, progress)[0] for c, sql in queries.items()}
    known = {c: _arranged(table.spellings.get(c) or _first_spellings(table, c)) for c in labelled}
    values = [f"{sql} AS n{column}" for column, sql in numbers_sql.items()]

    def read() -> list[Any]:
        types, codes = zip(*(_coding(column, known[column]) for column in labelled), strict=True)
        numerals = ", ".join(f"try_cast({text_sql(c)} AS TINYINT) AS i{c}" for c in labelled)
        source = f"(SELECT *, {numerals} FROM rows())"
        sql = f"{''.join(types)} SELECT {', '.join([*codes, *values])} FROM {source}"
        return table.fetch(sql, progress)

    try:
        arrays = read()
    except CastFailed:
        known = {c: _arranged(each) for c, each in table.all_spellings(labelled, progress).items()}
        arrays = read()
    columns = {
        c: Labels(table.names[c], [cells.tidy(text) for text in known[c]], arrays[place])
        for place, c in enumerate(labelled)
    }
    return columns, dict(zip(numbers_sql, arrays[len(labelled) :], strict=True))


def read_text(table: OpenTable, column: int, progress: Progress) -> Labels:
    """A column with any number of different values, such as an identifier."""
    spellings, codes = table.coded(column, progress)
    return Labels(table.names[column], list(map(cells.tidy, spellings)), codes)


def _coding(column: int, spellings: list[str]) -> tuple[str, str]:
    """A statement to run first, and SQL for each row's index in `spellings`. Others fail it."""
    code = f"enum_code({text_sql(column)}::l{column})::SMALLINT"
    if len(spellings) <= FEW_CODES:
        cases = (f"WHEN {literal(text)} THEN {i}::SMALLINT" for i, text in enumerate(spellings))
        code = f"CASE {text_sql(column)} {' '.join(cases)} ELSE {code} END"
    elif spellings[: len(_NUMERALS)] == _NUMERALS:
        # With no character to spare, a cell that reads as 7 is "7": not "07", "+7" or "7.2".
        plain = f"strlen({text_sql(column)}) = 1 + (i{column} > 9)::TINYINT"
        code = f"if({plain}, i{column}::SMALLINT, {code})"
    return enum_sql(f"l{column}", spellings), f"{code} AS k{column}"


def _arranged(spellings: list[str]) -> list[str]:
    """Numbered classes are their own indices, since a number is read quicker than looked up."""
    numerals = len(set(spellings).intersection(_NUMERALS))
    numbered = len(spellings) > FEW_CODES and 2 * numerals > len(spellings)
    return list(dict.fromkeys([*_NUMERALS, *spellings])) if numbered else spellings


def _first_spellings(table: OpenTable, column: int) -> list[str]:
    """The commonest first. A rare 1 or an empty cell is expected even if it is not seen."""
    seen = [text for text, _ in Counter(row[column] for row in table.sample).most_common()]
    if len(set(map(cells.tidy, seen))) > MAX_CLASSES + 20:
        raise labels.too_many(table.names[column])
    return list(dict.fromkeys([*seen, "", "0", "1"]))
