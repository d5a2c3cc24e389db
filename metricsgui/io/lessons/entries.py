"""From a lesson's text to `key: value` entries, grouped by step."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from metricsgui.model import InputError
from metricsgui.text.language import LANGUAGES, explain
from metricsgui.text.parsing import one_of

MAX_STEPS = 100
MAX_VALUE = 8000
_SPACES = re.compile(r"[^\S\u00a0]{2,}|[^\S \u00a0]")  # all but a lone space and a no-break one
_KEY = re.compile(r"(then )?([^.]+)(?:\.(.*))?")


@dataclass(frozen=True)
class Entry:
    line: int = field(compare=False)
    key: str
    value: str
    language: str = ""  # empty: for every language
    then: bool = False  # it takes effect with the answer


@dataclass(frozen=True)
class Block:
    """Equal to one that says the same elsewhere in a file."""

    line: int = field(compare=False)
    entries: list[Entry]
    comments: list[str]

    def __hash__(self) -> int:
        return hash(tuple(self.entries))

    def pick(self, key: str, language: str, then: bool = False) -> Entry | None:
        """In that language, else in no particular one, else in whichever there is."""
        found = {e.language: e for e in self.entries if (e.key, e.then) == (key, then)}
        return found.get(language) or found.get("") or next(iter(found.values()), None)


@contextmanager
def at_line(line: int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError("Line {line}: {problem}", line=line, problem=explain(error)) from None


def short(text: str, most: int) -> str:
    if len(text) > most:
        raise InputError("This is too long: at most {most} characters.", most=most)
    return text


def one_line(text: str) -> str:
    return _SPACES.sub(" ", text).strip()


def split(text: str) -> list[Block]:
    """The heading, and then each step."""
    blocks = [Block(1, [], [])]
    for number, raw in enumerate(re.split(r"\r\n|\r|\n", text), 1):
        line, entries = one_line(raw), blocks[-1].entries
        if line.startswith("#"):
            blocks[-1].comments.append(line)
        if not line or line.startswith("#"):
            continue
        with at_line(number):
            if line.lower() == "[step]":
                if len(blocks) > MAX_STEPS:
                    raise InputError("A lesson can have at most {most} steps.", most=MAX_STEPS)
                blocks.append(Block(number, [], []))
                continue
            if raw[0].isspace() and entries:
                entries[-1] = replace(entries[-1], value=f"{entries[-1].value} {line}".strip())
            else:
                entries.append(_entry(number, line))
            short(entries[-1].value, MAX_VALUE)
    return blocks


def _entry(number: int, line: str) -> Entry:
    name, colon, value = line.partition(":")
    match = _KEY.fullmatch(name.strip().lower())
    if not colon or not match:
        raise InputError(
            "Write “name: value” or “[step]”. Indent a line to continue the one above."
        )
    then, key, language = match.groups()
    language = "" if language is None else one_of(language, LANGUAGES)
    return Entry(number, key, value.strip(), language, bool(then))
