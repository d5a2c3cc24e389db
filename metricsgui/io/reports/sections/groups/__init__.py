"""Each group's results, and which gaps between groups are more than chance."""

from collections.abc import Iterator

from metricsgui.io.reports.sections.groups.keys import keys
from metricsgui.io.reports.sections.groups.printed import causes, printed
from metricsgui.io.reports.subject import Subject
from metricsgui.model import analyse, presets
from metricsgui.model.studies.groups.causes import SPLIT_METRICS
from metricsgui.model.studies.groups.results import Groups
from metricsgui.text.blocks import Caption, Data, Finding, Node, Procedure
from metricsgui.text.language import say
from metricsgui.text.studies import groups as words

# The advice names these from the prevalence alone, and a diagnostic study does not report them.
_NOT_CLINICAL = ("f1", "pr_auc", "n_markedness", "mcc")


def build(subject: Subject) -> Iterator[Node]:
    scenario, active = subject.scenario, Groups(subject.analysis)
    every = [
        active if index == scenario.active else Groups(analyse(scenario, index))
        for index, test in enumerate(scenario.tests)
        if test.has_column(scenario.by)
    ]
    headline = active.usual_metric(subject.binary)
    clinical = subject.binary and subject.for_people and presets.is_clinical(scenario)
    if clinical and headline in _NOT_CLINICAL:
        headline = "roc_auc" if "roc_auc" in active.metrics else "sensitivity"

    def tabulated(groups: Groups) -> list[str]:
        found = words.tabulated_metrics(groups, headline)
        return [each for each in found if not (clinical and each in _NOT_CLINICAL)]

    for groups in every:
        everything = subject.binary and not subject.printed
        groups.prepare(groups.metrics if everything else tabulated(groups))
    # At a prevalence that was set, a reader sees none of the gaps that prevalence could explain.
    explained = subject.binary and not (subject.for_people and scenario.prevalence is not None)
    yield Procedure(words.procedure(active, subject.binary, explained))
    yield Finding(words.finding(active, tabulated(active)))
    for groups in every:  # or one test's evenness would pass for that of all
        shown = tabulated(groups)
        if groups is not active and (groups.gaps(shown[0]).real.any() or groups.uneven(shown)):
            yield Finding(words.finding(groups, shown))
    if not subject.printed:
        yield Data(keys(active, every, headline, subject.binary))
        return
    for groups in every:
        if len(scenario.tests) > 1:
            yield Caption(say(groups.everybody.test.name))
        yield from printed(groups, tabulated(groups), subject.binary, drawn=groups is active)
        if explained and groups.widest("f1"):
            yield from causes(groups, tabulated(groups) if clinical else SPLIT_METRICS)
