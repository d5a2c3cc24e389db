"""Four counts from the clipboard. Programs lay them out differently, so the user confirms."""

import re
from typing import NamedTuple

from metricsgui.model import InputError, Matrix
from metricsgui.model.base.confusion import OUTCOMES
from metricsgui.model.base.messages import Phrase
from metricsgui.text.parsing import parse_count

MAX_LENGTH = 2000
_STARTS_AS_NUMBER = re.compile(r"[-−+]?\.?\d[\d.,\s'’e+]*", re.IGNORECASE)
_RESULT = re.compile(r"\b(test|pred|result|prueba|da )", re.IGNORECASE)
_NEGATIVE = re.compile(r"\b(neg|no\b|not\b|healthy|san[oa]|sin\b)|[-−]$", re.IGNORECASE)


class Arrangement(NamedTuple):
    name: Phrase
    outcomes: tuple[str, ...]  # of the four counts, read row by row

    def matrix(self, counts: tuple[int, ...]) -> Matrix:
        return Matrix(*(counts[self.outcomes.index(outcome)] for outcome in OUTCOMES))


ARRANGEMENTS = (
    Arrangement(Phrase("Truth in rows, positive first (as here)"), ("tp", "fn", "fp", "tn")),
    Arrangement(Phrase("Truth in rows, negative first (scikit-learn)"), ("tn", "fp", "fn", "tp")),
    Arrangement(Phrase("Truth in columns, positive first (most papers)"), ("tp", "fp", "fn", "tn")),
    Arrangement(Phrase("Truth in columns, negative first (R)"), ("tn", "fn", "fp", "tp")),
)


def likely_arrangement(text: str) -> Arrangement:
    """By the headings, if any. Brackets come from Python, and so most often from scikit-learn."""
    if "[" in text:
        return ARRANGEMENTS[1]
    headings = [re.split(r"[\t;|,]|\s\d", line.strip("|"))[0] for line in text.splitlines()[1:]]
    headings = [heading.strip() for heading in headings if re.search(r"[^\W\d]", heading)]
    results_in_rows = any(_RESULT.search(heading) for heading in headings)
    negative_first = bool(headings and _NEGATIVE.search(headings[0]))
    return ARRANGEMENTS[2 * results_in_rows + negative_first]


def parse_counts(text: str) -> tuple[int, ...]:
    """The 2×2 in the text, row by row, without its headings and totals."""
    rows = _numeric_rows(text) if len(text) <= MAX_LENGTH else []
    if [len(row) for row in rows] == [2, 3, 3] and rows[0] == [rows[1][0], rows[2][0]]:
        rows = [row[1:] for row in rows[1:]]  # classes named by numbers, as pandas prints them
    if len(rows) == 3 and _adds_up(list(zip(*rows, strict=False))):
        rows = rows[:2]
    if all(len(row) == 3 for row in rows) and _adds_up([tuple(row) for row in rows]):
        rows = [row[:2] for row in rows]
    if [len(row) for row in rows] not in ([2, 2], [4]):
        raise InputError("Paste four counts: two rows of two, or [[18 13] [16 33]].")
    counts = tuple(count for row in rows for count in row)
    Matrix(*counts)
    return counts


def _adds_up(lines: list[tuple[int, ...]]) -> bool:
    return all(first + second == total for first, second, total in lines)


def _numeric_rows(text: str) -> list[list[int]]:
    if "[" in text:
        lines = re.sub(r"[\[()\n]|dtype=\w+", " ", text).split("]")
        separator = r"[\s,;]+"
    else:
        lines = text.splitlines()
        separator = r"[\t;|]" if re.search(r"[\t;|]", text) else r",?\s+"
        if all(len(re.split(separator, line.strip())) == 1 for line in lines):
            separator = ","
    fields = [[field.strip() for field in re.split(separator, line.strip())] for line in lines]
    rows = [[parse_count(f, f) for f in row if _STARTS_AS_NUMBER.fullmatch(f)] for row in fields]
    return [row for row in rows if row]
