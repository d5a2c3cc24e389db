"""The way back to a table's other columns, which are read only when asked for."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from metricsgui.io.tables.opening.failures import reading
from metricsgui.io.tables.opening.table import OpenTable
from metricsgui.io.tables.spelling import cells
from metricsgui.model import InputError
from metricsgui.model.evidence.dataset import Column, Progress


def remember(
    table: OpenTable, identity: object, reopen: Callable[[Progress], OpenTable]
) -> OpenTable:
    """`identity` differs once the table has changed. `reopen` must not hold on to this one."""
    table.key = hashlib.sha256(ascii(identity).encode()).hexdigest()[:16]
    table.origin = _Reopened(table.title, table.key, tuple(table.names), reopen)
    return table


@dataclass(frozen=True)
class _Reopened:
    """It opens the table again each time, so no copy of it lingers in memory or on disk."""

    title: str
    key: str
    names: tuple[str, ...]
    reopen: Callable[[Progress], OpenTable]

    def read(self, name: str, progress: Progress) -> Column:
        column = self.names.index(name)
        with reading(self.title):
            table = self.reopen(progress)
            if table.key != self.key:
                raise InputError("“{name}” has changed since it was opened.", name=self.title)
            spellings, codes = table.coded(column, progress)
        meanings = table.value_labels.get(column, {})
        spellings = [meanings.get(spelling, spelling) for spelling in spellings]
        values: dict[str, int] = {}
        merged = [values.setdefault(cells.tidy(spelling), len(values)) for spelling in spellings]
        return Column(tuple(values), np.array(merged, np.int32)[codes])
