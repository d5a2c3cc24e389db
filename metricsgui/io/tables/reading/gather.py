"""Reads every column that has a role, and notes which rows are left out."""

from __future__ import annotations

from dataclasses import replace
from functools import reduce
from typing import NamedTuple

import numpy as np

from metricsgui.io.tables.reading import amounts, filters, graded, neither, not_data
from metricsgui.io.tables.reading.columns import Labels, read_columns
from metricsgui.io.tables.reading.frame import Frame, Result
from metricsgui.io.tables.reading.job import Job
from metricsgui.io.tables.reading.ledger import Ledger
from metricsgui.io.tables.reading.numeric.numbers import quick_sql, typed_sql
from metricsgui.io.tables.reading.numeric.style import first_mark
from metricsgui.io.tables.reading.scores import read_scores
from metricsgui.io.tables.roles.roles import Roles
from metricsgui.io.tables.spelling import cells, labels, vocabulary
from metricsgui.io.tables.spelling.conditions import Condition
from metricsgui.model.base.confusion import Floats
from metricsgui.model.evidence.dataset import Mask
from metricsgui.model.scenario import MAX_TESTS
from metricsgui.model.source import Reason

_NARROW = 50  # columns of numbers, up to which the first pass also knows the missing words


class Gathered(NamedTuple):
    frame: Frame  # every row of the table
    ledger: Ledger
    models: Labels | None
    truths: set[str]  # the truth's labels that name a class


def gather(job: Job, roles: Roles, conditions: list[Condition]) -> Gathered:
    assert roles.truth is not None
    columns, quick = _first_pass(job, roles)
    truth, answers = columns[roles.truth], [columns[c] for c in roles.predicted]
    ledger = Ledger(len(truth.codes))
    every_row = ledger.kept
    for drop in (not_data.drop_blank_rows, not_data.drop_totals):
        drop(job, truth, answers, [quick[c] for c in roles.scores], ledger)
    not_data.drop_footnotes(job, roles, truth, ledger)
    if roles.count is not None:
        not_data.check_merged([truth, *answers], quick[roles.count])
    filters.drop_unwanted(job, conditions, ledger)
    truths = _drop_without_truth(job, truth, answers, ledger)

    counts = weights = models = None
    if roles.count is not None:
        counts = amounts.read_counts(job, roles.count, quick[roles.count], ledger)
    if roles.weight is not None:
        weights = amounts.read_weights(job, roles.weight, quick[roles.weight], ledger)
    if roles.models is not None:
        models = columns[roles.models]
        ledger.drop(models.among(set(filter(cells.is_missing, models.spellings))), Reason.NO_MODEL)

    results = [_answers(job, column, truths, ledger.kept) for column in answers]
    ignored = _ignored_numbers(job, [truth, *answers])
    numbered = not graded.all_ordered(truths, job.request.order)
    for column in roles.scores:
        results.append(read_scores(job, column, quick.pop(column), ledger.kept, ignored, numbered))
    if _score_one_class_each(results, truths):
        results = _sharing_gaps(results)
    frame = Frame(every_row, truth, counts, weights, results)
    return Gathered(frame, ledger, models, truths)


def _first_pass(job: Job, roles: Roles) -> tuple[dict[int, Labels], dict[int, Floats]]:
    """For a plain table, it is the only one."""
    labelled = [c for c in (roles.truth, *roles.predicted, roles.models) if c is not None]
    numeric = [c for c in (*roles.scores, roles.count, roles.weight) if c is not None]
    held = {c: values for c in numeric if (values := job.table.numbers(c)) is not None}
    sql = {
        c: typed_sql(c)
        if c in job.table.doubles
        else quick_sql(c, first_mark(job, c), len(numeric) <= _NARROW)
        for c in numeric
        if c not in held
    }
    columns, quick = read_columns(job.table, labelled, sql, job.progress)
    return columns, quick | held


def _drop_without_truth(job: Job, truth: Labels, answers: list[Labels], ledger: Ledger) -> set[str]:
    written = set(truth.tally(ledger.kept))
    predicted = {label for column in answers for label in column.whole_tally}
    reasons = neither.in_truth(job, truth.name, written, predicted)
    for reason in set(reasons.values()):
        ledger.drop(truth.among({text for text in reasons if reasons[text] == reason}), reason)
    return written - reasons.keys()


def _answers(job: Job, column: Labels, truths: set[str], rows: Mask) -> Result:
    reasons = neither.in_answers(job, column.name, set(column.tally(rows)), truths)
    gaps = column.mapped(reasons, np.int8) if reasons else None
    return Result(column.name, column.name, gaps, answers=column)


def _score_one_class_each(results: list[Result], truths: set[str]) -> bool:
    """Such columns are a single model, which has a row only if they all do."""
    names = [set(vocabulary.words_in(result.name)) for result in results if result.scores]
    if len(names) > MAX_TESTS:
        return True
    classes = {frozenset(vocabulary.words_in(labels.bare(label))) for label in truths}
    named = [words for words in classes if words and any(words <= name for name in names)]
    return min(len(named), len(names)) >= 3


def _sharing_gaps(results: list[Result]) -> list[Result]:
    own = [result.gaps for result in results if result.scores and result.gaps is not None]
    if not own:
        return results
    gaps = reduce(np.maximum, own)
    alone = sum(not result.scores for result in results) == 1  # those calls are the model's too
    if alone and results[0].gaps is not None:
        gaps = np.maximum(gaps, results[0].gaps)
    return [replace(each, gaps=gaps) if each.scores or alone else each for each in results]


def _ignored_numbers(job: Job, columns: list[Labels]) -> list[float]:
    """A code such as 999 among the scores. To ignore the class 0 drops no score of 0."""
    written = {label for column in columns for label in column.whole_tally}
    return [
        filters.typed_number(job, label)
        for label in job.request.ignore
        if cells.is_number(label) and not labels.matching(label, written)
    ]
