"""A report for spreadsheets and data frames: one value to a line, with all its digits."""

from collections.abc import Iterator

from metricsgui.io import table_formats
from metricsgui.io.reports.captions import captioned
from metricsgui.io.reports.report import Report
from metricsgui.model.intervals import Interval, interval
from metricsgui.text import metrics, numbers
from metricsgui.text.blocks import Entry, Figure, Section, Table, text_of
from metricsgui.text.language import _
from metricsgui.text.report import applicable

# The same in both languages, like the keys of the JSON.
COLUMNS = ("section", "table", "row", "column", "value", "low", "high", "method", "id", "text")

Line = dict[str, Entry]


def render(report: Report, decimal_comma: bool | None = None) -> bytes:
    """Unless told, the decimal mark and the separator are those of the language in force."""
    rows = [
        [{"section": section.title, **line}.get(column, "") for column in COLUMNS]
        for section in report.sections()
        for line in (_metric_lines(report) if section.title == _("Metrics") else _lines(section))
    ]
    if decimal_comma is None:
        decimal_comma = table_formats.language_uses_comma()
    return table_formats.as_csv(Table(COLUMNS, rows), decimal_comma)


def _lines(section: Section) -> Iterator[Line]:
    for caption, block in captioned(section):
        if isinstance(block, str):
            yield {"text": block}
            continue
        for name, *entries in block.rows:
            for title, entry in zip(block.header[1:], entries, strict=True):
                if text_of(entry):
                    yield {"table": caption, "row": name, "column": title, **_cell("value", entry)}


def _cell(column: str, entry: Entry) -> Line:
    """Words never enter a column of numbers."""
    return {column if table_formats.is_number(entry) else "text": entry}


def _metric_lines(report: Report) -> Iterator[Line]:
    """From the analysis, since the printed table has no ids and rounds its intervals."""
    analysis = report.analysis
    for metric_id in applicable(analysis):
        value, found = analysis[metric_id], interval(analysis, metric_id, report.resampled)
        line: Line = {"row": metrics.name(metric_id), "id": metric_id}
        line["text"] = metrics.reason(value) or (_("modelled") if value.modelled else "")
        ends = {"value": value.value}
        if isinstance(found, Interval):
            ends |= {"low": found.low, "high": found.high}
            line["method"] = found.method.value
        figures = {column: Figure(numbers.number(x), x) for column, x in ends.items()}
        yield line | {column: x for column, x in figures.items() if table_formats.is_number(x)}
