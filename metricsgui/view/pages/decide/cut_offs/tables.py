"""A table whose intervals share its values' cells on screen, and have their own when copied."""

from collections.abc import Collection, Iterable
from functools import lru_cache

from metricsgui.text.blocks import Entry, Number, Table
from metricsgui.text.language import language
from metricsgui.text.studies import interval_tables, intervals
from metricsgui.view.widgets.table import TableView


@lru_cache(maxsize=20_000)  # a long table is shown again whenever the threshold moves
def _with_span(entry: Entry, _language: str) -> Entry:
    return intervals.with_span(entry) if isinstance(entry, Number) else entry


def with_spans(row: Iterable[Entry]) -> list[Entry]:
    """Remembered, so a worker can word a long table before it is shown."""
    return [_with_span(entry, language()) for entry in row]


def show_with_spans(
    view: TableView, table: Table, stressed: Collection[tuple[int, int]] = ()
) -> None:
    view.set_table(Table(table.header, [*map(with_spans, table.rows)]), stressed)
    view.for_export = lambda: interval_tables.spans_apart(
        Table(table.header, [table.rows[each] for each in view.contents.order])
    )
