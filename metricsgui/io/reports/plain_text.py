"""A report for the terminal. Names come from files, and must not reach it as control codes."""

import textwrap
from collections.abc import Iterable, Iterator

from metricsgui import __version__
from metricsgui.io.reports.report import Report
from metricsgui.io.table_formats import numeric_columns, one_line
from metricsgui.text.blocks import Block, Caption, Code, Table, WideTable, text_of
from metricsgui.text.direction import bare
from metricsgui.text.language import _

_WIDTH = 100


def render(report: Report) -> str:
    made = _("Made with metricsgui {version}", version=__version__)
    parts = [f"{one_line(report.title)}\n{made}"]
    for section in report.sections():
        if blocks := list(paragraphs(section.blocks)):
            title = one_line(section.title)
            parts += [f"{title}\n{'=' * _width(title)}", *blocks]
    return "\n\n".join(parts) + "\n"


def paragraphs(blocks: Iterable[Block]) -> Iterator[str]:
    for block in blocks:
        match block:
            case str(text) | Caption(text):
                yield textwrap.fill(one_line(text), _WIDTH, break_on_hyphens=False)
            case Code(text):
                yield one_line(text)
            case WideTable(header, rows):  # a terminal has lines to spare, and no width
                titles, *turned = zip(header, *rows, strict=True)
                table = Table([text_of(each) for each in titles], turned)
                first, *others = _widths(_texts(table))
                for part in table.in_parts([each + 2 for each in others], _WIDTH - first):
                    yield "\n".join(_aligned(part))
            case Table():
                yield "\n".join(_aligned(block))


def _texts(table: Table) -> list[list[str]]:
    return [[one_line(text_of(entry)) for entry in row] for row in (table.header, *table.rows)]


def _widths(rows: list[list[str]]) -> list[int]:
    return [max(map(_width, column)) for column in zip(*rows, strict=True)]


def _aligned(table: Table) -> Iterator[str]:
    rows = _texts(table)
    widths = _widths(rows)
    numeric = numeric_columns(table)
    for row in rows:
        yield "  ".join(map(_padded, row, widths, numeric)).rstrip()


def _padded(text: str, width: int, to_the_right: bool) -> str:
    padding = " " * (width - _width(text))
    return padding + text if to_the_right else text + padding


def _width(text: str) -> int:
    return len(bare(text))
