"""What each column is for, from the request and the survey."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from metricsgui.io.tables.opening.matrix import Grid
from metricsgui.io.tables.questions import Question
from metricsgui.io.tables.request import Request
from metricsgui.io.tables.roles import agreement, asking, design, options, predictions, truth
from metricsgui.io.tables.roles.asking import names
from metricsgui.io.tables.roles.facts import Facts
from metricsgui.io.tables.roles.roles import Roles
from metricsgui.io.tables.roles.survey import Survey
from metricsgui.io.tables.spelling import class_names, conditions, vocabulary
from metricsgui.model.base.messages import Notice
from metricsgui.model.scenario import MAX_TESTS
from metricsgui.text.blanks import Names


class Proposal(NamedTuple):
    """With a `question`, the rest is only the best start."""

    request: Request  # it names every column in use, and gives this proposal again
    roles: Roles
    question: Question | None = None
    grid: Grid | None = None  # when the table is read as a confusion matrix


def propose(survey: Survey, request: Request) -> Proposal:
    """It reads nothing. Raises InputError for a request that the table cannot meet."""
    if grid := survey.grid(request):
        options.check_for_matrix(request)
        return Proposal(request, Roles(), grid=grid)
    options.check_for_cases(request)
    return _Finding(survey, request).proposal()


def predicting(survey: Survey, request: Request) -> set[str]:
    """The columns with some model's predictions, whether or not the request uses them."""
    open_minded = replace(request, scores=(), lower_scores=(), predicted=(), unused=())
    finding = _Finding(survey, open_minded)
    if finding.truth is None:
        return set()
    return set(names(predictions.of_any_model(finding.truth, finding.candidates(), request)))


class _Finding:
    """The columns that were named, and then the others, one role after another."""

    def __init__(self, survey: Survey, request: Request) -> None:
        self.survey, self.request = survey, request
        self.truth, self.count, self.weight, self.models, self.case = (
            None if name is None else survey.named(name)
            for name in (request.truth, request.count, request.weight, request.models, request.on)
        )
        self.scores = [survey.named(name) for name in request.scores]
        self.calls = [survey.named(name) for name in request.predicted]
        self.lower = [survey.named(name) for name in request.lower_scores]
        self.unnamed_calls: list[Facts] = []
        self.unused = {survey.named(name) for name in request.unused}
        self.filtered = set(map(self._column_of, request.where))
        splitting = self._column_of(request.choose_on) if request.choose_on else None
        self.unused |= {column for column in survey.columns if column.index == splitting}
        self.questions: list[Question] = []
        self.notes: list[Notice] = []

    def _column_of(self, text: str) -> int | None:
        condition = conditions.among(text, self.survey.table.names)
        return condition.column if condition else None

    def _spare(self) -> list[Facts]:
        """Those with values and no role yet, identifiers included."""
        taken = {self.truth, self.count, self.weight, self.models, self.case, *self.unused}
        taken |= {*self.scores, *self.calls, *self.unnamed_calls}
        return [c for c in self.survey.columns if c not in taken and c.values]

    def _free(self) -> list[Facts]:
        has_header = any(self.survey.table.header)
        spare = (c for c in self._spare() if c.header or c.index or not has_header)
        return [c for c in spare if not c.is_identifier]

    def candidates(self) -> list[Facts]:
        """For the truth or a prediction."""
        return [c for c in self._free() if not _is_of_design(c)]

    def proposal(self) -> Proposal:
        self._find_truth()
        if self.truth:
            options.check_one_label(self.truth)
            self._find_predictions(self.truth)
        if self.truth and (self.scores or self.calls) and not self.request.only_named:
            self._find_design(self.truth)
        if self.models and not self.case:
            self.case = design.case_column(self.models, self._spare(), self.survey.whole)
        if not any(map(design.names_models, self._spare())) or not self.questions:
            options.check_key(self._named())
        if not self.questions:
            options.check_for_scores(self.request, bool(self.scores))
            for column in self.calls:
                options.check_one_label(column)
        return Proposal(self._named(), self._roles(), next(iter(self.questions), None))

    def _find_truth(self) -> None:
        if self.truth:
            return
        free, given = self.candidates(), [*self.calls, *self.scores]
        label = truth.pycaret_calls(self.survey.columns)
        if label in free:
            given = [c for c in (label, *given) if c]
        # A column that a filter leaves constant is no truth.
        free = [c for c in free if c is not label and c.index not in self.filtered] or free
        found, sure = truth.likeliest(free, given)
        self.truth = next(iter(found), None)
        if not sure:
            self.questions.append(asking.truth(found, self.survey.columns))

    def _find_predictions(self, true: Facts) -> None:
        if self.scores and not self.calls:
            self.unnamed_calls = predictions.unnamed_calls(
                true, self.scores, self.candidates(), self.request
            )
        if self.scores or self.calls:
            return
        found = predictions.find(true, self.candidates(), self.request)
        self.scores, self.calls = found.scores, found.calls
        self.lower = predictions.of_the_negative(true, self.scores, self.request)
        for column in self.lower:
            self.notes.append(
                Notice(
                    "“{column}” is the negative class's score, so low means positive.",
                    {"column": column.name},
                )
            )
        if found.passed_over:
            unused = {"columns": Names.of(names(found.passed_over))}
            self.notes.append(Notice("Not used, though named like scores: {columns}.", unused))
        reversed_calls = [c for c in self.calls if agreement.marks_outliers(c, true)]
        self.questions += [asking.outliers(calls, self.scores) for calls in reversed_calls]
        families = class_names.families(names(self.scores), sorted(true.labels)).values()
        blocks = class_names.blocks(names(self.scores), sorted(true.labels))
        by_class = any(len(family) > 1 for family in (*families, *blocks))
        one_model = by_class or class_names.numbered(names(self.scores))
        if len(self.scores) > MAX_TESTS and not (one_model or agreement.add_up(self.scores)):
            self.questions.append(asking.too_many(self.scores))
            self.scores = self.scores[:MAX_TESTS]
        elif found.doubtful or not (self.scores or self.calls):
            question = asking.predictions(found, true, self.survey.columns)
            self.questions.append(question)
            if found.doubtful and not (self.scores or self.calls):
                start = question.replies[0].changes
                self.scores = list(map(self.survey.named, start["scores"]))
                self.calls = list(map(self.survey.named, start["predicted"]))

    def _find_design(self, true: Facts) -> None:
        request = self.request
        for column in self._spare():
            if column.index in self.filtered:
                continue
            if design.is_split(column):
                self.questions.append(asking.split(column, request, bool(self.scores)))
            elif design.is_fold(column):
                self.notes.append(
                    Notice(
                        "The folds in “{column}” are pooled, as if one model had scored them all.",
                        {"column": column.name},
                        treatment=True,
                    )
                )
            elif not self.models:
                self._consider_models(column, true)
        if not self.count:
            self._find_count([true, *self.calls, *self.scores])
        free = self._free()
        weights = [] if self.weight else [c for c in free if design.is_weight(c, free)]
        self.questions += [asking.weight(column, request) for column in weights]

    def _consider_models(self, column: Facts, true: Facts) -> None:
        whole = self.survey.whole
        if design.names_models(column):
            stacked = whole and design.is_stacked(column, true)
            if stacked and len(column.values) <= MAX_TESTS:
                self.models = column
            elif stacked or not whole or not column.says(vocabulary.METHOD):
                self.questions.append(asking.models(column, self.request))
        elif whole and design.repeats_cases(column, true, self._spare()):
            self.questions.append(asking.models(column, self.request))

    def _find_count(self, used: list[Facts]) -> None:
        used += [self.models] if self.models else []
        used += self.unnamed_calls
        free = [c for c in self._free() if design.has_count_name(c) or not c.is_constant]
        for column in free:
            counts = design.is_count(column, used, [c for c in free if c is not column])
            if counts:
                self.count = column
                return
            if counts is None:
                self.questions.append(asking.count(column, self.request))
                return
        hinted = next(filter(design.has_count_name, free), None) or design.unknown_count(used, free)
        if hinted:
            self.notes.append(
                Notice(
                    "Each row is one case here. If “{column}” counts cases, choose it as the "
                    "count.",
                    {"column": hinted.name},
                )
            )

    def _named(self) -> Request:
        def name(column: Facts | None) -> str | None:
            return column.name if column else None

        return replace(
            self.request,
            truth=name(self.truth),
            scores=names(self.scores),
            lower_scores=names(self.lower),
            predicted=names(self.calls),
            count=name(self.count),
            weight=name(self.weight),
            models=name(self.models),
            on=name(self.case),
            sheet=self.survey.table.sheet,
        )

    def _roles(self) -> Roles:
        def index(column: Facts | None) -> int | None:
            return column.index if column else None

        def indices(columns: Iterable[Facts]) -> tuple[int, ...]:
            return tuple(column.index for column in columns)

        return Roles(
            index(self.truth),
            indices(self.scores),
            indices([*self.calls, *self.unnamed_calls]),
            index(self.count),
            index(self.weight),
            index(self.models),
            index(self.case) if self.models else None,
            tuple(self.notes),
        )


def _is_of_design(column: Facts) -> bool:
    if design.has_count_name(column) or design.is_split(column) or design.is_fold(column):
        return True
    # A bare "weight" may be a marker.
    weighs = design.is_weight(column, ()) and column.phrase not in vocabulary.WEIGHT
    return weighs or design.names_models(column)
