"""Weka's ARFF: declared attributes, and then rows between commas, whole or sparse."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from metricsgui.io.encoding import text_stream
from metricsgui.io.tables.opening.content import Content
from metricsgui.io.tables.opening.header import Header
from metricsgui.io.tables.opening.records import RecordTable
from metricsgui.io.tables.opening.table import OpenTable, typed_text
from metricsgui.io.tables.request import Request
from metricsgui.io.tables.spelling import cells
from metricsgui.model import InputError
from metricsgui.model.evidence.dataset import Progress

_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_VALUE = re.compile(rf"{_QUOTED}|[^,\s]+")
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.*)", re.IGNORECASE)
_WEIGHT = re.compile(r",\s*\{([^{}]*)\}$")


class _Attribute(NamedTuple):
    name: str
    numeric: bool
    omitted: str  # what it is where a sparse row leaves it out


def is_arff(top: str) -> bool:
    lines = (line.strip().lower() for line in top.splitlines())
    return next((line for line in lines if line and line[0] != "%"), "").startswith("@relation")


def open_arff(content: Content, request: Request, progress: Progress) -> OpenTable:
    def lines() -> Iterator[str]:
        with content.open() as file:
            for line in text_stream(file, content.head):
                yield "" if line.lstrip().startswith("%") else line.strip()

    attributes = []
    for line in lines():
        if line.lower().startswith("@data"):
            break
        if declared := _ATTRIBUTE.match(line):
            attributes.append(_attribute(*declared.groups()))

    def records(progress: Progress) -> Iterator[list[str]]:
        in_data = False
        for number, line in enumerate(lines(), 1):
            if not number % 4096:
                progress(0)
            yield _record(line, attributes, number) if in_data and line else []
            in_data = in_data or line.lower().startswith("@data")

    header = Header([cells.tidy(attribute.name) for attribute in attributes], 0, True)
    table = RecordTable(content.title, records, request, progress, "", header)
    table.most_rows = content.size
    return table


def _attribute(name: str, kind: str) -> _Attribute:
    if kind.startswith("{"):
        return _Attribute(_unquoted(name), False, (_values(kind.strip("{}")) or [""])[0])
    numeric = kind.lower().startswith(("numeric", "real", "integer"))
    return _Attribute(_unquoted(name), numeric, "0" if numeric else "")


def _unquoted(text: str) -> str:
    if text[0] in "'\"" and len(text) > 1 and text[-1] == text[0]:
        return re.sub(r"\\(.)", r"\1", text[1:-1])
    return "" if text == "?" else text


def _values(text: str) -> list[str]:
    return [_unquoted(value) for value in _VALUE.findall(text)]


def _record(line: str, attributes: list[_Attribute], number: int) -> list[str]:
    if _WEIGHT.search(line):
        raise InputError(
            "Row {row} has a weight in braces. Save the weights as an attribute.", row=number
        )
    values = _values(line.strip("{}") if line[0] == "{" else line)
    if line[0] == "{":
        given = dict(zip(values[::2], values[1::2], strict=False))
        values = [given.pop(str(place), each.omitted) for place, each in enumerate(attributes)]
        values += given.values()
    if len(values) != len(attributes):
        raise InputError("Row {row} does not have one value for each attribute.", row=number)
    return [
        typed_text(float(text)) if each.numeric and re.fullmatch(r"-?\d+\.\d{3}", text) else text
        for each, text in zip(attributes, values, strict=True)
    ]
