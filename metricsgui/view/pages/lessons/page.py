"""The course, and exercises to practise on."""

from PySide6.QtWidgets import QWidget

from metricsgui.model.base.messages import Phrase
from metricsgui.view.pages.lessons.course import Course
from metricsgui.view.pages.lessons.practice import Practice
from metricsgui.view.panel import Panel
from metricsgui.view.state.store import Store
from metricsgui.view.widgets.buttons import Look, Tabs
from metricsgui.view.widgets.layouts import Card, column, row


class LessonsPage(Panel):
    masks_answers = True

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        # While it is set, the window hides its own matrix and advice. Beside an exercise they
        # would either give it away or contradict it.
        self.alone = False
        self.course, self.practice = Course(store), Practice(store)
        parts: dict[QWidget, str] = {
            self.course: Phrase("Lessons"),
            self.practice: Phrase("Practice"),
        }
        self.tabs = Tabs(parts, Phrase("Lessons"), Look.TAB)
        self.tabs.chosen.connect(self._choose)
        self.setLayout(column(Card(row(self.tabs, None), (self.course, 1), (self.practice, 1))))
        self.tabs.set_value(self.course)
        self.practice.hide()

    def _choose(self, part: QWidget) -> None:
        self.alone = part is self.practice
        (self.course if self.alone else self.practice).hide()
        part.show()
        self.store.arrange()  # so that the window sees the change
        if self.alone:
            self.practice.focus_answer()
