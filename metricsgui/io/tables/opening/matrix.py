"""A table that is already a confusion matrix."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from metricsgui.io.tables.opening.table import OpenTable
from metricsgui.io.tables.reading.rows import Rows
from metricsgui.io.tables.request import Request
from metricsgui.io.tables.spelling import cells, labels, vocabulary
from metricsgui.model import InputError, Source
from metricsgui.model.base.messages import Notice
from metricsgui.model.evidence.dataset import Dataset
from metricsgui.model.evidence.multiclass import MAX_CLASSES
from metricsgui.text.lists import listed
from metricsgui.text.parsing import parse_count

_CALLED = vocabulary.PREDICTED | vocabulary.WEAK_PREDICTED
_BREAK = "[ _:.=]"  # between a heading and a class
_NEUTRAL = {"class", "clase", "label", "labels", "etiqueta", "y", "standard"}
_HEADINGS = vocabulary.TRUTH | vocabulary.WEAK_TRUTH | _CALLED | _NEUTRAL
_HEADING = re.compile(rf"(({'|'.join(_HEADINGS)}){_BREAK}+)+(?=.)", re.IGNORECASE)
_TOTALS = vocabulary.TOTAL | {"all"}


class Grid(NamedTuple):
    down: list[str]  # the classes of the rows
    across: list[str]
    counts: list[list[str]]
    truth_in_rows: bool  # as far as its headings say
    labelled: bool


def grid_in(table: OpenTable, request: Request) -> Grid | None:
    """A table whose columns were named is a list of cases, whatever it looks like."""
    named = request.truth or request.scores or request.predicted or request.count
    return None if named else find_grid(table)


def find_grid(table: OpenTable) -> Grid | None:
    """None when the table is a list of cases."""
    if not table.complete:
        return None
    used = [column for column, values in enumerate(table.columns) if values or table.header[column]]
    if len(used) < 2:
        return None
    header = [table.header[column] for column in used]
    rows = [[cells.tidy(row[column]) for column in used] for row in table.sample]
    rows_title, columns_title = header[0], _title_among(table.above)
    if not any(rows[0][1:]):  # pandas puts the columns' title in the corner, and the rows' below
        rows_title, columns_title = rows[0][0], header[0]
    elif len(header) > 3 and not any(header[:2]):  # the rows' title has a column of its own
        rows_title, header = rows[0][0], header[1:]
        rows = [[row[1] or row[0], *row[2:]] for row in rows]
    rows = [row for row in rows if any(row[1:])]
    if len(rows) < 2:
        return None
    titles = _side(rows_title) - _side(columns_title)
    grid = _with_row_names(titles, header[0], header[1:], rows) if any(header) else None
    if grid:
        return grid
    names = [str(index) for index in range(len(header))]
    # Without an index, pandas still numbers the columns. Cases would have those classes below.
    if not any(header) and rows[0] == names and any(row[0] not in names for row in rows):
        rows = rows[1:] if len(rows) == len(names) + 1 else rows
    if (
        any(map(_names_a_column, header))
        or len(rows) != len(header)
        or not all(map(cells.is_number, set().union(*rows)))
    ):
        return None
    if any(header):
        distinct = len(set(header) - {""}) == len(rows) > 2
        return Grid(header, header, rows, titles >= 0, True) if distinct else None
    return Grid(names, names, rows, True, False)


def _title_among(above: list[str]) -> str:
    """The columns' title is short and stands over them, unlike that of the whole table."""
    place, text = next(((i, text) for i, text in enumerate(above) if text.strip()), (0, ""))
    return text if len(text.split()) <= (3 if place else 1) else ""


def _side(heading: str) -> int:
    """1 if it heads the truth, -1 if the predictions, or 0. In "true/predicted" the first wins."""
    words = vocabulary.words_in(heading)
    if words[:2] == ["y", "test"]:
        return 1
    sides = [-1 if w in _CALLED else 1 for w in words if w in _CALLED or w in vocabulary.TRUTH]
    return sides[0] if sides else int(not vocabulary.WEAK_TRUTH.isdisjoint(set(words) - _NEUTRAL))


def _with_row_names(
    titles: int, corner: str, across: list[str], rows: list[list[str]]
) -> Grid | None:
    """`titles` is the side that the titles give to the rows."""
    down, counts = [row[0] for row in rows], [row[1:] for row in rows]
    total_column = _ends_in_total(across, down, counts)
    if _ends_in_total(down, across, list(zip(*counts, strict=True))):
        down, counts = down[:-1], counts[:-1]
    if total_column:
        across, counts = across[:-1], [row[:-1] for row in counts]
    headings = 0
    if set(down) != set(across):  # or any such words are part of the classes' names
        (down_side, down), (across_side, across) = map(_without_heading, (down, across))
        headings = down_side - across_side
    truth_in_rows = (headings or titles) >= 0
    down, across = (
        [labels.plain(n) if cells.is_number(n) else n for n in s] for s in (down, across)
    )
    across = _respelt(across, down)
    shared = len(set(down) & set(across))
    if len(set(down)) < len(down) or len(set(across)) < len(across) or not all(down + across):
        return None
    # Such as sick and healthy, by + and −. Beside 1 and 0, it is rather a list of two cases.
    if not shared and len(down) == len(across) == 2 and not cells.is_number(down[0]):
        called_across, called_down = labels.polarity(across), labels.polarity(down)
        if (called_across or called_down) and not (corner and any(map(_names_a_column, across))):
            return Grid(down, across, counts, bool(called_across), True)
    if shared < 2 or 2 * shared <= min(len(down), len(across)):
        return None
    return Grid(down, across, counts, truth_in_rows, True)


def _names_a_column(name: str) -> bool:
    return not vocabulary.ROLES.isdisjoint(vocabulary.words_in(name))


def _ends_in_total(names: list[str], others: list[str], lines: Sequence[Sequence[str]]) -> bool:
    """By its name, or because it holds the sums and the other axis has no such class."""
    if len(names) < 3:
        return False
    if names[-1] != "ALL" and vocabulary.phrase_of(names[-1]) in _TOTALS:
        return True
    last, *rest = (labels.loose(re.split(_BREAK, name)[-1]) for name in [names[-1], *others])
    if last in rest and vocabulary.TOTAL.isdisjoint(vocabulary.words_in(names[-1])):
        return False
    counts = ([parse_count(text or "0", "") for text in line] for line in lines)
    try:
        return all(sum(line[:-1]) == line[-1] for line in counts)
    except InputError:
        return False


def _without_heading(names: list[str]) -> tuple[int, list[str]]:
    """`Actual cat` and `Predicted cat` are both `cat`. The heading's side comes first."""
    found = [match for match in map(_HEADING.match, names) if match]
    if len(found) < len(names):
        return 0, names
    return _side(found[0][0]), [match.string[match.end() :] for match in found]


def _respelt(names: list[str], others: list[str]) -> list[str]:
    """One axis may be in capitals, or a usual pair of its own."""
    sides, other_sides = labels.polarity(names), labels.polarity(others)
    shared = set(names) & set(others)
    if sides and other_sides and not shared:
        by_side = {side: name for name, side in other_sides.items()}
        return [by_side.get(sides[name], name) for name in names]
    by_key = {labels.loose(name): name for name in others if name not in shared}
    return [name if name in shared else by_key.get(labels.loose(name), name) for name in names]


def grid_rows(table: OpenTable, grid: Grid, truth_in_rows: bool) -> Rows:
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
        return Rows(
            source,
            Dataset(tuple(index), truth, counts),
            sizes,
            {table.title: predicted},
            is_matrix=True,
        )
    sides = labels.polarity(called)
    if sides is None:
        raise InputError("{names} do not say which result is positive.", names=listed(called))
    calls = np.array([sides.get(name, False) for name in index], np.int8)[predicted]
    dataset = Dataset(tuple(true), truth, counts)
    return Rows(source, dataset, sizes[: len(true)], calls={table.title: calls}, is_matrix=True)
