"""One cell's text as a label or a number."""

import re
import unicodedata
from collections.abc import Iterable

from metricsgui.io.tables.spelling import vocabulary

_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x1f\x7f-\x9f\u200b\ufeff]")
_NUMBER = re.compile(
    r"[-−+]?(\d+( \d{3})*([.,]\d+)*[.,]?|[.,]\d+)(e[-+]?\d+)? ?%?", re.I | re.ASCII
)
_WHOLE = re.compile(
    r"[-−+]?([\d ]+([.,]0*)?(e\+?0+)?|[.,]0+|\d[.,]\d0*e\+?0*[1-9])", re.I | re.ASCII
)
_INFINITE = re.compile(r"[-−+]?(inf(inity|inito)?|∞)", re.IGNORECASE)
# For Python and for SQL: the sign of a value beyond a limit of detection, and a list's brackets.
LIMIT_SIGN = "(<=|>=|=<|=>|[<>≤≥⩽⩾＜＞])"
_LIMIT = re.compile(rf"{LIMIT_SIGN} ?(.+)")
LIST = r"(?:array|tensor|DenseVector)?\(?[\[({](.*?)[\])}]\)?"
NO_COMMAS_BETWEEN = r";|[\d.]\s+[-\d.]"  # in such a list, a comma is a decimal mark
_LIST = re.compile(LIST)
_BELOW = re.compile(
    r"(<|below |under ) ?(l?lo[dq]|l[dc]|ld[dc]|dl)|bl?o?[dq]l|blq|(un|in)detectable|undetected"
    r"|(not|no) detect(ed|able|ad[oa])",
    re.IGNORECASE,
)
_ABOVE = re.compile(r"(>|above |over ) ?(u?lo[dq]|ls?c)|alq", re.IGNORECASE)


def tidy(text: str) -> str:
    """Without the differences that nobody can see."""
    return _INVISIBLE.sub("", " ".join(unicodedata.normalize("NFC", text).split())).strip()


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text))


def is_infinite(text: str) -> bool:
    return bool(_INFINITE.fullmatch(text))


def is_limit(text: str) -> bool:
    """Such as `<20` or `≥ 1,5`."""
    return bool(_LIMIT.fullmatch(text)) and is_measure(text)


def unstated_limit(text: str) -> int:
    """−1 for `<LOD` or "undetectable", 1 for `>ULOQ`, and 0 for anything else."""
    if _BELOW.fullmatch(text):
        return -1
    return 1 if _ABOVE.fullmatch(text) else 0


def is_measure(text: str) -> bool:
    """A number, or a limit that stands for one."""
    return is_number(without_sign(text))


def without_sign(text: str) -> str:
    """The 20 of `<20`."""
    limit = _LIMIT.fullmatch(text)
    return limit[2] if limit else text


def listed_numbers(text: str) -> list[str]:
    """Those of a cell such as `[0.2, 0.8]` or `[0.2 0.8]`. Empty for any other cell."""
    inside = _LIST.fullmatch(text)
    if inside is None:
        return []
    parts = re.split(
        "[; ]+" if re.search(NO_COMMAS_BETWEEN, inside[1]) else "[, ]+", inside[1].strip()
    )
    # Keras lists a lone probability too. But `(0.5)` may be negative, and `[1]` a class.
    listing = len(parts) > 1 or (is_fraction(parts[0]) and not text.startswith("("))
    return parts if listing and all(map(is_number, parts)) else []


def is_vector(text: str) -> bool:
    return bool(listed_numbers(text))


def is_fraction(text: str) -> bool:
    """A number that is unlikely to name a class."""
    return is_number(text) and not _WHOLE.fullmatch(text)


def is_over_one(text: str) -> bool:
    return bool(re.fullmatch(r"(?!1([.,]0*)?$)[1-9][\d.,]*", text))


def is_missing(text: str) -> bool:
    return text.lower() in vocabulary.MISSING


def grouped(mark: str) -> str:
    return rf"[-+]?[1-9]\d{{0,2}}([{mark}]\d{{3}})+([^{mark}\d]\d+)?"


def decimal_marks(cells: Iterable[str]) -> set[str]:
    """The marks that some number shows to be decimal: `0,5` does, and `1,234` does not."""
    marks: set[str] = set()
    for text in map(without_sign, cells):
        last = "," if text.rfind(",") > text.rfind(".") else "."
        if (last in marks and text.count(last) == 1) or not is_number(text):  # nothing new
            continue
        if last in text and not re.fullmatch(grouped(last), text):
            marks.add(last)
        elif text.count(last) > 1:  # only thousands are marked twice
            marks.add("." if last == "," else ",")
    return marks
