"""A report for spreadsheets and data frames: one value to a line, with all its digits."""

import math
from collections.abc import Iterator
from itertools import combinations

from metricsgui.io import table_formats
from metricsgui.io.reports.captions import captioned
from metricsgui.io.reports.report import Report
from metricsgui.model import Scores
from metricsgui.model.base.limits import Interval, Method
from metricsgui.model.evidence import delong
from metricsgui.model.intervals import interval
from metricsgui.text import metrics, numbers
from metricsgui.text.blocks import Entry, Number, Section, Table, text_of
from metricsgui.text.language import _, say
from metricsgui.text.report import applicable

# The same in both languages, like the keys of the JSON.
COLUMNS = ("section", "table", "row", "column", "value", "low", "high", "method", "id", "text")

Line = dict[str, Entry]


def render(report: Report, decimal_comma: bool | None = None) -> bytes:
    """Unless told, the decimal mark and the separator are those of the language in force."""
    lines = [
        {"section": section.title, **line}
        for section in report.sections()
        for line in (_metric_lines(report) if section.title == _("Metrics") else _lines(section))
    ]
    lines += _paired_lines(report)
    rows = [[line.get(column, "") for column in COLUMNS] for line in lines]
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
                    yield {"table": caption, "row": name, "column": title, **_cell(entry)}


def _cell(entry: Entry) -> Line:
    """Words and marks never enter a column of numbers."""
    if not table_formats.is_number(entry):
        return {"text": entry}
    return {**_numbers(value=entry.value), "text": _("modelled") if "≈" in entry.text else ""}


def _numbers(**values: float) -> Line:
    return {name: Number(numbers.number(x), x) for name, x in values.items() if math.isfinite(x)}


def _metric_lines(report: Report) -> Iterator[Line]:
    """From the analysis, since the printed table has no ids and rounds its intervals."""
    analysis = report.analysis
    for metric_id in applicable(analysis):
        value, found = analysis[metric_id], interval(analysis, metric_id, report.resampled)
        line: Line = {"row": metrics.name(metric_id), "id": metric_id}
        line["text"] = metrics.reason(value) or (_("modelled") if value.modelled else "")
        if isinstance(found, Interval):
            line |= {"method": found.method.value, **_numbers(low=found.low, high=found.high)}
        yield line | _numbers(value=value.value)


def _paired_lines(report: Report) -> Iterator[Line]:
    """DeLong's test of row minus column, which the printed report gives only in a sentence."""
    for a, b in combinations(report.analysis.scenario.tests, 2):
        if not (isinstance(a.evidence, Scores) and isinstance(b.evidence, Scores)):
            continue
        if found := delong.paired(a.evidence, b.evidence):
            pair: Line = {"section": "DeLong", "row": say(a.name), "column": say(b.name)}
            ends = _numbers(value=found.difference, low=found.low, high=found.high)
            yield pair | {"id": "roc_auc_difference", "method": Method.DELONG.value, **ends}
            yield pair | {"id": "z", **_numbers(value=found.z)}
            yield pair | {"id": "p", **_numbers(value=found.p)}
