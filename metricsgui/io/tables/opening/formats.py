"""Opens a table, whatever its format."""

from functools import partial
from pathlib import Path

from metricsgui.io.tables.opening import delimited, parquet
from metricsgui.io.tables.opening.origin import remember
from metricsgui.io.tables.opening.table import OpenTable
from metricsgui.io.tables.request import Request
from metricsgui.model import InputError
from metricsgui.model.base.messages import well_formed
from metricsgui.model.evidence.dataset import Progress

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def open_table(path: Path, request: Request, progress: Progress) -> OpenTable:
    table = _open_by_kind(path, request, progress)
    table.title = well_formed(table.title)
    path = path.resolve()
    states = [(file, file.stat().st_size, file.stat().st_mtime_ns) for file in parquet.parts(path)]
    return remember(table, (states, table.sheet), partial(open_table, path, request))


def open_text(text: str, title: str, request: Request, progress: Progress) -> OpenTable:
    table = delimited.open_text(text, title, request, progress)
    return remember(table, text, partial(open_text, text, title, request))


def _open_by_kind(path: Path, request: Request, progress: Progress) -> OpenTable:
    """The kind of file is told by its first bytes, since exports are often misnamed."""
    if not (path.is_file() or path.is_dir()):
        raise InputError("There is no file “{name}”.", name=str(path))
    start = parquet.MAGIC
    if path.is_file():
        with path.open("rb") as file:
            start = file.read(4)
    if start in _WORKBOOKS:
        from metricsgui.io.tables.opening.workbook import open_workbook

        return open_workbook(path, request, progress)
    if request.sheet is not None:
        raise InputError("“{name}” is not a workbook, so it has no sheets.", name=path.name)
    if start == parquet.MAGIC:
        return parquet.open_parquet(path, progress)
    return delimited.open_file(path, start.startswith(delimited.GZIP), request, progress)
