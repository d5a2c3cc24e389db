"""Where the evidence came from, in a document. A stored sentence is not trusted."""

from dataclasses import is_dataclass
from numbers import Integral
from string import Formatter
from typing import Any

from metricsgui.io.document.codecs import (
    COUNT,
    FLAG,
    NUMBER,
    TEXT,
    Codec,
    Shelf,
    mapping,
    optional,
    plain,
    record,
    require,
    several,
    tagged,
    typed,
    whole,
)
from metricsgui.model.base.messages import Notice
from metricsgui.model.source import LeftOut, Lopsided, Reason, Source
from metricsgui.text.blanks import Count, Exact, Names, Share, Tally

_MAX_NOTES = 20_000  # each of the widest table's columns may have a few
_MAX_BLANKS, _MAX_NAMES, _MAX_LEFT_OUT = 20, 100, 100_000

_UNWORDED = tagged(
    {
        "count": (Count, record(Count, value=COUNT)),
        "share": (Share, record(Share, value=NUMBER, digits=whole(1, 17))),
        "exact": (Exact, record(Exact, value=NUMBER)),
        "tally": (Tally, record(Tally, counts=mapping(str, COUNT, _MAX_LEFT_OUT))),
        "names": (Names, record(Names, shown=several(TEXT, _MAX_NAMES), more=FLAG)),
    }
)


def _write_blank(value: Any, shelf: Shelf) -> Any:
    if isinstance(value, Integral):
        return int(value)
    if is_dataclass(value):
        return _UNWORDED.write(value, shelf)
    return (TEXT if isinstance(value, str) else NUMBER).write(value, shelf)


def _read_blank(stored: Any, shelf: Shelf) -> Any:
    if type(stored) is int:
        return stored
    keys = stored if isinstance(stored, dict) else ()
    if "kind" in keys:
        return _UNWORDED.read(stored, shelf)
    return (TEXT if isinstance(stored, str) or "phrase" in keys else NUMBER).read(stored, shelf)


def _notice(template: str, values: dict[str, Any], treatment: bool = False) -> Notice:
    """`str.format` can reach attributes and pad to any width, so only bare names may pass."""
    blanks = [part[1:] for part in Formatter().parse(template) if part[1] is not None]
    require(template and len(blanks) <= _MAX_BLANKS)
    for name, style, conversion in blanks:
        require(name and name.isidentifier() and name in values and not (style or conversion))
    return Notice(template, values, treatment)


NOTICE = record(
    _notice,
    template=TEXT,
    values=mapping(str, Codec(_write_blank, _read_blank), _MAX_BLANKS),
    treatment=FLAG,
)
_REASONS = {reason.id: reason for reason in Reason}


def _read_amount(stored: Any) -> float:
    require(0 <= typed(stored, int, float) <= 1e100)
    return float(stored)


_AMOUNT = plain(float, _read_amount)
_LEFT_OUT = record(
    LeftOut,
    reason=plain(lambda reason: reason.id, _REASONS.__getitem__),
    test=TEXT,
    truth=optional(TEXT),
    rows=COUNT,
    cases=COUNT,
    mass=_AMOUNT,
)
_LOPSIDED = record(
    Lopsided,
    test=TEXT,
    truth=TEXT,
    lost=COUNT,
    cases=COUNT,
    others_lost=COUNT,
    others=COUNT,
    p=_AMOUNT,
)
SOURCE = record(
    Source,
    title=TEXT,
    illustrative=FLAG,
    rows_used=optional(COUNT),
    rows_skipped=COUNT,
    notes=several(NOTICE, _MAX_NOTES),
    rows_filtered=COUNT,
    left_out=several(_LEFT_OUT, _MAX_LEFT_OUT),
    lopsided=several(_LOPSIDED, _MAX_LEFT_OUT),
)
