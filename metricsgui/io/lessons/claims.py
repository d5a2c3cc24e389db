"""What a step says is true, such as `ppv < 5 %`, in a form that can be checked."""

import math
import re
from collections.abc import Callable, Iterator
from itertools import pairwise

from metricsgui.io.lessons.sentences import Scenes
from metricsgui.model import METRICS, InputError
from metricsgui.model.base.messages import Notice
from metricsgui.model.teaching import facts
from metricsgui.text import metrics, numbers
from metricsgui.text.language import language, speaking
from metricsgui.text.parsing import one_of, parse_number

_NEAR = 0.01


def _equal(a: float, b: float) -> bool:
    return math.isclose(a, b, abs_tol=1e-12) or (math.isnan(a) and math.isnan(b))


_RELATIONS: dict[str, Callable[[float, float], bool]] = {
    "<=": lambda a, b: a < b or _equal(a, b),
    ">=": lambda a, b: a > b or _equal(a, b),
    "<": lambda a, b: a < b and not _equal(a, b),
    ">": lambda a, b: a > b and not _equal(a, b),
    "=": _equal,
    "~": lambda a, b: abs(a - b) <= _NEAR,
}
_RELATION = re.compile(f"({'|'.join(_RELATIONS)})")


class Claim:
    """A chain of comparisons, or `recommended = f1`."""

    def __init__(self, text: str) -> None:
        self.text = text.strip()
        pieces = [piece.strip() for piece in _RELATION.split(text)]
        self._terms, self._relations = pieces[::2], pieces[1::2]
        if not self._relations or not all(self._terms):
            raise InputError("A check compares numbers: “ppv < 5 %” or “jaccard < f1 < 0.5”.")

    def doubt(self, scenes: Scenes, code: str | None = None) -> Notice | None:
        """With the true values in that language, unless it holds. Bad syntax raises InputError."""
        if self._terms[0].endswith("recommended") and self._relations == ["="]:
            chosen = scenes.find(self._terms[0], ("recommended",))[0].advice.metric
            holds = chosen == one_of(self._terms[1], METRICS)
            words: Iterator[str] = map(metrics.name, [chosen])
        else:
            values = [_value(term, scenes) for term in self._terms]
            pairs = zip(self._relations, pairwise(values), strict=True)
            holds = all(_RELATIONS[relation](*pair) for relation, pair in pairs)
            words = (numbers.significant(value, 4) for value in values)
        if holds:
            return None
        with speaking(code or language()):
            found = "; ".join(words)
        return Notice(
            "The check “{claim}” does not hold. Found: {found}.",
            {"claim": self.text[:80], "found": found[:80]},
        )


def _value(term: str, scenes: Scenes) -> float:
    if term == "undefined":
        return math.nan
    if term[0].isalpha():
        return facts.value(*scenes.find(term))
    return parse_number(term.removesuffix("%")) / (100 if term.endswith("%") else 1)
