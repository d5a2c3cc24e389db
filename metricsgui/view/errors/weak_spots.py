"""The panel that finds weak spots. Once asked, it searches again whenever the calls change."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QMenu

from metricsgui.model import InputError, Scenario
from metricsgui.model.base.messages import Phrase
from metricsgui.model.errors import columns
from metricsgui.model.errors.cell_rows import has_rows
from metricsgui.model.errors.weak_spots import Search, search
from metricsgui.model.evidence.subset import Subset
from metricsgui.model.scenario import MAX_SEARCH_COLUMNS
from metricsgui.text.blocks import Table
from metricsgui.text.language import _, explain
from metricsgui.text.studies import weak_spots as words
from metricsgui.view.panel import Panel
from metricsgui.view.state.jobs import Job
from metricsgui.view.state.store import Store
from metricsgui.view.style.wording import add_choice
from metricsgui.view.widgets.buttons import Button, Look, copy_or_save
from metricsgui.view.widgets.labels import Paragraph, fine_print
from metricsgui.view.widgets.layouts import column, holder, row
from metricsgui.view.widgets.room import Room
from metricsgui.view.widgets.table import TableView

_REST_MS = 300
_INVITATION = Phrase(
    "Search the other columns, and pairs of them, for slices where the test is really worse. "
    "The search allows for the number of slices that it tries, and a different prevalence alone "
    "does not make a weak spot."
)


class WeakSpots(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.found: Search | None = None
        self._sought: object = None  # what `found` is of, or soon will be
        self._shown: object = None
        self._problem: InputError | None = None
        self._job: Job | None = None
        self._rest = QTimer(self, singleShot=True)
        self._rest.timeout.connect(self._search)
        self.start = Button(Phrase("Find weak spots"), self._start, Look.PRIMARY)
        self.columns = Button(Phrase("Columns"), look=Look.LINK, menu=self._fill_columns_menu)
        self.table = TableView(words.TITLE)
        self.table.row_chosen.connect(self._view)
        self.export = copy_or_save(self.table.fill_menu)
        stop = partial(store.answer, weak_spots=False, search_columns=())
        self.stop = Button("", stop, Look.LINK)
        self.verdict = Paragraph()
        self.scope = fine_print()
        self._list = Room(column(self.table), 8)
        self._spring = holder(column(None))
        tools = row(self.start, self.columns, None, self.export, 4, self.stop)
        self.setLayout(column(self.verdict, tools, (self._list, 1), self.scope, (self._spring, 1)))

    def refresh(self) -> None:
        scenario = self.store.scenario
        sought = _question(scenario)
        if sought != self._sought:
            self._forget()
            self._sought = sought
            if sought:
                self._rest.start(_REST_MS if self.store.gesture else 0)
        self._show()

    def _forget(self) -> None:
        self._rest.stop()
        if self._job:
            self._job.cancel()
        self.found = self._problem = self._job = self._sought = None

    def hideEvent(self, event: QHideEvent) -> None:
        if self._rest.isActive():  # a search under way may finish, but none starts unseen
            self._forget()
            self._stale = True

    def _start(self) -> None:
        scenario = self.store.scenario
        self._forget()
        self.columns.setFocus()  # the button is about to go
        self.store.answer(weak_spots=True, search_columns=self._named(scenario))
        self.refresh()

    def _offered(self) -> tuple[str, ...]:
        rows = self.store.scenario.test.rows
        return columns.on_offer(rows.dataset) if rows else ()

    def _named(self, scenario: Scenario) -> tuple[str, ...]:
        """Of too many columns the first, which the panel then says."""
        offered = self._offered()
        named = tuple(name for name in scenario.search_columns if name in offered)
        return named or (offered[:MAX_SEARCH_COLUMNS] if len(offered) > MAX_SEARCH_COLUMNS else ())

    def _search(self) -> None:
        def done(found: Search) -> None:
            self.found, self._job = found, None
            self._show()

        def failed(error: InputError) -> None:
            self._problem, self._job = error, None
            self._show()

        scenario = self.store.scenario
        work = partial(search, scenario.test, scenario.search_columns)
        label = _("Looking for weak spots…")
        self._job = self.store.jobs.run(work, done, failed, label, abandoned=self._give_up)

    def _give_up(self) -> None:
        self._forget()
        self.store.answer(weak_spots=False)

    def _show(self) -> None:
        scenario, found, problem = self.store.scenario, self.found, self._problem
        possible, on = has_rows(scenario.test), bool(self._sought)
        shown = found, problem, possible, on, self.store.style_count
        if shown == self._shown:
            return
        self._shown = shown
        listed = bool(found and found.spots)
        if problem:
            self.verdict.set_text(explain(problem), "danger")
        elif not possible:
            self.verdict.set_text(
                _("These counts are typed or modelled, so they have no rows."), "ink"
            )
        else:
            waiting = _("Looking for weak spots…") if on else _INVITATION
            self.verdict.set_text(words.verdict(found) if found else waiting, "ink")
        hint = _("Click a slice to make the whole window describe it.") if listed else ""
        self.scope.show_text(
            f"{hint} {words.scope(found, self.store.analysis)}".strip() if found else ""
        )
        self.table.set_table(words.table(found) if found else Table((), ()))
        self.start.setVisible(possible and (not on or problem is not None))
        self.columns.setVisible(possible)
        self.stop.set_text(Phrase("Clear the results") if found else Phrase("Stop searching"))
        self.stop.setVisible(scenario.weak_spots)
        self._spring.setVisible(not listed)
        for widget in (self.export, self._list):
            widget.setVisible(listed)

    def _fill_columns_menu(self, menu: QMenu) -> None:
        offered = self._offered()
        ticked = self._named(self.store.scenario) or offered
        for name in offered:
            after = tuple(each for each in offered if (each in ticked) != (each == name))
            choose = partial(self.store.answer, search_columns=() if after == offered else after)
            add_choice(menu, name[:60], name in ticked, choose)
            menu.actions()[-1].setEnabled(0 < len(after) <= MAX_SEARCH_COLUMNS)

    def _view(self, index: int) -> None:
        """A second click shows all the rows again."""
        found, now = self.found, self.store.scenario.test.view
        assert found
        parts = found.spots[index].parts
        name = words.name(found, parts)

        def change(scenario: Scenario) -> Scenario:
            if now and now.name == name:
                return scenario.viewing(None)
            return scenario.viewing(Subset(name, found.rows.where(found.members(parts))))

        self.store.edit_slowly(change)


def _question(scenario: Scenario) -> object:
    """All that the search's result depends on. None if there is to be no search."""
    if not (scenario.weak_spots and has_rows(scenario.test)):
        return None
    test = scenario.test.within(None)
    table = test.table
    calls = (table.rows, id(table.predicted)) if table else (test.binary, test.cut)
    return calls, scenario.search_columns
