"""One class against the rest: a test for each score, and for calls that no score gives."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import combinations, product

import numpy as np

from metricsgui.io.tables.building import asking, own_calls, scales
from metricsgui.io.tables.building.class_scores import Sorted, on_its_scale
from metricsgui.io.tables.reading.rows import MISSING
from metricsgui.io.tables.request import Request
from metricsgui.io.tables.spelling import vocabulary
from metricsgui.model import Calls, Cases, Classifier, InputError, Scores
from metricsgui.model.base.confusion import Floats
from metricsgui.model.base.messages import Notice
from metricsgui.model.decision_rule import Basis, Threshold
from metricsgui.model.evidence.dataset import Mask, Selection
from metricsgui.model.scenario import MAX_TESTS
from metricsgui.text.blanks import Count
from metricsgui.text.lists import listed


@dataclass(eq=False)
class _Scored:
    name: str
    column: str
    values: Floats  # nan where missing
    lower: bool
    is_marker: bool | None = None  # None until its scale is known
    of_a_class: bool = False  # its name says whose probability it is
    rule: Threshold | None = None
    from_logits: bool = False


@dataclass(eq=False)
class _Called:
    name: str
    yes: Mask
    no: Mask
    named: bool  # or it was read only to understand the scores


class TwoClasses:
    def __init__(self, found: Sorted, positive: int, request: Request) -> None:
        self._found, self._rows, self._request = found, found.rows, request
        self._positive = positive
        self._cases = Cases.of(Selection(self._rows.dataset), positive)
        self.notes: list[Notice] = []

    def tests(self) -> list[Classifier]:
        scored, called = self._scored(), self._called()
        if len(scored) > MAX_TESTS:
            raise _too_many()
        self._check_complements(scored)
        for each in scored:
            self._read_logits(each)
        apart = self._pair(scored, called)
        tests = [*map(self._of_scores, scored), *map(self._of_calls, apart)]
        if len(tests) > MAX_TESTS:
            raise _too_many()
        return tests

    def _column(self, name: str) -> str:
        return self._rows.columns.get(name, name)

    def _scored(self) -> list[_Scored]:
        found, request = self._found, self._request

        def one(name: str, values: Floats, is_marker: bool | None, of_a_class: bool) -> _Scored:
            lower = request.lower_is_positive or self._column(name) in request.lower_scores
            return _Scored(name, self._column(name), values, lower, is_marker, of_a_class)

        scored = [one(n, v, None, n in found.named_after) for n, v in found.lone.items()]
        for each in scored:
            if (
                found.named_after.get(each.name, self._positive) != self._positive
                and not each.lower
            ):
                self._note_negative(each)
        for model in found.models:
            if self._positive not in model.names:
                raise InputError(
                    "None of {columns} is the positive class's score.",
                    columns=listed(list(model.names.values())),
                )
            values, is_marker = on_its_scale(model, self._rows, request)
            scored.append(one(model.names[self._positive], values[self._positive], is_marker, True))
        order = {name: place for place, name in enumerate(request.scores)}
        return sorted(scored, key=lambda each: order.get(each.column, 0))

    def _note_negative(self, scored: _Scored) -> None:
        self.notes.append(
            Notice(
                "“{column}” is named after a negative class. If it is that class's probability, "
                "low scores show the positive one (--lower-is-positive).",
                {"column": scored.column},
            )
        )

    def _called(self) -> list[_Called]:
        rows, found = self._rows, []
        named = rows.is_matrix or bool(self._request.predicted)
        for name, codes in (rows.predicted | rows.calls).items():
            known = codes != MISSING
            yes = known & (codes == (1 if name in rows.calls else self._positive))
            found.append(_Called(name, yes, known & ~yes, named))
        return found

    def _check_complements(self, scored: list[_Scored]) -> None:
        for first, second in combinations(scored, 2):
            if first.column == second.column or first.lower != second.lower:
                continue
            if scales.add_up([first.values, second.values]) and len(set(first.values[:1000])) > 1:
                raise asking.which_of_the_pair(first.column, second.column, self._request)

    def _read_logits(self, scored: _Scored) -> None:
        scale = self._request.scale
        if scored.name in self._rows.grades:
            if scale not in (None, "marker"):
                raise InputError(
                    "“{column}” holds grades, so --scale {scale} does not apply to it.",
                    column=scored.column,
                    scale=scale,
                )
            scored.is_marker = True
        if scored.is_marker is not None:
            return
        shares = scales.as_shares(scored.values)
        if scales.are_logits(scored.column, scale, shares is not None):
            scored.values, scored.is_marker = scales.sigmoid(scored.values), False
            scored.from_logits = True
            self.notes.append(
                Notice(
                    "“{column}” holds logits, which are shown as probabilities.",
                    {"column": scored.name},
                    treatment=True,
                )
            )
        elif scale == "marker":
            scored.is_marker = True
        elif shares is not None:
            scored.values = shares
            if scale or scored.of_a_class or scales.named_as_probability(scored.column):
                scored.is_marker = False
        elif scale:
            raise scales.not_probabilities(scored.column)

    def _pair(self, scored: list[_Scored], called: list[_Called]) -> list[_Called]:
        """Gives scores the threshold of their calls. Returns those that are tests of their own."""

        def distance(pair: tuple[_Scored, _Called]) -> tuple[int, int]:
            words = [set(vocabulary.words_in(each.name)) - vocabulary.ROLES for each in pair]
            return -len(words[0] & words[1]), abs(scored.index(pair[0]) - called.index(pair[1]))

        pairs = sorted(product(scored, called), key=distance)
        explained: set[_Scored | _Called] = set()
        apart = [calls for calls in called if calls.named]
        for scores, calls in pairs:
            if explained.isdisjoint((scores, calls)) and self._explains(scores, calls):
                explained |= {scores, calls}
                # Calls on cases that have no score would be lost.
                if calls.named and not (np.isnan(scores.values) & (calls.yes | calls.no)).any():
                    apart.remove(calls)
        for calls in called:
            if calls in explained or not scored:
                continue
            if calls.named:
                self._check_direction([s for s in scored if s not in explained], calls)
                self.notes.append(
                    Notice(
                        "No threshold gives the calls in “{calls}”, so they are a test of their "
                        "own.",
                        {"calls": calls.name},
                    )
                )
            else:
                self._note_difference(next(s for s, c in pairs if c is calls), calls)
        return apart

    def _explains(self, scores: _Scored, calls: _Called) -> bool:
        names = {"column": scores.name, "calls": calls.name}
        decoded = None
        if not (scores.of_a_class or scores.lower or scores.is_marker):
            decoded = own_calls.from_confidence(scores.values, calls.yes, calls.no, scores.column)
        if decoded is not None:
            scores.values, scores.is_marker, scores.from_logits = decoded, False, False
            self.notes.append(
                Notice(
                    "“{column}” is the confidence in the class that “{calls}” predicts. It is "
                    "shown as the probability of the positive class.",
                    names,
                    treatment=True,
                )
            )
        elif not calls.named:
            return False
        cut = own_calls.threshold_giving(scores.values, calls.yes, calls.no, scores.lower)
        if cut is not None:
            scores.rule = Threshold(cut, Basis.CALLS)
        return cut is not None

    def _check_direction(self, scored: list[_Scored], calls: _Called) -> None:
        for each in scored:
            if not each.lower and own_calls.come_from_low(each.values, calls.yes, calls.no):
                raise asking.direction(each.column, calls.name, self._request)

    def _note_difference(self, scores: _Scored, calls: _Called) -> None:
        test = self._of_scores(scores, noting=False)
        known = ~np.isnan(scores.values)
        assert test.calls
        differing = np.count_nonzero(np.where(test.calls.called, calls.no[known], calls.yes[known]))
        if differing:
            self.notes.append(
                Notice(
                    "The calls in “{calls}” were not used. Rows in which they differ from "
                    "“{column}” at its first threshold: {rows}.",
                    {
                        "calls": calls.name,
                        "column": scores.name,
                        "rows": Count(int(differing)),
                    },
                )
            )

    def _of_scores(self, scored: _Scored, noting: bool = True) -> Classifier:
        cases, values = self._cases, scored.values
        known = ~np.isnan(values)
        if not known.any():
            raise InputError(
                "No row has a value in each of {columns}.", columns=listed([scored.name])
            )
        if not known.all():
            cases, values = cases.where(known), values[known]
        if scored.is_marker is None:
            scored.is_marker = not _are_probabilities(scored, cases, values)
        grades = self._rows.grades.get(scored.name, ())
        scores = Scores(cases, values, scored.lower, scored.is_marker, grades)
        if noting and scores.span[0] == scores.span[1] and len(values) > 1:
            self.notes.append(
                Notice(
                    "Every score in “{column}” is equal, so it tells no cases apart.",
                    {"column": scored.name},
                )
            )
        explained = scored.rule or scored.of_a_class or self._request.scale
        high = scores.are_probabilities and scores.span[0] >= 0.5
        if high and not explained and vocabulary.says(scored.column, vocabulary.CONFIDENCE):
            raise InputError(
                "“{column}” is never under a half, so it seems to be the confidence in a predicted "
                "class. Name that class's column with --predicted, or give --scale if it is "
                "a score of the positive class.",
                column=scored.column,
            )
        return Classifier(scores, scored.name, scored.rule, from_logits=scored.from_logits)

    def _of_calls(self, calls: _Called) -> Classifier:
        made = Calls(self._cases, calls.yes).where(calls.yes | calls.no)
        return Classifier(made.observed if self._rows.is_matrix else made, calls.name)


def _are_probabilities(scored: _Scored, cases: Cases, values: Floats) -> bool:
    """Whatever their name, if they have no unit and average near the prevalence."""
    if scales.as_shares(values) is None:
        return False
    masses = cases.selection.masses
    positives, negatives = cases.by_class(masses)
    prevalence, mean = positives / (positives + negatives), np.average(values, weights=masses)
    risk = 1 - mean if scored.lower else mean
    return not scales.has_unit(scored.column) and bool(prevalence / 2 <= risk <= 2 * prevalence)


def _too_many() -> InputError:
    return InputError("Up to {most} columns of predictions can be compared.", most=MAX_TESTS)
