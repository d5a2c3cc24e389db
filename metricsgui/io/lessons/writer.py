"""Writes a draft as the text that the reader reads."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from metricsgui.io.lessons.draft import UNWRITTEN, WORDS, Draft, DraftStep, Key, Part, State
from metricsgui.io.lessons.entries import MAX_STEPS, one_line
from metricsgui.io.lessons.scene import Scene
from metricsgui.io.lessons.settings import BLANK, EVIDENCE, SETTINGS
from metricsgui.text.language import LANGUAGES, speaking

_MARKING = Key("guess"), Key("check")


def write(draft: Draft) -> str:
    lines = [*draft.heading.comments, *_words(draft.heading, "title")]
    scenes = (BLANK,) * len(LANGUAGES)
    for index, step in enumerate(draft.steps):
        text, scenes = _step(step, scenes, first=index == 0)
        lines.append(text)
    return "\n".join(lines) + "\n"


@lru_cache(maxsize=2 * MAX_STEPS)  # the editor writes every step at each change
def _step(
    step: DraftStep, earlier: tuple[Scene, ...], first: bool
) -> tuple[str, tuple[Scene, ...]]:
    """Its text, and the scene that it leaves in each language."""
    scenes = dict(zip(LANGUAGES, earlier, strict=True))
    lines = ["", "[step]", *step.comments]
    lines += _settings(scenes, step.before, step.lines, then=False, first=first)
    if step.after != step.before or any(key.then for key in step.lines):
        lines += _settings(scenes, step.after, step.lines, then=True, first=False)
    lines += _words(step, "ask", "reveal")
    lines += [_line(key, step.lines[key]) for key in _MARKING if key in step.lines]
    return "\n".join(lines), tuple(scenes.values())


def _line(key: Key, value: str) -> str:
    name = f"{key.name}.{key.language}" if key.language else key.name
    return f"{'then ' * key.then}{name}: {one_line(value)}"


def _words(part: Part, *needed: str) -> Iterator[str]:
    for name in WORDS:
        words = part.words(name) or ({"": UNWRITTEN} if name in needed else {})
        yield from (_line(Key(name, code), words[code]) for code in sorted(words))


def _settings(
    scenes: dict[str, Scene], wanted: State, own: Mapping[Key, str], then: bool, first: bool
) -> Iterator[str]:
    """The step's own lines, and any more that it takes to get there from `scenes`, which follow."""
    for name in SETTINGS:
        values = {}
        for code in scenes:
            with speaking(code):
                line = own.get(Key(name, then=then))
                values[code] = _value(name, scenes[code], wanted[code], line, first)
        if not any(values.values()):
            continue
        # A line in one language would be read in the other too.
        texts = {code: value or wanted[code][name] or "" for code, value in values.items()}
        for code, text in texts.items():
            scenes[code] = SETTINGS[name].apply(scenes[code], text)
        distinct = set(texts.values())
        for code, text in texts.items() if len(distinct) > 1 else [("", *distinct)]:
            yield _line(Key(name, code, then), text)


def _value(
    name: str, scene: Scene, wanted: Mapping[str, str | None], own: str | None, first: bool
) -> str | None:
    setting, target = SETTINGS[name], wanted[name]
    if target is None:
        return own
    if own:
        return own if setting.written(setting.apply(scene, own)) == target else target
    # Only new evidence takes a source away.
    afresh = first or (wanted["source"] is None and not scene.scenario.source.illustrative)
    return target if setting.written(scene) != target or (afresh and name in EVIDENCE) else None
