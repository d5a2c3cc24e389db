"""The lesson's words and its buttons."""

from functools import partial
from textwrap import shorten

from PySide6.QtCore import QEvent, QRectF
from PySide6.QtGui import QPaintEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QSizePolicy

from metricsgui.model.base.messages import Phrase
from metricsgui.text.language import _, explain, say
from metricsgui.view.lessons.player import LessonPlayer
from metricsgui.view.lessons.prediction import Prediction
from metricsgui.view.lessons.script import MOVED, Script
from metricsgui.view.panel import Panel
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting, theme
from metricsgui.view.style.wording import add_choice, worded
from metricsgui.view.widgets import focus
from metricsgui.view.widgets.buttons import Button, Look
from metricsgui.view.widgets.labels import Paragraph
from metricsgui.view.widgets.layouts import column, row

_OPENING = 50  # characters of its question, by which a step with no title is listed


class LessonBar(Panel):
    def __init__(self, store: Store, at_a_desk: bool) -> None:
        """At a desk there is somebody to type a prediction. A teacher can ask for its field."""
        super().__init__(store)
        self.player = player = LessonPlayer.of(store)
        self._measured: object = None
        self._said: object = None
        self.title = Button(look=Look.TITLE, menu=self._fill_menu)
        self.prediction = Prediction(player)
        self.script = Script()
        self.doubt = Paragraph(scale=painting.SMALL, wash="caution_wash")
        self.return_button = Button(Phrase("Return to the step"), player.return_to_step)
        self.leave_button = Button(Phrase("Leave"), player.leave)
        self.back_button = Button(Phrase("Back"), player.back)
        self.forward_button = Button("", player.forward, Look.PRIMARY)
        buttons = self.return_button, self.leave_button, self.back_button, self.forward_button
        self._header = row(self.title, None, *buttons)
        self._column = column(self._header, self.doubt, self.script, self.prediction)
        self.setLayout(self._column)
        self.prediction.setVisible(at_a_desk)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setObjectName("lesson_bar")
        worded(self, accessibleName=Phrase("Lesson"))
        self._space()

    def _space(self) -> None:
        em = painting.em(self)
        self._column.setContentsMargins(em * 3 // 4, em * 2 // 5, em * 3 // 4, em // 4)
        self._column.setSpacing(em // 6)
        self._header.setSpacing(em // 3)
        self.forward_button.setMinimumWidth(7 * em)  # so that Back stays under the pointer

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._space()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not event.spontaneous():
            self._take_focus()

    def _take_focus(self) -> None:
        """So that Space or Enter goes on, and types in no cell."""
        predicting = not (self.prediction.isHidden() or self.player.answer_shown)
        (self.prediction.field if predicting else self.forward_button).setFocus()

    def _fill_menu(self, menu: QMenu) -> None:
        player = self.player
        for index, step in enumerate(player.lesson.steps if player.lesson else ()):
            # Without its numbers, which may be an earlier step's answer.
            opening = shorten("…".join(step.question.literals), _OPENING, placeholder="…")
            name = f"{index + 1}. {say(step.title or opening)}"
            add_choice(menu, name, index == player.index, partial(player.jump, index))
        menu.addSeparator()
        asked = not self.prediction.isHidden()
        add_choice(menu, _("Write the predictions down"), asked, partial(self._ask, not asked))
        if player.scene.stage:
            whole = self.store.stage is None
            add_choice(menu, _("Show the whole window"), whole, player.toggle_stage)

    def _ask(self, for_predictions: bool) -> None:
        self.prediction.setVisible(for_predictions)
        self._take_focus()

    def refresh(self) -> None:
        player, lesson = self.player, self.player.lesson
        if not (player.active and lesson):
            return
        step = player.step
        if lesson.steps is not self._measured:
            self._measured = lesson.steps
            self.script.make_room([(s.question.text(), s.answer.text()) for s in lesson.steps])
        said = id(step), lesson, player.answer_shown
        if said != self._said:
            self._said, had_focus = said, focus.is_within(self)
            answer = step.answer.text() if player.answer_shown else ""
            self.script.show_words(step.question.text(), answer)
            self.doubt.show_text(self._doubts())
            self.forward_button.set_text(self._forward_words())
            self.back_button.setEnabled(
                bool(player.index or player.revealed or player.neighbour(-1))
            )
            self.prediction.refresh()
            if had_focus and not self.back_button.hasFocus():
                self._take_focus()
        about = say(step.title or lesson.title)
        self.script.show_note(say(MOVED) if player.numbers_moved else "")
        self.title.set_text(f"{player.index + 1}/{len(lesson.steps)} · {about}")
        self.return_button.setVisible(player.off_script)

    def _doubts(self) -> str:
        """The true values would give the answer away, so they wait for it."""
        doubts = self.player.step.doubts
        if doubts and self.player.answer_shown:
            return explain(doubts[0])
        return _("This step's words may not match its numbers: a check fails.") if doubts else ""

    def _forward_words(self) -> str:
        player = self.player
        if not player.answer_shown:
            return Phrase("Reveal")
        if not player.on_last_step:
            return Phrase("Next")
        return Phrase("Next lesson") if player.neighbour(1) else Phrase("Finish")

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, em = theme.current(), painting.em(self)
        with painting.begin(self) as painter:
            box = QRectF(self.rect())
            painting.box(painter, box, colours.accent_wash, colours.accent, 0.6 * em, em / 13)
