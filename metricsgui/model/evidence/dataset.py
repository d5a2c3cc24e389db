"""The rows behind the evidence, and selections of them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, Protocol, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from metricsgui.model.base.confusion import MAX_COUNT, Floats
from metricsgui.model.base.messages import InputError

Codes: TypeAlias = NDArray[np.integer[Any]]
Mask: TypeAlias = NDArray[np.bool_]
Places: TypeAlias = NDArray[np.int64]
Progress: TypeAlias = Callable[[float], None]  # is told the share done, and may raise to cancel
_Array = TypeVar("_Array", bound=NDArray[Any])

MAX_WEIGHT = 1e30


def unwatched(_share: float) -> None:
    """Progress that nobody follows."""


class Column(NamedTuple):
    """A column with no role, such as a centre or an identifier: each row's index in `values`."""

    values: tuple[str, ...]
    codes: Codes

    def texts(self) -> list[str]:
        return [self.values[code] for code in self.codes.tolist()]


class Origin(Protocol):
    """The way back to a table's other columns."""

    @property
    def names(self) -> tuple[str, ...]: ...

    def read(self, name: str, progress: Progress) -> Column:
        """For every row of the table, those that were left out included."""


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

    def column(self, name: str, progress: Progress = unwatched) -> Column:
        """Read when first asked for, so that memory does not grow with a table's width."""
        if name not in self.columns:
            if self.origin is None or name not in self.origin.names:
                raise InputError("The column “{column}” was not kept with these rows.", column=name)
            values, codes = self.origin.read(name, progress)
            # Or a value that only a row left out has, such as a name, would reach a document.
            used, codes = np.unique(np.delete(codes, self.left_out), return_inverse=True)
            self.columns[name] = Column(
                tuple(values[code] for code in used.tolist()), codes.astype(np.int32)
            )
        return self.columns[name]

    def kept(self, names: Iterable[str]) -> dict[str, Column]:
        """Those of the named columns that its table has."""
        return {name: self.column(name) for name in names if name in self.column_names}


@dataclass(frozen=True, eq=False)
class Selection:
    """Some of a dataset's rows: a filter, a group, a split, or those that one test has."""

    dataset: Dataset
    rows: Places | None = None  # ascending; None is all of them

    def __len__(self) -> int:
        return len(self.dataset if self.rows is None else self.rows)

    def take(self, column: _Array) -> _Array:
        """From a value for each of the dataset's rows to one for each of these."""
        taken: _Array = column if self.rows is None else column.take(self.rows)  # type: ignore[assignment]
        return taken

    def where(self, wanted: Mask) -> Selection:
        """`wanted` has a flag for each of these rows."""
        if wanted.all():
            return self
        return Selection(
            self.dataset, np.flatnonzero(wanted) if self.rows is None else self.rows[wanted]
        )

    @cached_property
    def truth(self) -> Codes:
        return self.take(self.dataset.truth)

    @cached_property
    def counts(self) -> Floats | None:
        return None if self.dataset.counts is None else self.take(self.dataset.counts)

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
    def numbers(self) -> Places:
        """The table's first row of data is number 1."""
        return self.dataset.places(np.arange(len(self)) if self.rows is None else self.rows) + 1

    def column(self, name: str, progress: Progress = unwatched) -> Column:
        values, codes = self.dataset.column(name, progress)
        return Column(values, self.take(codes))

    def also_in(self, other: Selection) -> Mask:
        """Which of these rows the other has too."""
        mine, theirs = self.dataset, other.dataset
        if (mine.key, mine.table_rows) != (theirs.key, theirs.table_rows):
            return np.zeros(len(self), bool)
        return self.take(np.delete(other._in_table(), mine.left_out))

    def _in_table(self) -> Mask:
        dataset = self.dataset
        chosen = np.full(len(dataset), self.rows is None)
        if self.rows is not None:
            chosen[self.rows] = True
        return np.insert(chosen, dataset.left_out - np.arange(len(dataset.left_out)), False)
