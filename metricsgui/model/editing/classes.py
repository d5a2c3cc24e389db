"""Opening, renaming and editing the classes of a k×k table."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from metricsgui.model.base.messages import InputError
from metricsgui.model.classifier import Classifier
from metricsgui.model.evidence.multiclass import REST, Multiclass
from metricsgui.model.scenario import Scenario
from metricsgui.model.source import Source


def scenario_of(table: Multiclass, source: Source | None = None) -> Scenario:
    return scenario_of_models([Classifier(table)], source or Source())


def scenario_of_models(models: Sequence[Classifier], source: Source) -> Scenario:
    """Each has a table of the same classes, with the same one open."""
    return Scenario(tuple(models), 0, _open_name(models[0]), REST, source=source)


def has_models(scenario: Scenario) -> bool:
    """There are several tests, and each has a table of the same classes."""
    classes = {test.table and test.table.classes for test in scenario.tests}
    return len(scenario.tests) > 1 and len(classes) == 1 and None not in classes


def open_class(scenario: Scenario, index: int) -> Scenario:
    """That class against the rest, as measured: another class's prevalence does not carry over."""
    assert scenario.multiclass
    if index == scenario.multiclass.focus:
        return scenario
    models = scenario.tests if has_models(scenario) else [scenario.test]
    fresh = (
        Classifier(t.evidence, t.name, view=t.view, choosing=t.choosing, from_logits=t.from_logits)
        for t in models
    )
    return _showing(scenario, [test.changed(lambda whole: whole.focused(index)) for test in fresh])


def with_class_name(scenario: Scenario, name: str) -> Scenario:
    """Rename the class that is open."""
    table = scenario.multiclass
    assert table
    classes = (*table.classes[: table.focus], name, *table.classes[table.focus + 1 :])
    return replace(_with_fields(scenario, classes=classes), positive=name)


def with_order(scenario: Scenario, order: Sequence[int]) -> Scenario:
    """The classes, lowest first. None of them says that they have no order."""
    return _with_fields(scenario, order=tuple(order))


def _with_fields(scenario: Scenario, **fields: Any) -> Scenario:
    def changed(test: Classifier) -> Classifier:
        meant = has_models(scenario) or test is scenario.test
        return test.changed(lambda whole: whole.alike(**fields)) if meant else test

    return scenario.with_each(changed)


def with_table(scenario: Scenario, table: Multiclass) -> Scenario:
    """After an edit. Without its rows, a table is no longer the file's or the example's."""
    rows = scenario.test.rows
    if rows and rows.weights is not None and not table.rows:
        raise InputError("These rows have weights, which an edited table would lose.")
    if table.rows and (scenario.test.view or scenario.test.choosing):
        raise InputError("A class cannot be added while only some of the rows are described.")
    if has_models(scenario):
        raise InputError("A table cannot be edited beside other models. Remove them on Compare.")
    source = scenario.source if table.rows else Source()
    return _showing(replace(scenario, source=source), [Classifier(table)])


def _open_name(test: Classifier) -> str:
    assert test.table
    return test.table.classes[test.table.focus]


def _showing(scenario: Scenario, tests: Sequence[Classifier]) -> Scenario:
    same_class = scenario.multiclass and scenario.positive == _open_name(tests[0])
    return replace(
        scenario.with_only(tests[0], scenario.source),
        tests=tuple(tests),
        active=scenario.active if len(tests) > 1 else 0,
        positive=_open_name(tests[0]),
        negative=REST,
        prevalence=scenario.prevalence if same_class else None,
    )
