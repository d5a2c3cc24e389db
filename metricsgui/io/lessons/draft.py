"""A lesson being edited. Each step knows its own scenes, so that steps can be moved or deleted."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self, TypeAlias

from metricsgui.io.lessons.entries import Block, one_line, split
from metricsgui.io.lessons.lesson import Lesson
from metricsgui.io.lessons.scene import Scene
from metricsgui.io.lessons.settings import SETTINGS, STAGING, WORDED
from metricsgui.model.base.messages import well_formed
from metricsgui.text.language import LANGUAGES, language, speaking

UNWRITTEN = "…"  # stands for words that a lesson needs and does not have yet
WORDS = ("title", "summary", "ask", "reveal")
_CARRIED = SETTINGS.keys() - {*STAGING, "point"}

State: TypeAlias = Mapping[str, Mapping[str, str | None]]  # by language, each setting's value


class Key(NamedTuple):
    name: str
    language: str = ""
    then: bool = False


def state_of(scenes: Mapping[str, Scene]) -> State:
    """From the scene in each language."""
    state = {}
    for code, scene in scenes.items():
        with speaking(code):
            state[code] = {name: setting.written(scene) for name, setting in SETTINGS.items()}
    return state


@dataclass(frozen=True)
class Part:
    """The heading, or a step."""

    lines: Mapping[Key, str] = field(default_factory=dict)
    comments: tuple[str, ...] = ()

    def with_lines(self, lines: Mapping[Key, str]) -> Self:
        """An empty value removes its line."""
        tidy = {key: one_line(well_formed(value)) for key, value in lines.items()}
        return replace(self, lines={key: v for key, v in {**self.lines, **tidy}.items() if v})

    def words(self, name: str) -> dict[str, str]:
        """By language."""
        return {key.language: value for key, value in self.lines.items() if key.name == name}

    def words_in(self, name: str, code: str) -> str:
        """In that language, or else in whichever they have been written."""
        words = self.words(name)
        return words.get(code) or next(iter(words.values()), "")


@dataclass(frozen=True)
class DraftStep(Part):
    before: State = field(default_factory=dict)
    after: State = field(default_factory=dict)

    def __hash__(self) -> int:
        return hash(frozenset(self.lines.items()))

    def with_state(self, state: State, then: bool) -> DraftStep:
        """An answer that kept its question's scene follows it."""
        before = self.before if then else state
        after = state if then or self.after == self.before else self.after
        moments = {False: before != self.before, True: after != self.after}
        outdated = [key for key in self.lines if moments[key.then] and key.name in _CARRIED]
        return replace(self, before=before, after=after).with_lines(dict.fromkeys(outdated, ""))


@dataclass(frozen=True)
class Draft:
    heading: Part = field(default_factory=Part)
    steps: tuple[DraftStep, ...] = ()

    @staticmethod
    def of(lesson: Lesson) -> Draft:
        editions, blocks = lesson.editions, split(lesson.text)
        steps = []
        for index, block in enumerate(blocks[1:]):
            step = {code: edition.steps[index] for code, edition in editions.items()}
            before = state_of({code: each.before for code, each in step.items()})
            after = state_of({code: each.after for code, each in step.items()})
            steps.append(DraftStep(_lines(block), tuple(block.comments), before, after))
        return Draft(Part(_lines(blocks[0]), tuple(blocks[0].comments)), tuple(steps))

    def spliced(self, start: int, stop: int, *steps: DraftStep) -> Draft:
        return replace(self, steps=(*self.steps[:start], *steps, *self.steps[stop:]))

    def moved(self, index: int, to: int) -> Draft:
        return self.spliced(index, index + 1).spliced(to, to, self.steps[index])

    def translated(self, state: State) -> State:
        """Names that the lesson already uses in this language keep their translations."""
        here, found = language(), {code: dict(values) for code, values in state.items()}
        for known in (each for step in self.steps for each in (step.before, step.after)):
            for name in WORDED:
                if known[here][name] == state[here][name]:
                    for code in found:
                        found[code][name] = known[code][name]
        return found


def _lines(block: Block) -> dict[Key, str]:
    lines: dict[Key, str] = {}
    for entry in block.entries:
        key = Key(entry.key, entry.language, entry.then)
        if entry.key in WORDS and not entry.language:
            # Words for every language are one language's, so that another can be added.
            taken = {other.language for other in block.entries if other.key == entry.key}
            free = [code for code in (language(), *LANGUAGES) if code not in taken]
            key = key._replace(language=free[0]) if free else key
        if entry.value != UNWRITTEN and entry.key not in WORDED:
            lines[key] = f"{lines[key]}; {entry.value}" if key in lines else entry.value
    return lines
