"""Which test each metric prefers, at every prevalence."""

from collections.abc import Iterator

from metricsgui.io.reports.subject import Subject
from metricsgui.model.comparing import winners
from metricsgui.text.blocks import Data, FigureRow, Node
from metricsgui.text.comparing import compare, verdicts, wins
from metricsgui.text.language import _


def build(subject: Subject) -> Iterator[Node]:
    comparison, strips = subject.comparison, []
    names = [str(test.name) for test in subject.scenario.tests]
    ruling = subject.ruling
    verdict = verdicts.winner_sentence(ruling)
    winner = None if ruling.winner is None else names[ruling.winner]
    yield Data({"advice": {"winner": winner, "winner_by": ruling.criterion.id, "verdict": verdict}})
    yield _("Verdict. {verdict}", verdict=verdict)
    if not comparison.leads.backwards:
        yield compare.positions(ruling) or wins.agreement(comparison)
    found = {criterion: comparison.strip(criterion) for criterion in comparison.mapped}
    printed = {each: strip for each, strip in found.items() if comparison.prints(each)}
    if len(names) - len(comparison.leads.backwards) > 1:
        yield from wins.sentences(comparison, printed)
    for criterion, strip in found.items():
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
                "summary": wins.sentence(comparison, criterion, strip),
            }
        )
    notes = (compare.untested_note(comparison, each) for each in printed)
    yield from filter(None, dict.fromkeys(notes))
    yield Data({"winner_map": strips})
    if subject.analysis.has_both_classes:
        yield FigureRow(["winner_map"])
