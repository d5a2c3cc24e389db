"""The one state that every widget shows, and the only way to change it."""

from __future__ import annotations

import gc
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QLibraryInfo, QObject, QTimer, QTranslator, Signal
from PySide6.QtWidgets import QApplication

from metricsgui.model import Analysis, InputError, Scenario, analyse
from metricsgui.model.editing.edits import with_direction_flipped
from metricsgui.model.editing.recalibrating import caught_up, is_behind
from metricsgui.model.intervals import interval
from metricsgui.model.intervals.resampled import Resampled
from metricsgui.model.layout import Layout
from metricsgui.model.teaching.stage import Stage
from metricsgui.text import language
from metricsgui.view.state.drag import Drag, dragged
from metricsgui.view.state.history import History
from metricsgui.view.state.jobs import QUICK_ROWS, Jobs, LatestJob
from metricsgui.view.style import theme

_PAUSE_MS = 800  # keys and wheel notches closer together than this are one step of undo


def _is_large(scenario: Scenario) -> bool:
    sources = scenario.source, *map(scenario.source_of, scenario.tests)
    return any((source.rows_used or 0) > QUICK_ROWS for source in sources)


def prepared(scenario: Scenario) -> Scenario:
    """For a worker: the work that grows with the data, and the interval that is always shown."""
    analysis = analyse(scenario.prepare())
    advice = analysis.advice
    interval(analysis.swapped if advice.swapped else analysis, advice.metric)
    return scenario


class Store(QObject):
    changed = Signal()  # anything that is shown
    restyled = Signal()  # the language or the theme
    highlighted = Signal()
    rows_left = Signal()  # other rows are in view, so nothing should keep the old ones in memory
    opening = Signal(object)  # a scenario that is new work, not an edit
    leaving = Signal()  # the work on screen, which is still there, is about to give way to other
    told = Signal(str, bool)  # a message for the user, and whether it is an error

    def __init__(self, scenario: Scenario, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.history = History(scenario)
        self.layout = Layout()
        self.jobs = Jobs(self)
        self.jobs.refused.connect(self.refuse)
        self.highlight: str | None = None  # the metric under the pointer or in focus
        self.concealed = False  # answers are hidden, so that a class can predict them
        self.stage: Stage | None = None  # all that a lesson's step shows; None for everything
        self.marks: tuple[float, ...] = ()  # thresholds to mark on the plots
        self.resampled: Resampled | None = None  # for the scores on show
        self.style_count = 0
        self.drag: Drag | None = None  # during the `changed` of a drag's step, after its first
        self._analyses: dict[int, Analysis] = {}
        self._own: tuple[History, Layout] | None = None
        self.gesture: object = None
        self._catching_up = LatestJob(self.jobs)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self.end_gesture)
        self._qt_words = QTranslator(self)

    @property
    def scenario(self) -> Scenario:
        return self.history.current

    @property
    def analysis(self) -> Analysis:
        return self.analysis_of(self.scenario.active)

    def analysis_of(self, index: int) -> Analysis:
        if index not in self._analyses:
            self._analyses[index] = analyse(self.scenario, index)
        return self._analyses[index]

    @property
    def analyses(self) -> list[Analysis]:
        return [self.analysis_of(index) for index in range(len(self.scenario.tests))]

    def edit(self, scenario: Scenario, gesture: object = None, held: bool = False) -> None:
        """Edits that share a `gesture` are one step of undo.

        A `held` gesture, such as a drag, lasts until `end_gesture`; another ends at a pause.
        """
        before = self.scenario
        if scenario == before:
            return
        if gesture is not None and gesture is self.gesture:
            self.history.amend(scenario)
            self.drag = dragged(before, scenario)
        else:
            self.history.push(scenario)
        self.gesture = gesture
        if gesture is None or held:
            self._pause.stop()
        else:
            self._pause.start()
        self._moved_from(before)
        self.drag = None
        if before.multiclass and not scenario.multiclass and scenario.source is before.source:
            self.tell(language._("The table of all classes was set aside. Undo brings it back."))

    def answer(self, **fields: Any) -> None:
        """Change those fields of the scenario."""
        self.edit(self.scenario.answering(**fields))

    def edit_slowly(self, change: Callable[[Scenario], Scenario]) -> None:
        """For a change whose cost grows with the data: a large one is made on a worker."""
        before = self.scenario
        if not _is_large(before):
            try:
                self.edit(change(before))
            except InputError as error:  # as a worker's would be
                self.refuse(error)
            return

        def done(after: Scenario) -> None:
            if self.scenario is before:
                self.edit(after)
            elif self.scenario.source is before.source:  # a slider moved; no other work opened
                self.edit_slowly(change)

        self.jobs.run(lambda _: prepared(change(before)), done, label=language._("Working…"))

    def swap_classes(self) -> None:
        if self.scenario.multiclass is None:
            self.edit_slowly(lambda scenario: scenario.swapped)

    def flip_scores(self, index: int) -> None:
        """Of that test, although another may be chosen or removed before a worker is done."""
        name = self.scenario.tests[index].name

        def flipped(scenario: Scenario) -> Scenario:
            names = [test.name for test in scenario.tests]
            if name not in names:
                return scenario
            turned = with_direction_flipped(replace(scenario, active=names.index(name)))
            return replace(turned, active=scenario.active)

        self.edit_slowly(flipped)

    def end_gesture(self) -> None:
        self.gesture = None
        if is_behind(self.scenario):
            self._moved_from(self.scenario)

    def _catch_up(self) -> None:
        """Corrects the probabilities as the scenario now asks, within the same step of undo."""
        before = self.scenario

        def done(after: Scenario) -> None:
            if self.scenario is before:
                self.history.amend(after)
                self._moved_from(before)

        def take_back() -> None:
            if self.scenario is before:  # or it would ask for a correction, and show none
                self.history.move(-1)
                self._moved_from(before)

        self._catching_up.cancel()
        if _is_large(before):
            self._catching_up.run(
                lambda _: prepared(caught_up(before)), done, None, language._("Working…"), take_back
            )
        else:
            self.history.amend(caught_up(before))

    def cancel_gesture(self, gesture: object) -> None:
        """Take back what that gesture has done so far."""
        if gesture is self.gesture:
            before = self.scenario
            self.end_gesture()
            self.history.retract()
            self._moved_from(before)

    def undo(self) -> None:
        self._travel(-1)

    def redo(self) -> None:
        self._travel(1)

    def _travel(self, steps: int) -> None:
        before = self.scenario
        self.end_gesture()
        self.history.move(steps)
        self._moved_from(before)

    def _moved_from(self, before: Scenario) -> None:
        if self.gesture is None and is_behind(self.scenario):
            self._catch_up()
        self._analyses = {}
        if before.tests is not self.scenario.tests and before.datasets != self.scenario.datasets:
            self.rows_left.emit()
        if self.resampled and self.resampled.analysis.scores is not self.scenario.test.scores:
            self.resampled = None
        # The best thresholds hold for one test, at one prevalence and one pair of costs.
        old, new = ((s.test.ranking, s.prevalence, s.costs) for s in (before, self.scenario))
        if old != new:
            self.marks = ()
        self.changed.emit()

    @property
    def borrowed(self) -> bool:
        return self._own is not None

    @property
    def own_work(self) -> tuple[Scenario, Layout]:
        """The user's scenario and layout, even while a lesson has the window."""
        history, layout = self._own or (self.history, self.layout)
        return history.current, layout

    def borrow(self, scenario: Scenario, layout: Layout, stage: Stage | None = None) -> None:
        """Show something else, with its own undo, until `give_back`. It can be called again."""
        self._own = self._own or (self.history, self.layout)
        self.stage = stage
        self._show(History(scenario), layout)

    def give_back(self) -> None:
        own, self._own = self._own, None
        if own:
            self.leaving.emit()
            self.concealed, self.stage = False, None
            self._show(*own)

    def _show(self, history: History, layout: Layout) -> None:
        before = self.scenario
        self.end_gesture()
        self.history, self.layout = history, layout
        self._moved_from(before)

    def open(self, scenario: Scenario, layout: Layout | None = None) -> None:
        """New evidence, as one step of undo. It ends a lesson, and shows a fitting page."""
        self.leaving.emit()
        self.give_back()
        self.opening.emit(scenario)
        if layout is None:
            stays = self.layout.page not in ("classes", "groups", "lessons")
            page = "classes" if scenario.multiclass else self.layout.page if stays else "explore"
            layout = replace(self.layout, page="groups" if scenario.by else page)
        self.layout = layout
        if scenario == self.scenario:
            self.changed.emit()  # for the layout, since there is no edit to show it
        self.edit(scenario)
        if _is_large(scenario):
            gc.collect()  # scores and their swapped twin hold each other after undo lets them go

    def arrange(self, **fields: Any) -> None:
        """Change those fields of the layout. With none, every panel is only refreshed.

        A lesson's stage is for its own page alone.
        """
        if fields.get("page", self.layout.page) != self.layout.page:
            self.stage = None
        self.layout = replace(self.layout, **fields)
        self.changed.emit()

    def toggle_intervals(self) -> None:
        self.arrange(intervals=not self.layout.intervals)

    def set_concealed(self, concealed: bool) -> None:
        self.concealed = concealed
        self.changed.emit()

    def set_stage(self, stage: Stage | None) -> None:
        self.stage = stage
        self.changed.emit()

    def bring_on(self, part: str) -> None:
        """A part that a lesson's step left out, and that the user reaches for."""
        if self.stage and part not in self.stage.parts:
            self.set_stage(replace(self.stage, parts=self.stage.parts | {part}))

    def shows(self, *parts: str) -> bool:
        """Whether any of them is on stage."""
        return self.stage is None or not self.stage.parts.isdisjoint(parts)

    def keeps_secret(self, secret: str) -> bool:
        return self.stage is not None and secret in self.stage.secrets

    def set_marks(self, thresholds: tuple[float, ...]) -> None:
        if tuple(thresholds) != self.marks:
            self.marks = tuple(thresholds)
            self.changed.emit()

    def set_resampled(self, resampled: Resampled | None) -> None:
        self.resampled = resampled
        self.changed.emit()

    def set_highlight(self, metric_id: str | None) -> None:
        if metric_id != self.highlight:
            self.highlight = metric_id
            self.highlighted.emit()

    def tell(self, message: str) -> None:
        self.told.emit(message, False)

    def warn(self, message: str) -> None:
        """It stays until it is dismissed."""
        self.told.emit(message, True)

    def refuse(self, error: InputError) -> None:
        self.warn(language.explain(error))

    def set_language(self, code: str) -> None:
        language.set_language(code)
        QApplication.removeTranslator(self._qt_words)
        folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        if code != "en" and self._qt_words.load(f"qtbase_{code}", folder):
            QApplication.installTranslator(self._qt_words)
        self._restyle()

    def set_theme(self, chosen: theme.Theme) -> None:
        theme.use(chosen)
        theme.apply_palette()
        self._restyle()

    def _restyle(self) -> None:
        self.style_count += 1
        self.restyled.emit()
        self.changed.emit()
