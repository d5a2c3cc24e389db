"""A few choices between two outcomes, which end in the costs of the two mistakes."""

import math
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QKeySequence, QPainter, QShortcut
from PySide6.QtWidgets import QSizePolicy, QWidget

from metricsgui.model.base.messages import Phrase
from metricsgui.model.studies.beliefs import Beliefs
from metricsgui.model.studies.weighing import MOST_CHOICES, Answer, Weighing, priced
from metricsgui.text.descriptions import sentences
from metricsgui.text.language import _
from metricsgui.text.studies import weighing as words
from metricsgui.text.studies.beliefs import price
from metricsgui.view.pages.decide.beliefs.ruler import Ruler
from metricsgui.view.plots.icons import fill_with_people
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting, theme
from metricsgui.view.widgets import accessibility
from metricsgui.view.widgets.buttons import Button, Look, Pressable
from metricsgui.view.widgets.dialog import Dialog
from metricsgui.view.widgets.labels import Label, Paragraph, caption
from metricsgui.view.widgets.layouts import Card, column, holder, row, scrolling_when_short
from metricsgui.view.widgets.room import size_dialog


def weigh_mistakes(parent: QWidget, store: Store) -> "WeighingDialog":
    """Opens the dialog over the parent's window. It changes nothing until the user accepts."""
    dialog = WeighingDialog(parent.window(), store)
    dialog.open()
    return dialog


class OutcomeCard(Pressable):
    """So many mistakes of one kind, as people."""

    def __init__(self, outcome: str) -> None:
        super().__init__()
        self.outcome = outcome
        self.count, self._most, self._words = 0, 1, ("", "")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def offer(self, count: int, most: int, heading: str, who: str) -> None:
        """`most` is the larger count of the two cards, so that their people are of one size."""
        self.count, self._most, self._words = count, most, (heading, who)
        self.setAccessibleName(sentences(heading, who))
        self.update()

    def draw(self, painter: QPainter, box: QRectF) -> None:
        colours, em, (heading, who) = theme.current(), painting.em(self), self._words
        lit = self.underMouse()
        edge = colours.accent if lit else colours.line
        painting.box(painter, box, colours.card, edge, 8, 2 if lit else 1)
        inner = box.adjusted(em, 0.7 * em, -em, -em)
        large, face = painting.type_of(self, 1.35, bold=True), painting.type_of(self)
        top = QRectF(inner.left(), inner.top(), inner.width(), painting.line_height(large))
        painting.text(painter, top, heading, large, colours.inks[self.outcome], painting.CENTRE)
        line = painting.line_height(face)
        lines = painting.wrapped(who, face, inner.width())
        for index, text in enumerate((lines[0], " ".join(lines[1:]))):
            place = QRectF(inner.left(), top.bottom() + index * line, inner.width() + 1, line)
            painting.text(painter, place, text, face, colours.ink, painting.CENTRE)
        inner.setTop(top.bottom() + 2 * line)
        self._draw_people(painter, inner)

    def _draw_people(self, painter: QPainter, box: QRectF) -> None:
        def side_with(columns: int) -> int:
            lines = math.ceil(self._most / columns)
            return int(min(box.width() / columns, box.height() / lines, 4 * painting.em(self)))

        # Round numbers to a line are easier to count.
        columns = max((5, 10, 20, 25, 40, 50, 100, 125), key=side_with)
        side, columns = max(side_with(columns), 1), min(columns, self.count)
        whole, rest = divmod(self.count, columns)
        left = round(box.center().x() - columns * side / 2)
        top = round(box.center().y() - math.ceil(self.count / columns) * side / 2)
        if self.count == 1 and side < (em := painting.em(self)):  # or a lone dot would be lost
            halo = QRectF(left, top, side, side).adjusted(-em, -em, em, em)
            painting.box(painter, halo, theme.current().washes[self.outcome], None, 2 * em)
        for block in (
            QRectF(left, top, columns * side, whole * side),
            QRectF(left, top + whole * side, rest * side, side),
        ):
            fill_with_people(painter, block, side, self.outcome)
        if side < 3:  # the dots touch, so part them into hundreds
            card, wide, tall = theme.colour(theme.current().card), columns * side, whole * side
            for x in range(10 * side, wide, 10 * side):
                painter.fillRect(left + x, top, 1, tall, card)
            for y in range(10 * side, tall, 10 * side):
                painter.fillRect(left, top + y, wide, 1, card)


class WeighingDialog(Dialog):
    def __init__(self, parent: QWidget, store: Store) -> None:
        super().__init__(parent, words.TITLE)
        self._store, self.weighing = store, Weighing()
        self.back = Button(Phrase("Back"), self._go_back)
        self.use = Button(Phrase("Set these costs"), self._set_costs, Look.PRIMARY)
        self._asking, self._telling = self._make_question(), self._make_result()
        buttons = row(self.back, (self.costs, 1), Button(Phrase("Cancel"), self.reject), self.use)
        em = painting.em(self)
        self.setLayout(
            column((self._asking, 1), (self._telling, 1), buttons, spacing=em // 2, margin=em)
        )
        for key, act in (
            ("Left", self.misses.click),
            ("Right", self.alarms.click),
            ("=", self.same.click),
            ("Backspace", self.back.click),
        ):
            QShortcut(QKeySequence(key), self, act, autoRepeat=False)
        size_dialog(self, 52, 36)
        self._show(self.weighing)

    def _make_question(self) -> QWidget:
        self.step = caption(align=painting.RIGHT)
        self.misses, self.alarms = OutcomeCard("fn"), OutcomeCard("fp")
        self.misses.clicked.connect(lambda: self._answer(Answer.MISSES))
        self.alarms.clicked.connect(lambda: self._answer(Answer.ALARMS))
        self.same = Button(Phrase("About the same"), partial(self._answer, Answer.SAME))
        question = Label(Phrase("Which would you rather accept?"), scale=1.25, bold=True)
        hint = Phrase("All else is equal. Click the lesser evil, or press ← or →.")
        return holder(
            column(
                row(question, (self.step, 1)),
                Paragraph(hint, "muted"),
                (row((self.misses, 1), Label(Phrase("or"), "muted"), (self.alarms, 1)), 1),
                row(None, self.same, None),
                spacing=8,
            )
        )

    def _make_result(self) -> QWidget:
        self.headline = Paragraph(tone="accent", scale=1.35, bold=True)
        self.span, self.kinship = Paragraph(), Paragraph()
        self.costs = Paragraph(tone="muted", scale=painting.SMALL, align=painting.CENTRE)
        self.verdict, self.detail = Paragraph(bold=True), Paragraph()
        self.ruler, gap = Ruler(self._store), painting.em(self)
        parts = (
            *(self.headline, self.span, (self.ruler, 1), gap // 3, self.kinship, gap // 2),
            *(self.verdict, self.detail),
        )
        return Card(scrolling_when_short(column(*parts, spacing=3)), margin=2 * gap // 3)

    def _answer(self, answer: Answer) -> None:
        if self.weighing.question:
            self._show(self.weighing.after(answer))

    def _go_back(self) -> None:
        self._show(self.weighing.before)

    def _show(self, weighing: Weighing) -> None:
        self.weighing, question, focused = weighing, weighing.question, self.focusWidget()
        self.costs.set_text("")
        self.back.setEnabled(bool(weighing.answers))
        self._asking.setVisible(question is not None)
        for part in (self._telling, self.use):
            part.setVisible(question is None)
        if question is None:
            self.use.setFocus()
            said = self._show_result()
        else:
            if focused is None or not (focused.isEnabled() and focused.isVisibleTo(self)):
                self.misses.setFocus()
            said = self._show_question(question.denominator, question.numerator)
        accessibility.announce(self, said)

    def _show_question(self, missed: int, alarms: int) -> str:
        step = len(self.weighing.answers) + 1
        self.step.set_text(_("Choice {step} of at most {most}", step=step, most=MOST_CHOICES))
        for card, count in ((self.misses, missed), (self.alarms, alarms)):
            heading, who = words.offered(card.outcome, count, self._store.scenario)
            card.offer(count, max(missed, alarms), heading, who)
        names = self.misses.accessibleName(), self.alarms.accessibleName()
        return sentences(self.step.text(), *names)

    def _show_result(self) -> str:
        bracket, beliefs = self.weighing.bracket, Beliefs(self._store.analyses)
        self.ruler.show_prices(bracket, priced(beliefs))
        verdict, detail = words.verdict(beliefs, bracket)
        texts = {
            self.headline: price(bracket.rate).replace("=", "≈"),
            self.span: words.span(bracket),
            self.kinship: words.kinship(beliefs, bracket),
            self.verdict: verdict,
            self.detail: detail,
            self.costs: words.costs_to_set(bracket),
        }
        for paragraph, text in texts.items():
            paragraph.set_text(text)
        return sentences(*texts.values())

    def _set_costs(self) -> None:
        self._store.answer(costs=self.weighing.bracket.costs)
        self.accept()
