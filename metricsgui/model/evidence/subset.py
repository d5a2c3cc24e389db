"""Named rows, such as a group, and any evidence narrowed to them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeAlias, TypeVar, cast
from weakref import WeakKeyDictionary

import numpy as np

from metricsgui.model.base.caching import cached_property
from metricsgui.model.base.messages import InputError
from metricsgui.model.evidence.cases import Calls, Cases
from metricsgui.model.evidence.dataset import Mask, Places, Selection
from metricsgui.model.evidence.multiclass import Multiclass, crossed
from metricsgui.model.evidence.scores import Scores

OfRows: TypeAlias = Calls | Scores | Multiclass
_Evidence = TypeVar("_Evidence", bound=OfRows)
_Whole = TypeVar("_Whole", Calls, Scores, Multiclass, Cases, Selection, OfRows)


class Derived:
    """What was made of each piece of evidence, for as long as that lives. A drag asks again."""

    def __init__(self) -> None:
        self._made: WeakKeyDictionary[Any, Any] = WeakKeyDictionary()

    def get(self, whole: _Whole, make: Callable[[], _Whole]) -> _Whole:
        if whole not in self._made:
            twin = vars(whole).get("swapped")  # sorted already, so nothing is sorted twice
            known = twin is not None and twin in self._made
            self._made[whole] = self._made[twin].swapped if known else make()
        found: _Whole = self._made[whole]
        return found


@dataclass(frozen=True, eq=False)
class Subset:
    """Keep the object: it remembers what it has narrowed, and tests that shared rows still do."""

    name: str  # such as "sex = F"
    rows: Selection

    @cached_property
    def _derived(self) -> Derived:
        return Derived()

    def of(self, evidence: _Evidence) -> _Evidence:
        """Raises InputError if it has no case here."""
        return cast(_Evidence, self._derived.get(evidence, lambda: self._narrowed(evidence)))

    def _narrowed(self, evidence: OfRows) -> OfRows:
        whole = evidence.rows if isinstance(evidence, Multiclass) else evidence.cases.selection
        assert whole is not None
        wanted: Mask | Places
        everybody = whole.dataset is self.rows.dataset and whole.rows is None
        if everybody and self.rows.rows is not None and self.rows.shares is None:
            wanted, rows = self.rows.rows, self.rows  # no pass over the whole, for each of many
        else:
            wanted = mask = self.among(whole)
            rows = self._derived.get(whole, lambda: whole.where(mask))
        if not rows.has_cases:
            raise InputError("There are no cases among the rows with {name}.", name=self.name)
        if isinstance(evidence, Multiclass):
            return self._table(evidence, rows, wanted)
        every = evidence.cases
        cases = self._derived.get(every, lambda: Cases.of(rows, every.focus, every.inverted))
        if isinstance(evidence, Calls):
            return Calls(cases, evidence.called[wanted])
        # A marker stays one, even where these rows happen to lie inside 0..1.
        scale = evidence.lower_is_positive, not evidence.are_probabilities, evidence.grades
        return Scores(cases, evidence.values[wanted], *scale)

    def among(self, whole: Selection) -> Mask:
        if whole.dataset is not self.rows.dataset:
            return whole.also_in(self.rows)
        chosen = np.zeros(len(whole.dataset), bool)
        chosen[slice(None) if self.rows.rows is None else self.rows.rows] = True
        return whole.take(chosen)

    def _table(self, table: Multiclass, rows: Selection, wanted: Mask | Places) -> Multiclass:
        assert table.predicted is not None and isinstance(table.opened, Calls | Scores)
        predicted, opened = table.predicted[wanted], self.of(table.opened)
        return replace(
            table,
            counts=crossed(rows, predicted, len(table.classes), rows.counts).astype(np.int64),
            rows=rows,
            predicted=predicted,
            scores={index: values[wanted] for index, values in table.scores.items()},
            opened=opened,
        )
