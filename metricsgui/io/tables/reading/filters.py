"""Which rows meet a condition. It is judged here, and never enters SQL."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np

from metricsgui.io.tables.reading.columns import Labels, read_text
from metricsgui.io.tables.reading.job import Job
from metricsgui.io.tables.reading.ledger import FILTERED, Ledger
from metricsgui.io.tables.reading.numeric import unreadable
from metricsgui.io.tables.reading.numeric.measures import ABOVE, BELOW, Measures, read_measures
from metricsgui.io.tables.reading.numeric.numbers import trimmed_sql, unread_sql
from metricsgui.io.tables.reading.numeric.specimens import specimens
from metricsgui.io.tables.spelling import cells, grades, labels, results, vocabulary
from metricsgui.io.tables.spelling.conditions import Condition
from metricsgui.model import InputError
from metricsgui.model.base.confusion import Floats
from metricsgui.model.base.messages import Notice
from metricsgui.model.evidence.dataset import Mask
from metricsgui.text.blanks import Count, Names
from metricsgui.text.lists import listed

_ORDERS: dict[str, Callable[[Any, Any], Any]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_DATE = r"\d{4}[-/](0[1-9]|1[0-2])([-/](0[1-9]|[12]\d|3[01])([T ]\d\d:\d\d(:\d\d)?)?)?"
_LISTED = 20


def drop_unwanted(job: Job, conditions: list[Condition], ledger: Ledger) -> None:
    if not conditions:
        return
    # What is equal goes first, so that an order is asked only of the rows that matter.
    for condition in sorted(conditions, key=lambda condition: condition.sign in _ORDERS):
        ledger.drop(~meets(job, condition, ledger.kept), FILTERED)
    filters = listed(job.request.where)
    if not ledger.kept.any():
        raise InputError("No row meets all of {filters}.", filters=filters)
    told = [_told(job, *each) for each in zip(job.request.where, conditions, strict=True)]
    values = {"filters": Names.of(told), "rows": Count(ledger.filtered)}
    job.notes.append(Notice("Only rows with {filters} are used. Filtered out: {rows}.", values))


def _told(job: Job, written: str, condition: Condition) -> str:
    name = job.table.names[condition.column]
    return f"{name}{condition.sign}…" if is_private(job, condition) else written


def is_private(job: Job, condition: Condition) -> bool:
    """A note is saved and shared, so it leaves out a value that may point to one person."""
    column, sign, value = condition
    name, first = job.table.names[column], job.table.columns[column]
    naming = vocabulary.says(name, vocabulary.NAMES_A_CASE)
    personal = vocabulary.phrase_of(name) in vocabulary.PERSON
    varied = len(set(first)) > min(_LISTED, len(first) / 2)
    return bool(value and sign not in _ORDERS and (naming or personal or varied))


def meets(job: Job, condition: Condition, rows: Mask, texts: Labels | None = None) -> Mask:
    """A missing value meets no order, and differs from every value. `texts` spare a reading."""
    column, sign, value = condition
    first = results.decided(set(job.table.columns[column]))
    dates = any(re.match(_DATE, text) for text in first)
    ordering = sign in _ORDERS
    if (dates or ordering) and re.fullmatch(rf"{_DATE}|\d{{4}}" if dates else _DATE, value):
        return _compared(job, condition, *_dates(job, condition, rows))
    # Whole numbers are equal as labels are, so their column may hold words too.
    measured = all(map(cells.is_measure, first)) and any(map(cells.is_fraction, {value, *first}))
    if cells.is_number(value) and (ordering or measured):
        return _compared(job, condition, *_numbers(job, condition, rows))
    return _as_text(job, condition, texts or read_text(job.table, column, job.progress))


def _compared(job: Job, condition: Condition, values: Floats, wanted: float) -> Mask:
    column, sign, value = condition
    found: Mask = _ORDERS[sign](values, wanted) if sign in _ORDERS else values == wanted
    if not found.any():
        if np.isnan(values).all():
            raise _no_match(job, condition, [])
        ends = (job.row(int(end))[column] for end in (np.nanargmin(values), np.nanargmax(values)))
        raise InputError(
            "No row has “{column}” {sign} {value}. Its values run from {low} to {high}.",
            column=job.table.names[column],
            sign=sign.removeprefix("!"),
            value=value,
            **dict(zip(("low", "high"), ends, strict=True)),
        )
    return ~found if sign == "!=" else found


def _numbers(job: Job, condition: Condition, rows: Mask) -> tuple[Floats, float]:
    """`>90` is surely over 65, but nobody knows whether it is over 95."""
    column, wanted = condition.column, typed_number(job, condition.value)
    measures = read_measures(job, column, specimens(job, column))
    values, kinds = measures.values, measures.kinds
    bad = np.isinf(values)
    if kinds is not None:
        bad |= ((kinds == BELOW) & (values > wanted)) | ((kinds == ABOVE) & (values < wanted))
        for kind, way in (BELOW, -np.inf), (ABOVE, np.inf):
            np.nextafter(values, way, out=values, where=kinds == kind)
    unreadable.check_readable(job, measures, bad & rows, unreadable.COMPARABLE)
    values[bad] = np.nan
    return values, wanted


def typed_number(job: Job, text: str) -> float:
    """With either decimal mark. Thousands are not marked: 1,000 could be one."""
    digits = text.replace("−", "-").replace(" ", "").replace("%", "e-2")
    mark = "." if job.request.decimal == "comma" else ","
    if not re.fullmatch(cells.grouped(mark), digits):
        with suppress(ValueError):
            return float(digits.replace(",", "."))
    raise InputError("Write “{text}” without a thousands separator.", text=text)


def _dates(job: Job, condition: Condition, rows: Mask) -> tuple[Floats, float]:
    """As digits, to the precision of the value: noon on the 5th is `<=` the 5th."""
    column, wanted = condition.column, re.sub(r"\D", "", condition.value)
    text = trimmed_sql(column)
    digits = rf"regexp_replace(regexp_extract({text}, '^{_DATE}'), '\D', '', 'g')"
    number = f"left(rpad(nullif({digits}, ''), 14, '0'), {len(wanted)})::DOUBLE"
    (values,) = job.fetch(f"SELECT coalesce({number}, {unread_sql(column)}) FROM rows()")
    bad = np.isinf(values)
    unreadable.check_readable(job, Measures(column, values), bad & rows, unreadable.A_DATE)
    values[bad] = np.nan
    return values, float(wanted)


def _as_text(job: Job, condition: Condition, texts: Labels) -> Mask:
    _column, sign, value = condition
    written = set(texts.spellings)
    if sign in _ORDERS:
        ranks = _ranks(job, condition, written)
        return _compared(job, condition, texts.mapped(ranks, float, np.nan), ranks[value])
    matches = labels.matching(value, written) if value else set(filter(cells.is_missing, written))
    if not matches:
        raise _no_match(job, condition, sorted(written - {""}))
    found = texts.among(matches)
    return ~found if sign == "!=" else found


def _ranks(job: Job, condition: Condition, written: set[str]) -> dict[str, int]:
    wanted = {condition.value, *results.decided(written)}
    ranks = grades.given_ranks(job.request.order, wanted)
    if wanted <= ranks.keys() or (ranks := grades.usual_ranks(wanted) or {}):
        return ranks
    raise InputError(
        "“{value}” has no order with the values of “{column}”. Compare numbers, dates such as "
        "2024-12-31, or grades; other text takes = and !=.",
        value=condition.value,
        column=job.table.names[condition.column],
    )


def _no_match(job: Job, condition: Condition, values: list[str]) -> InputError:
    return InputError(
        "No row has “{value}” in “{column}”. Its values are {values}.",
        value=condition.value,
        column=job.table.names[condition.column],
        values=listed(values or [""], _LISTED),
    )
