"""Rows that are no cases: blank ones, totals and footnotes."""

import re
from itertools import takewhile

import numpy as np

from metricsgui.io.tables.reading.columns import Labels
from metricsgui.io.tables.reading.job import Job
from metricsgui.io.tables.reading.ledger import BLANK, Ledger
from metricsgui.io.tables.roles.roles import Roles
from metricsgui.io.tables.spelling import cells, vocabulary
from metricsgui.model import InputError
from metricsgui.model.base.confusion import Floats
from metricsgui.model.base.messages import Notice
from metricsgui.model.source import Reason
from metricsgui.text.blanks import Count

_FOOTNOTES = 1000  # rows
_DIGIT = re.compile(r"\d")


def drop_blank_rows(
    job: Job, truth: Labels, answers: list[Labels], scores: list[Floats], ledger: Ledger
) -> None:
    """They are no more data than empty lines are, so they do not count as skipped."""
    if "" not in truth.whole_tally:
        return
    places = np.flatnonzero(truth.among({""}))
    lacking = [column.take(places).among({""}) for column in answers]
    lacking += [~np.isfinite(values[places]) for values in scores]
    if np.logical_and.reduce(lacking).any():  # only then is it worth another pass
        sql = "SELECT trim(concat(*COLUMNS(*))) = '' FROM rows()"
        ledger.drop(job.fetch(sql)[0], BLANK)


def check_merged(columns: list[Labels], counts: Floats) -> None:
    """A grouped table that names each class once, and leaves it blank in the rows below."""
    if not any("" in column.whole_tally for column in columns):
        return
    blanks = [column.among({""}) for column in columns]
    counted = (counts > 0) & (sum(blanks) == 1)
    for column, blank in zip(columns, blanks, strict=True):
        once = {n for label, n in column.whole_tally.items() if label} == {1}
        if once and (blank & counted).any():
            raise InputError(
                "“{column}” is empty beside some counts, as under merged cells. Write the class "
                "in every row.",
                column=column.name,
            )


def drop_totals(
    job: Job, truth: Labels, answers: list[Labels], scores: list[Floats], ledger: Ledger
) -> None:
    """They are the last row that has a prediction: a footnote may follow."""
    table, size, tail = job.table, len(truth.codes), slice(-_FOOTNOTES, None)
    filled = [~np.isnan(values[tail]) for values in scores]
    filled += [~column.take(tail).among({""}) for column in answers]
    rows = np.logical_or.reduce(filled) & ledger.kept[tail]
    last = size - 1 - int(rows[::-1].argmax())
    label = truth.spellings[truth.codes[last]]
    if not rows.any() or not (table.complete or truth.whole_tally[label] == 1):
        return
    if table.complete and not any(_says_total(row) for row in table.sample[-5:]):
        return
    # A word that other rows have too is a label, not a heading.
    if sum(map(_says_total, table.sample)) <= 1 and _says_total(job.row(last)):
        ledger.drop(np.arange(size) == last, Reason.TOTALS)
        job.notes.append(Notice("The last row holds totals, and was skipped."))


def _says_total(row: list[str]) -> bool:
    first = next(filter(str.strip, row), "")
    named = vocabulary.phrase_of(first[:30]) in vocabulary.TOTAL
    return named and any(cells.is_number(text.strip()) for text in row)


def drop_footnotes(job: Job, roles: Roles, truth: Labels, ledger: Ledger) -> None:
    """Like the titles above a table, they are no rows of it, so they do not count as skipped."""
    tail = np.flatnonzero(ledger.kept[-_FOOTNOTES:]) + max(len(ledger.kept) - _FOOTNOTES, 0)
    classless = {label for label, n in truth.whole_tally.items() if n == 1 or not label}
    places = list(takewhile(lambda i: truth.spellings[truth.codes[i]] in classless, tail[::-1]))
    above = job.table.sample[: np.count_nonzero(ledger.kept) - len(places)]
    if not places or not above:
        return
    first = next((c for c, column in enumerate(zip(*above, strict=True)) if any(column)), 0)
    usual = [text for row in above if not cells.is_missing(text := cells.tidy(row[first]))]
    rows = job.table.rows(f"OFFSET {places[-1]}", job.progress)
    found = np.zeros(len(ledger.kept), bool)
    for place in places:
        row = list(map(cells.tidy, rows[place - places[-1]]))
        found[place] = _is_footnote(row, first, usual, roles)
    if found.any():
        ledger.drop(found, BLANK)
        count = {"rows": Count(int(found.sum()))}
        job.notes.append(Notice("Notes under the table, which are no cases: {rows}.", count))


def _is_footnote(row: list[str], first: int, usual: list[str], roles: Roles) -> bool:
    """Its first cell is unlike the `usual` ones, as the identifier of an empty case is not."""
    assert roles.truth is not None
    text, others = row[first], [c for c, cell in enumerate(row) if cell and c != first]
    if roles.truth in others or not usual or cells.is_missing(text) or cells.is_measure(text):
        return False
    if first == roles.truth:
        if vocabulary.phrase_of(text[:30]) in vocabulary.FIGURES:
            return True
        return not others and len(text.split()) > max(len(each.split()) for each in usual)
    if text not in usual and vocabulary.phrase_of(text[:30]) in vocabulary.SUMMARY:
        return True
    if not set(roles.used).isdisjoint(others):
        return False
    numbered = all(map(_DIGIT.search, usual)) and not _DIGIT.search(text)
    return numbered or len(text.split()) > max(len(each.split()) for each in usual)
