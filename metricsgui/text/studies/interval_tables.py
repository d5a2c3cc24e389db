"""Where a table puts its values' intervals."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from metricsgui.text import blocks
from metricsgui.text.blocks import Entry, Gloss, Number, Table
from metricsgui.text.language import _
from metricsgui.text.studies.intervals import span_of, with_span


def spans_beside(table: Table) -> Table:
    """In each value's own cell, so that the rows can still be sorted."""
    rows = [[with_span(e) if isinstance(e, Number) else e for e in row] for row in table.rows]
    return Table(table.header, rows)


def spans_beneath(table: Table) -> Table:
    """In a row under each row of values, which keeps a printed table narrow."""
    rows: list[Sequence[Entry]] = []
    for row in table.rows:
        rows += [row, [Gloss(span_of(entry)) for entry in row]]
    return Table(table.header, [row for row in rows if any(row)])


def _spanned_columns(table: Table) -> set[int]:
    cells = (pair for row in table.rows for pair in enumerate(row))
    return {column for column, entry in cells if isinstance(entry, Number) and entry.interval}


def spans_apart(table: Table) -> Table:
    """In a column after each column of values, which stay numbers for a spreadsheet."""
    return _with_columns(table, lambda _title: [_("95 % interval")], lambda x: [Gloss(span_of(x))])


def limits_apart(table: Table) -> Table:
    """Each limit as a number in a column of its own."""
    return _with_columns(
        table,
        lambda title: [_("{name}, lower limit", name=title), _("{name}, upper limit", name=title)],
        lambda x: (
            [*map(blocks.plain, x.interval)] if isinstance(x, Number) and x.interval else ["", ""]
        ),
    )


def _with_columns(
    table: Table, titles: Callable[[str], list[str]], cells: Callable[[Entry], Sequence[Entry]]
) -> Table:
    spanned = _spanned_columns(table)

    def widened(row: Sequence[Any], more: Callable[[Any], Sequence[Any]]) -> list[Any]:
        return [x for n, own in enumerate(row) for x in (own, *(more(own) if n in spanned else ()))]

    return Table(widened(table.header, titles), [widened(row, cells) for row in table.rows])
