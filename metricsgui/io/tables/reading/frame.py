"""The columns once they are read: the truth, and what each test says of each row."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from metricsgui.io.tables.reading.columns import Labels
from metricsgui.model.base.confusion import Floats
from metricsgui.model.evidence.dataset import Codes, Mask, Places

NOT_ITS_CASE = -1  # a gap that is nobody's loss: the row belongs to another, independent model


@dataclass(frozen=True, eq=False)
class Result:
    name: str
    column: str
    gaps: Codes | None  # for each row, 0 or the Reason that it has no result; None if all have
    answers: Labels | None = None  # classes or calls
    scores: tuple[Floats, ...] = ()  # several when each cell lists one a class
    grades: tuple[str, ...] = ()

    def take(self, rows: Mask | Places) -> Result:
        return replace(
            self,
            gaps=None if self.gaps is None else self.gaps[rows],
            answers=None if self.answers is None else self.answers.take(rows),
            scores=tuple(values[rows] for values in self.scores),
        )

    def tally(self) -> Counter[str]:
        """Of its answers."""
        assert self.answers is not None
        return self.answers.whole_tally if self.gaps is None else self.answers.tally(self.gaps == 0)


@dataclass(frozen=True, eq=False)
class Frame:
    """Rows that have a truth, with all that is known of them."""

    in_table: Mask  # for each row of the table, whether it is one of these
    truth: Labels
    counts: Floats | None
    weights: Floats | None
    results: list[Result]

    def __len__(self) -> int:
        return len(self.truth.codes)

    def where(self, wanted: Mask) -> Frame:
        if wanted.all():
            return self
        in_table = self.in_table.copy()
        in_table[self.in_table] = wanted
        counts, weights = (None if c is None else c[wanted] for c in (self.counts, self.weights))
        results = [result.take(wanted) for result in self.results]
        return Frame(in_table, self.truth.take(wanted), counts, weights, results)

    def answered(self) -> Frame:
        """The rows that at least one test has."""
        found = np.zeros(len(self), bool)
        for result in self.results:
            if result.gaps is None:
                return self
            found |= result.gaps == 0
        return self.where(found)

    def place(self, row: int) -> int:
        """Where it stands among the table's rows."""
        return int(np.flatnonzero(self.in_table)[row])
