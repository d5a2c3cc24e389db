"""Which test each metric prefers, at every prevalence."""

from collections.abc import Iterator

from metricsgui.io.reports.subject import Subject
from metricsgui.text.blocks import Data, FigureRow, Node
from metricsgui.text.studies import compare


def build(subject: Subject) -> Iterator[Node]:
    comparison, strips = subject.comparison, []
    names = [str(test.name) for test in subject.scenario.tests]
    yield compare.agreement(comparison)
    for criterion in comparison.criteria:
        strip = comparison.strip(criterion)
        summary = compare.sentence(comparison, criterion, strip)
        yield summary
        strips.append(
            {
                "metric": criterion.metric,
                "swapped": criterion.swapped,
                "recommended": criterion == comparison.recommended,
                "modelled": compare.is_modelled(comparison, criterion),
                "stretches": [
                    {"from": low, "to": high, "winners": [names[index] for index in winners]}
                    for low, high, winners in strip.stretches
                ],
                "undefined_for": [names[index] for index in strip.unranked],
                "summary": summary,
            }
        )
    yield Data({"winner_map": strips})
    if subject.analysis.has_both_classes:
        yield FigureRow(["winner_map"])
