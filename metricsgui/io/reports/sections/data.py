"""What was measured, on whom, and at which threshold and prevalence."""

from collections.abc import Iterator

from metricsgui.io.reports.subject import Subject
from metricsgui.model.studies.proposals import tied_thresholds
from metricsgui.text import evidence
from metricsgui.text.blocks import Data, Node
from metricsgui.text.language import _


def build(subject: Subject) -> Iterator[Node]:
    analysis, scenario = subject.analysis, subject.scenario
    source, notes = scenario.source, evidence.notes(scenario)
    yield evidence.summary(analysis) + "."
    yield from notes
    yield Data({"notes": notes})
    if source.rows_used is not None:
        yield Data({"rows": {"used": source.rows_used, "skipped": source.rows_skipped}})
    positive = _("The positive class is “{name}”.", name=scenario.positive)
    if not subject.binary:
        if len(scenario.tests) > 1:  # they are compared on that class against the rest
            yield positive
        return

    rule = evidence.threshold_rule(analysis) if evidence.has_threshold(analysis) else None
    if len(scenario.tests) > 1:
        name = analysis.test.name
        yield _("The comparison comes first. The rest describes “{name}”.", name=name)
    yield positive
    if rule:
        yield rule + "."
    yield evidence.prevalence(analysis)
    yield Data(
        {
            "positive": str(scenario.positive),
            "negative": str(scenario.negative),
            "prevalence": analysis.prevalence,
            "prevalence_known": scenario.prevalence_known,
            "threshold": analysis.threshold if rule else None,
            "threshold_rule": rule,
            "tied_thresholds": tied_thresholds(analysis),
        }
    )
