"""Which average of many classes to report."""

from collections.abc import Iterator

from metricsgui.io.reports.subject import Subject
from metricsgui.model.studies.average_limits import ClassLimits
from metricsgui.text.blocks import Data, Node
from metricsgui.text.studies import multiclass


def build(subject: Subject) -> Iterator[Node]:
    summary = subject.classes
    why, cautions = multiclass.why(summary), multiclass.cautions(summary)
    limits = ClassLimits(summary, subject.scenario.interval_method)
    yield from (multiclass.recommendation(summary, limits), why, *cautions)
    metric = summary.recommended
    advice = {"metric": metric, "value": summary.values[metric], "why": why, "cautions": cautions}
    yield Data({"multiclass": {"advice": advice}})
