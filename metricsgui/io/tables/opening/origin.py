"""The way back to a table's other columns, which are read only when asked for."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from metricsgui.io.tables.opening import identifiers
from metricsgui.io.tables.opening.failures import reading
from metricsgui.io.tables.opening.stamps import Stamps
from metricsgui.io.tables.opening.table import OpenTable
from metricsgui.io.tables.reading import others
from metricsgui.io.tables.spelling import vocabulary
from metricsgui.model import InputError
from metricsgui.model.base.confusion import Floats
from metricsgui.model.evidence.dataset import Column, Keys, Mask, Progress, Texts, Variable
from metricsgui.model.scenario import MAX_TESTS


def remember(
    table: OpenTable, identity: object, reopen: Callable[[Progress], OpenTable], stamps: Stamps
) -> OpenTable:
    """`identity` differs once the table has changed. `reopen` must not hold on to this one."""
    table.key = hashlib.sha256(ascii(identity).encode()).hexdigest()[:16]
    table.origin = Reopened(
        table.title, table.key, tuple(table.names), reopen, stamps, _identifiers(table)
    )
    return table


def _identifiers(table: OpenTable) -> dict[str, int]:
    """A hash of the top of each column that names the cases."""
    tops = {
        name: tuple(row[column] for row in table.sample)
        for column, name in enumerate(table.names)
        if column not in table.doubles and vocabulary.says(name, vocabulary.NAMES_A_CASE)
    }
    return {name: hash(top) for name, top in tops.items() if len(set(top)) > len(top) / MAX_TESTS}


@dataclass(frozen=True)
class Reopened:
    """It opens the table again each time, so no copy of it lingers in memory or on disk."""

    title: str
    key: str
    names: tuple[str, ...]
    reopen: Callable[[Progress], OpenTable]
    stamps: Stamps  # of its files, from before they were read
    identifiers: dict[str, int]

    @property
    def with_a_role(self) -> tuple[str, ...]:
        return ()

    def predicting(self, progress: Progress) -> set[str]:
        return set()  # that takes a truth

    @contextmanager
    def _table(self, progress: Progress) -> Iterator[OpenTable]:
        with reading(self.title):
            table = self.reopen(progress)
            if table.key != self.key:
                raise InputError("“{name}” has changed since it was opened.", name=self.title)
            yield table

    def read(self, name: str, progress: Progress) -> Column:
        column = self.names.index(name)
        with self._table(progress) as table:
            return others.tidied(table, column, *table.coded(column, progress))

    def variables(self, names: Sequence[str], progress: Progress) -> Iterator[tuple[str, Variable]]:
        with self._table(progress) as table:
            for column, found in others.variables(table, self._places(names), progress):
                yield self.names[column], found

    def cells(self, names: Sequence[str], wanted: Mask, progress: Progress) -> list[Texts]:
        with self._table(progress) as table:
            return others.texts(table, self._places(names), wanted, progress)

    def ranks(self, name: str, wanted: Mask, progress: Progress) -> Floats:
        with self._table(progress) as table:
            return others.ranks(table, self.names.index(name), wanted, progress)

    def keys(self, name: str, progress: Progress) -> Keys:
        with self._table(progress) as table:
            return identifiers.keys(table, self.names.index(name), progress)

    def _places(self, names: Sequence[str]) -> list[int]:
        return [self.names.index(name) for name in names]
