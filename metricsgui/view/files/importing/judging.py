"""Choosing on some cases and judging on others: the dialog's controls, and its offer."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Any

from metricsgui.io.tables.request import Request
from metricsgui.model import InputError, Scenario, Source
from metricsgui.model.base.messages import Phrase
from metricsgui.model.editing import holdout
from metricsgui.model.editing.recalibrating import with_recalibration
from metricsgui.text.language import _
from metricsgui.view.files.importing import again, entries
from metricsgui.view.files.importing.control import Pick
from metricsgui.view.files.importing.draft import Draft
from metricsgui.view.widgets.buttons import Button
from metricsgui.view.widgets.labels import Paragraph, fine_print
from metricsgui.view.widgets.layouts import Card, row

_NOT_SAVED = Phrase("A document brings no filters, counts or weights. Set any here first.")


class ChooseOn(entries.Filters):
    """One condition, which the next replaces."""

    def __init__(self) -> None:
        super().__init__("choose_on")

    def stored(self, entries: tuple[str, ...]) -> Any:
        return entries[-1] if entries else None


def _sheets(draft: Draft) -> dict[str | None, str]:
    table, given = draft.look.survey.table, draft.shown.judge_sheet
    # Those of another file are not known here.
    names = [] if draft.shown.judge_on else [s for s in table.sheets if s != table.sheet]
    return {None: Phrase("None"), **{name: name for name in (*names, given) if name}}


def judged_sheet() -> Pick:
    return Pick("judge_sheet", _sheets, applies=lambda draft: len(_sheets(draft)) > 1)


class Offer(Card):
    """For a table that looks like the validation cases of the work on screen."""

    def __init__(
        self, fits: Callable[[Draft], str], judge: Callable[[], object], saved: bool
    ) -> None:
        """`fits` gives the name of that work, or nothing. It is `saved` if it is a document's."""
        words = Paragraph(wash="accent_wash")
        button = Button(Phrase("Judge the open threshold on these cases"), judge)
        caveat = [fine_print(_NOT_SAVED)] if saved else []
        super().__init__(words, *caveat, row(button, None))
        self.words, self.button, self._fits = words, button, fits

    def show_draft(self, draft: Draft) -> None:
        name = self._fits(draft)
        self.setVisible(bool(name))
        self.words.set_text(
            _(
                "This table has the columns of “{name}”. If these are its validation cases, keep "
                "the threshold that was chosen there. Opened alone, they would choose their own.",
                name=name,
            )
        )


def saved_roles(scenario: Scenario, shown: Request, columns: Collection[str]) -> Request | None:
    """A document keeps no request, but its tests tell their columns. The rest is as `shown`.

    None unless those columns are all there. The roles are of the classes as first read.
    """
    if again.is_swapped(scenario):
        scenario = scenario.swapped
    tests = [test for test in scenario.tests if test.rows and not (test.own or test.source)]
    truth, found = scenario.source.noted("truth"), [t for t in tests if t.name in columns]
    scores = {test.name: test.scores for test in found if test.scores}
    if scenario.multiclass or truth not in columns or not scores:
        return None
    if not all(any(again.alike(test, each) for each in found) for test in tests):  # or a copy's
        return None
    return replace(
        shown,
        truth=truth,
        scores=tuple(scores),
        predicted=tuple(test.name for test in found if not test.scores),
        lower_scores=tuple(name for name, each in scores.items() if each.lower_is_positive),
        lower_is_positive=False,
        positive=None if isinstance(scenario.positive, Phrase) else scenario.positive,
        order=next((each.grades for each in scores.values() if each.grades), ()),
        choose_on=None,
        judge_on=None,
        judge_sheet=None,
    )


def saved_and_judged(old: Scenario, new: Scenario, request: Request, name: str) -> Scenario:
    """The document's choosing cases, or all of them, beside a table read with `saved_roles`."""
    first = with_recalibration(old.swapped if again.is_swapped(old) else old, None)
    apart = first.test.choosing
    first = replace(
        first,
        tests=tuple(test.chooser for test in first.tests),
        source=(apart.source or Source()) if apart else first.source,
    )
    if any(again.alike(first.test, test) for test in new.tests):
        raise InputError("The cases that judge a threshold must not be those that chose it.")
    both = holdout.judged_on(first, new, (choosing_name(old), name))
    return again.carried(old, request, both, request)


def choosing_name(scenario: Scenario, sheet: str | None = None) -> str:
    apart = scenario.test.choosing
    return apart.name if apart else sheet or scenario.source.title
