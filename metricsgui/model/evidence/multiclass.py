"""Three or more classes: the k×k table, and each class against the rest."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from metricsgui.model.base.caching import cached_property
from metricsgui.model.base.chunks import chunks
from metricsgui.model.base.confusion import MAX_COUNT, Cells, Floats, Matrix, check_count
from metricsgui.model.base.messages import InputError, Phrase
from metricsgui.model.evidence.cases import Calls, Cases
from metricsgui.model.evidence.dataset import Codes, Selection
from metricsgui.model.evidence.scores import Scores

MAX_CLASSES = 2000
MOST_DRAWN = 100  # classes in a picture; beyond it, a cell is a speck
REST = Phrase("The rest")


Binary: TypeAlias = Matrix | Calls | Scores


@dataclass(frozen=True, eq=False)
class Multiclass:
    """Evidence of several classes, one of which is open against the rest.

    The arrays are kept, not copied: do not change them afterwards.
    """

    classes: tuple[str, ...]
    counts: NDArray[np.int64]  # k×k: rows are the truth, columns the prediction
    focus: int = 0  # the class that is open
    rows: Selection | None = None  # None for a typed or edited table
    predicted: Codes | None = None  # for each of `rows`
    scores: Mapping[int, Floats] = field(default_factory=dict)  # by class index
    lower_is_positive: bool = False
    opened: Binary | None = None  # the open class against the rest; found if not given
    is_marker: bool = False  # the scores are never probabilities, even inside 0..1
    order: tuple[int, ...] = ()  # the classes, lowest first, if they have an order

    def __post_init__(self) -> None:
        size, counts = len(self.classes), np.asarray(self.counts)
        if not 3 <= size <= MAX_CLASSES:
            raise InputError("The table needs between 3 and {most} classes.", most=MAX_CLASSES)
        if len(set(self.classes)) < size or not all(name.strip() for name in self.classes):
            raise InputError("Each class needs a name of its own.")
        if self.order and sorted(self.order) != list(range(size)):
            raise InputError("The order must list each class once.")
        whole = counts.shape == (size, size) and ((counts >= 0) & (counts % 1 == 0)).all()
        if not whole or not 0 <= self.focus < size:
            raise InputError(
                "The table needs a whole count, zero or more, for each pair of classes."
            )
        if counts.sum(dtype=np.float64) > MAX_COUNT:
            raise InputError("The counts add up to more than the limit of 10¹⁵ cases.")
        if not counts.any():
            raise InputError("There are no cases: at least one count must be above zero.")
        object.__setattr__(self, "counts", counts.astype(np.int64, copy=False))
        object.__setattr__(self, "opened", self.opened or self._against_rest())

    @cached_property
    def results(self) -> dict[object, Any]:
        """What was worked out from all the scores, whichever class is open."""
        return {}

    @cached_property
    def masses(self) -> Floats:
        """The counts, weighted where the rows are."""
        return self._weighted(power=1)

    @cached_property
    def squares(self) -> Floats:
        """The sums of the squared weights, which say how sure `masses` are."""
        return self._weighted(power=2)

    def _weighted(self, power: int) -> Floats:
        rows = self.rows
        if rows is None or rows.weights is None or self.predicted is None:
            return self.counts.astype(np.float64)
        each = (rows.weights / rows.weights.mean()) ** power
        each = each if rows.counts is None else each * rows.counts
        return crossed(rows, self.predicted, len(self.classes), each)

    @property
    def cells(self) -> Cells:
        """Every class against the rest at once: each cell holds one value per class."""
        return against_each(self.masses)

    def shares(self, axis: int) -> Floats:
        """Each cell over its row's total (axis 1) or its column's (0); nan where that is 0."""
        with np.errstate(invalid="ignore"):
            found: Floats = self.masses / self.masses.sum(axis=axis, keepdims=True)
        return found

    @property
    def against_rest(self) -> Binary:
        assert self.opened
        return self.opened

    def _against_rest(self) -> Binary:
        index = self.focus
        if self.rows and index in self.scores:
            cases = Cases.of(self.rows, index)
            return Scores(cases, self.scores[index], self.lower_is_positive, self.is_marker)
        if self.rows and self.predicted is not None:
            return Calls(Cases.of(self.rows, index), self.predicted == index)
        return Matrix(*(int(cell[index]) for cell in self.cells[:4]))

    def focused(self, index: int) -> Multiclass:
        return self.alike(focus=index, opened=None)

    def alike(self, **fields: Any) -> Multiclass:
        """With a change that leaves the rows and their scores as they are."""
        twin = replace(self, **fields)
        object.__setattr__(twin, "results", self.results)
        return twin

    @cached_property
    def swapped(self) -> Multiclass:
        """The rest as the positive class."""
        return replace(self, opened=self.against_rest.swapped)

    def with_count(self, truth: int, predicted: int, count: int) -> Multiclass:
        """The rows no longer add up to an edited table, so they and their scores go."""
        counts = self.counts.copy()
        counts[truth, predicted] = check_count(self.classes[truth], count)
        return Multiclass(self.classes, counts, self.focus, order=self.order)

    def with_class(self, name: str) -> Multiclass:
        """The new class is empty, and open. Nothing says where it goes in an order."""
        classes, counts = (*self.classes, name), np.pad(self.counts, (0, 1))
        return replace(
            self, classes=classes, counts=counts, focus=len(self.classes), opened=None, order=()
        )

    def without_class(self, index: int) -> Multiclass:
        """Its row and its column go, with the cases in them."""
        classes = self.classes[:index] + self.classes[index + 1 :]
        counts = np.delete(np.delete(self.counts, index, axis=0), index, axis=1)
        order = tuple(each - (each > index) for each in self.order if each != index)
        return Multiclass(classes, counts, max(0, self.focus - (self.focus >= index)), order=order)


def crossed(rows: Selection, predicted: Codes, size: int, each: Floats | None) -> Floats:
    """The sums of `each` row's number, or else of 1, by truth and prediction."""
    sums = np.zeros(size * size)
    for chunk in chunks(len(rows)):
        cells = rows.truth[chunk].astype(np.intp) * size + predicted[chunk]
        np.add.at(sums, cells, 1.0 if each is None else each[chunk])
    return sums.reshape(size, size)


def against_each(table: Floats) -> Cells:
    tp = table.diagonal()
    fn, fp = table.sum(axis=1) - tp, table.sum(axis=0) - tp
    return Cells.of(tp, fn, fp, np.maximum(table.sum() - tp - fn - fp, 0))
