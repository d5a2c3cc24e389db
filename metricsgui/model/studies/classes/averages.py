"""The metrics of a k×k table, and which average of them to report."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from metricsgui.model.advice import Reading, read
from metricsgui.model.base.caching import cached_property
from metricsgui.model.evidence.multiclass import Multiclass
from metricsgui.model.metrics import METRICS
from metricsgui.model.studies.classes.ordinal import POWERS, WeightedKappa
from metricsgui.model.studies.classes.scored import SCORED, Scored, is_scored

AVERAGED = ("ppv", "sensitivity", "f1")
AVERAGES = ("macro", "micro", "weighted")
UNEVEN = 3  # the largest class over the smallest, from which the choice of average matters
_HIDDEN_GAP = 0.2  # how far under the macro F1 a class must be for the average to hide it


class Confusion(NamedTuple):
    truth: int
    predicted: int
    cases: int


class Summary:
    """nan stands for undefined.

    A class that is never predicted has no precision, and one with no cases has no recall. They
    stay undefined class by class, but count as 0 in the averages: leaving them out would reward
    a classifier for ignoring a hard class. A class with an empty row and column is left out.
    """

    def __init__(self, table: Multiclass) -> None:
        self.table = table
        self.cells = cells = table.cells
        self.support, self.called = cells.tp + cells.fn, cells.tp + cells.fp
        self.total = float(self.support.sum())
        self.in_use = (self.support + self.called) > 0
        self.per_class = {metric: METRICS[metric](cells) for metric in AVERAGED}
        self.accuracy = float(cells.tp.sum()) / self.total

    def average(self, kind: str, metric: str) -> float:
        if kind == "micro":  # each mistake is one class's FP and another's FN
            return self.accuracy
        weights = self.support if kind == "weighted" else self.in_use
        return float(np.average(np.nan_to_num(self.per_class[metric]), weights=weights))

    def counted_as_zero(self, metric: str) -> list[int]:
        """The classes where the metric is undefined, although they enter the averages."""
        return np.flatnonzero(np.isnan(self.per_class[metric]) & self.in_use).tolist()

    @cached_property
    def _agreement(self) -> float:
        """N² times the agreement beyond chance, in a form that does not cancel for huge counts."""
        tp, fn, fp, tn, _ = self.cells
        return float((tp * tn - fp * fn).sum())

    @property
    def kappa(self) -> float:
        room = float(self.support @ (self.total - self.called))
        return self._agreement / room if room else math.nan

    @property
    def mcc(self) -> float:
        spreads = [float(sizes @ (self.total - sizes)) for sizes in (self.support, self.called)]
        return self._agreement / math.sqrt(math.prod(spreads)) if all(spreads) else math.nan

    @cached_property
    def values(self) -> dict[str, float]:
        """Those that the k×k table gives, without reading its rows."""
        averages = {f"{k}_{m}": self.average(k, m) for k in AVERAGES for m in AVERAGED}
        kappas = {metric: each.value for metric, each in self.weighted_kappas.items()}
        return {
            "accuracy": self.accuracy,
            "kappa": self.kappa,
            **kappas,
            "mcc": self.mcc,
            **averages,
        }

    @cached_property
    def weighted_kappas(self) -> dict[str, WeightedKappa]:
        return {metric: WeightedKappa(self.table, metric) for metric in POWERS if self.table.order}

    @cached_property
    def scored(self) -> Scored | None:
        return Scored(self.table) if is_scored(self.table) else None

    @property
    def ids(self) -> tuple[str, ...]:
        """Of every metric that applies."""
        return (*self.values, *(SCORED if self.scored else ()))

    def value(self, metric_id: str) -> float:
        """For any of `ids`. One of the scores reads every row, the first time."""
        if self.scored and metric_id in SCORED:
            return self.scored.estimate(metric_id).value
        return self.values[metric_id]

    def reading(self, index: int) -> Reading | None:
        return read(self.per_class["ppv"][index], self.per_class["sensitivity"][index])

    def confusions(self, most: int = 5) -> list[Confusion]:
        """The commonest mistakes first."""
        counts = self.table.counts
        rows, columns = np.nonzero(counts)
        wrong = rows != columns
        rows, columns = rows[wrong], columns[wrong]
        order = np.argsort(-self.table.masses[rows, columns], kind="stable")[:most]
        pairs = zip(rows[order].tolist(), columns[order].tolist(), strict=True)
        return [Confusion(row, column, int(counts[row, column])) for row, column in pairs]

    @property
    def largest(self) -> int:
        return int(self.support.argmax())

    @property
    def smallest(self) -> int:
        return int(np.where(self.support > 0, self.support, np.inf).argmin())

    @property
    def at_chance(self) -> bool:
        return self.kappa <= 1e-12

    @property
    def uneven(self) -> bool:
        return bool(self.support[self.largest] >= UNEVEN * self.support[self.smallest])

    @property
    def hidden_class(self) -> int | None:
        """The class that does worst, if every average makes it look much better than it is."""
        f1 = np.where(self.support > 0, self.per_class["f1"], np.inf)
        return int(f1.argmin()) if f1.min() < self.values["macro_f1"] - _HIDDEN_GAP else None

    @property
    def recommended(self) -> str:
        """Accuracy is plainest, while no class is small enough or bad enough to hide in it."""
        return "macro_f1" if self.uneven or self.hidden_class is not None else "accuracy"
