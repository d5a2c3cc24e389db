"""The controls that say what the table is, and what its columns are for."""

from collections.abc import Callable
from functools import partial
from typing import Any

from metricsgui.io.tables.building import build
from metricsgui.io.tables.spelling import labels
from metricsgui.model.base.messages import Phrase
from metricsgui.model.scenario import MAX_TESTS
from metricsgui.text import numbers
from metricsgui.text.language import _, say
from metricsgui.view.files.importing.control import CHOOSE, Control, Pick
from metricsgui.view.files.importing.draft import Draft
from metricsgui.view.widgets.choice import Choice
from metricsgui.view.widgets.labels import caption
from metricsgui.view.widgets.layouts import column, holder
from metricsgui.view.widgets.segments import Segments

NONE = Phrase("None")
_SHAPES = {
    "rows": Phrase("A matrix, with the truth in rows"),
    "columns": Phrase("A matrix, with the truth in columns"),
    None: Phrase("A list of cases"),
}
_DIRECTIONS = {False: Phrase("High scores"), True: Phrase("Low scores")}


def columns_or(blank: str) -> Callable[[Draft], dict[str | None, str]]:
    return lambda draft: {None: blank, **{name: name for name in draft.look.survey.table.names}}


class Sheet(Pick):
    def __init__(self) -> None:
        super().__init__("sheet", lambda draft: {s: s for s in draft.look.survey.table.sheets})

    def is_wanted(self, draft: Draft, more: bool) -> bool:
        return len(draft.look.survey.table.sheets) > 1

    def value_in(self, draft: Draft) -> object:
        return draft.request.sheet or draft.look.survey.table.sheet


class Shape(Pick):
    def __init__(self) -> None:
        super().__init__("truth_in", lambda _: _SHAPES, True, lambda d: d.look.could_be_matrix)

    def value_in(self, draft: Draft) -> object:
        grid = draft.look.proposal and draft.look.proposal.grid
        if draft.request.truth_in or not (draft.is_matrix and grid):
            return draft.request.truth_in
        return "rows" if grid.truth_in_rows else "columns"


class Calls(Control):
    """A list for each column of predicted classes, and with "More" a blank one to add another."""

    def __init__(self) -> None:
        super().__init__("predicted", usual=True)
        self.choices = [Choice({}, self.title) for _ in range(MAX_TESTS)]
        self._names: tuple[str, ...] = ()
        for place, choice in enumerate(self.choices):
            choice.chosen.connect(partial(self._choose, place))
        self.lay_out(*self.choices)

    def show_draft(self, draft: Draft, more: bool) -> None:
        self._names = names = draft.shown.predicted
        wanted = [*names, None] if more or not names else [*names]
        for place, choice in enumerate(self.choices):
            choice.setVisible(place < len(wanted))
            if place < len(wanted):
                blank = Phrase("Add another…") if place and wanted[place] is None else NONE
                choice.set_options(columns_or(blank)(draft))
                choice.set_value(wanted[place])

    def _choose(self, place: int, name: str | None) -> None:
        names = [*self._names[:place], name, *self._names[place + 1 :]]
        chosen = tuple(dict.fromkeys(filter(None, names)))
        if chosen != self._names:
            self.edited.emit({"predicted": chosen})


class Positive(Pick):
    def __init__(self) -> None:
        super().__init__("positive", self._classes, True, lambda _draft: True)
        self._known: dict[str | None, str] = {None: CHOOSE}

    def _classes(self, draft: Draft) -> dict[str | None, str]:
        """The last ones stay while the table is read again."""
        rows, scenario = draft.rows, draft.scenario
        if rows is None and draft.problem:
            self._known = {None: CHOOSE}
        elif rows and (scenario or draft.problem):
            usual = build.usual_positive(rows)
            self._known = {}
            if usual == build.ABSENT:
                self._known[None] = Phrase("None of these")
            elif usual is None or self.value_in(draft) is None:
                every = scenario and scenario.multiclass
                self._known[None] = Phrase("None: show all the classes") if every else CHOOSE
            for name, size in zip(rows.classes, rows.sizes, strict=True):
                self._known[name] = f"{say(name[:60])} ({numbers.count(size)})"
        return self._known

    def value_in(self, draft: Draft) -> object:
        rows, named = draft.rows, draft.shown.positive
        if rows is None:
            return named or self.choice.value()
        index = build.usual_positive(rows) if named is None else labels.find(named, rows.classes)
        return None if index is None or index == build.ABSENT else rows.classes[index]

    def show_draft(self, draft: Draft, more: bool) -> None:
        super().show_draft(draft, more)
        self.choice.setEnabled(draft.rows is not None)


class Directions(Control):
    """One for all the scores, or one each where they are different tests."""

    def __init__(self) -> None:
        super().__init__(
            "lower_scores", "lower_is_positive", usual=True, applies=lambda d: d.shown.scores
        )
        self.segments = [Segments(_DIRECTIONS, self.title) for _ in range(MAX_TESTS)]
        self._captions = [caption() for _ in self.segments]
        pairs = zip(self._captions, self.segments, strict=True)
        self._boxes = [holder(column(*pair, spacing=2)) for pair in pairs]
        self._scores: tuple[str, ...] = ()
        self._lower: set[str] = set()
        self._several_tests = self._apart = False
        for place, segments in enumerate(self.segments):
            segments.chosen.connect(partial(self._choose, place))
        self.lay_out(*self._boxes)
        self.caption.hide()

    def show_draft(self, draft: Draft, more: bool) -> None:
        request = draft.shown
        self._scores = scores = request.scores
        self._lower = set(scores if request.lower_is_positive else request.lower_scores)
        if draft.scenario:
            self._several_tests = len(draft.scenario.tests) > 1
        mixed = 0 < len(self._lower) < len(scores)
        self._apart = 1 < len(scores) <= MAX_TESTS and (self._several_tests or mixed or more)
        shown = scores if self._apart else scores[:1]
        for place, box in enumerate(self._boxes):
            box.setVisible(place < len(shown))
        for name, words, segments in zip(shown, self._captions, self.segments, strict=False):
            own = _("In “{column}”, positive is shown by", column=name)
            words.set_text(own if self._apart else self.title)
            segments.setAccessibleName(words.text())
            segments.set_value(name in self._lower)

    def _choose(self, place: int, lower: bool) -> None:
        changes: dict[str, Any] = {"lower_is_positive": lower, "lower_scores": ()}
        if self._apart:
            own = {self._scores[place]}
            low = self._lower | own if lower else self._lower - own
            names = tuple(name for name in self._scores if name in low)
            changes = {"lower_is_positive": False, "lower_scores": names}
        self.edited.emit(changes)
