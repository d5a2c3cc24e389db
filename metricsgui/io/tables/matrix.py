"""A table that is already a confusion matrix."""

import re
from typing import NamedTuple

import numpy as np

from metricsgui.io.tables import cells, labels, vocabulary
from metricsgui.io.tables.rows import Rows
from metricsgui.io.tables.table import Table
from metricsgui.model import InputError, Source
from metricsgui.model.messages import Notice
from metricsgui.model.multiclass import MAX_CLASSES
from metricsgui.text.multiclass import listed
from metricsgui.text.parsing import parse_count

_CALLED = vocabulary.PREDICTED | {"test", "prueba"}
_HEADINGS = vocabulary.TRUTH | _CALLED | {"disease", "condition", "enfermedad"}
_AXIS = re.compile(rf"^({'|'.join(_HEADINGS)})[ _:.=]+(?=.)", re.IGNORECASE)
_TOTALS = vocabulary.TOTAL | {"all"}


class Grid(NamedTuple):
    down: list[str]  # the classes of the rows
    across: list[str]
    counts: list[list[str]]
    truth_in_rows: bool  # as far as its headings say
    labelled: bool


def find_grid(table: Table) -> Grid | None:
    """None when the table is a list of cases."""
    if not table.complete:
        return None
    used = [column for column, values in enumerate(table.columns) if values or table.header[column]]
    if len(used) < 2:
        return None
    header = [table.header[column] for column in used]
    rows = [[cells.tidy(row[column]) for column in used] for row in table.sample]
    # pandas puts the columns' title in the corner, and the rows' title on a line of its own.
    corner = header[0] if any(rows[0][1:]) else rows[0][0]
    rows = [row for row in rows if any(row[1:])]
    if len(rows) < 2:
        return None
    grid = _with_row_names(corner, header[1:], rows) if any(header) else None
    if grid:
        return grid
    if (
        any(map(_names_a_column, header))
        or len(rows) != len(header)
        or not all(map(cells.is_number, set().union(*rows)))
    ):
        return None
    if any(header):
        distinct = len(set(header) - {""}) == len(rows) > 2
        return Grid(header, header, rows, True, True) if distinct else None
    names = [str(index) for index in range(len(rows))]
    return Grid(names, names, rows, True, False)


def _with_row_names(corner: str, across: list[str], rows: list[list[str]]) -> Grid | None:
    down, counts = [row[0] for row in rows], [row[1:] for row in rows]
    heading = down[0] if _AXIS.match(down[0]) else corner
    truth_in_rows = _CALLED.isdisjoint(vocabulary.words_in(heading)[:1])
    if _is_total(down):
        down, counts = down[:-1], counts[:-1]
    if _is_total(across):
        across, counts = across[:-1], [row[:-1] for row in counts]
    down, across = _without_axis(down), _without_axis(across)
    if not set(down) & set(across):  # one side may be in capitals, or a usual pair of its own
        across = _respelt(across, down)
    shared = len(set(down) & set(across))
    if len(set(down)) < len(down) or len(set(across)) < len(across) or not all(down + across):
        return None
    # Such as sick and healthy, by + and −. Beside 1 and 0, it is rather a list of two cases.
    if not shared and len(down) == len(across) == 2 and not cells.is_number(down[0]):
        called_across, called_down = labels.polarity(across), labels.polarity(down)
        if (called_across or called_down) and not any(map(_names_a_column, across)):
            return Grid(down, across, counts, bool(called_across), True)
    if shared < 2 or 2 * shared <= min(len(down), len(across)):
        return None
    return Grid(down, across, counts, truth_in_rows, True)


def _names_a_column(name: str) -> bool:
    return not vocabulary.ROLES.isdisjoint(vocabulary.words_in(name))


def _is_total(names: list[str]) -> bool:
    return len(names) > 2 and names[-1] != "ALL" and vocabulary.phrase_of(names[-1]) in _TOTALS


def _without_axis(names: list[str]) -> list[str]:
    """`Actual cat` and `Predicted cat` are both `cat`."""
    if all(map(_AXIS.match, names)):
        names = [_AXIS.sub("", name) for name in names]
    return [labels.plain(name) if cells.is_number(name) else name for name in names]


def _respelt(names: list[str], others: list[str]) -> list[str]:
    sides, other_sides = labels.polarity(names), labels.polarity(others)
    if sides and other_sides:
        by_side = {side: name for name, side in other_sides.items()}
        return [by_side.get(sides[name], name) for name in names]
    by_key = {labels.loose(name): name for name in others}
    return [by_key.get(labels.loose(name), name) for name in names]


def grid_rows(table: Table, grid: Grid, truth_in_rows: bool) -> Rows:
    """As one counted row for each cell."""
    true, called = (grid.down, grid.across) if truth_in_rows else (grid.across, grid.down)
    index = {name: position for position, name in enumerate(dict.fromkeys(true + called))}
    if len(index) > MAX_CLASSES:
        raise InputError("The table needs between 3 and {most} classes.", most=MAX_CLASSES)
    texts = [text for row in grid.counts for text in row]
    values = {text: parse_count(text or "0", f"“{text[:40]}”") for text in dict.fromkeys(texts)}
    counts = np.array([values[text] for text in texts], float)
    down, across = (np.array([index[n] for n in side], np.int16) for side in grid[:2])
    truth, predicted = np.repeat(down, len(across)), np.tile(across, len(down))
    if truth_in_rows:
        note = Notice("Read as a confusion matrix, with the truth in the rows.")
    else:
        truth, predicted = predicted, truth
        note = Notice("Read as a confusion matrix, with the truth in the columns.")
    notes = (*(table.notes if grid.labelled else ()), note)
    if not grid.labelled:
        notes += (Notice("It names no classes, so they were numbered from 0."),)
    if "" in values:
        notes += (Notice("Its empty cells were read as 0."),)
    sizes = np.bincount(truth, counts, len(index)).astype(float)
    source = Source(table.title, notes=notes)
    if set(true) & set(called):
        return Rows(source, tuple(index), truth, sizes, predicted, counts=counts)
    sides = labels.polarity(called)
    if sides is None:
        raise InputError("{names} do not say which result is positive.", names=listed(called))
    calls = np.array([sides.get(name, False) for name in index])[predicted]
    return Rows(source, tuple(true), truth, sizes[: len(true)], calls=calls, counts=counts)
