"""JSON and JSON Lines. DuckDB reads records, and any other layout is first copied as records."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any

from metricsgui.io.encoding import decoded, text_stream
from metricsgui.io.tables.opening import failures, limits, temporary
from metricsgui.io.tables.opening.content import Content
from metricsgui.io.tables.opening.database import can_name, quoted_path
from metricsgui.io.tables.opening.header import find_header
from metricsgui.io.tables.opening.table import SAMPLE_ROWS, OpenTable
from metricsgui.io.tables.opening.typed.columns import typed_table
from metricsgui.io.tables.request import Request
from metricsgui.model import InputError
from metricsgui.model.evidence.dataset import Progress

Record = dict[str, Any]
_LINES = re.compile(r"\s*\{[^\r\n]*\}[ \t]*[\r\n]\s*\{")
_RECORDS = re.compile(r"\s*\[\s*\{")


def open_json(content: Content, progress: Progress) -> OpenTable:
    top = decoded(content.head)
    by_lines = bool(_LINES.match(top))
    path = content.place
    if (by_lines or _RECORDS.match(top)) and isinstance(path, Path) and can_name(path):
        with suppress(InputError):  # the copy mends an odd byte, and finds a fault's line
            source = _source(path, "newline_delimited" if by_lines else "array", content.gzipped)
            return typed_table(content.title, source, progress)
    with temporary.new_copy() as copy:
        for index, record in enumerate(_lines(content) if by_lines else _document(content)):
            if not index % 4096:
                progress(0)
            copy.write(json.dumps(record, ensure_ascii=False) + "\n")
        if not copy.tell():
            raise failures.no_rows(content.title)
        copy.flush()
        source = _source(temporary.path_to(copy), "newline_delimited", gzipped=False)
        return typed_table(content.title, source, progress, copy=copy)


def _source(path: Path, layout: str, gzipped: bool) -> str:
    # Every record is looked at, since a key or a decimal may first come far down.
    return (
        f"read_json({quoted_path(path)}, format = '{layout}', records = true, sample_size = -1, "
        f"compression = '{'gzip' if gzipped else 'none'}', hive_partitioning = false, "
        "field_appearance_threshold = 0, map_inference_threshold = -1)"
    )


def _parsed(text: str, title: str, line: int = 1) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        line += getattr(error, "lineno", 1) - 1
        raise InputError(
            "“{name}” is not valid JSON at line {line}.", name=title, line=line
        ) from error


def _lines(content: Content) -> Iterator[Record]:
    with content.open() as file:
        for number, line in enumerate(text_stream(file, content.head), 1):
            if line.strip():
                record = _parsed(line.rstrip(), content.title, number)
                if not isinstance(record, dict):
                    raise _no_table(content.title)
                yield record


def _document(content: Content) -> Iterable[Record]:
    with content.open() as file:
        data = file.read(limits.MAX_JSON_DOCUMENT + 1)
    if len(data) > limits.MAX_JSON_DOCUMENT:
        raise InputError("This JSON is over 500 MB. Save it as JSON Lines or Parquet.")
    records = _records_in(_parsed(decoded(data), content.title), content.title)
    if records is None:
        raise _no_table(content.title)
    return records


def _no_table(title: str) -> InputError:
    return InputError(
        "“{name}” is JSON, but not one table. Save a list of records, or a list for each column.",
        name=title,
    )


def _records_in(value: Any, title: str) -> Iterable[Record] | None:
    if _holds(value, list, dict):
        return list(value)
    if _holds(value, list, list):
        if _starts_with_header(value):
            return _named(value[1:], value[0], title)
        return _named(value, [f"#{place}" for place in range(1, len(value[0]) + 1)], title)
    if not isinstance(value, dict):
        return None
    if _holds(value.get("data"), list, list) and isinstance(value.get("columns"), list):
        return _named(value["data"], [str(name) for name in value["columns"]], title)
    lists = {name: inner for name, inner in value.items() if isinstance(inner, list) and inner}
    plain = {name: inner for name, inner in lists.items() if not isinstance(inner[0], dict)}
    longest = max(map(len, lists.values()), default=0)
    columns = {name: inner for name, inner in plain.items() if len(inner) == longest}
    if len(columns) > 1:  # a shorter list, such as the classes' names, is no column
        return (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))
    if len(plain) == len(lists) > 1:
        raise _uneven(title)
    if len(value) > 1 and _holds(value, dict, dict) and not any(map(_has_lists, value.values())):
        return _from_nested(value)
    inside = [inner for inner in value.values() if _holds(inner, list, dict) or _has_lists(inner)]
    if "schema" in value and "data" in lists:
        inside = [value["data"]]
    return _records_in(inside[0], title) if len(inside) == 1 else None


def _starts_with_header(rows: list[list[Any]]) -> bool:
    """As a CSV of those rows would."""
    if len({name for name in rows[0] if isinstance(name, str)}) < len(rows[0]):
        return False
    header = find_header([list(map(str, row)) for row in rows[:SAMPLE_ROWS]], Request())
    return header is not None and header.start == 1


def _holds(value: Any, outer: type, inner: type) -> bool:
    if not (isinstance(value, list | dict) and isinstance(value, outer) and value):
        return False
    items = value.values() if isinstance(value, dict) else value
    return all(isinstance(item, inner) for item in items)


def _has_lists(value: Any) -> bool:
    """An object that is a table of its own, with a list for each column."""
    return _holds(value, dict, list) and not all(key.isdecimal() for key in value)


def _uneven(title: str) -> InputError:
    return InputError("The lists in “{name}” are not all the same length.", name=title)


def _named(rows: list[list[Any]], names: list[str], title: str) -> Iterator[Record]:
    for row in rows:
        if len(row) != len(names):
            raise _uneven(title)
        yield dict(zip(names, row, strict=True))


def _from_nested(value: dict[str, Record]) -> Iterable[Record]:
    """pandas writes columns of rows, or rows of columns. Rows have numbers, or are more."""
    inner = list(dict.fromkeys(chain.from_iterable(value.values())))
    numbered = [all(key.isdecimal() for key in keys) for keys in (value, inner)]
    if (numbered[0], len(value)) > (numbered[1], len(inner)):
        return ({"index": key, **record} for key, record in value.items())
    limits.check_columns(len(value))
    rows: dict[str, Record] = {key: {"index": key} for key in inner}
    for name, column in value.items():
        for key, cell in column.items():
            rows[key][name] = cell
    return rows.values()
