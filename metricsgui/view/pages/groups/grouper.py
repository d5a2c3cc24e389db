"""Works out the groups for every widget of a window, and keeps large data off the GUI thread."""

from __future__ import annotations

from weakref import ref

from PySide6.QtCore import QObject, QTimer, Signal

from metricsgui.model import Analysis, InputError
from metricsgui.model.evidence.dataset import part_of
from metricsgui.model.evidence.subset import Subset
from metricsgui.model.studies.groups.causes import SPLIT_METRICS
from metricsgui.model.studies.groups.parts import partition
from metricsgui.model.studies.groups.results import Groups
from metricsgui.text.language import _
from metricsgui.view.state.jobs import QUICK_ROWS, Job, Progress
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting

_QUICK_GROUPS = 5
_REST_MS = 120
_OF_CURVES = {"roc": ("roc_auc", "informedness"), "precision_recall": ("pr_auc", "f1")}
_ALWAYS = ("roc_auc", "pr_auc")  # the advice turns from one to the other in the middle of a drag


def _is_small(analysis: Analysis) -> bool:
    test, column = analysis.test.within(None), analysis.scenario.by
    assert test.rows and column
    return len(test.rows) <= QUICK_ROWS and len(partition(test, column).parts) <= _QUICK_GROUPS


def _prepared(analysis: Analysis, metric_id: str | None, progress: Progress) -> None:
    """All the work that grows with the data, which the scores then keep."""
    groups = Groups(analysis)
    wanted = {metric_id, groups.usual_metric(binary=not analysis.test.table), *_ALWAYS}
    for step, each in enumerate((groups.as_measured, groups.levelled)):
        each.prepare([m for m in groups.metrics if m in wanted], part_of(progress, step, 2))


class Grouper(QObject):
    finished = Signal()  # what was pending no longer is

    @staticmethod
    def of(store: Store) -> Grouper:
        return store.findChild(Grouper) or Grouper(store)

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._store = store
        self._groups: tuple[Analysis, Groups] | None = None
        self._subject: object = None  # the evidence and the column that the rest are about
        self._ready: set[str | None] = set()  # metrics
        self._job: Job | None = None
        self.problem: InputError | None = None
        self._rested = True
        self._rest = QTimer(self, singleShot=True, interval=_REST_MS)
        self._rest.timeout.connect(self._settle)
        store.changed.connect(self._let_go)

    @property
    def groups(self) -> Groups | None:
        """None without a column, while they are being worked out, or if there is a `problem`."""
        analysis = self._store.analysis
        if not analysis.test.has_column(analysis.scenario.by):
            return None
        subject = ref(analysis.test.within(None).seen), analysis.scenario.by
        if subject != self._subject:
            self.start_again()
            self._subject = subject
        if self.problem or not self._is_quick():
            return None
        if not (self._groups and self._groups[0] is analysis):
            self._groups = analysis, Groups(analysis, self._groups and self._groups[1])
            self._rested = (
                self._store.gesture is None or len(self._groups[1].parts) <= _QUICK_GROUPS
            )
            if not self._rested:
                self._rest.start()
        return self._groups[1]

    @property
    def at_rest(self) -> bool:
        """False while a slider moves many groups. Verdicts then wait, until `finished`."""
        return self.groups is None or self._rested

    def _settle(self) -> None:
        self._rested = True
        self.finished.emit()

    def _is_quick(self) -> bool:
        """If it is not, the work is started."""
        store, metric_id = self._store, self._store.layout.group_metric
        if metric_id in self._ready or painting.is_on_paper() or _is_small(store.analysis):
            return True
        if self._job is None:
            analysis = store.analysis
            self._job = store.jobs.run(
                lambda progress: _prepared(analysis, metric_id, progress),
                lambda _nothing: self._finish(metric_id),
                self._fail,
                _("Working out the groups…"),
                abandoned=self._give_up,
            )
        return False

    def _finish(self, metric_id: str | None) -> None:
        self._ready.add(metric_id)
        self._job = None
        self.finished.emit()

    def _fail(self, problem: InputError) -> None:
        self.problem, self._job = problem, None
        self.finished.emit()

    def _give_up(self) -> None:
        self._fail(InputError("Cancelled. Choose the column again to go on."))

    def start_again(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = self.problem = None
        self._ready = set()

    def _let_go(self) -> None:
        """Nothing of other evidence is kept in memory."""
        if self._groups and self._groups[0].test.evidence is not self._store.scenario.test.evidence:
            self._groups = None

    def metric(self, groups: Groups, view: str | None = None) -> str:
        """The one that a view is about: by default, the view on show."""
        layout = self._store.layout
        view = view or layout.group_view
        if view in _OF_CURVES:
            return _OF_CURVES[view][groups.everybody.scores is None]
        if layout.group_metric in self.choices(groups, view):
            return str(layout.group_metric)
        if view == "causes":
            return SPLIT_METRICS[0]
        return groups.usual_metric(binary=not groups.everybody.test.table)

    def choices(self, groups: Groups, view: str | None = None) -> list[str]:
        view = view or self._store.layout.group_view
        if view in _OF_CURVES:
            return []
        return [*SPLIT_METRICS] if view == "causes" else groups.metrics

    def is_in_view(self, subset: Subset | None) -> bool:
        """By its name, since one from a document is another object."""
        view = self._store.scenario.test.view
        return (view and view.name) == (subset and subset.name)

    def toggle_view(self, subset: Subset | None) -> None:
        """The whole window describes that group, or everybody if it did already."""
        wanted = None if self.is_in_view(subset) else subset
        self._store.edit_slowly(lambda scenario: scenario.viewing(wanted))
