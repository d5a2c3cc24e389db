"""Putting grades or classes in order."""

from functools import partial

from metricsgui.io.tables.spelling import results
from metricsgui.model.base.messages import Phrase
from metricsgui.model.source import Reason
from metricsgui.view.files.importing.control import Control
from metricsgui.view.files.importing.draft import Draft
from metricsgui.view.files.importing.words import fields_named
from metricsgui.view.widgets.buttons import Button, Look
from metricsgui.view.widgets.choice import Choice
from metricsgui.view.widgets.lists import Arranger

_INCLUDE = Phrase("Include a label that was left out…")


def _orderable(draft: Draft) -> tuple[str, ...]:
    """Grades; or classes, if there are many or scores could be matched with them."""
    rows = draft.rows
    if draft.shown.order or rows is None:
        return draft.shown.order
    if rows.grades:
        return tuple(dict.fromkeys(name for grades in rows.grades.values() for name in grades))
    asked = draft.problem and "order" in fields_named(draft.problem)
    useful = len(rows.classes) > 2 or rows.vectors or asked or _set_aside(draft)
    return rows.classes if useful else ()


def _set_aside(draft: Draft) -> list[str]:
    """Words such as "indeterminate", which are left out until the order has a place for them."""
    request = draft.shown
    in_use = {request.truth, *request.scores, *request.predicted}
    lost = draft.rows.source.left_out if draft.rows else ()
    if not any(each.reason in (Reason.INVALID, Reason.INVALID_TRUTH) for each in lost):
        return []
    words = {word for c in draft.look.survey.columns if c.name in in_use for word in c.values}
    return sorted(filter(results.is_invalid, words.difference(request.order)))


class Order(Control):
    """A move counts at once, so Open never passes over an order that is in view."""

    def __init__(self) -> None:
        super().__init__("order", applies=_orderable)
        self.arranger = Arranger()
        self.arranger.moved.connect(self._use)
        self.arranger.arranged.connect(self._use)
        self.reset = Button(
            Phrase("Forget this order"), partial(self.edited.emit, {"order": ()}), Look.LINK
        )
        self.choice = Choice({}, _INCLUDE)
        self.choice.chosen.connect(self._include)
        self.lay_out(self.arranger, self.choice, self.reset)

    def _include(self, word: str | None) -> None:
        if word:
            self.edited.emit({"order": (*self.arranger.names(), word)})

    def _use(self) -> None:
        self.edited.emit({"order": self.arranger.names()})

    def show_draft(self, draft: Draft, more: bool) -> None:
        self.arranger.show_names(_orderable(draft))
        self.arranger.accept.setVisible(not draft.shown.order)
        words = _set_aside(draft)
        self.choice.set_options({None: _INCLUDE, **{word: word for word in words}})
        self.choice.setVisible(bool(words))
        self.reset.setVisible(bool(draft.shown.order))
