"""Two tests used together: in series, where both must be positive, or in parallel, where either.

They are counted row by row where the tests share cases. Otherwise their mistakes are taken to be
independent within each class.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum
from typing import NamedTuple

import numpy as np

from metricsgui.model.analysis import Analysis, analyse, analyse_each
from metricsgui.model.base.caching import cached_property
from metricsgui.model.classifier import Classifier
from metricsgui.model.combination import Combination
from metricsgui.model.comparing.duels import RATES, Duel
from metricsgui.model.evidence.cases import Calls
from metricsgui.model.evidence.rates import Rates
from metricsgui.model.scenario import Scenario
from metricsgui.model.studies.choosing.chosen import corrected_rates
from metricsgui.model.studies.second_test import Joint, independent


class Mode(Enum):
    SERIES = "series"
    PARALLEL = "parallel"


class Agreement(NamedTuple):
    """The cases of one class, by which tests call them positive."""

    both: int
    only_a: int
    only_b: int
    neither: int


def _parts(test: Classifier) -> tuple[str, ...]:
    return test.combination.parts if test.combination else (test.name,)


class Pairing:
    """It may read every row, once. No prevalence enters it, so it lasts as long as its duel."""

    def __init__(self, duel: Duel, analyses: Sequence[Analysis]) -> None:
        self.duel, self.counted = duel, duel.paired
        self._analyses = analyses[duel.a], analyses[duel.b]

    @property
    def related(self) -> bool:
        """One test twice, or a test and a combination that holds it."""
        first, second = self.duel.tests
        return first.binary is second.binary or bool({*_parts(first)} & {*_parts(second)})

    @property
    def possible(self) -> bool:
        complete = all(each.has_both_classes for each in self._analyses)
        return self.counted or (complete and not self.related)

    @cached_property
    def combined(self) -> dict[Mode, Classifier]:
        first, second = map(_parts, self.duel.tests)
        made_of = Combination(
            (*dict.fromkeys(first + second),),
            self._optimism(),
            tuple(test.name for test in self.duel.tests),
            tuple(test.cut if test.scores else None for test in self.duel.tests),
        )
        return {
            mode: Classifier(
                evidence, own=True, combination=replace(made_of, in_series=mode is Mode.SERIES)
            )
            for mode, evidence in (self._counted() if self.counted else self._assumed()).items()
        }

    def _counted(self) -> dict[Mode, Calls | Rates]:
        a, b = (side.calls for side in self.duel.sides)
        assert a and b
        return {
            Mode.SERIES: Calls(a.cases, a.called & b.called),
            Mode.PARALLEL: Calls(a.cases, a.called | b.called),
        }

    def _assumed(self) -> dict[Mode, Calls | Rates]:
        return {mode: Rates(*(each.share for each in self.rates(mode))) for mode in Mode}

    def rates(self, mode: Mode) -> list[Joint]:
        """Sensitivity and specificity under independence, each with its bounds without it."""
        found = []
        for rate, needs_both in zip(RATES, (Mode.SERIES, Mode.PARALLEL), strict=True):
            a, b = (each[rate].value for each in self._analyses)
            wrong = independent(1 - a, 1 - b)
            either = Joint(1 - wrong.share, 1 - wrong.most, 1 - wrong.least)
            found.append(independent(a, b) if mode is needs_both else either)
        return found

    def _optimism(self) -> tuple[float, float] | None:
        """The sum of the two tests' own, which is about the most that it can be."""
        gains = [
            np.subtract([each[rate].value for rate in RATES], corrected).clip(0)
            for each in self._analyses
            if self.counted and (corrected := corrected_rates(each))
        ]
        if not gains:
            return None
        se, sp = np.minimum(sum(gains), 1).tolist()
        return se, sp

    @cached_property
    def table(self) -> tuple[Agreement, Agreement]:
        """Among the positives and among the negatives. Only where `counted`; never weighted."""
        a, b, both = (test.measured[1] for test in (*self.duel.sides, self.combined[Mode.SERIES]))
        assert a and b and both
        ill, well = (
            Agreement(shared, mine - shared, theirs - shared, total - mine - theirs + shared)
            for shared, mine, theirs, total in (
                (both.tp, a.tp, b.tp, a.positives),
                (both.fp, a.fp, b.fp, a.negatives),
            )
        )
        return ill, well


class Together:
    """A pairing at a prevalence: the one that was set, or else that of the cases counted."""

    def __init__(self, pairing: Pairing, active: Analysis) -> None:
        self.pairing, self.active, said = pairing, active, active.scenario
        self._setting = Scenario(
            (active.test,),
            positive=said.positive,
            negative=said.negative,
            prevalence=said.prevalence if pairing.counted else active.prevalence,
            prevalence_known=said.prevalence_known,
            costs=said.costs,
            beta=said.beta,
            interval_method=said.interval_method,
            population=said.population,
        )
        self.sides = [self._analysed(test) for test in pairing.duel.sides]
        self.combined = {mode: self._analysed(test) for mode, test in pairing.combined.items()}
        self.prevalence = self.combined[Mode.SERIES].prevalence

    def _analysed(self, test: Classifier) -> Analysis:
        return analyse(replace(self._setting, tests=(test,)))

    def retested(self, mode: Mode, first: int) -> tuple[float, float]:
        """How many need the other test when that side goes first, and out of how many."""
        tp, fn, fp, tn = map(float, self.sides[first].shown[:4])
        return tp + fp if mode is Mode.SERIES else fn + tn, tp + fn + fp + tn


def as_a_test(scenario: Scenario, a: int, b: int, mode: Mode) -> Classifier:
    """On all the rows, though only a group of them may be in view. It reads every row."""
    whole = scenario.viewing(None)
    made = Pairing(Duel(whole, a, b), analyse_each(whole)).combined[mode]
    return made.within(scenario.tests[a].view)
