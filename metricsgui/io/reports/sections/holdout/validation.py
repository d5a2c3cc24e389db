"""The threshold in force, on the cases that choose and on those that judge."""

from collections.abc import Iterator
from dataclasses import asdict

from metricsgui.io.reports.subject import Subject
from metricsgui.text import evidence
from metricsgui.text.blocks import Caption, Data, Finding, Node, Procedure
from metricsgui.text.language import say
from metricsgui.text.reporting import flow
from metricsgui.text.studies import holdout as words


def build(subject: Subject) -> Iterator[Node]:
    apart = [each for each in subject.each_test if each.scores and each.test.choosing]
    featured = next((each for each in apart if each.index == subject.analysis.index), apart[0])
    who = words.who_chooses(featured)
    if any(words.who_chooses(each) != who for each in subject.each_test):  # gaps change the sizes
        who = subject.of_test(who, featured)
    yield from map(Procedure, filter(None, [flow.of_choosing(apart), words.procedure(featured)]))
    yield from (Finding(who), who)
    for analysis in apart if subject.binary else ():
        found, reading = words.sides(analysis), words.reading(analysis)
        if floor := words.of_the_floor(analysis):
            yield Finding(subject.of_test(floor, analysis))
        if len(apart) > 1:
            yield Caption(say(analysis.test.name))
        yield words.table(analysis, found)
        yield f"{evidence.threshold_rule(analysis)}. {reading}"
        if analysis is featured:
            choosing = analysis.test.choosing
            assert choosing
            parts = (choosing.name, analysis.chooser), (choosing.judged, analysis)
            keys = {
                side: {
                    "name": name,
                    "positives": seen.positives,
                    "negatives": seen.negatives,
                    "matrix": asdict(seen),
                    "metrics": found[side],
                }
                for side, (name, each) in zip(found, parts, strict=True)
                if (seen := each.observed)
            }
            yield Data({"validation": {**keys, "reading": reading}})
