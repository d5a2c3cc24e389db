"""A gap between two groups, split into what their prevalences explain and what the test does.

Going from one group to the other changes two things: the prevalence, and the test's sensitivity and
specificity. Each is credited with the mean of its effect when it changes first and when it changes
last, so the two parts add up to the gap and neither group is the reference.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from metricsgui.model.base.confusion import Cells, Floats
from metricsgui.model.base.limits import Estimate, Interval, Method, NoInterval, percentiles
from metricsgui.model.base.values import Value
from metricsgui.model.intervals.at_threshold import effective_sample
from metricsgui.model.intervals.dirichlet import TABLES, tables
from metricsgui.model.measures import Measures
from metricsgui.model.metrics import METRICS

SPLIT_METRICS = ("ppv", "f1", "npv")
# Two groups vary independently, so one's tables are met in another order.
_SHUFFLED = np.append(0, 1 + np.random.default_rng(0).permutation(TABLES))


class Causes(NamedTuple):
    """Of the first group's value minus the second's, as they were measured."""

    prevalence: Estimate
    test: Estimate

    @property
    def reversed(self) -> Causes:
        """Of the second minus the first."""

        def negated(value: Value, limits: Interval | NoInterval) -> Estimate:
            if isinstance(limits, Interval):
                limits = limits._replace(low=-limits.high, high=-limits.low)
            return Estimate(Value(-value.value), limits)

        return Causes(negated(*self.prevalence), negated(*self.test))


def plausible(group: Measures) -> Floats:
    """A row for each cell: its table as measured, then those that could lie behind it."""
    tp, fn, fp, tn = map(float, effective_sample(group)[:4])
    drawn = tables(tp, fn, fp, tn, group.measured_prevalence, False)
    return np.column_stack([group.point[:4], drawn[:4]])


def causes(first: Floats, second: Floats) -> dict[str, Causes]:
    """From two groups' `plausible` tables, for each of `SPLIT_METRICS` that both have."""
    a, b = Cells(*first), Cells(*second.take(_SHUFFLED, axis=1))
    a_moved, b_moved = a.at(b.prevalence), b.at(a.prevalence)
    found = {}
    for metric in map(METRICS.__getitem__, SPLIT_METRICS):
        own, exchanged = metric(a) - metric(b), metric(a_moved) - metric(b_moved)
        parts = (own - exchanged) / 2, (own + exchanged) / 2
        if np.isfinite(parts[0][0]):
            found[metric.id] = Causes(*map(_estimate, parts))
    return found


def _estimate(part: Floats) -> Estimate:
    measured, drawn = float(part[0]), part[1:]
    return Estimate(Value(measured), percentiles(measured, drawn, drawn, Method.DIRICHLET))
