"""Two tests face to face, on the cases that they share if any. No prevalence enters here."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import Enum, auto
from itertools import combinations
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import numpy as np

from metricsgui.model.base.caching import cached_property
from metricsgui.model.base.confusion import Floats
from metricsgui.model.classifier import Classifier
from metricsgui.model.comparing import area_gaps, cell_gaps, mcnemar, paired_areas, partial_gaps
from metricsgui.model.comparing.gaps import Gap, recovered
from metricsgui.model.comparing.score_gaps import LOSSES, LossSpread, PrecisionSpread
from metricsgui.model.evidence.cases import on_shared_rows
from metricsgui.model.evidence.per_scores import per_scores
from metricsgui.model.evidence.scores import Scores
from metricsgui.model.metrics import Metric
from metricsgui.model.scenario import Scenario

_Result = TypeVar("_Result")
RATES = ("sensitivity", "specificity")
COMPLEMENTS = {"fnr": "sensitivity", "fpr": "specificity"}


class Footing(Enum):
    """Whether a lead can be tested. If not, the values are ranked as they stand."""

    TESTED = auto()
    SAME = auto()  # one test twice, so that the tie is a true one
    MADE_UP = auto()  # an example's numbers are no sample of anything
    MODELLED = auto()
    NO_COUNTS = auto()
    PENDING = auto()  # the rows have yet to be read


class Duel:
    """Anything but `footing` and `paired` may read every row, the first time that it is asked."""

    def __init__(self, scenario: Scenario, a: int, b: int) -> None:
        self.a, self.b, self.pending = a, b, False
        self.tests = first, second = scenario.tests[a], scenario.tests[b]
        self.area_method, self.max_fpr = scenario.area_method, scenario.max_fpr
        self.made_up = scenario.source.illustrative and not (first.own and second.own)
        self.modelled = any(test.model and test.moved for test in self.tests)
        self.scored = bool(first.scores and second.scores)
        self.same_scores = self.scored and first.scores is second.scores
        self.chosen_for = [each for each in (a, b) if cell_gaps.chosen_here(scenario.tests[each])]
        self.chosen = bool(self.chosen_for)
        self.paired = bool(
            first.cases and second.cases and not self.modelled
            and first.cases.overlaps(second.cases)
        )  # fmt: skip

    @property
    def key(self) -> object:
        return self.a, self.b, self.tests, self.area_method, self.max_fpr, self.made_up

    @property
    def rows_to_read(self) -> int:
        reads = not self.same_scores and (self.paired or self.scored)
        return max(len(test.rows or ()) for test in self.tests) if reads else 0

    def footing(self, metric: Metric) -> Footing:
        footing = self._footings[metric.formula is None]
        return Footing.PENDING if self.pending and footing is Footing.TESTED else footing

    @cached_property
    def _footings(self) -> tuple[Footing, Footing]:
        return self._footing(by_scores=False), self._footing(by_scores=True)

    def _footing(self, by_scores: bool) -> Footing:
        first, second = self.tests
        one_test = first.binary is second.binary and not self.modelled
        if one_test and (by_scores or first.measured[1] == second.measured[1]):
            return Footing.SAME
        if any(test.measured[1] is None or test.is_scaled for test in self.tests):
            return Footing.NO_COUNTS
        if self.modelled or (by_scores and not self.scored):
            return Footing.MODELLED
        return Footing.MADE_UP if self.made_up else Footing.TESTED

    def method(self, metric_id: str) -> str:
        """Of the interval for the difference, as the JSON names it."""
        if metric_id == "roc_auc":
            return "delong" if self.area_method == "delong" else "mover"
        if metric_id in LOSSES:
            return "t"
        if metric_id in ("pr_auc", "partial_auc"):
            return "mover_influence"
        if self.chosen:
            return "mover_chosen_threshold"
        if metric_id in (*RATES, *COMPLEMENTS):
            return "tango" if self.paired else "newcombe"
        return "mover"

    @cached_property
    def sides(self) -> tuple[Classifier, Classifier]:
        """The tests on the rows that both have, each at its own threshold."""
        first, second = self.tests
        if not self.paired or first.rows is second.rows:
            return self.tests
        mine, theirs = first.scores, second.scores
        shared: Any = (
            _kept(mine, theirs, on_shared_rows)
            if mine and theirs
            else on_shared_rows(first.binary, second.binary)
        )
        one, other = (
            replace(
                test,
                evidence=part,
                view=None,
                correction=None,
                rule=test.rule_in_force if test.scores else None,
            )
            for test, part in zip(self.tests, shared, strict=True)
        )
        return one, other

    @cached_property
    def _joint(self) -> mcnemar.Paired:
        return mcnemar.of_tests(*self.sides)

    @property
    def calls(self) -> mcnemar.PairedCalls | None:
        return self._joint.calls if self.paired else None

    @cached_property
    def nested(self) -> bool:
        """One's positives are all among the other's, so the direction of a gap is certain."""
        if self.same_scores:
            return True
        if not (_holds(*self.tests) or _holds(*self.tests[::-1])) or self.calls is None:
            return False
        # A part that has since been flipped keeps its name and its cut-off.
        found, cleared = self.calls
        return not (found.only_a + cleared.only_b and found.only_b + cleared.only_a)

    @cached_property
    def variations(self) -> Floats:
        return np.array([cell_gaps.variations(test) for test in self.sides])

    @cached_property
    def correlations(self) -> Floats:
        if self.calls is None:
            return np.zeros(2)
        by_class = self.calls, self.variations[0, 0].tolist(), self._joint.sizes
        return np.array([*map(cell_gaps.correlation, *by_class)])

    @cached_property
    def rate_gaps(self) -> dict[str, Gap]:
        """Tango's and McNemar's, for paired calls at cut-offs that these cases did not choose."""
        if self.calls is None or self.chosen:
            return {}
        found = {}
        for rate, split, cases in zip(RATES, *self._joint, strict=True):
            if cases:
                gap = float(np.subtract(*self.variations[:, 0, RATES.index(rate)]))
                low, high = split.tango(max(cases, split.total))  # weighted counts are rounded
                found[rate] = Gap.of(gap, max(gap - low, 0), max(high - gap, 0), split.p)
        return found

    def p_if_fixed(self, rate: str) -> float:
        """Of the gap in Se or Sp, had these cut-offs been fixed before the cases were seen."""
        column = RATES.index(rate)
        first, second = self.variations[:, [0, 1 + 2 * column, 2 + 2 * column], column]
        p = float(recovered(first, second, self.correlations[column]).p)
        return max(p, self.calls[column].p) if self.calls else p

    @property
    def scores(self) -> tuple[Scores, Scores] | None:
        """None unless both have scores, with two cases of each class."""
        if not self.scored:
            return None
        first, second = (test.scores for test in self.sides)
        assert first and second
        return (first, second) if min(*first.cases.sizes, *second.cases.sizes) >= 2 else None

    @cached_property
    def _risks(self) -> tuple[Scores, Scores] | None:
        """As `scores`, but where a correction was fitted to these cases, cross-validated."""
        mine, theirs = (test.risks for test in self.tests)
        if not (self.scores and mine and theirs and any(t.cross_validates for t in self.tests)):
            return self.scores
        return _kept(mine, theirs, on_shared_rows) if self.paired else (mine, theirs)

    @property
    def areas(self) -> paired_areas.PairedAreas | None:
        """Plain DeLong."""
        return paired_areas.paired(*self.scores) if self.paired and self.scores else None

    def score_gap(self, metric_id: str, prevalences: Floats, swapped: bool = False) -> Gap:
        """In a metric that needs no threshold. It has no interval where a class is too small."""
        both = self._risks if metric_id in LOSSES else self.scores
        if both is None:
            return Gap.of(np.nan, np.nan, np.nan)
        a, b = both
        if swapped:
            a, b, prevalences = a.swapped, b.swapped, 1 - prevalences
        if metric_id == "roc_auc":
            return _kept(a, b, area_gaps.gap, self.paired, self.area_method)
        if metric_id == "partial_auc":
            return _kept(a, b, partial_gaps.gap, self.paired, self.max_fpr)
        if metric_id in LOSSES:
            return _kept(a, b, LossSpread.of, self.paired, metric_id).gap(prevalences)
        spread = _kept(a, b, PrecisionSpread.of, self.paired)
        latest = _kept(a, b, _latest_gap, self.paired)
        found = latest.get(key := prevalences.tobytes())
        if found is None:
            found = spread.gap(a, b, prevalences)
            latest.clear()
            latest[key] = found
        return found

    def prepare(self) -> None:
        """Do now, perhaps on a worker thread, the work that grows with the data."""
        _ = self.correlations, self.rate_gaps
        if self.scores and not self.same_scores:
            half = np.array([0.5])
            for metric_id, swapped in (("roc_auc", False), ("pr_auc", False), ("pr_auc", True)):
                self.score_gap(metric_id, half, swapped)
            if self.max_fpr:
                self.score_gap("partial_auc", half)


def duels(scenario: Scenario, known: Sequence[Duel] = (), at_once: bool = True) -> list[Duel]:
    """One for each pair of tests. Unless `at_once`, a new one that must read rows is pending."""
    found = []
    for a, b in combinations(range(len(scenario.tests)), 2):
        fresh = Duel(scenario, a, b)
        fresh.pending = bool(fresh.rows_to_read and not at_once)
        found.append(next((old for old in known if old.key == fresh.key), fresh))
    return found


def _holds(whole: Classifier, part: Classifier) -> bool:
    made = whole.combination
    side = part.name, part.cut if part.scores else None
    return made is not None and side in zip(made.sides, made.cuts, strict=False)


def _latest_gap(_a: Scores, _b: Scores, _paired: bool) -> dict[bytes, Gap]:
    """In PR-AUC, by its prevalences: each step of a threshold asks for the same one."""
    return {}


def _kept(a: Scores, b: Scores, compute: Callable[..., _Result], *more: object) -> _Result:
    """For as long as both sets of scores live, whatever the thresholds do."""
    results = _by_rival(a).setdefault(b, {})
    if (compute, more) not in results:
        results[compute, more] = compute(a, b, *more)
    found: _Result = results[compute, more]
    return found


@per_scores
def _by_rival(_scores: Scores) -> WeakKeyDictionary[Scores, dict[object, Any]]:
    return WeakKeyDictionary()
