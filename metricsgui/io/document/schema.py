"""What a document's index holds. Nothing that is read from it is trusted."""

from __future__ import annotations

import json
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from metricsgui import __version__
from metricsgui.io.answers import ANSWERS
from metricsgui.io.atomic import cause
from metricsgui.io.document import searched
from metricsgui.io.document.codecs import (
    COUNT,
    FLAG,
    NUMBER,
    TEXT,
    Shelf,
    member,
    one_of,
    optional,
    plain,
    record,
    require,
    several,
    typed,
    whole,
)
from metricsgui.io.document.evidence import DATASET, EVIDENCE, SUBSET, write_dataset
from metricsgui.io.document.migrations import MIGRATIONS, with_first_threshold
from metricsgui.io.document.source import SOURCE
from metricsgui.model import METRICS, Classifier
from metricsgui.model import layout as layouts
from metricsgui.model.base.confusion import OUTCOMES
from metricsgui.model.base.messages import InputError
from metricsgui.model.classifier import Choosing
from metricsgui.model.combination import Combination
from metricsgui.model.decision_rule import CRITERIA, Basis, Threshold
from metricsgui.model.evidence.dataset import Column, Dataset
from metricsgui.model.evidence.recalibration import RECALIBRATIONS, Correction
from metricsgui.model.layout import Layout
from metricsgui.model.metrics.thresholds import SEARCHES
from metricsgui.model.scenario import MAX_TESTS, Question, Scenario
from metricsgui.model.study_plan import TARGETS, StudyPlan
from metricsgui.model.teaching import lab
from metricsgui.model.teaching.crowd import CROWD_SIZES

FORMAT = 2
INDEX = "document.json"
MAX_INDEX_BYTES = 32_000_000
Held = Callable[[Dataset], dict[str, Column]]  # a table's other columns that are written


# RuntimeError covers JSON that is nested too deeply, and archives with a password.
_DAMAGE = (
    *(ValueError, TypeError, LookupError, OverflowError, RuntimeError),
    *(EOFError, zipfile.BadZipFile, zlib.error),
)


class TooLarge(Exception):
    pass


class _NewerFormat(Exception):
    pass


THRESHOLD = record(
    Threshold,
    value=NUMBER,
    basis=member(Basis),
    criterion=one_of(CRITERIA),
    floor=NUMBER,
)


def _classifier(**fields: Any) -> Classifier:
    """What it derives only when asked is checked here."""
    test = Classifier(**fields)
    if test.correction:
        teacher = test.stated.chooser.scores
        require(test.stated.could_be_risks and teacher and all(teacher.cases.sizes))
    if test.view or test.choosing:
        require(Classifier(test.evidence).rows)
        require(len({(type(t.seen), type(t.binary)) for t in (test, test.chooser)}) == 1)
    return test


COMBINATION = record(
    Combination,
    parts=several(TEXT, 1000),
    optimism=optional(several(NUMBER, 2, 2)),
    sides=several(TEXT, 2),
    cuts=several(optional(NUMBER), 2),
    in_series=FLAG,
)
PLAN = record(
    StudyPlan, prevalence=NUMBER, margin=NUMBER, **dict.fromkeys(TARGETS, optional(NUMBER))
)
CLASSIFIER = record(
    _classifier,
    evidence=EVIDENCE,
    name=TEXT,
    rule=optional(THRESHOLD),
    calls_rule=optional(THRESHOLD),
    what_if=optional(several(NUMBER, 2, 2)),
    own=FLAG,
    from_logits=FLAG,
    source=optional(SOURCE),
    combination=optional(COMBINATION),
    view=optional(SUBSET),
    correction=optional(record(Correction, method=one_of(RECALIBRATIONS), shift=NUMBER)),
    choosing=optional(
        record(Choosing, evidence=EVIDENCE, name=TEXT, judged=TEXT, source=optional(SOURCE))
    ),
    **{answer.field: answer.codec for answer in ANSWERS if answer.of_the_test},
)

ANSWERED = plain(
    lambda answered: [each.value for each in Question if each in answered],
    lambda names: frozenset(map(Question, typed(names, list))),
)
SCENARIO = record(
    Scenario,
    tests=several(CLASSIFIER, MAX_TESTS),
    active=COUNT,
    positive=TEXT,
    negative=TEXT,
    source=SOURCE,
    answered=ANSWERED,
    plan=optional(PLAN),
    **{answer.field: answer.codec for answer in ANSWERS if not answer.of_the_test},
)
_SLOTS = len(Layout.slots)


def _layout(**fields: Any) -> Layout:
    layout = Layout(**fields)
    if not 0 < (layout.find_floor or 0) <= 1:
        layout = replace(layout, find_floor=None)
    return layout if (layout.enlarged or 0) < len(layout.slots) else replace(layout, enlarged=None)


# Forgiving: a plot that only a later version knows is no reason to withhold the data.
LAYOUT = record(
    _layout,
    True,
    page=one_of(layouts.PAGES),
    slots=several(one_of(layouts.PLOTS), _SLOTS, least=1),
    enlarged=optional(whole(0, _SLOTS - 1)),
    drawn=optional(several(one_of(layouts.DRAWABLE), len(METRICS))),
    own_scale=FLAG,
    linear_prevalence=FLAG,
    intervals=FLAG,
    metric=one_of(METRICS),
    lab=one_of(layouts.LAB_VIEWS),
    lab_metrics=several(one_of(METRICS), len(METRICS)),
    lab_cell=one_of(OUTCOMES),
    lab_factor=one_of(lab.FACTORS),
    lab_floor=one_of(lab.FLOORS),
    lab_zoomed=FLAG,
    lab_useful_only=FLAG,
    class_scale=one_of(layouts.CLASS_SCALES),
    class_part=optional(one_of(layouts.CLASS_PARTS)),
    crowd=optional(one_of(CROWD_SIZES)),
    crowd_by_result=FLAG,
    decide=optional(one_of(layouts.DECIDE_TABS)),
    find_by=optional(one_of(SEARCHES)),
    find_floor=optional(NUMBER),
    cut_offs=optional(one_of(layouts.CUT_OFF_VIEWS)),
    cut_off_columns=one_of(layouts.CUT_OFF_COLUMNS),
    cut_offs_in_detail=FLAG,
    post_test=one_of(layouts.POST_TEST_VIEWS),
    roc_axis=optional(one_of(layouts.ROC_AXES)),
    group_view=one_of(layouts.GROUP_VIEWS),
    group_metric=optional(TEXT),
    compare=one_of(layouts.COMPARE_VIEWS),
    compare_by=optional(TEXT),
    rival=optional(whole(0, MAX_TESTS - 1)),
    second_test=optional(one_of(("again", *range(MAX_TESTS)))),
    second_after_positive=FLAG,
)


def write_index(
    scenario: Scenario, layout: Layout, shelf: Shelf, held: Held | None = None
) -> bytes:
    """It leaves the arrays that it names on the shelf."""
    held = held or scenario.saved_columns
    index = {
        "application": "metricsgui",
        "format": FORMAT,
        "written_by": __version__,
        "scenario": SCENARIO.write(scenario, shelf),
        "layout": LAYOUT.write(layout, shelf),
        "searched": searched.write(scenario, shelf),
        # After the scenario, which lists them on the shelf.
        "datasets": [write_dataset(each, held(each), shelf) for each in shelf.datasets],
    }
    return json.dumps(index, indent=1, allow_nan=False).encode()


def read_index(content: bytes, shelf: Shelf) -> tuple[Scenario, Layout]:
    index = json.loads(content)
    require(index["application"] == "metricsgui" and typed(index["format"], int) >= 1)
    if index["format"] > FORMAT:
        raise _NewerFormat
    for earlier in range(index["format"], FORMAT):
        MIGRATIONS[earlier](index)
    shelf.datasets += several(DATASET, 2 * MAX_TESTS).read(index["datasets"], shelf)
    scenario = SCENARIO.read(index["scenario"], shelf)
    searched.read(index.get("searched", {}), scenario, shelf)
    if index["format"] == 1:  # it left a threshold that was never moved unwritten
        scenario = scenario.with_each(with_first_threshold)
    return scenario, LAYOUT.read(index["layout"], shelf)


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
