"""The product's own words, marked so that the text layer can translate them when shown."""

import re
from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

_SURROGATE = re.compile("[\ud800-\udfff]")


class Phrase(str):
    """English text of ours. A plain `str` is the user's text, and is never translated."""

    __slots__ = ()


class Notice(NamedTuple):
    """A sentence of ours with its `{placeholders}`' values, to be said in any language."""

    template: str
    values: Mapping[str, object] = MappingProxyType({})  # numbers and lists: see text/blanks.py
    treatment: bool = False  # it records something done to the data, so the methods repeat it


class InputError(ValueError):
    """Input that cannot be used. `str()` is English; `text.language.explain` translates it."""

    def __init__(self, template: str, **values: object) -> None:
        super().__init__(template.format(**values))
        self.template = template
        self.values = values


def well_formed(text: str) -> str:
    """With � for each byte that was not text, as a file's name or an argument may have."""
    return _SURROGATE.sub("\ufffd", text)
