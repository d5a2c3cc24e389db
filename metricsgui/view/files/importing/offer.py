"""Offers to judge the open threshold on a table that looks like its validation cases."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from pathlib import Path

from metricsgui.io.tables import load
from metricsgui.io.tables.opening import formats
from metricsgui.io.tables.request import Request
from metricsgui.model import InputError, Scenario, Source
from metricsgui.model.base.messages import Phrase
from metricsgui.model.classifier import Classifier
from metricsgui.model.editing import holdout
from metricsgui.model.editing.recalibrating import with_recalibration
from metricsgui.text.language import _
from metricsgui.text.lists import dotted, listed
from metricsgui.view.files.importing import again
from metricsgui.view.files.importing.draft import Draft
from metricsgui.view.files.importing.words import without_options
from metricsgui.view.state.jobs import Progress
from metricsgui.view.state.store import prepared
from metricsgui.view.widgets.buttons import Button
from metricsgui.view.widgets.labels import Paragraph, fine_print
from metricsgui.view.widgets.layouts import Card, row

Start = Callable[[str, Callable[[Progress], Scenario]], object]  # a table's name, and its reading
_NOT_SAVED = Phrase("A document brings no filters, counts or weights. Set any here first.")


class Offer(Card):
    def __init__(
        self, fits: Callable[[], str], judge: Callable[[], object], saved: bool, unfit: str = ""
    ) -> None:
        """`fits` gives the name of that work, or nothing. It is `saved` if it is a document's.

        `unfit` stands in the offer's place while the table does not fit.
        """
        words = Paragraph(wash="accent_wash")
        button = Button(Phrase("Judge the open threshold on these cases"), judge)
        caveat = [fine_print(_NOT_SAVED)] if saved else []
        super().__init__(words, *caveat, row(button, None))
        self.words, self.button, self._fits = words, button, fits
        self._offered, self._unfit = (button, *caveat), unfit

    def refresh(self) -> None:
        name = self._fits()
        self.setVisible(bool(name or self._unfit))
        for each in self._offered:
            each.setVisible(bool(name))
        offer = _(
            "This table has the columns of “{name}”. If these are its validation cases, keep "
            "the threshold that was chosen there. Opened alone, they would choose their own.",
            name=name,
        )
        self.words.set_text(offer if name else self._unfit)


def offer_for(
    old: Scenario, draft: Draft, path: Path | None, start: Start, asked: bool = False
) -> Offer | None:
    """It shows while the draft has the columns in use. No path: the same workbook.

    If the user `asked` to judge on this table, it says why that cannot be.
    """
    recipe, rows = load.recipe_of(old), old.test.chooser.rows
    if not (rows and old.can_be_judged_elsewhere):
        return None
    if recipe is None:
        return _for_a_document(old, draft, path, start, asked) if path else None
    before = again.as_it_stands(old, recipe.request)

    def fits() -> str:
        table = draft.look.survey.table
        alike = {*recipe.with_a_role} <= {*table.names} and table.key != rows.dataset.key
        return _choosing_name(old, before.sheet) if alike and not before.choose_on else ""

    def judge() -> None:
        after = replace(before, judge_on=path, judge_sheet=draft.look.survey.table.sheet)

        def work(progress: Progress) -> Scenario:
            table = recipe.opening(after, progress)
            new = without_options(load.scenario_from(table, after, progress, recipe.opening))
            return prepared(again.carried(old, before, new, after))

        start(old.source.title, work)

    return Offer(fits, judge, saved=False)


def _for_a_document(old: Scenario, draft: Draft, path: Path, start: Start, asked: bool) -> Offer:
    """Its own table cannot be read again."""
    opening = partial(formats.open_table, path)

    def roles() -> Request | None:
        table = draft.look.survey.table
        return _saved_roles(old, replace(draft.request, sheet=table.sheet), table.names)

    def judge() -> None:
        request = roles()
        assert request

        def work(progress: Progress) -> Scenario:
            table = opening(request, progress)
            new = without_options(load.scenario_from(table, request, progress, opening))
            return prepared(_saved_and_judged(old, new, request, dotted(table.title, table.sheet)))

        start(path.name, work)

    if asked and draft.problem and (known := roles()):  # the user has answered that before
        draft.answer({name: getattr(known, name) for name in ("truth", "scores", "predicted")})
    tests = _as_read(old)
    # A pinned copy has no column of its own.
    own = [t.name for n, t in enumerate(tests) if not any(again.alike(t, e) for e in tests[:n])]
    needed = [old.source.noted("truth"), *own]
    unfit = _(
        "To judge the open threshold, a table needs the columns {names}. Opening this one "
        "starts other work.",
        names=listed(needed, len(needed)),
    )
    return Offer(
        lambda: _choosing_name(old) if roles() else "", judge, True, unfit if asked else ""
    )


def _as_read(scenario: Scenario) -> list[Classifier]:
    """The tests that came from the table's own columns."""
    return [test for test in scenario.tests if test.rows and not (test.own or test.source)]


def _saved_roles(scenario: Scenario, shown: Request, columns: Collection[str]) -> Request | None:
    """A document keeps no request, but its tests tell their columns. The rest is as `shown`.

    None unless those columns are all there. The roles are of the classes as first read.
    """
    if again.is_swapped(scenario):
        scenario = scenario.swapped
    tests = _as_read(scenario)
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


def _saved_and_judged(old: Scenario, new: Scenario, request: Request, name: str) -> Scenario:
    """The document's choosing cases, or all of them, beside a table read with `_saved_roles`."""
    first = with_recalibration(old.swapped if again.is_swapped(old) else old, None)
    apart = first.test.choosing
    first = replace(
        first,
        tests=tuple(test.chooser for test in first.tests),
        source=(apart.source or Source()) if apart else first.source,
    )
    if any(again.alike(first.test, test) for test in new.tests):
        raise InputError("The cases that judge a threshold must not be those that chose it.")
    both = holdout.judged_on(first, new, (_choosing_name(old), name))
    return again.carried(old, request, both, request)


def _choosing_name(scenario: Scenario, sheet: str | None = None) -> str:
    apart = scenario.test.choosing
    return apart.name if apart else sheet or scenario.source.title
