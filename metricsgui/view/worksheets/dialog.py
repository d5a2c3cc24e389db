"""Homework and exams: what to ask, a look at the questions, and where to save them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QGridLayout, QSizePolicy, QWidget

from metricsgui.io.worksheets import paper
from metricsgui.model import InputError
from metricsgui.model.teaching import worksheet
from metricsgui.model.teaching.worksheet import Order
from metricsgui.text.language import _, explain, say
from metricsgui.text.parsing import parse_count
from metricsgui.text.teaching.exercises import choices, posing
from metricsgui.view.shell.toast import Toast
from metricsgui.view.state.jobs import LatestJob
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting
from metricsgui.view.widgets.buttons import Button, Look
from metricsgui.view.widgets.choice import Choice
from metricsgui.view.widgets.dialog import Dialog
from metricsgui.view.widgets.fields import Field
from metricsgui.view.widgets.labels import Label, Paragraph
from metricsgui.view.widgets.layouts import Card, column, row, scrolling, scrolling_when_short
from metricsgui.view.widgets.room import size_dialog
from metricsgui.view.worksheets import apart, files


class WorksheetDialog(Dialog):
    def __init__(
        self, window: QWidget, store: Store, order: Order, keep: Callable[[Order], object]
    ) -> None:
        """`keep` is given each order that can be filled."""
        super().__init__(window, _("Homework and exams"))
        self._window, self._store, self._keep = window, store, keep
        self._previewing = LatestJob(store.jobs)
        self._previewed: Order | None = None
        self.finished.connect(self._previewing.cancel)
        self.order: Order | None = None  # while the controls ask for something impossible
        self.topics = {key: QCheckBox(say(name)) for key, name in choices.TOPICS.items()}
        for key, box in self.topics.items():
            box.setChecked(key in order.topics)
            box.clicked.connect(self._read)
        self.level = Choice(choices.LEVELS, _("Level"))
        self.setting = Choice(choices.SETTINGS, _("Setting"))
        for choice, value in ((self.level, order.level), (self.setting, order.setting)):
            choice.set_value(value)
            choice.chosen.connect(self._read)
        self._names = {"count": _("Exercises"), "variants": _("Variants"), "seed": _("Seed")}
        self.numbers = {
            key: self._field(name, str(getattr(order, key))) for key, name in self._names.items()
        }
        self.title = self._field(_("Title"), order.title)
        self.title.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        self.title.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.preview, self.problem = Paragraph(scale=painting.SMALL), Paragraph()
        self.sheet = Button(
            _("Save the sheet and its key…"), partial(self._save, files.ON_PAPER), Look.PRIMARY
        )
        self.moodle = Button(_("Save for Moodle…"), partial(self._save, files.FOR_MOODLE))
        self._lay_out()
        self._read()
        size_dialog(self, 64, 36)

    def _field(self, name: str, text: str) -> Field:
        field = Field(name, lambda typed: field.show_text(typed, keep_typing=True), 5)
        field.show_text(text)
        field.textChanged.connect(self._read)
        return field

    def _lay_out(self) -> None:
        grid = QGridLayout()
        grid.setColumnStretch(2, 1)
        notes = (
            _("up to {most}", most=worksheet.MAX_COUNT),
            _("up to {most}, of equal difficulty", most=worksheet.MAX_VARIANTS),
            _("change it for other exercises"),
        )
        for line, ((key, field), note) in enumerate(zip(self.numbers.items(), notes, strict=True)):
            grid.addWidget(Label(self._names[key]), line, 0)
            grid.addWidget(field, line, 1)
            grid.addWidget(Label(note, tone="muted", scale=painting.SMALL), line, 2)
        controls = column(
            Label(_("Topics"), bold=True),
            column(*self.topics.values(), spacing=1),
            row((self.level, 1), (self.setting, 1)),
            grid,
            row(Label(_("Title")), self.title),
            None,
        )
        questions = Card(
            Label(_("The first variant"), bold=True),
            (scrolling(column(self.preview, None)), 1),
        )
        self.toast = Toast(questions, self._store)  # the window's own is behind the dialog
        self.setLayout(
            column(
                (row((Card((scrolling_when_short(controls), 1)), 1), (questions, 1)), 1),
                self.problem,
                row(None, Button(_("Close"), self.reject), self.moodle, self.sheet),
                margin=12,
            )
        )

    def _read(self, *_signalled: object) -> None:
        try:
            count, variants, seed = (
                parse_count(field.text(), self._names[key]) for key, field in self.numbers.items()
            )
            topics = tuple(key for key, box in self.topics.items() if box.isChecked())
            level, setting = self.level.value(), self.setting.value()
            order = Order(topics, level, setting, count, variants, seed, self.title.text())
        except InputError as error:
            self._offer(None, explain(error))
            self._previewing.cancel()
            self._previewed = None
            self.preview.set_text("")
            return
        self._offer(order, "")
        self._keep(order)
        self.title.setPlaceholderText(choices.title(replace(order, title="")))
        first = replace(order, variants=1, title="")
        if first != self._previewed:  # or each letter of the title would wait for a new search
            self._previewed = first
            self._previewing.run(lambda _progress: worksheet.variants(first), self._preview)

    def _offer(self, order: Order | None, problem: str) -> None:
        self.order = order
        self.problem.show_text(problem, "danger")
        for button in (self.sheet, self.moodle):
            button.setEnabled(order is not None)

    def _preview(self, variants: paper.Variants) -> None:
        lines = (
            f"{place}. {posing.story(each.exercise)} {posing.question(each.exercise)}"
            for place, each in enumerate(variants[0], 1)
        )
        self.preview.set_text("\n\n".join(lines))

    def _save(self, kinds: dict[str, str]) -> None:
        assert self.order
        apart.save(self._window, self._store, self.order, kinds)
