"""A report for the terminal. Names come from files, and must not reach it as control codes."""

import textwrap
from collections.abc import Iterator

from metricsgui.io.reports.report import Report
from metricsgui.io.table_formats import numeric_columns, one_line
from metricsgui.text.blocks import Caption, Section, Table, text_of
from metricsgui.text.direction import bare

_WIDTH = 100


def render(report: Report) -> str:
    parts = []
    for section in report.sections():
        if blocks := list(_blocks(section)):
            title = one_line(section.title)
            parts += [f"{title}\n{'=' * _width(title)}", *blocks]
    return "\n\n".join(parts) + "\n"


def _blocks(section: Section) -> Iterator[str]:
    for block in section.blocks:
        match block:
            case str(text) | Caption(text):
                yield textwrap.fill(one_line(text), _WIDTH)
            case Table():
                yield "\n".join(_aligned(block))


def _aligned(table: Table) -> Iterator[str]:
    rows = [[one_line(text_of(entry)) for entry in row] for row in (table.header, *table.rows)]
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    numeric = numeric_columns(table)
    for row in rows:
        yield "  ".join(map(_padded, row, widths, numeric)).rstrip()


def _padded(text: str, width: int, to_the_right: bool) -> str:
    padding = " " * (width - _width(text))
    return padding + text if to_the_right else text + padding


def _width(text: str) -> int:
    return len(bare(text))
