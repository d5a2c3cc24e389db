"""The columns that a search for weak spots may use, in groups, and why it skips the others."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum
from typing import TypeAlias
from weakref import WeakKeyDictionary

import numpy as np

from metricsgui.model.base.confusion import Floats
from metricsgui.model.base.messages import InputError
from metricsgui.model.evidence.dataset import Codes, Column, Dataset, Progress, Variable, unwatched
from metricsgui.model.scenario import MAX_SEARCH_COLUMNS
from metricsgui.model.studies.groups.binning import Grouping, grouped
from metricsgui.model.studies.groups.labels import as_number

MAX_VALUES = 250  # of a column of labels
_FINE_FROM = 2000  # rows, from which numbers are cut in tenths rather than fifths
_LOOKED_AT = 200_000  # rows, to tell an identifier
_FEWEST_TO_TELL = 50
_COPY, _GIVEAWAY = 0.8, 0.98  # shares of variation explained

Groupings: TypeAlias = dict[str, Grouping | None]  # None for an identifier or free text
_KNOWN: WeakKeyDictionary[Dataset, Groupings] = WeakKeyDictionary()


class Skip(Enum):
    IDENTIFIER = "identifier"
    CONSTANT = "constant"
    TRUTH = "copies_truth"
    SCORE = "copies_score"
    RESULT = "copies_result"
    PREDICTION = "prediction"


def known(dataset: Dataset) -> Groupings:
    """Those read so far, at a byte a row. A document fills it, having no table to read."""
    return _KNOWN.setdefault(dataset, {})


def on_offer(dataset: Dataset) -> tuple[str, ...]:
    return tuple(
        dict.fromkeys((*(() if dataset.origin else known(dataset)), *dataset.other_columns))
    )


def chosen(dataset: Dataset, named: Sequence[str]) -> Sequence[str]:
    """Those named, or else all. Raises InputError if they cannot be searched."""
    offered = on_offer(dataset)
    for name in named:
        if name not in offered:
            raise InputError("There is no other column “{column}” to search.", column=name)
    if not offered:
        raise InputError("Weak spots are sought in a table's other columns, and there are none.")
    if len(named or offered) > MAX_SEARCH_COLUMNS:
        raise InputError(
            "A search for weak spots takes up to {most} columns. Name them with --search-column.",
            most=MAX_SEARCH_COLUMNS,
        )
    return named or offered


def groupings(dataset: Dataset, named: Sequence[str], progress: Progress = unwatched) -> Groupings:
    names, found = chosen(dataset, named), known(dataset)
    unread = [name for name in names if name not in found]
    fresh = {n: _grouped(n, each, dataset) for n, each in dataset.variables(unread, progress)}
    from_the_table = any(name not in dataset.columns for name in unread)
    rivals = dataset.origin.predicting(unwatched) if dataset.origin and from_the_table else set()
    found |= {n: each and each._replace(predicts=n in rivals) for n, each in fresh.items()}
    return {name: found[name] for name in names}


def _grouped(name: str, variable: Variable, dataset: Dataset) -> Grouping | None:
    if variable is None or _numbers_its_rows(variable):
        return None
    try:
        found = grouped(name, variable, MAX_VALUES, 10 if len(dataset) >= _FINE_FROM else 5)
    except InputError:
        return None
    labels = len(found.names) - found.ordered
    cases = len(dataset) if dataset.counts is None else dataset.counts.sum()
    return None if labels > max(cases / 3, 3) else found


def _numbers_its_rows(variable: Column | Floats) -> bool:
    """Whole numbers that never repeat, though they are in order or too dense for a measurement."""
    if isinstance(variable, Column):
        if len(variable.values) < len(variable.codes):
            return False
        variable = np.array(list(map(as_number, variable.values)))[variable.codes]
    some = variable[:_LOOKED_AT]
    if len(some) < _FEWEST_TO_TELL or (some % 1 != 0).any() or len(np.unique(some)) < len(some):
        return False
    return bool((np.diff(some) > 0).all() or np.ptp(some) <= 10 * len(variable))


def reason_to_skip(
    codes: Codes, truth: Codes, called: Codes, scores: Floats | None, masses: Floats
) -> Skip | None:
    """From a sample of rows. A subtype of one class, which tells the truth, is not a copy of it."""
    for other, reason in ((truth, Skip.TRUTH), (called, Skip.RESULT)):
        if min(_told(codes, other, masses), _told(other, codes, masses)) >= _COPY:
            return reason
    if _told(codes, (truth != called).astype(np.int8), masses) >= _GIVEAWAY:
        return Skip.RESULT
    return Skip.SCORE if scores is not None and _cuts_up(codes, scores) else None


def _told(by: Codes, of: Codes, masses: Floats) -> float:
    """Goodman and Kruskal's tau: how much of the variation of one column the other removes."""
    size = int(of.max()) + 1
    table = np.bincount(by.astype(np.intp) * size + of, masses, (int(by.max()) + 1) * size)
    table = table.reshape(-1, size) / masses.sum()
    table = table[table.any(axis=1)]
    before = 1 - (table.sum(axis=0) ** 2).sum()
    after = 1 - ((table**2).sum(axis=1) / table.sum(axis=1)).sum()
    return float(1 - after / before) if before > 1e-12 else 0.0


def _cuts_up(codes: Codes, ranks: Floats) -> bool:
    """Whether its groups are nearly stretches of the scores, whose ranks these are.

    A model's strongest input, such as age, comes close to that, and is where its errors lie.
    One group with one score throughout is rather a fault to report, such as a dead sensor.
    """
    groups = np.unique(codes, return_inverse=True)[1]
    sizes, ranks = np.bincount(groups), ranks - ranks.mean()
    means = np.bincount(groups, ranks) / sizes
    order = means.argsort()
    at_best = np.add.reduceat(np.sort(ranks), sizes[order].cumsum() - sizes[order])
    explained, spreads = (sizes * means**2).sum(), np.bincount(groups, (ranks - means[groups]) ** 2)
    stuck = bool(((spreads < 1e-6) & (sizes > 1)).any())
    if stuck and explained <= _COPY * (ranks**2).sum():
        return False
    return bool(explained > _GIVEAWAY * (at_best**2 / sizes[order]).sum() > 0)
