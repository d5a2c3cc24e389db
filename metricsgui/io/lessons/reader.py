"""Reads a lesson, and refuses a faulty one with its line."""

from dataclasses import replace
from functools import cache, lru_cache, partial
from pathlib import Path

from metricsgui.io.atomic import cause
from metricsgui.io.encoding import encoding_of
from metricsgui.io.lessons import SUFFIX
from metricsgui.io.lessons.claims import Claim
from metricsgui.io.lessons.entries import MAX_STEPS, Block, Entry, at_line, short, split
from metricsgui.io.lessons.lesson import Edition, Lesson, Step
from metricsgui.io.lessons.scene import Scene
from metricsgui.io.lessons.sentences import Scenes, Sentence
from metricsgui.io.lessons.settings import (
    BLANK,
    EVIDENCE,
    SETTINGS,
    STAGING,
    WORDED,
    with_matching_crowd,
)
from metricsgui.io.lessons.staging import completed, still_known, usual_stage
from metricsgui.model import InputError
from metricsgui.model.teaching.stage import Stage
from metricsgui.paths import RESOURCES
from metricsgui.text.language import LANGUAGES
from metricsgui.text.parsing import one_of

MAX_BYTES = 1_000_000
MAX_TITLE = 200
_MAX_CLAIMS = 30  # in one step

_HEADING_KEYS = ("title", "summary")
_STEP_KEYS = ("title", "ask", "reveal", "check", "guess", *SETTINGS)
_WORDED_KEYS = ("title", "summary", "ask", "reveal", *WORDED)


@cache
def shipped() -> tuple[Lesson, ...]:
    """The course, in order. A lesson's steps are read when it is first played."""
    paths = (RESOURCES / "lessons").glob(f"*{SUFFIX}")
    numbered = sorted((int(path.name.partition("-")[0]), path) for path in paths)
    return tuple(
        replace(_outline(path.read_text(encoding="utf-8")), name=path.stem) for _, path in numbered
    )


def read(path: Path) -> Lesson:
    return replace(parse(text_of(path)), path=path)


def text_of(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError("The lesson cannot be read: {cause}.", cause=cause(error)) from None
    if len(data) > MAX_BYTES:
        raise InputError("A lesson file can be at most {most} kB.", most=MAX_BYTES // 1000)
    encoding = encoding_of(data)
    if encoding is None:
        raise InputError("A lesson must be a plain text file.")
    return data.decode(encoding)


def parse(text: str) -> Lesson:
    lesson = _outline(text)
    for edition in lesson.editions.values():
        _ = edition.steps  # a fault in any of them is refused now
    return lesson


def _outline(text: str) -> Lesson:
    heading, *blocks = split(text)
    if not blocks:
        with at_line(text.rstrip().count("\n") + 1):
            raise InputError("The lesson has no steps. Begin each with a line that says “[step]”.")
    _check_keys(heading, _HEADING_KEYS)
    for block in blocks:
        _check_keys(block, _STEP_KEYS)
    with at_line(blocks[0].line):
        if not any(blocks[0].pick(key, "") for key in EVIDENCE):
            raise InputError("The first step needs a “matrix” or some “scores”.")
    editions = {code: _edition(heading, blocks, code) for code in LANGUAGES}
    return Lesson(editions, len(blocks), text=text)


def _check_keys(block: Block, known: tuple[str, ...]) -> None:
    seen: dict[tuple[str, str, bool], int] = {}
    for entry in block.entries:
        with at_line(entry.line):
            one_of(entry.key, known)
            if not entry.value:
                raise InputError("“{key}” has no value.", key=entry.key)
            if entry.then and entry.key not in SETTINGS:
                raise InputError(
                    "“then” goes before a setting, and not before “{key}”.", key=entry.key
                )
            if entry.language and entry.key not in _WORDED_KEYS:
                raise InputError("“{key}” is the same in every language.", key=entry.key)
            slot = EVIDENCE[0] if entry.key in EVIDENCE else entry.key
            first = seen.setdefault((slot, entry.language, entry.then), entry.line)
            if first != entry.line and entry.key != "check":
                raise InputError("Line {line} has already set this.", line=first)


def _edition(heading: Block, blocks: list[Block], language: str) -> Edition:
    title = _line_of(_needed(heading, "title", language))
    summary = _line_of(heading.pick("summary", language))
    return Edition(title, summary, partial(_steps, blocks, language))


def _steps(blocks: list[Block], language: str) -> tuple[Step, ...]:
    steps, scene = [], BLANK
    for block in blocks:
        steps.append(_step(block, scene, language))
        scene = steps[-1].after
    return tuple(steps)


def _needed(block: Block, key: str, language: str) -> Entry:
    with at_line(block.line):
        if entry := block.pick(key, language):
            return entry
        raise InputError("A line with “{key}:” is missing.", key=key)


def _line_of(entry: Entry | None) -> str:
    if entry is None:
        return ""
    with at_line(entry.line):
        return short(entry.value, MAX_TITLE)


def _scene(block: Block, scene: Scene, language: str, then: bool) -> Scene:
    keys = {entry.key for entry in block.entries}
    for key, setting in SETTINGS.items():
        if key in keys and (entry := block.pick(key, language, then)):
            with at_line(entry.line):
                scene = setting.apply(scene, entry.value)
    return scene


def _restaged(block: Block, scene: Scene, stage: Stage | None, then: bool) -> Scene:
    staging = replace(block, entries=[entry for entry in block.entries if entry.key in STAGING])
    return _scene(staging, replace(scene, stage=stage), "", then)


@lru_cache(maxsize=4 * MAX_STEPS)  # the editor reads every step at each change
def _step(block: Block, earlier: Scene, language: str) -> Step:
    before = _scene(block, replace(earlier, target=None, stage=Stage()), language, then=False)
    before = with_matching_crowd(before)
    after = _scene(block, before, language, then=True)
    after = after if after is before else with_matching_crowd(after)

    def sentence(key: str, bare: Scene) -> Sentence:
        entry = _needed(block, key, language)
        with at_line(entry.line):
            return Sentence(entry.value, Scenes(before, after, bare))

    question, answer = sentence("ask", before), sentence("reveal", after)
    if not block.pick("show", language):
        keys = {entry.key for entry in block.entries}
        if not any(scene.analysis.scenario.costs for scene in (before, after)):
            keys.discard("costs")  # `costs: none` only clears those of an earlier step
        usual = usual_stage(answer.names() + question.names(), keys)
        after = _restaged(block, after, _restaged(block, before, usual, False).stage, then=True)
        # A metric that only the answer names may be what the question asks for.
        asked = replace(usual, card=usual_stage(question.names(), keys).card)
        before = _restaged(block, before, asked, then=False)
    guess = None
    if guessed := block.pick("guess", language):
        with at_line(guessed.line):
            guess = Scenes(after, after, after).find(guessed.value)[1]
    given = (
        still_known(earlier, completed(before)).difference([guess]).union(question.names(of=before))
    )
    before, after = completed(before, given), completed(after)
    claims: list[Claim] = []
    doubts = []
    for entry in block.entries:
        for text in entry.value.split(";") if entry.key == "check" else ():
            with at_line(entry.line):
                if len(claims) == _MAX_CLAIMS:
                    raise InputError("A step can have at most {most} checks.", most=_MAX_CLAIMS)
                claims.append(Claim(text))
                doubts.append(claims[-1].doubt(Scenes(before, after, after), language))
    title = _line_of(block.pick("title", language))
    failed = tuple(filter(None, doubts))
    return Step(title, before, after, question, answer, tuple(claims), failed, guess)
