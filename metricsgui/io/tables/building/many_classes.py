"""Three or more classes: a k×k table for each model, with each class's score if there is one."""

import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from metricsgui.io.tables.building import scales
from metricsgui.io.tables.building.class_scores import Sorted, in_order, on_its_scale
from metricsgui.io.tables.reading.rows import MISSING
from metricsgui.io.tables.request import Request
from metricsgui.io.tables.spelling import grades, vocabulary
from metricsgui.model import Classifier, InputError
from metricsgui.model.base.confusion import Floats
from metricsgui.model.base.messages import Notice
from metricsgui.model.evidence.dataset import Codes, Selection
from metricsgui.model.evidence.multiclass import Multiclass, crossed
from metricsgui.text.blanks import Count, Names
from metricsgui.text.lists import listed

_NEARLY_ALWAYS = 0.98  # rounding makes ties


def is_multiclass(found: Sorted) -> bool:
    """Scores for a single class, or calls of positive and negative, make no k×k table."""
    size = len(found.rows.classes)
    if size < 3:
        return False
    if not found.rows.predicted:
        return any(len(model.names) > max(2, size / 2) for model in found.models)
    return len(found.lone) <= len(found.rows.predicted) or bool(found.models)


def has_several_models(found: Sorted) -> bool:
    return len(found.rows.predicted) > 1 or len(found.models) > 1


def is_top_score(found: Sorted, name: str) -> bool:
    """That of whichever class is predicted. One class's would be low where another is."""
    if name in found.named_after:
        return False
    values, predicted = found.lone[name], next(iter(found.rows.predicted.values()))
    if vocabulary.says(name, vocabulary.CONFIDENCE):
        return True
    if scales.as_shares(values) is None or scales.span(values)[0] < 1 / len(found.rows.classes):
        return False
    return len(np.unique(predicted[values > 0.5])) > 1


class _Model(NamedTuple):
    name: str
    predicted: Codes
    scores: dict[int, Floats]  # by class
    is_marker: bool = False
    from_logits: bool = False  # its one column of scores held them


def tests_of(
    found: Sorted, positive: int | None, request: Request
) -> tuple[list[Classifier], list[Notice]]:
    notes: list[Notice] = []
    rows, models = found.rows, _models(found, positive, request, notes)
    everybody, tests = Selection(rows.dataset), []
    focus = int((rows.sizes > 0).argmax()) if positive is None else positive
    order = _order(rows.classes, request)
    for name, predicted, scores, is_marker, from_logits in models:
        whole = predicted != MISSING
        for values in scores.values():
            whole &= ~np.isnan(values)
        chosen = everybody.where(whole)
        if len(models) > 1:  # the source already counts each one's missing results
            if not len(chosen):
                raise InputError("“{name}” has no complete prediction in any row.", name=name)
        elif lacking := len(everybody) - len(chosen):
            notes.append(
                Notice(
                    "Rows left out for lack of a prediction or of some class's score: {rows}.",
                    {"rows": Count(lacking)},
                    treatment=True,
                )
            )
        predicted = chosen.take(predicted)
        counts = crossed(chosen, predicted, len(rows.classes), chosen.counts).astype(np.int64)
        if rows.is_matrix:
            return [Classifier(_of_matrix(rows.classes, counts, focus, request))], notes
        scores = {index: chosen.take(values) for index, values in scores.items()}
        table = Multiclass(
            rows.classes,
            counts,
            focus,
            chosen,
            predicted,
            scores,
            _lower(request),
            None,
            is_marker,
            order,
        )
        test = Classifier(table, name) if len(models) > 1 else Classifier(table)
        tests.append(replace(test, from_logits=from_logits))
    return tests, notes


def _lower(request: Request) -> bool:
    return request.lower_is_positive or bool(request.lower_scores)


def _of_matrix(
    classes: tuple[str, ...], counts: NDArray[np.int64], focus: int, request: Request
) -> Multiclass:
    places = in_order(classes, request) or list(range(len(classes)))
    names = tuple(classes[index] for index in places)
    counts = counts[np.ix_(places, places)]
    return Multiclass(names, counts, places.index(focus), order=_order(names, request))


def _order(classes: tuple[str, ...], request: Request) -> tuple[int, ...]:
    """As given, or that of numbers or of usual grades. The alphabet's is no order."""
    if given := in_order(classes, request):
        return tuple(given)
    ranks: Mapping[str, float] = grades.usual_ranks(classes) or {}
    with suppress(ValueError):
        ranks = ranks or {name: float(name.replace(",", ".")) for name in classes}
    if len(set(filter(math.isfinite, ranks.values()))) < len(classes):
        return ()
    return tuple(sorted(range(len(classes)), key=lambda index: ranks[classes[index]]))


def _models(
    found: Sorted, positive: int | None, request: Request, notes: list[Notice]
) -> list[_Model]:
    """A column of predicted classes and a block of scores may be one model's."""
    rows, several = found.rows, has_several_models(found)
    scored = [(*on_its_scale(model, rows, request), False) for model in found.models]
    strays, names = list(found.lone), _names(found)
    if not (scored or several) and (lone := _lone_score(found, positive, request)):
        scored, strays, names = [lone], [], [""]
    free, models = dict(rows.predicted), []
    for name, (scores, is_marker, from_logits) in zip(names, scored, strict=True):
        whole = len(scores) == len(rows.classes)
        own = next(iter(free), None) if not several else name if name in free else None
        best = None
        if own is None and whole and (rows.predicted or not strays):
            best = _best([scores[index] for index in range(len(scores))], _lower(request))
            own = _calls_that_follow(best, scores, free)
        if own is not None:
            models.append(_Model(own, free.pop(own), scores, is_marker, from_logits))
        elif best is None:
            raise InputError(
                "Without a column of predicted classes, the scores must be one for each class. "
                "These do not pair up: {names}.",
                names=listed(
                    [*strays, *(n for i, n in enumerate(rows.classes) if i not in scores)]
                ),
            )
        else:
            models.append(_Model(name, best, scores, is_marker))
        if own not in (None, name) and several:
            notes.append(
                Notice(
                    "The scores in “{scores}” go with “{name}”.",
                    {"scores": name, "name": own},
                    treatment=True,
                )
            )
    if len(models) + len(free) > len(rows.predicted):
        notes.append(Notice("The predicted class is the one with the best score.", treatment=True))
    if strays:
        notes.append(
            Notice("Not used, as they match no class: {columns}.", {"columns": Names.of(strays)})
        )
    models += [_Model(name, predicted, {}) for name, predicted in free.items()]
    places = {name: place for place, name in enumerate(rows.predicted)}
    return sorted(models, key=lambda model: places.get(model.name, len(places)))


def _names(found: Sorted) -> list[str]:
    """Of each block of scores: its model's in a long table, or else what its columns share."""
    firsts = [next(iter(model.names.values())) for model in found.models]
    owners = [name.removesuffix(f" · {found.rows.columns.get(name)}") for name in firsts]
    if len(set(owners)) == len(owners) and all(found.rows.columns.get(n, n) != n for n in firsts):
        return owners
    stems = [model.stem for model in found.models]
    return stems if len(set(stems)) == len(stems) else firsts


def _calls_that_follow(
    best: Codes, scores: dict[int, Floats], free: dict[str, Codes]
) -> str | None:
    """The column of predicted classes that nearly always has the best of those scores."""
    known = ~np.isnan(scores[0])
    for name, calls in free.items():
        both = known & (calls != MISSING)
        if both.any() and (calls == best)[both].mean() >= _NEARLY_ALWAYS:
            return name
    return None


def _lone_score(
    found: Sorted, positive: int | None, request: Request
) -> tuple[dict[int, Floats], bool, bool] | None:
    """One class's, whether it is a marker, and whether it was read from logits."""
    for name, values in found.lone.items():
        owner = found.named_after.get(name, positive)
        if owner is not None and not is_top_score(found, name):
            shares = scales.as_shares(values)
            if from_logits := scales.are_logits(name, request.scale, shares is not None):
                shares = scales.sigmoid(values)
            is_marker = shares is None or request.scale == "marker" or name in found.rows.grades
            return {owner: values if shares is None else shares}, is_marker, from_logits
    return None


def _best(scores: list[Floats], lower_is_best: bool) -> Codes:
    """Column by column, so that the scores are never copied. A tie goes to the first class."""
    best, winner = scores[0].copy(), np.zeros(len(scores[0]), np.int16)
    beats, keep = (np.less, np.fmin) if lower_is_best else (np.greater, np.fmax)
    for index, values in enumerate(scores[1:], 1):
        np.maximum(winner, beats(values, best) * np.int16(index), out=winner)
        keep(best, values, out=best)
    return winner
