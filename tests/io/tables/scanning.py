"""Reads a table whose roles are all given, so that no test here depends on how they are found."""

from metricsgui.io.tables.opening.formats import open_table
from metricsgui.io.tables.reading.scan import scan
from metricsgui.io.tables.request import Request
from metricsgui.io.tables.roles.roles import Roles
from metricsgui.model.evidence.dataset import unwatched
from metricsgui.text.language import explain


def scanned(folder, text, truth="y", **options):
    path, request = folder / "a.csv", Request(truth=truth, **options)
    path.write_text(text, encoding="utf-8")
    table = open_table(path, request, unwatched)
    index = {name: place for place, name in enumerate(table.names)}
    roles = Roles(
        truth=index[truth],
        scores=tuple(index[name] for name in request.scores),
        predicted=tuple(index[name] for name in request.predicted),
        count=index.get(request.count),
        weight=index.get(request.weight),
        models=index.get(request.models),
        case_id=index.get(request.on),
    )
    return scan(table, roles, request, unwatched)


def said(rows):
    return " ".join(map(explain, rows.source.notes))


def lost(rows):
    return {(each.reason.id, each.test, each.truth): each.rows for each in rows.source.left_out}
