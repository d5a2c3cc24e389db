"""The metrics of all the classes together."""

from collections.abc import Iterator

from metricsgui.io.reports.subject import Subject
from metricsgui.text.blocks import Data, Entry, Gloss, Node, Table
from metricsgui.text.language import _, say
from metricsgui.text.studies import multiclass


def build(subject: Subject) -> Iterator[Node]:
    found = multiclass.overall(subject.classes)
    yield multiclass.averages_table(subject.classes, found)
    rows: list[list[Entry]] = [
        [say(multiclass.NAMES[metric]), found[metric], Gloss(found[metric].reason)]
        for metric in ("accuracy", "kappa", "mcc")
    ]
    yield Table([_("Metric"), _("Value"), _("Note")], rows)
    yield Data({"multiclass": {"metrics": found}})
