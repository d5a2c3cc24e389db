"""Which piece of work each scenario belongs to, and whether that work is saved.

Opening is a step of undo, so the window can travel between several documents. Each must keep its
own file, or Save would write an example over a study.
"""

from __future__ import annotations

import weakref
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from metricsgui.model import Scenario
from metricsgui.model.base.messages import Phrase
from metricsgui.model.layout import Layout
from metricsgui.text.language import _, say
from metricsgui.view.files.origin import Origin


class State(NamedTuple):
    """What a file or a recovery copy holds. It keeps no scores alive, and compares without them."""

    scenario: weakref.ref[Scenario]
    layout: Layout
    origin: Origin | None


class Work:
    """Unsaved, it outlives its place in undo: in memory, or if it has rows, in its recovery copy.

    `safe` work can be had again as it starts. `unique` work starts with what is nowhere else.
    """

    def __init__(
        self,
        scenario: Scenario,
        origin: Origin | None = None,
        safe: bool = False,
        unique: bool = False,
    ) -> None:
        self.state = State(weakref.ref(scenario), Layout(), origin)
        self.changed_at = datetime.now()
        self.modified = False  # turning a page or choosing a plot does not count
        self.missed = False  # worth keeping off screen too, unlike a mere look or play
        self._unique = unique
        self._title = scenario.source.title
        self._first = self.state.scenario
        self._kept = self._first if safe else None
        self._copied: State | None = None
        self._held: Scenario | None = None

    @staticmethod
    def opened(scenario: Scenario) -> Work:
        """Made-up numbers and a file can be had again. Other evidence, such as a paste, cannot."""
        source = scenario.source
        file = source.title and not isinstance(source.title, Phrase)
        if source.illustrative or file:
            return Work(scenario, safe=not _holds_typing(scenario))
        blank = scenario.counts_only and not source.title  # a matrix that waits to be typed in
        return Work(scenario, unique=not blank)

    @property
    def latest(self) -> Scenario | None:
        """None once it has left memory."""
        return self.state.scenario()

    @property
    def origin(self) -> Origin | None:
        return self.state.origin

    @property
    def path(self) -> Path | None:
        return self.origin.path if self.origin else None

    @property
    def name(self) -> str:
        return say(self.path.name if self.path else self._title) or _("Untitled")

    @property
    def is_copied(self) -> bool:
        return self._copied == self.state

    def reach(self, scenario: Scenario, layout: Layout) -> None:
        if scenario is not self.latest:
            self.changed_at = datetime.now()
        self.state = State(weakref.ref(scenario), layout, self.origin)
        self._title = scenario.source.title
        self._review()

    def saved(self, state: State, origin: Origin) -> None:
        self._kept, self.state = state.scenario, self.state._replace(origin=origin)
        self._review()

    def lose_file(self) -> None:
        self._kept = None
        self._review()

    def copied(self, state: State | None) -> None:
        """What its recovery copy now holds."""
        self._copied = state
        self._hold()

    def _review(self) -> None:
        self.modified = self._kept != self.state.scenario
        self.missed = self.modified and not self._is_casual()
        self._hold()

    def _is_casual(self) -> bool:
        latest = self.latest
        if latest is None or self.origin or self._unique or _holds_typing(latest):
            return False
        return latest is self._first() or _is_example(latest)

    def _hold(self) -> None:
        latest = self.latest
        disk_will_do = latest is not None and latest.holds_rows and self.is_copied
        self._held = latest if self.missed and not disk_will_do else None


def _holds_typing(scenario: Scenario) -> bool:
    return any(test.own for test in scenario.tests)


def _is_example(scenario: Scenario) -> bool:
    return scenario.source.illustrative or isinstance(scenario.source.title, Phrase)


class Works:
    def __init__(self, scenario: Scenario) -> None:
        self._owners: dict[int, tuple[weakref.ref[Scenario], Work]] = {}
        self.current = Work(scenario, safe=True)
        self._all = [self.current]  # the most recently shown last
        self.assign(scenario, self.current)

    def assign(self, scenario: Scenario, work: Work) -> None:
        key, owners = id(scenario), self._owners
        owners[key] = weakref.ref(scenario, lambda _: owners.pop(key, None)), work

    def follow(self, scenario: Scenario, layout: Layout) -> None:
        """After each change: a scenario that was never seen is an edit of the work on screen."""
        if id(scenario) not in self._owners:
            self.assign(scenario, self.current)
        work = self._owners[id(scenario)][1]
        if work is not self.current:
            others = (w for w in self._all if w is not work and (w.missed or w.latest))
            self._all = [*others, work]
            self.current = work
        work.reach(scenario, layout)

    def check_disk(self) -> None:
        """The document last on screen is unsaved work if its file no longer holds it."""
        work = next((w for w in self._all[::-1] if w.origin), None)
        if work and work.latest and work.origin and work.origin.news():
            work.lose_file()

    def unsaved(self) -> list[Work]:
        """The one on screen first."""
        return [w for w in self._all[::-1] if (w.modified if w is self.current else w.missed)]
