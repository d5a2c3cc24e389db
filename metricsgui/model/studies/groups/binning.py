"""From a column's values to groups: labels as they are, numbers in ranges, dates in months."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from metricsgui.model.base.chunks import counted, looked_up
from metricsgui.model.base.confusion import Floats
from metricsgui.model.base.messages import InputError
from metricsgui.model.evidence.dataset import Codes, Column, Dataset, Progress, Variable, unwatched
from metricsgui.model.studies.groups.labels import MISSING, as_number, natural, stated

MAX_GROUPS = 100
_SAMPLED = 200_000  # numbers, from which to place the edges
_MOST_CODES, _MOST_LEVELS = 24, 8  # different whole numbers, and fractions, that are left alone
_DATE = re.compile(r"(\d{4}|\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d?)($|[ T]\d)", re.ASCII)
_FOLDS = r"k?folds?|cv|resamples?|pliegues?"
_CODES = rf"{_FOLDS}|id|code|c[oó]digo|cent(re|er|ro)|site|hospital|clinic|region|batch|cluster"
_WORDS = re.compile(r"[A-Z]+(?![a-z])|[^\W\d_][^\W\d_A-Z]*")


class Kind(Enum):
    LABELS = "labels"
    FOLDS = "folds"  # of a cross-validation
    RANGES = "ranges"
    PERIODS = "periods"


class Ranges(NamedTuple):
    edges: tuple[float, ...]  # each belongs to the range above it
    whole: bool  # there are only whole numbers
    mark: str = "."  # the column's own decimal mark

    def name(self, first: int, last: int) -> str:
        """Of those neighbouring ranges together, short of all of them."""
        if first == 0:
            return f"< {self._spelt(self.edges[last])}"
        low = self.edges[first - 1]
        if last == len(self.edges):
            return f"≥ {self._spelt(low)}"
        if not self.whole:
            return f"{self._spelt(low)} – <{self._spelt(self.edges[last])}"
        return " – ".join(dict.fromkeys(map(self._spelt, (low, self.edges[last] - 1))))

    @property
    def names(self) -> list[str]:
        return [self.name(place, place) for place in range(len(self.edges) + 1)]

    def _spelt(self, value: float) -> str:
        return f"{value + 0.0:.15g}".replace(".", self.mark).replace("-", "−")


class Grouping(NamedTuple):
    names: tuple[str, ...]  # in order, with `MISSING` last
    codes: Codes  # each row's index in `names`
    kind: Kind
    ordered: int = 0  # how many of the first names are ranges or periods
    ranges: Ranges | None = None
    predicts: bool = False  # the column holds some model's predictions

    @property
    def column(self) -> Column:
        """For a document. Grouping it again gives the same groups."""
        return Column(tuple("" if name is MISSING else name for name in self.names), self.codes)

    def span(self, first: int, last: int) -> str:
        """The name of those neighbouring groups together."""
        if self.ranges and first < last:
            return self.ranges.name(first, last)
        return " – ".join(dict.fromkeys((self.names[first], self.names[last])))


_KEPT: WeakKeyDictionary[Dataset, dict[str, Grouping]] = WeakKeyDictionary()


def grouping_of(dataset: Dataset, name: str, progress: Progress = unwatched) -> Grouping:
    """Kept, at a byte a row, since the table may have changed by the next save."""
    known = _KEPT.setdefault(dataset, {})
    if name not in known:
        known[name] = grouped(name, dict(dataset.variables([name], progress))[name])
    return known[name]


def grouped(name: str, column: Variable, most: int = MAX_GROUPS, ranges: int = 4) -> Grouping:
    """Words among numbers or dates, such as "unknown", stay groups of their own."""
    codes = _says(name, _CODES)
    if not isinstance(column, Column):
        if column is None or codes:
            raise _too_many(name, most)
        return _of_numbers(column, ranges)
    known = stated(column)
    kind, bins, cut = Kind.PERIODS, _periods(known, most), None
    numbers = {text: as_number(bins.get(text, text)) for text in bins or (() if codes else known)}
    if found := _ranges(numbers, column, ranges):  # of years too, where they are many
        kind, (cut, bins) = Kind.RANGES, found
    words = [text for text in known if text not in bins]
    ordered = cut.names if cut else list(dict.fromkeys(bins.values()))
    lacking = [MISSING] * (len(known) < len(column.values))
    if len(ordered) + len(words) + len(lacking) > most:
        raise _too_many(name, most)
    if not bins:
        folds = _says(name, _FOLDS) or (words and all(_says(text, _FOLDS) for text in words))
        kind = Kind.FOLDS if folds else Kind.LABELS
    names = list(dict.fromkeys([*ordered, *sorted(words, key=natural)]))
    places = {each: place for place, each in enumerate(names)}
    places = {text: places[bins.get(text, text)] for text in known}
    recoded = np.array([places.get(text, len(names)) for text in column.values], np.uint8)
    return Grouping((*names, *lacking), looked_up(recoded, column.codes), kind, len(ordered), cut)


def _of_numbers(values: Floats, count: int) -> Grouping:
    lacking = np.isnan(values)
    present = values[~lacking] if lacking.any() else values
    if not len(present):
        return Grouping((MISSING,), np.zeros(len(values), np.uint8), Kind.LABELS)
    some = np.sort(np.append(present[:: len(present) // _SAMPLED + 1], present.max()))
    whole = all((each == np.floor(each)).all() for each in (some, present))
    cut = Ranges(_edges(some, np.arange(1.0, len(some) + 1), count), whole)
    codes = np.zeros(len(values), np.uint8)
    for edge in cut.edges:
        codes += values >= edge
    codes[lacking] = len(cut.names)
    names = (*cut.names, *[MISSING] * bool(lacking.any()))
    return Grouping(names, codes, Kind.RANGES, len(cut.names), cut)


def _too_many(name: str, most: int) -> InputError:
    return InputError(
        "“{column}” would make more than {most} groups, which is the limit. Choose another "
        "column, or merge its rarer values.",
        column=name,
        most=most,
    )


def _says(text: str, words: str) -> bool:
    return any(re.fullmatch(words, word, re.I) for word in _WORDS.findall(text))


def _periods(texts: Sequence[str], most: int) -> dict[str, str]:
    """Each date's month, earliest first. Days inside one month, and years for too many months."""
    parts = {text: found.group(1, 3, 4) for text in texts if (found := _DATE.match(text))}
    # Year, month and day may stand in these places. Nothing is binned if several readings fit.
    readings = [
        (y, m, d)
        for y, m, d in ((0, 1, 2), (2, 1, 0), (2, 0, 1))
        if all(len(p[y]) == 4 and 0 < int(p[m]) <= 12 and int(p[d]) <= 31 for p in parts.values())
    ]
    if len(readings) != 1:
        return {}
    days = {text: "-".join(p[place].zfill(2) for place in readings[0]) for text, p in parts.items()}
    months = len({day[:7] for day in days.values()})
    length = 10 if months == 1 else 7 if months < most else 4
    return {text: days[text][:length] for text in sorted(days, key=days.__getitem__)}


def _ranges(
    numbers: dict[str, float], column: Column, count: int
) -> tuple[Ranges, dict[str, str]] | None:
    """With each text's range, lowest first. None if the numbers are few, or look like codes."""
    texts = sorted((t for t in numbers if math.isfinite(numbers[t])), key=numbers.__getitem__)
    values = np.array([numbers[text] for text in texts])
    whole = bool((values % 1 == 0).all())
    padded = any(re.fullmatch(r"0\d+", text) for text in texts)  # such as postcodes
    if padded or len(np.unique(values)) <= (_MOST_CODES if whole else _MOST_LEVELS):
        return None
    rows = dict(zip(column.values, counted(column.codes, len(column.values)).tolist(), strict=True))
    edges = _edges(values, np.cumsum([rows.get(text, 0) for text in texts]), count)
    cut = Ranges(edges, whole, "," if any("," in text for text in texts) else ".")
    names = np.take(cut.names, np.searchsorted(edges, values, "right")).tolist()
    return cut, dict(zip(texts, names, strict=True))


def _edges(values: Floats, rows_up_to: Floats, count: int) -> tuple[float, ...]:
    """The roundest numbers near the quantiles of those sorted values, all above the least."""
    edges, second = set(), values.take(values.searchsorted(values[0], "right"), mode="clip")
    for step in range(1, count):
        shares = (step + np.array([-0.16, 0, 0.16])) / count
        near = np.maximum(values[rows_up_to.searchsorted(rows_up_to[-1] * shares)], second)
        low, middle, high = near.tolist()
        digits = -math.ceil(math.log10(max(abs(low), abs(high), 1e-300)))
        while not low <= round(middle, digits) <= high:
            digits += 1
        edges.add(round(middle, digits))
    return tuple(sorted(edges))
