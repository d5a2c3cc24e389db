"""The metrics of all the classes together."""

from collections.abc import Iterator

from metricsgui.io.reports.subject import Subject
from metricsgui.model.studies.average_limits import ClassLimits
from metricsgui.text.blocks import Data, Entry, Gloss, Node, Table
from metricsgui.text.language import _, say
from metricsgui.text.studies import intervals, methods, multiclass


def build(subject: Subject) -> Iterator[Node]:
    limits = ClassLimits(subject.classes, subject.scenario.interval_method)
    found = multiclass.overall(subject.classes, limits)
    yield intervals.spans_beneath(multiclass.averages_table(subject.classes, found))
    rows: list[list[Entry]] = []
    for metric in ("accuracy", "kappa", "mcc"):
        number = found[metric]
        glosses = Gloss(intervals.span_of(number)), Gloss(number.reason or number.no_interval)
        rows.append([say(multiclass.NAMES[metric]), number, *glosses])
    yield Table([_("Metric"), _("Value"), _("95\u00a0% CI"), _("Note")], rows)
    how = methods.of_classes(limits.method, subject.classes.total)
    yield how
    yield Data({"multiclass": {"metrics": found, "methods": how}})
