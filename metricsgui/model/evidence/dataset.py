"""The rows behind the evidence, and selections of them."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from metricsgui.model.base.caching import cached_property
from metricsgui.model.base.chunks import counted, looked_up
from metricsgui.model.base.confusion import MAX_COUNT, Floats
from metricsgui.model.base.messages import InputError

Codes: TypeAlias = NDArray[np.integer[Any]]
Keys: TypeAlias = NDArray[np.uint64]
Mask: TypeAlias = NDArray[np.bool_]
Places: TypeAlias = NDArray[np.int64]
Texts: TypeAlias = NDArray[np.object_]
Progress: TypeAlias = Callable[[float], None]  # is told the share done, and may raise to cancel
_Item = TypeVar("_Item")
_Array = TypeVar("_Array", bound=NDArray[Any])

MAX_WEIGHT = 1e30
MOST_VALUES = 5000  # beyond which a column is a measurement, an identifier or free text


def unwatched(_share: float) -> None:
    """Progress that nobody follows."""


def part_of(progress: Progress, step: int, steps: int, span: int = 1) -> Progress:
    """For the work of `span` steps, from that one on."""
    return lambda share: progress((step + span * share) / steps)


def counting(items: Collection[_Item], progress: Progress) -> Iterator[_Item]:
    """Each in turn, telling the share that came before it."""
    for done, item in enumerate(items):
        progress(done / len(items))
        yield item


class Column(NamedTuple):
    """A column with no role, such as a centre or an identifier: each row's index in `values`."""

    values: tuple[str, ...]
    codes: Codes

    def texts(self) -> list[str]:
        return [self.values[code] for code in self.codes.tolist()]


# A column to group by: few values, or a number for each row (nan if missing), or neither.
Variable: TypeAlias = Column | Floats | None


class Origin(Protocol):
    """The way back to a table's other columns. Its rows include those that were left out."""

    @property
    def names(self) -> tuple[str, ...]: ...

    @property
    def with_a_role(self) -> tuple[str, ...]: ...

    def predicting(self, progress: Progress) -> set[str]:
        """The columns that hold some model's predictions, in use or not."""

    def read(self, name: str, progress: Progress) -> Column:
        """However many different values it has."""

    def variables(self, names: Sequence[str], progress: Progress) -> Iterator[tuple[str, Variable]]:
        """In any order, a few at a time, and with no text made for each row."""

    def cells(self, names: Sequence[str], wanted: Mask, progress: Progress) -> list[Texts]:
        """Each column's text in the wanted rows."""

    def ranks(self, name: str, wanted: Mask, progress: Progress) -> Floats:
        """What sorts the wanted rows: numbers by size, then words. Missing values are nan."""

    def keys(self, name: str, progress: Progress) -> Keys:
        """A number for each row's identifier, the same in any table. 0 where it has none."""


@dataclass(frozen=True, eq=False)
class Dataset:
    """The usable rows of one table. The arrays are kept, not copied: do not change them.

    Predictions belong to the tests that use them, so removing a test frees its column, and a
    document never holds one that is not in use.
    """

    classes: tuple[str, ...]
    truth: Codes  # indices into `classes`
    counts: Floats | None = None  # how many cases each row stands for
    weights: Floats | None = None  # sampling weights: they add no cases
    left_out: Places = field(default_factory=lambda: np.empty(0, np.int64))  # from 0, ascending
    key: str = ""  # the same whenever that table is read; empty for bare arrays
    origin: Origin | None = None
    columns: dict[str, Column] = field(default_factory=dict)  # the others that were asked for

    def __post_init__(self) -> None:
        counts, weights, shape = self.counts, self.weights, self.truth.shape
        if counts is not None:
            if counts.shape != shape or not ((counts >= 0) & (counts == np.floor(counts))).all():
                raise InputError("Each row needs a count that is a whole number, zero or more.")
            if counts.sum() > MAX_COUNT:
                raise InputError("The counts add up to more than the limit of 10¹⁵ cases.")
        if weights is not None and not (
            weights.shape == shape and ((weights >= 1 / MAX_WEIGHT) & (weights <= MAX_WEIGHT)).all()
        ):
            raise InputError("Each row needs a weight between 10⁻³⁰ and 10³⁰.")
        if not (len(self) if counts is None else counts.any()):
            raise InputError("There are no cases: at least one count must be above zero.")

    def __len__(self) -> int:
        return len(self.truth)

    @property
    def table_rows(self) -> int:
        return len(self) + len(self.left_out)

    def places(self, rows: Places) -> Places:
        """Where those rows stand among the table's rows of data, from 0."""
        kept_before = self.left_out - np.arange(len(self.left_out))
        found: Places = rows + kept_before.searchsorted(rows, "right")
        return found

    @property
    def column_names(self) -> tuple[str, ...]:
        return self.origin.names if self.origin else tuple(self.columns)

    @property
    def other_columns(self) -> tuple[str, ...]:
        """Those that are not the truth, a prediction, a count or a weight."""
        taken = set(self.origin.with_a_role if self.origin else ())
        return tuple(name for name in self.column_names if name not in taken)

    def column(self, name: str, progress: Progress = unwatched) -> Column:
        """Read when first asked for, so that memory does not grow with a table's width."""
        if name not in self.columns:
            self.columns[name] = self._in_use(self._origin_of(name).read(name, progress))
        return self.columns[name]

    def variables(
        self, names: Sequence[str], progress: Progress = unwatched
    ) -> Iterator[tuple[str, Variable]]:
        """In any order. They are not kept, so only a few are in memory at once."""
        unread = [name for name in names if name not in self.columns]
        yield from ((name, self.columns[name]) for name in names if name not in unread)
        for name, found in self._origin_of(*unread).variables(unread, progress) if unread else ():
            if isinstance(found, Column):
                yield name, self._in_use(found)
            else:
                yield name, None if found is None else self._without_left_out(found)

    def _origin_of(self, *names: str) -> Origin:
        for name in names:
            if self.origin is None or name not in self.origin.names:
                raise InputError("The column “{column}” was not kept with these rows.", column=name)
        assert self.origin
        return self.origin

    def _in_use(self, column: Column) -> Column:
        """Or a value that only a row left out has, such as a name, would reach a document."""
        codes = self._without_left_out(column.codes)
        used = np.flatnonzero(counted(codes, len(column.values)))
        places = np.zeros(len(column.values), codes.dtype)
        places[used] = np.arange(len(used))
        return Column(tuple(column.values[code] for code in used), looked_up(places, codes))

    def _without_left_out(self, column: NDArray[Any]) -> NDArray[Any]:
        return np.delete(column, self.left_out) if len(self.left_out) else column

    def kept(self, names: Iterable[str]) -> dict[str, Column]:
        """Those of the named columns that its table has."""
        return {name: self.column(name) for name in names if name in self.column_names}


@dataclass(frozen=True, eq=False)
class Selection:
    """Some of a dataset's rows: a filter, a group, a split, or those that one test has."""

    dataset: Dataset
    rows: Places | None = None  # ascending; None is all of them
    # In place of the table's counts, where a row comes once for each fold that has cases of it.
    shares: Floats | None = None

    def __len__(self) -> int:
        return len(self.dataset if self.rows is None else self.rows)

    def take(self, column: _Array) -> _Array:
        """From a value for each of the dataset's rows to one for each of these."""
        taken: _Array = column if self.rows is None else column.take(self.rows)  # type: ignore[assignment]
        return taken

    def where(self, wanted: Mask) -> Selection:
        """`wanted` has a flag for each of these rows."""
        return self if wanted.all() else self.at(np.flatnonzero(wanted))

    def at(self, places: Places) -> Selection:
        """Those places among these rows."""
        shares = None if self.shares is None else self.shares[places]
        return Selection(self.dataset, places if self.rows is None else self.rows[places], shares)

    @cached_property
    def truth(self) -> Codes:
        return self.take(self.dataset.truth)

    @cached_property
    def counts(self) -> Floats | None:
        every = self.dataset.counts
        return self.take(every) if self.shares is None and every is not None else self.shares

    @cached_property
    def weights(self) -> Floats | None:
        return None if self.dataset.weights is None else self.take(self.dataset.weights)

    @cached_property
    def masses(self) -> Floats | None:
        """What each row adds to a cell. None when each adds 1."""
        if self.counts is None or self.weights is None:
            return self.weights if self.counts is None else self.counts
        return self.counts * self.weights

    @property
    def has_cases(self) -> bool:
        """A row with a count of zero has none."""
        return bool(len(self) if self.counts is None else self.counts.any())

    @property
    def indices(self) -> Places:
        """Among the dataset's rows."""
        return np.arange(len(self)) if self.rows is None else self.rows

    @property
    def numbers(self) -> Places:
        """The table's first row of data is number 1."""
        return self.dataset.places(self.indices) + 1

    def column(self, name: str, progress: Progress = unwatched) -> Column:
        values, codes = self.dataset.column(name, progress)
        return Column(values, self.take(codes))

    def also_in(self, other: Selection) -> Mask:
        """Which of these rows the other has too."""
        mine, theirs = self.dataset, other.dataset
        if (mine.key, mine.table_rows) != (theirs.key, theirs.table_rows):
            return np.zeros(len(self), bool)
        return self.take(np.delete(other.in_table(), mine.left_out))

    def in_table(self) -> Mask:
        """For each of the table's rows, whether it is one of these."""
        dataset = self.dataset
        chosen = np.full(len(dataset), self.rows is None)
        if self.rows is not None:
            chosen[self.rows] = True
        return np.insert(chosen, dataset.left_out - np.arange(len(dataset.left_out)), False)
