"""One test in each of its groups, at the threshold and the prevalence in force."""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import compress
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from metricsgui.model.analysis import Analysis, analyse
from metricsgui.model.base.caching import cached_property
from metricsgui.model.base.confusion import Cells, Floats
from metricsgui.model.base.limits import Estimate, Interval, Lack, NoInterval
from metricsgui.model.base.threads import on_two_threads
from metricsgui.model.base.values import Reason, Value
from metricsgui.model.classifier import Classifier
from metricsgui.model.comparing.gaps import SIGNIFICANCE, holm, recovered
from metricsgui.model.evidence.dataset import Progress, unwatched
from metricsgui.model.evidence.multiclass import Multiclass
from metricsgui.model.intervals import interval
from metricsgui.model.metrics import METRICS, Metric
from metricsgui.model.studies.classes.average_limits import ClassLimits
from metricsgui.model.studies.classes.averages import Summary
from metricsgui.model.studies.classes.scored import SCORED
from metricsgui.model.studies.groups import gaps
from metricsgui.model.studies.groups.causes import SPLIT_METRICS, Causes, Plausible, causes
from metricsgui.model.studies.groups.gaps import Gaps
from metricsgui.model.studies.groups.parts import partition

OF_CLASSES = "multiclass."  # starts the id of a metric of all the classes together
CLASS_METRICS = tuple(
    OF_CLASSES + name
    for name in (
        *("accuracy", "macro_f1", "macro_sensitivity", "macro_ppv"),
        *("weighted_f1", "kappa", "linear_kappa", "quadratic_kappa", "mcc"),
        *SCORED,
    )
)
_NOT_ASKED_FOR = (Reason.NO_COSTS, Reason.NO_RISK_THRESHOLD)
# No slider moves these, so a drag must not work them out again.
_OF_TABLES: WeakKeyDictionary[Multiclass, dict[tuple[str, ...], Estimate]] = WeakKeyDictionary()


def scale_of(metric_id: str) -> Metric:
    """The metric, or for one of many classes, one that has its range and its direction."""
    if metric_id in METRICS:
        return METRICS[metric_id]
    if metric_id.endswith(("brier", "log_loss")):
        return METRICS["log_loss"]
    return METRICS["mcc" if metric_id.endswith(("kappa", "mcc")) else "accuracy"]


class Spread(NamedTuple):
    """Over the groups in which a metric has a value."""

    mean: float
    deviation: float  # the sample's standard deviation
    low: float
    high: float
    groups: int


class Groups:
    """They share one threshold. Yes/no results stay as observed, wherever the model's slider is."""

    def __init__(self, analysis: Analysis, earlier: Groups | None = None) -> None:
        """By the scenario's column, and of everybody even while one group is in view.

        `earlier` groups lend their counts, unless the test or its threshold has changed.
        """
        test, column = analysis.test.within(None), analysis.scenario.by
        assert column
        self.column, self.kind, self.parts, self.empty = partition(test, column)
        if test.scores is None and test.moved:
            test = replace(test, rule=None, what_if=None)
        self.everybody = analysis
        if test is not analysis.test:
            self.everybody = self._alone(test)
        self._shown: Classifier = analysis.test
        self._tests: list[Classifier] = []
        if earlier and earlier._shown is analysis.test and earlier.parts is self.parts:
            self._tests = earlier._tests
        self._estimates: dict[str, list[Estimate]] = {}
        self._gaps: dict[str, Gaps] = {}
        self._tables: dict[int, Plausible] = {}
        self._causes: dict[tuple[int, int], dict[str, Causes]] = {}

    @cached_property
    def analyses(self) -> list[Analysis]:
        self._tests = self._tests or [self.everybody.test.within(p.subset) for p in self.parts]
        return [self._alone(test) for test in self._tests]

    def prepare(self, metric_ids: Collection[str], progress: Progress = unwatched) -> None:
        """Do now, on two threads, the work that grows with the data. The scores then keep it."""

        def work(place: int) -> list[Estimate]:
            progress(place / len(self.parts))
            group = self._alone(self.everybody.test.within(self.parts[place].subset))
            return [self.estimate(group, metric_id) for metric_id in metric_ids]

        by_metric = zip(*on_two_threads(work, range(len(self.parts))), strict=True)
        self._estimates.update(zip(metric_ids, map(list, by_metric), strict=False))

    def depends_on(self, metric_id: str) -> object:
        """Equal for as long as that metric's results are, so that a drag can keep them."""
        scenario, test = self.everybody.scenario, self.everybody.test
        share = scenario.prevalence if self.follows_prevalence(metric_id) else None
        cut = metric_id in METRICS and METRICS[metric_id].formula
        unmoved = test if cut else replace(test, rule=None)
        return metric_id, replace(scenario, tests=(unmoved,), active=0, prevalence=share)

    def _alone(self, test: Classifier) -> Analysis:
        return analyse(replace(self.everybody.scenario, tests=(test,), active=0))

    def at(self, prevalence: float | None) -> Groups:
        """None leaves each group at its own."""
        scenario = self.everybody.scenario
        if prevalence == scenario.prevalence:
            return self
        return Groups(analyse(replace(scenario, prevalence=prevalence), self.everybody.index), self)

    @cached_property
    def as_measured(self) -> Groups:
        return self.at(None)

    @cached_property
    def levelled(self) -> Groups:
        """At one prevalence: the one that was set, or else that of all the cases."""
        return self.at(self.everybody.prevalence)

    def follows_prevalence(self, metric_id: str) -> bool:
        """Whether these groups can be put at one prevalence, and that metric would move."""
        moves = metric_id in METRICS and METRICS[metric_id].follows_prevalence
        return moves and self.everybody.has_both_classes

    def is_reweighted(self, metric_id: str) -> bool:
        return self.follows_prevalence(metric_id) and self.everybody.reweighting is not None

    def if_levelled(self, metric_id: str) -> list[float]:
        """The values alone of `levelled`, for a drag. nan where they would add nothing."""
        whole = self.everybody
        if metric_id not in SPLIT_METRICS or whole.reweighting is not None:
            return [math.nan] * len(self.parts)
        cells = Cells(*np.transpose([group.point[:4] for group in self.analyses]))
        return list(METRICS[metric_id](cells.at(whole.prevalence)))

    @cached_property
    def metrics(self) -> list[str]:
        """Those that can be measured in these groups."""
        table = self.everybody.test.table
        names = Summary(table).ids if table else ()
        of_classes = (m for m in CLASS_METRICS if m.removeprefix(OF_CLASSES) in names)
        return [*of_classes, *(m.id for m in METRICS.values() if self._measurable(m))]

    def _measurable(self, metric: Metric) -> bool:
        whole = self.everybody
        if metric.formula:
            return whole[metric.id].reason not in _NOT_ASKED_FOR
        if metric.of_probabilities:
            return bool(whole.risks and whole.risks.are_probabilities)
        return bool(whole.scores) and whole.shows(metric.id)

    def usual_metric(self, binary: bool) -> str:
        """The advice's, where that is of the positive class and can be measured."""
        if not binary and (table := self.everybody.test.table):
            return OF_CLASSES + Summary(table).recommended
        advice = self.everybody.advice
        usable = advice.metric in self.metrics and not advice.swapped
        return advice.metric if usable else "balanced_accuracy"

    def estimates(self, metric_id: str) -> list[Estimate]:
        if metric_id not in self._estimates:
            self._estimates[metric_id] = [self.estimate(each, metric_id) for each in self.analyses]
        return self._estimates[metric_id]

    def estimate(self, group: Analysis, metric_id: str) -> Estimate:
        """In one of `analyses`, or in `everybody`."""
        if metric_id in CLASS_METRICS:
            return _of_classes(group, metric_id.removeprefix(OF_CLASSES))
        value = self.value(group, metric_id)
        return Estimate(
            value, interval(group, metric_id) if value.defined else NoInterval(Lack.UNDEFINED)
        )

    def value(self, group: Analysis, metric_id: str) -> Value:
        if metric_id in CLASS_METRICS:
            return self.estimate(group, metric_id).value
        # A group of one class cannot be taken to the prevalence at which the others stand.
        stranded = self.everybody.reweighting is not None and not group.has_both_classes
        if stranded and METRICS[metric_id].follows_prevalence:
            absent = Reason.NO_NEGATIVES if group.prevalence else Reason.NO_POSITIVES
            return Value(math.nan, absent)
        return group[metric_id]

    def gaps(self, metric_id: str) -> Gaps:
        if metric_id not in self._gaps:
            metric = scale_of(metric_id)
            groups = zip(self.estimates(metric_id), self.analyses, strict=True)
            found = gaps.between([gaps.widened(*each, metric) for each in groups], metric)
            if metric_id == "roc_auc":
                found = gaps.of_areas(found, self.delong(found)[1])
            self._gaps[metric_id] = found
        return self._gaps[metric_id]

    def uneven(self, metric_ids: Sequence[str]) -> list[str]:
        """Those with a gap that is real even allowing for how many metrics were looked at."""
        least = [self.gaps(each).p_adjusted.min(initial=1) for each in metric_ids]
        return list(compress(metric_ids, holm(np.array(least)) < SIGNIFICANCE))

    def ahead(self, metric_id: str) -> dict[int, list[int]]:
        """For each group that is clearly worse than some others, those others."""
        metric, found = scale_of(metric_id), self.gaps(metric_id)
        ahead: dict[int, list[int]] = {}
        if metric.has_direction:
            first = (found.gap.difference > 0) == metric.more_is_better
            sides = np.where(first, (found.b, found.a), (found.a, found.b))
            for worse, better in sides.T[found.real].tolist():
                ahead.setdefault(worse, []).append(better)
        return ahead

    def widest(self, metric_id: str) -> tuple[int, int] | None:
        """The highest group and the lowest, as measured, of those that have both classes."""
        values = {
            index: group[metric_id].value
            for index, group in enumerate(self.as_measured.analyses)
            if group.has_both_classes and group[metric_id].defined
        }
        order = sorted(values, key=values.__getitem__)
        return (order[-1], order[0]) if len(order) > 1 else None

    def delong(self, pairs: Gaps) -> tuple[Floats, Floats]:
        scores = [group.scores for group in self.analyses if group.scores]
        return gaps.unpaired_delong(scores, pairs.a, pairs.b)

    def _plausible(self, index: int) -> Plausible:
        if index not in self._tables:
            self._tables[index] = Plausible.of(self.analyses[index])
        return self._tables[index]

    def whole_gap(self, metric_id: str, a: int, b: int) -> Estimate:
        """The first group's value minus the second's, as measured."""
        own = self.as_measured
        first, second = (own.estimate(own.analyses[index], metric_id) for index in (a, b))
        gap, limits = recovered(first.ends, second.ends, 0), first.limits
        if isinstance(limits, Interval) and second.testable:
            return Estimate(
                Value(float(gap.difference)),
                limits._replace(low=float(gap.low), high=float(gap.high)),
            )
        return Estimate(Value(float(gap.difference)), NoInterval(Lack.UNSTABLE))

    def causes(self, metric_id: str, a: int, b: int) -> Causes | None:
        """A pair has the same limits whichever way round it is asked for."""
        pair = min(a, b), max(a, b)
        if pair not in self._causes:
            self._causes[pair] = causes(*map(self._plausible, pair))
        found = self._causes[pair].get(metric_id)
        return found.reversed if found and a > b else found

    def spread(self, metric_id: str) -> Spread | None:
        found = np.array([each.value.value for each in self.estimates(metric_id)])
        found = found[np.isfinite(found)]
        if len(found) < 2:
            return None
        return Spread(found.mean(), found.std(ddof=1), found.min(), found.max(), len(found))


def _of_classes(group: Analysis, name: str) -> Estimate:
    scenario, table = group.scenario, group.test.table
    assert table
    known = _OF_TABLES.setdefault(table, {})
    key = name, scenario.interval_method, scenario.area_method
    if key not in known:
        limits = ClassLimits.of(scenario, group.index)
        known[key] = Estimate(Value(limits.summary.value(name)), limits.overall(name))
    return known[key]
