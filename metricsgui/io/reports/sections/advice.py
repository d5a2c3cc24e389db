"""The recommended metric, why, and why not the others."""

from collections.abc import Iterator

from metricsgui.io.reports.subject import Subject
from metricsgui.model.base.limits import Interval
from metricsgui.model.intervals import interval
from metricsgui.text import advice, formulas, numbers, report, rivals
from metricsgui.text.blocks import Data, Node
from metricsgui.text.language import _, say
from metricsgui.text.studies import intervals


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
    lines = *cautions, _recommended(subject), why, report.companion_line(analysis), reading
    yield from filter(None, lines)
    yield from (advice.assumption(analysis, question) for question in chosen.assumed)
    for rival in filter(analysis.prints, why_not):
        reason = why_not[rival]
        name, value = rivals.heading(analysis, rival)
        yield _("Why not {name} ({value})? {reason}", name=name, value=value, reason=reason)
    yield say(advice.PRACTICE)


def _recommended(subject: Subject) -> str:
    analysis, chosen = subject.analysis, subject.analysis.advice
    steps = map(formulas.linear, filter(None, advice.working(analysis)))
    value = numbers.number(chosen.value.value)
    limits = interval(advice.side(analysis), chosen.metric, subject.resampled)
    if isinstance(limits, Interval):
        span = intervals.labelled(intervals.span(limits))
        value += f" ({span})"
    elif chosen.value.modelled and chosen.value.defined:
        value += f" ({_('modelled')})"
    return _("Recommended: {working}", working=" = ".join([advice.title(analysis), *steps, value]))
