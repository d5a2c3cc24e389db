"""Opening, renaming and editing the classes of a k×k table."""

from dataclasses import replace

from metricsgui.model.evidence.multiclass import REST, Multiclass
from metricsgui.model.scenario import Classifier, Scenario, Source


def scenario_of(table: Multiclass, source: Source | None = None) -> Scenario:
    test = Classifier(table.against_rest(table.focus))
    positive = table.classes[table.focus]
    return Scenario((test,), 0, positive, REST, source=source or Source(), multiclass=table)


def open_class(scenario: Scenario, index: int) -> Scenario:
    """That class against the rest, as measured: another class's prevalence does not carry over."""
    assert scenario.multiclass
    if index == scenario.multiclass.focus:
        return scenario
    return _showing(scenario, replace(scenario.multiclass, focus=index))


def with_class_name(scenario: Scenario, name: str) -> Scenario:
    """Rename the class that is open."""
    table = scenario.multiclass
    assert table
    classes = (*table.classes[: table.focus], name, *table.classes[table.focus + 1 :])
    return replace(scenario, positive=name, multiclass=replace(table, classes=classes))


def with_table(scenario: Scenario, table: Multiclass) -> Scenario:
    """After an edit. Without its rows, a table is no longer the file's or the example's."""
    source = scenario.source if table.truth is not None else Source()
    return _showing(replace(scenario, source=source), table)


def _showing(scenario: Scenario, table: Multiclass) -> Scenario:
    same_class = scenario.multiclass and scenario.positive == table.classes[table.focus]
    return replace(
        scenario,
        tests=(Classifier(table.against_rest(table.focus)),),
        active=0,
        positive=table.classes[table.focus],
        negative=REST,
        prevalence=scenario.prevalence if same_class else None,
        multiclass=table,
    )
