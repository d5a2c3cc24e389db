"""Keeping a name from reordering the words and numbers around it."""

import re
import unicodedata

_OPEN, _CLOSE = "\u2068", "\u2069"  # Unicode's first-strong isolate
_CONTROL = re.compile("[\u202a-\u202e\u2066-\u2069]")  # embeddings, overrides and isolates
_ISOLATE = re.compile("\u2068[^\u202a-\u202e\u2066-\u2069]*\u2069")
_PARAGRAPH = re.compile("[^\n\r\x1c-\x1e\x85\u2028\u2029]+")  # an isolate ends with its own
_BEYOND_LATIN = re.compile("[^\x00-\u058f]")
_RIGHT_TO_LEFT = ("R", "AL", "AN")


def contained(text: str) -> str:
    """Without direction controls, and isolated if it runs right to left.

    A sentence whose names are already contained comes back as it is.
    """
    if text.isascii() or not _has_direction(text):
        return text
    return _PARAGRAPH.sub(lambda paragraph: _contained(paragraph[0]), text)


def bare(text: str) -> str:
    """For text that stands alone as data: a field to edit, a cell, or a file's name."""
    return _CONTROL.sub("", text)


def _contained(paragraph: str) -> str:
    if not _has_direction(_ISOLATE.sub("", paragraph)):
        return paragraph
    paragraph = bare(paragraph)
    return f"{_OPEN}{paragraph}{_CLOSE}" if _has_direction(paragraph) else paragraph


def _has_direction(text: str) -> bool:
    return any(
        unicodedata.bidirectional(character) in _RIGHT_TO_LEFT or _CONTROL.match(character)
        for character in _BEYOND_LATIN.findall(text)
    )
