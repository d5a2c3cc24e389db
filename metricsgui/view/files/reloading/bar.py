"""Notices that the open table has changed on disk, and offers to reload it."""

from functools import partial

from PySide6.QtCore import QFileSystemWatcher, Qt, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from metricsgui.io.tables.opening.stamps import Stamps, stamped
from metricsgui.model import InputError, Scenario, Source
from metricsgui.model.base.messages import Phrase, well_formed
from metricsgui.text import evidence
from metricsgui.text.language import _
from metricsgui.view.files.importing.words import told
from metricsgui.view.files.reloading import runs
from metricsgui.view.state.jobs import Job, Progress
from metricsgui.view.state.store import Store, prepared
from metricsgui.view.widgets import accessibility
from metricsgui.view.widgets.buttons import Button, Look
from metricsgui.view.widgets.labels import Paragraph
from metricsgui.view.widgets.layouts import row

SETTLING_MS = 600  # a file that is the same twice, this far apart, has been written


class ReloadBar(QWidget):
    """It takes no focus, and shows only while there is something to reload."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self.setObjectName("reload")
        self.message = Paragraph(wash="accent_wash")
        self.accept = Button(Phrase("Reload"), self.reload, Look.PRIMARY)
        self.decline = Button(Phrase("Not now"), self._decline)
        self.setLayout(row((self.message, 1), self.accept, self.decline))
        self.hide()
        self._source: Source | None = None
        self._as_read: Stamps = {}
        self._last_seen: Stamps = {}
        self._declined: Stamps = {}
        self._job: Job | None = None
        self._watcher = QFileSystemWatcher(self)
        self._timer = QTimer(self, singleShot=True, interval=SETTLING_MS)
        self._timer.timeout.connect(self._look)
        self._watcher.fileChanged.connect(self._look_soon)
        self._watcher.directoryChanged.connect(self._look_soon)
        # A network disk reports no changes, but its user comes back to the window.
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.applicationStateChanged.connect(self._on_return)
        store.changed.connect(self._follow_store)
        store.restyled.connect(self._say)
        self._follow_store()

    def _follow_store(self) -> None:
        scenario = self._store.scenario
        if scenario.source is not self._source:
            self._source, self._as_read = scenario.source, runs.stamps_of(scenario)
            self._last_seen = {}
            self._look()

    def _on_return(self, state: Qt.ApplicationState) -> None:
        if state is Qt.ApplicationState.ApplicationActive:
            self._look_soon()

    def _look_soon(self) -> None:
        """Not later for each event, or a busy folder would put it off for ever."""
        if self._as_read and not self._timer.isActive():
            self._timer.start()

    def _look(self) -> None:
        now = stamped(*self._as_read)
        settled, self._last_seen = now == self._last_seen, now
        news = now not in (self._as_read, self._declined) and all(now.values())
        if news and not settled:
            self._timer.start()
        self._watch(now)
        was_hidden = self.isHidden()
        self.setVisible(news and settled)
        self._say()
        if was_hidden and self.isVisible():
            accessibility.announce(self, self.message.text())

    def _watch(self, stamps: Stamps) -> None:
        """Their folders too, since a file that is replaced leaves the watch."""
        places = {*stamps, *(part.file for parts in stamps.values() for part in parts)}
        wanted = {str(each) for path in places for each in (path, path.parent)}
        if watched := self._watcher.files() + self._watcher.directories():
            self._watcher.removePaths(watched)
        if wanted := {name for name in wanted if name == well_formed(name)}:
            self._watcher.addPaths(sorted(wanted))

    def _say(self) -> None:
        if changed := [p for p, parts in self._last_seen.items() if parts != self._as_read.get(p)]:
            self.message.set_text(_("“{name}” has changed on disk.", name=changed[0].name))

    def _decline(self) -> None:
        self._declined = self._last_seen
        self.hide()

    def reload(self) -> None:
        old = self._store.scenario
        if not runs.stamps_of(old):
            self._store.refuse(InputError("No table of cases is open from a file to reload."))
        elif not (self._job and self._job in self._store.jobs.running) or self._job.cancelled:
            self._start(old, None)

    def _start(self, old: Scenario, run: runs.Run | None) -> None:
        def work(progress: Progress) -> tuple[runs.Run, Scenario, list[str]]:
            found = run or runs.read(old, progress)
            new, said = runs.continued(old, found)
            return found, prepared(new), said

        label = _("Reading “{name}”…", name=old.source.title)
        self._job = self._store.jobs.run(work, partial(self._done, old), self._refuse, label)

    def _done(self, old: Scenario, result: tuple[runs.Run, Scenario, list[str]]) -> None:
        store, (run, new, said) = self._store, result
        self._job = None
        if store.scenario is old:
            store.edit(new)
            if store.layout.page == "classes" and not new.multiclass:
                store.arrange(page="explore")
            reloaded = _("Reloaded: {summary}.", summary=evidence.summary(store.analysis))
            store.tell(" ".join([reloaded, *said]))
        elif store.scenario.source is old.source:  # a slider moved meanwhile
            self._start(store.scenario, run)

    def _refuse(self, error: InputError) -> None:
        self._job = None
        self._store.refuse(
            InputError(
                "{problem} Nothing was reloaded, and your work is as it was.", problem=told(error)
            )
        )
