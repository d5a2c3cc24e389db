"""Rows as two classes, and the yes/no calls made on them."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple, Protocol, Self, TypeVar
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import ArrayLike, NDArray

from metricsgui.model.base.caching import cached_property
from metricsgui.model.base.confusion import Cells, Floats, Matrix, floats
from metricsgui.model.base.messages import InputError
from metricsgui.model.evidence.dataset import Dataset, Mask, Places, Selection

_MANY_ROWS = 100_000  # beyond it, half of them fit a map as well as all do


def _ones(bits: NDArray[np.uint8]) -> int:
    whole = len(bits) // 8 * 8  # counted eight bytes at a time
    parts = bits[:whole].view(np.uint64), bits[whole:]
    return sum(int(np.bitwise_count(part).sum()) for part in parts)


class Dealt(NamedTuple):
    """Rows with counts, each once for every fold that got some of its cases."""

    cases: Cases
    places: Places  # among the rows that were dealt
    folds: Places


class Cases:
    """A selection of rows, with one class against the rest."""

    selection: Selection
    focus: int  # the class that is set apart; one that the dataset lacks leaves no positives
    inverted: bool  # it is the negative class, and the rest are the positive one

    def __init__(
        self, truth: ArrayLike, counts: ArrayLike | None = None, weights: ArrayLike | None = None
    ) -> None:
        """From bare arrays. `counts` repeat a row; `weights` weigh it, and add no cases."""
        labels = np.asarray(truth)
        if labels.ndim != 1 or not (labels.dtype == bool or ((labels == 0) | (labels == 1)).all()):
            raise InputError("The truth must be a list of true and false, or of 1 and 0.")
        self.truth = labels.astype(bool, copy=False)
        extras = (None if column is None else floats(column) for column in (counts, weights))
        dataset = Dataset(("0", "1"), self.truth.view(np.int8), *extras)  # type: ignore[arg-type]
        self.selection, self.focus, self.inverted = Selection(dataset), 1, False

    @classmethod
    def of(cls, selection: Selection, focus: int, inverted: bool = False) -> Cases:
        if not selection.has_cases:
            raise InputError("There are no cases: at least one count must be above zero.")
        cases = cls.__new__(cls)
        cases.selection, cases.focus, cases.inverted = selection, focus, inverted
        return cases

    @cached_property
    def truth(self) -> Mask:
        codes = self.selection.truth
        found: Mask = codes != self.focus if self.inverted else codes == self.focus
        return found

    @property
    def counts(self) -> Floats | None:
        return self.selection.counts

    @property
    def weighted(self) -> bool:
        return self.selection.dataset.weights is not None

    @cached_property
    def _totals(self) -> tuple[float, float]:
        return self.by_class(self.selection.masses)

    @property
    def prevalence(self) -> float:
        """From the rows in their own order: each test's cells add weights up in another."""
        return self._totals[0] / sum(self._totals)

    @cached_property
    def sizes(self) -> tuple[float, float]:
        """The positives and the negatives that an interval may count on: Kish's, with weights."""
        masses, weights = self.selection.masses, self.selection.weights
        if masses is None or weights is None:
            return self._totals
        sums = zip(self._totals, self.by_class(masses * weights), strict=True)
        # Rounded, so that five cases of one weight are not a hair short of five.
        up, down = (total and float(f"{total * total / squares:.13g}") for total, squares in sums)
        return up, down

    def by_class(self, masses: Floats | None, among: Mask | None = None) -> tuple[float, float]:
        """The sum over the positives and over the negatives. Without masses, a row adds 1."""
        positives = self.truth if among is None else self.truth & among
        if masses is None:
            found = np.count_nonzero(positives)
            rows = len(positives) if among is None else np.count_nonzero(among)
            return float(found), float(rows - found)
        negatives = ~self.truth if among is None else among & ~self.truth
        return float(masses.sum(where=positives)), float(masses.sum(where=negatives))

    def by_class_packed(
        self, masses: Floats | None, bits: NDArray[np.uint8]
    ) -> tuple[float, float]:
        """As `by_class`, among the rows that `np.packbits` has marked."""
        if masses is not None:
            return self.by_class(masses, np.unpackbits(bits, count=len(self.selection)).view(bool))
        found, rows = _ones(bits & self._truth_bits), _ones(bits)
        return float(found), float(rows - found)

    @cached_property
    def _truth_bits(self) -> NDArray[np.uint8]:
        return np.packbits(self.truth)

    @cached_property
    def swapped(self) -> Cases:
        twin = Cases.of(self.selection, self.focus, not self.inverted)
        twin.swapped = self
        return twin

    def where(self, wanted: Mask) -> Cases:
        return Cases.of(self.selection.where(wanted), self.focus, self.inverted)

    @property
    def folds(self) -> int:
        """How many a correction of their probabilities is cross-validated in."""
        return 10 if len(self.selection.dataset) <= _MANY_ROWS else 2

    @cached_property
    def dealt(self) -> Dealt:
        """The whole table is dealt, always alike, so that its tests can still be paired."""
        rows, even = self.selection, np.full(self.folds, 1 / self.folds)
        assert rows.dataset.counts is not None
        shares = np.random.default_rng(0).multinomial(rows.dataset.counts.astype(np.int64), even)
        shares = shares if rows.rows is None else shares[rows.rows]
        places, folds = np.nonzero(shares)
        rows = replace(rows.at(places), shares=floats(shares[places, folds]))
        return Dealt(Cases.of(rows, self.focus, self.inverted), places, folds)

    def needs_dealing(self, other: Cases) -> bool:
        """To stand row for row beside those."""
        whole = self.counts is not None and self.selection.shares is None
        return whole and other.selection.shares is not None

    def overlaps(self, other: Cases) -> bool:
        """Whether they have some rows of one table in common, and agree on what those are.

        Bare arrays have no table to tell them apart, so there one truth means one set of cases.
        """
        if other is not self and other not in self._overlapping:  # a drag asks at every step
            self._overlapping[other] = self._agrees_on_shared_rows(other)
        return other is self or self._overlapping[other]

    @cached_property
    def _overlapping(self) -> WeakKeyDictionary[Cases, bool]:
        return WeakKeyDictionary()

    def _agrees_on_shared_rows(self, other: Cases) -> bool:
        for one, two in (self, other), (other, self):
            if one.needs_dealing(two):
                return one.dealt.cases.overlaps(two)
        shared = self.selection.also_in(other.selection)
        if not (shared if self.counts is None else self.counts[shared]).any():
            return False
        a, b = self.where(shared), other.where(other.selection.also_in(self.selection))
        pairs = (a.truth, b.truth), (a.selection.masses, b.selection.masses)
        return all(np.array_equal(*pair) for pair in pairs)


class Calls:
    """A test known by its yes or no for each row."""

    def __init__(self, cases: Cases, called: Mask) -> None:
        if called.shape != (len(cases.selection),):
            raise InputError("There must be one result for each case.")
        self.cases, self.called = cases, called

    def _tallied(self, masses: Floats | None) -> Cells:
        tp, fp = self.cases.by_class(masses, self.called)
        fn, tn = self.cases.by_class(masses, ~self.called)
        return Cells.of(tp, fn, fp, tn)

    @cached_property
    def cells(self) -> Cells:
        """Weighted, where the rows are."""
        return self._tallied(self.cases.selection.masses)

    @cached_property
    def observed(self) -> Matrix:
        """The cases themselves."""
        return (self._tallied(self.cases.counts) if self.cases.weighted else self.cells).rounded()

    @cached_property
    def swapped(self) -> Calls:
        twin = Calls(self.cases.swapped, ~self.called)
        twin.cells, twin.observed, twin.swapped = self.cells.swapped, self.observed.swapped, self
        return twin

    def where(self, wanted: Mask) -> Calls:
        return self if wanted.all() else Calls(self.cases.where(wanted), self.called[wanted])

    @property
    def dealt(self) -> Calls:
        return Calls(self.cases.dealt.cases, self.called[self.cases.dealt.places])


class OnRows(Protocol):
    @property
    def cases(self) -> Cases: ...

    @property
    def dealt(self) -> Self: ...

    def where(self, wanted: Mask) -> Self: ...


_Test = TypeVar("_Test", bound=OnRows)


def on_shared_rows(a: _Test, b: _Test) -> tuple[_Test, _Test] | None:
    """Both tests on the rows that both have. None when they are of different cases."""
    if not a.cases.overlaps(b.cases):
        return None
    a, b = (
        one.dealt if one.cases.needs_dealing(two.cases) else one for one, two in [(a, b), (b, a)]
    )
    mine, theirs = a.cases.selection, b.cases.selection
    return (
        (a, b) if mine is theirs else (a.where(mine.also_in(theirs)), b.where(theirs.also_in(mine)))
    )
