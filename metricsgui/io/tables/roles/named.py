"""Roles where every column in use is named exactly, and no other is to be looked at."""

from metricsgui.io.tables.request import Request
from metricsgui.io.tables.roles import options
from metricsgui.io.tables.roles.proposal import Proposal
from metricsgui.io.tables.roles.roles import Roles
from metricsgui.io.tables.spelling.labels import no_such_column


def as_named(columns: list[str], request: Request) -> Proposal:
    options.check_for_cases(request)
    options.check_key(request)
    options.check_for_scores(request, bool(request.scores))

    def index(name: str) -> int:
        if name not in columns:
            raise no_such_column(name, columns)
        return columns.index(name)

    single = request.truth, request.count, request.weight, request.models, request.on
    true, count, weight, models, case = (None if n is None else index(n) for n in single)
    scores, calls = (tuple(map(index, each)) for each in (request.scores, request.predicted))
    return Proposal(request, Roles(true, scores, calls, count, weight, models, case))
