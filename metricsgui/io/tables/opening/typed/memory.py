"""A caller's arrays as a table. Plain reading goes straight to them, and only the rest to SQL."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from metricsgui.io.tables.opening.database import Held
from metricsgui.io.tables.opening.table import FROM_PYTHON, OpenTable
from metricsgui.io.tables.opening.typed.series import Series
from metricsgui.io.tables.spelling import cells
from metricsgui.model.base.confusion import Floats
from metricsgui.model.evidence.dataset import Codes, Progress


class MemoryTable(OpenTable):
    in_memory = True

    def __init__(self, columns: Sequence[tuple[str, Series]], sample_rows: int) -> None:
        """They are all as long."""
        self._series = [series for _, series in columns]
        tops = [series.part(0, sample_rows) for series in self._series]
        sample = [list(row) for row in zip(*(top.texts() for top in tops), strict=True)]
        super().__init__(FROM_PYTHON, [cells.tidy(name) for name, _ in columns], sample)
        self.most_rows = self._series[0].rows
        self.complete = self.most_rows == len(sample)
        self.doubles = {column for column, top in enumerate(tops) if top.has_fractions}
        self.list_classes = {column: each.classes for column, each in enumerate(self._series)}
        self._needed: set[int] = set(range(len(columns)))

    def coded(self, column: int, progress: Progress) -> tuple[list[str], Codes]:
        return self._series[column].coded

    def numbers(self, column: int) -> Floats | None:
        values = self._series[column].array
        if values.dtype.kind not in "biuf":
            return None
        return (values if values.ndim == 1 else values[:, 0]).astype(np.float64, copy=False)

    def lists(self, column: int) -> list[Floats]:
        values = self._series[column].array
        listed = values.ndim == 2 and values.dtype.kind in "biuf"
        return [items.astype(np.float64) for items in values.T] if listed else []

    def row(self, index: int, progress: Progress) -> list[str]:
        return [cells.tidy(series.part(index, index + 1).texts()[0]) for series in self._series]

    def _query(self, sql: str, progress: Progress, beside: Held) -> list[Any]:
        """A wide frame's other columns are never converted."""
        every = self._needed
        if "COLUMNS(" not in sql:
            self._needed = {int(column) for column in re.findall(r"\bc(\d+)\b", sql)} or {0}
        try:
            return super()._query(sql, progress, beside)
        finally:
            self._needed = every

    def prepare(self, progress: Progress) -> None:
        from metricsgui.io.tables.opening.typed.arrow import as_arrow

        columns, listed = {}, []
        for column, series in enumerate(self._series):
            if column not in self._needed:
                continue
            name, values = f"c{column}", series.array
            if column in self.doubles:
                columns[name] = values
                listed.append(f"nullif({name}::DOUBLE, 'nan'::DOUBLE) {name}")
                continue
            listed.append(f"{name}::VARCHAR {name}")
            if values.dtype.kind in "iu" or (values.ndim == 2 and values.dtype.kind == "f"):
                columns[name] = values
            else:
                spellings, codes = series.coded
                columns[name] = np.array(spellings, object)[codes]
        self.held = {"held": as_arrow(columns)}
        self.relation = f"SELECT {', '.join(listed)} FROM held"
