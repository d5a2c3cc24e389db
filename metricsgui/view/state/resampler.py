"""Works out the bands and any slow intervals, in the background, while intervals are shown."""

from PySide6.QtCore import QObject, QTimer

from metricsgui.model.intervals.bootstrap import resample
from metricsgui.view.state import shown
from metricsgui.view.state.jobs import LatestJob
from metricsgui.view.state.store import Store

_STILL_MS = 30


class Resampler(QObject):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._store = store
        self._wanted: object = None  # the scores and the prevalence being waited on or resampled
        self._job = LatestJob(store.jobs)
        self._still = QTimer(self, singleShot=True, interval=_STILL_MS)
        self._still.timeout.connect(self._start)
        store.changed.connect(self._on_change)
        self._on_change()

    def _on_change(self) -> None:
        store = self._store
        if store.resampled and not store.layout.intervals:
            store.set_resampled(None)
        wanted = (
            (store.analysis.scores, store.analysis.reweighting)
            if shown.awaits_bootstrap(store)
            else None
        )
        if wanted == self._wanted:
            return
        self._wanted = wanted
        self._still.stop()
        self._job.cancel()
        if wanted is not None:
            self._still.start()

    def _start(self) -> None:
        analysis = self._store.analysis
        self._job.run(
            lambda progress: resample(analysis, progress=progress), self._store.set_resampled
        )
