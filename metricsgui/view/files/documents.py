"""Save, Save As and Open for the window, and looking after unsaved work."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QEventLoop, QObject, Qt
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from metricsgui.io import document
from metricsgui.model import InputError, Scenario
from metricsgui.model.base.messages import Phrase
from metricsgui.model.layout import Layout
from metricsgui.text.language import _, say
from metricsgui.view.export import saving
from metricsgui.view.files import recovery
from metricsgui.view.files.autosave import Autosave
from metricsgui.view.files.works import Work, Works, can_be_reopened
from metricsgui.view.state import preferences
from metricsgui.view.state.jobs import Job, Progress
from metricsgui.view.state.store import Store
from metricsgui.view.widgets import focus

_Role = QMessageBox.ButtonRole


class Documents(QObject):
    def __init__(self, window: QWidget, store: Store) -> None:
        super().__init__(window)
        self._window, self._store = window, store
        self._works = Works(self._store.own_work[0])
        self._saving: Job | None = None
        self._opening: Job | None = None
        self._autosave = Autosave(self, self._store, self._works)
        self._store.opening.connect(self._begin)
        self._store.changed.connect(self._follow)
        self._follow()

    @property
    def path(self) -> Path | None:
        return self._works.current.path

    def _begin(self, scenario: Scenario) -> None:
        shown = self._store.scenario
        scenario = shown if scenario == shown else scenario  # the store keeps the one it has
        self._works.assign(scenario, Work(scenario, safe=can_be_reopened(scenario)))

    def _follow(self) -> None:
        self._works.follow(*self._store.own_work)
        work = self._works.current
        title = f"{_name(work).replace('[*]', '[*][*]')}[*] – metricsgui"
        if title != self._window.windowTitle():
            self._window.setWindowTitle(title)
        if work.modified != self._window.isWindowModified():
            self._window.setWindowModified(work.modified)
        self._autosave.follow()

    def save(self) -> None:
        focus.finish_typing()
        self._save(self._works.current)

    def save_as(self) -> None:
        focus.finish_typing()
        self._save(self._works.current, ask=True)

    def _save(self, work: Work, ask: bool = False) -> None:
        path = work.path
        if ask or path is None:
            kinds = {document.SUFFIX: Phrase("metricsgui document")}
            path = saving.ask_path(
                self._window, Path(_name(work)).stem, kinds, path and path.parent
            )
        self._wait_for(self._saving)  # or the older of two saves could land last
        scenario, layout = work.latest, work.layout
        if path is None or scenario is None:
            return

        def done(_nothing: None) -> None:
            work.saved(scenario, path)
            preferences.add_recent_file(path)
            saving.tell_saved(self._store, path)
            self._follow()

        self._saving = self._store.jobs.run(
            lambda progress: document.save(path, scenario, layout, progress),
            done,
            label=_("Saving {name}…", name=path.name),
        )

    def _wait_for(self, job: Job | None) -> None:
        flags = QEventLoop.ProcessEventsFlag
        while job in self._store.jobs.running:
            QApplication.processEvents(flags.ExcludeUserInputEvents | flags.WaitForMoreEvents)

    def open(self, path: Path, adjust: Callable[[Scenario], Scenario] | None = None) -> None:
        """It asks nothing: undo brings back what was there, and closing still asks about that."""

        def read(progress: Progress) -> tuple[Scenario, Layout, bool]:
            stored, layout = document.load(path, progress)
            scenario = adjust(stored) if adjust else stored
            return scenario.prepare(), layout, scenario == stored

        def done(found: tuple[Scenario, Layout, bool]) -> None:
            scenario, layout, untouched = found
            self._show(scenario, layout, path.absolute(), untouched)
            preferences.add_recent_file(path)

        if self._opening:
            self._opening.cancel()
        label = _("Opening {name}…", name=path.name)
        self._opening = self._store.jobs.run(read, done, label=label)

    def _show(self, scenario: Scenario, layout: Layout, path: Path | None, safe: bool) -> None:
        self._store.open(scenario, layout)
        shown = self._store.scenario
        self._works.assign(shown, Work(shown, path, safe))
        self._follow()

    def may_discard(self) -> bool:
        """Asks about each piece of unsaved work. False if the user cancels, or a save fails."""
        focus.finish_typing()
        self._wait_for(self._saving)
        unsaved = self._works.unsaved()
        for work in unsaved:
            question = _("Save your work on “{name}” before closing?", name=_name(work))
            if work is not self._works.current:
                question += "\n\n" + _("You worked on it before opening something else.")
            more = work is not unsaved[-1]
            answers = {
                _Role.AcceptRole: _("Save"),
                _Role.DestructiveRole: _("Don't save"),
                **({_Role.NoRole: _("Don't save any of the rest")} if more else {}),
                _Role.RejectRole: _("Cancel"),
            }
            answer = self._ask(question, answers)
            if answer is _Role.NoRole:
                break
            if answer is _Role.AcceptRole:
                self._save(work)
                self._wait_for(self._saving)
            if work.modified and answer is not _Role.DestructiveRole:
                return False
        return True

    def _ask(self, question: str, answers: Mapping[QMessageBox.ButtonRole, str]) -> object:
        """The role of the button that was pressed. The first is the default."""
        box = QMessageBox(QMessageBox.Icon.Question, "metricsgui", question, parent=self._window)
        box.setTextFormat(Qt.TextFormat.PlainText)
        buttons = [box.addButton(words, role) for role, words in answers.items()]
        box.setDefaultButton(buttons[0])
        box.exec()
        box.deleteLater()
        return box.buttonRole(box.clickedButton())

    def offer_recovery(self) -> None:
        """Of what crashed windows left. The newest ends on screen, and undo leads to the others."""
        wanted = []
        for locker in recovery.abandoned():
            when = datetime.fromtimestamp(locker.snapshot.index.stat().st_mtime)
            question = _(
                "metricsgui stopped with unsaved work, last changed on {day} at {time}. "
                "Do you want it back?",
                day=f"{when:%Y-%m-%d}",
                time=f"{when:%H:%M}",
            )
            answers = {
                _Role.AcceptRole: _("Recover it"),
                _Role.DestructiveRole: _("Delete it"),
                _Role.RejectRole: _("Ask me next time"),
            }
            answer = self._ask(question, answers)
            if answer is _Role.DestructiveRole:
                locker.discard()
            elif answer is _Role.AcceptRole:
                wanted.append(locker)
            else:
                locker.release()
                break
        self._recover(wanted)

    def _recover(self, lockers: list[recovery.Locker]) -> None:
        if not lockers:
            return
        *rest, locker = lockers
        snapshot = locker.snapshot

        def read(_progress: Progress) -> tuple[Scenario, Layout]:
            scenario, layout = snapshot.read()
            return scenario.prepare(), layout

        def done(found: tuple[Scenario, Layout]) -> None:
            self._show(*found, snapshot.origin(), safe=False)
            self._works.current.recovered = True
            self._autosave.inherit(self._works.current, locker)
            self._recover(rest)

        def failed(error: InputError) -> None:
            locker.release()
            self._store.refuse(error)
            self._recover(rest)

        self._store.jobs.run(read, done, failed, _("Recovering your work…"))

    def preserve(self) -> None:
        """For a process about to be ended: when it returns, all unsaved work can be recovered."""
        focus.finish_typing()
        self._autosave.write_now()

    def close(self) -> None:
        self._wait_for(self._saving)
        self._autosave.close()


def _name(work: Work) -> str:
    title = say(work.latest.source.title) if work.latest else ""
    return work.path.name if work.path else title or _("Untitled")
