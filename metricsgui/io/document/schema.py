"""What a document's index holds. Nothing that is read from it is trusted."""

from __future__ import annotations

import json
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from numbers import Integral
from string import Formatter
from typing import Any

import numpy as np

from metricsgui import __version__
from metricsgui.io.atomic import cause
from metricsgui.io.document.codecs import (
    FLAG,
    NUMBER,
    TEXT,
    Codec,
    Shelf,
    array,
    mapping,
    one_of,
    optional,
    plain,
    record,
    require,
    several,
    typed,
    whole,
)
from metricsgui.model import METRICS, Cases, Classifier, Costs, Matrix, Priority, Scores
from metricsgui.model import layout as layouts
from metricsgui.model.base.confusion import MAX_COUNT, OUTCOMES
from metricsgui.model.base.messages import InputError, Notice
from metricsgui.model.evidence.multiclass import MAX_CLASSES, Multiclass
from metricsgui.model.evidence.scores import MAX_SCORE
from metricsgui.model.layout import Layout
from metricsgui.model.scenario import INTERVAL_METHODS, MAX_TESTS, Scenario, Source
from metricsgui.model.teaching.crowd import CROWD_SIZES

FORMAT = 1
INDEX = "document.json"
MAX_INDEX_BYTES = 32_000_000
_MAX_NOTES, _MAX_BLANKS = 200, 20
_COUNT = whole(0, MAX_COUNT)


# RuntimeError covers JSON that is nested too deeply, and archives with a password.
_DAMAGE = (
    *(ValueError, TypeError, LookupError, OverflowError, RuntimeError),
    *(EOFError, zipfile.BadZipFile, zlib.error),
)


class TooLarge(Exception):
    pass


class _NewerFormat(Exception):
    pass


_CASES = record(Cases, truth=array("u1"), counts=optional(array("f8")))


def _write_cases(cases: Cases, shelf: Shelf) -> dict[str, Any]:
    number = next((n for n, seen in shelf.shared.items() if seen is cases), len(shelf.shared))
    shelf.shared[number] = cases
    return {"id": number, **_CASES.write(cases, shelf)}


def _read_cases(stored: Any, shelf: Shelf) -> Any:
    number = typed(stored["id"], int)
    if number not in shelf.shared:
        shelf.shared[number] = _CASES.read(stored, shelf)
    return shelf.shared[number]


MATRIX = record(Matrix, **dict.fromkeys(OUTCOMES, _COUNT))
SCORES = record(
    lambda cases, **rest: Scores(cases, **rest),
    cases=Codec(_write_cases, _read_cases),
    values=array("f8"),
    lower_is_positive=FLAG,
)
CLASSIFIER = record(
    Classifier,
    evidence=Codec(
        lambda value, shelf: (SCORES if isinstance(value, Scores) else MATRIX).write(value, shelf),
        lambda stored, shelf: (SCORES if "values" in stored else MATRIX).read(stored, shelf),
    ),
    name=TEXT,
    threshold=optional(NUMBER),
    what_if=optional(several(NUMBER, 2, 2)),
    own=FLAG,
)


def _write_blank(value: Any, shelf: Shelf) -> Any:
    if isinstance(value, Integral):
        return int(value)
    return (TEXT if isinstance(value, str) else NUMBER).write(value, shelf)


def _read_blank(stored: Any, shelf: Shelf) -> Any:
    if type(stored) is int:
        return stored
    worded = isinstance(stored, str) or (isinstance(stored, dict) and "phrase" in stored)
    return (TEXT if worded else NUMBER).read(stored, shelf)


def _notice(template: str, values: dict[str, Any]) -> Notice:
    """`str.format` can reach attributes and pad to any width, so only bare names may pass."""
    blanks = [part[1:] for part in Formatter().parse(template) if part[1] is not None]
    require(template and len(blanks) <= _MAX_BLANKS)
    for name, style, conversion in blanks:
        require(name and name.isidentifier() and name in values and not (style or conversion))
    return Notice(template, values)


NOTICE = record(
    _notice, template=TEXT, values=mapping(str, Codec(_write_blank, _read_blank), _MAX_BLANKS)
)
SOURCE = record(
    Source,
    title=TEXT,
    illustrative=FLAG,
    rows_used=optional(_COUNT),
    rows_skipped=_COUNT,
    notes=several(NOTICE, _MAX_NOTES),
)
COSTS = record(Costs, fn=NUMBER, fp=NUMBER)


def _multiclass(classes: tuple[str, ...], counts: Any, **rest: Any) -> Multiclass:
    """Its rows are checked here, since the model looks at them only when a class is opened."""
    size = len(classes)
    table = Multiclass(classes, counts.reshape(size, size), **rest)
    if table.truth is not None:
        require(table.truth.min() >= 0 and table.truth.max() < size)
        Cases(table.truth == 0, table.row_counts)
    for index, scores in table.scores.items():
        require(0 <= index < size and scores.shape == np.shape(table.truth))  # type: ignore[arg-type]
        require(scores.min() >= -MAX_SCORE and scores.max() <= MAX_SCORE)
    return table


MULTICLASS = record(
    _multiclass,
    classes=several(TEXT, MAX_CLASSES),
    counts=array("i8"),
    focus=_COUNT,
    truth=optional(array("i2")),
    row_counts=optional(array("f8")),
    scores=mapping(int, array("f8"), MAX_CLASSES),
    lower_is_positive=FLAG,
)
SCENARIO = record(
    Scenario,
    tests=several(CLASSIFIER, MAX_TESTS),
    active=_COUNT,
    positive=TEXT,
    negative=TEXT,
    prevalence=optional(NUMBER),
    prevalence_known=FLAG,
    priority=plain(lambda priority: priority.value, Priority),
    threshold_open=FLAG,
    costs=optional(COSTS),
    beta=NUMBER,
    interval_method=one_of(INTERVAL_METHODS),
    population=optional(_COUNT),
    source=SOURCE,
    multiclass=optional(MULTICLASS),
)
_SLOTS = len(Layout.slots)


def _layout(**fields: Any) -> Layout:
    layout = Layout(**fields)
    return layout if (layout.enlarged or 0) < len(layout.slots) else replace(layout, enlarged=None)


# Forgiving: a plot that only a later version knows is no reason to withhold the data.
LAYOUT = record(
    _layout,
    True,
    page=one_of(layouts.PAGES),
    slots=several(one_of(layouts.PLOTS), _SLOTS, least=1),
    enlarged=optional(whole(0, _SLOTS - 1)),
    drawn=optional(several(one_of(layouts.DRAWABLE), len(METRICS))),
    intervals=FLAG,
    metric=one_of(METRICS),
    lab=one_of(layouts.LAB_VIEWS),
    lab_metrics=several(one_of(METRICS), len(METRICS)),
    crowd=optional(one_of(CROWD_SIZES)),
    crowd_by_result=FLAG,
)


def write_index(scenario: Scenario, layout: Layout, shelf: Shelf) -> bytes:
    """It leaves the arrays that it names on the shelf."""
    index = {
        "application": "metricsgui",
        "format": FORMAT,
        "written_by": __version__,
        "scenario": SCENARIO.write(scenario, shelf),
        "layout": LAYOUT.write(layout, shelf),
    }
    return json.dumps(index, indent=1, allow_nan=False).encode()


def read_index(content: bytes, shelf: Shelf) -> tuple[Scenario, Layout]:
    index = json.loads(content)
    require(index["application"] == "metricsgui" and typed(index["format"], int) >= 1)
    if index["format"] > FORMAT:
        raise _NewerFormat
    return SCENARIO.read(index["scenario"], shelf), LAYOUT.read(index["layout"], shelf)


@contextmanager
def reading(name: str) -> Iterator[None]:
    """Turns each way in which a document can be wrong into a sentence."""
    try:
        yield
    except _NewerFormat:
        raise InputError(
            "{name} was saved by a newer version of metricsgui. Update the program to open it.",
            name=name,
        ) from None
    except (TooLarge, MemoryError):
        raise InputError("{name} is too large to open.", name=name) from None
    except OSError as error:
        raise InputError(
            "Could not read {name}: {cause}.", name=name, cause=cause(error)
        ) from error
    except _DAMAGE as error:
        raise InputError(
            "{name} is damaged, or is not a metricsgui document. Try an earlier copy of it.",
            name=name,
        ) from error
