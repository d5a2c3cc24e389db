"""A lesson, once read: steps of one question and one answer, each over a scene."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from metricsgui.io.lessons.claims import Claim
from metricsgui.io.lessons.scene import Scene
from metricsgui.io.lessons.sentences import Sentence
from metricsgui.model.base.messages import Notice
from metricsgui.text.language import language


@dataclass(frozen=True)
class Step:
    title: str
    before: Scene  # while the class predicts
    after: Scene  # once the answer is out
    question: Sentence
    answer: Sentence
    claims: tuple[Claim, ...]
    doubts: tuple[Notice, ...]  # one for each claim that does not hold
    guess: str | None = None  # the number that a typed prediction is set against


@dataclass(frozen=True)
class Edition:
    """The lesson in one language."""

    title: str
    summary: str
    read_steps: Callable[[], tuple[Step, ...]]  # which works out every number that they quote

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        return self.read_steps()


@dataclass(frozen=True, eq=False)
class Lesson:
    """Its title, summary and steps are those of the language in force."""

    editions: Mapping[str, Edition]
    length: int  # in steps
    name: str = ""  # of a lesson of the course, under which progress is kept
    text: str = ""  # that it was read from
    path: Path | None = None  # of a teacher's own

    @property
    def title(self) -> str:
        return self.editions[language()].title

    @property
    def summary(self) -> str:
        return self.editions[language()].summary

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.editions[language()].steps
