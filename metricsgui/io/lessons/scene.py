"""What the window shows at one moment of a lesson."""

from dataclasses import dataclass
from functools import cached_property

from metricsgui.model import Analysis, InputError, Scenario, analyse
from metricsgui.model.layout import Layout
from metricsgui.model.teaching.facts import OF_ALL_CLASSES
from metricsgui.model.teaching.stage import Stage


@dataclass(frozen=True)
class Scene:
    scenario: Scenario
    layout: Layout
    target: str | None = None  # the object name of what is pointed at
    stage: Stage | None = None  # None: the whole window

    @cached_property
    def analysis(self) -> Analysis:
        return analyse(self.scenario)

    @property
    def plots(self) -> tuple[str, ...]:
        """Those that Explore shows."""
        slots, enlarged = self.layout.slots, self.layout.enlarged
        return slots if enlarged is None else (slots[enlarged],)

    def check_has(self, fact: str) -> None:
        if fact in OF_ALL_CLASSES and not self.scenario.multiclass:
            raise InputError("“{word}” needs a matrix of three or more classes.", word=fact)
