"""A cell that should be a number and is not: which it is, why, and the ways out."""

import numpy as np

from metricsgui.io.tables.questions import Question, Reply
from metricsgui.io.tables.reading.job import Job
from metricsgui.io.tables.reading.numeric.measures import Measures
from metricsgui.io.tables.spelling import cells
from metricsgui.model.base.messages import Notice, Phrase
from metricsgui.model.evidence.dataset import Mask
from metricsgui.text import numbers

A_SCORE = Phrase("a finite number")
A_COUNT = Phrase("a whole number of cases")
A_WEIGHT = Phrase("a weight, which is 0 or more")
A_LIST = Phrase("a list of numbers like the others")
A_DATE = Phrase("a date such as 2024-12-31")
COMPARABLE = Phrase("a number that the filter can compare")

_SKIP = Reply(Notice("Leave them out"), {"skip_unreadable": True})


class BadNumber(Question):
    """A cell that should be a number is not. It can be left out, as if it were missing."""


def check_readable(job: Job, measures: Measures, bad: Mask, expected: str) -> None:
    """Raises a question about the `bad` rows, unless the user has said to leave them out."""
    rows = np.flatnonzero(bad)
    if not len(rows):
        return
    style, name = measures.style, job.table.names[measures.column]
    if style.doubtful:
        _check_decimal_mark(job, measures, bad)
    if job.request.skip_unreadable:
        return
    text = job.row(int(rows[0]))[measures.column]
    values: dict[str, object] = {
        "row": job.row_number(int(rows[0])),
        "text": text[:40],
        "column": name,
        "rows": numbers.count(len(rows)),
    }
    mixed = not (style.percent if "%" in text else style.bare)
    if mixed and cells.is_measure(text):
        asking = Notice(
            "Row {row}, “{text}”: “{column}” mixes percentages with numbers above 1 that have "
            "no % sign. Such rows: {rows}.",
            values,
        )
        message = Notice(
            "Row {row}, “{text}”: “{column}” mixes percentages with numbers above 1 that have "
            "no % sign. Such rows: {rows}. Correct them, or leave them out with --skip-unreadable."
        )
    else:
        values["expected"] = expected
        asking = Notice(
            "Row {row}: “{text}” in “{column}” is not {expected}. Such rows: {rows}.", values
        )
        message = Notice(
            "Row {row}: “{text}” in “{column}” is not {expected}. Such rows: {rows}. Correct "
            "them, or leave them out with --skip-unreadable."
        )
    raise BadNumber(message.template, asking, [_SKIP], **values)


def _check_decimal_mark(job: Job, measures: Measures, bad: Mask) -> None:
    """Leaving these out is no answer: they are all the largest values."""
    column = measures.column
    grouped = "|".join(map(cells.grouped, measures.style.doubtful))
    pattern = rf"[\s\pZ]*{cells.LIMIT_SIGN}?[\s\pZ]*({grouped})[\s\pZ]*"
    sql = f"SELECT coalesce(regexp_full_match(c{column}, '{pattern}'), false) FROM rows()"
    rows = np.flatnonzero(bad & job.fetch(sql)[0])
    if not len(rows):
        return
    text = job.row(int(rows[0]))[column]
    values: dict[str, object] = {
        "row": job.row_number(int(rows[0])),
        "text": text,
        "column": job.table.names[column],
    }
    asking = Notice(
        "Row {row}: the separator of “{text}” in “{column}” could mark decimals or thousands.",
        values,
    )
    message = Notice(
        "Row {row}: the separator of “{text}” in “{column}” could mark decimals or thousands. "
        "Name the decimal mark with --decimal point or --decimal comma."
    )
    as_decimal, as_thousands = ("point", "comma") if "." in text else ("comma", "point")
    replies = [
        Reply(Notice("It marks decimals"), {"decimal": as_decimal}),
        Reply(Notice("It marks thousands"), {"decimal": as_thousands}),
    ]
    raise Question(message.template, asking, replies, **values)
