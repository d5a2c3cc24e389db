"""A column's texts: which are missing, which are numbers, and the order that people expect."""

import math
import re
from collections.abc import Sequence

import numpy as np

from metricsgui.model.base.confusion import Floats
from metricsgui.model.base.messages import Phrase
from metricsgui.model.evidence.dataset import Column

MISSING = Phrase("(missing)")
_NO_VALUE = re.compile(r"|n/?a|nan|nat|null|<na>|\\n|\?|\.|#[\w/¡¿]+[!?]|#n/[ad]", re.I)
_NUMBER = re.compile(r"[-+−]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d{1,2})?", re.I | re.ASCII)
_LEADING = re.compile(rf"([<≤]|[>≥]|)=? ?({_NUMBER.pattern})", re.I | re.ASCII)
_CALENDARS = [
    words.split()
    for words in (
        "jan feb mar apr may jun jul aug sep oct nov dec",
        "ene feb mar abr may jun jul ago sep oct nov dic",
        "mon tue wed thu fri sat sun",
        "lun mar mié mie jue vie sáb sab dom",
    )
]


def stated(column: Column) -> list[str]:
    """Its values, less the ways of writing that there is none."""
    return [text for text in column.values if not _NO_VALUE.fullmatch(text)]


def as_number(text: str) -> float:
    """nan for anything else."""
    return float(text.replace(",", ".").replace("−", "-")) if _NUMBER.fullmatch(text) else math.nan


def natural(text: str) -> tuple[object, ...]:
    """A key that puts fold 2 before fold 10, and "<40" before "40-49" before ">49"."""
    parts = re.split(r"([0-9]+)", text.casefold())
    words = [part.zfill(30) if index % 2 else part for index, part in enumerate(parts)]
    if found := _LEADING.match(text):
        side = (found[1] in (">", "≥")) - (found[1] in ("<", "≤"))
        return 0, as_number(found[2]), side, words, text
    return 1, words, text


def ranks(column: Column) -> Floats:
    """What sorts its rows in natural order. Missing values are nan."""
    places = {text: place for place, text in enumerate(sorted(stated(column), key=natural))}
    found: Floats = np.array([places.get(text, math.nan) for text in column.values], float)
    return found[column.codes]


def calendar_order(names: Sequence[str]) -> list[int]:
    """The places of those names, with the names of months and weekdays as a calendar has them."""
    starts = [name.casefold()[:3] for name in names if name is not MISSING]
    for calendar in _CALENDARS:
        if set(starts) <= set(calendar):
            known = sorted(range(len(starts)), key=lambda place: calendar.index(starts[place]))
            return [*known, *range(len(starts), len(names))]
    return list(range(len(names)))
