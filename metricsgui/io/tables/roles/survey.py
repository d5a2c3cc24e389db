"""The facts of each column of an open table. Roles are found from these alone."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass

from metricsgui.io.tables.opening.database import literal
from metricsgui.io.tables.opening.matrix import Grid, grid_in
from metricsgui.io.tables.opening.table import OpenTable, text_sql
from metricsgui.io.tables.request import Request
from metricsgui.io.tables.roles.facts import Facts
from metricsgui.io.tables.spelling import labels, vocabulary
from metricsgui.io.tables.spelling.vocabulary import ANSWER
from metricsgui.model.evidence.dataset import Progress

Opening = Callable[[Request, Progress], OpenTable]  # again for each sheet

_CELLS, _ROWS = 50_000, 100  # that are looked at: the most, and the fewest
_FURTHER_COLUMNS, _FURTHER_VALUES, _FURTHER_ROWS = 60, 50, 500
_DIVIDING = vocabulary.MODEL | vocabulary.SPLIT | vocabulary.FOLD | vocabulary.WEIGHT
_DIVIDING |= vocabulary.SAMPLING_WEIGHT | vocabulary.COUNT
_DIVIDING_VALUES = vocabulary.TRAINING | vocabulary.HELD_OUT | vocabulary.MODEL_NAMES


@dataclass(frozen=True)
class Survey:
    table: OpenTable
    columns: tuple[Facts, ...]
    whole: bool  # the facts are of every row

    @staticmethod
    def of(table: OpenTable, request: Request, progress: Progress) -> Survey:
        """It serves any later request that opens the table in the same way."""
        # Files that were joined end to end repeat their header.
        rows = [row for row in table.sample if row != table.header] or table.sample
        rows = _above_figures(rows)
        if _heading(rows[-1]) in vocabulary.TOTAL:
            rows = rows[:-1] or rows
        top = list(zip(*rows, strict=True))
        step = math.ceil(len(rows) / max(_ROWS, _CELLS // len(top)))
        seen = [set(column) for column in top]

        def facts(further: list[list[str]]) -> list[Facts]:
            written = zip(*rows[::step], *further, strict=True)
            columns = zip(table.names, table.header, written, seen, strict=True)
            return [Facts(index, *column) for index, column in enumerate(columns)]

        columns = facts([])
        unsettled = [] if table.complete else _unsettled(columns, seen, request)
        values = _further_down(table, unsettled, progress)
        if changing := {c: seen[c] for c in unsettled if values[c] - seen[c] - {""}}:
            further = _rows_unlike(table, changing, progress)
            for index in range(len(seen)):
                seen[index] = seen[index].union(values.get(index, ()), (r[index] for r in further))
            columns = facts(further)
        return Survey(table, tuple(columns), table.complete and step == 1)

    def grid(self, request: Request) -> Grid | None:
        """None unless the table is to be read as a confusion matrix, with a row a class."""
        grid = grid_in(self.table, request)
        if grid is None:
            return None
        classes = set(map(labels.bare, grid.down))
        recur = sum(key in classes for key in self.columns[0].keys) > len(grid.down)
        return None if recur else grid

    def named(self, name: str) -> Facts:
        names = self.table.names
        index = labels.find(name, names)
        if index is None:  # numpy writes the header as a comment
            index = labels.find(f"# {name}", names)
        if index is None:
            raise labels.no_such_column(name, names)
        return self.columns[index]


def _unsettled(columns: list[Facts], seen: list[set[str]], request: Request) -> list[int]:
    """Columns that are empty or constant at the top, where what follows could change a role.

    Looking costs a pass over the table, so it is spared for those that can have none.
    """
    if len(columns) <= 2:
        return []
    named = request.truth and (request.scores or request.predicted)
    answered = any(column.says(ANSWER) for column in columns)

    def matters(column: Facts) -> bool:
        first = vocabulary.words_in("".join(column.values))
        if column.says(_DIVIDING) or not _DIVIDING_VALUES.isdisjoint(first):
            return True
        if named:
            return False
        if column.values:
            return True
        return column.says(ANSWER | vocabulary.ROLES) or (bool(column.header) and not answered)

    flat = (c for c in columns if len(seen[c.index]) <= 3 and c.is_constant)
    return [column.index for column in flat if matters(column)][:_FURTHER_COLUMNS]


def _further_down(table: OpenTable, columns: list[int], progress: Progress) -> dict[int, set[str]]:
    """Their commonest values in the whole table."""
    if not columns:
        return {}
    table.check_size(2, progress)
    lists = ", ".join(f"approx_top_k(c{c}::VARCHAR, {_FURTHER_VALUES}) AS k{c}" for c in columns)
    values = ", ".join(f"coalesce(unnest(k{c}), '') AS v{c}" for c in columns)
    found = table.fetch(f"SELECT {values} FROM (SELECT {lists} FROM rows())", progress)
    return {column: set(texts) for column, texts in zip(columns, found, strict=True)}


def _rows_unlike(table: OpenTable, top: dict[int, set[str]], progress: Progress) -> list[list[str]]:
    """In a sorted table, only they can show which columns go together."""
    unlike = (f"{text_sql(c)} NOT IN ({', '.join(map(literal, top[c]))})" for c in top)
    most = max(_ROWS, min(_FURTHER_ROWS, _CELLS // len(table.names)))
    rows = table.rows(f"WHERE {' OR '.join(unlike)} LIMIT {most}", progress)
    return [row for row in rows if any(row) and _heading(row) not in vocabulary.TOTAL]


def _above_figures(rows: list[list[str]]) -> list[list[str]]:
    """An accuracy typed under a column of calls must not make them look like scores."""
    met: set[str] = set()
    for last in reversed(range(len(rows))):
        heading = _heading(rows[last])
        if heading in met:  # it is a label, then
            break
        if heading not in vocabulary.FIGURES:
            return rows[: last + 1]
        met.add(heading)
    return rows


def _heading(row: list[str]) -> str:
    return vocabulary.phrase_of(next(filter(None, row), ""))
