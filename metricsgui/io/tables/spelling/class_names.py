"""Score columns that are named after a class: `cat`, `prob_cat`, `p(cat)` or `P (pet=cat)`."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from metricsgui.io.tables.spelling import labels, vocabulary

_HEADS = vocabulary.ANY_SCORE | vocabulary.PREDICTED | {"y", "class", "clase", "label", "output"}
_BREAK = re.compile(r"[\s_.:=(\[]+|(?<=[^\W\d])-|(?<=[^\W\d_])(?=\d)|(?<=[a-z])(?=[A-Z])")
_MOST_WORDS = 8


class Pattern(NamedTuple):
    """What the names of one model's columns have around the class."""

    before: str
    after: str

    def label_in(self, name: str) -> str:
        """Empty unless the name follows the pattern."""
        return next((label for pattern, label in readings(name) if pattern == self), "")


BARE = Pattern("", "")


def readings(name: str) -> Iterator[tuple[Pattern, str]]:
    """Each part of the name that could be a class, the longest first."""
    yield BARE, name
    closing = name[-1:] if name.endswith((")", "]")) else ""
    breaks = list(_BREAK.finditer(name[:200]))
    for found in breaks:
        pattern = Pattern(name[: found.end()], closing)
        if closing or vocabulary.says(pattern.before, _HEADS):
            yield pattern, name[found.end() : len(name) - len(closing)]
    for found in reversed(breaks):
        pattern = Pattern("", name[found.start() :])
        if _HEADS.issuperset(vocabulary.words_in(pattern.after) or [""]):
            yield pattern, name[: found.start()]


def families(names: Sequence[str], classes: Sequence[str]) -> dict[Pattern, dict[int, str]]:
    """For each way of naming that occurs, the column of each class that has one."""
    exact = {name: index for index, name in enumerate(classes)}
    loose = {labels.bare(name): index for index, name in enumerate(classes)}
    for name, side in (labels.polarity(classes) or {}).items():  # p0 and p1, for no and yes
        for pair in vocabulary.PAIRS:
            if len(pair[not side]) > 1 or pair[not side].isdecimal():
                loose.setdefault(pair[not side], exact[name])
    found: dict[Pattern, dict[int, str]] = defaultdict(dict)
    for name in names:
        for pattern, label in readings(name):
            index = exact.get(label, loose.get(labels.bare(label)))
            if index is not None:
                found[pattern].setdefault(index, name)
                break
    return dict(found)


def blocks(names: Sequence[str], classes: Sequence[str]) -> list[dict[int, str]]:
    """Columns whose names differ only by the class, one for each: `old_cat`, `old_dog`…

    Any words may stand around it, so only their values can show that they are a model's.
    """
    known = {labels.bare(name): index for index, name in enumerate(classes)}
    found: dict[Pattern, dict[int, str]] = defaultdict(dict)
    for name in names:
        breaks = list(_BREAK.finditer(name[:200]))[:_MOST_WORDS]
        for start in (0, *(each.end() for each in breaks)):
            for end in (*(each.start() for each in breaks), len(name)):
                if start < end and (index := known.get(labels.bare(name[start:end]))) is not None:
                    found[Pattern(name[:start], name[end:])][index] = name
    return [block for block in found.values() if len(block) == len(classes) > 2]


def numbered(names: Sequence[str], first: int = 0) -> list[str]:
    """Columns such as `prob_0`, `prob_1`…, in that order. Empty if there is no such run."""
    runs: dict[Pattern, dict[int, str]] = defaultdict(dict)
    for name in names:
        for pattern, label in readings(name):
            if label.isdecimal():
                runs[pattern][int(label)] = name
    spans = (run for run in runs.values() if len(run) > 1 and min(run) == first)
    whole = [run for run in spans if max(run) - first == len(run) - 1]
    return [name for _, name in sorted(max(whole, key=len, default={}).items())]
