"""Everything the user has said, frozen. Undo, documents, examples and lessons hold these."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from enum import Enum
from typing import Any

from metricsgui.model.base.confusion import Matrix
from metricsgui.model.base.messages import InputError, Notice, Phrase
from metricsgui.model.evidence import binormal, calibration, delong
from metricsgui.model.evidence.multiclass import Multiclass
from metricsgui.model.evidence.ranking import Ranking
from metricsgui.model.evidence.scores import Scores
from metricsgui.model.metrics.thresholds import first_threshold

MAX_TESTS = 6
INTERVAL_METHODS = ("wilson", "exact")


class Priority(Enum):
    NONE = "none"
    CATCH_ALL = "catch-all"
    TRUST_POSITIVES = "trust-positives"
    SPARE_NEGATIVES = "spare-negatives"


@dataclass(frozen=True)
class Costs:
    """Of one false negative and one false positive, in any one unit."""

    fn: float
    fp: float

    def __post_init__(self) -> None:
        if not (1e-12 <= self.fn <= 1e15 and 1e-12 <= self.fp <= 1e15):
            raise InputError("Each cost must be above zero, and at most 10¹⁵.")


@dataclass(frozen=True)
class Classifier:
    """One test: what was observed, and where its sliders stand."""

    evidence: Matrix | Scores
    name: str = Phrase("Test")
    threshold: float | None = None  # None: as typed, or the first threshold of real scores
    what_if: tuple[float, float] | None = None  # an imagined (Se, Sp), for a typed matrix
    own: bool = False  # the user typed or pasted it, so the scenario's source is not its source

    def __post_init__(self) -> None:
        if self.threshold is not None and math.isnan(self.threshold):
            raise InputError("The threshold must be a number.")
        if self.what_if and not all(0 <= rate <= 1 for rate in self.what_if):
            raise InputError("Sensitivity and specificity must be between 0 and 100 %.")

    @property
    def ranking(self) -> Ranking | None:
        """The real scores, or the two-normal model. None for a matrix with an empty class."""
        if isinstance(self.evidence, Scores):
            return self.evidence
        return binormal.fit(self.evidence, self.what_if)

    @property
    def cut(self) -> float | None:
        """The threshold in force."""
        if isinstance(self.evidence, Scores):
            return first_threshold(self.evidence) if self.threshold is None else self.threshold
        model = binormal.fit(self.evidence, self.what_if)
        if model is None:
            return None
        return model.anchor if self.threshold is None else self.threshold

    @property
    def swapped(self) -> Classifier:
        """The same calls on the same cases, with the other class named positive."""
        threshold, ranking, cut = self.threshold, self.ranking, self.cut
        if isinstance(ranking, Scores) and cut is not None:
            # Cases at the threshold keep their call, so the cut must not rest on one of them.
            looser = ranking.next_score(cut, -1)
            threshold = looser if ranking.next_score(looser, 1) == cut else cut
        elif isinstance(ranking, binormal.Binormal) and threshold is not None:
            threshold = ranking.separation - threshold
        what_if = self.what_if and (self.what_if[1], self.what_if[0])
        return replace(self, evidence=self.evidence.swapped, threshold=threshold, what_if=what_if)


@dataclass(frozen=True)
class Source:
    """Where the evidence came from."""

    title: str = ""  # a file's name without its folder, or an example's
    illustrative: bool = False  # made-up numbers
    rows_used: int | None = None
    rows_skipped: int = 0
    notes: tuple[Notice, ...] = ()


@dataclass(frozen=True)
class Scenario:
    tests: tuple[Classifier, ...]
    active: int = 0  # the test that the matrix, the sliders and the advice describe
    positive: str = Phrase("Positive")
    negative: str = Phrase("Negative")
    prevalence: float | None = None  # None: as measured
    prevalence_known: bool = True
    priority: Priority = Priority.NONE
    threshold_open: bool = False
    costs: Costs | None = None
    beta: float = 2.0
    interval_method: str = "wilson"
    population: int | None = None  # the N of "per N cases"; None suits it to the prevalence
    source: Source = Source()
    multiclass: Multiclass | None = None  # then the active test is one class against the rest

    def __post_init__(self) -> None:
        if not 0 <= self.active < len(self.tests) <= MAX_TESTS:
            raise InputError("Between one and {most} tests can be open at once.", most=MAX_TESTS)
        if self.prevalence is not None and not 0 <= self.prevalence <= 1:
            raise InputError("The prevalence must be between 0 and 100 %.")
        if not 1e-6 <= self.beta <= 1e6:
            raise InputError("β must be above zero, and at most a million.")
        if self.interval_method not in INTERVAL_METHODS:
            raise InputError("The interval method must be wilson or exact.")
        if self.population is not None and not 1 <= self.population <= 10**12:
            raise InputError("The population must be between 1 and 10¹² cases.")

    @staticmethod
    def of(evidence: Matrix | Scores, threshold: float | None = None, **answers: Any) -> Scenario:
        return Scenario((Classifier(evidence, threshold=threshold),), **answers)

    @property
    def test(self) -> Classifier:
        return self.tests[self.active]

    @property
    def counts_only(self) -> bool:
        """The active test is four counts, with no scores or table of classes behind them."""
        return isinstance(self.test.evidence, Matrix) and self.multiclass is None

    @property
    def holds_rows(self) -> bool:
        """Then it may be huge."""
        return not all(isinstance(test.evidence, Matrix) for test in self.tests)

    def with_only(self, test: Classifier, source: Source) -> Scenario:
        """The class names and the answers stay: they describe the place, not the test."""
        return replace(self, tests=(test,), active=0, source=source, multiclass=None)

    def with_test(self, **changes: Any) -> Scenario:
        """With those fields of the active test changed."""
        tests = list(self.tests)
        tests[self.active] = replace(self.test, **changes)
        return replace(self, tests=tuple(tests))

    @property
    def swapped(self) -> Scenario:
        """The other class as positive. What was said about each kind of mistake goes with it."""
        mirrored = {
            Priority.CATCH_ALL: Priority.SPARE_NEGATIVES,
            Priority.SPARE_NEGATIVES: Priority.CATCH_ALL,
        }
        return replace(
            self,
            tests=tuple(test.swapped for test in self.tests),
            positive=self.negative,
            negative=self.positive,
            prevalence=None if self.prevalence is None else round(1 - self.prevalence, 15),
            priority=mirrored.get(self.priority, self.priority),
            costs=self.costs and Costs(self.costs.fp, self.costs.fn),
        )

    def prepare(self) -> Scenario:
        """Do now, perhaps on a worker thread, the work that grows with the data."""
        for test in self.tests:
            if isinstance(test.evidence, Scores):
                test.evidence.prepare()
                first_threshold(test.evidence)
                delong.variance(test.evidence)
                if test.evidence.are_probabilities:
                    calibration.bins(test.evidence, None)
                    calibration.brier(test.evidence, None)
        return self
