"""A lesson's sentences. Their `{placeholders}` only look up a name: nothing is evaluated."""

import re
from collections.abc import Callable, Container
from typing import NamedTuple

from metricsgui.io.lessons.entries import short
from metricsgui.io.lessons.scene import Scene
from metricsgui.model import METRICS, Analysis, InputError
from metricsgui.model.intervals import interval, is_slow
from metricsgui.model.metrics.names import own_name
from metricsgui.model.teaching import facts
from metricsgui.text import advice, numbers
from metricsgui.text.language import say
from metricsgui.text.parsing import one_of
from metricsgui.text.studies import intervals
from metricsgui.text.teaching import readouts

MAX_LENGTH = 500

_BRACKETS = re.compile(r"(\{\{|\}\}|\{[^{}]*\}|[{}])")
_STYLES: dict[str, Callable[[float], str]] = {
    "number": numbers.number,
    "percent": numbers.percent,
    "frequency": lambda share: (
        numbers.frequency(share) if 0 <= share <= 1 else numbers.number(share)
    ),
}
_INTERVAL = "interval"
_GAP = "_" * 8
_WORDS: dict[str, Callable[[Analysis], str]] = {
    "positive": lambda analysis: say(analysis.scenario.positive),
    "negative": lambda analysis: say(analysis.scenario.negative),
    "recommended": advice.title,
}


class Scenes(NamedTuple):
    """What a name can refer to: `before.ppv`, `after.ppv`, or a bare `ppv`."""

    before: Scene
    after: Scene
    bare: Scene

    def find(self, text: str, also: tuple[str, ...] = ()) -> tuple[Analysis, str]:
        moment, dot, name = text.strip().rpartition(".")
        scene = self.bare
        if dot:
            scene = self.before if one_of(moment, ("before", "after")) == "before" else self.after
        name = one_of(own_name(name), (*facts.NAMES, *also))
        scene.check_has(name)
        return scene.analysis, name


class _Quote(NamedTuple):
    analysis: Analysis
    name: str
    style: str

    def text(self) -> str:
        if self.name in _WORDS:
            return _WORDS[self.name](self.analysis)
        if self.style == _INTERVAL:
            return intervals.span(interval(self.analysis, self.name), facts.is_share(self.name))
        if self.style:
            return _STYLES[self.style](facts.value(self.analysis, self.name))
        return readouts.value(self.analysis, self.name)


def pieces_of(template: str) -> list[str]:
    """Plain words and placeholders by turns. A doubled curly bracket is a plain one."""
    pieces = [""]
    for index, part in enumerate(_BRACKETS.split(template)):
        if index % 2 == 0:
            pieces[-1] += part
        elif part in ("{{", "}}"):
            pieces[-1] += part[0]
        elif len(part) == 1:
            raise InputError("A curly bracket has no partner.")
        else:
            pieces += [part[1:-1], ""]
    return pieces


def escaped(words: str) -> str:
    return words.replace("{", "{{").replace("}", "}}")


class Sentence:
    """It quotes its own step's scenes, wherever the sliders have been taken since."""

    def __init__(self, template: str, scenes: Scenes) -> None:
        pieces = pieces_of(short(template, MAX_LENGTH))
        self.literals = pieces[::2]
        self._quotes = [_quote(piece, scenes) for piece in pieces[1::2]]

    def names(self, of: Scene | None = None) -> list[str]:
        """Those whose value it quotes; with a scene, only where that is the value there."""
        return [
            quote.name
            for quote in self._quotes
            if quote.style != _INTERVAL
            and (of is None or quote.text() == quote._replace(analysis=of.analysis).text())
        ]

    def numbers(self) -> list[tuple[str, str]]:
        """The name of each that it quotes, and how it is written."""
        return [(quote.name, quote.text()) for quote in self._quotes if quote.name not in _WORDS]

    def text(self, blanks: Container[object] = ()) -> str:
        """With numbers as the language in force writes them, or a gap for those among `blanks`."""
        written = ((quote.name, quote.text()) for quote in self._quotes)
        quoted = [*(_GAP if each in blanks else each[1] for each in written), ""]
        return "".join(
            literal + quote for literal, quote in zip(self.literals, quoted, strict=True)
        )


def _quote(placeholder: str, scenes: Scenes) -> _Quote:
    name, colon, style = placeholder.partition(":")
    style = one_of(style.strip(), (*_STYLES, _INTERVAL)) if colon else ""
    quote = _Quote(*scenes.find(name, tuple(_WORDS)), style)
    if style == _INTERVAL and (
        quote.name not in METRICS or is_slow(quote.name) or not quote.text()
    ):
        raise InputError("“{word}” has no interval here.", word=quote.name)
    return quote
