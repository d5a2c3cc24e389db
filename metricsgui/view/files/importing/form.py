"""The dialog's controls, in their order: one for each field of a `Request`."""

from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from metricsgui.io.tables.questions import Question
from metricsgui.io.tables.request import SCALES
from metricsgui.model.base.messages import Phrase
from metricsgui.view.files.importing import entries, judging, roles, words
from metricsgui.view.files.importing.control import CHOOSE, Control, Pick, Ticks, has_cases
from metricsgui.view.files.importing.draft import Draft
from metricsgui.view.files.importing.order import Order
from metricsgui.view.files.importing.roles import NONE, columns_or
from metricsgui.view.widgets import focus
from metricsgui.view.widgets.buttons import Button, Look
from metricsgui.view.widgets.layouts import column
from metricsgui.view.widgets.room import scroll_area_of

_FOUND = Phrase("As the table shows")
_SCALES = {name: words.SCALES[name] if name else _FOUND for name in (None, *SCALES)}
_MARKS = {None: _FOUND, "point": Phrase("A point: 0.5"), "comma": Phrase("A comma: 0,5")}
_UNREADABLE = {False: Phrase("Ask about them"), True: Phrase("Leave them out")}
_OTHERS = {False: Phrase("May be counts, weights or splits"), True: Phrase("Have no role")}
_MERGING = {None: _FOUND, True: Phrase("Are one class"), False: Phrase("Are different classes")}


class _Spelling(Pick):
    def __init__(self) -> None:
        super().__init__("merge_case", lambda _draft: _MERGING)
        self.fields = "merge_case", "keep_case"

    def is_wanted(self, draft: Draft, more: bool) -> bool:
        return bool(draft.rows and draft.rows.could_merge) or super().is_wanted(draft, more)

    def changes(self, value: Any) -> dict[str, Any]:
        return {"merge_case": value is True, "keep_case": value is False}

    def value_in(self, draft: Draft) -> object:
        return draft.shown.merging


def _usual() -> list[Control]:
    scores = Ticks("scores", usual=True)
    scores.caption.set_text(Phrase("Scores: one per test, model or class"))
    return [
        roles.Sheet(),
        roles.Shape(),
        Pick("truth", columns_or(CHOOSE), usual=True),
        scores,
        roles.Calls(),
        Pick("count", columns_or(Phrase("One each")), usual=True),
        roles.Positive(),
        roles.Directions(),
    ]


def _further() -> list[Control]:
    return [
        entries.Filters(),
        judging.ChooseOn(),
        judging.judged_sheet(),
        entries.SecondFile("judge_on", CHOOSE),
        entries.Ignored(),
        Order(),
        Pick("scale", lambda _draft: _SCALES, applies=lambda draft: draft.shown.scores),
        Pick("weight", columns_or(NONE)),
        Pick("models", columns_or(NONE)),
        entries.SecondFile(),
        Pick("on", columns_or(NONE), True, lambda draft: draft.shown.models or draft.shown.join),
        Pick("decimal", lambda _draft: _MARKS),
        Pick("skip_unreadable", lambda _draft: _UNREADABLE),
        _Spelling(),
        Pick("only_named", lambda _draft: _OTHERS),
        Ticks("unused"),
    ]


class Form(QWidget):
    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        usual, self._further = _usual(), _further()
        self._all = [*usual, *self._further]
        self.controls = {field: control for control in self._all for field in control.fields}
        self.more = Button(Phrase("More"), self._toggle, Look.LINK)
        self.expanded = False
        self.setLayout(column(*usual, self.more, *self._further, None))
        for control in self._all:
            control.hide()
            control.edited.connect(draft.edit)
        self._problem: object = None

    def _toggle(self) -> None:
        self.expanded = not self.expanded
        self.refresh()
        QTimer.singleShot(0, self, self._scroll_to_more)  # once the layout has grown

    def reach(self, field: str) -> None:
        """Scrolls to that control, and gives it the focus."""
        control, area = self.controls[field], scroll_area_of(self)
        focus.enter(control)
        if area:
            QTimer.singleShot(0, self, lambda: area.verticalScrollBar().setValue(control.y()))

    def _scroll_to_more(self) -> None:
        if area := scroll_area_of(self):
            area.verticalScrollBar().setValue(self.more.y() if self.expanded else 0)

    def refresh(self) -> None:
        draft, problem = self._draft, self._draft.problem
        if problem and problem is not self._problem and not isinstance(problem, Question):
            named = words.fields_named(problem)
            if any(named.intersection(control.fields) for control in self._further):
                self.expanded = True
        self._problem, more = problem, self.expanded
        self.more.set_text(Phrase("Less") if more else Phrase("More"))
        self.more.setVisible(has_cases(draft) or self.controls["order"].is_wanted(draft, True))
        for control in self._all:
            wanted = control.is_wanted(draft, more)
            if wanted:
                control.show_draft(draft, more)
            control.setVisible(wanted)
