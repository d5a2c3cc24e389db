"""Values, tables and the tree of a report, in no particular format."""

from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple, TypeAlias

from metricsgui.text import numbers


class Number(NamedTuple):
    """A value with all that is known of it. `text` is for people, and no program looks inside."""

    text: str
    value: float  # nan when undefined; may be infinite
    id: str = ""  # a bare metric's id only under Metrics, so that a script finds just one
    interval: tuple[float, float] | None = None
    method: str = ""  # of the interval or the test, as the JSON names it
    no_interval: str = ""  # why a measured value has none
    modelled: bool = False
    reason: str = ""  # why it is not finite
    limit: float | None = None  # what an undefined value tends to
    upper_bound: bool = False
    exchange_rate: float | None = None  # false alarms for one miss, for a metric of the four cells
    note: str = ""
    marked: bool = False  # the text has a ≈ or a ≤, which must then follow it into a spreadsheet
    wordy: bool = False  # the text is more than one number, such as a value with its interval


def plain(value: float, id: str = "") -> Number:
    return Number(numbers.number(value), float(value), id)


def counted(value: float, id: str = "") -> Number:
    return Number(numbers.count(value), int(value), id)


class Gloss(str):
    """A cell that spells out what a `Number` beside it holds. The CSV has the number's fields."""

    __slots__ = ()


Entry: TypeAlias = str | Number


def is_gloss(row: Sequence[Entry]) -> bool:
    """Whether it only holds the intervals of the row above, from which no rule should part it."""
    return bool(row) and all(isinstance(entry, Gloss) for entry in row)


class Table(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[Entry]]

    def of_columns(self, columns: Sequence[int]) -> "Table":
        rows = [[row[column] for column in columns] for row in self.rows]
        return type(self)([self.header[column] for column in columns], rows)

    def in_parts(self, widths: Iterable[float], room: float) -> list["Table"]:
        """Each with the first column, and as many others as fit. `widths` are those others'."""
        parts, used = [[0]], 0.0
        for column, width in enumerate(widths, 1):
            if used and used + width > room:
                parts.append([0])
                used = 0
            parts[-1].append(column)
            used += width
        return [self.of_columns(part) for part in parts]


class WideTable(Table):
    """Kept in one piece on a page, in small type and with a line for each part of a value."""

    __slots__ = ()


class Code(NamedTuple):
    """To be typed just as it is."""

    text: str


class PageEnd(NamedTuple):
    """Where there are pages."""


class Space(NamedTuple):
    """Room to write in. It ends an exercise, which stays on one page from its caption on."""

    lines: int


class Caption(NamedTuple):
    """Of the table that follows it."""

    text: str


class FigureRow(NamedTuple):
    """Figures that stand side by side, in the formats that can draw."""

    ids: Sequence[str]


class Quoted(NamedTuple):
    """The numbers in the sentences before it, for the formats that list values."""

    numbers: Sequence[Number]
    row: str = ""
    column: str = ""
    heading: str = ""  # to list them under, in place of the section's title


# A str is a paragraph.
Block: TypeAlias = str | Caption | Table | FigureRow | Quoted | Code | PageEnd | Space


class Data(NamedTuple):
    """Where values stand in the JSON. Sections may share an object, but not a key in it.

    A `Number` takes a metric's form there. Its `value` or `interval` alone is a plain one.
    """

    keys: Mapping[str, object]


class Procedure(NamedTuple):
    """What a section did, in the past tense. The methods gather these, in order."""

    text: str
    opens: bool = False  # a new paragraph


class Finding(NamedTuple):
    """A section's answer or caution, in a sentence or two, for the first page."""

    text: str


class Aside(str):
    """A finding's paragraph. It is the first to give way on a crowded page."""

    __slots__ = ()


class Gathered(NamedTuple):
    """The place of all the sections' sentences of one kind."""

    kind: type[Procedure | Finding]


Node: TypeAlias = Block | Data | Procedure | Finding | Gathered


class Section(NamedTuple):
    title: str
    blocks: Sequence[Block]
    id: str = ""
    data: Mapping[str, object] = MappingProxyType({})


class Tree(NamedTuple):
    """A whole report, with every word already in its language."""

    title: str
    byline: str
    sections: Sequence[Section]
    language: str
    decimal_comma: bool
    modelled: str  # the word for it

    @property
    def figures(self) -> list[FigureRow]:
        blocks = (block for section in self.sections for block in section.blocks)
        return [block for block in blocks if isinstance(block, FigureRow)]


def text_of(entry: Entry) -> str:
    return entry.text if isinstance(entry, Number) else entry
