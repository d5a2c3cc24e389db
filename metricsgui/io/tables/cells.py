"""One cell's text as a label or a number."""

import re
import unicodedata
from collections.abc import Iterable

from metricsgui.io.tables import vocabulary
from metricsgui.io.tables.database import quoted

_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x1f\x7f-\x9f\u200b\ufeff]")
_NUMBER = re.compile(
    r"[-−+]?(\d+( \d{3})*([.,]\d+)*[.,]?|[.,]\d+)(e[-+]?\d+)? ?%?", re.I | re.ASCII
)
_WHOLE = re.compile(
    r"[-−+]?([\d ]+([.,]0*)?(e\+?0+)?|[.,]0+|\d[.,]\d0*e\+?0*[1-9])", re.I | re.ASCII
)


def tidy(text: str) -> str:
    """Without the differences that nobody can see."""
    return _INVISIBLE.sub("", " ".join(unicodedata.normalize("NFC", text).split())).strip()


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text))


def is_fraction(text: str) -> bool:
    """A number that is unlikely to name a class."""
    return is_number(text) and not _WHOLE.fullmatch(text)


def is_over_one(text: str) -> bool:
    return bool(re.fullmatch(r"(?!1([.,]0*)?$)[1-9][\d.,]*", text))


def is_missing(text: str) -> bool:
    return text.lower() in vocabulary.MISSING


def _grouped(mark: str) -> str:
    return rf"[-+]?[1-9]\d{{0,2}}([{mark}]\d{{3}})+([^{mark}\d]\d+)?"


def decimal_marks(cells: Iterable[str]) -> set[str]:
    """The marks that some number shows to be decimal: `0,5` does, and `1,234` does not."""
    marks = set()
    for text in filter(is_number, cells):
        last = max(".,", key=text.rfind)
        if last in text and not re.fullmatch(_grouped(last), text):
            marks.add(last)
    return marks


def could_be_thousands(text: str) -> bool:
    return any(re.fullmatch(_grouped(mark), text) for mark in ".,")


def number_sql(
    column: str, marks: set[str], counting: bool, thorough: bool, doubt_points: bool, percent: bool
) -> str:
    """SQL that reads text as a number: nan when it is missing, and infinite when it is no number.

    `marks` are the decimal marks that the table is known to use. `1,234` is refused unless they
    settle it, or it is a count, which is whole; with `doubt_points`, so is `1.234`. `35%` is
    refused without `percent`. Unless `thorough`, only plain numbers are read.
    """
    text = rf"regexp_replace(replace({column}, '−', '-'), '^[\s\pZ\x00]+|[\s\pZ\x00]+$', '', 'g')"
    share = rf"regexp_replace({text}, '\pZ*%$', 'e-2')" if percent else text
    digits = rf"regexp_replace({share}, '\pZ(\d{{3}})', '\1', 'g')"
    commas, points = (f"regexp_full_match({digits}, '{_grouped(mark)}')" for mark in ",.")
    without_commas = f"replace({digits}, ',', '')"
    without_points = f"replace(replace({digits}, '.', ''), ',', '.')"
    unsettled_count = counting and not marks
    points_group = marks == {","} or unsettled_count
    cases = ""
    if marks != {","}:
        commas_group = marks == {"."} or unsettled_count
        cases += f"WHEN {commas} THEN {without_commas if commas_group else 'NULL'} "
    if points_group or doubt_points:
        cases += f"WHEN {points} THEN {without_points if points_group else 'NULL'} "
    careful = f"CASE {cases} ELSE replace({digits}, ',', '.') END"
    # COALESCE stops at the first value, so ordinary numbers never meet the expressions above.
    quick = f"replace({column}, ',', '.')" if marks == {","} else column
    if points_group or doubt_points:
        quick = f"CASE WHEN NOT contains({column}, '.') THEN {quick} END"
    if not thorough:
        return f"coalesce(try_cast({quick} AS DOUBLE), 'inf'::DOUBLE)"
    absent = ", ".join(map(quoted, sorted(vocabulary.MISSING | vocabulary.MAYBE_MISSING)))
    otherwise = f"if({column} IS NULL OR lower({text}) IN ({absent}), 'nan', 'inf')::DOUBLE"
    return f"coalesce(try_cast({quick} AS DOUBLE), try_cast({careful} AS DOUBLE), {otherwise})"
