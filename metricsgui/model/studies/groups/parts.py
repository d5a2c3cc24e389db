"""A table's rows, cut into one subset for each group. It is done once, whatever the sliders do."""

from __future__ import annotations

from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from metricsgui.model.base.chunks import places_by_code
from metricsgui.model.classifier import Classifier
from metricsgui.model.evidence.dataset import Selection
from metricsgui.model.evidence.subset import Subset
from metricsgui.model.studies.groups.binning import Kind, grouping_of
from metricsgui.model.studies.groups.labels import MISSING


class Part(NamedTuple):
    name: str
    subset: Subset
    cases: int  # that the test has there


class Partition(NamedTuple):
    column: str
    kind: Kind
    parts: tuple[Part, ...]  # a group in which the test has no case has none
    empty: tuple[str, ...]  # the names of those groups


# Only the latest column of each: its subsets take as much memory as the evidence itself.
_KEPT: WeakKeyDictionary[Selection, Partition] = WeakKeyDictionary()


def partition(test: Classifier, column: str) -> Partition:
    """Of all its rows, even while one group is in view."""
    rows = test.within(None).rows
    assert rows
    if (known := _KEPT.get(rows)) and known.column == column:
        return known
    # Of the whole table, so that a subset serves the other tests too.
    grouping = grouping_of(rows.dataset, column)
    codes, size = grouping.codes, len(grouping.names)
    members = places_by_code(codes, size)
    plain = rows.rows is None and rows.counts is None
    cases = [*map(len, members)] if plain else np.bincount(rows.take(codes), rows.counts, size)
    parts = tuple(
        Part(name, Subset(_condition(column, name), Selection(rows.dataset, places)), int(count))
        for name, places, count in zip(grouping.names, members, cases, strict=True)
        if count
    )
    sizes = zip(grouping.names, members, cases, strict=True)
    empty = tuple(name for name, places, count in sizes if len(places) and not count)
    _KEPT[rows] = found = Partition(column, grouping.kind, parts, empty)
    return found


def _condition(column: str, name: str) -> str:
    """Such as "sex = F" or "age < 40", in no language."""
    if name.startswith(("<", ">", "≤", "≥")):
        return f"{column} {name}"
    return f"{column} = {'?' if name is MISSING else name}"
