"""Which piece of work each scenario belongs to, and whether that work is saved.

Opening is a step of undo, so the window can travel between several documents. Each must keep its
own file, or Save would write an example over a study.
"""

from __future__ import annotations

import weakref
from pathlib import Path

from metricsgui.model import Scenario
from metricsgui.model.base.messages import Phrase
from metricsgui.model.layout import Layout


class Work:
    """It holds real scores weakly: they may be huge, and undo decides how long they live."""

    def __init__(self, scenario: Scenario, path: Path | None = None, safe: bool = False) -> None:
        self.path = path
        self.layout = Layout()
        self.recovered = False
        self._held: Scenario | None = None
        self._first = self._latest = weakref.ref(scenario)
        self._kept: weakref.ref[Scenario] | None = self._first if safe else None

    @property
    def latest(self) -> Scenario | None:
        return self._latest()

    def reach(self, scenario: Scenario, layout: Layout) -> None:
        self._latest, self.layout = weakref.ref(scenario), layout
        # Unsaved typed counts are small, and must outlive their place in undo.
        self._held = scenario if self.missed and not scenario.holds_rows else None

    def saved(self, scenario: Scenario, path: Path) -> None:
        self._kept, self.path = weakref.ref(scenario), path
        self._held = self._held if self.modified else None

    @property
    def modified(self) -> bool:
        """Turning a page or choosing a plot does not count."""
        return self.latest is not None and (self._kept is None or self._kept() != self.latest)

    @property
    def missed(self) -> bool:
        """Whether to ask about it though it has left the screen: not after a mere look or play."""
        latest = self.latest
        if latest is None or not self.modified:
            return False
        casual = not _holds_typing(latest) and (latest is self._first() or _is_example(latest))
        return self.path is not None or self.recovered or not casual


def _holds_typing(scenario: Scenario) -> bool:
    title = scenario.source.title
    pasted = isinstance(title, Phrase) and title == "Clipboard"
    return pasted or any(test.own for test in scenario.tests)


def _is_example(scenario: Scenario) -> bool:
    return scenario.source.illustrative or isinstance(scenario.source.title, Phrase)


def can_be_reopened(scenario: Scenario) -> bool:
    """An example or a file, unlike what was typed or pasted."""
    return (bool(scenario.source.title) or _is_example(scenario)) and not _holds_typing(scenario)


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
            self._all = [*(w for w in self._all if w is not work and w.missed), work]
            self.current = work
        work.reach(scenario, layout)

    def unsaved(self) -> list[Work]:
        """The one on screen first."""
        return [w for w in self._all[::-1] if (w.modified if w is self.current else w.missed)]
