"""Several models of the same classes: each pair's differences, and which lead is real."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from metricsgui.model.base.caching import cached_property
from metricsgui.model.base.limits import Interval
from metricsgui.model.comparing.gaps import SIGNIFICANCE, Gap, holm, recovered
from metricsgui.model.evidence.dataset import Selection
from metricsgui.model.evidence.multiclass import Multiclass
from metricsgui.model.evidence.subset import Subset
from metricsgui.model.studies.classes.average_limits import ClassLimits
from metricsgui.model.studies.classes.averages import Summary
from metricsgui.model.studies.classes.rows import Pulls, variance


class Pair(NamedTuple):
    a: int
    b: int
    shared: int  # the cases that both have; none if they are compared as independent samples
    gaps: dict[str, Gap]  # a minus b, for each metric that both have, with an interval
    p_adjusted: float = math.nan  # for the metric that is judged
    better: int | None = None


class Rivals:
    """One metric is judged, and Holm's method allows for the number of pairs."""

    def __init__(self, models: Sequence[ClassLimits]) -> None:
        self.models = models

    @cached_property
    def judged(self) -> str:
        advised = {each.summary.recommended for each in self.models}
        return "macro_f1" if "macro_f1" in advised else "accuracy"

    @cached_property
    def pairs(self) -> list[Pair]:
        found = [self._pair(*each) for each in combinations(range(len(self.models)), 2)]
        gaps = [pair.gaps.get(self.judged) for pair in found]
        adjusted = holm(np.array([float(gap.p) if gap else 1.0 for gap in gaps])).tolist()
        for place, (pair, gap, p) in enumerate(zip(found, gaps, adjusted, strict=True)):
            if gap:
                leader = pair.a if gap.difference > 0 else pair.b
                found[place] = pair._replace(
                    p_adjusted=p, better=leader if p < SIGNIFICANCE else None
                )
        return found

    @property
    def winner(self) -> int | None:
        """The one that is better than every other."""
        wins = [pair.better for pair in self.pairs]
        everybody = range(len(self.models))
        return next((each for each in everybody if wins.count(each) == len(everybody) - 1), None)

    def _pair(self, a: int, b: int) -> Pair:
        first, second = self.models[a], self.models[b]
        rows = _shared(first.summary.table, second.summary.table)
        if rows:
            first, second = _on(first, rows), _on(second, rows)
        gaps = {
            metric_id: gap
            for metric_id in first.summary.ids
            if metric_id in second.summary.ids and (gap := _gap(first, second, metric_id, rows))
        }
        return Pair(a, b, int(first.summary.table.counts.sum()) if rows else 0, gaps)


def _shared(a: Multiclass, b: Multiclass) -> Selection | None:
    if not (a.rows and b.rows):
        return None
    rows = a.rows if a.rows is b.rows else a.rows.where(a.rows.also_in(b.rows))
    return rows if rows.has_cases else None


def _on(model: ClassLimits, rows: Selection) -> ClassLimits:
    table = model.summary.table
    if table.rows and len(table.rows) == len(rows):
        return model
    narrowed = Subset("", rows).of(table)
    assert isinstance(narrowed, Multiclass)
    return ClassLimits(Summary(narrowed), model.method, model.area_method)


def _gap(a: ClassLimits, b: ClassLimits, metric_id: str, rows: Selection | None) -> Gap | None:
    """MOVER, on each model's own limits."""
    ends = []
    for each in (a, b):
        limits = each.overall(metric_id)
        if not (isinstance(limits, Interval) and math.isfinite(limits.high)):
            return None
        ends.append((each.summary.value(metric_id), limits.low, limits.high))
    correlation = _correlation(rows, a.pulls(metric_id), b.pulls(metric_id)) if rows else 0.0
    return recovered(ends[0], ends[1], correlation)


def _correlation(rows: Selection, a: Pulls, b: Pulls) -> float:
    """As if they differed on one more case, the weightiest, since they may differ on very few."""
    own = variance(rows, a), variance(rows, b)
    if not all(own):
        return 0.0
    moves = np.maximum(np.abs(a), np.abs(b), dtype=np.float64)
    moves = moves if rows.weights is None else moves * rows.weights
    weightiest = float((moves if rows.counts is None else moves[rows.counts > 0]).max())
    correlation = (sum(own) - variance(rows, a - b)) / (2 * math.sqrt(own[0] * own[1]))
    return max(correlation - weightiest**2 / sum(own), min(correlation, 0))
