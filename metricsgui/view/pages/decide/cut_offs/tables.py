"""A table whose intervals share its values' cells on screen, and have their own when copied."""

from collections.abc import Collection
from functools import lru_cache

from metricsgui.text.blocks import Entry, Number, Table
from metricsgui.text.language import language
from metricsgui.text.studies import interval_tables, intervals
from metricsgui.view.widgets.table import TableView


@lru_cache(maxsize=20_000)  # a long table is shown again whenever the threshold moves
def _with_span(entry: Entry, _language: str) -> Entry:
    return intervals.with_span(entry) if isinstance(entry, Number) else entry


def show_with_spans(
    view: TableView, table: Table, stressed: Collection[tuple[int, int]] = ()
) -> None:
    rows = [[_with_span(entry, language()) for entry in row] for row in table.rows]
    view.set_table(Table(table.header, rows), stressed)
    view.for_export = lambda: interval_tables.spans_apart(
        Table(table.header, [table.rows[each] for each in view.contents.order])
    )
