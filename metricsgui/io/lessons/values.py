"""The value of each setting in a scene, as a lesson writes it."""

from collections.abc import Iterable
from dataclasses import astuple, is_dataclass
from enum import Enum
from functools import lru_cache
from itertools import compress

from metricsgui.io.answers import Answer
from metricsgui.io.lessons.entries import MAX_STEPS
from metricsgui.io.lessons.scene import Scene
from metricsgui.model import Scores
from metricsgui.model.decision_rule import Basis
from metricsgui.text.direction import bare
from metricsgui.text.language import say

LOWER = "lower"  # before scores of which the low ones are positive


def _number(value: float) -> str:
    return repr(value).removesuffix(".0")


def _rows(rows: Iterable[Iterable[float]]) -> str:
    return " / ".join(" ".join(map(_number, row)) for row in rows)


def matrix(scene: Scene) -> str | None:
    test = scene.scenario.test
    if test.table:
        return _rows(test.table.counts.tolist())
    counts = None if test.scores else test.measured[1]
    return _rows([(counts.tp, counts.fn), (counts.fp, counts.tn)]) if counts else None


def scores(scene: Scene) -> str | None:
    found = scene.scenario.test.scores
    return listing(found) if found else None


@lru_cache(maxsize=2 * MAX_STEPS)  # the editor writes every step at each change
def listing(found: Scores) -> str:
    counts, words = found.cases.counts, list(map(_number, found.values.tolist()))
    if counts is not None:
        pairs = zip(words, counts.tolist(), strict=True)
        words = [word if count == 1 else f"{word}*{count:.0f}" for word, count in pairs]
    sides = (" ".join(compress(words, found.cases.truth == side)) for side in (True, False))
    return f"{LOWER} " * found.lower_is_positive + " / ".join(sides)


def classes(scene: Scene) -> str:
    scenario, table = scene.scenario, scene.scenario.multiclass
    names = table.classes if table else (scenario.positive, scenario.negative)
    return ", ".join(bare(say(name)) for name in names)


def open_class(scene: Scene) -> str | None:
    table = scene.scenario.multiclass
    return str(table.focus + 1) if table else None


def source(scene: Scene) -> str | None:
    found = scene.scenario.source
    return None if found.illustrative else bare(say(found.title))


def threshold(scene: Scene) -> str:
    rule = scene.scenario.test.rule
    return "measured" if rule is None or rule.basis is Basis.FIRST else repr(float(rule.value))


def answer(row: Answer, scene: Scene) -> str:
    value = getattr(scene.scenario, row.field)
    for word in (*row.words, *(("yes", "no") if isinstance(value, bool) else ())):
        if row.read(word) == {row.field: value}:
            return word
    if is_dataclass(value) and not isinstance(value, type):
        return " ".join(map(_amount, astuple(value)))
    if isinstance(value, float):
        return f"{value:.15g}"
    return str(value.value if isinstance(value, Enum) else value)


def _amount(value: float) -> str:
    """Never with three decimals, which the other language would take for thousands."""
    digits = f"{value:.15g}"
    return f"{digits}0" if digits[-4:-3] == "." else digits


def factor(value: float) -> str:
    return f"{value:g}" if value >= 1 else f"1/{1 / value:g}"


def cell(scene: Scene) -> str:
    return f"{scene.layout.lab_cell} {factor(scene.layout.lab_factor)}"


def find_by(scene: Scene) -> str:
    rule, floor = scene.layout.find_by or "auto", scene.layout.find_floor
    return f"{rule} {floor:.15g}" if floor else rule


def plots(scene: Scene) -> str:
    return " ".join(dict.fromkeys(scene.plots))
