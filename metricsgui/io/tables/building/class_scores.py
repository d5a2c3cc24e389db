"""Which scores are one model's, a column or a list's item for each class."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from metricsgui.io.tables.building import scales
from metricsgui.io.tables.reading.rows import Rows
from metricsgui.io.tables.request import Request
from metricsgui.io.tables.spelling import class_names, labels, vocabulary
from metricsgui.model import InputError
from metricsgui.model.base.confusion import Floats
from metricsgui.model.base.messages import Notice
from metricsgui.text.blanks import Names
from metricsgui.text.lists import listed

_ENOUGH = 10  # cases of a class, to tell which score is its own


class ClassScores(NamedTuple):
    """Both by the index of the class."""

    names: dict[int, str]
    values: dict[int, Floats]

    @property
    def stem(self) -> str:
        """The words that all its columns have: `old_prob`, of `old_prob_cat` and `old_prob_dog`."""
        first, *others = (re.split(r"([\s_.:=()\[\]·-]+)", name) for name in self.names.values())
        shared = set(first).intersection(*others)
        kept = (
            word + gap
            for word, gap in zip_longest(first[::2], first[1::2], fillvalue="")
            if word in shared
        )
        return "".join(kept).strip(" _.:=()[]·-") or "".join(first)


class Sorted(NamedTuple):
    rows: Rows  # with any class that has a score but no cases
    models: list[ClassScores]
    lone: dict[str, Floats]
    named_after: dict[str, int]  # the class of a lone score
    notes: list[Notice]


def sort_scores(rows: Rows, request: Request) -> Sorted:
    found = Sorted(rows, [], dict(rows.scores), {}, [])
    for name, vector in rows.vectors.items():
        found = _by_position(found, [name] * len(vector), vector, request)
    by_model: dict[str, dict[str, str]] = defaultdict(dict)  # more than one in a long table
    for name in rows.scores:
        column = rows.columns.get(name, name)
        if name not in rows.grades:
            by_model[name.removesuffix(column)][column] = name
    for names in by_model.values():
        while run := _numbered(found, names):
            found = _by_position(found, run, [found.lone.pop(name) for name in run], request)
        found = _by_name(found, _left(found, names), request)
        _in_blocks(found, _left(found, names))
    return found


def _left(found: Sorted, names: dict[str, str]) -> dict[str, str]:
    return {column: name for column, name in names.items() if name in found.lone}


def _numbered(found: Sorted, names: dict[str, str]) -> list[str]:
    """A run of columns whose numbers are the classes' places, and not their names."""
    columns = list(_left(found, names))
    run = [names[column] for column in class_names.numbered(columns)]
    if run and _counts_otherwise(found.rows, run):
        return run
    run = [names[column] for column in class_names.numbered(columns, first=1)]
    return run if _counts_from_one(found.rows, run) else []


def _in_blocks(found: Sorted, names: dict[str, str]) -> None:
    for block in class_names.blocks(list(names), found.rows.classes):
        own = {index: names[column] for index, column in block.items()}
        free = found.lone.keys() >= set(own.values())
        if free and scales.add_up([found.lone[name] for name in own.values()]):
            found.models.append(ClassScores(own, {i: found.lone.pop(n) for i, n in own.items()}))


def _with_classes(found: Sorted, added: list[str]) -> Sorted:
    if not added:
        return found
    rows = found.rows
    dataset = replace(rows.dataset, classes=(*rows.classes, *added))
    found.notes.append(
        Notice("With a score, but no cases: {classes}.", {"classes": Names.of(added)})
    )
    sizes = np.pad(rows.sizes, (0, len(added)))
    return found._replace(rows=replace(rows, dataset=dataset, sizes=sizes))


def _by_name(found: Sorted, names: dict[str, str], request: Request) -> Sorted:
    """`names` has the name in `Rows` of each column."""
    scores, classes = found.rows.scores, found.rows.classes
    families = class_names.families(list(names), classes)
    owned = {column for family in families.values() for column in family.values()}
    for pattern, family in families.items():
        strays = [c for c in names if c not in owned and pattern.label_in(c)]
        if strays and len(family) == len(found.rows.classes):
            whole = scales.add_up([scores[names[c]] for c in (*family.values(), *strays)])
            if whole or (len(family) > 2 and pattern != class_names.BARE):
                family |= dict(enumerate(strays, len(family)))
                found = _with_classes(found, [pattern.label_in(column) for column in strays])
        own = {index: names[column] for index, column in family.items()}
        model = ClassScores(own, {index: scores[name] for index, name in own.items()})
        if len(own) > 1 and (len(found.rows.classes) > 2 or _are_one(found.rows, model, request)):
            found.models.append(model)
            for name in own.values():
                del found.lone[name]
        else:
            found.named_after.update({name: index for index, name in own.items()})
    return found


def _are_one(rows: Rows, pair: ClassScores, request: Request) -> bool:
    """`score_0` and `score_1` may be one model's classes, or two models."""
    values = list(pair.values.values())
    if scales.add_up(values):
        return True
    if all(scales.as_shares(each) is not None for each in values):
        return False
    if scales.are_logits(pair.names[0], request.scale, in_range=False):
        return True
    if all(_lift(rows, each)[index] > 0 for index, each in pair.values.items()):
        return True
    # One model's outputs share noise that their difference is free of. Two models' share signal.
    lead = _clarity(rows, _lead(pair))
    return all(lead > _clarity(rows, each) for each in values)


def _clarity(rows: Rows, values: Floats) -> float:
    """How far the second class's scores stand out, for their spread."""
    known = values[~np.isnan(values)]
    spread = float(known.std()) if len(known) else 0.0
    return _lift(rows, values)[1] / spread if spread else 0.0


def _lift(rows: Rows, values: Floats) -> Floats:
    """For each class, how far its cases' mean score is over that of all."""
    some = slice(None, None, len(values) // 100_000 + 1)
    known = ~np.isnan(values[some])
    truth, scores, size = rows.dataset.truth[some][known], values[some][known], len(rows.classes)
    sums = np.bincount(truth, scores - scores.sum() / max(1, len(scores)), size)
    found: Floats = sums / np.bincount(truth, minlength=size).clip(1)
    return found


def _counts_otherwise(rows: Rows, run: list[str]) -> bool:
    """The columns count from 0, and the classes from 1 or not at all."""
    keys = [labels.bare(name) for name in rows.classes]
    if len(run) != len(keys) or "0" in keys or labels.polarity(keys):
        return False
    return (
        len(run) > 2
        or scales.add_up([rows.scores[n] for n in run])
        or vocabulary.says(run[0], vocabulary.LOGIT)
    )


def _counts_from_one(rows: Rows, run: list[str]) -> bool:
    """And the classes do not. Models are numbered so too, but their scores do not add up."""
    keys = {labels.bare(name) for name in rows.classes}
    apart = len(run) == len(keys) > 2 and str(len(run)) not in keys
    return apart and scales.add_up([rows.scores[name] for name in run])


def _by_position(found: Sorted, names: list[str], vector: list[Floats], request: Request) -> Sorted:
    classes, shown = found.rows.classes, Names.of(list(dict.fromkeys(names)))
    keys, places = [labels.bare(name) for name in classes], list(map(str, range(len(vector))))
    sides = labels.polarity(keys)
    known = found.rows.list_classes.get(names[0], ())
    if set(keys) <= set(places) and list(map(labels.bare, known)) in ([], places):
        added = [place for place in places if place not in keys]
        found, order = _with_classes(found, added), list(map((keys + added).index, places))
    elif len(classes) != len(vector):
        raise InputError(
            "The {size} scores in {columns} do not pair up with the classes, which are {classes}.",
            size=len(vector),
            columns=shown,
            classes=listed(classes),
        )
    else:
        order = list(range(len(classes)))
        if given := in_order(classes, replace(request, order=known)) or in_order(classes, request):
            order = given
        elif sides:
            order.sort(key=lambda index: sides[keys[index]])
        told = {"columns": shown, "classes": Names.of([classes[index] for index in order], 10)}
        if not given and _is_contradicted(found.rows, vector, order):
            raise InputError(
                "The scores in {columns} do not seem to be those of {classes}, in that order. "
                "List their classes with --order.",
                **told,
            )
        found.notes.append(
            Notice(
                "The scores in {columns} are those of {classes}, in order.", told, treatment=True
            )
        )
    by_class = (dict(zip(order, each, strict=True)) for each in (names, vector))
    found.models.append(ClassScores(*by_class))  # type: ignore[arg-type]
    return found


def in_order(classes: tuple[str, ...], request: Request) -> list[int] | None:
    """Their indices, if --order lists them all."""
    places = (labels.find(name, classes) for name in request.order)
    known = list(dict.fromkeys(place for place in places if place is not None))
    return known if len(known) == len(classes) else None


def _is_contradicted(rows: Rows, vector: list[Floats], order: list[int]) -> bool:
    """Some classes' cases lift another class's score more than their own."""
    lifted = np.array([_lift(rows, values) for values in vector]).argmax(axis=0)
    enough = min(_ENOUGH, rows.sizes.max())
    judged = [
        lifted[index] == place for place, index in enumerate(order) if rows.sizes[index] >= enough
    ]
    return sum(judged) < 0.8 * len(judged)


def on_its_scale(
    model: ClassScores, rows: Rows, request: Request
) -> tuple[dict[int, Floats], bool]:
    """As probabilities where they can be, and whether they are markers instead."""
    name = next(iter(model.names.values()))
    column = rows.columns.get(name, name)
    shares = {index: scales.as_shares(values) for index, values in model.values.items()}
    kept = {index: values for index, values in shares.items() if values is not None}
    in_range = len(kept) == len(shares)
    if scales.are_logits(column, request.scale, in_range) and len(shares) == len(rows.classes):
        if len(shares) == 2:
            lead = _lead(model)
            return {0: scales.sigmoid(-lead), 1: scales.sigmoid(lead)}, False
        return dict(zip(shares, scales.softmax(list(model.values.values())), strict=True)), False
    if in_range:
        return kept, request.scale == "marker"
    if request.scale == "probability":
        raise scales.not_probabilities(column)
    if len(rows.classes) == 2 and not scales.add_up(list(model.values.values())):
        lead = _lead(model)
        return {0: -lead, 1: lead}, True
    return model.values, True


def _lead(pair: ClassScores) -> Floats:
    """Without the noise of a subtraction, which would break ties."""
    lead: Floats = pair.values[1] - pair.values[0]
    return lead.round(12) if np.fmax.reduce(np.abs(lead)) > 1e-3 else lead
