"""The recommended metric, why, and why not the others."""

from collections.abc import Iterator

from metricsgui.io.reports.subject import Subject
from metricsgui.model import Analysis
from metricsgui.text import advice, formulas, numbers, report, rivals
from metricsgui.text.blocks import Data, Node
from metricsgui.text.language import _


def build(subject: Subject) -> Iterator[Node]:
    analysis, chosen = subject.analysis, subject.analysis.advice
    why, cautions = advice.why(analysis), advice.cautions(analysis)
    why_not = {rival: rivals.why_not(analysis, rival) for rival in chosen.rivals}
    keys = {
        "use": chosen.use.value,
        "assumed": [question.value for question in chosen.assumed],
        "rule": int(chosen.rule),
        "metric": chosen.metric,
        "value": chosen.value.value,
        "swapped": chosen.swapped,
        "read_with": chosen.companion,
        "once_settled": chosen.once_settled,
        "why": why,
        "cautions": cautions,
        "why_not": why_not,
    }
    yield Data({"advice": keys})
    if not subject.printed:
        return

    reading = advice.reading(chosen.reading, advice.side(analysis).scenario.positive)
    lines = *cautions, _recommended(analysis), why, report.companion_line(analysis), reading
    yield from filter(None, lines)
    for rival, reason in why_not.items():
        name, value = rivals.heading(analysis, rival)
        yield _("Why not {name} ({value})? {reason}", name=name, value=value, reason=reason)
    yield advice.practice()


def _recommended(analysis: Analysis) -> str:
    chosen, own = analysis.advice, advice.side(analysis)
    steps = formulas.in_symbols(chosen.metric), formulas.with_counts(chosen.metric, own)
    working = [advice.title(analysis), *map(formulas.linear, filter(None, steps))]
    value = numbers.number(chosen.value.value)
    return _("Recommended: {working}", working=" = ".join([*working, value]))
