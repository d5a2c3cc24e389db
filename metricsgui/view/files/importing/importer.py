"""Opens a table on a worker, and asks about it unless the request has said it all."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from metricsgui.io.tables import load
from metricsgui.io.tables.opening import formats
from metricsgui.io.tables.opening.failures import reading
from metricsgui.io.tables.questions import Question
from metricsgui.io.tables.reading.rows import Rows
from metricsgui.io.tables.request import Request
from metricsgui.io.tables.roles.survey import Opening
from metricsgui.model import InputError, Scenario
from metricsgui.model.base.messages import Phrase
from metricsgui.text.language import _
from metricsgui.view.files.importing import again
from metricsgui.view.files.importing.dialog import ImportDialog
from metricsgui.view.files.importing.draft import Draft, Errand
from metricsgui.view.files.importing.look import Look, first_look, look_again
from metricsgui.view.files.importing.offer import offer_for
from metricsgui.view.files.importing.words import told
from metricsgui.view.state.jobs import LatestJob, Progress
from metricsgui.view.state.store import Store, prepared

Adjust = Callable[[Scenario], Scenario]
_Unsettled = tuple[Look, Rows | None]
_NOTHING_SAID = Request()


class Importer(QObject):
    """The open work changes only when a table has loaded whole."""

    opened = Signal(object)  # the Path

    def __init__(self, window: QWidget, store: Store) -> None:
        super().__init__(window)
        self._window, self._store = window, store
        self._job = LatestJob(store.jobs)
        self.dialog: ImportDialog | None = None

    def open_path(
        self,
        path: Path,
        request: Request = _NOTHING_SAID,
        adjust: Adjust | None = None,
        to_judge: bool = False,
    ) -> None:
        self._open(partial(formats.open_table, path), path.name, request, adjust, path, to_judge)

    def open_text(self, text: str) -> None:
        title = Phrase("Clipboard")
        self._open(partial(formats.open_text, text, title), title, _NOTHING_SAID, None, None)

    def _open(
        self,
        opening: Opening,
        title: str,
        request: Request,
        adjust: Adjust | None,
        path: Path | None,
        to_judge: bool = False,
    ) -> None:
        errand = Errand(opening, lambda found, _request: adjust(found) if adjust else found)

        def show(scenario: Scenario) -> None:
            self._store.open(scenario)
            if path:
                self.opened.emit(path)

        def done(result: Scenario | _Unsettled) -> None:
            if not isinstance(result, Scenario):
                dialog = self._ask(Draft(self._store.jobs, errand, request, *result), show)
                if path:
                    self._offer_judging(dialog, path, to_judge)
                return
            show(result)
            if result.source.notes:  # no dialog has shown them
                self._store.tell(" ".join(map(told, result.source.notes)))

        self._start(title, partial(_without_asking, errand, request), done)

    def choose_columns(self, field: str = "", join: Path | None = None) -> None:
        """Again, for the table on screen, with that field in view. It edits the same work."""
        store, title = self._store, self._store.scenario.source.title
        try:
            recipe, dataset = again.table_behind(store.scenario)
        except InputError as error:
            store.refuse(error)
            return
        request = again.as_it_stands(store.scenario, recipe.request)
        wanted = replace(request, join=join) if join else request

        def work(progress: Progress) -> Look:
            look = first_look(recipe.opening, request, progress)
            # An example has its own names and credit.
            if look.survey.table.title != title and not request.judge_on:
                raise again.only_in_use()
            if look.survey.table.key != dataset.key:
                raise InputError(
                    "“{name}” has changed since it was opened. Open it again to choose its "
                    "columns.",
                    name=title,
                )
            return look_again(recipe.opening, wanted, look, progress) if join else look

        def done(look: Look) -> None:
            old = store.scenario
            if dataset not in old.datasets:  # other work came on screen meanwhile
                return
            errand = Errand(recipe.opening, partial(again.carried, old, request))
            swap = _("The classes stay swapped, unless you choose another positive class.")
            remark = swap if again.is_swapped(old) else ""
            if join:
                remark += " " + _("Now add the new file's column to the scores or the predictions.")
            draft = Draft(store.jobs, errand, wanted, look)
            dialog = self._ask(draft, partial(self._change, old), remark.strip(), field)
            dialog.setWindowTitle(_("Columns of “{name}”", name=look.survey.table.title))
            dialog.confirm.set_text(Phrase("Apply"))
            self._offer_judging(dialog, None)

        self._start(title, work, done)

    def _offer_judging(self, dialog: ImportDialog, path: Path | None, asked: bool = False) -> None:
        old = self._store.scenario
        start = partial(self._start, done=partial(self._change, old))
        if offer := offer_for(old, dialog.draft, path, start, asked):
            dialog.add_offer(offer)

    def _change(self, old: Scenario, scenario: Scenario) -> None:
        store = self._store
        if store.scenario.source is not old.source:  # other work came on screen meanwhile
            return
        had_classes, had_choosing = store.scenario.multiclass, store.scenario.test.choosing
        combined = {test.name for test in store.scenario.tests if test.combination}
        store.edit(scenario)
        if combined - {test.name for test in scenario.tests}:
            store.tell(_("Combined tests were of the earlier cases. Add them again in Compare."))
        if scenario.multiclass and not had_classes:
            store.arrange(page="classes")
        elif not scenario.multiclass and store.layout.page == "classes":
            store.arrange(page="explore")
        elif scenario.test.choosing and not had_choosing:
            store.arrange(page="decide", decide=None)

    def _start(
        self, title: str, work: Callable[[Progress], Any], done: Callable[[Any], object]
    ) -> None:
        def refuse(error: InputError) -> None:
            self._store.refuse(InputError("{problem}", problem=told(error)))

        if self.dialog:
            self.dialog.reject()
        label = _("Reading “{name}”…", name=title)
        self._job.run(reading(title)(work), done, refuse, label)

    def _ask(
        self, draft: Draft, show: Callable[[Scenario], object], remark: str = "", field: str = ""
    ) -> ImportDialog:
        self.dialog = dialog = ImportDialog(self._window, self._store.jobs, draft, remark)
        dialog.loaded.connect(show)
        dialog.finished.connect(self._forget_dialog)
        dialog.begin(field)
        return dialog

    def _forget_dialog(self) -> None:
        self.dialog = None


def _without_asking(errand: Errand, request: Request, progress: Progress) -> Scenario | _Unsettled:
    """As far as the options go. With none, the user first sees what was found."""
    look, rows = first_look(errand.opening, request, progress), None
    if request == _NOTHING_SAID or isinstance(look.problem, Question):
        return look, None
    if look.problem:
        raise look.problem
    assert look.proposal
    try:
        rows = load.read(look.survey, look.proposal, progress)
        return prepared(errand.scenario(rows, look.proposal.request))
    except Question as question:
        return (look, rows) if rows else (replace(look, problem=question), None)
