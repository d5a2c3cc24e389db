"""The classes that are most often taken for one another."""

from collections.abc import Iterator

from metricsgui.io.reports.subject import Subject
from metricsgui.text.blocks import Data, Node
from metricsgui.text.studies.classes import multiclass


def build(subject: Subject) -> Iterator[Node]:
    table, found = subject.classes.table, subject.classes.confusions()
    yield from multiclass.confusions(subject.classes)
    names = [str(name) for name in table.classes]
    entries = [
        {"truth": names[truth], "predicted": names[predicted], "count": cases}
        for truth, predicted, cases in found
    ]
    yield Data({"multiclass": {"confusions": entries}})
