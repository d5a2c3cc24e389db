"""Each group's results, and which gaps between groups are more than chance."""

from collections.abc import Iterator

from metricsgui.io.reports.sections.groups.keys import keys
from metricsgui.io.reports.sections.groups.printed import causes, printed
from metricsgui.io.reports.subject import Subject
from metricsgui.model import analyse
from metricsgui.model.studies.groups.results import Groups
from metricsgui.text.blocks import Caption, Data, Finding, Node, Procedure
from metricsgui.text.language import say
from metricsgui.text.studies import groups as words


def build(subject: Subject) -> Iterator[Node]:
    scenario, active = subject.scenario, Groups(subject.analysis)
    every = [
        active if index == scenario.active else Groups(analyse(scenario, index))
        for index, test in enumerate(scenario.tests)
        if test.has_column(scenario.by)
    ]
    headline = active.usual_metric(subject.binary)
    for groups in every:
        everything = subject.binary and not subject.printed
        groups.prepare(groups.metrics if everything else words.tabulated_metrics(groups, headline))
    # At a prevalence that was set, a reader sees none of the gaps that prevalence could explain.
    explained = subject.binary and not (subject.for_people and scenario.prevalence is not None)
    yield Procedure(words.procedure(active, subject.binary, explained))
    yield Finding(words.finding(active, headline))
    if not subject.printed:
        yield Data(keys(active, every, headline, subject.binary))
        return
    for groups in every:
        if len(scenario.tests) > 1:
            yield Caption(say(groups.everybody.test.name))
        yield from printed(groups, headline, subject.binary, drawn=groups is active)
        if explained and groups.widest("f1"):
            yield from causes(groups)
