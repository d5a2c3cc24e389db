"""From a table's rows, and the request that names their columns, to a scenario."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from metricsgui.io.tables.building import many_classes
from metricsgui.io.tables.building.class_scores import Sorted, in_order, sort_scores
from metricsgui.io.tables.building.two_classes import TwoClasses
from metricsgui.io.tables.questions import Question, Reply
from metricsgui.io.tables.reading.rows import Rows
from metricsgui.io.tables.request import Request
from metricsgui.io.tables.spelling import labels
from metricsgui.model import Classifier, InputError, Scenario, Source
from metricsgui.model.base.messages import Notice, Phrase
from metricsgui.model.editing.classes import scenario_of_models
from metricsgui.model.evidence.multiclass import REST
from metricsgui.text.blanks import Names
from metricsgui.text.lists import listed

ABSENT = -1  # the positive class, in a table of negatives only


def usual_positive(rows: Rows) -> int | None:
    """The positive class, when the labels are a usual pair."""
    plain = [labels.unprefixed(name) for name in rows.classes]
    sides = labels.polarity(plain) or {}
    if not sides or len(set(sides.values())) < len(plain):
        return None
    return next((index for index, name in enumerate(plain) if sides[name]), ABSENT)


def build(rows: Rows, request: Request) -> Scenario:
    """`request` is a proposal's. Raises a Question for what only the whole table shows."""
    found = sort_scores(rows, request)
    rows = found.rows
    _check_order(rows, request)
    positive = _positive(rows, request.positive)
    if positive is None and _needs_positive(found):
        raise _which_is_positive(
            Notice(
                "Which class is the positive one? Name it with --positive. The classes are "
                "{classes}."
            ),
            rows,
        )
    one_against_rest = positive is not None and many_classes.has_several_models(found)
    if many_classes.is_multiclass(found) and not one_against_rest:
        models, notes = many_classes.tests_of(found, positive, request)
        return scenario_of_models(models, _noting(rows.source, [*found.notes, *notes]))
    assert positive is not None
    binary = TwoClasses(found, positive, request)
    tests = tuple(binary.tests())
    notes = [*found.notes, *binary.notes]
    shown = [rows.meanings.get(name, name) for name in rows.classes]
    others = [name for index, name in enumerate(shown) if index != positive]
    name = Phrase("Positive") if positive == ABSENT else shown[positive]
    negative = others[0] if others else Phrase("Negative")
    if len(others) > 1:
        notes.append(
            Notice(
                "Counted as negative: {classes}.", {"classes": Names.of(others, 10)}, treatment=True
            )
        )
        negative = REST
    source = _noting(rows.source, notes)
    if (rows.predicted or rows.calls) and request.scores and not request.predicted:
        source = _without_the_unscored(source, rows, tests)
    return Scenario(tests, 0, name, negative, source=source)


def _without_the_unscored(source: Source, rows: Rows, tests: Sequence[Classifier]) -> Source:
    """Calls that were read only to understand the scores make no row a used one."""
    if source.rows_used != len(rows.dataset):  # a long table's rows are not its cases
        return source
    scored = np.zeros(len(rows.dataset), bool)
    for test in tests:
        assert test.rows
        scored[slice(None) if test.rows.rows is None else test.rows.rows] = True
    used = int(np.count_nonzero(scored))
    return replace(source, rows_used=used, rows_skipped=source.rows_skipped + len(scored) - used)


def _needs_positive(found: Sorted) -> bool:
    if not many_classes.is_multiclass(found):
        return True
    unowned = [name for name in found.lone if name not in found.named_after]
    return not found.models and not all(many_classes.is_top_score(found, n) for n in unowned)


def _positive(rows: Rows, label: str | None) -> int | None:
    if label is None:
        return usual_positive(rows)
    index = labels.find(label, rows.classes)
    if index is None:
        index = labels.find(labels.unprefixed(label), list(map(labels.unprefixed, rows.classes)))
    if index is not None:
        return index
    if len(rows.classes) == 1 and labels.polarity([label, *rows.classes]):
        return ABSENT
    message = Notice("There is no class “{label}”. The classes are {classes}.")
    raise _which_is_positive(message, rows, label=label)


def _which_is_positive(message: Notice, rows: Rows, **values: object) -> Question:
    return Question(
        message.template,
        Notice("Which class is the positive one?"),
        [Reply.named(name, positive=name) for name in rows.classes],
        classes=listed(rows.classes, 20),
        **values,
    )


def _check_order(rows: Rows, request: Request) -> None:
    if request.order and not (rows.grades or in_order(rows.classes, request)):
        raise InputError(
            "--order lists grades or all the classes, and here there are no grades, and the "
            "classes are {classes}.",
            classes=listed(rows.classes, 20),
        )


def _noting(source: Source, notes: Sequence[Notice]) -> Source:
    return replace(source, notes=(*source.notes, *notes))
