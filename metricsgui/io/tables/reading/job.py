"""What every step of reading is given."""

from typing import Any, NamedTuple

from metricsgui.io.tables.opening.table import OpenTable
from metricsgui.io.tables.request import Request
from metricsgui.model.base.messages import Notice
from metricsgui.model.evidence.dataset import Progress


class Job(NamedTuple):
    table: OpenTable
    request: Request
    progress: Progress
    notes: list[Notice]  # each step adds what the user should know

    def fetch(self, sql: str) -> list[Any]:
        return self.table.fetch(sql, self.progress)

    def row(self, index: int) -> list[str]:
        return self.table.row(index, self.progress)

    def row_number(self, index: int) -> int:
        return self.table.row_number(index, self.progress)
