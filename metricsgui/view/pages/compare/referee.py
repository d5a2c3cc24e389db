"""Tests the leads for every widget of a window, and keeps large data off the GUI thread."""

from __future__ import annotations

from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from metricsgui.model import Scenario
from metricsgui.model.analysis import analyse_each
from metricsgui.model.comparing.comparison import Comparison
from metricsgui.model.comparing.duels import Duel, duels
from metricsgui.model.comparing.ruling import Ruling, rule
from metricsgui.model.editing import roster
from metricsgui.view.state.jobs import Job
from metricsgui.view.state.store import Store

# Rows, over all the pairs, that the GUI thread may read: for the first time, and in a drag.
_QUICK_ROWS, _QUICK_AGAIN = 30_000, 600_000
_REST_MS = 25  # work that kept up with a drag would take the processor from it


class Settled(NamedTuple):
    scenario: Scenario
    comparison: Comparison
    ruling: Ruling


def _settled(scenario: Scenario, known: list[Duel], prepare: bool) -> Settled:
    analyses = analyse_each(scenario)
    comparison = Comparison(analyses, duels(scenario, known))
    for duel in comparison.leads.duels if prepare else ():
        duel.prepare()
    return Settled(scenario, comparison, rule(comparison, known))


def _evidence(scenario: Scenario) -> list[object]:
    return [test.binary for test in scenario.tests]


def _alike(old: Scenario, new: Scenario) -> bool:
    """The same tests, though their thresholds or typed counts may have changed."""
    if old.holds_rows:
        return _evidence(old) == _evidence(new)
    return len(old.tests) == len(new.tests) and old.source == new.source


class Referee(QObject):
    decided = Signal()  # what was pending, or stale, no longer is

    @staticmethod
    def of(store: Store) -> Referee:
        return store.findChild(Referee) or Referee(store)

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._store = store
        self._known: list[Duel] = []
        self._live: tuple[Scenario, Comparison] | None = None
        self._last: Settled | None = None
        self._wanted: Scenario | None = None
        self._rested: Scenario | None = None
        self._job: Job | None = None
        self._rest = QTimer(self, singleShot=True, interval=_REST_MS)
        self._rest.timeout.connect(self._settle)
        # The rest counts from the end of a step, or a slow one would pass for a pause.
        self._step_over = QTimer(self, singleShot=True, interval=0)
        self._step_over.timeout.connect(self._rest.start)
        store.changed.connect(self._let_go)

    def live(self, patient: bool = False) -> Comparison:
        """Of the open tests as they are now. A lone one meets itself at other thresholds.

        Unless `patient`, the pairs that would take long are pending.
        """
        scenario = self._store.scenario
        if self._live and self._live[0] is scenario and not patient:
            return self._live[1]
        analyses = self._store.analyses
        if len(analyses) == 1:
            several = roster.with_neighbours(analyses[0])
            analyses = analyse_each(several)
        found = duels(analyses[0].scenario, self._known, patient or self._is_quick())
        self._known = [duel for duel in found if not duel.pending]
        if len(self._known) < len(found):
            self._await_rest()
        self._live = scenario, Comparison(analyses, found)
        return self._live[1]

    def settled(self) -> tuple[Settled | None, bool]:
        """The latest verdicts on this evidence, and whether they are for this very scenario."""
        self._let_go()
        scenario = self._store.scenario
        if not (self._last and self._last.scenario is scenario):
            if self._store.gesture is None and self._is_quick():
                self._keep(_settled(scenario, self._at_hand(), prepare=False))
            else:
                self._await_rest()
        return self._last, bool(self._last and self._last.scenario is scenario)

    def at_rest(self) -> bool:
        """No slider is on the move. If one is, `decided` follows once it rests."""
        if self._store.gesture is None or self._rested is self._store.scenario:
            return True
        self._await_rest()
        return False

    def _is_quick(self) -> bool:
        scenario = self._store.scenario
        again = self._last and _evidence(self._last.scenario) == _evidence(scenario)
        rows = sum(duel.rows_to_read for duel in duels(scenario))
        return rows <= (_QUICK_AGAIN if again else _QUICK_ROWS)

    def _let_go(self) -> None:
        """Nothing of other evidence is shown, or kept in memory."""
        scenario = self._store.scenario
        if self._rested is not scenario:
            self._rested = None
        if self._live and _evidence(self._live[0]) != _evidence(scenario):
            self._live, self._known = None, []
        if self._last and not _alike(self._last.scenario, scenario):
            self._last, self._known = None, []

    def _await_rest(self) -> None:
        if self._wanted is not self._store.scenario:
            self._wanted = self._store.scenario
            self._rest.stop()
            self._step_over.start()

    def _settle(self) -> None:
        if self._job in self._store.jobs.running:
            self._rest.start()
            return
        scenario, known, self._wanted = self._store.scenario, self._at_hand(), None
        self._rested = scenario
        if len(scenario.tests) < 2:
            self.decided.emit()
        elif self._is_quick():
            self._announce(_settled(scenario, known, prepare=False))
        else:
            self._job = self._store.jobs.run(
                lambda _progress: _settled(scenario, known, prepare=True), self._announce
            )

    def _at_hand(self) -> list[Duel]:
        return [*self._known, *(self._last.ruling.comparison.leads.duels if self._last else ())]

    def _keep(self, found: Settled) -> None:
        self._last, self._known = found, list(found.comparison.leads.duels)

    def _announce(self, found: Settled) -> None:
        self._keep(found)
        if self._live and any(duel.pending for duel in self._live[1].leads.duels):
            self._live = None
        self._let_go()
        self.decided.emit()
