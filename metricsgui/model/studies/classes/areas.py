"""The ROC areas of many classes, from one sort of each class's scores.

In a class's column, each of its cases has the share of the others that it beats, and each other
case the share of that class which beats it, as in DeLong's method. Every area is a mean of these
placements, and its variance follows from their sum in each row.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from metricsgui.model.base.confusion import Floats
from metricsgui.model.base.limits import Interval, Lack, Method, NoInterval, around
from metricsgui.model.base.normal import Z95
from metricsgui.model.base.sorting import sorted_with_rows
from metricsgui.model.base.threads import on_two_threads
from metricsgui.model.evidence.area_limits import robust_limits
from metricsgui.model.evidence.dataset import Places
from metricsgui.model.evidence.multiclass import Multiclass
from metricsgui.model.studies.classes.rows import RowEstimate, effective_cases, variance

AREAS = ("macro_roc_auc", "weighted_roc_auc", "hand_till")
_TWO_THREADS = 100_000  # rows


class _Column(NamedTuple):
    beaten: Floats  # for each row, the share of the class that scores higher; 0 in its own rows
    own: Places  # the rows of the class
    beats: Floats  # for each of those, the share of the rest that scores lower
    beats_each: Floats  # the same, class by class, and added up


class Areas:
    """Classes without cases are left out. At least two must have some."""

    def __init__(self, table: Multiclass) -> None:
        assert table.rows
        self.rows, truth, size = table.rows, table.rows.truth, len(table.classes)
        self._masses = np.bincount(truth, self.rows.masses, size).astype(np.float64)
        self._present = np.flatnonzero(self._masses)
        self._inverse = np.divide(1, self._masses, np.zeros(size), where=self._masses > 0)
        whole, count = self._masses.sum(), len(self._present)
        self._shares = np.array([(self._masses > 0) / count, self._masses / whole])
        self.by_class = np.full(size, np.nan)  # each against the rest
        pulls, scaled = np.zeros((3, len(truth))), np.empty(len(truth))
        for index, (beaten, own, beats, beats_each) in zip(
            self._present, self._columns(table), strict=True
        ):
            masses = None if self.rows.masses is None else self.rows.masses[own]
            self.by_class[index] = np.average(beats, weights=masses)
            for pull, share in zip(pulls, self._shares[:, index], strict=False):
                pull += np.multiply(beaten, share / (whole - self._masses[index]), out=scaled)
                pull[own] += share * self._inverse[index] * beats
            pulls[2] += beaten
            pulls[2, own] += beats_each
        pulls[2] *= (self._inverse / (count * (count - 1)))[truth]
        areas = np.nan_to_num(self.by_class)
        # Every pair of cases was counted from both sides.
        hand_till = np.average(pulls[2], weights=self.rows.masses) * whole / 2
        self.values = dict(zip(AREAS, map(float, (*self._shares @ areas, hand_till)), strict=True))
        self._centre(pulls, areas)
        self.pulls = dict(zip(AREAS, pulls.astype(np.float32), strict=True))

    def _centre(self, pulls: Floats, areas: Floats) -> None:
        """Each placement pulls by its distance from its area, which is all that is left to take."""
        truth, masses = self.rows.truth, self.rows.masses
        whole = self._masses.sum()
        for pull, shares in zip(pulls, self._shares, strict=False):
            as_rest = shares * areas / (whole - self._masses)
            pull -= (shares * areas * self._inverse + as_rest.sum() - as_rest)[truth]
        # The classes' shares, which weigh the weighted area, were estimated too.
        pulls[1] += ((areas - self.values["weighted_roc_auc"]) / whole)[truth]
        sums = np.bincount(truth, pulls[2] if masses is None else pulls[2] * masses, len(areas))
        pulls[2] -= (sums * self._inverse)[truth]

    def _columns(self, table: Multiclass) -> Iterator[_Column]:
        def column(index: int) -> _Column:
            scores = table.scores[index]
            return self._column(index, -scores if table.lower_is_positive else scores)

        if len(self.rows) < _TWO_THREADS:
            return map(column, self._present.tolist())
        return on_two_threads(column, self._present.tolist())

    def _column(self, index: int, scores: Floats) -> _Column:
        order, scores = sorted_with_rows(scores)
        truth, size = self.rows.truth.take(order), len(scores)
        masses = None if self.rows.masses is None else self.rows.masses.take(order)
        own = np.flatnonzero(truth == index)
        ties = scores.searchsorted(scores[own]), scores.searchsorted(scores[own], "right")

        def under(each: Floats) -> Floats:
            """The sum of `each` below each case of the class, with half of those tied."""
            below = np.zeros(size + 1)
            each.cumsum(out=below[1:])
            return (below[ties[0]] + below[ties[1]]) / 2

        steps = np.full(len(own), 0.5) if masses is None else masses[own] / 2
        passed = np.bincount(np.concatenate(ties), np.tile(steps, 2), size + 1)[:size].cumsum()
        passed *= self._inverse[index]
        lower = (ties[0] + ties[1]) / 2 if masses is None else under(masses)
        lower -= passed[own] * self._masses[index]
        within = self._inverse.take(truth)
        beats_each = under(within if masses is None else within * masses) - passed[own]
        passed[own] = 1
        beaten = np.empty(size)
        beaten[order] = np.subtract(1, passed, out=passed)
        rest = self._masses.sum() - self._masses[index]
        return _Column(beaten, order[own], lower / rest, beats_each)

    def estimate(self, metric_id: str, method: str) -> RowEstimate:
        """`method` is one of `AREA_METHODS`."""
        value = min(max(self.values[metric_id], 0), 1)
        return RowEstimate(value, self._limits(metric_id, value, method), self.pulls[metric_id])

    def _limits(self, metric_id: str, value: float, method: str) -> Interval | NoInterval:
        """Those of one area, with as many cases as would make it as sure as this mean is."""
        sizes = effective_cases(self.rows, self.rows.truth, len(self._masses))[self._present]
        shares = self._shares[int(metric_id == "weighted_roc_auc"), self._present]
        others = len(sizes) - 1
        cases = others / len(sizes) / float(shares**2 @ (1 / sizes))
        if cases < 2:
            return NoInterval(Lack.TOO_FEW_CASES)
        spread = variance(self.rows, self.pulls[metric_id]) * cases / (cases - 1)
        if method == "delong" and 0 < value < 1:
            margin = Z95 * math.sqrt(spread)
            return around(value, max(value - margin, 0), min(value + margin, 1), Method.DELONG)
        limits = robust_limits(value, (spread, 0), (cases, cases * others))
        return around(value, *limits, Method.LOGIT_NEWCOMBE)
