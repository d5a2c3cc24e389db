"""A gap between two groups, split into what their prevalences explain and what the test does.

Going from one group to the other changes two things: the prevalence, and the test's sensitivity and
specificity. Each is credited with the mean of its effect when it changes first and when it changes
last, so the two parts add up to the gap and neither group is the reference.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from metricsgui.model.base.caching import cached_property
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


class Plausible:
    """A group's table as measured, then those that could lie behind it. It serves all its pairs."""

    def __init__(self, cells: Cells) -> None:
        self.cells, self.prevalence = cells, cells.prevalence
        self.values = {each: METRICS[each](cells) for each in SPLIT_METRICS}

    @staticmethod
    def of(group: Measures) -> Plausible:
        tp, fn, fp, tn = map(float, effective_sample(group)[:4])
        drawn = tables(tp, fn, fp, tn, group.measured_prevalence, False)
        return Plausible(Cells(*np.column_stack([group.point[:4], drawn[:4]])))

    @cached_property
    def shuffled(self) -> Plausible:
        return Plausible(self.cells.take(_SHUFFLED))


def causes(first: Plausible, second: Plausible) -> dict[str, Causes]:
    """For each of `SPLIT_METRICS` that both have."""
    a, b = first, second.shuffled
    a_moved, b_moved = a.cells.at(b.prevalence), b.cells.at(a.prevalence)
    found = {}
    for metric in map(METRICS.__getitem__, SPLIT_METRICS):
        own = a.values[metric.id] - b.values[metric.id]
        exchanged = metric(a_moved) - metric(b_moved)
        parts = (own - exchanged) / 2, (own + exchanged) / 2
        if np.isfinite(parts[0][0]):
            found[metric.id] = Causes(*map(_estimate, parts))
    return found


def _estimate(part: Floats) -> Estimate:
    measured, drawn = float(part[0]), part[1:]
    return Estimate(Value(measured), percentiles(measured, drawn, drawn, Method.DIRICHLET))
