"""The tests of a second table, added to those that are open. All of it may read every row."""

from __future__ import annotations

from dataclasses import replace
from enum import Enum

import numpy as np

from metricsgui.io.listing import Listing
from metricsgui.io.tables.held import held_table
from metricsgui.io.tables.opening import identifiers, limits
from metricsgui.io.tables.spelling import labels
from metricsgui.model import Calls, Cases, Classifier, InputError, Scenario, Scores
from metricsgui.model.base.messages import Notice
from metricsgui.model.classifier import two_classes
from metricsgui.model.editing import roster
from metricsgui.model.errors.cell_rows import CellRows
from metricsgui.model.evidence.dataset import Dataset, Keys, Places, Progress, Selection, part_of
from metricsgui.model.scenario import MAX_TESTS
from metricsgui.text import numbers
from metricsgui.text.blanks import Count


class Link(Enum):
    """How the two tables' rows go together, where no column of identifiers is named."""

    APART = "apart"
    SAME_TABLE = "same table"
    SAME_ORDER = "same order"


def crossed(old: Scenario, new: Scenario) -> bool | None:
    """Whether the new positive class is the open negative one. None if the names do not say."""
    mine, theirs = (old.positive, old.negative), (new.positive, new.negative)
    found = {
        side != match
        for side, name in enumerate(theirs)
        for match, other in enumerate(mine)
        if labels.loose(name) == labels.loose(other)
    }
    return found.pop() if len(found) == 1 else None


def _open_cases(scenario: Scenario) -> Cases | None:
    """All the rows that the open tests are judged on, even those that one of them lacks."""
    for test in sorted(scenario.tests, key=lambda test: test.own):
        if cases := test.within(None).cases:
            if test.choosing or cases.selection.rows is None:
                return cases
            return Cases.of(Selection(cases.selection.dataset), cases.focus, cases.inverted)
    return None


def links(old: Scenario, new: Scenario) -> list[Link | str]:
    """The ways that are open; a string is a column that both tables have. One needs no asking."""
    mine, theirs = _open_cases(old), _open_cases(new)
    if mine is None or theirs is None:
        return [Link.APART]
    a, b = mine.selection.dataset, theirs.selection.dataset
    if mine.selection.also_in(theirs.selection).any():
        return [Link.SAME_TABLE]
    if a.counts is not None or b.counts is not None:  # a row is then no one person
        return [Link.APART]
    shared = [name for name in a.other_columns if labels.find(name, b.other_columns) is not None]
    in_order = [Link.SAME_ORDER] if a.table_rows == b.table_rows else []
    return [*shared, *in_order, Link.APART]


def with_tests_of(
    old: Scenario, new: Scenario, swap: bool, link: Link | str, progress: Progress
) -> tuple[Scenario, list[Notice]]:
    """And what was done. With `swap`, the new table's positive class is the open negative one."""
    new = replace(new, tests=tuple(test.within(None).changed(two_classes) for test in new.tests))
    new = new.swapped if swap else new
    tests, said = _linked(old, new, link, progress)
    if (new.positive, new.negative) != (old.positive, old.negative):
        names = {"a": new.positive, "b": old.positive, "c": new.negative, "d": old.negative}
        said.append(Notice("Its “{a}” counts as “{b}”, and its “{c}” as “{d}”.", names))
    if len(old.tests) + len(tests) > MAX_TESTS:
        raise InputError(
            "Between one and {most} tests can be open at once. Choose fewer columns.",
            most=MAX_TESTS,
        )
    source = replace(new.source, notes=(*said, *new.source.notes))
    view = None if link is Link.APART else old.test.view
    for test in tests:
        taken = any(test.name == each.name for each in old.tests)
        name = f"{test.name} ({source.title})" if taken and source.title else test.name
        old = roster.added(old, replace(test, name=name, own=True, source=source).within(view))
    return old.restarted(), said


def _linked(
    old: Scenario, new: Scenario, link: Link | str, progress: Progress
) -> tuple[list[Classifier], list[Notice]]:
    mine, theirs = _open_cases(old), _open_cases(new)
    if link is Link.APART or not (mine and theirs):
        said = Notice("Unpaired: its cases are taken to be other people than those already open.")
        return list(new.tests), [said]
    if link is Link.SAME_TABLE and not mine.overlaps(theirs):
        raise InputError(
            "It is the same table, but with another truth, positive class or weights. Choose "
            "those of the open tests."
        )
    a, b = mine.selection, theirs.selection.dataset
    if isinstance(link, str):
        places = a.take(_by_identifier(a.dataset, b, link, progress))
    else:
        row_at = np.full(b.table_rows, -1)
        row_at[b.places(np.arange(len(b)))] = np.arange(len(b))
        places = row_at[a.numbers - 1]
    tests = [_moved(test, mine, places) for test in new.tests]
    if link is Link.SAME_TABLE:
        tests = [test for test in tests if not any(_same(test, each) for each in old.tests)]
        if not tests:
            raise InputError("Those columns are open already. Choose another.")
    matched = int(np.count_nonzero(places >= 0))
    counts = {"n": matched, "absent": len(places) - matched, "dropped": len(b) - matched}
    values = {key: Count(count) for key, count in counts.items()}
    notes = [_HOW.get(link) or Notice("Paired by “{column}”.", {"column": str(link)})]
    if counts["absent"] or counts["dropped"]:
        notes.append(
            Notice(
                "Rows matched: {n}. Open rows that it lacks: {absent}. Rows of the file with no "
                "match, which are left out: {dropped}.",
                values,
            )
        )
    return tests, notes


_HOW: dict[object, Notice] = {
    Link.SAME_TABLE: Notice("Paired: it is the same table."),
    Link.SAME_ORDER: Notice("Paired row by row, in the order of the two files."),
}


def _same(new: Classifier, old: Classifier) -> bool:
    a, b = new.binary, old.within(None).binary
    if isinstance(a, Scores) and isinstance(b, Scores):
        return np.array_equal(a.values, b.values)
    return isinstance(a, Calls) and isinstance(b, Calls) and np.array_equal(a.called, b.called)


def _sorted_keys(dataset: Dataset, name: str, progress: Progress) -> tuple[Keys, Places]:
    """Of the rows that have an identifier, and those rows."""
    found = labels.find(name, dataset.other_columns)
    assert found is not None
    own = dataset.other_columns[found]
    if dataset.origin:
        keys = np.delete(dataset.origin.keys(own, progress), dataset.left_out)
    else:
        keys = identifiers.keys(held_table(dataset, [own]), 0, progress)
    rows = keys.argsort()[np.count_nonzero(keys == 0) :]
    keys = keys[rows]
    if len(twice := rows[1:][keys[1:] == keys[:-1]]):
        listing = Listing.of(CellRows(Selection(dataset)), [own])
        raise InputError(
            "“{value}” is in “{column}” more than once, so that column does not tell people apart.",
            value=listing.texts(twice.min(keepdims=True))[0][0][:60],
            column=name,
        )
    return keys, rows


def _by_identifier(mine: Dataset, theirs: Dataset, name: str, progress: Progress) -> Places:
    """For each of my rows, the one of theirs with the same identifier, or −1."""
    if max(mine.table_rows, theirs.table_rows) > limits.MAX_MATCHED_ROWS:
        raise limits.too_many_to_match()
    a, my_rows = _sorted_keys(mine, name, part_of(progress, 0, 2))
    b, their_rows = _sorted_keys(theirs, name, part_of(progress, 1, 2))
    places, near = np.full(len(mine), -1), b.searchsorted(a)
    matched = np.append(b, np.uint64(0))[near] == a
    places[my_rows[matched]] = their_rows[near[matched]]
    if not (places >= 0).any():
        raise InputError("The two tables share no value of “{column}”.", column=name)
    return places


def _moved(test: Classifier, onto: Cases, places: Places) -> Classifier:
    """On the open table's rows. `places` has, for each of those, a row of the test's table."""
    evidence = test.binary
    if not isinstance(evidence, Scores | Calls):
        raise InputError("“{name}” has no rows, so it cannot be paired.", name=test.name)
    own = evidence.cases.selection
    among_own = np.full(len(own.dataset) + 1, -1)  # the last is for the rows with no match
    among_own[own.indices] = np.arange(len(own))
    found = among_own[places]
    matched = found >= 0
    if not matched.any():
        raise InputError("“{name}” has no result for any of the open cases.", name=test.name)
    cases, rows = onto if matched.all() else onto.where(matched), found[matched]
    if differing := int(np.count_nonzero(cases.truth != evidence.cases.truth[rows])):
        raise InputError(
            "The two tables disagree on the truth of some matched rows: {n} of {total}. They may "
            "not be the same people, or the classes may be the other way round.",
            n=numbers.count(differing),
            total=numbers.count(len(rows)),
        )
    weights = cases.selection.weights
    if own.weights is not None and (weights is None or (weights != own.weights[rows]).any()):
        raise InputError("Its weights are not those of the open cases. Add it without weights.")
    if isinstance(evidence, Calls):
        return replace(test, evidence=Calls(cases, evidence.called[rows]))
    scale = evidence.lower_is_positive, not evidence.are_probabilities, evidence.grades
    return replace(test, evidence=Scores(cases, evidence.values[rows], *scale))
