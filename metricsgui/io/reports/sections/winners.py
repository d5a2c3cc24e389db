"""Which test each metric prefers, at every prevalence."""

from collections.abc import Iterator

from metricsgui.io.reports.subject import Subject
from metricsgui.model.comparing.ruling import rule
from metricsgui.model.studies import winners
from metricsgui.text.blocks import Data, FigureRow, Node
from metricsgui.text.language import _
from metricsgui.text.studies import compare, verdicts


def build(subject: Subject) -> Iterator[Node]:
    comparison, strips = subject.comparison, []
    names = [str(test.name) for test in subject.scenario.tests]
    ruling = rule(comparison)
    verdict = verdicts.winner_sentence(ruling)
    winner = None if ruling.winner is None else names[ruling.winner]
    yield Data({"advice": {"winner": winner, "winner_by": ruling.criterion.id, "verdict": verdict}})
    yield _("Verdict. {verdict}", verdict=verdict)
    if not comparison.leads.backwards:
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
                    {
                        "from": low,
                        "to": high,
                        "winners": [names[index] for index in tests],
                        "doubt": doubt and doubt.value,
                    }
                    for low, high, tests, doubt in strip.stretches
                ],
                "crossovers": winners.strip(comparison.analyses, criterion).crossovers,
                "tested": not compare.untested_note(comparison, criterion),
                "undefined_for": [names[index] for index in strip.unranked],
                "summary": summary,
            }
        )
    notes = (compare.untested_note(comparison, each) for each in comparison.criteria)
    yield from filter(None, dict.fromkeys(notes))
    yield Data({"winner_map": strips})
    if subject.analysis.has_both_classes:
        yield FigureRow(["winner_map"])
