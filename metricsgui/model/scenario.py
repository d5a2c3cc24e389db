"""Everything the user has said, frozen. Undo, documents, examples and lessons hold these."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Any

from metricsgui.model.base.messages import InputError, Phrase
from metricsgui.model.base.threads import on_two_threads
from metricsgui.model.classifier import Classifier, Evidence
from metricsgui.model.decision_rule import Basis, Threshold
from metricsgui.model.evidence.dataset import Column, Dataset
from metricsgui.model.evidence.multiclass import Multiclass
from metricsgui.model.evidence.partial_area import partial_area
from metricsgui.model.evidence.subset import Subset
from metricsgui.model.metrics import Parameters
from metricsgui.model.metrics.thresholds import Aim, aimed, plain_aim, starts_at_half
from metricsgui.model.requirement import Requirement
from metricsgui.model.source import Source
from metricsgui.model.study_plan import StudyPlan

MAX_TESTS = 6
MAX_KEPT_COLUMNS = 50
MAX_SEARCH_COLUMNS = 40
FIGURE_WIDTHS = 6, 19  # in centimetres
LONGEST_LABEL = 200
INTERVAL_METHODS = ("wilson", "exact")
AREA_METHODS = ("robust", "delong")
CLINICAL = "clinical"  # a matrix with the truth in its columns
MATRIX_STYLES = ("ml", CLINICAL)


class Priority(Enum):
    NONE = "none"
    CATCH_ALL = "catch-all"
    TRUST_POSITIVES = "trust-positives"
    SPARE_NEGATIVES = "spare-negatives"


class Use(Enum):
    """What is done with a test's result."""

    DECISION = "decision"  # yes or no, at one threshold
    RANKING = "ranking"  # the threshold is open
    RISK = "risk"  # the probability itself is acted on


class Question(Enum):
    """What the advice asks, and assumes until it is told."""

    USE = "use"
    PREVALENCE = "prevalence"
    PRIORITY = "priority"


_ANSWERED_BY = {
    "threshold_open": Question.USE,
    "as_risk": Question.USE,
    "prevalence": Question.PREVALENCE,
    "prevalence_known": Question.PREVALENCE,
    "priority": Question.PRIORITY,
}
OF_THE_TEST = ("bands",)  # answers in the active test's own units, which it keeps
_SHAPE_THE_AIM = {"prevalence", "prevalence_known", "priority", "floor", "costs"}
USUAL_FLOORS = {
    Priority.CATCH_ALL: Aim("sensitivity", 0.95),
    Priority.TRUST_POSITIVES: Aim("ppv", 0.9),
    Priority.SPARE_NEGATIVES: Aim("specificity", 0.95),
}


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
    floor: float | None = None  # for the rate that the worse mistake lowers; None: the usual one
    threshold_open: bool = False
    as_risk: bool = False
    answered: frozenset[Question] = frozenset()  # tells an answer from the same default
    costs: Costs | None = None
    show_model: bool = False  # a request for the modelled curves and areas, wherever they apply
    beta: float = 2.0
    recalibrate: str | None = None  # the method; `recalibrating.caught_up` gives it to the tests
    max_fpr: float | None = None  # where the partial area ends
    grey_zone: tuple[float, float] | None = None  # its floors on sensitivity and specificity
    interval_method: str = "wilson"
    area_method: str = "robust"
    population: int | None = None  # the N of "per N cases"; None suits it to the prevalence
    matrix_style: str | None = None  # None: the window's habit, and elsewhere the truth in rows
    requirements: tuple[Requirement, ...] = ()
    source: Source = field(default_factory=Source)
    kept_columns: tuple[str, ...] = ()  # the table's other columns that a document should hold
    by: str | None = None  # the column whose groups are compared
    weak_spots: bool = False  # the other columns are searched for them
    search_columns: tuple[str, ...] = ()  # for that search; empty for all
    worst_errors: int = 0  # how many a report lists
    plan: StudyPlan | None = None  # of a further study, if the user has kept one
    preset: str | None = None  # of the report; None suits it to the use
    added_sections: tuple[str, ...] = ()  # to the preset's
    dropped_sections: tuple[str, ...] = ()
    report_metrics: tuple[str, ...] | None = None  # None: the preset's
    figure_width: float | None = None  # of the report's first figure, in centimetres
    figure_title: str = ""
    x_label: str = ""
    y_label: str = ""

    def __post_init__(self) -> None:
        if not 0 <= self.active < len(self.tests) <= MAX_TESTS:
            raise InputError("Between one and {most} tests can be open at once.", most=MAX_TESTS)
        if self.prevalence is not None and not 0 <= self.prevalence <= 1:
            raise InputError("The prevalence must be between 0 and 100 %.")
        floors = self.floor, *(self.grey_zone or ())
        if not all(floor is None or 0 < floor <= 1 for floor in floors):
            raise InputError("The floor must be above 0, and at most 100 %.")
        if not 1e-6 <= self.beta <= 1e6:
            raise InputError("β must be above zero, and at most a million.")
        if self.max_fpr is not None and not 1e-9 <= self.max_fpr <= 1:
            raise InputError("The partial area must end above 0, and at most at 100 %.")
        if self.interval_method not in INTERVAL_METHODS:
            raise InputError("The interval method must be wilson or exact.")
        if self.area_method not in AREA_METHODS:
            raise InputError("The interval method for areas must be robust or delong.")
        if self.population is not None and not 1 <= self.population <= 10**12:
            raise InputError("The population must be between 1 and 10¹² cases.")
        low, high = FIGURE_WIDTHS
        if self.figure_width is not None and not low <= self.figure_width <= high:
            raise InputError("A figure is from {low} to {high} cm wide.", low=low, high=high)
        if max(map(len, (self.figure_title, self.x_label, self.y_label))) > LONGEST_LABEL:
            raise InputError("A title or an axis takes up to {most} letters.", most=LONGEST_LABEL)
        if len(self.kept_columns) > MAX_KEPT_COLUMNS:
            raise InputError(
                "A document can keep up to {most} other columns.", most=MAX_KEPT_COLUMNS
            )

    @staticmethod
    def of(evidence: Evidence, threshold: float | None = None, **answers: Any) -> Scenario:
        rule = None if threshold is None else Threshold(threshold)
        return Scenario((Classifier(evidence, rule=rule),)).answering(**answers)

    def stating(self, **fields: Any) -> Scenario:
        """With those fields as the user's own word, even where they equal what was assumed."""
        if of_test := {name: fields.pop(name) for name in OF_THE_TEST if name in fields}:
            return self.with_test(**of_test).stating(**fields)
        asked = {_ANSWERED_BY[name] for name in fields if name in _ANSWERED_BY}
        if fields.get("as_risk") is False and "threshold_open" not in fields:
            asked.remove(Question.USE)
        return replace(self, **{"answered": self.answered | asked, **fields})

    def answering(self, **fields: Any) -> Scenario:
        """As `stating`, and the thresholds that nobody chose follow the answers."""
        scenario = self.stating(**fields)
        if _SHAPE_THE_AIM.intersection(fields):
            scenario = scenario.restarted()
        if fields.get("threshold_open") is False and not scenario.as_risk:
            scenario = scenario.with_each(lambda test: test.settled)
        return scenario

    def restarted(self) -> Scenario:
        """With each threshold that nobody chose at the best by the advice's rule, unless at 0.5."""
        return self.with_each(self._restarted)

    def _restarted(self, test: Classifier) -> Classifier:
        scores, start = test.chooser.scores, test.rule_in_force
        if not (scores and start and start.basis is Basis.FIRST) or starts_at_half(scores):
            return test
        found = aimed(scores, self.aim(test), self.prevalence, self.parameters)
        if found is None or math.isinf(found.value):
            return test
        rule = replace(found, basis=Basis.FIRST)
        return test if rule == start else replace(test, rule=rule)

    def knows_prevalence(self, test: Classifier) -> bool:
        """Rates without counts say nothing of it."""
        stated = self.prevalence is not None or test.measured[1] is not None
        return self.prevalence_known and stated

    def aim(self, test: Classifier) -> Aim:
        """The advice's rule for a threshold. Never one rate alone: its optimum is empty."""
        known = self.knows_prevalence(test)
        if self.costs and known:
            return Aim("cost")
        if self.priority in USUAL_FLOORS:
            usual = USUAL_FLOORS[self.priority]
            if usual.criterion == "ppv" and not known:  # few false positives is what travels
                usual = USUAL_FLOORS[Priority.SPARE_NEGATIVES]
            return Aim(usual.criterion, self.floor or usual.floor)
        if not known:
            return Aim("youden")
        measured = test.chooser.measured_prevalence
        return plain_aim(measured if self.prevalence is None else self.prevalence)

    def use(self, test: Classifier) -> Use:
        """Scores are a ranking until a threshold is given or accepted."""
        scores, rule = test.scores, test.rule_in_force
        if self.as_risk and scores and scores.are_probabilities:
            return Use.RISK
        if self.threshold_open:
            return Use.RANKING
        accepted = Question.USE in self.answered and not self.as_risk
        return Use.RANKING if scores and rule and not (rule.settled or accepted) else Use.DECISION

    def assumed(self, test: Classifier) -> tuple[Question, ...]:
        """The questions that neither the user nor the evidence has answered."""
        told = {
            Question.USE: self.threshold_open or self.use(test) is not Use.RANKING,
            Question.PREVALENCE: self.prevalence is not None or not self.prevalence_known,
            Question.PRIORITY: self.priority is not Priority.NONE or self.costs is not None,
        }
        confirmed = self.answered - {Question.USE}
        if not self.knows_prevalence(test):
            confirmed -= {Question.PREVALENCE}
        return tuple(each for each in Question if not (told[each] or each in confirmed))

    @property
    def parameters(self) -> Parameters:
        """With costs, the risk threshold of net benefit is the one that they imply."""
        fn, fp = (self.costs.fn, self.costs.fp) if self.costs else (math.nan, math.nan)
        return Parameters(self.beta, fn, fp, fp / (fp + fn))

    @property
    def test(self) -> Classifier:
        return self.tests[self.active]

    def source_of(self, test: Classifier) -> Source:
        return test.source or (Source() if test.own else self.source)

    @property
    def multiclass(self) -> Multiclass | None:
        """The active test's table, when it is one class against the rest."""
        return self.test.table

    @property
    def counts_only(self) -> bool:
        """The active test is four counts, with no scores, weights or other classes behind them."""
        test = self.test
        weighted = test.cases and test.cases.weighted
        return not (test.scores or test.table or weighted) and test.measured[1] is not None

    @property
    def datasets(self) -> list[Dataset]:
        selections = (each.rows for test in self.tests for each in (test, test.chooser))
        return list(dict.fromkeys(each.dataset for each in selections if each))

    @property
    def holds_rows(self) -> bool:
        """Then it may be huge."""
        return bool(self.datasets)

    @property
    def can_be_judged_elsewhere(self) -> bool:
        """Scores from the user's own table, which may be a document's by now.

        An example's notes hold its credit, and name no columns.
        """
        return bool(self.source.noted("truth") and self.test.scores and self.test.rows)

    def viewing(self, view: Subset | None) -> Scenario:
        """Every test on those rows only, or on all. InputError if one has no case there."""
        scenario = self.with_each(lambda test: test.within(view))
        _ = [test.seen for test in scenario.tests]
        return scenario

    def with_each(self, change: Callable[[Classifier], Classifier]) -> Scenario:
        """With that change made to every test."""
        return replace(self, tests=tuple(map(change, self.tests)))

    def with_only(self, test: Classifier, source: Source) -> Scenario:
        """The class names and the answers stay: they describe the place, not the test."""
        answered = self.answered & {Question.PRIORITY}  # the others accepted the old evidence
        return replace(self, tests=(test,), active=0, source=source, answered=answered)

    def with_test(self, **changes: Any) -> Scenario:
        """With those fields of the active test changed."""
        tests = list(self.tests)
        tests[self.active] = replace(self.test, **changes)
        before, after = self.test.rule, tests[self.active].rule
        answered = self.answered
        if before and before.settled and after and not after.settled and self.test.scores:
            answered |= {Question.USE}  # a drag only explores, so a decision stays one
        return replace(self, tests=tuple(tests), answered=answered)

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
            grey_zone=self.grey_zone and self.grey_zone[::-1],
            plan=self.plan and self.plan.swapped,
        )

    def prepare(self) -> Scenario:
        """Do now, perhaps on a worker thread, the work that grows with the data."""
        list(on_two_threads(Classifier.prepare, self.tests))
        for test in self.tests:
            if test.scores and self.max_fpr:
                partial_area(test.scores, self.max_fpr)
        for dataset in self.datasets:  # now, since the table may have changed by the next save
            self.saved_columns(dataset)
        return self

    def saved_columns(self, dataset: Dataset) -> dict[str, Column]:
        """The kept ones, and the groups: of a column of ages or dates, only ranges or months."""
        kept = dataset.kept(self.kept_columns)
        if self.by is None or self.by in kept or self.by not in dataset.column_names:
            return kept
        from metricsgui.model.studies.groups.binning import grouping_of

        return {**kept, self.by: grouping_of(dataset, self.by).column}
