"""Each of many classes against the rest."""

from collections.abc import Iterator

from metricsgui.io.reports.subject import Subject
from metricsgui.text.blocks import Data, Node
from metricsgui.text.studies import interval_tables
from metricsgui.text.studies.classes import multiclass


def build(subject: Subject) -> Iterator[Node]:
    found = multiclass.per_class(subject.classes, limits=subject.class_limits)
    yield interval_tables.spans_beneath(multiclass.tabulated(found))
    entries = [
        {
            "class": str(each.name),
            "support": each.support.value,
            "metrics": each.metrics,
            "reading": each.reading,
        }
        for each in found
    ]
    yield Data({"multiclass": {"per_class": entries}})
