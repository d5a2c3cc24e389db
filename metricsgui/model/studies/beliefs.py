"""The threshold or the test that each metric prefers, and what follows from it in people."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from metricsgui.model.analysis import analyse
from metricsgui.model.base.caching import cached_property
from metricsgui.model.base.confusion import Cells, Floats
from metricsgui.model.decision_rule import explored
from metricsgui.model.evidence.hull import hull
from metricsgui.model.evidence.ranking import Sweep
from metricsgui.model.measures import Measures
from metricsgui.model.metrics import METRICS, Parameters
from metricsgui.model.metrics.exchange import FAMILIAR, exchange_rate
from metricsgui.model.metrics.metric import DEFAULTS
from metricsgui.model.metrics.thresholds import thousandths_around
from metricsgui.model.scenario import Costs, Scenario
from metricsgui.model.studies.choosing.proposals import recognised

COST = "expected_cost"
_ROUNDING = 1e-13


class Obstacle(Enum):
    """Why there is nothing to choose."""

    ONE_CLASS = auto()
    NO_MIX = auto()  # the prevalence is 0 or 1
    CHANCE = auto()


class Option(NamedTuple):
    """One way to decide."""

    test: int
    threshold: float | None  # None: its own calls, where it has no scores
    cells: Cells  # for `Beliefs.total` cases, at the prevalence in force
    tied: bool = False  # others are as good by what chose it, and miss no fewer

    @property
    def missed(self) -> float:
        return float(self.cells.fn)

    @property
    def alarms(self) -> float:
        return float(self.cells.fp)

    @property
    def calls_nobody(self) -> bool:
        return not self.cells.tp + self.cells.fp

    @property
    def calls_everybody(self) -> bool:
        return not self.cells.fn + self.cells.tn

    @property
    def uses_test(self) -> bool:
        return not (self.calls_nobody or self.calls_everybody)

    def same_as(self, other: Option) -> bool:
        mistakes = (self.missed, other.missed), (self.alarms, other.alarms)
        alike = all(math.isclose(*pair, rel_tol=1e-9) for pair in mistakes)
        return alike and (self.test == other.test or not self.uses_test)

    def cost(self, costs: Costs) -> float:
        return costs.fn * self.missed + costs.fp * self.alarms


class Pick(NamedTuple):
    metric: str
    option: Option
    price: float  # its exchange rate at that option
    loss: float | None  # what it costs over the cheapest option, if there are costs


class _Options(NamedTuple):
    tests: Floats
    thresholds: Floats  # nan for a test's own calls
    cells: Cells

    def best(self, metric_id: str, parameters: Parameters) -> Option:
        metric = METRICS[metric_id]
        merit = metric.merit(metric(self.cells, parameters))
        top = np.nanmax(merit)
        tied = np.flatnonzero(merit >= top - _ROUNDING * abs(top))
        index = tied[self.cells.fn[tied].argmin()]
        cut = float(self.thresholds[index])
        cells = self.cells.take(index)
        return Option(
            int(self.tests[index]), None if math.isnan(cut) else cut, cells, len(tied) > 1
        )


class Beliefs:
    """Real scores offer every threshold, and a test without them offers its own calls.

    A lone test without scores would leave nothing to choose, so it offers the model's thresholds.
    """

    def __init__(self, analyses: Sequence[Measures]) -> None:
        self.analyses, self.scenario = analyses, analyses[0].scenario
        self.active = active = analyses[self.scenario.active]
        self.prevalence = active.prevalence
        self._usable = [each for each in analyses if each.has_both_classes]
        self.among_tests = len(self._usable) > 1
        self.scored = any(each.scores for each in self._usable)
        self._model = None if self.among_tests else active.test.model
        # Some of the counts come from the model, or from an imagined test.
        self.modelled = bool(self._model) or any(each.modelled for each in self._usable)
        counted = active.scores is not None and active.as_measured
        self.total = round(float(sum(active.point[:4]))) if counted else active.population

    @cached_property
    def obstacle(self) -> Obstacle | None:
        if not self.active.has_both_classes:
            return Obstacle.ONE_CLASS
        if self.prevalence in (0, 1):
            return Obstacle.NO_MIX
        # Not by the model's separation, which a continuity correction can make up.
        cells = self._unmoved if self._model else self._real.cells
        useful = METRICS["informedness"](cells).max() > _ROUNDING
        return None if useful else Obstacle.CHANCE

    @property
    def _unmoved(self) -> Cells:
        """The point that the model was fitted to."""
        test = self.active.test
        return Cells.from_rates(*test.what_if, 0.5) if test.what_if else test.measured[0]

    def _joined(self, *parts: tuple[int, Sweep]) -> _Options:
        columns = [
            np.vstack([np.full(np.shape(cuts), test), cuts, *self._in_people(cells)[:4]])
            for test, (cuts, cells) in parts
        ]
        tests, thresholds, tp, fn, fp, tn = np.hstack(columns)
        return _Options(tests, thresholds, Cells(tp, fn, fp, tn))

    def _in_people(self, cells: Cells) -> Cells:
        return cells.at(self.prevalence, self.total)

    @cached_property
    def _offers(self) -> list[tuple[int, Sweep]]:
        """The active test's come first, so that it keeps a tie."""
        ordered = sorted(self._usable, key=lambda each: each is not self.active)
        return [
            (
                each.index,
                hull(scores) if (scores := each.chooser.scores) else _own_calls(each.point),
            )
            for each in ordered
        ]

    @cached_property
    def _real(self) -> _Options:
        return self._joined(*self._offers)

    @cached_property
    def _blankets(self) -> tuple[int, Sweep]:
        """Calling everybody positive, and calling nobody."""
        assert self.active.ranking
        thresholds = self.active.ranking.sign * np.array([-np.inf, np.inf])
        return self.active.index, Sweep(thresholds, Cells.of([1, 0], [0, 1], [1, 0], [0, 1]))

    @cached_property
    def _real_or_none(self) -> _Options:
        return self._joined(*self._offers, self._blankets)

    @cached_property
    def _rough(self) -> _Options:
        assert self._model
        return self._joined((self.active.index, self._model.outline))

    def _modelled(self, metric_id: str, parameters: Parameters) -> Option:
        assert self._model
        index = self.active.index
        rough = self._rough.best(metric_id, parameters).threshold
        assert rough is not None
        fine = thousandths_around(rough)
        if math.isfinite(rough):
            fine = fine.clip(*self._model.span)
        # At a rate of 0 or 1 the model passes under the test's own point, which may then be best.
        near = self._joined(
            (index, _own_calls(self._unmoved)), (index, Sweep(fine, self._model.cells_at(fine)))
        )
        return near.best(metric_id, parameters)._replace(tied=False)

    def cheapest_real(self, costs: Costs) -> Option:
        """Of what can really be done, which includes not testing, and no modelled threshold."""
        return self._real_or_none.best(COST, Parameters(cost_fn=costs.fn, cost_fp=costs.fp))

    def _preferred(self, metric_id: str) -> Option:
        if self._model:
            return self._modelled(metric_id, DEFAULTS)
        return self._real.best(metric_id, DEFAULTS)

    @cached_property
    def cheapest(self) -> Pick | None:
        """What the user's own costs choose."""
        costs = self.scenario.costs
        if costs is None or self.obstacle:
            return None
        if self._model:
            option = self._modelled(COST, self.active.parameters)
        else:
            option = self.cheapest_real(costs)
        return Pick(COST, option, costs.fn / costs.fp, 0.0)

    def loss(self, option: Option) -> float | None:
        costs, best = self.scenario.costs, self.cheapest
        if not (costs and best):
            return None
        spent, least = option.cost(costs), best.option.cost(costs)
        return spent - least if spent > least * (1 + 1e-9) else 0.0

    @cached_property
    def picks(self) -> tuple[Pick, ...]:
        """One for each familiar metric, or none where there is an obstacle."""
        if self.obstacle:
            return ()
        options = {metric_id: self._preferred(metric_id) for metric_id in FAMILIAR}
        return tuple(
            Pick(m, option, self._price(m, option), self.loss(option))
            for m, option in options.items()
        )

    @property
    def with_cheapest(self) -> tuple[Pick, ...]:
        return (*self.picks, self.cheapest) if self.cheapest else self.picks

    def _price(self, metric_id: str, option: Option) -> float:
        rate = float(exchange_rate(METRICS[metric_id], option.cells))
        if metric_id == "n_markedness" and self.runs_away(option):
            return 0.0 if rate < 1 else math.inf  # its limit: the scale's end is arbitrary
        return rate

    @cached_property
    def now(self) -> Option:
        active = self.active
        threshold = active.threshold if active.scores else active.test.threshold
        return Option(active.index, threshold, self._in_people(active.chooser.point))

    def runs_away(self, option: Option) -> bool:
        """The metric is still rising at the end of the model's slider."""
        return self._model is not None and option.threshold in self._model.span

    def trying(self, option: Option, metric_id: str = "") -> Scenario:
        scenario = replace(self.scenario, active=option.test)
        if self.analyses[option.test].prevalence != self.prevalence:
            scenario = replace(scenario, prevalence=self.prevalence)  # measured in another place
        if option.threshold is not None:
            rule = recognised(analyse(scenario), explored(option.threshold), metric_id)
            return scenario.with_test(rule=rule)
        return scenario.with_test(rule=None) if self._model else scenario


def _own_calls(cells: Cells) -> Sweep:
    return Sweep(np.array([np.nan]), cells)
