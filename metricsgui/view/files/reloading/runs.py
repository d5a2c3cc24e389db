"""A table's new run in place of the old one, which is pinned beside it. Work for a worker."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from metricsgui.io.tables import load
from metricsgui.io.tables.opening.failures import reading
from metricsgui.io.tables.opening.stamps import Stamps, stamped
from metricsgui.io.tables.request import Request
from metricsgui.model import Calls, Cases, Classifier, InputError, Scenario, Scores, Source
from metricsgui.model.base.messages import Notice, Phrase
from metricsgui.model.editing import classes, roster
from metricsgui.model.editing.recalibrating import with_recalibration
from metricsgui.model.evidence.dataset import Dataset, Progress, Selection
from metricsgui.model.evidence.multiclass import Multiclass
from metricsgui.model.scenario import MAX_TESTS
from metricsgui.model.source import PREVIOUS_RUN
from metricsgui.text.language import _, explain
from metricsgui.view.files.importing import again
from metricsgui.view.files.importing.words import without_options
from metricsgui.view.files.reloading import remaking

_PAIRED = Notice("Both runs have the same cases, so they are compared in pairs.")
_UNPAIRED = Notice("The two runs are not known to have the same cases, so they are not paired.")
_FEWEST_CHANGES = 5  # of the truth from row to row, for its order to tell two sets of cases apart


class Run(NamedTuple):
    scenario: Scenario
    request: Request


def stamps_of(scenario: Scenario) -> Stamps:
    """As the table's files were when read. Empty if it has none, or is an example."""
    if isinstance(scenario.source.title, Phrase):
        return {}
    tables = filter(None, [*map(_table_of, _datasets(scenario)), _table_of(scenario.source)])
    return {path: parts for table in tables for path, parts in table.stamps.items()}


def _datasets(scenario: Scenario) -> list[Dataset]:
    """The table's own, without those of tests that were added."""
    tests = (each for test in scenario.tests if not test.own for each in (test, test.chooser))
    return list(dict.fromkeys(test.rows.dataset for test in tests if test.rows))


def _table_of(read: Dataset | Source) -> load.Recipe | None:
    return read.origin if isinstance(read.origin, load.Recipe) else None


def read(old: Scenario, progress: Progress) -> Run:
    """With the same roles."""
    own = replace(old, tests=tuple(test for test in old.tests if not test.own), active=0)
    matrix = old.source.origin
    recipe = matrix if isinstance(matrix, load.Recipe) else again.table_behind(own)[0]
    request, before = again.as_it_stands(own, recipe.request), stamped(*stamps_of(old))
    try:
        with reading(old.source.title):
            table = recipe.opening(request, progress)
            new = load.scenario_from(table, request, progress, recipe.opening)
    except InputError:
        if stamped(*before) == before:
            raise
    if stamped(*before) != before:
        raise InputError("“{name}” is still being written.", name=old.source.title)
    return Run(without_options(new), request)


def continued(before: Scenario, run: Run) -> tuple[Scenario, list[str]]:
    """The new run under the old answers, and what else the user should know."""
    combined = [test for test in before.tests if test.combination]
    old = with_recalibration(before.viewing(None), None)
    earlier = [test for test in old.tests if test.is_previous_run]
    kept = tuple(test for test in old.tests if not (test in earlier or test.combination))
    old = replace(old, tests=kept, active=kept.index(old.test) if old.test in kept else 0)

    new = again.carried(old, run.request, _as_shown(run, old), run.request)
    columns = {name for dataset in _datasets(new) for name in dataset.column_names}
    new = replace(new, search_columns=tuple(filter(columns.__contains__, new.search_columns)))
    if _classes(old) == _classes(new):
        new, outcome = _with_previous(old, new, earlier, len(combined))
    else:
        outcome = [_("Its classes have changed. Undo goes back to the previous run.")]
    new, said = with_recalibration(new, before.recalibrate), []
    for test in combined:
        new = remaking.combined_again(test, before, new)
    if sum(bool(test.combination) for test in new.tests) < len(combined):
        said.append(_("A combined test could not be made again from the new run, and was removed."))
    new = remaking.viewing_again(before, new)
    if before.test.view and not new.test.view:
        said.append(_("All the rows are in view again."))
    return new, said + outcome


def _classes(scenario: Scenario) -> object:
    return scenario.multiclass and scenario.multiclass.classes


def _with_previous(
    old: Scenario, new: Scenario, earlier: list[Classifier], reserved: int
) -> tuple[Scenario, list[str]]:
    """`earlier` were pinned by the last reload, and stay only if this one changes nothing."""
    twins = {each: _twin(each, old, new) for each in _datasets(old)}
    now = {test.name: test for test in new.tests if not test.own}
    changed = [t for t in old.tests if not (t.own or _same(t, now.get(t.name)))]
    added = [test for test in old.tests if test.own] + ([] if changed else earlier)
    tests = (*now.values(), *(_moved(test, twins) for test in added))
    names = [test.name for test in tests]
    new = replace(
        new, tests=tests, active=names.index(old.test.name) if old.test.name in names else 0
    )
    if not changed:
        return new, [_("Its results are the same.")]
    # The active test first. A copy that the user pinned shares its evidence, and its previous run.
    wanted: dict[int, Classifier] = {}
    for test in sorted(changed, key=lambda test: test is not old.test):
        wanted.setdefault(id(test.evidence), test)
    how = _PAIRED if twins and all(twin in new.datasets for twin in twins.values()) else _UNPAIRED
    room = max(MAX_TESTS - len(new.tests) - reserved, 0)
    for test in list(wanted.values())[:room]:
        name = roster.unused_name(new, _("{name}, previous run", name=test.name))
        note = PREVIOUS_RUN._replace(values={"name": name})
        source = replace(old.source, notes=(note, how, *old.source.notes))
        previous = replace(_moved(test, twins), name=name, own=True, source=source)
        new = replace(new, tests=(*new.tests, previous))
    said = [_("The previous run is pinned for comparison."), explain(how)] if room else []
    if len(wanted) > room:
        said.append(_("There is no room to pin every test. Undo goes back to the previous run."))
    return new, said


def _as_shown(run: Run, old: Scenario) -> Scenario:
    """With the tests that are on screen, under their names and on their scales."""
    new = run.scenario
    if new.multiclass and old.multiclass and old.positive in new.multiclass.classes:
        new = classes.open_class(new, new.multiclass.classes.index(old.positive))
    shown = {test.name: test for test in old.tests if not test.own}
    read_as = {test.name for test in new.tests}
    known = {id(test.evidence) for name, test in shown.items() if name in read_as}
    renamed = {id(t.evidence): t for t in list(shown.values())[::-1] if id(t.evidence) not in known}
    strangers = [test.name for test in new.tests if test.name not in shown]
    if len(strangers) == len(renamed):
        names = dict(zip(strangers, (t.name for t in list(renamed.values())[::-1]), strict=True))
        tests = [replace(test, name=names.get(test.name, test.name)) for test in new.tests]
    else:  # unless a long table has gained a model, the user has removed them
        removed = () if renamed or run.request.models else strangers
        tests = [test for test in new.tests if test.name not in removed]
    return replace(new, tests=tuple(_scaled_like(test, shown.get(test.name)) for test in tests))


def _scaled_like(test: Classifier, old: Classifier | None) -> Classifier:
    """Scores inside 0..1 are taken for probabilities by their mean, which a new run may move."""
    if test.table or not (old and old.scores and test.scores):
        return test
    if old.scores.are_probabilities:
        return test.as_risks
    if not test.scores.are_probabilities:
        return test
    return test.rescored(lambda s: Scores(s.cases, s.values, s.lower_is_positive, True, s.grades))


def _twin(dataset: Dataset, old: Scenario, new: Scenario) -> Dataset:
    """The new one with the same cases. Failing that, itself without the file that has changed."""
    for other in _datasets(new):
        if _same_cases(dataset, other):
            return other
    try:
        columns = old.saved_columns(dataset)
    except InputError:  # they had not been read yet
        columns = {}
    return replace(dataset, origin=None, columns=columns)


def _same_cases(old: Dataset, new: Dataset) -> bool:
    """Row for row. A table that is sorted by its truth needs identifiers to show it."""
    fields = ("truth", "left_out", "counts", "weights")
    alike = all(np.array_equal(getattr(old, name), getattr(new, name)) for name in fields)
    first, second = _table_of(old), _table_of(new)
    if not (alike and old.classes == new.classes and first and second):
        return False
    if shared := first.identifiers.keys() & second.identifiers.keys():
        return all(first.identifiers[name] == second.identifiers[name] for name in shared)
    changes = int(np.count_nonzero(np.diff(old.truth)))
    return old.key == new.key or (old.counts is None and changes >= _FEWEST_CHANGES)


def _moved(test: Classifier, twins: dict[Dataset, Dataset]) -> Classifier:
    def twin(rows: Selection) -> Selection:
        return replace(rows, dataset=twins[rows.dataset])

    def move(evidence: Any) -> Any:
        if isinstance(evidence, Multiclass) and evidence.rows and evidence.rows.dataset in twins:
            return replace(evidence, rows=twin(evidence.rows), opened=move(evidence.opened))
        if not (isinstance(evidence, Scores | Calls) and evidence.cases.selection.dataset in twins):
            return evidence
        old = evidence.cases
        cases = Cases.of(twin(old.selection), old.focus, old.inverted)
        if isinstance(evidence, Calls):
            return Calls(cases, evidence.called)
        scale = evidence.lower_is_positive, evidence.is_marker, evidence.grades
        return Scores(cases, evidence.values, *scale)

    return test.changed(move)


def _same(old: Classifier, new: Classifier | None) -> bool:
    if new is None:
        return False
    mine, theirs = ([*_results(test), *_results(test.chooser)] for test in (old, new))
    return len(mine) == len(theirs) and all(map(np.array_equal, mine, theirs))


def _results(test: Classifier) -> list[Any]:
    rows, table = test.rows, test.table
    said = test.scores.values if test.scores else test.calls and test.calls.called
    many = [table.predicted, *table.scores.values()] if table else []
    counts = [] if rows else [table.counts if table else test.evidence]
    return [said, *many, *counts, *((rows.truth, rows.masses) if rows else ())]
