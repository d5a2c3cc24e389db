"""The editor, under the window that it takes its scenes from."""

from functools import partial

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QDockWidget, QLineEdit, QMainWindow, QMenu, QSizePolicy, QWidget

from metricsgui.io.lessons import reader
from metricsgui.io.lessons.draft import Draft, Part
from metricsgui.io.lessons.lesson import Lesson
from metricsgui.io.lessons.sentences import pieces_of
from metricsgui.model.base.messages import Phrase
from metricsgui.text.language import LANGUAGES, _, explain, say
from metricsgui.view.lessons.choosing import offer_own_lessons
from metricsgui.view.lessons.editor.editing import Editing
from metricsgui.view.lessons.editor.moment import Moment
from metricsgui.view.lessons.player import LessonPlayer
from metricsgui.view.panels.sliders import ThresholdRow
from metricsgui.view.state.jobs import aside
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting
from metricsgui.view.style.wording import menu_text, worded
from metricsgui.view.widgets.buttons import Button, Look
from metricsgui.view.widgets.fields import Problem
from metricsgui.view.widgets.focus import scroll_to
from metricsgui.view.widgets.labels import Paragraph
from metricsgui.view.widgets.layouts import GAP, Card, column, holder, row
from metricsgui.view.widgets.lists import plain_list
from metricsgui.view.widgets.segments import Segments

_TALL = 17  # ems, at first
_HOW = Phrase(
    "Set up the window as the class should see it: the matrix, the sliders and the plots. "
    "Then press “Add this as a step”, and write its question and its answer. The step keeps the "
    "plots that you choose or enlarge, or else the first."
)


class _Line(QLineEdit):
    """A title or a summary. Until it is written in this language, the other's shows through."""

    def __init__(self, editing: Editing, key: str, name: Phrase, heading: bool) -> None:
        super().__init__(maxLength=reader.MAX_TITLE)
        self._editing, self._key, self._name = editing, key, name
        self.setAcceptDrops(False)  # a dropped file is for the window
        self.textEdited.connect(partial(editing.write_words, key, heading=heading))
        worded(self, accessibleName=name, toolTip=name)

    def show_part(self, part: Part) -> None:
        words = part.words(self._key)
        self.setText(words.get(self._editing.language, ""))
        self.setCursorPosition(0)
        self.setPlaceholderText(next(iter(words.values()), say(self._name)))


class LessonEditor(QDockWidget):
    def __init__(self, window: QMainWindow, store: Store) -> None:
        super().__init__(window)
        self._window, self.store = window, store
        self.editing = editing = Editing(window, store)
        self.keeper = editing.keeper
        self._player = LessonPlayer.of(store)
        self.is_open = False  # it stays so while a lesson that is being played hides it
        self._shows_steps = False  # a rehearsal interrupted that, rather than the user's own work

        self.menu = Button(Phrase("Lesson"), look=Look.TITLE, menu=self.fill_menu)
        self.title = _Line(editing, "title", Phrase("The lesson's title"), heading=True)
        self.summary = _Line(editing, "summary", Phrase("What it is about"), heading=True)
        self.language = Segments(LANGUAGES, Phrase("Language of the words"))
        self.language.chosen.connect(editing.choose_language)
        self.rehearse = Button(Phrase("Rehearse"), self._rehearse)
        self.save = Button(Phrase("Save"), self.save_lesson)
        self.close_button = Button(Phrase("Close"), self.close)

        self.add = Button(Phrase("Add this as a step"), self._add_step, Look.PRIMARY)
        self.add.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Fixed)
        self.steps = plain_list(Phrase("Steps"))
        self.steps.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.steps.currentRowChanged.connect(editing.select)
        self.steps.itemClicked.connect(lambda: editing.show_scene(then=False))

        self.step_title = _Line(editing, "title", Phrase("The step's title"), heading=False)
        self.up = Button(Phrase("Move up"), partial(editing.move, -1), Look.LINK)
        self.down = Button(Phrase("Move down"), partial(editing.move, 1), Look.LINK)
        self.delete = Button(Phrase("Delete the step"), editing.delete_step, Look.LINK)
        self.undo = Button(Phrase("Undo"), editing.undo, Look.LINK)
        self.question, self.answer = Moment(editing, then=False), Moment(editing, then=True)
        self.problem = Problem()
        self._how = Paragraph(_HOW, "muted")
        self._step_row = holder(row((self.step_title, 1), self.up, self.down, self.delete))
        self._moments = holder(row((self.question, 1), (self.answer, 1), spacing=GAP))

        buttons = self.language, self.rehearse, self.save, self.close_button
        header = row(self.menu, (self.title, 1), (self.summary, 1), *buttons)
        top = row((self._how, 1), (self._step_row, 1), self.undo)
        body = column(top, (self._moments, 100), None, self.problem, spacing=3)
        listed = column(self.add, (self.steps, 100), None, spacing=3)
        parts = row((listed, 2), (body, 7), spacing=GAP)
        whole = column(Card(header, (parts, 1), margin=GAP))
        whole.setContentsMargins(GAP - 2, 0, GAP - 2, GAP - 2)
        self.setWidget(holder(whole))
        self.setTabOrder(self.question.box, self.answer.box)
        self.setTitleBarWidget(QWidget())
        self.setFeatures(QDockWidget.DockWidgetFeature.DockWidgetClosable)
        self.toggleViewAction().setVisible(False)
        worded(self, windowTitle=Phrase("Lesson editor"))
        window.addDockWidget(Qt.DockWidgetArea.BottomDockWidgetArea, self)
        self.hide()

        editing.changed.connect(self._refresh)
        editing.typed.connect(self._refresh_list)
        editing.refused.connect(self.problem.show_text)
        store.restyled.connect(self._refresh)
        self._player.changed.connect(self._follow_player)

    def begin(self, lesson: Lesson | None = None) -> None:
        """A new lesson, a copy of one of the course, or one that was read from a file."""
        draft = aside(partial(Draft.of, lesson)) if lesson else Draft()
        if not self.keeper.may_discard():
            return
        if lesson:
            self.keeper.begin(draft, lesson.path, lesson.text)
        else:
            self.keeper.forget()
        self._start(lesson)

    def offer_recovery(self) -> None:
        if not self.is_open and self.keeper.recover():
            self._start()

    def _start(self, lesson: Lesson | None = None) -> None:
        self._player.leave()
        self.is_open = True
        self.store.set_concealed(False)
        if self.store.layout.page == "lessons":
            self.store.arrange(page="explore")
        self.editing.restart(lesson)
        self.editing.select(0)
        self.show()
        self._take_room()
        self.add.setFocus()

    def _take_room(self) -> None:
        """Next to none, until there is a step to write."""
        tall = min(_TALL * painting.em(self), 2 * self._window.height() // 5)
        tall = tall if self.editing.draft.steps else 1
        self._window.resizeDocks([self], [tall], Qt.Orientation.Vertical)
        QTimer.singleShot(0, self, self._keep_threshold_in_view)

    def _keep_threshold_in_view(self) -> None:
        """With scores, a step is set up there, and not in the matrix's cells."""
        if self.store.analysis.scores:
            for threshold in self._window.findChildren(ThresholdRow):
                scroll_to(threshold)

    def fill_starts(self, menu: QMenu) -> None:
        menu.addAction(_("A new lesson"), self.begin)
        course = menu.addMenu(_("A copy of a lesson of the course"))
        for number, lesson in enumerate(reader.shipped(), 1):
            name = menu_text(f"{number}. {lesson.title}")
            course.addAction(name, partial(self.begin, lesson))
        offer_own_lessons(menu.addMenu(_("Edit one of mine")), self._window, self.store, self.begin)

    def fill_menu(self, menu: QMenu) -> None:
        self.fill_starts(menu)
        menu.addSeparator()
        save_as = menu.addAction(_("Save as…"), partial(self.save_lesson, elsewhere=True))
        save_as.setEnabled(bool(self.editing.draft.steps))
        own = menu.addAction(_("Bring my own data back to the window"), self.store.give_back)
        own.setEnabled(self.store.borrowed)

    def _add_step(self) -> None:
        self.editing.add_step()
        if len(self.editing.draft.steps) == 1:
            self._take_room()
        self.question.box.setFocus()

    def save_lesson(self, elsewhere: bool = False) -> None:
        if not self.editing.draft.steps:
            self.store.tell(_("The lesson has no steps to save yet."))
        elif self.keeper.save(elsewhere):
            self._refresh_list()

    def _rehearse(self) -> None:
        self.editing.reread()
        self._shows_steps = self.store.borrowed
        self._player.start(self.editing.lesson, self.editing.index)

    def _follow_player(self) -> None:
        if self.is_open and self.isHidden() != self._player.active:
            self.setVisible(not self._player.active)
            if self._shows_steps and not (self._player.active or self._player.paused):
                self._shows_steps = False
                self.editing.select(self.editing.index)

    def _refresh(self) -> None:
        editing, draft = self.editing, self.editing.draft
        self.language.set_value(editing.language)
        self.title.show_part(draft.heading)
        self.summary.show_part(draft.heading)
        self._how.setVisible(not draft.steps)
        for part in (self.steps, self._step_row, self._moments):
            part.setVisible(bool(draft.steps))
            part.setEnabled(bool(draft.steps))  # hidden, it could still be left with the focus
        if draft.steps:
            self.step_title.show_part(editing.step)
        self.question.refresh()
        self.answer.refresh()
        self.rehearse.setEnabled(bool(draft.steps))
        self.up.setEnabled(editing.index > 0)
        self.down.setEnabled(editing.index < len(draft.steps) - 1)
        self._refresh_list()

    def _refresh_list(self) -> None:
        editing, steps = self.editing, self.editing.draft.steps
        with QSignalBlocker(self.steps):
            while self.steps.count() > len(steps):
                self.steps.takeItem(0)
            self.steps.addItems([""] * (len(steps) - self.steps.count()))
            for index, step in enumerate(steps):
                title = step.words_in("title", editing.language)
                unfinished = "" if step.words("ask") and step.words("reveal") else _("(unfinished)")
                if not (title or unfinished):
                    title = "…".join(pieces_of(step.words_in("ask", editing.language))[::2])
                words = filter(None, (f"{index + 1}.", say(title), unfinished))
                self.steps.item(index).setText(" ".join(words))
            self.steps.setCurrentRow(editing.index)
        doubts = editing.played.doubts if steps else ()
        self.problem.show_text(
            explain(doubts[0]) if doubts else self.question.box.doubt() or self.answer.box.doubt()
        )
        self.undo.setVisible(bool(editing.earlier))
        self.save.setEnabled(bool(steps))

    def event(self, event: QEvent) -> bool:
        """While the focus is in the editor, the keys that save and undo are the lesson's."""
        if isinstance(event, QKeyEvent) and event.type() != QEvent.Type.KeyRelease:
            keys = QKeySequence.StandardKey
            for key, act in ((keys.Save, self.save_lesson), (keys.Undo, self.editing.undo)):
                if event.matches(key):
                    event.accept()
                    if event.type() == QEvent.Type.KeyPress:
                        act()
                    return True
        return super().event(event)

    def closeEvent(self, event: QEvent) -> None:
        if not self.keeper.may_discard():
            event.ignore()
            return
        self.is_open = False
        self.keeper.forget()
        self.editing.restart()
        self.store.give_back()
