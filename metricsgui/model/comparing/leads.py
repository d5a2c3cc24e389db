"""The one test of a lead, which the map, the stars, the sentences and the advice all follow.

For one metric at one prevalence, each pair of tests has a p-value, and Holm's method allows for
the number of pairs. A test wins if its lead over each of the others is clear. Where the order
can change with the prevalence, a search of the whole strip would find a lead by luck, so the pair
must also differ somewhere along it.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from metricsgui.model.analysis import Analysis
from metricsgui.model.base.caching import cached_property
from metricsgui.model.base.confusion import Floats, expit, logit
from metricsgui.model.base.normal import Z95
from metricsgui.model.comparing import cell_gaps
from metricsgui.model.comparing.area_gaps import runs_backwards
from metricsgui.model.comparing.duels import COMPLEMENTS, RATES, Duel, Footing
from metricsgui.model.comparing.gaps import SIGNIFICANCE, Gap, best_blend, holm, somewhere_p
from metricsgui.model.comparing.winners import Criterion, differ
from metricsgui.model.metrics import METRICS

_ONE_ORDER = ("ppv", "npv")  # a likelihood ratio ranks the tests, at every prevalence alike


class Lead(NamedTuple):
    """Of one pair, by one metric, at the prevalence in force."""

    gap: Gap
    p_adjusted: float
    better: int | None  # None when it is too close to tell, or when one of them runs backwards
    bounded: bool  # the difference and its limits are all finite
    one_of_many: bool = True  # if not, its p allows only for looking at every prevalence


class Leads:
    """The analyses must all be at one prevalence."""

    def __init__(self, analyses: Sequence[Analysis], duels: Sequence[Duel]) -> None:
        self.analyses, self.duels = analyses, duels
        self.active = analyses[analyses[0].scenario.active]
        self._rates: dict[tuple[Duel, ...], list[Gap]] = {}

    @cached_property
    def backwards(self) -> tuple[int, ...]:
        """The tests that want flipping. They are not ranked."""
        return tuple(each.index for each in self.analyses if runs_backwards(each.scores))

    def among(self, ranked: Sequence[int]) -> list[Duel]:
        return [duel for duel in self.duels if duel.a in ranked and duel.b in ranked]

    def least_measurable(self, criterion: Criterion, ranked: Sequence[int]) -> float:
        """The share of the criterion's positive class under which some value is only a bound."""
        metric = METRICS[criterion.metric]
        if metric.of_ranking is None or not metric.follows_prevalence:
            return 0.0
        sides = (criterion.side(self.analyses[index]) for index in ranked)
        return max((side.least_measurable_prevalence for side in sides), default=0.0)

    def here(self, criterion: Criterion, duels: Sequence[Duel]) -> list[Lead]:
        if not duels:
            return []
        gap, adjusted = self._judged(criterion, duels, None)
        metric, leads = METRICS[criterion.metric], []
        many = len(duels) > 1 or metric.id in (*RATES, *COMPLEMENTS)
        for row, duel in enumerate(duels):
            own = Gap(*(field[row, 0] for field in gap))
            clear = adjusted[row, 0] < SIGNIFICANCE and not {duel.a, duel.b} & {*self.backwards}
            first_leads = (own.difference > 0) == metric.more_is_better
            better = (duel.a if first_leads else duel.b) if clear else None
            bounded = cell_gaps.is_finite(own)
            leads.append(Lead(own, float(adjusted[row, 0]), better, bounded, many))
        return leads

    def contenders(
        self,
        criterion: Criterion,
        ranked: Sequence[int],
        merits: Floats,
        at: Floats | None,
        barred: Sequence[int] = (),
    ) -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
        """At each prevalence, a bit for the leader and for each test that it does not beat.

        And whether that is for want of evidence, rather than a tie. `merits` has a row for each
        test. With no prevalences, its one column is for the one in force. The `barred` are passed
        over, but still count towards the number of pairs.
        """
        metric, duels = METRICS[criterion.metric], self.among(ranked)
        a, b = np.array([(duel.a, duel.b) for duel in duels]).T
        tested = np.array([duel.footing(metric) is Footing.TESTED for duel in duels])
        decided = differ(merits[a], merits[b])
        if tested.any():
            chosen = [duel for duel, wanted in zip(duels, tested, strict=True) if wanted]
            gap, adjusted = self._judged(criterion, chosen, at)
            # On the rows that two tests share, the other one may be ahead.
            first_leads = (gap.difference > 0) == metric.more_is_better
            agreed = first_leads == (merits[a] > merits[b])[tested]
            decided[tested] &= agreed & (adjusted < SIGNIFICANCE)
        running = [index for index in ranked if index not in barred]
        decided[[duel.a in barred or duel.b in barred for duel in duels]] = True
        leader = np.array(running)[merits[running].argmax(axis=0)]
        a, b = a[:, np.newaxis], b[:, np.newaxis]
        unsettled = ~decided & ((a == leader) | (b == leader))
        bits = np.bitwise_or.reduce(np.where(unsettled, 1 << a | 1 << b, 0)) | 1 << leader
        return bits, unsettled[tested].any(axis=0)

    def _judged(
        self, criterion: Criterion, duels: Sequence[Duel], at: Floats | None
    ) -> tuple[Gap, Floats]:
        """With the adjusted p, which is never under 0.05 beside an interval that holds zero."""
        rate = COMPLEMENTS.get(criterion.metric, criterion.metric)
        if rate in RATES:  # one family, since a verdict on the calls reads both
            found = self._by_rates(duels)
            both = holm(np.vstack([each.p for each in found])).reshape(2, len(duels), 1)
            gap, adjusted = found[RATES.index(rate)], both[RATES.index(rate)]
            return (gap if rate == criterion.metric else gap.reversed), adjusted
        gap = self._gaps(criterion, duels, at) if at is not None else self._now(criterion, duels)
        if criterion.metric == "roc_auc":
            return gap, np.maximum(holm(gap.p), gap.implied_p)
        metric = METRICS[criterion.metric]
        if metric.formula and metric.follows_prevalence and metric.id not in _ONE_ORDER:
            # A chosen cut-off's doubt moves Se and Sp against each other, so no blend shows it.
            chosen = np.array([[duel.chosen] for duel in duels])
            best = np.where(chosen, gap.z, best_blend(*self._by_rates(duels)))
            return gap, holm(np.maximum(gap.p, somewhere_p(best)))
        return gap, holm(gap.p)

    def _by_rates(self, duels: Sequence[Duel]) -> list[Gap]:
        """The gaps in Se and in Sp. A lead at any prevalence is a blend of the two."""
        if (key := tuple(duels)) not in self._rates:
            self._rates[key] = [self._rate_gaps(rate, duels) for rate in RATES]
        return self._rates[key]

    def _rate_gaps(self, rate: str, duels: Sequence[Duel]) -> Gap:
        rows = np.empty((4, len(duels), 1))
        if not all(rate in duel.rate_gaps for duel in duels):
            rows[:] = self._gaps(Criterion(rate), duels, np.array([0.5]))
        for row, duel in enumerate(duels):
            if rate in duel.rate_gaps:
                rows[:, row, 0] = duel.rate_gaps[rate]
            if (gap := rows[0, row, 0]) and duel.nested:  # the looser one cannot find fewer
                towards_zero = 1 if gap > 0 else 2
                rows[towards_zero, row] = np.minimum(rows[towards_zero, row], abs(gap))
                rows[3, row] = 0
        return Gap(*rows)

    def _now(self, criterion: Criterion, duels: Sequence[Duel]) -> Gap:
        """A prevalence that was measured, rather than set, is uncertain too."""
        share, (m, n) = self.active.prevalence, self.active.test.sizes
        measured = self.active.reweighting is None and m and n
        if not (measured and METRICS[criterion.metric].follows_prevalence):
            return self._gaps(criterion, duels, np.array([share]))
        ends = expit(logit(share) + Z95 * np.sqrt(1 / m + 1 / n) * np.array([-1, 1]))
        difference, below, above, p = self._gaps(criterion, duels, np.append(share, ends))
        shifts = difference - difference[:, :1]
        wider = Gap.of(
            difference[:, :1],
            np.hypot(below[:, :1], shifts.min(axis=1, keepdims=True)),
            np.hypot(above[:, :1], shifts.max(axis=1, keepdims=True)),
        )
        return wider._replace(p=np.maximum(wider.p, p[:, :1]))

    def _gaps(self, criterion: Criterion, duels: Sequence[Duel], at: Floats) -> Gap:
        metric = METRICS[criterion.metric]
        if metric.formula:
            rates = np.array([duel.variations for duel in duels])
            correlations = np.array([duel.correlations for duel in duels])
            parameters = criterion.side(self.active).parameters
            return cell_gaps.gaps(metric, parameters, rates, correlations, at, criterion.swapped)
        rows = np.empty((4, len(duels), len(at)))
        for row, duel in enumerate(duels):
            rows[:, row] = np.reshape(duel.score_gap(metric.id, at, criterion.swapped), (4, -1))
        return Gap(*rows)
