"""The intervals of the metrics of many classes.

An average, kappa and MCC get the delta method's limits on an adjusted table, as Agresti and Coull's
interval does for one proportion. The lower limit is that of the table with a few mistakes added,
and the upper limit that of the table with a few hits. They go to the classes that sway the metric
most, so a small class that happens to be flawless still leaves doubt.
"""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from metricsgui.model.base.caching import cached_property
from metricsgui.model.base.confusion import Cells, Floats, floats
from metricsgui.model.base.limits import Interval, Lack, Method, NoInterval, around
from metricsgui.model.base.normal import Z95
from metricsgui.model.evidence.multiclass import against_each
from metricsgui.model.intervals.at_threshold import of_proportion
from metricsgui.model.intervals.dirichlet import of_formula
from metricsgui.model.metrics import METRICS
from metricsgui.model.scenario import Scenario
from metricsgui.model.studies.classes.averages import Summary
from metricsgui.model.studies.classes.rows import Pulls, total_mass
from metricsgui.model.studies.classes.scored import SCORED

_ADDED = 0.4  # cases, for a class that sways the metric alone
_ACCURACY = ("accuracy", "micro_ppv", "micro_sensitivity", "micro_f1", "weighted_sensitivity")


class _Linear(NamedTuple):
    """A metric, and how much it rises with each class's hits, cases and calls."""

    value: float
    hits: Floats
    cases: Floats
    calls: Floats


class ClassLimits:
    def __init__(
        self, summary: Summary, method: str = "wilson", area_method: str = "robust"
    ) -> None:
        """`method` is the one for proportions."""
        self.summary, self.method, self.area_method = summary, method, area_method

    @staticmethod
    def of(scenario: Scenario, index: int | None = None) -> ClassLimits:
        """Of the active test's table, or of the one at `index`, by the scenario's methods."""
        table = scenario.tests[scenario.active if index is None else index].table
        assert table
        return ClassLimits(Summary(table), scenario.interval_method, scenario.area_method)

    def of_class(self, index: int, metric_id: str) -> Interval | NoInterval:
        """The same as when that class is open against the rest."""
        value = float(self.summary.per_class[metric_id][index])
        if math.isnan(value):
            return NoInterval(Lack.UNDEFINED)
        seen, squares = self.summary.cells.take(index), self._squares.take(index)
        # Each class on its effective size, which without weights is its own.
        up, down = (
            mass / square if square else 1.0
            for mass, square in (
                (seen.positives, squares.positives),
                (seen.negatives, squares.negatives),
            )
        )
        sample = Cells.of(seen.tp * up, seen.fn * up, seen.fp * down, seen.tn * down)
        if metric_id == "sensitivity":
            return of_proportion(float(sample.tp), float(sample.positives), self.method)
        if metric_id == "f1":
            return of_formula(METRICS["f1"], sample, value, float(seen.prevalence), known=False)
        found = of_proportion(float(sample.tp), float(sample.tp + sample.fp), self.method)
        low, high = (float(down * end / (down * end + up * (1 - end))) for end in found[:2])
        return found._replace(low=low, high=high)

    @cached_property
    def _squares(self) -> Cells:
        return against_each(self.summary.table.squares)

    @cached_property
    def _one_case(self) -> Floats:
        """What one case weighs in each class that is in use: 1 without weights."""
        mass, square = self.summary.support, self._squares.positives
        return floats(
            np.divide(square, mass, np.ones_like(mass), where=mass > 0)[self.summary.in_use]
        )

    def overall(self, metric_id: str) -> Interval | NoInterval:
        """For any of `Summary.ids`."""
        summary, value = self.summary, self.summary.value(metric_id)
        if math.isnan(value):
            return NoInterval(Lack.UNDEFINED)
        if summary.scored and metric_id in SCORED:
            return summary.scored.estimate(metric_id, self.method, self.area_method).limits
        if metric_id in summary.weighted_kappas:
            return summary.weighted_kappas[metric_id].limits()
        if metric_id in _ACCURACY:
            worth = summary.total / float(summary.table.squares.sum())
            hits = float(summary.cells.tp.sum())
            return of_proportion(hits * worth, summary.total * worth, self.method)
        if summary.in_use.sum() < 2:
            return NoInterval(Lack.NO_VARIATION)
        added, none = self._added(metric_id), np.zeros(summary.in_use.sum())
        (low, below), (high, above) = (
            self._adjusted(metric_id, *extra) for extra in ((none, added), (added, none))
        )
        least = METRICS[metric_id].low if metric_id in METRICS else 0
        bias = 0 if metric_id in METRICS else self._bias(metric_id)
        ends = (
            max(low - Z95 * below - max(bias, 0), least),
            min(high + Z95 * above - min(bias, 0), 1),
        )
        return around(value, *ends, Method.ADJUSTED_DELTA)

    def pulls(self, metric_id: str) -> Pulls:
        """Of each row, on a metric that has an interval."""
        summary, table = self.summary, self.summary.table
        assert table.rows and table.predicted is not None
        if summary.scored and metric_id in SCORED:
            found = summary.scored.estimate(metric_id).pulls
            assert found is not None
            return found
        if metric_id in summary.weighted_kappas:
            by_cell = summary.weighted_kappas[metric_id].pulls
        else:
            by_cell = self._pulls_by_cell(metric_id)
        # A table's masses are in units of its mean weight.
        return floats(by_cell * summary.total / total_mass(table.rows))[
            table.rows.truth, table.predicted
        ]

    def _pulls_by_cell(self, metric_id: str) -> Floats:
        summary, used = self.summary, self.summary.in_use
        found = np.eye(len(used))
        if metric_id not in _ACCURACY:
            shares = (cell[used] / summary.total for cell in summary.cells[:3])
            _, by_hit, by_case, by_call = _linear(metric_id, *shares)
            found[np.ix_(used, used)] = np.diag(by_hit) + by_case[:, None] + by_call
        return floats(found - np.average(found, weights=summary.table.masses)) / summary.total

    def _bias(self, metric_id: str) -> float:
        """The jackknife's. It is slight in each class, but many small classes add it up."""
        kind, averaged = metric_id.split("_")
        cells = np.array(self.summary.cells[:4])[:, self.summary.in_use] / self._one_case

        def parts(cells: Floats) -> Floats:
            values = METRICS[averaged](Cells(*cells))
            if kind == "macro":
                return values / len(values)
            return values * Cells(*cells).positives * self._one_case / self.summary.total

        whole, one_less = parts(cells), np.eye(4)[:3, :, None]
        changes = [parts(np.maximum(cells - each, 0)) - whole for each in one_less]
        moved = float(np.nansum(cells[:3] * changes))
        # Leaving a case out also shrinks the total, which raises every class's weight.
        return moved + (float(np.nansum(whole)) if kind == "weighted" else 0)

    def _added(self, metric_id: str) -> Floats:
        """To each class. An average adds up their quirks, so more classes get more in all."""
        summary, used = self.summary, self.summary.in_use
        sway = np.ones(used.sum())
        if metric_id in METRICS:
            return _ADDED * sway / len(sway)
        if metric_id.startswith("macro"):
            behind = {"macro_ppv": summary.called, "macro_sensitivity": summary.support}
            sway /= np.maximum(behind.get(metric_id, summary.support + summary.called)[used], 1)
        return _ADDED * sway / float(np.linalg.norm(sway))

    @cached_property
    def _mistakes(self) -> Floats:
        """The squares of their weights."""
        used = self.summary.in_use
        found = self.summary.table.squares[np.ix_(used, used)]
        np.fill_diagonal(found, 0)
        return found

    def _adjusted(self, metric_id: str, hits: Floats, mistakes: Floats) -> tuple[float, float]:
        """The value and its standard error, with those cases added to each class.

        A class gains its `mistakes` as misses and as false alarms, spread evenly over the others.
        """

        each = mistakes / (len(mistakes) - 1)

        def with_added(cells: Cells, weight: Floats) -> tuple[Floats, Floats, Floats]:
            """An added case weighs as the cases of its true class do."""
            tp, fn, fp = (cell[self.summary.in_use] for cell in cells[:3])
            misses = weight * (mistakes + each.sum() - each)
            alarms = each * _of_others(weight) + _of_others(weight * each)
            return tp + weight * hits, fn + misses, fp + alarms

        tp, fn, fp = with_added(self.summary.cells, self._one_case)
        total = tp.sum() + fn.sum()
        value, by_hit, by_case, by_call = _linear(metric_id, tp / total, fn / total, fp / total)
        # A case of class i that is called j moves it by by_case[i] + by_call[j], and a hit by more.
        mean = (tp @ by_hit + (tp + fn) @ by_case + (tp + fp) @ by_call) / total
        by_case = by_case - mean
        tp, fn, fp = with_added(self._squares, self._one_case**2)
        heavy = by_case * self._one_case**2
        crossed = by_case @ self._mistakes @ by_call + each @ (
            heavy * _of_others(by_call) + by_call * _of_others(heavy)
        )
        squares = tp @ (by_hit + by_case + by_call) ** 2 + fn @ by_case**2 + fp @ by_call**2
        return value, math.sqrt(max(squares + 2 * crossed, 0)) / total


def _of_others(values: Floats) -> Floats:
    return floats(values.sum() - values)


def _linear(metric_id: str, tp: Floats, fn: Floats, fp: Floats) -> _Linear:
    """From shares of all the cases."""
    cases, calls, ones = tp + fn, tp + fp, np.ones_like(tp)
    beyond_chance = tp.sum() - cases @ calls
    if metric_id == "kappa":
        room = max(float(cases @ (1 - calls)), 1e-100)
        kappa = beyond_chance / room
        return _Linear(kappa, ones / room, (kappa - 1) * calls / room, (kappa - 1) * cases / room)
    if metric_id == "mcc":
        across, down = (max(float(sizes @ (1 - sizes)), 1e-100) for sizes in (cases, calls))
        room = math.sqrt(across * down)
        mcc = beyond_chance / room
        by_case, by_call = mcc * cases / across - calls / room, mcc * calls / down - cases / room
        return _Linear(mcc, ones / room, by_case, by_call)
    kind, averaged = metric_id.split("_")
    of_cases = {"ppv": 0, "f1": 0.5, "sensitivity": 1}[averaged]  # each is hits over such a mean
    under = np.maximum(of_cases * cases + (1 - of_cases) * calls, 1e-100)
    values, weights = tp / under, cases if kind == "weighted" else ones / len(tp)
    fall = -weights * values / under
    by_case = of_cases * fall + (values if kind == "weighted" else 0)
    return _Linear(float(weights @ values), weights / under, by_case, (1 - of_cases) * fall)
