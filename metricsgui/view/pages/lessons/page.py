"""The course, and exercises to practise on."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from metricsgui.model.base.messages import Phrase
from metricsgui.model.teaching.worksheet import Order
from metricsgui.text.language import _
from metricsgui.view.lessons.choosing import offer_own_lessons
from metricsgui.view.lessons.player import LessonPlayer
from metricsgui.view.pages.lessons.course import Course
from metricsgui.view.pages.lessons.practice import Practice
from metricsgui.view.panel import Panel
from metricsgui.view.state.store import Store
from metricsgui.view.widgets.buttons import Button, Look
from metricsgui.view.widgets.layouts import Card, column, row
from metricsgui.view.widgets.segments import Tabs


class LessonsPage(Panel):
    masks_answers = True

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        # The window hides its own matrix and advice. They have nothing to say to a list of
        # lessons, and would either give an exercise away or contradict it.
        self.alone = True
        self.course, self.practice = Course(store), Practice(store)
        parts: dict[QWidget, str] = {
            self.course: Phrase("Lessons"),
            self.practice: Phrase("Exercises"),
        }
        self.tabs = Tabs(parts, Phrase("Lessons"), Look.TAB)
        self.tabs.chosen.connect(self._choose)
        self._order = Order()
        self.own = Button(Phrase("My lessons"), look=Look.LINK, menu=self._fill_own)
        self.for_teachers = Button(Phrase("For teachers"), menu=self._fill_menu)
        top = row(self.tabs, None, self.own, 6, self.for_teachers)
        self.setLayout(column(Card(top, (self.course, 1), (self.practice, 1))))
        self.tabs.set_value(self.course)
        self.practice.hide()

    def _fill_own(self, menu: QMenu) -> None:
        offer_own_lessons(menu, self, self.store, LessonPlayer.of(self.store).play_own)

    def _fill_menu(self, menu: QMenu) -> None:
        menu.addAction(_("Homework and exams…"), self._set_homework)
        self.offer_handouts(menu.addMenu(_("Handouts")))
        starts = menu.addMenu(_("Write a lesson"))  # filled late: the editor is slow to build
        once = Qt.ConnectionType.SingleShotConnection
        starts.aboutToShow.connect(partial(self._fill_starts, starts), once)

    def _fill_starts(self, menu: QMenu) -> None:
        main: Any = self.store.parent()  # this page may be on the projector
        main.editor.fill_starts(menu)
        if main.projector:
            menu.triggered.connect(main.projector.close)

    def offer_handouts(self, menu: QMenu) -> None:
        from metricsgui.view.worksheets import apart, files

        save = partial(apart.save, self.window(), self.store, kinds=files.ON_PAPER)
        for each in self.course.rows:
            menu.addAction(f"{each.number}. {each.lesson.title}", partial(save, each.lesson))
        menu.addSeparator()
        offer_own_lessons(menu, self, self.store, save)

    def _set_homework(self) -> None:
        from metricsgui.view.worksheets.dialog import WorksheetDialog

        keep = partial(setattr, self, "_order")
        WorksheetDialog(self.window(), self.store, self._order, keep).open()

    def _choose(self, part: QWidget) -> None:
        (self.course if part is self.practice else self.practice).hide()
        part.show()
        if part is self.practice:
            self.practice.focus_answer()
