"""A cell's rows as a table: any stretch of it, in any order, with the table's other columns."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from metricsgui.io import table_formats
from metricsgui.model.base.confusion import Floats
from metricsgui.model.errors.cell_rows import CellRows, ranked
from metricsgui.model.evidence.dataset import Places, Progress, Selection, part_of, unwatched
from metricsgui.model.studies.groups.labels import ranks
from metricsgui.text import numbers
from metricsgui.text.blocks import Entry, Number, Table
from metricsgui.text.language import _
from metricsgui.text.studies import cell_rows as words

_CELLS_A_PASS = 5_000_000  # of text in memory while a list is saved
_LINES_AT_ONCE = 5000  # between two looks at Cancel


def _as_read(rows: Selection) -> Places:
    """Where each stands among them as the table gives them: once each, in its order."""
    return np.unique(rows.numbers, return_inverse=True)[1]


@dataclass(frozen=True, eq=False)
class Listing:
    """Its columns are the row's number, its `figures`, and then the table's own `columns`."""

    found: CellRows
    columns: tuple[str, ...]
    key: Floats | None  # the list rises by it; None is the table's order

    @staticmethod
    def of(found: CellRows, columns: Sequence[str] | None = None) -> Listing:
        """By default with every column, those that have a role last."""
        dataset = found.rows.dataset
        every = dict.fromkeys((*dataset.other_columns, *dataset.column_names))
        return Listing(found, tuple(every if columns is None else columns), found.key)

    def __len__(self) -> int:
        return len(self.found.rows)

    @cached_property
    def figures(self) -> dict[str, Floats]:
        rows = self.found.rows
        scores = {words.score_title(name): each for name, each in self.found.scores.items()}
        amounts = {_("Cases"): rows.counts, _("Weight"): rows.weights}
        return scores | {title: each for title, each in amounts.items() if each is not None}

    @property
    def header(self) -> list[str]:
        return [_("Row"), *self.figures, *self.columns]

    def sorted_by(self, column: int, descending: bool, progress: Progress = unwatched) -> Listing:
        """Missing values come last either way, and ties in the table's order."""
        figures = list(self.figures.values())
        if column > len(figures):
            key = self._ranks(self.columns[column - len(figures) - 1], progress)
        else:
            key = figures[column - 1] if column else np.arange(len(self), dtype=np.float64)
        return replace(self, key=-key if descending else key)

    def _ranks(self, name: str, progress: Progress) -> Floats:
        rows = self.found.rows
        if name not in rows.dataset.columns and rows.dataset.origin:
            return rows.dataset.origin.ranks(name, rows.in_table(), progress)[_as_read(rows)]
        return ranks(rows.column(name))

    def stretch(self, start: int, stop: int) -> Places:
        """Which of the cell's rows stand there in the list."""
        return ranked(self.key, start, min(stop, len(self)))

    def numbers(self, picks: Places) -> list[list[float]]:
        """The first columns, which need no reading."""
        figures = (each[picks].tolist() for each in self.figures.values())
        return [self.found.rows.at(picks).numbers.tolist(), *figures]

    def texts(self, picks: Places, progress: Progress = unwatched) -> list[list[str]]:
        """The table's own columns, in one pass over it, unless they are all in memory."""
        rows = self.found.rows.at(picks)
        dataset = rows.dataset
        if not len(picks):
            return [[] for _name in self.columns]
        if dataset.origin and not dataset.columns.keys() >= set(self.columns):
            read = dataset.origin.cells(self.columns, rows.in_table(), progress)
            back = _as_read(rows)
            return [column[back].tolist() for column in read]
        return [rows.column(name).texts() for name in self.columns]

    def table(self, most: int, progress: Progress = unwatched, digits: int = 17) -> Table:
        """Its first rows, with fractions to that many digits."""

        def number(value: float) -> Number:
            return Number(
                numbers.exact(float(f"{value:.{digits}g}") if value % 1 else value), value
            )

        picks = self.stretch(0, most)
        figures = (list(map(number, each)) for each in self.numbers(picks))
        columns: list[Sequence[Entry]] = [*figures, *self.texts(picks, progress)]
        return Table(self.header, list(zip(*columns, strict=True)))

    def as_csv(self, decimal_comma: bool, progress: Progress = unwatched) -> Iterator[bytes]:
        """Every row, in pieces."""
        yield table_formats.as_csv(Table(self.header, []), decimal_comma)
        order, step = self.stretch(0, len(self)), max(1, _CELLS_A_PASS // len(self.header))
        for done, start in enumerate(range(0, len(self), step)):
            told, picks = (
                part_of(progress, done, -(-len(self) // step)),
                order[start : start + step],
            )
            texts = self.texts(picks, part_of(told, 0, 2))
            for first in range(0, len(picks), _LINES_AT_ONCE):
                told((1 + first / len(picks)) / 2)
                part = slice(first, first + _LINES_AT_ONCE)
                yield table_formats.csv_lines(
                    self.numbers(picks[part]), [each[part] for each in texts], decimal_comma
                )
