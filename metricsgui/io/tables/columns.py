"""One pass over a whole table, for the columns that have a role."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from metricsgui.io.tables import cells, labels
from metricsgui.io.tables.database import Progress
from metricsgui.io.tables.roles import Roles
from metricsgui.io.tables.rows import Codes
from metricsgui.io.tables.table import Table
from metricsgui.model import InputError
from metricsgui.model.confusion import Floats
from metricsgui.model.multiclass import MAX_CLASSES

Mask = NDArray[np.bool_]

_MAX_SPELLINGS = 4 * MAX_CLASSES
_FEW_SPELLINGS = 6  # up to which comparing with each is quicker than a hash table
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
        found = np.empty_like(self.codes, kind)
        for chunk in self._chunks():
            found[chunk] = lookup.take(self.codes[chunk])
        return found

    def among(self, wanted: set[str]) -> Mask:
        found: Mask = self.mapped(dict.fromkeys(wanted, True), bool)
        return found


def read_columns(
    table: Table, roles: Roles, progress: Progress
) -> tuple[list[Labels], dict[int, Floats]]:
    """The first rows nearly always show every label, which saves a pass to look for them."""
    labelled = [c for c in (roles.truth, roles.predicted) if c is not None]
    numeric = [c for c in roles.used if c not in labelled]
    known = {c: _first_spellings(table, c) for c in labelled}
    values = [f"{table.number_sql(c, c == roles.count)} AS n{c}" for c in numeric]
    while True:
        types, codes = zip(*(_coding(column, known[column]) for column in labelled), strict=True)
        sql = f"{''.join(types)} SELECT {', '.join([*codes, *values])} FROM rows()"
        arrays = table.fetch(sql, progress)
        unknown = [c for place, c in enumerate(labelled) if arrays[place].min(initial=0) < 0]
        if not unknown:
            break
        del arrays
        for column in unknown:
            found = _all_spellings(table, column, progress)
            if set(found) <= set(known[column]):
                raise InputError("“{name}” changed while it was being read.", name=table.title)
            known[column] = found
    columns = [
        Labels(table.names[c], [cells.tidy(text) for text in known[c]], arrays[place])
        for place, c in enumerate(labelled)
    ]
    return columns, dict(zip(numeric, arrays[len(labelled) :], strict=True))


def _text(column: int) -> str:
    return f"coalesce(c{column}::VARCHAR, '')"


def _coding(column: int, spellings: list[str]) -> tuple[str, str]:
    """A statement to run first, and SQL for each row's index in `spellings`, or −1."""
    # As hexadecimal, the user's text cannot break out of the query.
    hexes = [text.encode(errors="replace").hex() for text in spellings]
    first = ""
    if len(hexes) <= _FEW_SPELLINGS:
        cases = (f"WHEN decode(unhex('{h}')) THEN {i}::SMALLINT" for i, h in enumerate(hexes))
        code = f"CASE {_text(column)} {' '.join(cases)} END"
    else:
        first = f"CREATE TYPE l{column} AS ENUM (SELECT decode(unhex(unnest({hexes}))));"
        code = f"enum_code(try_cast({_text(column)} AS l{column}))::SMALLINT"
    return first, f"coalesce({code}, -1::SMALLINT) AS k{column}"


def _first_spellings(table: Table, column: int) -> list[str]:
    """The commonest first. A rare 1 or an empty cell is expected even if it is not seen."""
    seen = [text for text, _ in Counter(row[column] for row in table.sample).most_common()]
    if len(set(map(cells.tidy, seen))) > MAX_CLASSES + 20:
        raise labels.too_many(table.names[column])
    return list(dict.fromkeys([*seen, "", "0", "1"]))


def _all_spellings(table: Table, column: int, progress: Progress) -> list[str]:
    """An estimate comes first, since listing millions of identifiers would fill the memory."""
    estimate = table.fetch(f"SELECT approx_count_distinct(c{column}) FROM rows()", progress)[0][0]
    if estimate <= 2 * _MAX_SPELLINGS:
        found = table.fetch(f"SELECT DISTINCT {_text(column)} FROM rows()", progress)[0]
        if len(found) <= _MAX_SPELLINGS:
            return sorted(found)
    raise labels.too_many(table.names[column])
