"""Save, Save As and Open for the window, and looking after unsaved work."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEventLoop, QObject
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from metricsgui.io import document
from metricsgui.model import InputError, Scenario
from metricsgui.model.base.messages import Phrase
from metricsgui.model.layout import Layout
from metricsgui.text.language import _, say
from metricsgui.text.lists import listed
from metricsgui.view.export import saving
from metricsgui.view.files import closing, recovery
from metricsgui.view.files.autosave import Autosave
from metricsgui.view.files.origin import Origin
from metricsgui.view.files.works import Work, Works
from metricsgui.view.lessons.player import LessonPlayer
from metricsgui.view.state import preferences
from metricsgui.view.state.jobs import Job, LatestJob, Progress
from metricsgui.view.state.store import Store
from metricsgui.view.style.wording import menu_text
from metricsgui.view.widgets import focus
from metricsgui.view.widgets.question import Role, ask

_Read = Callable[[], tuple[Scenario, Layout]]
_WorkOf = Callable[[Scenario], Work]
_SAVED_WITHOUT = Phrase(
    "Saved as {name}, without the columns that are not in use: {columns}. To group by those later, "
    "you will need the table."
)


def _left_behind(scenario: Scenario) -> list[str]:
    """The table's columns that its document lacks."""
    others = (name for each in scenario.datasets if each.origin for name in each.other_columns)
    saved = scenario.by, *scenario.kept_columns
    return [name for name in dict.fromkeys(others) if name not in saved]


class Documents(QObject):
    def __init__(self, window: QWidget, store: Store) -> None:
        super().__init__(window)
        self._window, self._store = window, store
        self._works = Works(self._store.own_work[0])
        self._work_of: _WorkOf = Work.opened  # the scenario that the store opens next
        self._saving: Job | None = None
        self._opening = LatestJob(store.jobs)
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
        work_of, self._work_of = self._work_of, Work.opened
        self._works.assign(scenario, work_of(scenario))

    def _follow(self) -> None:
        self._works.follow(*self._store.own_work)
        work, player = self._works.current, LessonPlayer.of(self._store)
        lesson = player.lesson if player.active else None
        name, modified = (say(lesson.title), False) if lesson else (work.name, work.modified)
        title = f"{name.replace('[*]', '[*][*]')}[*] – metricsgui"
        if title != self._window.windowTitle():
            self._window.setWindowTitle(title)
        if modified != self._window.isWindowModified():
            self._window.setWindowModified(modified)
        self._autosave.follow()

    def save(self) -> None:
        focus.finish_typing()
        self._save(self._works.current)

    def save_as(self) -> None:
        focus.finish_typing()
        self._save(self._works.current, elsewhere=True)

    def _save(self, work: Work, elsewhere: bool = False) -> None:
        self._wait_for(self._saving)  # or the older of two saves could land last
        # Taken first: while a dialog is open, a job can put something else on screen.
        read, state = self._autosave.reader(work), work.state
        path = self._destination(work, elsewhere)
        if path is None:
            return

        def write(progress: Progress) -> tuple[Origin, list[str]]:
            scenario, layout = read()
            document.save(path, scenario, layout, progress)
            return Origin.at(path), _left_behind(scenario)

        def done(result: tuple[Origin, list[str]]) -> None:
            origin, lacking = result
            work.saved(state, origin)
            preferences.add_recent_file(path)
            if lacking:
                self._store.tell(_(_SAVED_WITHOUT, name=path.name, columns=listed(lacking)))
            else:
                saving.tell_saved(self._store, path)
            self._follow()

        label = _("Saving {name}…", name=path.name)
        self._saving = self._store.jobs.run(write, done, label=label, writes=path)

    def _destination(self, work: Work, elsewhere: bool) -> Path | None:
        origin, path = work.origin, work.path
        if elsewhere or path is None:
            kinds = {document.SUFFIX: Phrase("metricsgui document")}
            path = saving.ask_path(self._window, Path(work.name).stem, kinds, path and path.parent)
        if origin is None or path != origin.path or origin.gone or not (news := origin.news()):
            return path
        answers = {
            Role.AcceptRole: _("Save under another name…"),
            Role.DestructiveRole: _("Replace it"),
            Role.RejectRole: _("Cancel"),
        }
        risk = _("If you replace it, what it holds now will be lost.")
        answer = ask(self._window, f"{news}\n\n{risk}", answers)
        if answer is Role.AcceptRole:
            return self._destination(work, elsewhere=True)
        return path if answer is Role.DestructiveRole else None

    def _wait_for(self, job: Job | None) -> None:
        flags = QEventLoop.ProcessEventsFlag
        while job in self._store.jobs.running:
            QApplication.processEvents(flags.ExcludeUserInputEvents | flags.WaitForMoreEvents)

    def open(self, path: Path, adjust: Callable[[Scenario], Scenario] | None = None) -> None:
        """It asks nothing: undo brings back what was there, and closing still asks about that."""

        def read(progress: Progress) -> tuple[_WorkOf, Scenario, Layout]:
            origin = Origin.at(path.absolute())  # first, so that a save meanwhile is noticed
            stored, layout = document.load(path, progress)
            scenario = adjust(stored) if adjust else stored
            return partial(Work, origin=origin, safe=scenario == stored), scenario.prepare(), layout

        def done(found: tuple[_WorkOf, Scenario, Layout]) -> None:
            self._show(*found)
            preferences.add_recent_file(path)

        label = _("Opening {name}…", name=path.name)
        self._opening.run(read, done, label=label)

    def open_example(self, scenario: Scenario, layout: Layout | None = None) -> None:
        """Real rows that come with the program, and so need no saving."""
        self._show(partial(Work, safe=True), scenario, layout)

    def _show(self, work_of: _WorkOf, scenario: Scenario, layout: Layout | None) -> None:
        self._work_of = work_of
        self._store.open(scenario, layout)

    def fill_unsaved_menu(self, menu: QMenu) -> None:
        """With the way back to each piece of unsaved work that is not on screen."""
        for work in self._works.unsaved():
            if work is not self._works.current:
                words = menu_text(f"{work.name} ({work.changed_at:%H:%M})")
                menu.addAction(words, partial(self._go_back_to, work))
        if menu.isEmpty():
            menu.addAction(_("No earlier work is unsaved")).setEnabled(False)

    def _go_back_to(self, work: Work) -> None:
        self._opening.run(
            partial(_prepared, self._autosave.reader(work)),
            lambda found: self._show(lambda _scenario: work, *found),
            label=_("Opening {name}…", name=work.name),
        )

    def may_discard(self) -> bool:
        """Asks about files under way and unsaved work. False if the user stays, or a save fails."""
        focus.finish_typing()
        if not closing.settle_writing(self._window, self._store):
            return False
        self._wait_for(self._saving)
        self._check_disk()
        unsaved = self._works.unsaved()
        for work in unsaved:
            on_screen, more = work is self._works.current, work is not unsaved[-1]
            answer = closing.ask_about_work(self._window, work, on_screen, more)
            if answer is Role.NoRole:
                break
            if answer is Role.ActionRole:
                self._go_back_to(work)
            if answer is Role.AcceptRole:
                self._save(work)
                self._wait_for(self._saving)
            if work.modified and answer is not Role.DestructiveRole:
                return False
        return True

    def _check_disk(self) -> None:
        self._works.check_disk()
        self._follow()

    def offer_recovery(self) -> None:
        """Of what crashed windows left. The newest ends on screen, and undo leads to the others."""
        self._recover(recovery.offer(self._window))

    def _recover(self, lockers: list[recovery.Locker]) -> None:
        if not lockers:
            return
        *rest, locker = lockers

        def done(found: tuple[Scenario, Layout]) -> None:
            self._show(partial(Work, origin=locker.origin(), unique=True), *found)
            self._autosave.inherit(self._works.current, locker)
            self._recover(rest)

        def failed(error: InputError) -> None:
            locker.release()
            self._store.refuse(error)
            self._recover(rest)

        read = partial(_prepared, locker.snapshot.read)
        self._store.jobs.run(read, done, failed, _("Recovering your work…"))

    def preserve(self) -> None:
        """For a process about to be ended: when it returns, all unsaved work can be recovered."""
        focus.finish_typing()
        self._check_disk()
        self._autosave.write_now()

    def close(self) -> None:
        self._wait_for(self._saving)
        self._autosave.close()


def _prepared(read: _Read, _progress: Progress) -> tuple[Scenario, Layout]:
    scenario, layout = read()
    return scenario.prepare(), layout
