"""From a file to a scenario, without a question. The import dialog takes the same steps."""

from dataclasses import replace
from pathlib import Path

from metricsgui.io.tables.building.build import build, positive_class
from metricsgui.io.tables.opening.failures import reading
from metricsgui.io.tables.opening.formats import open_table
from metricsgui.io.tables.opening.matrix import grid_in, grid_rows
from metricsgui.io.tables.opening.table import OpenTable
from metricsgui.io.tables.reading.rows import Rows
from metricsgui.io.tables.reading.scan import scan
from metricsgui.io.tables.request import Request
from metricsgui.io.tables.roles.proposal import Proposal, column_named
from metricsgui.model import Scenario
from metricsgui.model.base.messages import Notice
from metricsgui.model.evidence.dataset import Progress, unwatched
from metricsgui.text.lists import listed


def load_scenario(
    path: Path, request: Request | None = None, progress: Progress = unwatched
) -> Scenario:
    """Raises InputError, naming the cause, for anything that is wrong or that would be a guess."""
    request = request or Request()
    with reading(path.name):
        return scenario_from(open_table(path, request, progress), request, progress)


def scenario_from(table: OpenTable, request: Request, progress: Progress) -> Scenario:
    grid = grid_in(table, request)
    rows = grid_rows(table, grid, grid.truth_in_rows) if grid else _rows(table, request, progress)
    positive = positive_class(rows, request.positive)
    lower = [table.names[column_named(table, name)] for name in request.lower_scores]
    return build(rows, positive, request.lower_is_positive, bool(request.scores), lower)


def _rows(table: OpenTable, request: Request, progress: Progress) -> Rows:
    proposal = Proposal(table, request, progress)
    if proposal.doubt:
        raise proposal.doubt
    roles = proposal.roles
    rows = scan(table, roles, request, progress)
    notes = list(rows.source.notes)
    if proposal.inferred:
        truth, *predictions = (
            table.names[c] for c in roles.used[: 1 + len(roles.predicted + roles.scores)]
        )
        names = {"truth": truth, "predictions": listed(predictions)}
        notes.append(
            Notice("The truth is in “{truth}”, and the predictions in {predictions}.", names)
        )
    if roles.count is not None and request.count is None:
        name = {"column": table.names[roles.count]}
        notes.append(Notice("Each row stands for as many cases as “{column}” says.", name))
    return replace(rows, source=replace(rows.source, notes=tuple(notes)))
