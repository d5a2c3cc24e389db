"""A score in words, as ranks: 0 for the lowest grade."""

from collections.abc import Collection, Sequence

import numpy as np

from metricsgui.io.tables.questions import Question, Reply
from metricsgui.io.tables.reading.columns import read_columns
from metricsgui.io.tables.reading.frame import Result
from metricsgui.io.tables.reading.job import Job
from metricsgui.io.tables.spelling import cells, grades, labels, results, vocabulary
from metricsgui.model import InputError
from metricsgui.model.base.messages import Notice
from metricsgui.model.evidence.dataset import Mask
from metricsgui.model.source import Reason
from metricsgui.text.blanks import Names
from metricsgui.text.lists import listed

MAX_GRADES = 30


class NeedsOrder(Question):
    """Its replies are only two of the possible orders: the window lets the user arrange them."""


def looks_graded(job: Job, written: set[str]) -> bool:
    """Words alone, or with numbers that have a place among them."""
    answers = _answers(job, written)
    if not answers or len(answers) > 2 * MAX_GRADES:
        return False
    words = {text for text in answers if not cells.is_measure(text)}
    if labels.matching_any(job.request.order, words):
        return True
    numeric = (
        cells.is_infinite(word) or cells.unstated_limit(word) or "_" in word[1:2] for word in words
    )
    return (words == answers and not all(numeric)) or bool(words and grades.usual_ranks(answers))


def all_ordered(written: Collection[str], order: Sequence[str]) -> bool:
    return bool(order and written) and len(grades.given_ranks(order, written)) == len(written)


def read_grades(job: Job, column: int, rows: Mask) -> Result:
    cells_read = read_columns(job.table, [column], {}, job.progress)[0][column]
    name, tally = cells_read.name, cells_read.tally(rows)
    ranks, names = _ranked(job, name, [label for label, _ in tally.most_common()])
    job.notes.append(
        Notice(
            "The grades of “{column}”, lowest first: {grades}.",
            {"column": name, "grades": Names.of(names, MAX_GRADES)},
            treatment=True,
        )
    )
    reasons = {label: _reason(job, label) for label in tally if label not in ranks}
    gaps = cells_read.mapped(reasons, np.int8) if reasons else None
    return Result(name, name, gaps, scores=(cells_read.mapped(ranks, float),), grades=names)


def _answers(job: Job, written: Collection[str]) -> set[str]:
    """Those that can be nothing but grades."""
    answers = results.decided(written) - labels.matching_any(job.request.ignore, written)
    return {text for text in answers if text.lower() not in vocabulary.MAYBE_MISSING}


def _reason(job: Job, label: str) -> Reason:
    if labels.matching_any(job.request.ignore, [label]):
        return Reason.IGNORED
    return Reason.INVALID if results.is_invalid(label) else Reason.MISSING


def _ranked(job: Job, name: str, written: list[str]) -> tuple[dict[str, int], tuple[str, ...]]:
    """The rank of each label, and each rank's name. `written` has the commonest first."""
    answers, order = _answers(job, written), job.request.order
    ignored = labels.matching_any(job.request.ignore, written)
    wanted = [text for text in written if text not in ignored]
    given = grades.given_ranks(order, wanted)
    if given and answers <= given.keys():
        return given, order
    # A dash, "none" or "indeterminate" is a grade on the scales that have a place for it.
    ranks = grades.usual_ranks(answers) or labels.polarity(results.decided(wanted)) or {}
    for text in wanted:
        ranks = grades.usual_ranks({*answers, *ranks, text}) or ranks
    if len(answers) <= 1 and not ranks:
        ranks = dict.fromkeys(answers, 0)
    elif not ranks or (given and 2 * len(given) >= len(order)):
        raise _which_order(job, name, sorted(answers - given.keys()), sorted(answers))
    steps = sorted(set(ranks.values()))
    names = tuple(next(text for text in written if ranks.get(text) == step) for step in steps)
    return {text: steps.index(rank) for text, rank in ranks.items()}, names


def _which_order(job: Job, name: str, unplaced: list[str], found: list[str]) -> InputError:
    values = {"column": name, "grades": listed(unplaced, MAX_GRADES)}
    if job.request.order:
        message = Notice("--order gives no place to these grades of “{column}”: {grades}.")
    else:
        message = Notice(
            "“{column}” holds words, not numbers: {grades}. If they are grades, list them with "
            "--order, lowest first."
        )
    asking = Notice("In which order do the grades of “{column}” go, lowest first?", values)
    replies = [
        Reply(Notice("Lowest first: {grades}", {"grades": listed(o, MAX_GRADES)}), {"order": o})
        for o in (tuple(found), tuple(reversed(found)))
    ]
    return NeedsOrder(message.template, asking, replies, **values)
