"""Which average of many classes to report."""

from collections.abc import Iterator

from metricsgui.io.reports.subject import Subject
from metricsgui.text.blocks import Data, Node
from metricsgui.text.studies.classes import class_advice


def build(subject: Subject) -> Iterator[Node]:
    summary = subject.classes
    why, cautions = class_advice.why(summary), class_advice.cautions(summary)
    yield from (class_advice.recommendation(summary, subject.class_limits), why, *cautions)
    metric = summary.recommended
    advice = {"metric": metric, "value": summary.values[metric], "why": why, "cautions": cautions}
    yield Data({"multiclass": {"advice": advice}})
