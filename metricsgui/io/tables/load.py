"""From a table to a scenario, in a straight line. The import dialog takes the same steps.

survey = Survey.of(opening(request, progress), request, progress)  # once
proposal = propose(survey, request)  # at each change; it reads nothing
rows = read(survey, proposal, progress)
scenario = finish(rows, proposal.request, opening)

A `Question` comes as `proposal.question`, or is raised by a later step. Its replies patch the
request that was given. `recipe_of(scenario)` leads back to the first step.
"""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from metricsgui.io.tables.building.build import build
from metricsgui.io.tables.opening.failures import reading
from metricsgui.io.tables.opening.formats import open_table
from metricsgui.io.tables.opening.matrix import grid_rows
from metricsgui.io.tables.opening.origin import Reopened
from metricsgui.io.tables.opening.table import FROM_PYTHON, OpenTable
from metricsgui.io.tables.reading.rows import Rows
from metricsgui.io.tables.reading.scan import scan
from metricsgui.io.tables.request import Request
from metricsgui.io.tables.roles.proposal import Proposal, predicting, propose
from metricsgui.io.tables.roles.survey import Opening, Survey
from metricsgui.model import InputError, Scenario
from metricsgui.model.base.messages import Notice, Phrase
from metricsgui.model.editing import holdout
from metricsgui.model.evidence.dataset import (
    Progress,
    Selection,
    unwatched,
)
from metricsgui.model.evidence.subset import Subset
from metricsgui.text.blanks import Names
from metricsgui.text.language import explain, say
from metricsgui.text.lists import dotted

_UNNAMED = Phrase("the first set"), Phrase("the second set")  # for tables from Python


@dataclass(frozen=True)
class Recipe(Reopened):
    """How some rows were read. It stands as their `Origin`, and holds no open table."""

    opening: Opening
    request: Request  # with every column named

    @property
    def with_a_role(self) -> tuple[str, ...]:
        request = self.request
        single = request.truth, request.count, request.weight, request.models
        return (*filter(None, single), *request.scores, *request.predicted)

    def predicting(self, progress: Progress) -> set[str]:
        table = self.opening(self.request, progress)
        return predicting(Survey.of(table, self.request, progress), self.request)


def load_scenario(
    path: Path, request: Request | None = None, progress: Progress = unwatched
) -> Scenario:
    """Raises InputError, naming the cause, for anything that is wrong or that would be a guess."""
    request = request or Request()
    with reading(path.name):
        opening = partial(open_table, path)
        return scenario_from(opening(request, progress), request, progress, opening)


def scenario_from(
    table: OpenTable, request: Request, progress: Progress, opening: Opening | None = None
) -> Scenario:
    survey = Survey.of(table, request, progress)
    proposal = propose(survey, request)
    if proposal.question:
        raise proposal.question
    return finish(read(survey, proposal, progress), proposal.request, opening, progress)


def read(survey: Survey, proposal: Proposal, progress: Progress) -> Rows:
    request = proposal.request
    if proposal.grid:
        rows = grid_rows(survey.table, proposal.grid)
        return replace(rows, source=replace(rows.source, origin=survey.table.origin))
    rows = scan(survey.table, proposal.roles, request, progress)
    notes = (*_columns_in_use(request), *rows.source.notes)
    return replace(rows, source=replace(rows.source, notes=notes))


def finish(
    rows: Rows, request: Request, opening: Opening | None, progress: Progress = unwatched
) -> Scenario:
    """The same rows serve again when only the positive class, a direction or the scale changes."""
    dataset = rows.dataset
    if opening and isinstance(dataset.origin, Reopened):
        recipe = Recipe(**vars(dataset.origin), opening=opening, request=request)
        rows = replace(rows, dataset=replace(dataset, origin=recipe))
    if opening and isinstance(rows.source.origin, Reopened):
        recipe = Recipe(**vars(rows.source.origin), opening=opening, request=request)
        rows = replace(rows, source=replace(rows.source, origin=recipe))
    scenario = build(rows, request)
    if rows.split:
        every, (chooses, choosing, judged, _trained) = Selection(rows.dataset), rows.split
        parts = Subset(choosing, every.where(chooses)), Subset(judged, every.where(~chooses))
        return holdout.split(scenario, *parts)
    if request.judge_on:
        other = partial(open_table, request.judge_on)
        return judged_elsewhere(scenario, request, other, request.judge_on.name, progress)
    if request.judge_sheet:
        assert opening
        return judged_elsewhere(scenario, request, opening, None, progress)
    return scenario


def judged_elsewhere(
    first: Scenario, request: Request, opening: Opening, other: str | None, progress: Progress
) -> Scenario:
    """The `other` table, or else another sheet of the first, is read with the same roles."""
    assert first.test.rows
    grades = (test.scores.grades for test in first.tests if test.scores and test.scores.grades)
    again = replace(
        request,
        sheet=request.judge_sheet,
        judge_on=None,
        judge_sheet=None,
        order=request.order or next(grades, ()),  # the other table may lack a grade
    )
    name = other or str(request.judge_sheet)
    try:
        with reading(name):
            table = opening(again, progress)
            unused = tuple(column for column in request.unused if column in table.names)
            second = scenario_from(table, replace(again, unused=unused), progress, opening)
    except InputError as error:
        raise InputError("{option}: {problem}", option=name, problem=explain(error)) from error
    if table.key == first.test.rows.dataset.key:
        raise InputError("The cases that judge a threshold must not be those that chose it.")
    titles = zip((first.source.title, table.title), _UNNAMED, strict=True)
    names = [(place if title == FROM_PYTHON else title) if other else "" for title, place in titles]
    one, two = (
        dotted(say(name), sheet) if sheet else name
        for name, sheet in zip(names, (request.sheet, table.sheet), strict=True)
    )
    return holdout.judged_on(first, second, (one, two))


def recipe_of(scenario: Scenario) -> Recipe | None:
    """None unless the active test was read from a table of cases since the app started."""
    rows = scenario.test.chooser.rows
    origin = rows.dataset.origin if rows else None
    return origin if isinstance(origin, Recipe) else None


def _columns_in_use(request: Request) -> list[Notice]:
    names = {
        "truth": request.truth or "",
        "predictions": Names.of(request.predicted + request.scores, 12),
    }
    notes = [Notice("The truth is in “{truth}”, and the predictions in {predictions}.", names)]
    others = (
        (
            request.count,
            Notice("Each row stands for as many cases as “{column}” says.", treatment=True),
        ),
        (request.weight, Notice("The sampling weights are in “{column}”.", treatment=True)),
        (request.models, Notice("Each row's model is named in “{column}”.", treatment=True)),
    )
    return notes + [note._replace(values={"column": name}) for name, note in others if name]
