"""A first look at an open table, for the user to confirm or correct."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from metricsgui.io.tables.database import Progress
from metricsgui.io.tables.load import grid_in
from metricsgui.io.tables.matrix import Grid
from metricsgui.io.tables.request import Request
from metricsgui.io.tables.roles import Proposal, Roles
from metricsgui.io.tables.table import OpenTable

Opening = Callable[[Request, Progress], OpenTable]  # again for each sheet


class Survey(NamedTuple):
    table: OpenTable
    request: Request
    roles: Roles
    unsure: bool  # the roles are only a guess
    grid: Grid | None  # when the table is a confusion matrix

    @staticmethod
    def of(table: OpenTable, request: Request, progress: Progress = lambda _share: None) -> Survey:
        proposal = Proposal(table, request, progress)
        unsure = proposal.doubt is not None
        return Survey(table, request, proposal.roles, unsure, grid_in(table, request))
