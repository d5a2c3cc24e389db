"""From a file to a scenario, without a question. The import dialog takes the same steps."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from metricsgui.io.tables import delimited, parquet
from metricsgui.io.tables.build import build, positive_class
from metricsgui.io.tables.database import Progress
from metricsgui.io.tables.failures import reading as reading
from metricsgui.io.tables.matrix import Grid, find_grid, grid_rows
from metricsgui.io.tables.origin import remember
from metricsgui.io.tables.request import Request
from metricsgui.io.tables.roles import Proposal
from metricsgui.io.tables.rows import Rows
from metricsgui.io.tables.scan import scan
from metricsgui.io.tables.table import OpenTable
from metricsgui.model import InputError, Scenario
from metricsgui.model.base.messages import Notice, well_formed
from metricsgui.model.evidence.dataset import unwatched
from metricsgui.text.multiclass import listed

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def load_scenario(
    path: Path, request: Request | None = None, progress: Progress = unwatched
) -> Scenario:
    """Raises InputError, naming the cause, for anything that is wrong or that would be a guess."""
    request = request or Request()
    with reading(path.name):
        return scenario_from(open_table(path, request, progress), request, progress)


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
        from metricsgui.io.tables.workbook import open_workbook

        return open_workbook(path, request, progress)
    if request.sheet is not None:
        raise InputError("“{name}” is not a workbook, so it has no sheets.", name=path.name)
    if start == parquet.MAGIC:
        return parquet.open_parquet(path, progress)
    return delimited.open_file(path, start.startswith(delimited.GZIP), request, progress)


def grid_in(table: OpenTable, request: Request) -> Grid | None:
    """A table whose columns were named is a list of cases, whatever it looks like."""
    named = request.truth or request.scores or request.predicted or request.count
    return None if named else find_grid(table)


def scenario_from(table: OpenTable, request: Request, progress: Progress) -> Scenario:
    grid = grid_in(table, request)
    rows = grid_rows(table, grid, grid.truth_in_rows) if grid else _rows(table, request, progress)
    positive = positive_class(rows, request.positive)
    return build(rows, positive, request.lower_is_positive, scores_named=bool(request.scores))


def _rows(table: OpenTable, request: Request, progress: Progress) -> Rows:
    proposal = Proposal(table, request, progress)
    if proposal.doubt:
        raise proposal.doubt
    roles = proposal.roles
    rows = scan(table, roles, progress, merge=False if request.keep_case else None)
    notes = list(rows.source.notes)
    if proposal.inferred:
        truth, *predictions = (table.names[c] for c in roles.used if c != roles.count)
        names = {"truth": truth, "predictions": listed(predictions)}
        notes.append(
            Notice("The truth is in “{truth}”, and the predictions in {predictions}.", names)
        )
    if roles.count is not None and request.count is None:
        name = {"column": table.names[roles.count]}
        notes.append(Notice("Each row stands for as many cases as “{column}” says.", name))
    return replace(rows, source=replace(rows.source, notes=tuple(notes)))
