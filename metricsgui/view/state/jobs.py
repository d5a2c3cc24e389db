"""Long work on a thread, with progress and Cancel. Workers must touch no Qt object."""

from __future__ import annotations

import gc
import threading
from collections.abc import Callable
from contextvars import Context
from pathlib import Path
from typing import Any, TypeVar
from weakref import ref

from PySide6.QtCore import QCoreApplication, QObject, QTimer, Signal
from shiboken6 import isValid

from metricsgui.model import InputError

T = TypeVar("T")
Progress = Callable[[float], None]
QUICK_ROWS = 200_000  # a pass over more belongs on a worker
_POLL_MS, _EAGER_POLL_MS = 15, 4  # work that shows no progress is short, and awaited on screen


class Cancelled(Exception):
    """Raised inside the worker, by its progress callback."""


class _Worker(threading.Thread):
    """Its own type, so that those of every `Jobs` can be told from other threads."""


def _collect_again() -> None:
    if not any(isinstance(thread, _Worker) for thread in threading.enumerate()):
        gc.enable()


def let_the_window_run(_share: float = 0) -> None:
    """The progress of work that only the GUI thread may do. The window keeps its own language."""
    Context().run(QCoreApplication.processEvents)


def aside(work: Callable[[], T]) -> T:
    """For one long call in the middle of such work. It must not fail."""
    gc.disable()
    made: list[T] = []
    (worker := _Worker(target=lambda: made.append(work()))).start()
    while worker.is_alive():
        let_the_window_run()
        worker.join(_EAGER_POLL_MS / 1000)
    _collect_again()
    return made[0]


class Job:
    def __init__(
        self,
        work: Callable[[Progress], Any],
        done: Callable[[Any], object],
        failed: Callable[[InputError], object],
        label: str,
        writes: Path | None,
        abandoned: Callable[[], object] | None,
    ) -> None:
        self.done, self.failed, self.label, self.writes = done, failed, label, writes
        self._abandoned = abandoned
        self.fraction = 0.0
        self.cancelled = False
        self.fresh = True  # not yet shown to the user
        self.result: Any = None
        self.error: Exception | None = None
        self.thread = _Worker(target=self._run, args=(work,), daemon=True)

    def _run(self, work: Callable[[Progress], Any]) -> None:
        try:
            self.result = work(self._report)
        except Exception as error:  # raised again on the GUI thread
            self.error = error

    def _report(self, fraction: float) -> None:
        if self.cancelled:
            raise Cancelled
        self.fraction = fraction

    @property
    def orphaned(self) -> bool:
        """The widget that it would report to has been deleted, as a closed dialog is."""
        methods = (getattr(end, "func", end) for end in (self.done, self.failed))  # of a partial
        return not all(isValid(getattr(method, "__self__", None)) for method in methods)

    def cancel(self) -> None:
        """Its result is dropped at once, and the work stops at its next report of progress."""
        self.cancelled = True

    def abandon(self) -> None:
        """The user's Cancel. No newer work follows it, so whoever waits is told."""
        self.cancel()
        if self._abandoned and not self.orphaned:
            self._abandoned()


class Jobs(QObject):
    progressed = Signal()
    refused = Signal(object)  # an InputError that no one else asked for

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.running: list[Job] = []
        self._poll = QTimer(self)
        self._poll.timeout.connect(self._deliver)

    def run(
        self,
        work: Callable[[Progress], T],
        done: Callable[[T], object],
        failed: Callable[[InputError], object] | None = None,
        label: str = "",
        writes: Path | None = None,
        abandoned: Callable[[], object] | None = None,
    ) -> Job:
        """`done` and `failed` run on the GUI thread. With a label, the window shows progress.

        `writes` is the file that the user expects of `work` or `done`: closing asks about it.
        """
        job = Job(work, done, failed or self.refused.emit, label, writes, abandoned)
        # A Qt object that the collector frees on a worker thread crashes the process.
        gc.disable()
        self.running.append(job)
        job.thread.start()
        self._poll.start(_POLL_MS if self.shown else _EAGER_POLL_MS)
        return job

    @property
    def shown(self) -> Job | None:
        return next(
            (job for job in reversed(self.running) if job.label and not job.cancelled), None
        )

    @property
    def writing(self) -> list[Job]:
        return [job for job in self.running if job.writes and not job.cancelled]

    def _deliver(self) -> None:
        job = next((job for job in self.running if not job.thread.is_alive()), None)
        if job:
            self.running.remove(job)
        if not self.running:
            self._poll.stop()
            _collect_again()
        self.progressed.emit()
        if job is None or job.cancelled or job.orphaned:
            return
        if job.error is None:
            result, job.result = job.result, None  # whoever keeps the job must not keep its scores
            job.done(result)
        elif isinstance(job.error, InputError):
            job.failed(job.error)
        else:
            raise job.error

    def stop(self) -> None:
        """Cancel everything, and wait for the workers to notice."""
        for job in self.running:
            job.cancel()
        while self.running:
            self.running[0].thread.join()
            self._deliver()


class LatestJob:
    """For work that the next request makes stale. It keeps nothing of a job that has ended."""

    def __init__(self, jobs: Jobs) -> None:
        self._jobs = jobs
        self._latest: ref[Job] | None = None

    def run(
        self,
        work: Callable[[Progress], T],
        done: Callable[[T], object],
        failed: Callable[[InputError], object] | None = None,
        label: str = "",
        abandoned: Callable[[], object] | None = None,
    ) -> None:
        """As `Jobs.run`, after cancelling the one before."""
        self.cancel()
        self._latest = ref(self._jobs.run(work, done, failed, label, abandoned=abandoned))

    def cancel(self) -> None:
        if job := self._latest and self._latest():
            job.cancel()
