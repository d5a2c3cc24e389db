"""A table as one request sees it, before its rows are read. This is work for a worker."""

from dataclasses import dataclass, replace
from pathlib import PurePath

from metricsgui.io.tables.questions import Question
from metricsgui.io.tables.request import Request
from metricsgui.io.tables.roles.proposal import Proposal, propose
from metricsgui.io.tables.roles.survey import Opening, Survey
from metricsgui.io.tables.spelling import results
from metricsgui.model import InputError
from metricsgui.model.evidence.dataset import Progress

# What their columns hold depends on the roles: codes or their labels, and which arrays.
_OPENED_BY_ROLE = (".sav", ".zsav", ".dta", ".npz")


@dataclass(frozen=True, eq=False)
class Look:
    survey: Survey
    opened_for: Request
    could_be_matrix: bool
    markers_first: tuple[str, ...]  # the columns' names; sorting them reads every sampled cell
    proposal: Proposal | None = None
    problem: InputError | None = None

    def shown(self, given: Request) -> Request:
        """With the columns that were found, except those that a question is about."""
        if self.proposal is None:
            return given
        found, asked = self.proposal.request, asked_about(self.proposal.question)
        if "truth" in asked:
            return given
        if "scores" in asked:
            return replace(found, scores=given.scores, predicted=given.predicted)
        return found

    @property
    def rows_key(self) -> object:
        """Equal whenever the same rows serve."""
        assert self.proposal
        request, roles = _for_reading(self.proposal.request), replace(self.proposal.roles, notes=())
        return self.survey.table, request, roles, self.proposal.grid


def asked_about(problem: InputError | None) -> set[str]:
    """The fields of the request that its replies would set."""
    replies = problem.replies if isinstance(problem, Question) else ()
    return {name for reply in replies for name in reply.changes}


def first_look(opening: Opening, request: Request, progress: Progress) -> Look:
    try:
        look = _opened(opening, request, progress)
    except Question as question:  # about the second file, so the first can be shown
        return replace(_opened(opening, replace(request, join=None), progress), problem=question)
    return _proposed(look, request)


def look_again(opening: Opening, request: Request, before: Look, progress: Progress) -> Look:
    """A table that will not open leaves the last one in view."""
    if _opens_alike(before, request):
        return _proposed(before, request)
    try:
        return _proposed(_opened(opening, request, progress), request)
    except InputError as error:
        return replace(before, proposal=None, problem=error)


def _opened(opening: Opening, request: Request, progress: Progress) -> Look:
    survey = Survey.of(opening(request, progress), request, progress)
    columns = sorted(survey.columns, key=lambda each: (not each.has_fractions, not each.is_numeric))
    names = tuple(each.name for each in columns)
    return Look(survey, request, survey.grid(Request()) is not None, names)


def _proposed(look: Look, request: Request) -> Look:
    try:
        proposal = propose(look.survey, request)
    except InputError as error:
        return replace(look, proposal=None, problem=error)
    return replace(look, proposal=proposal, problem=proposal.question)


def _opens_alike(look: Look, request: Request) -> bool:
    if PurePath(look.survey.table.title).suffix.lower() in _OPENED_BY_ROLE:
        return _for_reading(look.opened_for) == _for_reading(request)
    old, new = (
        (each.sheet, each.join and (each.join, each.on, each.models))
        for each in (look.opened_for, request)
    )
    return old == new


def _for_reading(request: Request) -> Request:
    """Without what leaves the rows as they are. Naming "invalid" as positive makes it a class."""
    positive = request.positive
    return replace(
        request,
        positive=positive if positive and not results.decided({positive}) else None,
        lower_is_positive=False,
        lower_scores=(),
        scale=None,
        unused=(),
        only_named=False,
        judge_on=None,
        judge_sheet=None,
    )
