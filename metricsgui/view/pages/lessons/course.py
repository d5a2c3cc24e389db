"""The list of lessons."""

import math
from functools import partial

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGridLayout, QSizePolicy

from metricsgui.io.lessons.lesson import Lesson
from metricsgui.io.lessons.reader import shipped
from metricsgui.model.base.messages import Phrase
from metricsgui.text.language import _
from metricsgui.view.lessons import progress
from metricsgui.view.lessons.player import LessonPlayer
from metricsgui.view.panel import Panel
from metricsgui.view.state.drag import Drag
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting, theme
from metricsgui.view.widgets.buttons import Button, Look, Pressable
from metricsgui.view.widgets.labels import Paragraph
from metricsgui.view.widgets.layouts import GAP, column, row


class LessonRow(Pressable):
    def __init__(self, number: int, lesson: Lesson) -> None:
        super().__init__()
        self.number, self.lesson, self.current = number, lesson, False
        self.done = 0  # steps
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.MinimumExpanding)

    def sizeHint(self) -> QSize:
        return QSize(100, round(3.4 * painting.em(self)))

    @property
    def next_step(self) -> int:
        """Its index. A finished lesson starts again."""
        return self.done % self.lesson.length

    def progress(self) -> str:
        if self.next_step:
            return _("Go on at step {step}", step=self.next_step + 1)
        return f"✓ {_('Finished')}" if self.done else _("{n} steps", n=self.lesson.length)

    def draw(self, painter: QPainter, box: QRectF) -> None:
        colours, em = theme.current(), painting.em(self)
        lit = self.underMouse() or self.current
        fill, edge = (colours.accent_wash, colours.accent) if lit else (None, colours.line)
        painting.box(painter, box, fill, edge, 0.5 * em)
        large, small = painting.type_of(self, 1.5, True), painting.type_of(self, painting.SMALL)
        left = QRectF(0, 0, 3.2 * em, box.height())
        painting.text(painter, left, str(self.number), large, colours.accent, painting.CENTRE)
        roomy = box.width() >= 27 * em and box.height() >= 4.1 * em  # as it is not on a projector
        title, wide = self.lesson.title, box.width() - 4 * em
        face = painting.type_of(self, 1.1 if roomy else 1, bold=roomy)
        note = self.progress() if self.done else self.lesson.summary if roomy else ""
        tall = len(painting.wrapped(note, small, wide)) * painting.line_height(small) if note else 0
        line = QRectF(left.right(), (box.height() - tall - 1.4 * em) / 2, wide, 1.4 * em)
        (painting.text if note else painting.paragraph)(painter, line, title, face, colours.ink)
        under = QRectF(line.left(), line.bottom(), wide, tall)
        ink = colours.accent if self.done else colours.muted
        painting.paragraph(painter, under, note, small, ink)


class Course(Panel):
    still_in = (Drag.PREVALENCE,)

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._player = player = LessonPlayer.of(store)
        player.changed.connect(self.refresh)
        self.rows = [LessonRow(number, lesson) for number, lesson in enumerate(shipped(), 1)]
        for each in self.rows:
            each.clicked.connect(partial(self._start, each))
        about = Phrase(
            "Each step asks you to predict, and then shows the answer. Move any slider as you go: "
            "your own work comes back when you leave."
        )
        self.resume_button = Button(
            Phrase("Resume the lesson"), player.return_to_step, Look.PRIMARY
        )
        self.forget_button = Button(Phrase("Clear my progress"), self._forget, Look.LINK)
        lessons, height = QGridLayout(), math.ceil(len(self.rows) / 2)
        for index, each in enumerate(self.rows):
            lessons.addWidget(each, index % height, index // height)
        top = row((Paragraph(about, "muted"), 1), self.forget_button, self.resume_button)
        self.setLayout(column(top, (lessons, 1), spacing=GAP))

    def _start(self, chosen: LessonRow, _checked: bool = False) -> None:
        self._player.start(chosen.lesson, chosen.next_step)

    def _forget(self) -> None:
        progress.forget()
        self.refresh()

    def restyle(self) -> None:
        for each in self.rows:
            each.setAccessibleName(f"{each.number}. {each.lesson.title}")

    def refresh(self) -> None:
        player = self._player
        for each in self.rows:
            each.current, each.done = each.lesson is player.lesson, progress.done(each.lesson)
            each.setAccessibleDescription(f"{each.lesson.summary} {each.progress()}")
            each.update()
        self.forget_button.setVisible(any(each.done for each in self.rows))
        self.resume_button.setVisible(player.lesson is not None)
