"""One pass over a whole table, for the columns that have a role."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from metricsgui.io.tables.opening.table import CastFailed, OpenTable, text_sql
from metricsgui.io.tables.reading.numbers import number_sql
from metricsgui.io.tables.roles.roles import Roles
from metricsgui.io.tables.spelling import cells, labels
from metricsgui.model.base.confusion import Floats
from metricsgui.model.evidence.dataset import Codes, Mask, Progress
from metricsgui.model.evidence.multiclass import MAX_CLASSES

_FEW_SPELLINGS = 6  # up to which comparing with each is quicker than a hash table
_THOROUGH_COLUMNS = 50  # in one query: each takes megabytes of working memory
_CHUNK = 1 << 16  # numpy widens indices to 64 bits; in chunks, that copy stays in the cache


@dataclass
class Labels:
    """A column of labels, as an index into its spellings for each row."""

    name: str
    spellings: list[str]
    codes: Codes

    def _chunks(self) -> list[slice]:
        return [slice(start, start + _CHUNK) for start in range(0, len(self.codes), _CHUNK)]

    def tally(self) -> Counter[str]:
        rows = np.zeros(len(self.spellings), np.intp)
        for chunk in self._chunks():
            rows += np.bincount(self.codes[chunk], minlength=len(rows))
        found: Counter[str] = Counter()
        for index in np.flatnonzero(rows):
            found[self.spellings[index]] += int(rows[index])
        return found

    def mapped(self, values: dict[str, Any], kind: type) -> Any:
        lookup: NDArray[Any] = np.array([values.get(text, 0) for text in self.spellings], kind)
        found = np.empty(len(self.codes), lookup.dtype)
        for chunk in self._chunks():
            found[chunk] = lookup.take(self.codes[chunk])
        return found

    def among(self, wanted: set[str]) -> Mask:
        found: Mask = self.mapped(dict.fromkeys(wanted, True), bool)
        return found


def read_columns(
    table: OpenTable, roles: Roles, progress: Progress
) -> tuple[list[Labels], dict[int, Floats]]:
    """The first rows nearly always show every label, which saves a pass to look for them."""
    labelled = [c for c in (roles.truth, *roles.predicted) if c is not None]
    numeric = [c for c in roles.used if c not in labelled]
    known = {c: table.spellings.get(c) or _first_spellings(table, c) for c in labelled}
    narrow = len(numeric) <= _THOROUGH_COLUMNS

    def numbers_sql(columns: list[int], thorough: bool) -> list[str]:
        return [
            f"{number_sql(table, c, c == roles.count, thorough, progress)} AS n{c}" for c in columns
        ]

    values = numbers_sql(numeric, thorough=narrow)

    def read() -> list[Any]:
        types, codes = zip(*(_coding(column, known[column]) for column in labelled), strict=True)
        sql = f"{''.join(types)} SELECT {', '.join([*codes, *values])} FROM rows()"
        return table.fetch(sql, progress)

    try:
        arrays = read()
    except CastFailed:
        known = {column: table.all_spellings(column, progress) for column in labelled}
        arrays = read()
    columns = [
        Labels(table.names[c], [cells.tidy(text) for text in known[c]], arrays[place])
        for place, c in enumerate(labelled)
    ]
    numbers = dict(zip(numeric, arrays[len(labelled) :], strict=True))
    unread = [] if narrow else [c for c in numeric if np.isinf(numbers[c]).any()]
    for start in range(0, len(unread), _THOROUGH_COLUMNS):
        batch = unread[start : start + _THOROUGH_COLUMNS]
        sql = f"SELECT {', '.join(numbers_sql(batch, thorough=True))} FROM rows()"
        numbers.update(zip(batch, table.fetch(sql, progress), strict=True))
    return columns, numbers


def _coding(column: int, spellings: list[str]) -> tuple[str, str]:
    """A statement to run first, and SQL for each row's index in `spellings`. Others fail it."""
    # As hexadecimal, the user's text cannot break out of the query.
    hexes = [text.encode(errors="replace").hex() for text in spellings]
    first = f"CREATE TYPE l{column} AS ENUM (SELECT decode(unhex(unnest({hexes}))));"
    code = f"enum_code({text_sql(column)}::l{column})::SMALLINT"
    if len(hexes) <= _FEW_SPELLINGS:
        cases = (f"WHEN decode(unhex('{h}')) THEN {i}::SMALLINT" for i, h in enumerate(hexes))
        code = f"CASE {text_sql(column)} {' '.join(cases)} ELSE {code} END"
    return first, f"{code} AS k{column}"


def _first_spellings(table: OpenTable, column: int) -> list[str]:
    """The commonest first. A rare 1 or an empty cell is expected even if it is not seen."""
    seen = [text for text, _ in Counter(row[column] for row in table.sample).most_common()]
    if len(set(map(cells.tidy, seen))) > MAX_CLASSES + 20:
        raise labels.too_many(table.names[column])
    return list(dict.fromkeys([*seen, "", "0", "1"]))
