"""The changes that can be made to a lesson. One that would make it unreadable is refused."""

from collections.abc import Mapping
from dataclasses import replace

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from metricsgui.io.lessons.capture import capture
from metricsgui.io.lessons.draft import Draft, DraftStep, Key, State
from metricsgui.io.lessons.lesson import Lesson, Step
from metricsgui.io.lessons.reader import parse
from metricsgui.io.lessons.scene import Scene
from metricsgui.io.lessons.writer import write
from metricsgui.model import InputError
from metricsgui.text.language import _, explain, language
from metricsgui.view.lessons.editor.keeping import Keeper
from metricsgui.view.pages.explore.slot import picked_plots
from metricsgui.view.state.store import Store
from metricsgui.view.widgets import focus
from metricsgui.view.widgets.question import Role, ask


class Editing(QObject):
    changed = Signal()  # anything but the words being typed
    typed = Signal()
    refused = Signal(str)

    def __init__(self, window: QWidget, store: Store) -> None:
        super().__init__(window)
        self._window, self._store = window, store
        self.keeper = Keeper(window, store)
        self.index = 0
        self.language = language()  # of the words being written
        self.earlier: list[tuple[Draft, int]] = []
        self._typing: object = None  # edits to the same words are one step of undo
        self._lesson: Lesson | None = None
        self._accepted: set[str] = set()  # losses, each asked about once in a lesson

    @property
    def draft(self) -> Draft:
        return self.keeper.draft

    @property
    def step(self) -> DraftStep:
        return self.draft.steps[self.index]

    @property
    def lesson(self) -> Lesson:
        """As of the last `reread`. Typing changes no scene, so it need not wait for one."""
        assert self._lesson
        return self._lesson

    @property
    def played(self) -> Step:
        return self.lesson.editions[self.language].steps[self.index]

    def reread(self) -> None:
        self._lesson = parse(write(self.draft)) if self.draft.steps else None

    def restart(self, lesson: Lesson | None = None) -> None:
        """On the keeper's new draft, and the lesson that it was made from."""
        self.earlier, self._typing, self.index, self.language = [], None, 0, language()
        self._accepted.clear()
        if lesson:
            self._lesson, draft = lesson, self.draft
            # So that the first change finds the other steps worked out, as later ones do.
            self._store.jobs.run(lambda _progress: parse(write(draft)), lambda _lesson: None)
        else:
            self.reread()
        self.changed.emit()

    def _commit(self, draft: Draft, index: int, remember: bool = True) -> None:
        try:
            lesson = parse(write(draft)) if draft.steps else None
        except InputError as error:
            self.refused.emit(str(error.values.get("problem") or explain(error)))
            return
        if remember and draft != self.draft:
            self.earlier.append((self.draft, self.index))
        self.keeper.follow(draft)
        self._lesson, self.index, self._typing = lesson, index, None
        self.changed.emit()

    def _replace_step(self, step: DraftStep) -> None:
        self._commit(self.draft.spliced(self.index, self.index + 1, step), self.index)

    def undo(self) -> None:
        if self.earlier:
            self._commit(*self.earlier.pop(), remember=False)

    def write_words(self, name: str, text: str, heading: bool = False) -> None:
        key, draft = Key(name, self.language), self.draft
        if self._typing != (key, heading, self.index):
            self._typing = key, heading, self.index
            self.earlier.append((draft, self.index))
        if heading:
            draft = replace(draft, heading=draft.heading.with_lines({key: text}))
        else:
            draft = draft.spliced(self.index, self.index + 1, self.step.with_lines({key: text}))
        self.keeper.follow(draft)
        self.typed.emit()

    def set_lines(self, lines: Mapping[Key, str]) -> None:
        self._replace_step(self.step.with_lines(lines))

    def choose_language(self, code: str) -> None:
        self.language = code
        self.changed.emit()

    def select(self, index: int) -> None:
        if 0 <= index < len(self.draft.steps):
            self.index = index
            self.changed.emit()
            self.show_scene(then=False)

    def show_scene(self, then: bool) -> None:
        """With every control at hand. The user's own work waits behind it."""
        step = self.lesson.steps[self.index]
        scene = step.after if then else step.before
        self._store.concealed = False
        self._store.borrow(scene.scenario, scene.layout)

    def window_shows(self, scene: Scene) -> bool:
        """Its counts, that is: from these the numbers in a sentence are worked out."""
        return self._store.analysis.shown.rounded() == scene.analysis.shown.rounded()

    def _captured(self) -> State | None:
        focus.finish_typing()
        store = self._store
        try:
            state, losses = capture(store.analysis, picked_plots(store))
        except InputError as error:
            self.refused.emit(explain(error))
            return None
        answers = {Role.AcceptRole: _("Use it all the same"), Role.RejectRole: _("Cancel")}
        news = [each for each in map(explain, losses) if each not in self._accepted]
        if news and ask(self._window, "\n\n".join(news), answers) is not Role.AcceptRole:
            return None
        self._accepted.update(news)
        return self.draft.translated(state)

    def add_step(self) -> None:
        """After the one that is chosen."""
        if state := self._captured():
            at = self.index + 1 if self.draft.steps else 0
            step = DraftStep(before=self._question_for(state), after=state)
            self._commit(self.draft.spliced(at, at, step), at)

    def _question_for(self, answer: State) -> State:
        """Decide is behind a curtain until the reveal, which leaves nothing to reason from."""
        store = self._store
        if store.layout.page != "decide":
            return answer
        store.tell(_("This step asks on Explore, and turns to Decide with its answer."))
        layout = replace(picked_plots(store), page="explore")
        return self.draft.translated(capture(store.analysis, layout).state)

    def take_window(self, then: bool) -> None:
        if state := self._captured():
            self._replace_step(self.step.with_state(state, then))

    def keep_scene(self) -> None:
        self._replace_step(self.step.with_state(self.step.before, then=True))

    def move(self, offset: int) -> None:
        self._commit(self.draft.moved(self.index, self.index + offset), self.index + offset)

    def delete_step(self) -> None:
        rest = self.draft.spliced(self.index, self.index + 1)
        self._commit(rest, max(min(self.index, len(rest.steps) - 1), 0))
