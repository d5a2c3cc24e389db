"""Everything the user has said, frozen. Undo, documents, examples and lessons hold these."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Any

from metricsgui.model.base.messages import InputError, Phrase
from metricsgui.model.classifier import Classifier, Evidence
from metricsgui.model.decision_rule import Threshold
from metricsgui.model.evidence.dataset import Dataset
from metricsgui.model.evidence.multiclass import Multiclass
from metricsgui.model.source import Source

MAX_TESTS = 6
MAX_KEPT_COLUMNS = 50
INTERVAL_METHODS = ("wilson", "exact")
AREA_METHODS = ("robust", "delong")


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
    area_method: str = "robust"
    population: int | None = None  # the N of "per N cases"; None suits it to the prevalence
    source: Source = field(default_factory=Source)
    kept_columns: tuple[str, ...] = ()  # the table's other columns that a document should hold

    def __post_init__(self) -> None:
        if not 0 <= self.active < len(self.tests) <= MAX_TESTS:
            raise InputError("Between one and {most} tests can be open at once.", most=MAX_TESTS)
        if self.prevalence is not None and not 0 <= self.prevalence <= 1:
            raise InputError("The prevalence must be between 0 and 100 %.")
        if not 1e-6 <= self.beta <= 1e6:
            raise InputError("β must be above zero, and at most a million.")
        if self.interval_method not in INTERVAL_METHODS:
            raise InputError("The interval method must be wilson or exact.")
        if self.area_method not in AREA_METHODS:
            raise InputError("The interval method for areas must be robust or delong.")
        if self.population is not None and not 1 <= self.population <= 10**12:
            raise InputError("The population must be between 1 and 10¹² cases.")
        if len(self.kept_columns) > MAX_KEPT_COLUMNS:
            raise InputError(
                "A document can keep up to {most} other columns.", most=MAX_KEPT_COLUMNS
            )

    @staticmethod
    def of(evidence: Evidence, threshold: float | None = None, **answers: Any) -> Scenario:
        rule = None if threshold is None else Threshold(threshold)
        return Scenario((Classifier(evidence, rule=rule),), **answers)

    @property
    def test(self) -> Classifier:
        return self.tests[self.active]

    @property
    def multiclass(self) -> Multiclass | None:
        """The active test's table, when it is one class against the rest."""
        return self.test.table

    @property
    def counts_only(self) -> bool:
        """The active test is four counts, with no scores or table of classes behind them."""
        return not (self.test.scores or self.test.table) and self.test.measured[1] is not None

    @property
    def datasets(self) -> list[Dataset]:
        selections = (test.rows for test in self.tests)
        return list(dict.fromkeys(each.dataset for each in selections if each))

    @property
    def holds_rows(self) -> bool:
        """Then it may be huge."""
        return bool(self.datasets)

    def with_only(self, test: Classifier, source: Source) -> Scenario:
        """The class names and the answers stay: they describe the place, not the test."""
        return replace(self, tests=(test,), active=0, source=source)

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
            test.prepare()
        for dataset in self.datasets:  # now, since the table may have changed by the next save
            dataset.kept(self.kept_columns)
        return self
