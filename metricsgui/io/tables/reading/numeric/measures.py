"""A second look at a column of numbers that is not plain."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from metricsgui.io.tables.opening.database import literal
from metricsgui.io.tables.reading.job import Job
from metricsgui.io.tables.reading.numeric.numbers import thorough_sql, trimmed_sql, typed_sql
from metricsgui.io.tables.reading.numeric.specimens import Specimen
from metricsgui.io.tables.reading.numeric.style import Style, style_of
from metricsgui.io.tables.spelling import cells, labels, results
from metricsgui.model.base.confusion import Floats
from metricsgui.model.evidence.dataset import Codes
from metricsgui.model.source import Reason

# Kinds of limit. The other kinds of cell are reasons to leave it out, which are above 0.
BELOW, ABOVE, UNDETECTED, OFF_SCALE = -1, -2, -3, -4
UNSTATED = UNDETECTED  # from it down, the cell has no number


class Measures(NamedTuple):
    """A value is nan when it is missing, and infinite when it is no number or an unstated limit."""

    column: int
    values: Floats
    kinds: Codes | None = None  # 0 for a plain value, a kind of limit, or a Reason
    style: Style = Style()


def read_measures(job: Job, column: int, found: list[Specimen], counting: bool = False) -> Measures:
    if column in job.table.doubles:
        return Measures(column, job.fetch(f"SELECT {typed_sql(column)} FROM rows()")[0])
    style = style_of(job, found, counting)
    selected = [f"{thorough_sql(column, style)} AS v", *_kinds_sql(job, column, found)]
    values, *kinds = job.fetch(f"SELECT {', '.join(selected)} FROM rows()")
    if kinds:
        values[kinds[0] > 0] = np.nan
    return Measures(column, values, kinds[0] if kinds else None, style)


def _kinds_sql(job: Job, column: int, found: list[Specimen]) -> list[str]:
    words: dict[int, set[str]] = {}
    for each in found:
        if not cells.is_measure(each.text) and (kind := _kind(job, each.text)):
            words.setdefault(kind, set()).add(each.written)
    cases = [f"WHEN {_is_among(column, texts)} THEN {int(kind)}" for kind, texts in words.items()]
    if any(cells.is_limit(each.text) for each in found):
        for kind, signs in (BELOW, "[<≤⩽＜]"), (ABOVE, "[>≥⩾＞]"):
            limit = rf"'^=?{signs}=?[\s\pZ]*[-+.,]*\d'"
            cases.append(f"WHEN regexp_matches({trimmed_sql(column)}, {limit}) THEN {kind}")
    return [f"(CASE {' '.join(cases)} ELSE 0 END)::TINYINT AS k"] if cases else []


def _is_among(column: int, texts: Iterable[str]) -> str:
    return f"c{column} IN ({', '.join(map(literal, sorted(texts)))})"


def _kind(job: Job, word: str) -> int:
    if labels.matching_any(job.request.ignore, [word]):
        return Reason.IGNORED
    if side := cells.unstated_limit(word):
        return UNDETECTED if side < 0 else OFF_SCALE
    if results.is_invalid(word):
        return Reason.INVALID
    return Reason.MISSING if results.is_unknown(word) else 0
