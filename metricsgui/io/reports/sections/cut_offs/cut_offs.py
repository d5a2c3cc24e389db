"""Counts, rates and likelihood ratios at a score of thresholds along the ROC curve."""

from collections.abc import Iterator

from metricsgui.io.reports.subject import Subject
from metricsgui.model.studies.decisions import cut_offs
from metricsgui.text.blocks import Data, Node
from metricsgui.text.cut_offs import table
from metricsgui.text.studies import interval_tables

_COLUMNS = ("flagged", "tp", "fp", "sensitivity", "specificity", "lr_positive", "lr_negative")


def build(subject: Subject) -> Iterator[Node]:
    analysis = subject.analysis
    assert analysis.scores
    cuts = cut_offs(analysis.scores, table.OVERVIEW).tolist()
    columns = _COLUMNS if subject.printed else table.columns_of(analysis, "all")
    rows = [table.row(analysis, cut, columns, spans=True) for cut in cuts]
    if subject.printed:
        yield interval_tables.spans_beneath(table.table(analysis, columns, rows))
        yield " ".join(table.notes(analysis, columns, spans=True))
        return
    plain = ("threshold", *table.COUNTS)
    named = (zip(("threshold", *columns), row, strict=True) for row in rows)
    found = [{key: x.value if key in plain else x for key, x in each} for each in named]
    yield Data({"decision": {"cut_offs": found}})
