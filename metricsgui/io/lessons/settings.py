"""What each setting of a step does to its scene, and how it is written."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import lru_cache
from string import ascii_uppercase
from typing import Any, NamedTuple

import numpy as np

from metricsgui.io.answers import ANSWERS, Answer
from metricsgui.io.document.migrations import with_first_threshold
from metricsgui.io.lessons import values
from metricsgui.io.lessons.entries import MAX_STEPS, short
from metricsgui.io.lessons.scene import Scene
from metricsgui.model import (
    METRICS,
    Cases,
    Classifier,
    InputError,
    Matrix,
    Scenario,
    Scores,
    Source,
)
from metricsgui.model.base.confusion import OUTCOMES
from metricsgui.model.base.messages import Phrase
from metricsgui.model.decision_rule import Threshold
from metricsgui.model.editing.classes import open_class, with_table
from metricsgui.model.evidence.multiclass import Multiclass
from metricsgui.model.layout import (
    CLASS_SCALES,
    DECIDE_TABS,
    DRAWABLE,
    LAB_VIEWS,
    PAGES,
    PLOTS,
    POST_TEST_VIEWS,
    Layout,
)
from metricsgui.model.metrics.thresholds import SEARCHES
from metricsgui.model.teaching import facts
from metricsgui.model.teaching.crowd import one_icon_each
from metricsgui.model.teaching.lab import FACTORS
from metricsgui.model.teaching.stage import FORMULAS, MOST_CARDS, PARTS, SECRETS, Stage
from metricsgui.text import parsing
from metricsgui.text.parsing import one_of


class Setting(NamedTuple):
    apply: Callable[[Scene, str], Scene]
    # The text that would set it as it is in a scene. None where it does not carry over, or apply.
    written: Callable[[Scene], str | None] = lambda _scene: None


_MADE_UP = Source(Phrase("Lesson"), illustrative=True)
BLANK = Scene(Scenario.of(Matrix(1, 1, 1, 1), source=_MADE_UP), Layout())

MOST_CLASSES = 12
_MOST_CURVES = 6
MAX_NAME = 60
PAGES_ON_STAGE = [page for page in PAGES if page != "lessons"]
_FORMULAS = [metric.id for metric in METRICS.values() if metric.formula]
_ON_BOARD = (
    *("balanced_accuracy", "prevalence_threshold", "roc_auc", "accuracy", "n_mcc", "n_markedness"),
    *("f1", "jaccard", "fowlkes_mallows", "pr_auc"),
)
TARGETS = (
    *("matrix", *OUTCOMES, "prevalence", "threshold", "sensitivity", "specificity"),
    *("questions", "recommendation", "rivals", "advice", "board", "path", *PLOTS),
    *("card", "costs"),
    *(f"rate_{metric}" for metric in ("sensitivity", "specificity", "ppv", "npv")),
    *(f"board_{metric}" for metric in _ON_BOARD),
    *(f"{page}_page" for page in PAGES_ON_STAGE),
)


def _words(text: str) -> list[str]:
    return [word.rstrip(",;") for word in text.split()]


def _ids(text: str, known: Collection[str], most: int) -> tuple[str, ...]:
    ids = tuple(one_of(word, known) for word in text.replace(",", " ").split())
    if not 1 <= len(set(ids)) == len(ids) <= most:
        raise InputError("List from one to {most} different names.", most=most)
    return ids


def _answer(scene: Scene, **fields: Any) -> Scene:
    return replace(scene, scenario=scene.scenario.stating(**fields))


def _arrange(scene: Scene, **fields: Any) -> Scene:
    return replace(scene, layout=replace(scene.layout, **fields))


def _two_classes(scene: Scene, evidence: Matrix | Scores) -> Scene:
    if scene.scenario.multiclass:
        names = BLANK.scenario
        scene = _answer(scene, positive=names.positive, negative=names.negative)
    test = with_first_threshold(Classifier(evidence))
    if test.scores:  # a lesson's threshold is settled unless it says otherwise
        scene = _answer(scene, threshold_open=scene.scenario.threshold_open)
    return _answer(scene, tests=(test,), source=_MADE_UP)


def _table(scene: Scene, table: Multiclass, source: Source) -> Scene:
    return replace(scene, scenario=replace(with_table(scene.scenario, table), source=source))


def _matrix(scene: Scene, text: str) -> Scene:
    rows = [
        [parsing.parse_count(word, word[:20]) for word in _words(row)] for row in text.split("/")
    ]
    size = len(rows)
    if not 2 <= size <= MOST_CLASSES or any(len(row) != size for row in rows):
        raise InputError(
            "A matrix has 2 to {most} rows, and as many counts in each: “40 5 / 4 51”.",
            most=MOST_CLASSES,
        )
    if size == 2:
        return _two_classes(scene, Matrix(*rows[0], *rows[1]))
    old = scene.scenario.multiclass
    kept = (old.classes, old.focus) if old and len(old.classes) == size else None
    classes, focus = kept or (tuple(ascii_uppercase[:size]), 0)
    return _table(scene, Multiclass(classes, np.array(rows), focus), _MADE_UP)


@lru_cache(maxsize=2 * MAX_STEPS)  # so that the editor works out each list's curves once
def _listed_scores(text: str) -> Scores:
    groups = [_words(part) for part in text.removeprefix(values.LOWER).split("/")]
    if len(groups) != 2 or not all(groups):
        raise InputError("List the positives' scores, a slash, and the negatives': “9 7 4 / 5 2”.")
    positives, negatives = groups
    runs = [word.partition("*") for word in positives + negatives]
    scores = [parsing.parse_number(score) for score, _star, _times in runs]
    counts = [parsing.parse_count(times, times[:20]) if star else 1 for _score, star, times in runs]
    if not all(counts):
        raise InputError("After “*” comes the number of cases with that score: 1 or more.")
    cases = Cases(np.arange(len(runs)) < len(positives), counts if max(counts) > 1 else None)
    return Scores(cases, scores, text.startswith(values.LOWER))


def _classes(scene: Scene, text: str) -> Scene:
    names, table = tuple(name.strip() for name in text.split(",")), scene.scenario.multiclass
    size = len(table.classes) if table else 2
    if len(names) != size or len(set(names) - {""}) != size:
        raise InputError("Give {size} different names, with commas between them.", size=size)
    for name in names:
        short(name, MAX_NAME)
    if table:
        return _table(scene, replace(table, classes=names), scene.scenario.source)
    return _answer(scene, positive=names[0], negative=names[1])


def _open_class(scene: Scene, text: str) -> Scene:
    table = scene.scenario.multiclass
    if table is None:
        raise InputError("“{word}” needs a matrix of three or more classes.", word="class")
    number = one_of(text, [str(index + 1) for index in range(len(table.classes))])
    return replace(scene, scenario=open_class(scene.scenario, int(number) - 1))


def _answering(answer: Answer) -> Setting:
    def setting(scene: Scene, text: str) -> Scene:
        if len(answer.options) < 2:
            return _answer(scene, **answer.read(text))
        # A lesson is read in both languages, which would take 1,000 for different amounts.
        if any(len(word) > 4 and word[-4] in ".," for word in _words(text)):
            raise InputError("Write costs with no thousands separator, and at most two decimals.")
        return _answer(scene, **answer.read(*_words(text)))

    return Setting(setting, lambda scene: values.answer(answer, scene))


def _threshold(scene: Scene, text: str) -> Scene:
    if text == "measured":
        rule = with_first_threshold(replace(scene.scenario.test, rule=None)).rule
    else:
        rule = Threshold(parsing.parse_threshold(text))
    return replace(scene, scenario=scene.scenario.with_test(rule=rule))


def _plots(scene: Scene, text: str) -> Scene:
    slots = _ids(text, PLOTS, len(Layout.slots))
    if len(slots) > 1:
        return _arrange(scene, page="explore", slots=slots, enlarged=None)
    # The others wait behind it, for a teacher who shrinks it.
    slots = (*slots, *(plot for plot in PLOTS if plot not in slots))[: len(Layout.slots)]
    return _arrange(scene, page="explore", slots=slots, enlarged=0)


def _curves(scene: Scene, text: str) -> Scene:
    return _arrange(scene, drawn=None if text == "auto" else _ids(text, DRAWABLE, _MOST_CURVES))


def _switch(field: str, off: str, on: str) -> Setting:
    return Setting(
        lambda scene, text: _arrange(scene, **{field: one_of(text, (off, on)) == on}),
        lambda scene: on if getattr(scene.layout, field) else off,
    )


def _choice(field: str, known: Collection[str], **also: str) -> Setting:
    return Setting(
        lambda scene, text: _arrange(scene, **{field: one_of(text, known)}, **also),
        lambda scene: getattr(scene.layout, field),
    )


def with_matching_crowd(scene: Scene) -> Scene:
    """The icon array holds as many people as the matrix, where it can."""
    return _arrange(scene, crowd=one_icon_each(int(facts.value(scene.analysis, "total"))))


def _lab(scene: Scene, text: str) -> Scene:
    view, _space, rest = text.partition(" ")
    chosen = _ids(rest, _FORMULAS, _MOST_CURVES) if rest else ()
    return _arrange(scene, page="lab", lab=one_of(view, LAB_VIEWS), lab_metrics=chosen)


def _cell(scene: Scene, text: str) -> Scene:
    cell, _space, rest = text.partition(" ")
    factors = {values.factor(each): each for each in FACTORS}
    factor = factors[one_of(rest.replace(",", "."), factors)] if rest else Layout.lab_factor
    return _arrange(scene, lab_cell=one_of(cell, OUTCOMES), lab_factor=factor)


def _decide(scene: Scene, text: str) -> Scene:
    tab = one_of(text, (*DECIDE_TABS, "auto"))
    return _arrange(scene, page="decide", decide=None if tab == "auto" else tab)


def _find_by(scene: Scene, text: str) -> Scene:
    word, _space, rest = text.partition(" ")
    rule = one_of(word, (*SEARCHES, "auto"))
    floor = parsing.as_floor(parsing.parse_fraction(rest)) if rest else None
    return _arrange(scene, find_by=None if rule == "auto" else rule, find_floor=floor)


def _stage(scene: Scene, **fields: Any) -> Scene:
    return replace(scene, stage=replace(scene.stage or Stage(), **fields))


def _listed(text: str, known: Collection[str], most: int) -> tuple[str, ...]:
    return () if text == "none" else _ids(text, known, most)


def _show(scene: Scene, text: str) -> Scene:
    if text == "everything":
        return replace(scene, stage=None)
    return _stage(scene, parts=frozenset(_listed(text, PARTS, len(PARTS))))


def _card(scene: Scene, text: str) -> Scene:
    card = _listed(text, facts.READOUTS, MOST_CARDS)
    for name in card:
        scene.check_has(name)
    return _stage(scene, card=card)


def _hide(scene: Scene, text: str) -> Scene:
    return _stage(scene, secrets=frozenset(_listed(text, SECRETS, len(SECRETS))))


# In the order in which they are applied, whatever their order in the file.
SETTINGS: dict[str, Setting] = {
    "matrix": Setting(_matrix, values.matrix),
    "scores": Setting(lambda scene, text: _two_classes(scene, _listed_scores(text)), values.scores),
    "classes": Setting(_classes, values.classes),
    "class": Setting(_open_class, values.open_class),
    "source": Setting(
        lambda scene, text: _answer(scene, source=Source(short(text, MAX_NAME))), values.source
    ),
    "threshold": Setting(_threshold, values.threshold),
    **{answer.lesson: _answering(answer) for answer in ANSWERS if answer.lesson},
    "plots": Setting(_plots, values.plots),
    "curves": Setting(_curves, lambda scene: " ".join(scene.layout.drawn or ("auto",))),
    "people": _switch("crowd_by_result", "by truth", "by result"),
    "scores scale": _switch("own_scale", "prevalence", "own"),
    "prevalence axis": _switch("linear_prevalence", "log-odds", "linear"),
    "intervals": _switch("intervals", "no", "yes"),
    "lab": Setting(_lab, lambda scene: " ".join((scene.layout.lab, *scene.layout.lab_metrics))),
    "cell": Setting(_cell, values.cell),
    "class table": _choice("class_scale", CLASS_SCALES),
    "metric": _choice("metric", METRICS, page="metrics"),
    "decide": Setting(_decide, lambda scene: scene.layout.decide or "auto"),
    "find by": Setting(_find_by, values.find_by),
    "post test": _choice("post_test", POST_TEST_VIEWS),
    "page": _choice("page", PAGES_ON_STAGE),
    "card": Setting(_card),
    "formula": Setting(lambda scene, text: _stage(scene, formula=one_of(text, FORMULAS))),
    "hide": Setting(_hide),
    "show": Setting(_show),
    "point": Setting(lambda scene, text: replace(scene, target=one_of(text, TARGETS))),
}
STAGING = ("card", "formula", "hide", "show")  # with `point`, they last for one step
EVIDENCE = ("matrix", "scores")
WORDED = ("classes", "source")  # the settings that can differ between languages
