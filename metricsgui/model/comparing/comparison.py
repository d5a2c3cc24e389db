"""Several tests at one prevalence: their values, and which leads are more than chance."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from metricsgui.model.advice import Rule, markedness_flatters, metric_at
from metricsgui.model.analysis import Analysis, analyse
from metricsgui.model.base.caching import cached_property
from metricsgui.model.base.values import Reason, Value
from metricsgui.model.comparing import mcnemar, paired_areas, winners, zones
from metricsgui.model.comparing.duels import Duel, Footing, duels
from metricsgui.model.comparing.gaps import SIGNIFICANCE, holm
from metricsgui.model.comparing.leads import Lead, Leads
from metricsgui.model.comparing.score_gaps import LOSSES
from metricsgui.model.comparing.winners import Criterion, Doubt
from metricsgui.model.metrics import METRICS
from metricsgui.model.scenario import Use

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
_COUNTED = (Footing.TESTED, Footing.MADE_UP)


class Pair(NamedTuple):
    a: int
    b: int
    areas: paired_areas.PairedAreas | None  # None without two scores, or two cases of each class
    calls: mcnemar.PairedCalls


class Standing(NamedTuple):
    """Who leads by one metric, at the prevalence in force."""

    tests: tuple[int, ...] = ()  # the leader, with any that it does not clearly beat
    doubt: Doubt | None = None  # several tests and no doubt is a true tie
    footing: Footing = Footing.TESTED  # or why some of its leads could not be

    @staticmethod
    def too_close(tests: tuple[int, ...]) -> Standing:
        return Standing(tests, Doubt.TOO_CLOSE)

    @property
    def clear(self) -> bool:
        return len(self.tests) == 1

    @property
    def certain(self) -> bool:
        """Chance has been allowed for, or has no part in it."""
        return self.footing in _COUNTED


class Comparison:
    """Every test is taken to the active one's prevalence, wherever it was measured."""

    def __init__(self, analyses: Sequence[Analysis], known: Sequence[Duel] | None = None) -> None:
        """`known` are this scenario's duels, if they are at hand."""
        self._known = known
        self._values: dict[Criterion, list[Value]] = {}
        self._standings: dict[object, Standing] = {}
        self._leads: dict[Criterion, dict[Duel, Lead]] = {}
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

    @cached_property
    def open_thresholds(self) -> list[bool]:
        """For each test, whether it has scores and nobody has settled where to cut them."""
        use = self.scenario.use
        return [bool(test.scores) and use(test) is not Use.DECISION for test in self.scenario.tests]

    @cached_property
    def guide(self) -> Analysis:
        """The test whose advice holds for all: one whose threshold is open, if there is one."""
        uses = [(each.scenario.use(each.test), each) for each in (self.active, *self.analyses)]
        found = (each for use, each in uses if use is not Use.DECISION and each.scores)
        return next(found, self.active)

    @cached_property
    def recommended(self) -> Criterion:
        """One metric for all the tests, which must suit each of them."""
        advice = self.guide.advice
        metric_id, rule = advice.metric, advice.rule
        if advice.once_settled and self.guide.scores:
            if not all(each.scores or each.rankless for each in self.analyses):
                metric_id = metric_at(rule, self.guide, Use.DECISION)
            elif any(v.upper_bound for v in self.values(Criterion(metric_id, advice.swapped))):
                metric_id = "roc_auc"
        if metric_id in ("n_markedness", "mcc") and rule is Rule.BALANCED:
            metric_id = "mcc" if any(map(markedness_flatters, self.analyses)) else "n_markedness"
        return Criterion(metric_id, rule is Rule.RARE_NEGATIVES and metric_id != "roc_auc")

    @cached_property
    def criteria(self) -> list[Criterion]:
        """The rows of the winner map. The recommended one is always among them."""
        return list(filter(self.shows, self.mapped))

    def entrants(self, criterion: Criterion) -> list[Analysis]:
        """Adding two tests' combination must not change how the two are compared."""
        ranks = METRICS[criterion.metric].formula is None
        return [each for each in self.analyses if not (ranks and each.rankless)]

    def shows(self, criterion: Criterion) -> bool:
        """On screen, where yes/no results from a file get no modelled area unasked."""
        wanted = all(each.shows(criterion.metric) for each in self.entrants(criterion))
        return wanted or criterion == self.recommended

    def prints(self, criterion: Criterion) -> bool:
        """In a report for a paper, where typed counts get none either."""
        wanted = all(each.prints(criterion.metric) for each in self.entrants(criterion))
        return wanted or criterion == self.recommended

    @cached_property
    def mapped(self) -> list[Criterion]:
        """Every row that the map could have, as the JSON lists them."""
        chosen = self.recommended
        ids = [*_MAPPED, *(["expected_cost"] if self.scenario.costs else [])]
        if self.scenario.max_fpr:
            ids.insert(ids.index("roc_auc") + 1, "partial_auc")
        ids += [chosen.metric] if chosen.metric not in ids else []
        return [chosen if metric_id == chosen.metric else Criterion(metric_id) for metric_id in ids]

    @cached_property
    def comparable(self) -> list[Criterion]:
        """The metrics that at least two of the tests have, and in which more or less is better."""
        return [
            each
            for each in map(Criterion, (*TABULATED, *LOSSES))
            if METRICS[each.metric].has_direction
            and sum(value.defined for value in self.values(each)) > 1
        ]

    def values(self, criterion: Criterion) -> list[Value]:
        if criterion not in self._values:
            self._values[criterion] = [self._value(each, criterion) for each in self.analyses]
        return self._values[criterion]

    def _value(self, analysis: Analysis, criterion: Criterion) -> Value:
        stranded = analysis.prevalence != self.prevalence  # a lone class cannot be reweighted
        side = criterion.side(analysis)
        if stranded and METRICS[criterion.metric].follows_prevalence:
            absent = Reason.NO_NEGATIVES if side.point.positives else Reason.NO_POSITIVES
            return Value(math.nan, absent)
        return side[criterion.metric]

    @cached_property
    def leads(self) -> Leads:
        return Leads(self.analyses, duels(self.scenario) if self._known is None else self._known)

    def duel(self, a: int, b: int) -> Duel:
        return self.leads.among((a, b))[0]

    def ranked(self, criterion: Criterion) -> list[int]:
        left_out = self.leads.backwards
        values = enumerate(self.values(criterion))
        return [index for index, value in values if value.defined and index not in left_out]

    def footing(self, criterion: Criterion, tests: Sequence[int]) -> Footing:
        """The weakest among the pairs of those tests."""
        found = {duel.footing(METRICS[criterion.metric]) for duel in self.leads.among(tests)}
        return max(found - {Footing.SAME}, key=lambda each: each.value, default=Footing.TESTED)

    def standing(self, criterion: Criterion, without: tuple[int, ...] = ()) -> Standing:
        if (criterion, without) not in self._standings:
            self._standings[criterion, without] = self._standing(criterion, without)
        return self._standings[criterion, without]

    def _standing(self, criterion: Criterion, without: tuple[int, ...]) -> Standing:
        metric, values = METRICS[criterion.metric], self.values(criterion)
        ranked = self.ranked(criterion)
        running = [index for index in ranked if index not in without]
        if len(running) < 2 or not metric.has_direction:
            return Standing()
        if any(values[index].upper_bound for index in ranked):
            return Standing(doubt=Doubt.ONLY_A_BOUND)
        merits = metric.merit(np.array([[each.value] for each in values]))
        bits, close = self.leads.contenders(criterion, ranked, merits, None, without)
        doubt = Doubt.TOO_CLOSE if close[0] else None
        return Standing(zones.tests_of(int(bits[0])), doubt, self.footing(criterion, running))

    def learn_from(self, criterion: Criterion, strip: winners.Strip) -> None:
        """Take the standing from this criterion's strip where that is sure to agree: it is quicker.

        A strip knows nothing of a measured prevalence's own doubt, and its edges are approximate.
        Where it is too close to tell, it lists those in the running anywhere in that zone.
        """
        share, metric = self.prevalence, METRICS[criterion.metric]
        if (criterion, ()) in self._standings or not self.active.has_both_classes:
            return
        here = next(each for each in strip.stretches if share <= each.high)
        if metric.follows_prevalence:
            room = min(share - here.low, here.high - share)
            near_an_edge = room <= max(0.01 * share * (1 - share), 1e-6)
            if near_an_edge or (self.active.reweighting is None and here.doubt is None):
                return
        unranked = strip.unranked + self.leads.backwards
        footing = self.footing(
            criterion, [i for i in range(len(self.analyses)) if i not in unranked]
        )
        self._standings[criterion, ()] = Standing(here.winners, here.doubt, footing)

    def strip(self, criterion: Criterion) -> winners.Strip:
        return zones.strip(self.leads, criterion)

    def depends_on(self, criterion: Criterion) -> object:
        """Equal for as long as the strip stays the same, so that a drag can keep it."""
        metric, scenario = METRICS[criterion.metric], self.scenario
        footings = [duel.footing(metric) for duel in self.leads.duels]
        if metric.formula is None:
            rankings = [each.ranking for each in self.analyses]
            return footings, scenario.area_method, scenario.max_fpr, rankings
        return footings, scenario.tests, scenario.costs, scenario.beta

    def lead(self, criterion: Criterion, duel: Duel) -> Lead | None:
        """None where it cannot be tested, or where a value is undefined or only a bound."""
        if criterion not in self._leads:
            metric, values = METRICS[criterion.metric], self.values(criterion)
            usable = [i for i, each in enumerate(values) if each.defined and not each.upper_bound]
            if metric.formula is None:
                usable = [index for index in usable if math.isfinite(values[index].value)]
            found = [d for d in self.leads.among(usable) if d.footing(metric) in _COUNTED]
            ranked = self.leads.among(self.ranked(criterion))
            # A marker that runs backwards gets its intervals, but is no part of the family.
            self._leads[criterion] = {
                each: lead
                for family in (
                    [d for d in found if d in ranked],
                    [d for d in found if d not in ranked],
                )
                for each, lead in zip(family, self.leads.here(criterion, family), strict=True)
            }
        return self._leads[criterion].get(duel)

    def fewer_mistakes(self, duel: Duel) -> tuple[float, int | None]:
        """McNemar's test over all the cases: its adjusted p, and the better test if any."""
        splits = {each: each.calls.overall for each in self.leads.duels if each.calls}
        adjusted = holm(np.array([split.p for split in splits.values()]))
        p, split = float(adjusted[list(splits).index(duel)]), splits[duel]
        # With weights the classes' effective cases are on different scales, and do not add up.
        weighted = self.analyses[duel.a].weighted
        if duel.chosen or weighted or {duel.a, duel.b} & {*self.leads.backwards}:
            return math.nan, None
        better = duel.a if split.only_a > split.only_b else duel.b
        return p, better if p < SIGNIFICANCE else None

    def pairs(self) -> list[Pair]:
        """The classical tests, unadjusted, of those that share cases."""
        return [Pair(d.a, d.b, d.areas, d.calls) for d in self.leads.duels if d.calls]
