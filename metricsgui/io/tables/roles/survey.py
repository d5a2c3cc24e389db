"""A first look at an open table, for the user to confirm or correct."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from metricsgui.io.tables.opening.matrix import Grid, grid_in
from metricsgui.io.tables.opening.table import OpenTable
from metricsgui.io.tables.request import Request
from metricsgui.io.tables.roles.proposal import Proposal
from metricsgui.io.tables.roles.roles import Roles
from metricsgui.model.evidence.dataset import Progress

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
