"""Copies each piece of unsaved work to the recovery folder, a moment after it changes."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QObject, QTimer

from metricsgui.model import InputError, Scenario
from metricsgui.model.layout import Layout
from metricsgui.view.files.recovery import Locker, warn_of_no_copy
from metricsgui.view.files.works import State, Work, Works
from metricsgui.view.state.jobs import Job
from metricsgui.view.state.store import Store

_DELAY_MS = 2000
_LONGEST_RETRY_MS = 30_000


class Autosave(QObject):
    def __init__(self, parent: QObject, store: Store, works: Works) -> None:
        super().__init__(parent)
        self._store, self._works = store, works
        self._lockers: dict[Work, Locker] = {}
        self._inherited: dict[Work, Locker] = {}
        self._failed: set[Work] = set()  # in this round, so that one cannot hold up the others
        self._done_with: set[Work] = set()  # likewise, or a drag would be copied at every step
        self._job: Job | None = None
        self._warned = self._closed = False
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._retry = QTimer(self, singleShot=True)
        for timer in (self._timer, self._retry):
            timer.timeout.connect(self._catch_up)

    def follow(self) -> None:
        idle = not (self._timer.isActive() or self._closed)
        if idle and (self._lockers or self._inherited or self._works.unsaved()):
            self._timer.start()

    def inherit(self, work: Work, locker: Locker) -> None:
        """A crashed window's copy of that work is kept until there is one of our own."""
        self._inherited[work] = locker

    def reader(self, work: Work) -> Callable[[], tuple[Scenario, Layout]]:
        """For a worker to get that unsaved work with, from memory or else from its copy."""
        scenario, layout = work.latest, work.state.layout
        if scenario is None:
            return self._lockers[work].snapshot.read
        return lambda: (scenario, layout)

    def _catch_up(self) -> None:
        if self._job in self._store.jobs.running:
            self._timer.start()
            return
        self._job = None
        self._tidy()
        for work in self._behind():
            if work not in self._failed | self._done_with:
                try:
                    self._start(work)
                except InputError as error:
                    self._fail(work, error)
                return
        self._end_round()

    def _behind(self) -> list[Work]:
        return [work for work in self._works.unsaved() if work.latest and not work.is_copied]

    def _tidy(self) -> None:
        for work in {*self._lockers, *self._inherited}.difference(self._works.unsaved()):
            self._forget(work)
        for work, locker in self._lockers.items():
            if work is not self._works.current:
                locker.snapshot.free_memory()
            if not os.access(locker.snapshot.index, os.F_OK):  # somebody cleared the folder
                work.copied(None)

    def _start(self, work: Work) -> None:
        write = self._writer(work)
        self._job = self._store.jobs.run(
            lambda _progress: write(),
            partial(self._done, work, work.state),
            partial(self._fail, work),
        )

    def _writer(self, work: Work) -> Callable[[], None]:
        if work not in self._lockers:
            self._lockers[work] = Locker.new(beside=next(iter(self._lockers.values()), None))
        locker = self._lockers[work]
        locker.make_ready()
        write = partial(locker.snapshot.write, *self.reader(work)())
        return partial(write, *work.origin) if work.origin else partial(write, None)

    def _done(self, work: Work, state: State, _result: None) -> None:
        self._record(work, state)
        self._done_with.add(work)
        self._catch_up()

    def _record(self, work: Work, state: State) -> None:
        work.copied(state)
        if locker := self._inherited.pop(work, None):
            locker.discard()

    def _fail(self, work: Work, error: InputError) -> None:
        self._failed.add(work)
        if not self._warned:
            self._warned = True
            warn_of_no_copy(self._store, error)
        self._catch_up()

    def _end_round(self) -> None:
        if self._done_with.intersection(self._behind()):
            self.follow()
        self._done_with.clear()
        if self._failed:
            self._failed.clear()
            pause = max(2 * self._retry.interval(), self._timer.interval())
            self._retry.start(min(pause, _LONGEST_RETRY_MS))
        else:
            self._warned = False
            self._retry.stop()
            self._retry.setInterval(0)

    def write_now(self) -> None:
        if self._closed:
            return
        self._end_job()
        self._tidy()
        for work in self._behind():
            with suppress(InputError):  # the next may be smaller
                self._writer(work)()
                self._record(work, work.state)

    def _end_job(self) -> None:
        if self._job:
            self._job.cancel()
            self._job.thread.join()

    def _forget(self, work: Work) -> None:
        for lockers in (self._lockers, self._inherited):
            if locker := lockers.pop(work, None):
                locker.discard()
        work.copied(None)

    def close(self) -> None:
        """On a clean exit, which leaves nothing to recover."""
        self._closed = True
        self._timer.stop()
        self._retry.stop()
        self._end_job()
        for work in {*self._lockers, *self._inherited}:
            self._forget(work)
