"""Opening, renaming and editing the classes of a k×k table."""

from dataclasses import replace

from metricsgui.model.base.messages import InputError
from metricsgui.model.classifier import Classifier
from metricsgui.model.evidence.multiclass import REST, Multiclass
from metricsgui.model.scenario import Scenario
from metricsgui.model.source import Source


def scenario_of(table: Multiclass, source: Source | None = None) -> Scenario:
    positive = table.classes[table.focus]
    return Scenario((Classifier(table),), 0, positive, REST, source=source or Source())


def open_class(scenario: Scenario, index: int) -> Scenario:
    """That class against the rest, as measured: another class's prevalence does not carry over."""
    table = scenario.multiclass
    assert table
    return scenario if index == table.focus else _showing(scenario, table.focused(index))


def with_class_name(scenario: Scenario, name: str) -> Scenario:
    """Rename the class that is open."""
    table = scenario.multiclass
    assert table
    classes = (*table.classes[: table.focus], name, *table.classes[table.focus + 1 :])
    return replace(scenario.with_test(evidence=replace(table, classes=classes)), positive=name)


def with_table(scenario: Scenario, table: Multiclass) -> Scenario:
    """After an edit. Without its rows, a table is no longer the file's or the example's."""
    rows = scenario.test.rows
    if rows and rows.weights is not None and not table.rows:
        raise InputError("These rows have weights, which an edited table would lose.")
    return _showing(replace(scenario, source=scenario.source if table.rows else Source()), table)


def _showing(scenario: Scenario, table: Multiclass) -> Scenario:
    same_class = scenario.multiclass and scenario.positive == table.classes[table.focus]
    return replace(
        scenario.with_only(Classifier(table), scenario.source),
        positive=table.classes[table.focus],
        negative=REST,
        prevalence=scenario.prevalence if same_class else None,
    )
