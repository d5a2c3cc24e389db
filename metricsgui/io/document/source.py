"""Where the evidence came from, in a document. A stored sentence is not trusted."""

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
    record,
    require,
    several,
)
from metricsgui.model.base.messages import Notice
from metricsgui.model.source import Source

_MAX_NOTES, _MAX_BLANKS = 200, 20


def _write_blank(value: Any, shelf: Shelf) -> Any:
    if isinstance(value, Integral):
        return int(value)
    return (TEXT if isinstance(value, str) else NUMBER).write(value, shelf)


def _read_blank(stored: Any, shelf: Shelf) -> Any:
    if type(stored) is int:
        return stored
    worded = isinstance(stored, str) or (isinstance(stored, dict) and "phrase" in stored)
    return (TEXT if worded else NUMBER).read(stored, shelf)


def _notice(template: str, values: dict[str, Any]) -> Notice:
    """`str.format` can reach attributes and pad to any width, so only bare names may pass."""
    blanks = [part[1:] for part in Formatter().parse(template) if part[1] is not None]
    require(template and len(blanks) <= _MAX_BLANKS)
    for name, style, conversion in blanks:
        require(name and name.isidentifier() and name in values and not (style or conversion))
    return Notice(template, values)


NOTICE = record(
    _notice, template=TEXT, values=mapping(str, Codec(_write_blank, _read_blank), _MAX_BLANKS)
)
SOURCE = record(
    Source,
    title=TEXT,
    illustrative=FLAG,
    rows_used=optional(COUNT),
    rows_skipped=COUNT,
    notes=several(NOTICE, _MAX_NOTES),
)
