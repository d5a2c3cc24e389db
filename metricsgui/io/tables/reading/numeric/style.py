"""How a column writes its numbers: the decimal mark, and percentages."""

import re
from typing import NamedTuple

from metricsgui.io.tables.reading.job import Job
from metricsgui.io.tables.reading.numeric.specimens import Specimen
from metricsgui.io.tables.spelling import cells

_MARKS = {"point": ".", "comma": ","}


class Style(NamedTuple):
    thousands: str = ""  # the marks that group digits, in a number such as 1.250
    doubtful: str = ""  # those that could do either job
    percent: bool = True  # `35%` is a number
    bare: bool = True  # so is `35`. The two cannot share a column, and the rarer one is no number.


def first_mark(job: Job, column: int) -> str:
    """The decimal mark, if the first rows settle it."""
    marks = _known_marks(job, job.table.columns[column])
    return marks.pop() if len(marks) == 1 else ""


def style_of(job: Job, found: list[Specimen], counting: bool) -> Style:
    texts = [cells.without_sign(each.text) for each in found if cells.is_measure(each.text)]
    signed = sum(each.rows for each in found if cells.is_measure(each.text) and "%" in each.text)
    bare = sum(each.rows for each in found if cells.is_over_one(cells.without_sign(each.text)))
    thousands, doubtful = _grouping(job, texts, counting)
    return Style(thousands, doubtful, signed >= bare, not signed or signed < bare)


def _grouping(job: Job, texts: list[str], counting: bool) -> tuple[str, str]:
    marks, separator = _known_marks(job, texts), job.table.separator
    if marks:
        return {".": (",", ""), ",": (".", "")}.get("".join(marks), ("", ","))
    if counting:  # 1.250 is not whole, but 12.000 is, if every count has those decimals
        padded = all(re.fullmatch(r"\d+[.,]000", text) for text in texts)
        return ("", ".,") if padded else (".,", "")
    if not any("." in text for text in texts):
        return (".", "") if separator == ";" else ("", ",")
    return "", ".," if _points_may_group(texts, separator) else ","


def _points_may_group(texts: list[str], separator: str) -> bool:
    """Semicolons go with decimal commas, and a bare 980 with a 1.250 that is larger."""
    whole = [text for text in texts if text.isdecimal() and int(text)]
    # Whoever drops the decimals of 98 would drop the last zero of 1.250.
    padded = any(text.endswith("0") and "." in text for text in texts)
    hundreds = separator != "," and any(len(text) == 3 for text in whole)
    return separator == ";" or hundreds or bool(whole and padded)


def _known_marks(job: Job, texts: list[str]) -> set[str]:
    """From the user, or else from the column, or else from the table's other numbers."""
    if job.request.decimal:
        return {_MARKS[job.request.decimal]}
    numeric = (column for column in job.table.columns if all(map(cells.is_measure, column)))
    others = (text for column in numeric for text in column)
    return cells.decimal_marks(texts) or cells.decimal_marks(others)
