"""Numbers as people read them, in the language in force."""

import math

from metricsgui.text.language import _, language

_SPACE = "\u00a0"
# Spanish groups digits with a space, so a point is never mistaken for a decimal mark.
_MARKS = {"en": str.maketrans("-", "−"), "es": str.maketrans("-.,", f"−,{_SPACE}")}


def localise(digits: str) -> str:
    return digits.translate(_MARKS[language()])


def decimal(value: float, places: int = 3) -> str:
    """With fixed decimals. Also "undefined" and ∞."""
    if math.isnan(value):
        return _("undefined")
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    return localise(f"{rounded(value, places):z,.{places}f}")


def rounded(value: float, places: int) -> float:
    """A final 5 goes up, as by hand. Python would round 0.8125 and 4.095 down."""
    return round(float(value) + math.copysign(10.0 ** -(places + 9), value), places)


def number(value: float) -> str:
    """A metric's value: three decimals, fewer when large, and more rather than a false 0 or 1."""
    size = abs(value)
    if 1e-12 < size < 0.001:
        return significant(value, 2)
    if 0.9995 <= (high := round(size, 11)) < 0.9999995:
        return decimal(value, 4 if high < 0.99995 else 5 if high < 0.999995 else 6)
    if 1e15 <= size < math.inf:
        return significant(value, 3)
    return decimal(value, 3 if size < 10 else 2 if size < 100 else 1 if size < 1000 else 0)


def significant(value: float, digits: int = 3) -> str:
    """Without trailing zeros, and with every digit before the decimal mark."""
    if not math.isfinite(value) or value == 0:
        return decimal(value, 0)
    if not 1e-7 <= abs(value) < 1e15:
        return localise(f"{value:.{digits}g}")
    places = max(0, digits - 1 - math.floor(math.log10(abs(value))))
    text = f"{rounded(value, places):,.{places}f}"
    return localise(text.rstrip("0").rstrip(".") if places else text)


def exact(value: float) -> str:
    """The shortest text that reads back as the same float."""
    if math.isinf(value):
        return decimal(value)
    return localise(repr(float(value) + 0.0).removesuffix(".0"))


def count(value: float) -> str:
    return decimal(value, 0)


def percent(share: float, digits: int = 3) -> str:
    """Such as 45 %, 88.9 % or 0.144 %. It shows 100 % only for all but the last billionth."""
    if math.isnan(share):
        return _("undefined")
    if 0.99 < share < 1 - 1e-9:
        digits = max(digits, math.ceil(-math.log10(1 - share) - 1e-6))
    return f"{significant(100 * share, digits)}{_SPACE}%"


def frequency(share: float, close: bool = False) -> str:
    """As a natural frequency, such as "1 in 50" or "4 in 5"."""
    part, whole = close_fraction(share) if close else small_fraction(share)
    return _("{part} in {whole}", part=count(part), whole=count(whole))


def close_fraction(share: float) -> tuple[int, int]:
    """A simple fraction only if it is all but exact: 45 % is 45 in 100, and not 4 in 9."""
    part, whole = small_fraction(share)
    rarer = min(share, 1 - share)
    if rarer < 0.06 or (whole != 20 and abs(part / whole - share) <= 0.005 * rarer):
        return part, whole
    whole = 100 if abs(round(100 * share) / 100 - share) <= 0.02 * rarer else 1000
    return round(whole * share), whole


def small_fraction(share: float) -> tuple[int, int]:
    """The simplest fraction within about 3 % of the share and of its complement."""
    if share > 0.5:
        rest, whole = small_fraction(1 - share)
        return whole - rest, whole
    if share < 1e-15:
        return 0, 100
    if share < 0.06:
        return 1, int(float(f"{1 / share:.3g}") + 0.5)
    if abs(round(1 / share) * share - 1) <= 0.01:
        return 1, round(1 / share)
    for whole in (2, 3, 4, 5, 6, 7, 8, 9, 10, 20):
        if abs(round(share * whole) / whole - share) <= 0.03 * share:
            return round(share * whole), whole
    return round(share * 100), 100
