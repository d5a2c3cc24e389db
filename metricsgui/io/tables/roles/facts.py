"""What one column's name and values say, whatever the other columns hold."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from functools import cached_property

import numpy as np

from metricsgui.io.tables.spelling import cells, grades, labels, results, vocabulary
from metricsgui.model.base.confusion import Floats

_FEW = 100  # distinct values, up to which all of them are looked at
_SPELT = 30  # distinct numbers, up to which they may be grades or labels
_GRADES = 6  # distinct values, up to which a column may hold grades such as 2+
_FIGURES = re.compile(r"\W*\d[\W\d]*")
_NUMERO = re.compile(r"(n\.? ?[°ºo]|nro|num|#)\.?", re.IGNORECASE)
_BETWEEN_LABELS = re.compile(r"\s*[|;,]\s*")


class Facts:
    """Each fact is found when it is first asked for, and once."""

    def __init__(
        self, index: int, name: str, header: str, written: Sequence[str], seen: Collection[str]
    ) -> None:
        """`written` has a cell for each row that is looked at, and `seen` every known value."""
        self.index, self.name, self.header = index, name, header
        self._written, self._seen = written, seen
        self.words = frozenset(vocabulary.words_in(header))
        self.phrase = vocabulary.phrase_of(header)

    def says(self, words: frozenset[str]) -> bool:
        return not self.words.isdisjoint(words)

    @cached_property
    def _tidied(self) -> dict[str, str]:
        """From a value as written to its tidy form, which is empty if it is missing."""
        looked_at = self._seen if len(self._seen) <= _FEW else set(self._written)
        tidied = {text: cells.tidy(text) for text in looked_at}
        return {text: "" if cells.is_missing(tidy) else tidy for text, tidy in tidied.items()}

    @cached_property
    def values(self) -> frozenset[str]:
        """The distinct ones."""
        return frozenset(self._tidied.values()) - {""}

    @cached_property
    def texts(self) -> list[str]:
        """Row by row."""
        return [self._tidied[text] for text in self._written]

    @cached_property
    def filled(self) -> int:
        return sum(map(bool, self.texts))

    @cached_property
    def _keys(self) -> dict[str, str]:
        if len(self.values) > _SPELT and self.has_fractions:  # no labels, and slow to spell out
            return {text: text for text in self.values}
        keys = {text: labels.bare(text) for text in self.values}
        decided = results.decided(set(keys.values())) - {"?"}
        return {text: key for text, key in keys.items() if key in decided}

    @cached_property
    def labels(self) -> frozenset[str]:
        """Whatever their spelling or prefix, and without results such as "invalid"."""
        return frozenset(self._keys.values())

    @cached_property
    def keys(self) -> list[str]:
        """Each row's label, or nothing."""
        return [self._keys.get(text, "") for text in self.texts]

    @cached_property
    def is_usual_pair(self) -> bool:
        """Such as yes and no, or one of them."""
        sides = [labels.polarity([label]) for label in self.labels if len(self.labels) <= 6]
        mixed = bool(sides) and all(sides) and not self.labels >= {"-1", "0", "1"}
        return bool(labels.polarity(self.labels)) or (mixed and len(self.labels) > 3)

    @cached_property
    def is_constant(self) -> bool:
        return len(self.values) <= 1

    @cached_property
    def repeats(self) -> bool:
        """As classes do."""
        return len(self.labels) <= max(2, self.filled / 2)

    @cached_property
    def _numbers(self) -> dict[str, float]:
        return {text: _number(text) for text in self.values}

    @cached_property
    def numbers(self) -> Floats:
        """Row by row, and roughly: good enough to tell what goes with what. Grades are ranks."""
        known = self.ranks or self._numbers
        return np.array([known.get(text, np.nan) for text in self.texts], float)

    @cached_property
    def is_numeric(self) -> bool:
        """A few words among numbers do not change what a column is for."""
        given = [t for t in self.texts if t and t.lower() not in vocabulary.MAYBE_MISSING]
        given = given or list(self.values)
        readable = sum(not np.isnan(self._numbers[text]) for text in given)
        if self.says(vocabulary.ANY_SCORE) and len(self.values) > _GRADES and not self.is_vector:
            # Scores in an odd notation must be refused when read, not passed over here.
            readable = max(readable, sum(bool(_FIGURES.fullmatch(text)) for text in given))
        return readable > 0 and 3 * readable >= 2 * len(given)

    @cached_property
    def has_fractions(self) -> bool:
        """Or other numbers that name no class."""
        return self.is_numeric and any(
            cells.is_fraction(text) or cells.is_limit(text) or cells.is_infinite(text)
            for text in self.values
        )

    @cached_property
    def span(self) -> tuple[float, float]:
        known = [number for number in self._numbers.values() if not np.isnan(number)]
        return min(known, default=np.nan), max(known, default=np.nan)

    @cached_property
    def is_share(self) -> bool:
        """Fractions inside 0..1."""
        return self.has_fractions and self.span[0] > -1e-5 and self.span[1] < 1 + 1e-5

    @cached_property
    def is_vector(self) -> bool:
        return 2 * sum(map(cells.is_vector, self.values)) > len(self.values)

    @cached_property
    def ranks(self) -> dict[str, int] | None:
        """Of usual grades in words."""
        if len(self.values) > _FEW or self.is_numeric or self.is_usual_pair or not self._keys:
            return None
        return grades.usual_ranks(self._keys)

    @cached_property
    def is_running(self) -> bool:
        """It numbers the rows, though some may have been taken out."""
        if not self.is_numeric or self.has_fractions or self.filled < 3:
            return False
        steps = np.diff(self.numbers[~np.isnan(self.numbers)])
        if len(steps) < 5:
            return len(steps) > 1 and bool((steps == 1).all())
        return bool((steps > 0).all() and np.median(steps) <= 2 * steps.min())

    @cached_property
    def is_identifier(self) -> bool:
        if self.says(vocabulary.ANSWER):
            return False
        if _NUMERO.fullmatch(self.header):
            return len(self.values) == self.filled and self.header.lower() != "num"
        if self.says(vocabulary.IDENTIFIER) and not self.says(vocabulary.ROLES):
            return len(self.labels) > 2 or self.words <= vocabulary.IDENTIFIER
        named = self.says(vocabulary.ROLES | vocabulary.COUNT | vocabulary.LIKELY_COUNT)
        return self.is_running and (self.filled > 5 or not named)

    @cached_property
    def several_labels(self) -> str | None:
        """A cell such as `red|big` or `['red', 'big']`, if its parts are labels themselves."""
        if self.is_numeric or len(self.labels) <= 2:
            return None
        parts = {text: _BETWEEN_LABELS.split(text.strip("[]{}()")) for text in sorted(self.values)}
        later = {part for each in parts.values() for part in each[1:]}
        # A qualifier, as in "positive, weak", never comes first or alone.
        mixes = not later.isdisjoint(each[0] for each in parts.values())
        sets = [text for text, each in parts.items() if len(each) > 1]
        return next((text for text in sets if mixes or text[0] in "[{"), self._spaced_labels)

    @property
    def _spaced_labels(self) -> str | None:
        """A cell such as `red big`. Some classes are named so, as the points of the compass are."""
        words = {text: text.split() for text in sorted(self.values)}
        sets = [
            text
            for text, each in words.items()
            if 1 < len(each) == len(self.values.intersection(each))
        ]
        return sets[0] if len(sets) > 4 or any(len(words[text]) > 2 for text in sets) else None


def _number(text: str) -> float:
    if cells.is_infinite(text):
        return -np.inf if text[0] in "-−" else np.inf
    if not cells.is_measure(text):
        return np.nan
    digits = cells.without_sign(text).replace("−", "-").replace(" ", "").replace(",", ".")
    digits = digits.replace(".", "", max(0, digits.count(".") - 1))
    return float(digits.removesuffix("%")) / (100 if digits.endswith("%") else 1)
