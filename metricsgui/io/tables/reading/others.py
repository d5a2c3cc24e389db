"""Queries for the columns that have no role. Text is made only for the rows or values asked for."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from metricsgui.io.tables.opening.database import enum_sql
from metricsgui.io.tables.opening.table import OpenTable, text_sql
from metricsgui.io.tables.reading.numeric.numbers import thorough_sql, typed_sql
from metricsgui.io.tables.reading.numeric.style import Style
from metricsgui.io.tables.spelling import cells
from metricsgui.model import InputError
from metricsgui.model.base.chunks import looked_up
from metricsgui.model.base.confusion import Floats
from metricsgui.model.evidence.dataset import (
    MOST_VALUES,
    Codes,
    Column,
    Mask,
    Progress,
    Texts,
    Variable,
    part_of,
)

_DAY = r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}"
_AT_FIRST, _CELLS_AT_ONCE = 8, 100_000_000  # columns, until the number of rows is known
_TOP_ROWS = 200_000


def tidied(table: OpenTable, column: int, spellings: Sequence[str], codes: Codes) -> Column:
    """With value labels in place of their codes, and spellings that look alike as one."""
    meanings = table.value_labels.get(column, {})
    values: dict[str, int] = {}
    merged = [values.setdefault(cells.tidy(meanings.get(x, x)), len(values)) for x in spellings]
    kind = np.int16 if len(values) <= MOST_VALUES else np.int32
    return Column(tuple(values), looked_up(np.array(merged, kind), codes))


def variables(
    table: OpenTable, columns: Sequence[int], progress: Progress
) -> Iterator[tuple[int, Variable]]:
    """The top rows nearly always show every value of a column with few, so one pass does."""
    days = [c for c in columns if _is_dated(table, c)]
    if table.in_memory:  # words are coded without a query
        words = [c for c in columns if c not in days and not _is_numeric(table, c)]
        for column in words:
            spellings, codes = table.coded(column, progress)
            many = len(spellings) > MOST_VALUES
            yield column, None if many else tidied(table, column, spellings, codes)
        if not (columns := [c for c in columns if c not in words]):
            return
    timed = [c for c in days if any(":" in text for text in table.columns[c])]
    text = {c: _day_sql(c) if c in timed else text_sql(c) for c in columns}
    most = {c: MOST_VALUES * (10 if c in days else 1) for c in columns}  # a lifetime of birthdays
    left, top = list(columns), f"(FROM rows() LIMIT {_TOP_ROWS})"
    for step, source in enumerate((top, "rows()")):
        told = part_of(progress, 3 * step, 4, span=3 - 2 * step)
        few = table.few_spellings({c: text[c] for c in left}, most, part_of(told, 0, 4), source)
        numeric = [c for c in left if c not in few and _is_numeric(table, c)]
        yield from ((c, None) for c in left if c not in few and c not in numeric)
        left = []
        for column, found in _read(table, text, few, numeric, part_of(told, 1, 4, span=3)):
            if column not in few:
                found[np.isinf(found)] = np.nan
                yield column, found
            elif found.min() >= 0:
                yield column, tidied(table, column, few[column], found)
            else:  # it has other values further down
                left.append(column)
        if not left:
            return
    raise InputError("“{name}” changed while it was being read.", name=table.title)


def _read(
    table: OpenTable,
    text: dict[int, str],
    spellings: dict[int, list[str]],
    numeric: list[int],
    progress: Progress,
) -> Iterator[tuple[int, Any]]:
    """Each row's place among the spellings, or −1; and numbers, as many at once as fit."""
    types = "".join(enum_sql(f"t{c}", each) for c, each in spellings.items())
    coding = "coalesce(enum_code(TRY_CAST({} AS t{}))::INTEGER, -1)"
    wanted = {c: coding.format(text[c], c) for c in spellings}
    wanted |= {c: _number_sql(table, c) for c in numeric}
    left, size, done = list(wanted), _AT_FIRST, 0
    while batch := left[done : done + size]:
        sql = ", ".join(f"{wanted[c]} AS v{c}" for c in batch)
        told = part_of(progress, done, len(left), span=len(batch))
        found = table.fetch(f"{types} SELECT {sql} FROM rows()", told)
        done, size = done + len(batch), max(1, _CELLS_AT_ONCE // len(found[0]))
        yield from ((column, found.pop(0)) for column in batch)


def texts(
    table: OpenTable, columns: Sequence[int], wanted: Mask, progress: Progress
) -> list[Texts]:
    """As they are written, except that a code gives way to its value label."""
    if rows := table.few_rows(wanted, progress):
        return [np.array([row[column] for row in rows], object) for column in columns]
    sql = ", ".join(f"{_written_sql(table, c)} AS t{place}" for place, c in enumerate(columns))
    found = _among(table, sql, wanted, progress)
    for place, column in enumerate(columns):
        if meanings := table.value_labels.get(column):
            found[place] = np.array([meanings.get(x, x) for x in found[place]], object)
    return found


def ranks(table: OpenTable, column: int, wanted: Mask, progress: Progress) -> Floats:
    number = _number_sql(table, column)
    if _is_numeric(table, column):
        (values,) = _among(table, number, wanted, progress)
        if not np.isinf(values).any():  # which stands for a word
            return np.asarray(values)
    # Each row's place comes back with its rank, since ranking reorders them.
    cell = f"row_number() OVER () - 1 AS place, {number} AS n, lower(trim({text_sql(column)})) AS t"
    rank = "if(isnan(n), n, dense_rank() OVER (ORDER BY n, if(isfinite(n), '', t)))"
    places, ranked = _among(table, cell, wanted, progress, f"SELECT place, {rank} FROM ({{}})")
    found = np.empty(len(places))
    found[places] = ranked
    return found


def _among(
    table: OpenTable, selected: str, wanted: Mask, progress: Progress, around: str = "{}"
) -> list[Any]:
    """A join by position streams, and makes no text for the rows that it drops."""
    picked = f"SELECT {selected} FROM rows() POSITIONAL JOIN picked WHERE wanted"
    return table.fetch(around.format(picked), progress, {"picked": {"wanted": wanted}})


def _written_sql(table: OpenTable, column: int) -> str:
    """A whole number that was stored as a double gets no decimals."""
    plain = column not in table.doubles or column in table.value_labels
    return text_sql(column) if plain else rf"regexp_replace({text_sql(column)}, '\.0$', '')"


def _day_sql(column: int) -> str:
    return f"regexp_replace({text_sql(column)}, '^({_DAY})[ T].*', '\\1')"


def _number_sql(table: OpenTable, column: int) -> str:
    if column in table.doubles:
        return typed_sql(column)
    marks = cells.decimal_marks(table.columns[column])
    return thorough_sql(column, Style("." if marks == {","} else ","))


def _is_numeric(table: OpenTable, column: int) -> bool:
    top = table.columns[column]
    return column in table.doubles or sum(map(cells.is_measure, top)) >= 0.9 * len(top)


def _is_dated(table: OpenTable, column: int) -> bool:
    top = table.columns[column]
    return sum(bool(re.match(rf"{_DAY}($|[ T])", text)) for text in top) > 0.9 * len(top)
