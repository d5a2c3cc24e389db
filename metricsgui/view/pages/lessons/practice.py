"""One exercise at a time: answer it, have it marked, and see the working."""

import random
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QGridLayout

from metricsgui.model import InputError
from metricsgui.model.base.messages import Phrase
from metricsgui.model.teaching.inventing import FIRST_KINDS, MAX_NUMBER, exercise, next_unlike
from metricsgui.model.teaching.practice import Exercise, Kind
from metricsgui.text.language import _, explain
from metricsgui.text.parsing import parse_count
from metricsgui.text.teaching.exercises import marking, posing, working
from metricsgui.view.lessons.player import LessonPlayer
from metricsgui.view.pages.lessons.counts import Counts, Rates
from metricsgui.view.panel import Panel
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting, theme
from metricsgui.view.widgets.buttons import Button, Look
from metricsgui.view.widgets.fields import Field
from metricsgui.view.widgets.formula import FormulaView
from metricsgui.view.widgets.labels import Paragraph, caption, fine_print
from metricsgui.view.widgets.layouts import column, holder, row, scrolling
from metricsgui.view.widgets.segments import Option, Tabs
from metricsgui.view.worksheets.curve import ExerciseCurve

_WIDE, _TALL = 46, 35  # the room that an exercise with its working needs, in letters' heights
_CURVE = 14  # its height
_RECENT = 2  # exercises that the next one does not echo
_ENTER = Qt.Key.Key_Return, Qt.Key.Key_Enter


class Practice(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.number = random.randint(1, 9999)
        self.exercise = exercise(Kind.FILL, self.number)
        self.solved = False  # answered rightly, or given up
        self._results: dict[tuple[Kind, int], bool] = {}  # of each first try
        self._marking: Callable[[], marking.Marking] | None = None
        self._recent: list[Exercise] = []
        self._in_order = False  # once a number is typed, as for "do numbers 20 to 25"

        self.kinds = Tabs(posing.KINDS, Phrase("Kind of exercise"))
        self.kinds.chosen.connect(lambda kind: self.pose(kind, self.number))
        self.number_field = Field(Phrase("Exercise number"), self._type_number, 5)
        self.story, self.question = Paragraph(), Paragraph(bold=True)
        self.counts, self.rates = Counts(), Rates()
        self.curve = ExerciseCurve(store, self.exercise)
        self.answer = Field(Phrase("Your answer"), self._keep_answer, 14)
        forms = fine_print(Phrase("A decimal, a percentage or a sum, like 34/(34+784)"))
        self._answer_row = holder(row(self.answer, (forms, 1)))
        self.options = [Option("", partial(self._choose, index)) for index in range(4)]
        self._grid = grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        for option in self.options:
            option.setCheckable(True)
            option.setSizePolicy(self.story.sizePolicy())
        self._option_rows = holder(grid)
        self.check_button = Button(Phrase("Check"), self.check, Look.PRIMARY)
        self.working_button = Button(Phrase("Show the working"), self.give_up)
        self.explore_button = Button(Phrase("Explore this case"), self._explore)
        self.next_button = Button(Phrase("Next exercise"), self.next)
        self.score = caption(align=painting.RIGHT)
        self.verdict = Paragraph(bold=True)
        self.working = Paragraph(wash="accent_wash")
        self.formulas = [FormulaView() for _step in range(3)]
        self.number_field.problem.connect(lambda text: self.verdict.show_text(text, "danger"))
        for field in (self.answer, *self.counts.cells):
            field.installEventFilter(self)

        buttons = self.check_button, self.working_button, self.explore_button, self.next_button
        self._sheet = holder(
            column(
                row(self.kinds, None, caption(Phrase("No.")), self.number_field),
                self.story,
                self.counts,
                self.rates,
                self.curve,
                self.question,
                self._answer_row,
                self._option_rows,
                row(*buttons, (self.score, 1)),
                self.verdict,
                self.working,
                column(*self.formulas, spacing=0),
                None,
                spacing=9,
            )
        )
        area = scrolling(row(None, (self._sheet, 1000), None, spacing=0))
        self._scroll = area.verticalScrollBar()
        self._scroll.rangeChanged.connect(self._keep_working_in_view)
        self.setLayout(column(area))
        self._clicker = QShortcut(QKeySequence("PgDown"), self, self._click_on)
        LessonPlayer.of(store).changed.connect(self._share_clicker)
        self._share_clicker()

    def _share_clicker(self) -> None:
        """Qt gives a key that two shortcuts want to neither."""
        self._clicker.setEnabled(not LessonPlayer.of(self.store).has_clicker)

    def _click_on(self) -> None:
        """For a clicker: the working, and then the next exercise."""
        (self.next if self.solved else self.give_up)()

    def _keep_working_in_view(self, least: int, most: int) -> None:
        self._scroll.setValue(most if self.solved else least)

    def resizeEvent(self, event: QResizeEvent) -> None:
        # With the window to itself, it has room for larger type.
        size = max(painting.em(self), min(self.width() // _WIDE, self.height() // _TALL))
        self._sheet.setFont(theme.font(size))
        self._sheet.setMaximumWidth(round(1.1 * _WIDE * size))
        self.curve.setFixedHeight(_CURVE * size)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        pressed = event.type() == QEvent.Type.KeyPress
        if pressed and isinstance(event, QKeyEvent) and event.key() in _ENTER:
            self.check()
            return True
        return False

    def pose(self, kind: Kind, number: int) -> None:
        self.number, self.exercise = number, exercise(kind, number)
        self.solved, self._marking = False, None
        self.answer.show_text("")
        self.counts.show_counts(None)
        self._press_option(None)
        self.restyle()
        self.focus_answer()

    def next(self) -> None:
        self._recent = [] if self._in_order else [*self._recent, self.exercise][-_RECENT:]
        kind = self.exercise.kind
        self.pose(kind, next_unlike(kind, self.number, self._recent))

    def focus_answer(self) -> None:
        typed = self.counts.cells[0] if self.exercise.kind is Kind.FILL else self.answer
        first = self.options[0] if self.exercise.options else typed
        first.setFocus(Qt.FocusReason.OtherFocusReason)

    def _type_number(self, text: str) -> None:
        number = parse_count(text, _("Exercise number"))
        if not 1 <= number <= MAX_NUMBER:
            raise InputError("Exercises are numbered from 1 to {most}.", most=MAX_NUMBER)
        self._in_order = True
        if number != self.number:
            self.pose(self.exercise.kind, number)

    def _keep_answer(self, text: str) -> None:
        self.answer.show_text(text, keep_typing=True)

    def check(self) -> None:
        if self.solved:
            return
        if self.exercise.kind is Kind.FILL:
            typed = [cell.text() for cell in self.counts.cells]
            self._mark(partial(marking.mark_counts, self.exercise, typed))
        else:
            self._keep_answer(self.answer.text())
            self._mark(partial(marking.mark_value, self.exercise, self.answer.text()))

    def _press_option(self, chosen: str | None) -> None:
        for option, each in zip(self.options, self.exercise.options, strict=False):
            option.setChecked(each == chosen)

    def _choose(self, index: int) -> None:
        self._press_option(self.exercise.options[index])
        self._mark(partial(marking.mark_choice, self.exercise, self.exercise.options[index]))

    def _mark(self, mark: Callable[[], marking.Marking]) -> None:
        """The marking is kept as a function, so that it can be said again in another language."""
        try:
            right = mark().right
        except InputError as error:
            self.verdict.show_text(explain(error), "danger")
        else:
            self._marking = mark
            self._record(right, solved=right)

    def give_up(self) -> None:
        self._marking = None
        self._press_option(self.exercise.choice)
        self._record(right=False, solved=True)

    def _record(self, right: bool, solved: bool) -> None:
        self._results.setdefault((self.exercise.kind, self.number), right)
        self.solved = self.solved or solved
        self.restyle()
        if solved:
            self.next_button.setFocus(Qt.FocusReason.TabFocusReason)

    def _explore(self) -> None:
        self.store.open(self.exercise.scenario)

    def _show_options(self) -> None:
        posed = self.exercise
        across = 2 if posed.kind is Kind.CHOOSE else len(self.options)
        for index, option in enumerate(self.options):
            self._grid.addWidget(option, *divmod(index, across))
            option.setVisible(index < len(posed.options))
        for option, each in zip(self.options, posed.options, strict=False):
            option.set_text(posing.option(posed, each))
        self._option_rows.setVisible(bool(posed.options))

    def restyle(self) -> None:
        posed, solved = self.exercise, self.solved
        self.kinds.set_value(posed.kind)
        self.number_field.show_text(str(self.number))
        self.story.set_text(posing.story(posed))
        self.question.set_text(posing.question(posed))
        self.counts.name_rows(posed.scenario)
        if solved or posed.kind is not Kind.FILL:
            self.counts.show_counts(posed.matrix)
        self.counts.setVisible(posed.kind in FIRST_KINDS)
        self.rates.show_table(posing.two_tests(posed) if posed.kind is Kind.TWO_TESTS else None)
        self.curve.exercise = posed
        self.curve.setVisible(bool(posed.curve))
        self.curve.catch_up()
        given_up = solved and self._marking is None
        self._answer_row.setVisible(not (posed.kind is Kind.FILL or posed.options or given_up))
        self.answer.setReadOnly(solved)
        self._show_options()
        self.check_button.setVisible(not (solved or posed.options))
        self.working_button.setVisible(not solved)
        self.explore_button.setVisible(solved)
        right, comment = self._marking() if self._marking else (True, "")
        self.verdict.show_text(comment, "accent" if right else "danger")
        self.working.show_text(working.reasoning(posed) if solved else "")
        calculations = working.calculations(posed) if solved else []
        for index, formula in enumerate(self.formulas):
            formula.setVisible(index < len(calculations))
            formula.set_steps(calculations[index] if index < len(calculations) else [])
        tried, good = len(self._results), sum(self._results.values())
        self.score.set_text(
            _("First try: {right} of {tried}", right=good, tried=tried) if tried else ""
        )
