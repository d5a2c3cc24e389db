"""From a whole table to its usable rows, step by step."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

import numpy as np

from metricsgui.io.tables.opening.table import OpenTable
from metricsgui.io.tables.reading import choosing, keys, losses
from metricsgui.io.tables.reading.classes import classes_in
from metricsgui.io.tables.reading.frame import Frame, Result
from metricsgui.io.tables.reading.gather import gather
from metricsgui.io.tables.reading.job import Job
from metricsgui.io.tables.reading.long_table import widened
from metricsgui.io.tables.reading.rows import MISSING, Rows
from metricsgui.io.tables.request import Request
from metricsgui.io.tables.roles.roles import Roles
from metricsgui.io.tables.spelling import conditions, labels
from metricsgui.model import InputError, Source
from metricsgui.model.base.messages import Notice
from metricsgui.model.evidence.dataset import Codes, Dataset, Progress
from metricsgui.model.source import Reason
from metricsgui.text import left_out
from metricsgui.text.blanks import Names
from metricsgui.text.lists import listed


def scan(table: OpenTable, roles: Roles, request: Request, progress: Progress) -> Rows:
    """A row is left out if it has no truth, count or weight, or if no test has it."""
    _check(table, roles, request)
    assert roles.truth is not None
    wanted = [conditions.parse(text, table.names) for text in request.where]
    written = request.choose_on
    apart = None if written is None else conditions.parse(written, table.names, "--choose-on")
    table.check_size(len(roles.used), progress)
    job = Job(table, request, progress, list(roles.notes))

    whole, ledger, models, truths = gather(job, roles, wanted)
    if table.repeating_key is not None and models is None:
        keys.refuse_repeats(job, table.repeating_key, ledger.kept)
    frame = whole.where(ledger.kept)
    kept = frame.answered()
    used = len(kept)
    if not used:
        raise InputError(
            "No row has a value in each of {columns}.",
            columns=listed([table.names[index] for index in roles.used]),
        )
    skipped = ledger.skipped + len(frame) - used
    if models is not None:
        frame = widened(job, frame, models, roles.case_id)
        kept = frame.answered()
    classes, calls = classes_in(job, kept)

    gaps = _gaps_by_test(frame)
    lost = list(losses.left_out(whole, ledger.reasons, "", classes, truths))
    for test, reasons in gaps.items():
        lost += losses.left_out(frame, reasons, test, classes, truths)
    if request.ignore and not any(each.reason == Reason.IGNORED for each in lost):
        ignored = {"labels": Names.of(request.ignore)}
        job.notes.append(Notice("Nothing matches {labels}, which was to be ignored.", ignored))
    lopsided = losses.lopsided(frame, gaps, lost, classes, request.positive)
    warnings = map(left_out.warning, lopsided)
    # The table adds notes of its own as it is read.
    notes = (*warnings, *table.notes, *job.notes, *left_out.notices(lost, lopsided))
    source = Source(
        table.title, False, used, skipped, notes, ledger.filtered, tuple(lost), tuple(lopsided)
    )
    rows = _rows(table, source, kept, classes, calls)
    split = choosing.split(job, apart, kept.in_table) if apart else None
    return replace(rows, meanings=table.value_labels.get(roles.truth, {}), split=split)


def _check(table: OpenTable, roles: Roles, request: Request) -> None:
    if roles.truth is None:
        raise InputError("Choose the column that holds the truth.")
    if not (roles.predicted or roles.scores):
        raise InputError("Choose a column of scores or of predicted classes.")
    for column, uses in Counter(roles.used).items():
        if uses > 1:
            raise InputError("“{column}” is used twice.", column=table.names[column])
    for label, uses in Counter(request.order).items():
        if uses > 1:
            raise InputError("--order lists “{label}” twice.", label=label)


def _gaps_by_test(frame: Frame) -> dict[str, Codes]:
    """Under no name, if the columns lack the same rows."""
    none = np.zeros(len(frame), np.int8)
    gaps = {}
    for result in frame.results:  # in a long table, a model's scores speak for its calls
        gaps[result.name] = none if result.gaps is None else result.gaps
    first, *others = gaps.values()
    return {"": first} if all(np.array_equal(first, other) for other in others) else gaps


def _rows(
    table: OpenTable,
    source: Source,
    frame: Frame,
    classes: labels.Classes,
    calls: dict[str, dict[str, bool]],
) -> Rows:
    codes, size = frame.truth.mapped(classes.codes, np.int16), len(classes.names)
    if frame.counts is None:  # from the tally, which saves a pass
        tally = frame.truth.whole_tally
        sizes = np.bincount([classes.codes[label] for label in tally], list(tally.values()), size)
    else:
        sizes = np.bincount(codes, frame.counts, size)
    gone = np.flatnonzero([] if len(frame) == len(frame.in_table) else ~frame.in_table)
    dataset = Dataset(
        classes.names, codes, frame.counts, frame.weights, gone, table.key, table.origin
    )
    rows = Rows(
        source, dataset, sizes.astype(float), could_merge=classes.could_merge, merged=classes.merged
    )
    for result in frame.results:
        _add(rows, result, calls.get(result.name), classes)
        column = table.names.index(result.column)
        rows.list_classes[result.name] = table.list_classes.get(column, ())
    return rows


def _add(
    rows: Rows, result: Result, sides: dict[str, bool] | None, classes: labels.Classes
) -> None:
    name = result.name
    lacking = slice(0) if result.gaps is None else result.gaps != 0
    if result.gaps is not None and result.gaps.all():
        if name != result.column:  # a model may have calls and no scores
            return
        raise InputError("“{column}” has no value in any row that is used.", column=name)
    if result.answers is not None:
        codes = result.answers.mapped(sides or classes.codes, np.int8 if sides else np.int16)
        codes[lacking] = MISSING
        (rows.calls if sides else rows.predicted)[name] = codes
    for values in result.scores:
        values[lacking] = np.nan
    if len(result.scores) > 1:
        rows.vectors[name] = list(result.scores)
    elif result.scores:
        rows.scores[name] = result.scores[0]
    if result.grades:
        rows.grades[name] = result.grades
    if name != result.column:
        rows.columns[name] = result.column
