"""A report for the terminal."""

import textwrap
from collections.abc import Iterator

from metricsgui.io.reports.report import Report
from metricsgui.text.blocks import Number, Table, text_of

_WIDTH = 100


def render(report: Report) -> str:
    parts = []
    for section in report.sections():
        parts.append(f"{section.title}\n{'=' * len(section.title)}")
        for block in section.blocks:
            lines = textwrap.wrap(block, _WIDTH) if isinstance(block, str) else _aligned(block)
            parts.append("\n".join(lines))
    # Class names come from files, and must not reach the terminal as control codes.
    return (
        "".join(
            c if (c >= " " and not "\x7f" <= c <= "\x9f") or c == "\n" else " "
            for c in "\n\n".join(parts)
        )
        + "\n"
    )


def _aligned(table: Table) -> Iterator[str]:
    rows = [table.header, *table.rows]
    columns = list(zip(*rows, strict=True))
    widths = [max(len(text_of(entry)) for entry in column) for column in columns]
    sides = [">" if any(isinstance(e, Number) for e in column) else "<" for column in columns]
    for row in rows:
        cells = zip(row, sides, widths, strict=True)
        yield "  ".join(f"{text_of(entry):{side}{width}}" for entry, side, width in cells).rstrip()
