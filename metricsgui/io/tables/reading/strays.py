"""Predicted labels that the truth lacks, where they are unlikely to be one more class."""

import numpy as np

from metricsgui.io.tables.opening import failures
from metricsgui.io.tables.questions import Question, Reply
from metricsgui.io.tables.reading.frame import Frame, Result
from metricsgui.io.tables.reading.job import Job
from metricsgui.io.tables.spelling import labels, vocabulary
from metricsgui.model.base.messages import Notice
from metricsgui.text.lists import listed

_OF_A_HEADER = vocabulary.PREDICTED | vocabulary.WEAK_TRUTH | vocabulary.FILLER


def check(job: Job, frame: Frame, result: Result, classes: labels.Classes) -> None:
    """--order says that they are all classes, and --positive that the rest are negative."""
    truths, answers = frame.truth.whole_tally, result.tally()
    true = {classes.codes[label] for label in truths}
    strays = sorted(label for label in answers if classes.codes[label] not in true)
    request = job.request
    if not strays or request.order:
        return
    _check_headers(job, frame, result, strays)
    sides = labels.polarity(truths) or {}
    shifted = _count_from_elsewhere(frame, result)
    # Beside 0 and 1, a 2 is a class that these rows happen to lack.
    numbered = all(labels.bare(label).isdecimal() for label in (*truths, *strays))
    odd = len(set(sides.values())) == 2 and not (numbered or request.positive or request.keep_case)
    names = {"column": result.column, "truth": frame.truth.name, "labels": listed(strays)}
    replies = [Reply(Notice("They are classes too"), {"order": classes.names})]
    if shifted:
        raise Question(
            "“{column}” and “{truth}” seem to number the classes differently: only the first has "
            "{labels}. Give both the same codes or, if they have them, list the classes with "
            "--order.",
            Notice("“{column}” and “{truth}” seem to number the classes differently.", names),
            replies,
            **names,
        )
    if odd:
        leaving = Reply(Notice("Leave those rows out"), {"ignore": (*request.ignore, *strays)})
        raise Question(
            "“{column}” has {labels}, which “{truth}” lacks. Correct such calls, leave them out "
            "with --ignore, or list all the classes with --order.",
            Notice("“{column}” has {labels}, which “{truth}” lacks.", names),
            [leaving, *replies],
            **names,
        )


def _check_headers(job: Job, frame: Frame, result: Result, strays: list[str]) -> None:
    """One under other names cannot be told from a case until the columns have their roles."""
    assert result.answers is not None
    for label in strays:
        words = set(vocabulary.words_in(label))
        if words & vocabulary.PREDICTED and words <= _OF_A_HEADER:
            row = frame.place(int(result.answers.among({label}).argmax()))
            raise failures.another_table(job.row_number(row))


def _count_from_elsewhere(frame: Frame, result: Result) -> bool:
    """One column counts from 0 and the other from 1, and then most calls are right."""
    assert result.answers is not None
    true, said = (
        {label: int(key) for label in tally if (key := labels.bare(label)).isdecimal()}
        for tally in (frame.truth.whole_tally, result.tally())
    )
    starts = [min(codes.values(), default=-1) for codes in (true, said)]
    step = starts[0] - starts[1]
    moved = {code + step for code in said.values()}
    if sorted(starts) != [0, 1] or len(moved) < 2 or not moved <= set(true.values()):
        return False
    gaps = frame.truth.mapped(true, float, np.nan) - result.answers.mapped(said, float, np.nan)
    return bool(np.count_nonzero(gaps == step) > 2 * np.count_nonzero(gaps == 0))
