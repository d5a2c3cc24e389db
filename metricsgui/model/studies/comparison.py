"""Several tests at one prevalence, and the paired tests of those that share their cases."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from metricsgui.model.analysis import Analysis, analyse
from metricsgui.model.base.proportions import newcombe
from metricsgui.model.base.values import Reason, Value
from metricsgui.model.metrics import METRICS
from metricsgui.model.studies import mcnemar, paired_areas, winners
from metricsgui.model.studies.winners import Criterion

SIGNIFICANCE = 0.05

# One of each kind: nMCC ranks tests as MCC does, Jaccard as F1, and Youden as balanced accuracy.
_MAPPED = (
    "sensitivity",
    "specificity",
    "balanced_accuracy",
    "roc_auc",
    "ppv",
    "npv",
    "accuracy",
    "mcc",
    "n_markedness",
    "f1",
    "pr_auc",
)
# Net benefit is left out, since each test would weigh false alarms by a threshold of its own.
TABULATED = tuple(
    m.id for m in METRICS.values() if not m.of_probabilities and m.id != "net_benefit"
)


class Pair(NamedTuple):
    a: int
    b: int
    areas: paired_areas.PairedAreas | None  # None without two scores, or two cases of each class
    calls: mcnemar.PairedCalls


class Gap(NamedTuple):
    metric: str
    difference: float
    low: float
    high: float


class Comparison:
    """Every test is taken to the active one's prevalence, wherever it was measured."""

    def __init__(self, analyses: Sequence[Analysis]) -> None:
        self.scenario = analyses[0].scenario
        self.active = analyses[self.scenario.active]
        self.prevalence = self.active.prevalence
        self.analyses = [
            analysis
            if analysis.prevalence == self.prevalence
            else analyse(replace(self.scenario, prevalence=self.prevalence), index)
            for index, analysis in enumerate(analyses)
        ]

    @property
    def measured_apart(self) -> bool:
        return (
            len({analysis.measured_prevalence for analysis in self.analyses if analysis.observed})
            > 1
        )

    @property
    def recommended(self) -> Criterion:
        return Criterion(self.active.advice.metric, self.active.advice.swapped)

    @cached_property
    def criteria(self) -> list[Criterion]:
        """The rows of the winner map. The recommended one is always among them."""
        chosen = self.recommended
        ids = [*_MAPPED, *(["expected_cost"] if self.scenario.costs else [])]
        ids += [chosen.metric] if chosen.metric not in ids else []
        return [chosen if metric_id == chosen.metric else Criterion(metric_id) for metric_id in ids]

    def values(self, criterion: Criterion) -> list[Value]:
        return [self._value(analysis, criterion) for analysis in self.analyses]

    def _value(self, analysis: Analysis, criterion: Criterion) -> Value:
        stranded = analysis.prevalence != self.prevalence  # a lone class cannot be reweighted
        side = analysis.swapped if criterion.swapped else analysis
        if stranded and METRICS[criterion.metric].follows_prevalence:
            absent = Reason.NO_NEGATIVES if side.point.positives else Reason.NO_POSITIVES
            return Value(math.nan, absent)
        return side[criterion.metric]

    def leaders(self, criterion: Criterion) -> tuple[int, ...]:
        return winners.leaders(criterion.metric, [each.value for each in self.values(criterion)])

    def strip(self, criterion: Criterion) -> winners.Strip:
        return winners.strip(self.analyses, criterion)

    def share_cases(self, a: int, b: int) -> bool:
        """Whether both are measured, on some of the same rows."""
        first, second = self.analyses[a], self.analyses[b]
        mine, theirs = first.test.cases, second.test.cases
        if mine is None or theirs is None or first.modelled or second.modelled:
            return False
        return mine.overlaps(theirs)

    def pair(self, a: int, b: int) -> Pair | None:
        """None unless they share cases. Its cost grows with the data."""
        if not self.share_cases(a, b):
            return None
        first, second = self.analyses[a].test, self.analyses[b].test
        mine, theirs = first.calls, second.calls
        calls = mcnemar.paired(mine, theirs) if mine and theirs else None
        scored = first.scores, second.scores
        areas = paired_areas.paired(scored[0], scored[1]) if scored[0] and scored[1] else None
        return Pair(a, b, areas, calls) if calls else None

    def both_scored(self, pair: Pair) -> bool:
        return all(self.analyses[index].scores for index in (pair.a, pair.b))

    def gaps(self, a: int, b: int) -> list[Gap]:
        """In Se and Sp, for tests that share no cases. Empty unless both are measured."""
        both = self.analyses[a], self.analyses[b]
        if any(each.modelled or not all(each.test.sizes) for each in both):
            return []
        (tp, fn, fp, tn), (tp_b, fn_b, fp_b, tn_b) = (map(float, each.sample[:4]) for each in both)
        return [
            Gap("sensitivity", *newcombe((tp, tp + fn), (tp_b, tp_b + fn_b))),
            Gap("specificity", *newcombe((tn, tn + fp), (tn_b, tn_b + fp_b))),
        ]

    def pairs(self) -> list[Pair]:
        found = (self.pair(a, b) for a, b in combinations(range(len(self.analyses)), 2))
        return [pair for pair in found if pair]


def favoured(pair: Pair, advantage: float, p: float) -> int | None:
    """The better test, given a's advantage over b. None when it is too close to tell."""
    if p >= SIGNIFICANCE:
        return None
    return pair.a if advantage > 0 else pair.b
