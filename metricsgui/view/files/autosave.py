"""Copies each piece of unsaved work to the recovery folder, a moment after it changes."""

import weakref
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QObject, QTimer

from metricsgui.model import InputError, Scenario
from metricsgui.text.language import _, explain
from metricsgui.view.files.recovery import Locker
from metricsgui.view.files.works import Work, Works
from metricsgui.view.state.jobs import Job
from metricsgui.view.state.store import Store

_DELAY_MS = 2000


def _state(work: Work) -> object:
    """It must not keep huge scores alive once undo has let them go."""
    return weakref.ref(work.latest), work.layout, work.path


class Autosave(QObject):
    def __init__(self, parent: QObject, store: Store, works: Works) -> None:
        super().__init__(parent)
        self._store, self._works = store, works
        self._lockers: dict[Work, Locker] = {}
        self._inherited: dict[Work, Locker] = {}
        self._written: dict[Work, object] = {}
        self._job: Job | None = None
        self._warned = self._closed = False
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self._catch_up)

    def follow(self) -> None:
        idle = not (self._timer.isActive() or self._closed)
        if idle and (self._lockers or self._works.unsaved()):
            self._timer.start()

    def inherit(self, work: Work, locker: Locker) -> None:
        """A crashed window's copy of that work is kept until there is one of our own."""
        self._inherited[work] = locker

    def _catch_up(self) -> None:
        if self._job in self._store.jobs.running:
            self._timer.start()
            return
        unsaved = self._works.unsaved()
        for work in {*self._lockers, *self._inherited}.difference(unsaved):
            self._forget(work)
        for work in unsaved:
            if work.latest and _state(work) != self._written.get(work):
                self._write(work, work.latest)
                return

    def _write(self, work: Work, scenario: Scenario) -> None:
        layout, path = work.layout, work.path
        try:
            locker = self._lockers[work] = self._lockers.get(work) or Locker.new()
        except InputError as error:
            self._warn(error)
            return
        self._job = self._store.jobs.run(
            lambda _progress: locker.snapshot.write(scenario, layout, path),
            partial(self._done, work, _state(work)),
            self._warn,
        )

    def _done(self, work: Work, state: object, _result: None) -> None:
        self._written[work], self._warned = state, False
        if locker := self._inherited.pop(work, None):
            locker.discard()
        self._catch_up()

    def _warn(self, error: InputError) -> None:
        if not self._warned:
            self._warned = True
            risk = _("A crash would lose your unsaved work, so save it soon.")
            self._store.told.emit(f"{explain(error)} {risk}", True)

    def _forget(self, work: Work) -> None:
        for lockers in (self._lockers, self._inherited):
            if locker := lockers.pop(work, None):
                locker.discard()
        self._written.pop(work, None)

    def write_now(self) -> None:
        self._end_job()
        for work in () if self._closed else self._works.unsaved():
            with suppress(InputError):  # the next may be smaller
                locker = self._lockers[work] = self._lockers.get(work) or Locker.new()
                if work.latest:
                    locker.snapshot.write(work.latest, work.layout, work.path)

    def _end_job(self) -> None:
        if self._job:
            self._job.cancel()
            self._job.thread.join()

    def close(self) -> None:
        """On a clean exit, which leaves nothing to recover."""
        self._closed = True
        self._timer.stop()
        self._end_job()
        for work in {*self._lockers, *self._inherited}:
            self._forget(work)
