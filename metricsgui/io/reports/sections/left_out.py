"""The rows that were left out, by reason and by class, and what they could change."""

from collections import Counter
from collections.abc import Iterator, Sequence

from metricsgui.io.reports.subject import Subject
from metricsgui.model import Scenario
from metricsgui.model.source import LeftOut, Reason
from metricsgui.model.studies.worst_case import worst_case
from metricsgui.text import left_out
from metricsgui.text.blocks import Caption, Data, Entry, Node, Table, counted, plain
from metricsgui.text.language import _, explain, say

_MOST_CLASSES = 6  # that get a column each


def build(subject: Subject) -> Iterator[Node]:
    source = subject.scenario.source
    yield left_out.overview(source)
    if source.left_out:
        yield _by_reason(source.left_out, _class_names(subject.scenario))
    keys = {
        "filtered": source.rows_filtered,
        "left_out": [
            {
                "reason": each.reason.id,
                "test": each.test or None,
                "class": each.truth,
                "rows": each.rows,
                "cases": each.cases,
            }
            for each in source.left_out
        ],
        "lopsided": [
            {
                "test": each.test or None,
                "class": each.truth,
                "lost": each.lost,
                "cases": each.cases,
                "others_lost": each.others_lost,
                "others": each.others,
                "p": each.p,
                "warning": explain(left_out.warning(each)),
            }
            for each in source.lopsided
        ],
    }
    yield Data({"rows": keys})
    if subject.binary:
        yield from _worst_cases(subject)


def _class_names(scenario: Scenario) -> dict[str, str]:
    """What the rest of the report calls a file's two classes."""
    cases = next((test.cases for test in scenario.tests if test.cases and not test.own), None)
    if cases is None or len(classes := cases.selection.dataset.classes) != 2 or cases.focus < 0:
        return {}
    positive = cases.focus ^ cases.inverted
    return {classes[positive]: scenario.positive, classes[1 - positive]: scenario.negative}


def _by_reason(lost: Sequence[LeftOut], names: dict[str, str]) -> Table:
    lines: dict[tuple[Reason, str], Counter[str | None]] = {}
    for each in lost:
        lines.setdefault((each.reason, each.test), Counter())[each.truth] += each.rows
    classes = sorted({each.truth for each in lost if each.truth is not None})
    if len(classes) > _MOST_CLASSES:
        classes = []
    rows: list[list[Entry]] = []
    for (reason, test), counts in lines.items():
        by_class: list[Entry] = [
            "" if None in counts else counted(counts[name], "left_out.class") for name in classes
        ]
        total = counted(counts.total(), "left_out.rows")
        rows.append([left_out.heading(reason, test), total, *by_class])
    headings = (left_out.of_class(names.get(each, each)) for each in classes)
    return Table((_("Reason"), _("Rows"), *headings), rows)


def _worst_cases(subject: Subject) -> Iterator[Node]:
    source = subject.scenario.source
    rows: list[list[Entry]] = []
    keys = []
    for test in subject.scenario.tests:
        if found := worst_case(test, source):
            invalid = counted(found.invalid, "worst_case.invalid")
            sensitivity = plain(found.sensitivity, "worst_case.sensitivity")
            specificity = plain(found.specificity, "worst_case.specificity")
            rows.append([say(test.name), invalid, sensitivity, specificity])
            rates = {"sensitivity": sensitivity, "specificity": specificity}
            keys.append({"test": str(test.name), "invalid": found.invalid, **rates})
    if rows:
        yield Caption(_("The worst case, in which every invalid result is a wrong one"))
        yield Table((_("Test"), _("Invalid results"), _("Sensitivity"), _("Specificity")), rows)
    yield Data({"rows": {"worst_case": keys}})
