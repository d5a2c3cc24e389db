"""From a whole table to its usable rows: what is skipped, what is refused, and the classes."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from metricsgui.io.tables.opening.table import OpenTable
from metricsgui.io.tables.reading.columns import Labels, read_columns
from metricsgui.io.tables.reading.numbers import has_percentages
from metricsgui.io.tables.reading.rows import Rows
from metricsgui.io.tables.request import Request
from metricsgui.io.tables.roles.roles import Roles
from metricsgui.io.tables.spelling import cells, labels, vocabulary
from metricsgui.model import InputError, Source
from metricsgui.model.base.confusion import MAX_COUNT, Floats
from metricsgui.model.base.messages import Notice
from metricsgui.model.evidence.dataset import Dataset, Mask, Progress
from metricsgui.model.evidence.multiclass import MAX_CLASSES
from metricsgui.model.evidence.scores import MAX_SCORE
from metricsgui.text import numbers
from metricsgui.text.lists import listed


class BadNumber(InputError):
    """A cell that should be a number is not. Its row can be skipped."""


def scan(table: OpenTable, roles: Roles, request: Request, progress: Progress) -> Rows:
    """Rows with a missing value are skipped. So are those with a bad number, on request."""
    _check(table, roles)
    table.check_size(len(roles.used), progress)
    columns, values = read_columns(table, roles, progress)
    tallies = [column.tally() for column in columns]
    notes = list(table.notes)
    notes += roles.notes

    if roles.count is not None and any("" in tally for tally in tallies):
        _check_merged(columns, tallies, values[roles.count])

    dropped = np.zeros(len(columns[0].codes), bool)
    for column, tally in zip(columns, tallies, strict=True):
        if missing := labels.missing_among(tally):
            dropped |= column.among(missing)
        if written := sorted(missing - {""}):
            where = {"column": column.name, "labels": listed(written)}
            notes.append(Notice("Read as missing in “{column}”: {labels}.", where))
    if len(columns) == 2 and all(c.name in t for c, t in zip(columns, tallies, strict=True)):
        # Files that were joined end to end repeat their header.
        dropped |= columns[0].among({columns[0].name}) & columns[1].among({columns[1].name})
    for array in values.values():
        dropped |= np.isnan(array)
    if (total := _total_row(table, columns[0], tallies[0], dropped, progress)) is not None:
        dropped[total] = True
        notes.append(Notice("The last row holds totals, and was skipped."))
    for index, array in values.items():
        bad = _bad_rows(array, index == roles.count, dropped)
        if len(bad) and not request.skip_unreadable:
            raise _bad_number(table, index, index == roles.count, bad, progress)
        dropped[bad] = True

    skipped = int(np.count_nonzero(dropped))
    if skipped == len(dropped):
        raise InputError(
            "No row has a value in each of {columns}.",
            columns=listed([table.names[index] for index in roles.used]),
        )
    if skipped:
        skipped -= _blank_rows(table, progress) if "" in tallies[0] else 0
        kept = ~dropped
        for index in values:
            values[index] = values[index][kept]
        for column in columns:
            column.codes = column.codes[kept]
        tallies = [column.tally() for column in columns]
    source = Source(table.title, False, len(columns[0].codes), skipped, tuple(notes))
    counts = None if roles.count is None else values.pop(roles.count)
    scores = {table.names[index]: array for index, array in values.items()}
    way_back = {"left_out": np.flatnonzero(dropped), "key": table.key, "origin": table.origin}
    return _classified(source, columns, tallies, scores, counts, request.merging, way_back)


def _check(table: OpenTable, roles: Roles) -> None:
    if roles.truth is None:
        raise InputError("Choose the column that holds the truth.")
    if not (roles.predicted or roles.scores):
        raise InputError("Choose a column of scores or of predicted classes.")
    for column, uses in Counter(roles.used).items():
        if uses > 1:
            raise InputError("“{column}” is used twice.", column=table.names[column])


def _check_merged(columns: list[Labels], tallies: list[Counter[str]], counts: Floats) -> None:
    """A grouped table that names each class once, and leaves it blank in the rows below."""
    blanks = [column.among({""}) for column in columns]
    counted = (counts > 0) & (sum(blanks) == 1)
    for column, tally, blank in zip(columns, tallies, blanks, strict=True):
        if {n for label, n in tally.items() if label} == {1} and (blank & counted).any():
            raise InputError(
                "“{column}” is empty beside some counts, as under merged cells. Write the class "
                "in every row.",
                column=column.name,
            )


def _total_row(
    table: OpenTable, truth: Labels, tally: Counter[str], dropped: Mask, progress: Progress
) -> int | None:
    last = len(dropped) - 1 - int(dropped[::-1].argmin())
    label = truth.spellings[truth.codes[last]]
    if dropped[last] or not (table.complete or tally[label] == 1):
        return None
    if table.complete and not any(_says_total(row) for row in table.sample[-5:]):
        return None
    # A word that other rows have too is a label, not a heading.
    alone = sum(map(_says_total, table.sample)) <= 1
    return last if alone and _says_total(table.row(last, progress)) else None


def _says_total(row: list[str]) -> bool:
    first = next(filter(str.strip, row), "")
    named = vocabulary.phrase_of(first[:30]) in vocabulary.TOTAL
    return named and any(cells.is_number(text.strip()) for text in row)


def _bad_rows(values: Floats, counting: bool, dropped: Mask) -> NDArray[np.intp]:
    if counting:
        good = (values >= 0) & (values <= MAX_COUNT) & (values == np.floor(values))
    else:
        good = (values >= -MAX_SCORE) & (values <= MAX_SCORE)
    return np.flatnonzero(~(good | dropped))


def _bad_number(
    table: OpenTable, column: int, counting: bool, bad: NDArray[np.intp], progress: Progress
) -> BadNumber:
    text = table.row(int(bad[0]), progress)[column]
    if counting:
        problem = Notice(
            "Row {row}: “{text}” in “{column}” is not a whole number of cases. Such rows: {rows}."
        )
    elif cells.is_number(text) and ("%" in text or has_percentages(table, column)):
        problem = Notice(
            "Row {row}, “{text}”: “{column}” mixes percentages with numbers above 1 that have "
            "no % sign. Such rows: {rows}."
        )
    elif cells.could_be_thousands(text):
        problem = Notice(
            "Row {row}: the separator of “{text}” in “{column}” could mark decimals or thousands. "
            "Write the numbers without thousands separators, or with four decimals. Such rows: "
            "{rows}."
        )
    else:
        problem = Notice(
            "Row {row}: “{text}” in “{column}” is not a finite number. Such rows: {rows}."
        )
    return BadNumber(
        problem.template,
        row=table.row_number(int(bad[0]), progress),
        text=text[:40],
        column=table.names[column],
        rows=numbers.count(len(bad)),
    )


def _blank_rows(table: OpenTable, progress: Progress) -> int:
    """They are no more data than empty lines are, so they do not count as skipped."""
    sql = "SELECT count(*) FROM rows() WHERE coalesce(trim(COLUMNS(*)::VARCHAR), '') = ''"
    return int(table.fetch(sql, progress)[0][0])


def _classified(
    source: Source,
    columns: list[Labels],
    tallies: list[Counter[str]],
    scores: dict[str, Floats],
    counts: Floats | None,
    merge: bool | None,
    way_back: dict[str, Any],
) -> Rows:
    truth, answers = columns[0], columns[1] if len(columns) == 2 else None
    sides = _calls(columns, tallies) if answers else None
    classes = labels.classify(tallies[:1] if sides else tallies, merge)
    if len(classes.names) > MAX_CLASSES:
        widest = max(zip(tallies, columns, strict=True), key=lambda pair: len(pair[0]))[1]
        raise labels.too_many(widest.name)
    codes = truth.mapped(classes.codes, np.int16)
    if counts is None:  # from the tally, which saves a pass
        sizes = np.bincount(
            [classes.codes[label] for label in tallies[0]],
            list(tallies[0].values()),
            len(classes.names),
        )
    else:
        sizes = np.bincount(codes, counts, len(classes.names))
    return Rows(
        replace(source, notes=(*source.notes, *classes.notes)),
        Dataset(classes.names, codes, counts, **way_back),
        sizes.astype(float),
        predicted={answers.name: answers.mapped(classes.codes, np.int16)}
        if answers and not sides
        else {},
        calls={answers.name: answers.mapped(sides, np.int8)} if answers and sides else {},
        scores=scores,
        could_merge=classes.could_merge,
        merged=classes.merged,
    )


def _calls(columns: list[Labels], tallies: list[Counter[str]]) -> dict[str, bool] | None:
    """For a truth such as sick/healthy beside results such as positive/negative."""
    truth, answers = ({labels.loose(label) for label in tally} for tally in tallies)
    names = {"truth": columns[0].name, "predicted": columns[1].name}
    if len(truth) > 20 and tallies[0].total() == len(truth) > 2 * len(answers):
        raise InputError(
            "“{truth}” is different in every row, so it does not hold classes.", **names
        )
    if any(map(cells.is_fraction, answers - truth)):
        raise InputError("“{predicted}” holds scores, not predicted classes.", **names)
    if truth & answers or (labels.polarity(truth) and labels.polarity(answers)):
        return None
    sides = labels.polarity(tallies[1])
    if sides is None and len(truth | answers) > 2:
        raise InputError(
            "“{truth}” and “{predicted}” have no label in common: one has {first}, and the "
            "other {second}.",
            first=listed(sorted(tallies[0])),
            second=listed(sorted(tallies[1])),
            **names,
        )
    return sides
