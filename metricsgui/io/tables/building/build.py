"""From a table's rows and the positive class to a scenario."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from metricsgui.io.tables.reading.rows import MISSING, Rows
from metricsgui.io.tables.roles.proposal import class_columns
from metricsgui.io.tables.spelling import labels
from metricsgui.model import Calls, Cases, Classifier, InputError, Scenario, Scores, Source
from metricsgui.model.base.confusion import Floats
from metricsgui.model.base.messages import Notice, Phrase
from metricsgui.model.editing.classes import scenario_of
from metricsgui.model.evidence.dataset import Codes, Selection
from metricsgui.model.evidence.multiclass import REST, Multiclass
from metricsgui.model.scenario import MAX_TESTS
from metricsgui.text.lists import listed

ABSENT = -1  # the positive class, in a table of negatives only


class NeedsPositive(InputError):
    """Only the user can say which class is the positive one."""


def usual_positive(rows: Rows) -> int | None:
    """The positive class, when the labels are a usual pair."""
    sides = labels.polarity(rows.classes) or {}
    if not sides or len(set(sides.values())) < len(sides):
        return None
    return next((index for index, name in enumerate(rows.classes) if sides[name]), ABSENT)


def positive_class(rows: Rows, label: str | None) -> int | None:
    if label is None:
        return usual_positive(rows)
    index = labels.find(label, rows.classes)
    if index is not None:
        return index
    if len(rows.classes) == 1 and labels.polarity([label, *rows.classes]):
        return ABSENT
    raise NeedsPositive(
        "There is no class “{label}”. The classes are {classes}.",
        label=label,
        classes=listed(rows.classes, 20),
    )


def class_scores(rows: Rows) -> dict[int, str]:
    """The score column of each class that has one named after it."""
    names = list(rows.scores)
    return {index: names[column] for index, column in class_columns(names, rows.classes).items()}


def is_multiclass(rows: Rows) -> bool:
    """Scores for a single class, or calls of positive and negative, make no k×k table."""
    size, rows = len(rows.classes), _spread(rows)
    if size < 3:
        return False
    own = class_scores(rows)
    if not rows.predicted:
        return len(own) == size or (len(own) > 2 and len(own) > size / 2)
    return len(rows.scores) <= 1 or len(own) > 1


def needs_positive(rows: Rows) -> bool:
    """A k×k table does without, unless it has a lone score that must be some class's."""
    return not is_multiclass(rows) or (bool(rows.scores) and not class_scores(rows))


def build(
    rows: Rows,
    positive: int | None,
    lower_is_positive: bool,
    scores_named: bool = False,
    lower: Collection[str] = (),
) -> Scenario:
    """With `scores_named`, each score column was asked for by name, and none is dropped."""
    listed_scores, rows = bool(rows.vectors), _spread(rows)
    if positive is None and needs_positive(rows):
        raise NeedsPositive(
            "Which class is the positive one? Name it with --positive. The classes are {classes}.",
            classes=listed(rows.classes, 20),
        )
    if positive is None or is_multiclass(rows):
        return _multiclass(rows, positive, lower_is_positive)
    cases = Cases.of(Selection(rows.dataset), positive)
    scores = (
        rows.scores if scores_named and not listed_scores else _without_complement(rows, positive)
    )
    tests = []
    for name, values in scores.items():
        has = ~np.isnan(values)
        low = lower_is_positive or rows.columns.get(name, name) in lower
        own = (cases, values) if has.all() else (cases.where(has), values[has])
        tests.append(Classifier(Scores(*own, low, grades=rows.grades.get(name, ())), name))
    for name, codes in (rows.predicted | rows.calls).items():
        yes = 1 if name in rows.calls else positive
        made = Calls(cases, codes == yes).where(codes != MISSING)
        tests.append(Classifier(made.observed if rows.is_matrix else made, name))
    if len(tests) > MAX_TESTS:
        raise InputError("Up to {most} columns of predictions can be compared.", most=MAX_TESTS)

    others = [name for index, name in enumerate(rows.classes) if index != positive]
    name = Phrase("Positive") if positive == ABSENT else rows.classes[positive]
    source, negative = rows.source, others[0] if others else Phrase("Negative")
    for index, column in class_scores(rows).items():
        if index != positive and column in scores and not (scores_named or lower_is_positive):
            note = Notice(
                "“{column}” is named after a negative class. If it is that class's probability, "
                "low scores show the positive one (--lower-is-positive).",
                {"column": column},
            )
            source = _noting(source, note)
    if len(others) > 1:
        note = Notice("Counted as negative: {classes}.", {"classes": listed(others, 10)})
        source, negative = _noting(source, note), REST
    return Scenario(tuple(tests), 0, name, negative, source=source)


def _spread(rows: Rows) -> Rows:
    spread = {
        f"p({label})": values
        for vector in rows.vectors.values()
        for label, values in zip(rows.classes, vector, strict=False)
    }
    return replace(rows, scores=rows.scores | spread, vectors={})


def _noting(source: Source, note: Notice) -> Source:
    return replace(source, notes=(*source.notes, note))


def _without_complement(rows: Rows, positive: int) -> dict[str, Floats]:
    """The probabilities of the two classes are one model, not two."""
    own, scores = class_scores(rows), dict(rows.scores)
    some = slice(None, None, len(rows.dataset) // 1000 + 1)
    for pair in combinations(list(scores)[: MAX_TESTS + 1], 2):
        first, second = (rows.scores[name][some] for name in pair)
        whole = any(np.allclose(first + second, total, rtol=0.02) for total in (1, 100))
        if whole and (first != second).any():
            if positive not in own or set(pair) != set(own.values()):
                raise InputError(
                    "{columns} add up to 1, so they are one model's two classes. Choose only the "
                    "positive class's column, with --score.",
                    columns=listed(pair),
                )
            del scores[next(name for name in pair if name != own[positive])]
    return scores


def _crossed(rows: Selection, predicted: Codes) -> NDArray[np.int64]:
    size, cell = len(rows.dataset.classes), rows.truth.astype(np.intp)
    cell *= size
    cell += predicted
    return np.bincount(cell, rows.counts, size * size).reshape(size, size).astype(np.int64)


def _multiclass(rows: Rows, positive: int | None, lower_is_positive: bool) -> Scenario:
    source, own = rows.source, class_scores(rows)
    strays = [name for name in rows.scores if name not in own.values()]
    if strays and not own and positive is not None:
        own = {positive: strays.pop()}
    classes, predicted = rows.classes, next(iter(rows.predicted.values()), None)
    if predicted is None:
        if strays or len(own) < len(classes):
            raise InputError(
                "Without a column of predicted classes, the scores must be one for each class. "
                "These do not pair up: {names}.",
                names=listed([*strays, *(n for i, n in enumerate(classes) if i not in own)]),
            )
        predicted = _best([rows.scores[own[i]] for i in range(len(own))], lower_is_positive)
        source = _noting(source, Notice("The predicted class is the one with the best score."))
    elif strays:
        note = Notice("Not used, as they match no class: {columns}.", {"columns": listed(strays)})
        source = _noting(source, note)
    has = predicted != MISSING
    for name in own.values():
        has &= ~np.isnan(rows.scores[name])
    chosen = Selection(rows.dataset).where(has)
    predicted = chosen.take(predicted)
    table = Multiclass(
        classes,
        _crossed(chosen, predicted),
        focus=int((rows.sizes > 0).argmax()) if positive is None else positive,
        rows=None if rows.is_matrix else chosen,
        predicted=None if rows.is_matrix else predicted,
        scores={index: chosen.take(rows.scores[name]) for index, name in own.items()},
        lower_is_positive=lower_is_positive,
    )
    return scenario_of(table, source)


def _best(scores: list[Floats], lower_is_best: bool) -> Codes:
    """Column by column, so that the scores are never copied. A tie goes to the first class."""
    best, winner = scores[0].copy(), np.zeros(len(scores[0]), np.int16)
    for index, values in enumerate(scores[1:], 1):
        better = values < best if lower_is_best else values > best
        np.copyto(winner, index, where=better)
        np.copyto(best, values, where=better)
    return winner
