"""Another split of the rows that a document holds, into those that choose and those that judge."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

import numpy as np

from metricsgui.io.tables.held import held_table
from metricsgui.io.tables.questions import Question, Reply
from metricsgui.io.tables.reading import choosing
from metricsgui.io.tables.reading.job import Job
from metricsgui.io.tables.request import Request
from metricsgui.io.tables.spelling import conditions
from metricsgui.model import Calls, Cases, Classifier, InputError, Scenario, Scores
from metricsgui.model.base.messages import Notice
from metricsgui.model.editing import holdout
from metricsgui.model.editing.recalibrating import with_recalibration
from metricsgui.model.evidence.dataset import Selection, unwatched
from metricsgui.model.evidence.multiclass import Multiclass
from metricsgui.model.evidence.subset import Subset


def with_split(scenario: Scenario, condition: str | None, unused: Collection[str] = ()) -> Scenario:
    """None sets no cases apart. A threshold that a rule chose is chosen again.

    Training rows are judged with others only if the condition's column is among `unused`.
    """
    method, scenario = scenario.recalibrate, with_recalibration(scenario.viewing(None), None)
    kinds = {
        (test.choosing is None, test.rows is None, test.combination) for test in scenario.tests
    }
    if len(scenario.datasets) != 1 or kinds not in ({(True, False, None)}, {(False, False, None)}):
        raise InputError(
            "Cases can be set apart again only if every test was read with the same table. Remove "
            "those that were added or combined, or open the table again."
        )
    scenario = scenario.with_each(_rejoined)
    if condition:
        scenario = holdout.split(scenario, *_parts(scenario, condition, unused))
    tests = (
        replace(test, rule=holdout.chosen_again(replace(scenario, active=index), test.rule))
        if test.scores and test.rule and test.rule.criterion
        else test
        for index, test in enumerate(scenario.tests)
    )
    return with_recalibration(replace(scenario, tests=tuple(tests)).restarted(), method)


def _parts(scenario: Scenario, written: str, unused: Collection[str]) -> tuple[Subset, Subset]:
    (dataset,) = scenario.datasets
    names = list(dataset.column_names)
    if not names:
        raise InputError("This document holds no other column. Open its table instead.")
    condition = conditions.parse(written, names, "--choose-on")
    name = names[condition.column]
    if name == scenario.by and name not in scenario.kept_columns and condition.sign[0] in "<>":
        raise InputError("Only the groups of “{column}” were kept. Name one with =.", column=name)
    job = Job(held_table(dataset, [name]), Request(only_named=True), unwatched, [])
    every = np.ones(len(dataset), bool)
    chooses, first, second, trained = choosing.split(job, condition._replace(column=0), every)
    if trained and name not in unused:
        raise Question(
            "The rows of “{part}” would be judged too, and a model flatters itself on the rows "
            "that it was trained on. Leave them out of the document's table with --where, or keep "
            "them with --unused '{column}'.",
            Notice(
                "The rows of “{part}” would be judged too, and a model flatters itself on the rows "
                "that it was trained on. To leave them out, open the table again.",
                {"part": trained},
            ),
            [Reply(Notice("Judge them too"), {"unused": (name,)})],
            column=name,
            part=trained,
        )
    rows = Selection(dataset)
    return Subset(first, rows.where(chooses)), Subset(second, rows.where(~chooses))


def _rejoined(test: Classifier) -> Classifier:
    if test.choosing is None:
        return test
    return replace(test, evidence=_joined(test.evidence, test.choosing.evidence), choosing=None)


def _joined(a: Any, b: Any) -> Any:
    """Evidence of one kind, on two sets of a table's rows."""
    mine, theirs = (
        each.rows if isinstance(a, Multiclass) else each.cases.selection for each in (a, b)
    )
    places, order = np.unique(np.append(mine.indices, theirs.indices), return_index=True)
    rows = Selection(mine.dataset, None if len(places) == len(mine.dataset) else places)

    def both(first: Any, second: Any) -> Any:
        return np.append(first, second)[order]

    if isinstance(a, Multiclass):
        return replace(
            a,
            counts=a.counts + b.counts,
            rows=rows,
            predicted=both(a.predicted, b.predicted),
            scores={index: both(values, b.scores[index]) for index, values in a.scores.items()},
            opened=_joined(a.opened, b.opened),
        )
    cases = Cases.of(rows, a.cases.focus, a.cases.inverted)
    if isinstance(a, Calls):
        return Calls(cases, both(a.called, b.called))
    return Scores(cases, both(a.values, b.values), a.lower_is_positive, a.is_marker, a.grades)
