"""Every test's counts, and its metrics at one prevalence."""

from collections.abc import Iterator
from dataclasses import asdict

from metricsgui.io.reports.subject import Subject
from metricsgui.model import Source
from metricsgui.model.comparing.comparison import TABULATED, Comparison
from metricsgui.model.comparing.winners import Criterion
from metricsgui.text import evidence
from metricsgui.text.blocks import Data, Entry, Node, Quoted, Table, counted
from metricsgui.text.comparing import compare, side_by_side
from metricsgui.text.language import _, explain, say

_METRICS = (*TABULATED, "brier", "log_loss")


def build(subject: Subject) -> Iterator[Node]:
    comparison = subject.comparison
    # Net benefit is left out, since each test would weigh false alarms by a threshold of its own.
    ticked = [each for each in subject.metric_ids if each != "net_benefit"]
    found = {
        criterion: side_by_side.compared(comparison, criterion, True, subject.resampled)
        for criterion in side_by_side.criteria_of(
            comparison, ticked if subject.for_people else _METRICS
        )
    }
    rows = (row for criterion, row in found.items() if comparison.prints(criterion))
    table, _best = side_by_side.tabulated(comparison, rows)
    note = side_by_side.table_note(comparison, list(filter(comparison.prints, comparison.criteria)))
    yield _counts(comparison)
    for test in subject.scenario.tests:  # the active one's are under Data
        if test.source and test is not subject.scenario.test:
            yield " ".join([f"{say(test.name)}:", *map(explain, test.source.notes)])
    yield from (note, table)
    if subject.for_people:
        return
    for row in (row for criterion, row in found.items() if not comparison.prints(criterion)):
        for index, number in enumerate(row.numbers):  # a spreadsheet keeps them, as modelled
            yield Quoted([number], row.name, compare.name(comparison, index))
    tests = [
        {
            "name": str(analysis.test.name),
            "matrix": analysis.observed and asdict(analysis.observed),
            "threshold": analysis.threshold if evidence.has_threshold(analysis) else None,
            "notes": list(map(explain, (analysis.test.source or Source()).notes)),
            "metrics": {m: found[Criterion(m)].numbers[index] for m in _METRICS},
        }
        for index, analysis in enumerate(comparison.analyses)
    ]
    yield Data({"tests": tests})


def _counts(comparison: Comparison) -> Table:
    rows: list[list[Entry]] = []
    for analysis in comparison.analyses:
        cells = asdict(analysis.observed).items() if analysis.observed else ()
        counts: list[Entry] = [counted(count, f"tests.{cell}") for cell, count in cells]
        rule = evidence.threshold_rule(analysis) if evidence.has_threshold(analysis) else ""
        rows.append([say(analysis.test.name), *(counts or [""] * 4), rule])
    header = [_("Test"), _("TP"), _("FN"), _("FP"), _("TN"), _("Threshold")]
    if any(row[-1] for row in rows):
        return Table(header, rows)
    return Table(header[:-1], [row[:-1] for row in rows])
