"""Numbers as people type them, with a decimal point or comma in either language."""

import math
import re
from collections.abc import Collection
from difflib import get_close_matches

from metricsgui.model.base.confusion import check_count
from metricsgui.model.base.messages import InputError
from metricsgui.text.language import language

_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?", re.IGNORECASE | re.ASCII)
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([.,])\d{3}(\1\d{3})*", re.ASCII)
_GROUP_SPACE = re.compile(r"(?<=\d)[\s'’](?=\d{3}(?!\d))")
_RATIO = re.compile(r"/|\b(?:in|of|per|out of|de cada|de|en|por|entre)\b", re.IGNORECASE)


def _tidy(text: str) -> str:
    return _GROUP_SPACE.sub("", text.strip().replace("−", "-"))


def parse_number(text: str) -> float:
    """A lone point or comma is the decimal mark: `0,01` and `1.234` mean what they show."""
    digits = _tidy(text)
    if not digits:
        raise InputError("Type a number.")
    whole, mark, decimals = digits.rpartition(max(".,", key=digits.rfind))
    if mark and mark in whole and _GROUPED.fullmatch(digits):
        digits = digits.replace(mark, "")
    elif mark not in whole and _GROUPED.fullmatch(whole):
        digits = f"{re.sub('[.,]', '', whole)}.{decimals}"
    digits = digits.replace(",", ".")
    if not _NUMBER.fullmatch(digits) or not math.isfinite(float(digits)):
        raise InputError("“{text}” is not a number.", text=text.strip()[:40])
    return float(digits)


def parse_amount(text: str) -> float:
    """A sum of money or the like, where `1,000` could be one or a thousand.

    The language's own decimal mark is taken as that; the other one is refused as ambiguous.
    """
    digits = _tidy(text)
    foreign = "," if language() == "en" else "."
    if _GROUPED.fullmatch(digits) and digits.count(foreign) == 1:
        raise InputError(
            "“{text}” can be read in two ways. Write it without a thousands separator.", text=digits
        )
    return parse_number(text)


def _grouped_number(text: str) -> float:
    digits = _tidy(text)
    return float(re.sub("[.,]", "", digits)) if _GROUPED.fullmatch(digits) else parse_number(text)


def parse_count(text: str, name: str) -> int:
    """Cases are whole, so `9,087` and `9.087` are both thousands. `name` goes in the errors."""
    return check_count(name, _grouped_number(text))


def parse_share(text: str, bare: float = 100) -> float:
    """`2 %`, `0,144 %`, `1 in 50` or `144/100000`. A bare number is divided by `bare`."""
    parts = _RATIO.split(text)
    if len(parts) == 2:
        part, whole = map(_grouped_number, parts)
        share = part / whole if whole else math.inf
    else:
        digits = text.strip()
        scale = 100 if digits.endswith("%") else bare
        share = float(f"{parse_number(digits.removesuffix('%')) / scale:.15g}")
    if not 0 <= share <= 1:
        raise InputError("“{text}” is not between 0 and 100 %.", text=text.strip()[:40])
    return share + 0.0


def one_of(word: str, known: Collection[str]) -> str:
    """The word itself if it is known. Otherwise the error suggests what may have been meant."""
    if word in known:
        return word
    word = word[:40]
    if near := get_close_matches(word, known, 1):
        raise InputError(
            "“{word}” is not known here. Did you mean “{near}”?", word=word, near=near[0]
        )
    choices = ", ".join(list(known)[:12]) + (", …" if len(known) > 12 else "")
    raise InputError("“{word}” is not one of: {choices}", word=word, choices=choices)


def as_floor(share: float) -> float:
    if not share:
        raise InputError("A floor of zero asks for nothing. Type one such as 95 %.")
    return share


def parse_fraction(text: str) -> float:
    """As written in an option or a lesson, where a bare number is a fraction."""
    if text.replace(".", "", 1).isdecimal() and float(text) > 1:
        raise InputError(
            "“{text}” is not a fraction from 0 to 1. A percentage needs its % sign.", text=text
        )
    return parse_share(text, bare=1)


def parse_threshold(text: str) -> float:
    """A number, or ±∞ for the two ends."""
    ends = {"∞": math.inf, "inf": math.inf, "-∞": -math.inf, "-inf": -math.inf}
    return ends.get(_tidy(text).lower().removeprefix("+")) or parse_number(text)
