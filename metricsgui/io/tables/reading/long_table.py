"""A table with a row for each model and case, as one with a column for each model."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from metricsgui.io.tables.reading.columns import Labels, read_text
from metricsgui.io.tables.reading.frame import NOT_ITS_CASE, Frame, Result
from metricsgui.io.tables.reading.job import Job
from metricsgui.io.tables.spelling import cells, labels
from metricsgui.model import InputError
from metricsgui.model.base.messages import Notice
from metricsgui.model.evidence.dataset import Places
from metricsgui.model.scenario import MAX_TESTS
from metricsgui.model.source import Reason
from metricsgui.text.lists import listed


def widened(job: Job, frame: Frame, models: Labels, case_id: int | None) -> Frame:
    """A case takes the place of its first row, and so that row's number and other columns."""
    rows = _rows_by_model(job, models.take(frame.in_table))
    truth = frame.truth.mapped(_classes(job, frame.truth).codes, np.int16)
    if case_id is None:
        first = _paired_by_order(job, frame, truth, rows)
    else:
        ids = read_text(job.table, case_id, job.progress).take(frame.in_table)
        first = _paired_by_id(job, frame, truth, rows, ids)
    gap = NOT_ITS_CASE if first is None else Reason.MISSING
    first = np.arange(len(frame)) if first is None else first
    leads = first == np.arange(len(frame))
    case = (np.cumsum(leads) - 1)[first]
    wide = replace(frame, results=[]).where(leads)
    results = [
        _of_model(result, _name(frame, result, model), own, case[own], len(wide), gap)
        for model, own in rows.items()
        for result in frame.results
    ]
    return replace(wide, results=results)


def _classes(job: Job, column: Labels) -> labels.Classes:
    return labels.classify([column.whole_tally], job.request.merging)


def _rows_by_model(job: Job, models: Labels) -> dict[str, Places]:
    """In the order of the file."""
    found = _classes(job, models)
    if len(found.names) > MAX_TESTS:
        raise InputError(
            "Up to {most} models can be compared, and “{column}” has {models}. Leave some out "
            "with --where.",
            most=MAX_TESTS,
            column=models.name,
            models=listed(found.names, 20),
        )
    codes = models.mapped(found.codes, np.int8)
    rows = {name: np.flatnonzero(codes == index) for index, name in enumerate(found.names)}
    return dict(sorted(rows.items(), key=lambda item: item[1][0]))


def _paired_by_order(
    job: Job, frame: Frame, truth: Places, rows: dict[str, Places]
) -> Places | None:
    """For each row, the first row of its case. None when nothing shows that cases are shared."""
    leading, *others = rows.values()
    columns = [truth] if frame.weights is None else [truth, frame.weights]
    agree = all(np.array_equal(c[leading], c[own]) for c in columns for own in others)
    if others and (frame.counts is not None or not agree):  # a group of cases is no case
        job.notes.append(
            Notice(
                "Nothing shows that the models share their cases, so they are compared as "
                "independent tests. If they do, name the column that identifies a case (--on)."
            )
        )
        return None
    if others:
        job.notes.append(
            Notice(
                "The models list the same truths, so their rows are paired in that order.",
                treatment=True,
            )
        )
    first = np.empty(len(frame), np.int64)
    earliest = np.minimum.reduce(list(rows.values()))
    for own in rows.values():
        first[own] = earliest
    return first


def _paired_by_id(
    job: Job, frame: Frame, truth: Places, rows: dict[str, Places], ids: Labels
) -> Places:
    numbers: dict[str, int] = {}
    known = [text for text in ids.spellings if not cells.is_missing(text)]
    codes = {text: numbers.setdefault(labels.plain(text), len(numbers)) for text in known}
    case = ids.mapped(codes, np.int64, otherwise=-1)
    unknown = case < 0  # such a row is a case of its own
    case[unknown] = len(numbers) + np.arange(np.count_nonzero(unknown))

    def about(row: int) -> dict[str, object]:
        name = ids.spellings[ids.codes[row]]
        return {"row": job.row_number(frame.place(row)), "case": name, "column": ids.name}

    for model, own in rows.items():
        repeats = np.flatnonzero(np.bincount(case[own])[case[own]] > 1)
        if len(repeats):
            raise InputError(
                "Row {row}: “{case}” in “{column}” comes more than once for “{model}”, so it "
                "does not identify a case. Keep one row of each with --where.",
                model=model,
                **about(own[repeats[0]]),
            )
    _, starts, index = np.unique(case, return_index=True, return_inverse=True)
    first: Places = starts[index]
    if len(wrong := np.flatnonzero(truth != truth[first])):
        raise InputError(
            "Row {row}: the truth of case “{case}” in “{column}” differs between models.",
            **about(wrong[0]),
        )
    for amounts in frame.counts, frame.weights:
        if amounts is not None and len(wrong := np.flatnonzero(amounts != amounts[first])):
            raise InputError(
                "Row {row}: the count or weight of case “{case}” in “{column}” differs between "
                "models.",
                **about(wrong[0]),
            )
    return first


def _name(frame: Frame, result: Result, model: str) -> str:
    """A model's scores and its calls share its name, if it has one column of each."""
    alike = sum(bool(other.scores) == bool(result.scores) for other in frame.results)
    return model if alike == 1 else f"{model} · {result.column}"


def _of_model(
    result: Result, name: str, rows: Places, cases: Places, size: int, gap: int
) -> Result:
    source = np.full(size, rows[0])
    source[cases] = rows
    gaps = np.full(size, gap, np.int8)
    gaps[cases] = 0 if result.gaps is None else result.gaps[rows]
    return replace(result.take(source), name=name, gaps=gaps)
