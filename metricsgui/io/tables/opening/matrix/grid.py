"""Telling a matrix from a list of cases, and finding its classes and its counts."""

from itertools import product
from typing import NamedTuple

from metricsgui.io.tables.opening.matrix.headings import (
    names_a_column,
    respelt,
    side,
    title_among,
    without_heading,
    without_shared_words,
)
from metricsgui.io.tables.opening.matrix.margins import are_counts, without_margins
from metricsgui.io.tables.opening.table import OpenTable
from metricsgui.io.tables.request import Request
from metricsgui.io.tables.spelling import cells, labels


class Grid(NamedTuple):
    down: list[str]  # the classes of the rows
    across: list[str]
    counts: list[list[str]]
    truth_in_rows: bool  # as far as its headings say
    labelled: bool
    assumed: bool = False  # no heading says where the truth is


def grid_in(table: OpenTable, request: Request) -> Grid | None:
    """A table whose columns were named is a list of cases, whatever it looks like."""
    named = request.truth or request.scores or request.predicted or request.count
    grid = None if named else find_grid(table)
    if grid and request.truth_in:
        return grid._replace(truth_in_rows=request.truth_in == "rows", assumed=False)
    return grid


def find_grid(table: OpenTable) -> Grid | None:
    """None when the table is a list of cases."""
    if not table.complete:
        return None
    starts = {next(filter(None, row), "") for row in table.sample}
    if len(table.sample) > len(table.names) + 2 * len(starts):  # a matrix names each row once
        return None
    used = [column for column, values in enumerate(table.columns) if values or table.header[column]]
    if len(used) < 2:
        return None
    header = [table.header[column] for column in used]
    rows = [[cells.tidy(row[column]) for column in used] for row in table.sample]
    outcomes = dict(zip(map(str.lower, header), rows[0], strict=True))
    if len(rows) == 1 and outcomes.keys() >= {"tp", "fn", "fp", "tn"}:
        counts = [[outcomes["tn"], outcomes["fp"]], [outcomes["fn"], outcomes["tp"]]]
        return Grid(["0", "1"], ["0", "1"], counts, True, True)
    rows_title, columns_title = header[0], title_among(table.above)
    if not any(rows[0][1:]):  # pandas puts the columns' title in the corner, and the rows' below
        rows_title, columns_title = rows[0][0], header[0]
    elif len(header) > 3 and not any(header[:2]):  # the rows' title has a column of its own
        rows_title, header = rows[0][0], header[1:]
        rows = [[row[1] or row[0], *row[2:]] for row in rows]
    rows = [row for row in rows if any(row[1:])]
    if len(rows) < 2:
        return None
    titles = side(rows_title) - side(columns_title)
    grid = _with_row_names(titles, header[0], header[1:], rows) if any(header) else None
    if grid:
        return grid
    names = [str(index) for index in range(len(header))]
    # Without an index, pandas still numbers the columns. Cases would have those classes below.
    if not any(header) and rows[0] == names and any(row[0] not in names for row in rows):
        rows = rows[1:] if len(rows) == len(names) + 1 else rows
    if len(rows) != len(header) or not all(map(cells.is_number, set().union(*rows))):
        return None
    if any(header):
        return _with_column_names(side(columns_title), header, rows)
    return Grid(names, names, rows, True, False, assumed=True)


def _with_column_names(title: int, header: list[str], rows: list[list[str]]) -> Grid | None:
    """`title` is the side of the title over the columns."""
    heading, classes = without_heading(header)
    if len(set(classes) - {""}) < len(rows):
        return None
    if not labels.polarity(classes) and any(map(names_a_column, classes)):
        return None
    # Two cases could have two columns, but hardly of whole numbers over 1.
    if len(rows) == 2 and not (are_counts(rows) and set().union(*rows) - {"0", "1"}):
        return None
    across = heading or title
    return Grid(classes, classes, rows, across <= 0, True, assumed=not across)


def _with_row_names(
    titles: int, corner: str, across: list[str], rows: list[list[str]]
) -> Grid | None:
    """`titles` is the side that the titles give to the rows."""
    down, across, counts = without_margins(
        [row[0] for row in rows], across, [row[1:] for row in rows]
    )
    whole = not any(cells.is_fraction(text) for row in counts[:2] for text in row)
    headings, down, across = _classes(down, across, whole)
    rows_side = headings or titles
    down, across = (
        [labels.plain(n) if cells.is_number(n) else n for n in s] for s in (down, across)
    )
    across = respelt(across, down)
    shared = len(set(down) & set(across))
    if len(set(down)) < len(down) or len(set(across)) < len(across) or not all(down + across):
        return None
    # Such as sick and healthy, by + and −. Beside 1 and 0, it is rather a list of two cases.
    if not shared and len(down) == len(across) == 2 and not cells.is_number(down[0]):
        called_across, called_down = labels.polarity(across), labels.polarity(down)
        if (called_across or called_down) and not (corner and any(map(names_a_column, across))):
            return Grid(down, across, counts, bool(called_across), True)
    if shared < 2 or 2 * shared <= min(len(down), len(across)):
        return None
    return Grid(down, across, counts, rows_side >= 0, True, assumed=not rows_side)


def _classes(down: list[str], across: list[str], whole: bool) -> tuple[int, list[str], list[str]]:
    """The side that the headings give to the rows, and the names without them."""
    if set(down) == set(across):  # any such words are part of the classes' names
        return 0, down, across
    known = without_heading(down), without_heading(across)
    if whole and set(map(labels.loose, known[0][1])).isdisjoint(map(labels.loose, known[1][1])):
        ways = ([(0, names), without_shared_words(names)] for names in (down, across))
        for found in product(*ways):
            if set(map(labels.loose, found[0][1])) == set(map(labels.loose, found[1][1])):
                known = found[0], found[1]
                break
    (down_side, down), (across_side, across) = known
    return down_side - across_side, down, across
