"""The metrics of all the classes together."""

from collections.abc import Iterator

from metricsgui.io.reports.subject import Subject
from metricsgui.text.blocks import Data, Node, Procedure
from metricsgui.text.lists import joined
from metricsgui.text.studies import interval_tables, methods
from metricsgui.text.studies.classes import multiclass


def build(subject: Subject) -> Iterator[Node]:
    summary, limits = subject.classes, subject.class_limits
    found = multiclass.overall(summary, limits)
    yield interval_tables.spans_beneath(multiclass.averages_table(found))
    yield multiclass.overall_table(
        summary, {m: each for m, each in found.items() if m != "macro_f1"}
    )
    table = summary.table
    order = multiclass.order_note(table) if table.order else ""
    yield from filter(None, (order, multiclass.areas_note(summary)))
    said = methods.of_classes(limits.method, summary.total), multiclass.of_scores_method(limits)
    how = joined(*said)
    yield how
    yield Procedure(multiclass.procedure(limits))
    names = [str(table.classes[index]) for index in table.order]
    yield Data({"multiclass": {"metrics": found, "order": names or None, "methods": how}})
