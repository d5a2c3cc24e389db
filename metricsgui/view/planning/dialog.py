"""Asks what a study should estimate, and says how many it must recruit."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QGridLayout, QWidget

from metricsgui.model import Rates, Scenario
from metricsgui.model.base.messages import Phrase
from metricsgui.model.studies.planning import first_plan, size_of
from metricsgui.model.study_plan import TARGETS, StudyPlan
from metricsgui.text import metrics, numbers
from metricsgui.text.direction import bare
from metricsgui.text.language import _
from metricsgui.text.lists import joined
from metricsgui.text.parsing import parse_number, parse_share
from metricsgui.text.studies import planning
from metricsgui.view.panels.titled import Titled
from metricsgui.view.planning.plot import PlanPlot
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting
from metricsgui.view.widgets import focus
from metricsgui.view.widgets.buttons import Button, Look
from metricsgui.view.widgets.dialog import Dialog
from metricsgui.view.widgets.fields import Field, Problem
from metricsgui.view.widgets.labels import Label, Paragraph, fine_print
from metricsgui.view.widgets.layouts import GAP, Card, column, row, scrolling
from metricsgui.view.widgets.room import size_dialog
from metricsgui.view.widgets.table import ShortTable


def _parse(key: str, text: str) -> float | None:
    """A bare number is a percentage, except that a rate or a margin under 1 is a fraction."""
    if key in TARGETS and not text.strip():
        return None
    if key == "prevalence":  # as beside its slider
        return parse_share(text)
    fraction = text.strip()[:1] in "0.," and parse_number(text.strip().removesuffix("%")) < 1
    return parse_share(text, 1 if fraction else 100)


class PlanDialog(Dialog):
    """The open work changes only when the plan is kept."""

    def __init__(self, parent: QWidget, store: Store) -> None:
        super().__init__(parent, _("How many patients?"))
        self._store, scenario = store, store.scenario
        plan = scenario.plan or first_plan(store.analysis)
        self._draft = Store(Scenario.of(Rates(0.5, 0.5), plan=plan), self)
        names = {key: metrics.short_name(key) for key in TARGETS}
        names |= {"prevalence": _("Prevalence"), "margin": _("Margin of error, ±")}
        self.fields = {key: Field(name, partial(self._type, key)) for key, name in names.items()}
        self.problem = Problem(*self.fields.values())
        grid = QGridLayout()
        for place, (key, field) in enumerate(self.fields.items()):
            grid.addWidget(Label(names[key]), place, 0)
            grid.addWidget(field, place, 1)
        self.answer = Label(tone="accent", scale=1.35, bold=True)
        self.plot = PlanPlot(self._draft)
        self.table = ShortTable(_("What each metric needs"))
        self.sentence = Paragraph(wash="accent_wash")
        self.caution = fine_print()
        self.copy = Button(Phrase("Copy the sentence"), self._copy)
        self.keep = Button(Phrase("Keep it, for the report"), self._keep, Look.PRIMARY)
        self.drop = Button(Phrase("Take it out of the report"), partial(self._close, None))
        self._lay_out(grid)
        self.drop.setVisible(scenario.plan is not None)
        self._draft.changed.connect(self._refresh)
        self._refresh()
        self.fields["sensitivity"].setFocus(Qt.FocusReason.TabFocusReason)
        self.fields["sensitivity"].selectAll()

    def _lay_out(self, grid: QGridLayout) -> None:
        start = "" if self._store.scenario.plan else _("These start from the open test.")
        rest = _("Type what you expect in the study, and empty what it need not estimate.")
        hint = fine_print(joined(start, rest))
        asking = Card(self.answer, grid, self.problem, hint, None)
        asking.setFixedWidth(19 * painting.em(self))
        picture = Card((Titled(self.plot, planning.PLOT_TITLE, ems=13), 1))
        body = column(
            (row(asking, (picture, 1), spacing=GAP), 1),
            Card(self.sentence, self.table, self.caution),
            spacing=GAP,
        )
        buttons = row(self.copy, None, self.drop, Button(Phrase("Close"), self.reject), self.keep)
        self.setLayout(column((scrolling(body), 1), buttons, spacing=GAP, margin=12))
        size_dialog(self, 62, 45)

    @property
    def plan(self) -> StudyPlan:
        assert self._draft.scenario.plan
        return self._draft.scenario.plan

    def _type(self, key: str, text: str) -> None:
        self._draft.answer(plan=replace(self.plan, **{key: _parse(key, text)}))  # type: ignore[arg-type]

    def _refresh(self) -> None:
        plan, size = self.plan, size_of(self.plan)
        for key, field in self.fields.items():
            value = getattr(plan, key)
            field.show_text("" if value is None else planning.written(key, value))
        self.answer.set_text(_("{n} participants", n=numbers.count(size.cases)))
        self.sentence.set_text(planning.protocol(plan, size, self._store.scenario))
        self.table.set_table(planning.table(size))
        self.caution.set_text(planning.caution(size))

    def _all_typed(self) -> bool:
        focus.finish_typing()
        return not any(field.faulty for field in self.fields.values())

    def _copy(self) -> None:
        if self._all_typed():
            QApplication.clipboard().setText(bare(self.sentence.text()))
            self._store.tell(_("The sentence is on the clipboard."))

    def _keep(self) -> None:
        if self._all_typed():
            self._close(self.plan)

    def _close(self, plan: StudyPlan | None) -> None:
        self._store.answer(plan=plan)
        self.accept()
