"""Opens a table, whatever its format. A format's library is imported only when it is met."""

import hashlib
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from metricsgui.io.encoding import decoded
from metricsgui.io.tables.opening.content import STANDARD_INPUT, Content, content_at
from metricsgui.io.tables.opening.failures import reading
from metricsgui.io.tables.opening.join import joined
from metricsgui.io.tables.opening.kinds import kind_of
from metricsgui.io.tables.opening.origin import remember
from metricsgui.io.tables.opening.stamps import Stamps, stamped
from metricsgui.io.tables.opening.table import OpenTable
from metricsgui.io.tables.opening.text import arff, delimited
from metricsgui.io.tables.opening.typed import json_tables, parquet
from metricsgui.io.tables.request import Request
from metricsgui.model import InputError
from metricsgui.model.evidence.dataset import Progress

_JSON = re.compile(r'\s*(\[\s*)?\{\s*["}]|\s*\[\s*\[\s*("|true|false|null)')


def open_table(path: Path, request: Request, progress: Progress) -> OpenTable:
    stamps = stamped(path, request.join)
    table = _open_path(path, request, progress)
    path = _lasting(path)
    return _finished(table, _state(path), partial(open_table, path), request, progress, stamps)


def open_text(text: str, title: str, request: Request, progress: Progress) -> OpenTable:
    """From the clipboard, which is read as a file of that text would be."""
    table = _open_text(Content(title, text.encode(errors="replace")), request, progress)
    return _finished(table, text, partial(open_text, text, title), request, progress)


def open_memory(
    make: Callable[[], OpenTable], key: object, request: Request, progress: Progress
) -> OpenTable:
    """A caller's columns, which `key` tells from any others."""
    table = make()
    _refuse_sheet(table.title, request)
    return _finished(table, key, partial(open_memory, make, key), request, progress)


def _finished(
    table: OpenTable,
    state: object,
    reopen: Callable[[Request, Progress], OpenTable],
    request: Request,
    progress: Progress,
    stamps: Stamps | None = None,
) -> OpenTable:
    """With the columns of a second file, if there is one, and the way back to it all."""
    identity: object = state, table.sheet
    if request.join:
        with reading(request.join.name):
            second = _open_path(request.join, replace(request, sheet=None), progress)
        table = joined(table, second, request, stamps or stamped(request.join), progress)
        path = _lasting(request.join)
        identity, request = (identity, _state(path), request.on), replace(request, join=path)
    return remember(table, identity, partial(reopen, request), stamps or {})


def _lasting(path: Path) -> Path:
    """It names the same table from any working folder."""
    return path if path == STANDARD_INPUT or path.is_fifo() else path.resolve()


def _state(path: Path) -> object:
    """It differs once the table has changed."""
    if path == STANDARD_INPUT or path.is_fifo():
        return hashlib.sha256(content_at(path).stored().read()).digest()
    return [(file, file.stat().st_size, file.stat().st_mtime_ns) for file in parquet.parts(path)]


def _open_path(path: Path, request: Request, progress: Progress) -> OpenTable:
    if path.is_dir() and path != STANDARD_INPUT:
        _refuse_sheet(path.name, request)
        return parquet.open_parquet(path, progress)
    content = content_at(path)
    kind = kind_of(content)
    if kind == "workbook":
        from metricsgui.io.tables.opening.workbook import open_workbook

        return open_workbook(content, request, progress)
    _refuse_sheet(content.title, request)
    if kind == "text":
        return _open_text(content, request, progress)
    if kind == "parquet":
        if isinstance(content.place, bytes) or content.gzipped:
            return parquet.open_copy(content, progress)
        return parquet.open_parquet(path, progress)
    if kind == "arrow":
        from metricsgui.io.tables.opening.typed.arrow import open_arrow

        return open_arrow(content, progress)
    if kind == "numpy":
        from metricsgui.io.tables.opening.typed.arrays import open_arrays

        return open_arrays(content, request, progress)
    from metricsgui.io.tables.opening.typed.labelled import open_labelled

    return open_labelled(content, kind, request, progress)


def _refuse_sheet(title: str, request: Request) -> None:
    if request.sheet is not None:
        raise InputError("“{name}” is not a workbook: it has no sheets for --sheet.", name=title)


def _open_text(content: Content, request: Request, progress: Progress) -> OpenTable:
    top = decoded(content.head)
    if _JSON.match(top):
        return json_tables.open_json(content, progress)
    if arff.is_arff(top):
        return arff.open_arff(content, request, progress)
    return delimited.open_delimited(content, top, request, progress)
