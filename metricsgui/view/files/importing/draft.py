"""The request that the dialog edits, and what it would open. Each step runs on a worker."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Signal

from metricsgui.io.tables import load
from metricsgui.io.tables.opening.failures import reading
from metricsgui.io.tables.questions import Question, Reply
from metricsgui.io.tables.reading.rows import Rows
from metricsgui.io.tables.request import Request
from metricsgui.io.tables.roles.survey import Opening
from metricsgui.model import InputError, Scenario
from metricsgui.model.base.messages import Notice
from metricsgui.model.comparing.area_gaps import runs_backwards
from metricsgui.view.files.importing.edits import Changes, edited, patched
from metricsgui.view.files.importing.look import Look, look_again
from metricsgui.view.files.importing.words import without_options
from metricsgui.view.state.jobs import Job, Jobs, Progress
from metricsgui.view.state.store import prepared

Adjust = Callable[[Scenario, Request], Scenario]  # with the request that names every column


class Errand(NamedTuple):
    """Which table to open, and what to do to the scenario that it gives."""

    opening: Opening
    adjust: Adjust

    def scenario(self, rows: Rows, request: Request) -> Scenario:
        return self.adjust(without_options(load.finish(rows, request, self.opening)), request)


def _judged(scenario: Scenario) -> tuple[Scenario, list[str]]:
    """It sorts the scores, which opening them would do anyway."""
    return scenario, [test.name for test in scenario.tests if runs_backwards(test.scores)]


class Draft(QObject):
    """A change repeats only the steps that it bears on, and lets a reading that serves go on."""

    changed = Signal()

    def __init__(
        self, jobs: Jobs, errand: Errand, request: Request, look: Look, rows: Rows | None = None
    ) -> None:
        super().__init__()
        self._jobs, self._errand = jobs, errand
        self.request = request
        self.shown = look.shown(request)  # with the columns that were found
        self.look, self.rows = look, rows
        self.scenario: Scenario | None = None
        self.backwards: list[str] = []  # the names of its tests whose scores run the other way
        self.problem: InputError | None = look.problem
        self.as_cases = False  # though it could be a matrix
        self._rows_key = look.rows_key if rows else None
        self._running: dict[str, Job] = {}

    def start(self) -> None:
        """Once the dialog is built, which would take twice as long beside a busy worker."""
        self._looked(self.look)
        self.changed.emit()

    @property
    def job(self) -> Job | None:
        return next(iter(self._running.values()), None)

    @property
    def is_matrix(self) -> bool:
        named = self.request.truth or self.request.scores or self.request.predicted
        return self.look.could_be_matrix and not (named or self.request.count or self.as_cases)

    def edit(self, changes: Changes) -> None:
        """As a control does."""
        request = edited(self.request, self.shown, changes)
        self.shown = edited(self.shown, self.shown, changes)
        if changes.get("truth_in") and not self.is_matrix:  # which has no columns to name
            request = self.shown = Request(sheet=request.sheet, truth_in=changes["truth_in"])
        if "truth_in" in changes or "sheet" in changes:
            self.as_cases = "truth_in" in changes and changes["truth_in"] is None
        if self.as_cases and not request.truth:
            self._hold(request, _which_truth(self.look.survey.table.names))
        elif changes.keys() & {"scores", "predicted"} and not (request.scores or request.predicted):
            self._hold(request, InputError("Choose a column of scores or of predicted classes."))
        else:
            self._ask(request)

    def answer(self, changes: Changes) -> None:
        """As a question's reply does."""
        self.shown = patched(self.shown, changes)
        self._ask(patched(self.request, changes))

    def prepare(self, done: Callable[[Scenario], object]) -> None:
        """A change meanwhile takes it back."""
        scenario = self.scenario
        assert scenario
        self._run("finish", lambda _progress: prepared(scenario), done)
        self.changed.emit()

    def close(self) -> None:
        self._stop(*self._running)
        self.rows = self.scenario = self._rows_key = None

    def _hold(self, request: Request, problem: InputError) -> None:
        """Proposing now would put back what the user has just taken away."""
        self.close()
        self.request, self.problem = request, problem
        self.changed.emit()

    def _ask(self, request: Request) -> None:
        self._stop("finish")
        self.request, self.scenario, self.problem = request, None, None
        work = partial(look_again, self._errand.opening, request, self.look)
        self._run("look", work, self._looked)
        self.changed.emit()

    def _looked(self, look: Look) -> None:
        self.look, self.shown, self.problem = look, look.shown(self.request), look.problem
        if look.problem:
            self.close()
        elif look.rows_key != self._rows_key:
            assert look.proposal
            self.rows, self._rows_key = None, look.rows_key
            self._run("read", partial(load.read, look.survey, look.proposal), self._read)
        elif self.rows:
            self._read(self.rows)

    def _read(self, rows: Rows) -> None:
        self.rows, proposal, errand = rows, self.look.proposal, self._errand
        if proposal and "look" not in self._running:
            self._run(
                "finish", lambda _: _judged(errand.scenario(rows, proposal.request)), self._finished
            )

    def _finished(self, found: tuple[Scenario, list[str]]) -> None:
        self.scenario, self.backwards = found

    def _failed(self, error: InputError) -> None:
        if self.rows is None:
            self._rows_key = None
        if "look" not in self._running:
            self.scenario, self.problem = None, error

    def _run(
        self, step: str, work: Callable[[Progress], Any], done: Callable[[Any], object]
    ) -> None:
        def deliver(take: Callable[[Any], object], result: Any) -> None:
            del self._running[step]
            take(result)
            self.changed.emit()

        self._stop(step)
        guarded = reading(self.look.survey.table.title)(work)
        ends = partial(deliver, done), partial(deliver, self._failed)
        self._running[step] = self._jobs.run(guarded, *ends)

    def _stop(self, *steps: str) -> None:
        for step in steps:
            if job := self._running.pop(step, None):
                job.cancel()


def _which_truth(names: list[str]) -> Question:
    asking = Notice("Which column holds the truth?")
    replies = [Reply(Notice("“{name}”", {"name": name}), {"truth": name}) for name in names]
    return Question(asking.template, asking, replies)
