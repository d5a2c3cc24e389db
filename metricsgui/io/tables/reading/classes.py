"""From the labels of the truth and of the calls to classes."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from metricsgui.io.tables.reading import strays
from metricsgui.io.tables.reading.frame import Frame
from metricsgui.io.tables.reading.job import Job
from metricsgui.io.tables.spelling import cells, labels
from metricsgui.model import InputError
from metricsgui.model.evidence.multiclass import MAX_CLASSES
from metricsgui.text.lists import listed


class _Column(NamedTuple):
    name: str
    tally: Counter[str]


def classes_in(job: Job, frame: Frame) -> tuple[labels.Classes, dict[str, dict[str, bool]]]:
    """With the sides of each test whose labels are not classes, but calls."""
    truth = _Column(frame.truth.name, frame.truth.whole_tally)
    columns, calls, classing = [truth], {}, []
    for result in frame.results:
        if result.answers is not None:
            answers = _Column(result.column, result.tally())
            if sides := _calls(truth, answers):
                calls[result.name] = sides
            elif answers.tally:
                columns.append(answers)
                classing.append(result)
    classes = labels.classify([column.tally for column in columns], job.request.merging)
    if len(classes.names) > MAX_CLASSES:
        raise labels.too_many(max(columns, key=lambda column: len(column.tally)).name)
    for result in classing:
        strays.check(job, frame, result, classes)
    job.notes.extend(classes.notes)
    graded = any(result.grades == job.request.order for result in frame.results)
    return _ordered(job, classes, graded), calls


def _calls(true: _Column, said: _Column) -> dict[str, bool] | None:
    """For a truth such as sick/healthy beside results such as positive/negative."""
    truth, answers = (set(map(labels.bare, column.tally)) for column in (true, said))
    names = {"truth": true.name, "predicted": said.name}
    if len(truth) > 20 and true.tally.total() == len(truth) > 2 * len(answers):
        raise InputError(
            "“{truth}” is different in every row, so it does not hold classes.", **names
        )
    if any(map(cells.is_fraction, answers - truth)):
        raise InputError("“{predicted}” holds scores, not predicted classes.", **names)
    if not answers or truth & answers or (labels.polarity(truth) and labels.polarity(answers)):
        return None
    sides = labels.polarity(said.tally)
    if sides is None and len(truth | answers) > 2:
        raise InputError(
            "“{truth}” and “{predicted}” have no label in common: one has {first}, and the "
            "other {second}.",
            first=listed(sorted(true.tally)),
            second=listed(sorted(said.tally)),
            **names,
        )
    return sides


def _ordered(job: Job, classes: labels.Classes, graded: bool) -> labels.Classes:
    """A class that is listed and has no cases keeps its place among three or more."""
    order = job.request.order
    found = [labels.find(label, classes.names) for label in order]
    unplaced = [name for index, name in enumerate(classes.names) if index not in found]
    filtering = any(label in condition for label in order for condition in job.request.where)
    if not order or (graded and (unplaced or len(classes.names) < 3)) or (filtering and unplaced):
        return classes
    if unplaced:
        raise InputError(
            "--order lists neither the grades of a score nor all the classes. It lacks {classes}.",
            classes=listed(unplaced, 20),
        )
    names = tuple(
        label if index is None else classes.names[index]
        for label, index in zip(order, found, strict=True)
        if index is not None or len(classes.names) > 2
    )
    places = {name: place for place, name in enumerate(names)}
    codes = {label: places[classes.names[code]] for label, code in classes.codes.items()}
    return classes._replace(names=names, codes=codes)
