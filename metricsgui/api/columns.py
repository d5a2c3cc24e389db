"""From what a caller passes to named columns, and keywords that name them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import cycle
from string import ascii_uppercase
from typing import Any

import numpy as np

from metricsgui.api.keywords import is_one, keywords
from metricsgui.io.tables.opening.typed.series import Series, spelt
from metricsgui.io.tables.request import Request
from metricsgui.io.tables.spelling import cells, labels
from metricsgui.model import InputError
from metricsgui.model.base.messages import Notice
from metricsgui.model.evidence.multiclass import MAX_CLASSES
from metricsgui.text import numbers

Named = list[tuple[str, Series]]
_CONDITION = "COL=VALUE"
_MOST_FRACTIONS = 10  # different ones, among labels such as 0.5 and 1.5
_PREDICTIONS = ("score", "lower_score", "predicted")


def frame_columns(data: Any) -> Named | None:
    """None unless it is a table with named columns."""
    if hasattr(data, "collect_schema") and hasattr(data, "collect"):  # polars, lazy
        data = data.collect()
    pairs: Any
    if isinstance(data, Mapping) or (hasattr(data, "iloc") and data.ndim == 2):
        pairs = data.items()
    elif isinstance(data, np.ndarray):
        pairs = data.dtype.names and ((name, data[name]) for name in data.dtype.names)
    elif hasattr(data, "column_names"):  # pyarrow
        pairs = ((name, data[name]) for name in data.column_names)
    elif hasattr(data, "get_columns"):  # polars
        pairs = ((column.name, column) for column in data.get_columns())
    elif isinstance(data, list) and data and isinstance(data[0], Mapping):
        names = dict.fromkeys(name for row in data for name in row)
        pairs = ((name, [row.get(name) for row in data]) for name in names)
    else:
        pairs = _arrow_columns(data)
    return None if pairs is None else [(spelt(name), _series(name, each)) for name, each in pairs]


def _arrow_columns(data: Any) -> Any:
    """Of any other library's table."""
    if not hasattr(data, "__arrow_c_stream__") or hasattr(data, "__array__"):
        return None
    import nanoarrow

    table = nanoarrow.Array(data)
    fields = zip(table.schema.fields or (), table.iter_children(), strict=False)
    return [(each.name, column.to_pylist()) for each, column in fields]


def _series(name: object, values: Any) -> Series:
    if is_one(values) or isinstance(values, Mapping) or not hasattr(values, "__getitem__"):
        raise InputError(
            "“{name}” must be a list or an array, with a value for each case.", name=str(name)
        )
    return Series(values)


@dataclass
class Columns:
    """A frame's, if there is one, and those given as keywords."""

    named: Named
    notes: list[Notice] = field(default_factory=list)

    @property
    def _rows(self) -> int:
        return self.named[0][1].rows if self.named else 0

    def find(self, name: object) -> Series | None:
        return next((series for own, series in self.named if own == spelt(name)), None)

    def meet(self, threshold: object) -> None:
        if isinstance(threshold, float):
            for _name, series in self.named:
                series.meet(threshold)

    def naming(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """The keywords, with a column's name in place of each array."""
        found = {key: self._named(key, value) for key, value in given.items()}
        self._check_sizes()
        self._note_indices()
        if truth := self.find(found.get("truth")):
            self._read_truth(truth, found)
        for key in ("score", "lower_score"):
            for name in _as_list(found.get(key, ())):
                series = self.find(name)
                if series and series.grades:
                    found.setdefault("order", series.grades)
        return found

    def _named(self, key: str, value: Any) -> Any:
        form, repeats = keywords()[key].form, keywords()[key].repeats
        if form == _CONDITION and not is_one(value) and not _all_text(value):
            return f"{self._add_mask(key, value)}=True"
        if form != "COL":
            return value
        if is_one(value) or (repeats and self._are_names(value)):
            for series in filter(None, map(self.find, _as_list(value))):
                _ = series.array  # now, before the caller can change it
            return value
        if _all_text(value) and 1 < len(value) < self._rows and all(map(self.find, value)):
            raise InputError("{option} takes one value, not several.", option=f"--{key}")
        if repeats and (several := self._several(key, value)):
            return [self._add(name, series) for name, series in several]
        return self._add(_name(value, "group" if key == "by" else key), _series(key, value))

    def _are_names(self, value: Any) -> bool:
        """A list of texts is a column of labels if it is as long as the others, and names none."""
        if not _all_text(value):
            return False
        return not self.named or len(value) != self._rows or all(map(self.find, value))

    def _several(self, key: str, value: Any) -> Named | None:
        """A dictionary or a frame of columns, or a list of them."""
        unnamed = list(getattr(value, "columns", ()))[:2] in ([0, 1], ["column_0", "column_1"])
        if not unnamed and (frame := frame_columns(value)):
            return frame
        listed = isinstance(value, list | tuple) and value and not is_one(value[0])
        if listed and self.named and len(value) != self._rows == len(value[0]):
            # Letters, since numbered columns are taken for one model's classes.
            letters = zip(cycle(ascii_uppercase), value)
            return [
                (_name(each, f"{key} {letter}"), _series(key, each)) for letter, each in letters
            ]
        return None

    def _add(self, name: str, series: Series) -> str:
        if not 1 <= series.array.ndim <= 2 or series.array.shape[1:] > (MAX_CLASSES,):
            raise InputError(
                "“{name}” has the shape {shape}. It needs a row for each case, and at most a "
                "column for each class.",
                name=name,
                shape=str(series.array.shape),
            )
        name = unique = cells.tidy(name) or "column"
        while self.find(unique):
            unique += "′"
        self.named.append((unique, series))
        return unique

    def _add_mask(self, key: str, value: Any) -> str:
        mask = _series(key, value)
        if mask.array.dtype != bool:
            raise InputError(
                "{option} takes a condition such as 'split=test', or True or False for each case.",
                option=keywords()[key].option,
            )
        return self._add(key, mask)

    def _check_sizes(self) -> None:
        if not self._rows:
            raise InputError("There are no cases.")
        first, rows = self.named[0][0], self._rows
        for name, series in self.named:
            if series.rows != rows:
                raise InputError(
                    "“{first}” has {rows} values, and “{name}” has {others}. Each needs one for "
                    "each case.",
                    first=first,
                    rows=numbers.count(rows),
                    name=name,
                    others=numbers.count(series.rows),
                )

    def _note_indices(self) -> None:
        indices = [each.index for _, each in self.named if each.index is not None]
        if not all(index.equals(indices[0]) for index in indices[1:]):
            self.notes.append(
                Notice("The columns' indices differ. Their values were paired by position.")
            )

    def _read_truth(self, truth: Series, found: dict[str, Any]) -> None:
        """What depends on its labels."""
        if truth.array.ndim == 2:
            truth.array = truth.source = _class_numbers(truth.array)
        if truth.has_fractions and len(np.unique(truth.array[:100] % 1)) > _MOST_FRACTIONS:
            raise InputError("The truth seems to hold scores. Give the true classes first.")
        if "positive" in found and is_one(found["positive"]):  # True is 1
            equal = (label for label in truth.labels if label == found["positive"])
            found["positive"] = next(equal, found["positive"])
        for key in _PREDICTIONS:
            for series in filter(None, map(self.find, _as_list(found.get(key, ())))):
                if "order" not in found and series.array.shape[1:] == (len(truth.labels),):
                    series.classes = tuple(map(spelt, truth.labels))

    def with_predictions(self, truth: Any, said: Any) -> dict[str, Any]:
        """The keywords for a truth and what some models said, be it scores or classes."""
        true = _series("truth", truth)
        given: dict[str, Any] = {"truth": self._add(_name(truth, "truth"), true)}
        for name, series in self._several("score", said) or [
            (_name(said, ""), _series("score", said))
        ]:
            key = "predicted" if true.rows and _are_classes(series, true) else "score"
            given.setdefault(key, []).append(self._add(name or key, series))
        return given


def named_as(first: Request, truth: Any, said: Any) -> Named:
    """Other cases of the same models. A lone one takes the first's name; several must have them."""
    columns = Columns([])
    columns.naming(columns.with_predictions(truth, said))
    (_, true), *models = columns.named
    wanted = [*first.scores, *first.predicted]
    if len(models) == len(wanted) == 1:
        models = [(wanted[0], models[0][1])]
    return [(first.truth or "", true), *models]


def _name(column: Any, otherwise: str) -> str:
    own = getattr(column, "name", None)
    return own if isinstance(own, str) and own else otherwise


def _as_list(value: Any) -> list[Any]:
    return [value] if is_one(value) else list(value)


def _all_text(value: Any) -> bool:
    plain = isinstance(value, list | tuple) or type(value).__name__ == "Index"
    return plain and all(isinstance(each, str) for each in value)


def _class_numbers(one_hot: Any) -> Any:
    if not (np.isin(one_hot, (0, 1)).all() and (one_hot.sum(axis=1) == 1).all()):
        raise InputError("The truth needs one label for each case, or one 1 in each row.")
    return one_hot.argmax(axis=1)


def _are_classes(said: Series, truth: Series) -> bool:
    """Fractions are scores. So are whole numbers or ordered words that are not the classes."""
    if said.array.ndim > 1 or said.has_fractions:
        return False
    written = set(map(spelt, said.labels))
    true = truth.labels if truth.array.ndim == 1 else range(truth.array.shape[1])
    classes = set(map(spelt, true))
    if (written and written <= classes) or labels.polarity(written):
        return True
    if len(classes) > 2 and 2 * len(written & classes) >= len(written):
        return True
    return not (said.grades or all(map(cells.is_measure, written)))
