"""What was measured, on whom, and at which threshold and prevalence."""

from collections.abc import Iterator

from metricsgui.io.reports.subject import Subject
from metricsgui.model.studies.choosing.proposals import tied_thresholds
from metricsgui.text import evidence
from metricsgui.text.blocks import Data, Finding, Node, Procedure
from metricsgui.text.language import _
from metricsgui.text.reporting import procedures
from metricsgui.text.studies.recalibration import stated_rule


def build(subject: Subject) -> Iterator[Node]:
    analysis, scenario = subject.analysis, subject.scenario
    source, notes = scenario.source, evidence.notes(scenario)
    yield evidence.summary(analysis) + "."
    yield from notes
    yield Data({"notes": notes})
    if subject.printed:
        yield from map(Procedure, _procedures(subject))
    if source.rows_used is not None:
        yield Data({"rows": {"used": source.rows_used, "skipped": source.rows_skipped}})
    if not subject.binary:
        return

    rule = evidence.threshold_rule(analysis) if evidence.has_threshold(analysis) else None
    if subject.compares:
        name = analysis.test.name
        yield _("The comparison comes first. The rest describes “{name}”.", name=name)
    yield _("The positive class is “{name}”.", name=scenario.positive)
    if rule and not (subject.for_people and subject.featured is analysis):
        yield rule + "."
    if not analysis.test.correction and (own := stated_rule(analysis)):
        yield Finding(subject.of_test(own))
        yield own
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


def _procedures(subject: Subject) -> Iterator[str]:
    yield from procedures.of_rows(subject.analysis)
    if subject.binary:
        yield _("The positive class was “{name}”.", name=subject.scenario.positive)
        yield from procedures.of_thresholds(subject.each_test)
        if subject.for_people:
            yield from procedures.of_cross_validation(subject.featured)
