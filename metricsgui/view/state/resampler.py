"""Keeps the store's bootstrap fresh, in the background, while intervals are shown."""

from PySide6.QtCore import QObject, QTimer

from metricsgui.model import Scenario
from metricsgui.model.studies.bootstrap import DRAWS, resample
from metricsgui.model.studies.resampled import Resampled
from metricsgui.view.state.jobs import Job
from metricsgui.view.state.store import Store

_STILL_MS = 250


class Resampler(QObject):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._store = store
        self._scenario: Scenario | None = None  # the one being waited on or resampled
        self._job: Job | None = None
        self._still = QTimer(self, singleShot=True, interval=_STILL_MS)
        self._still.timeout.connect(self._start)
        store.changed.connect(self._on_change)
        self._on_change()

    def _on_change(self) -> None:
        store = self._store
        wanted = store.scenario if store.layout.intervals and store.resampled is None else None
        if wanted is self._scenario:
            return
        self._scenario = wanted
        self._still.stop()
        if self._job:
            self._job.cancel()
            self._job = None
        if wanted is not None:
            self._still.start()

    def _start(self) -> None:
        analysis = self._store.analysis
        self._job = self._store.jobs.run(
            lambda progress: resample(analysis, DRAWS, progress=progress), self._finish
        )

    def _finish(self, resampled: Resampled) -> None:
        self._job = None
        self._store.set_resampled(resampled)
