"""Three or more classes: the k×k table, with each class's score if there is one."""

import numpy as np

from metricsgui.io.tables.building import scales
from metricsgui.io.tables.building.class_scores import Sorted, in_order, on_its_scale
from metricsgui.io.tables.reading.rows import MISSING
from metricsgui.io.tables.request import Request
from metricsgui.io.tables.spelling import vocabulary
from metricsgui.model import InputError
from metricsgui.model.base.confusion import Floats
from metricsgui.model.base.messages import Notice
from metricsgui.model.evidence.dataset import Codes, Selection
from metricsgui.model.evidence.multiclass import Multiclass, crossed
from metricsgui.text.lists import listed


def is_multiclass(found: Sorted) -> bool:
    """Scores for a single class, or calls of positive and negative, make no k×k table."""
    size = len(found.rows.classes)
    if size < 3:
        return False
    if not found.rows.predicted:
        return any(len(model.names) > max(2, size / 2) for model in found.models)
    return len(found.lone) <= 1 or bool(found.models)


def obstacle(found: Sorted) -> InputError | None:
    """Why no k×k table can hold it. One class against the rest still can."""
    rows = found.rows
    if len(rows.predicted) > 1 or len(found.models) > 1:
        scored = [next(iter(model.names.values())) for model in found.models]
        return InputError(
            "With three or more classes, models are not compared: {names}. Choose one, with "
            "--predicted, --score or --where, or set one class against the rest with --positive.",
            names=listed(list(rows.predicted) if len(rows.predicted) > 1 else scored),
        )
    return None


def is_top_score(found: Sorted, name: str) -> bool:
    """That of whichever class is predicted. One class's would be low where another is."""
    if name in found.named_after:
        return False
    values, predicted = found.lone[name], next(iter(found.rows.predicted.values()))
    if scales.says(name, vocabulary.CONFIDENCE):
        return True
    if scales.as_shares(values) is None or scales.span(values)[0] < 1 / len(found.rows.classes):
        return False
    return len(np.unique(predicted[values > 0.5])) > 1


def table_of(
    found: Sorted, positive: int | None, request: Request
) -> tuple[Multiclass, list[Notice]]:
    rows, notes = found.rows, []
    lower = request.lower_is_positive or bool(request.lower_scores)
    classes, predicted = rows.classes, next(iter(rows.predicted.values()), None)
    scores, strays, is_marker = _scores(found, positive, request)
    if predicted is None:
        if strays or len(scores) < len(classes):
            raise InputError(
                "Without a column of predicted classes, the scores must be one for each class. "
                "These do not pair up: {names}.",
                names=listed([*strays, *(n for i, n in enumerate(classes) if i not in scores)]),
            )
        predicted = _best([scores[index] for index in range(len(classes))], lower)
        notes.append(Notice("The predicted class is the one with the best score."))
    elif strays:
        notes.append(
            Notice("Not used, as they match no class: {columns}.", {"columns": listed(strays)})
        )
    whole = predicted != MISSING
    for values in scores.values():
        whole &= ~np.isnan(values)
    chosen = Selection(rows.dataset).where(whole)
    if len(chosen) < len(rows.dataset):
        notes.append(
            Notice(
                "Rows left out for lack of a prediction or of some class's score: {rows}.",
                {"rows": len(rows.dataset) - len(chosen)},
            )
        )
    predicted = chosen.take(predicted)
    counts = crossed(chosen, predicted, len(classes), chosen.counts).astype(np.int64)
    focus = int((rows.sizes > 0).argmax()) if positive is None else positive
    if rows.is_matrix:
        order = in_order(classes, request) or list(range(len(classes)))
        names = tuple(classes[index] for index in order)
        return Multiclass(names, counts[np.ix_(order, order)], order.index(focus)), notes
    scores = {index: chosen.take(values) for index, values in scores.items()}
    table = Multiclass(
        classes, counts, focus, chosen, predicted, scores, lower, is_marker=is_marker
    )
    return table, notes


def _scores(
    found: Sorted, positive: int | None, request: Request
) -> tuple[dict[int, Floats], list[str], bool]:
    """By class; the columns that are no class's; and whether they are markers."""
    if found.models:
        scores, is_marker = on_its_scale(found.models[0], found.rows, request)
        return scores, list(found.lone), is_marker
    for name, values in found.lone.items():
        owner = found.named_after.get(name, positive)
        if owner is not None and not is_top_score(found, name):
            shares = scales.as_shares(values)
            if scales.are_logits(name, request.scale, shares is not None):
                shares = scales.sigmoid(values)
            is_marker = shares is None or request.scale == "marker" or name in found.rows.grades
            return {owner: values if shares is None else shares}, [], is_marker
    return {}, list(found.lone), False


def _best(scores: list[Floats], lower_is_best: bool) -> Codes:
    """Column by column, so that the scores are never copied. A tie goes to the first class."""
    best, winner = scores[0].copy(), np.zeros(len(scores[0]), np.int16)
    for index, values in enumerate(scores[1:], 1):
        better = values < best if lower_is_best else values > best
        np.copyto(winner, index, where=better)
        np.copyto(best, values, where=better)
    return winner
