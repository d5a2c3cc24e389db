"""Steps through a lesson, in a store that it borrows from the user."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from metricsgui.model import Scenario
from metricsgui.model.teaching.crowd import one_icon_each
from metricsgui.text.language import _, language
from metricsgui.view.lessons import progress
from metricsgui.view.state.store import Store
from metricsgui.view.widgets import focus

if TYPE_CHECKING:
    from metricsgui.io.lessons.lesson import Lesson, Step
    from metricsgui.io.lessons.scene import Scene


class LessonPlayer(QObject):
    """It keeps its place after the loan ends, so that `return_to_step` resumes the lesson."""

    changed = Signal()

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._store = store
        self.lesson: Lesson | None = None
        self.index = 0
        self.revealed = False
        self.predictions: dict[tuple[Lesson, int], str] = {}  # as typed, for this run
        self._active = False
        self.paused = False  # by opening something else; the clicker resumes
        self._language = language()
        self._scripted: Scenario | None = None
        self._crowd: int | None = None  # the icon array's size, unless the teacher chose another
        store.changed.connect(self._follow_store)
        store.changed.connect(self._match_crowd)
        store.restyled.connect(self._follow_language)

    @classmethod
    def of(cls, store: Store) -> LessonPlayer:
        return store.findChild(cls) or cls(store)

    @property
    def active(self) -> bool:
        return self._active and self._store.borrowed

    @property
    def has_clicker(self) -> bool:
        """At other times its keys belong to the sliders, the tables and the exercises."""
        return self.active or self.paused

    @property
    def step(self) -> Step:
        assert self.lesson
        return self.lesson.steps[self.index]

    @property
    def scene(self) -> Scene:
        return self.step.after if self.revealed else self.step.before

    @property
    def target(self) -> str | None:
        return self.scene.target if self.active else None

    @property
    def answer_shown(self) -> bool:
        return self.revealed and not self._store.concealed

    @property
    def numbers_moved(self) -> bool:
        """The window no longer shows the scenario that the step's words describe."""
        return self.active and self._store.scenario != self.scene.scenario

    @property
    def off_script(self) -> bool:
        shown = self._store.layout, self._store.stage
        return self.numbers_moved or (
            self.active and shown != (self.scene.layout, self.scene.stage)
        )

    @property
    def on_last_step(self) -> bool:
        return self.lesson is not None and self.index == len(self.lesson.steps) - 1

    def neighbour(self, offset: int) -> Lesson | None:
        """The next or the previous lesson of the course. A teacher's own lesson has none."""
        from metricsgui.io.lessons.reader import shipped

        course = shipped()
        if self.lesson not in course:
            return None
        place = course.index(self.lesson) + offset
        return course[place] if 0 <= place < len(course) else None

    def start(self, lesson: Lesson, index: int = 0) -> None:
        self._go(lesson, index, revealed=False)

    def jump(self, index: int) -> None:
        """To that step's question, if the lesson in play has one."""
        if self.active and self.lesson and index < len(self.lesson.steps):
            self.start(self.lesson, index)

    def toggle_stage(self) -> None:
        """Between the step's own parts and the whole window."""
        if self.active:
            self._store.set_stage(None if self._store.stage else self.scene.stage)

    def play_own(self, lesson: Lesson) -> None:
        self.start(lesson)
        if marked := [str(n) for n, step in enumerate(lesson.steps, 1) if step.doubts]:
            self._store.tell(
                _("Steps marked because a check fails: {steps}.", steps=", ".join(marked))
            )

    def forward(self) -> None:
        """Reveal, then the next step, and after the last one the next lesson."""
        if not (self.active and self.lesson):
            self._resume()
        elif not self.answer_shown:
            self._go(self.lesson, self.index, revealed=True)
        elif not self.on_last_step:
            self._go(self.lesson, self.index + 1, revealed=False)
        elif following := self.neighbour(1):
            self.start(following)
        else:
            self.leave()
            self.lesson = None
            self.changed.emit()

    def back(self) -> None:
        """Takes back one `forward`."""
        if not (self.active and self.lesson):
            self._resume()
        elif self.revealed:
            self._go(self.lesson, self.index, revealed=False)
        elif self.index:
            self._go(self.lesson, self.index - 1, revealed=True)
        elif previous := self.neighbour(-1):
            self._go(previous, len(previous.steps) - 1, revealed=True)

    def _resume(self) -> None:
        if self.paused:
            self.return_to_step()

    def return_to_step(self) -> None:
        if self.lesson:
            self._go(self.lesson, self.index, self.revealed)

    def leave(self) -> None:
        if self.active:
            self._active = False
            self._store.give_back()
            self.changed.emit()

    def _go(self, lesson: Lesson, index: int, revealed: bool) -> None:
        self._store.tell("")  # that it is paused, or an old error
        focus.drop_typing()
        if revealed:
            progress.note(lesson, index + 1)
        self.lesson, self.index, self.revealed = lesson, index, revealed
        self._active, self.paused, self._language = True, False, language()
        self._scripted, self._crowd = self.scene.scenario, self.scene.layout.crowd
        # Set without a signal, so that the window is refreshed once and no answer slips out.
        self._store.concealed = not revealed
        self._store.borrow(self.scene.scenario, self.scene.layout, self.scene.stage)
        self.changed.emit()

    def _follow_store(self) -> None:
        if self._active and not self._store.borrowed:  # a file or an example was opened
            self._active, self.paused = False, True
            self._store.tell(_("The lesson is paused. Page Down resumes it."))
            self.changed.emit()

    def _match_crowd(self) -> None:
        """Once a cell is typed in, the icon array still shows the counts of the matrix."""
        store = self._store
        if not self.active or store.layout.crowd != self._crowd:
            return
        self._crowd, observed = self.scene.layout.crowd, store.analysis.observed
        typed = store.scenario.test != self.scene.scenario.test and store.analysis.as_measured
        if typed and observed and not store.scenario.population:
            self._crowd = one_icon_each(observed.total)
        if store.layout.crowd != self._crowd:
            store.arrange(crowd=self._crowd)

    def _follow_language(self) -> None:
        """The classes have other names. Numbers that the teacher has moved stay where they are."""
        if not self.active or self._language == language():
            return
        if self._store.scenario == self._scripted:
            self.return_to_step()
        else:
            self._language, self._scripted = language(), self.scene.scenario
            self._store.answer(positive=self._scripted.positive, negative=self._scripted.negative)
