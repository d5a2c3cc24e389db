"""Opens a table on a worker, and asks about it unless the request has said it all."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QWidget

from metricsgui.io.tables import load
from metricsgui.io.tables.opening import formats
from metricsgui.io.tables.opening.failures import reading
from metricsgui.io.tables.questions import Question
from metricsgui.io.tables.reading.scan import BadNumber
from metricsgui.io.tables.request import Request
from metricsgui.io.tables.roles.proposal import Proposal, propose
from metricsgui.io.tables.roles.survey import Opening, Survey
from metricsgui.model import Scenario
from metricsgui.model.base.messages import Phrase
from metricsgui.text.language import _, explain
from metricsgui.view.files.importing.dialog import ImportDialog
from metricsgui.view.state.jobs import Job, Progress
from metricsgui.view.state.store import Store

Adjust = Callable[[Scenario], Scenario]
_NOTHING_SAID = Request()


class Importer(QObject):
    """The open work changes only when a table has loaded whole."""

    opened = Signal(object)  # the Path

    def __init__(self, window: QWidget, store: Store) -> None:
        super().__init__(window)
        self._window, self._store = window, store
        self._job: Job | None = None
        self.dialog: ImportDialog | None = None

    def open_path(
        self, path: Path, request: Request = _NOTHING_SAID, adjust: Adjust | None = None
    ) -> None:
        self._open(partial(formats.open_table, path), path.name, request, adjust, path)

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
    ) -> None:
        def finished(scenario: Scenario) -> Scenario:
            return (adjust(scenario) if adjust else scenario).prepare()

        def work(progress: Progress) -> Scenario | tuple[Survey, Proposal]:
            with reading(title):
                table = opening(request, progress)
                if request.truth and (request.scores or request.predicted):
                    with suppress(Question, BadNumber):  # the dialog has a way out of these
                        return finished(load.scenario_from(table, request, progress, opening))
                survey = Survey.of(table, request, progress)
                return survey, propose(survey, request)

        def show(scenario: Scenario) -> None:
            self._store.open(scenario)
            if path:
                self.opened.emit(path)

        def done(result: Scenario | tuple[Survey, Proposal]) -> None:
            self._job = None  # it holds the table, whose temporary copy should go once used
            if isinstance(result, Scenario):
                show(result)
                if result.source.notes:  # no dialog has shown them
                    self._store.tell(" ".join(map(explain, result.source.notes)))
                return
            self.dialog = ImportDialog(self._window, self._store, *result, opening, finished)
            self.dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            self.dialog.loaded.connect(show)
            self.dialog.finished.connect(self._forget_dialog)
            self.dialog.open()

        if self._job:
            self._job.cancel()
        if self.dialog:
            self.dialog.reject()
        self._job = self._store.jobs.run(work, done, label=_("Reading “{name}”…", name=title))

    def _forget_dialog(self) -> None:
        self.dialog = None
