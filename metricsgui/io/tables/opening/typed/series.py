"""One column in memory, from whichever library. None of them is imported."""

from __future__ import annotations

from contextlib import suppress
from decimal import Decimal
from enum import Enum
from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from metricsgui.io.tables.opening.table import typed_text
from metricsgui.model.base.messages import well_formed
from metricsgui.model.evidence.dataset import Codes

MISSING = "NA"
_NULL_TYPES = ("NoneType", "NAType", "NaTType", "MaskedConstant")
_WORDS = ("category", "str", "string")
_SINGLES = ("float32", "float")  # the second is Arrow's
_FEW = 8  # values, up to which comparing with each is quicker than sorting


class Series:
    """It copies its source when first read, so later changes to that do not reach a result."""

    def __init__(self, source: Any) -> None:
        self.source = source
        self.index = getattr(source, "index", None) if hasattr(source, "iloc") else None
        kind: Any = getattr(source, "dtype", None)  # an ordered categorical, or polars' Enum
        ordered = getattr(kind, "ordered", False) or type(kind).__name__ == "Enum"
        self.grades: list[Any] = list(kind.categories) if ordered else []
        self.classes: tuple[str, ...] = ()  # of a two-dimensional one's columns, where known
        self._is_single = str(kind or getattr(source, "type", "")).lower() in _SINGLES

    @property
    def rows(self) -> int:
        return len(self.source)

    @cached_property
    def array(self) -> NDArray[Any]:
        """Numbers, with nan for a missing one, or else labels."""
        coded = _coded_words(self.source)
        values = np.array(coded[0], object)[coded[1]] if coded else _as_array(self.source)
        if coded:
            self._distinct = coded
        elif values.dtype.kind == "O":
            values = _numbers_among_objects(values)
        if values.dtype.kind == "f" and values.itemsize != 8:
            values = _widened(values)
        elif values.dtype.kind in "mM":
            values = np.where(np.isnat(values), MISSING, values.astype(str))
        self.source = values[:, 0] if values.shape[1:] == (1,) else values
        return np.asarray(self.source)

    def meet(self, threshold: float) -> None:
        """A float32 equals the threshold that rounds to it, as in numpy or once in a file."""
        if self._is_single and abs(threshold) <= float(np.finfo(np.float32).max):
            self.array[self.array == float(np.float32(threshold))] = threshold

    @cached_property
    def has_fractions(self) -> bool:
        """Whole floats are often codes, which pandas widened for a missing one."""
        values = self.array
        if values.ndim > 1 or values.dtype.kind != "f":
            return False
        return any((np.floor(part) < part).any() for part in (values[:100], values))

    def part(self, start: int, stop: int) -> Series:
        return Series(getattr(self.source, "iloc", self.source)[start:stop])

    def texts(self) -> list[str]:
        return list(map(spelt, self.array.tolist()))

    @cached_property
    def _distinct(self) -> tuple[list[Any], Codes]:
        values = self.array
        if values.dtype.kind == "O" or values.ndim > 1:
            return _hashed(values.tolist())
        few = np.unique(values[:: len(values) // 1000 + 1])
        if len(few) <= _FEW:
            codes = np.full(len(values), -1, np.int8)
            for place, value in enumerate(few, 1):
                codes += (values == value).view(np.int8) * np.int8(place)
            if codes.min() >= 0:
                return few.tolist(), codes
        found, places = np.unique(values, return_inverse=True)
        return found.tolist(), places

    @cached_property
    def coded(self) -> tuple[list[str], Codes]:
        """Its different values as text, and each row's index among them."""
        values, codes = self._distinct
        return list(map(spelt, values)), codes

    @cached_property
    def labels(self) -> list[Any]:
        """Without the missing ones, and sorted as scikit-learn sorts its classes."""
        found = [value for value in self._distinct[0] if spelt(value) != MISSING]
        try:
            return sorted(found)
        except TypeError:
            return sorted(found, key=spelt)


def spelt(value: Any) -> str:
    """A label or a number as a table would hold it."""
    if isinstance(value, np.generic):
        return Series(np.array([value])).texts()[0]
    if isinstance(value, float):
        return typed_text(value) if value == value else MISSING
    if isinstance(value, Enum):
        return value.name
    if type(value).__name__ in _NULL_TYPES:
        return MISSING
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return well_formed(str(value.tolist() if isinstance(value, np.ndarray) else value))


def _coded_words(source: Any) -> tuple[list[Any], Codes] | None:
    """Of pandas' text or categories, which it codes far sooner than a pass over the objects."""
    if not hasattr(source, "factorize") or source.dtype.name not in _WORDS:
        return None
    codes, distinct = source.factorize(use_na_sentinel=False)
    values = list(distinct)
    return (values, codes) if any(isinstance(value, str) for value in values) else None


def _as_array(source: Any) -> NDArray[Any]:
    if isinstance(source, np.ma.MaskedArray):
        return np.where(np.ma.getmaskarray(source), np.array(None), source.data)
    try:
        return np.asarray(source).copy()
    except ValueError:  # lists of different lengths
        return np.fromiter(source, object)


def _numbers_among_objects(values: NDArray[Any]) -> NDArray[Any]:
    """Such as floats with a None, or an equally long list of them in each cell."""
    kinds = set(map(type, values.flat))
    present = {kind for kind in kinds if kind.__name__ not in _NULL_TYPES}
    if kinds and kinds <= {list, np.ndarray}:
        with suppress(ValueError, TypeError):
            return np.array(values.tolist(), float)
    numeric = all(issubclass(kind, Real | Decimal) for kind in present)
    if not numeric or any(issubclass(kind, bool | Enum) for kind in present):
        return values
    listed = [each if type(each) in present else np.nan for each in values.flat]
    return np.array(listed, float).reshape(values.shape)


def _widened(narrow: NDArray[Any]) -> NDArray[Any]:
    """A float32's 0.35 is a little less, and would not meet a threshold of 0.35."""
    wide = narrow.astype(np.float64)
    short = wide.round(4)
    np.copyto(wide, short, where=short.astype(narrow.dtype) == narrow)
    return wide


def _hashed(values: list[Any]) -> tuple[list[Any], Codes]:
    try:
        distinct = dict.fromkeys(values)
    except TypeError:
        return _hashed(list(map(spelt, values)))
    # Each nan differs from every other.
    kept = [value for value in distinct if spelt(value) != MISSING]
    places = dict.fromkeys(distinct, len(kept)) | {value: i for i, value in enumerate(kept)}
    codes = np.fromiter(map(places.__getitem__, values), np.int32, len(values))
    return kept + [None] * (len(kept) < len(distinct)), codes
