"""Where a table starts, under any titles."""

from collections import Counter
from typing import NamedTuple

from metricsgui.io.tables.request import Request
from metricsgui.io.tables.spelling import cells, vocabulary

_TOP = 40  # the rows searched for a header
_COMPARED = 200
_ANSWERS = frozenset(word for pair in vocabulary.PAIRS for word in pair) - {"y"}
_ORANGE_TYPES = {"c", "continuous", "d", "discrete", "s", "string", "text", "t", "time"}
_ORANGE_ROLES = {"c", "class", "m", "meta", "i", "ignore", "w", "weight"}


class Header(NamedTuple):
    names: list[str]  # all blank when the table has no header
    start: int  # the index of the record after it
    recognised: bool  # it holds a name that was asked for, or a usual one


def find_header(records: list[list[str]], request: Request) -> Header | None:
    """None when no row has two cells."""
    rows = _without_twins([[cells.tidy(text) for text in row] for row in records[:_COMPARED]])
    filled = [{column for column, text in enumerate(row) if text} for row in rows]
    wide = [index for index, columns in enumerate(filled) if len(columns) > 1]
    if not wide:
        return None
    if _has_orange_rows(rows):
        return Header(rows[0], 3, True)
    # A title leaves most columns empty. A header fills them, except perhaps the row names.
    uses = Counter(column for index in wide for column in filled[index])
    usual = {column for column, count in uses.items() if 2 * count > len(wide)}
    if len(usual) > 2:
        usual -= {min(usual), max(usual)} if _has_row_names(rows, wide) else {min(usual)}
    full = [index for index in wide[:_TOP] if filled[index] >= usual] or wide[:1]

    asked = {request.truth, *request.predicted, request.count, *request.scores}
    wanted = {cells.tidy(name).casefold() for name in asked if name}
    named = [i for i in wide[:_TOP] if wanted and wanted <= {t.casefold() for t in rows[i]}]
    for index in wide[:_TOP]:
        if index <= full[0] and _is_second_level(rows[index : index + 3]):
            return Header(rows[index], index + 1, False)
    for index in full:
        if any(map(cells.is_fraction, rows[index])):
            break
        if _has_role_names(rows, index):
            named.append(index)
        if named or _repeats_below(rows, index) or _heads_numbers(rows[index : index + 2]):
            break
    index = (named or full)[0]
    if not named and _is_data(rows, index):
        if index - 1 in wide and not _is_data(rows, index - 1):  # some columns have no name
            return Header(
                rows[index - 1] + [""] * (len(rows[index]) - len(rows[index - 1])), index, False
            )
        return Header([""] * max(len(rows[i]) for i in full if i >= index), index, False)
    return Header(rows[index], index + 1, bool(named))


def _has_orange_rows(rows: list[list[str]]) -> bool:
    """Under the names, Orange writes each column's type or values, and then its role."""
    if len(rows) < 4:
        return False
    types, roles = rows[1], [word for text in rows[2] for word in text.split()]
    if not all(role in _ORANGE_ROLES or "=" in role[1:-1] for role in roles):
        return False
    spelt_out = {role for role in roles if len(role) > 1} & _ORANGE_ROLES
    if spelt_out:
        return not any(spelt_out.intersection(row) for row in rows[3:])
    return (
        any(types)
        and all(
            text in _ORANGE_TYPES and text not in _below(rows, 2, column)
            for column, text in enumerate(types)
            if text and " " not in text
        )
        and not _ORANGE_TYPES.isdisjoint(types)
    )


def _is_second_level(rows: list[list[str]]) -> bool:
    """The classes of a matrix that has one title over its columns and another beside its rows."""
    if len(rows) < 3 or min(map(len, rows)) < 4:
        return False
    corner, (title, first), (again, second) = (row[:2] for row in rows)
    return not any(corner) and all((title, first, second)) and again in ("", title)


def _heads_numbers(rows: list[list[str]]) -> bool:
    """A blank corner over a named row of numbers, such as "Predicted positive, 40, 10"."""
    top, below = rows[0], rows[-1]
    return not top[0] and any(below[:1]) and all(map(cells.is_number, below[1:]))


def _has_row_names(rows: list[list[str]], wide: list[int]) -> bool:
    """R writes them without a blank above, so the header is one cell short."""
    return {len(rows[index]) - len(rows[wide[0]]) for index in wide[1:]} == {1}


def _below(rows: list[list[str]], index: int, column: int) -> list[str]:
    return [row[column] for row in rows[index + 1 :] if len(row) > column and row[column]]


def _without_twins(rows: list[list[str]]) -> list[list[str]]:
    """A first row of words that come back only all together is a header that is repeated."""
    first = next((index for index, row in enumerate(rows) if len(set(row) - {""}) > 1), 0)
    names = set(rows[first]) - {""}
    twins = [i for i, row in enumerate(rows) if i > first and names == set(row) - {""}]
    others = [row for i, row in enumerate(rows) if i > first and i not in twins and any(row)]
    alone = all(map(names.isdisjoint, others)) and not all(map(cells.is_number, names))
    if alone and len(others) > len(twins):
        return [[] if index in twins else row for index, row in enumerate(rows)]
    return rows


def _has_role_names(rows: list[list[str]], index: int) -> bool:
    """A label such as "Class 1" or "True" has such a word too, but not as the others below do."""
    for column, text in enumerate(rows[index][:50]):
        if _is_role_name(text):
            below = _below(rows, index, column)
            if below and 2 * sum(map(_is_role_name, below)) <= len(below):
                return True
    return False


def _is_role_name(text: str) -> bool:
    words = vocabulary.words_in(text[:60])
    return (
        text.lower() not in _ANSWERS and len(words) <= 4 and not vocabulary.ROLES.isdisjoint(words)
    )


def _repeats_below(rows: list[list[str]], index: int) -> bool:
    return any(
        text and text in _below(rows, index, column) for column, text in enumerate(rows[index][:50])
    )


def _is_data(rows: list[list[str]], index: int) -> bool:
    row = rows[index]
    if not row[0] and _below(rows, index, 0):  # the blank corner above row names
        return False
    if row == [str(column) for column in range(len(row))] and "0.0" in _below(rows, index, 0):
        return False  # how pandas names the columns of an array
    alike = [
        cells.is_number(text) or text in _below(rows, index, column)
        for column, text in enumerate(row)
        if text
    ]
    return all(alike) or len(set(row)) == 1 or any(map(cells.is_fraction, row))
