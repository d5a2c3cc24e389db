"""Tables and sections in no particular format: the window, reports and the clipboard show them."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias


class Number(NamedTuple):
    """A number: `text` is for reading, `value` for sorting and spreadsheets."""

    text: str
    value: float


Entry: TypeAlias = str | Number


class Table(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[Entry]]


class Section(NamedTuple):
    title: str
    blocks: Sequence[str | Table]  # a str is a paragraph of plain text


def text_of(entry: Entry) -> str:
    return entry.text if isinstance(entry, Number) else entry
