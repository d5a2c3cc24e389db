"""Which test wins at which prevalence, and whether the metrics agree."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from metricsgui.model import METRICS
from metricsgui.model.comparing.comparison import Comparison
from metricsgui.model.comparing.duels import Footing
from metricsgui.model.comparing.ruling import moves_thresholds, rule, shared_target
from metricsgui.model.comparing.winners import Criterion, Doubt, Strip
from metricsgui.text import metrics, numbers
from metricsgui.text.comparing.compare import (
    criterion_name,
    flip_offer,
    is_modelled,
    name,
    quoted,
    value_text,
)
from metricsgui.text.language import _
from metricsgui.text.lists import all_of


def crossover_texts(strip: Strip, prevalence: float | None = None) -> list[str]:
    """With as many digits as it takes to tell them apart, and from that prevalence."""
    zoned = any(stretch.doubt for stretch in strip.stretches)  # a zone has no sharp edge
    for digits in range(2 if zoned else 3, 10):
        texts = [numbers.percent(share, digits) for share in strip.crossovers]
        unclear = prevalence is not None and numbers.percent(prevalence, digits) in texts
        if all(a != b for a, b in pairwise(texts)) and not (unclear and digits < 4):
            break
    return texts


def _where(edges: Sequence[str], place: int) -> str:
    if place == 0:
        return _("below {high}", high=edges[0])
    if place == len(edges):
        return _("above {low}", low=edges[-1])
    return _("from {low} to {high}", low=edges[place - 1], high=edges[place])


def _throughout(comparison: Comparison, strip: Strip) -> str:
    ((_low, _high, tests, doubt),) = strip.stretches
    if doubt is Doubt.TOO_CLOSE:
        return _("too close to tell between {tests}", tests=quoted(comparison, tests))
    if not tests:
        return _("no ranking is possible")
    if len(tests) > 1:
        return _("{tests} tie at every prevalence", tests=quoted(comparison, tests))
    return _("{test} is ahead at any prevalence", test=quoted(comparison, tests))


def _who_wins(comparison: Comparison, strip: Strip) -> str:
    if len(strip.stretches) == 1:
        return _throughout(comparison, strip)
    edges, wins, clauses = crossover_texts(strip, comparison.prevalence), list[str](), []
    for place, (_low, _high, tests, doubt) in enumerate(strip.stretches):
        where = _where(edges, place)
        if doubt is Doubt.ONLY_A_BOUND:
            clauses.append(_("{where} these cases cannot measure it", where=where))
        elif doubt is None and wins:
            wins.append(f"{quoted(comparison, tests)} {where}")
        elif doubt is None and len(tests) > 1:
            wins.append(_("{tests} win {where}", tests=quoted(comparison, tests), where=where))
        elif doubt is None:
            wins.append(_("{test} wins {where}", test=quoted(comparison, tests), where=where))
    doubts = [stretch.doubt for stretch in strip.stretches]
    if doubts == [None, Doubt.TOO_CLOSE, None]:
        clauses.append(_("in between it is too close to tell"))
    elif Doubt.TOO_CLOSE in doubts:
        clauses.append(_("elsewhere it is too close to tell"))
    return "; ".join([all_of(wins), *clauses] if wins else clauses)


def sentence(comparison: Comparison, criterion: Criterion, strip: Strip) -> str:
    """Such as "F1: “B” wins below 27 % and “A” above 27 %."."""
    return f"{_subject(comparison, criterion)}: {_finding(comparison, criterion, strip)}"


def sentences(comparison: Comparison, strips: Mapping[Criterion, Strip]) -> list[str]:
    """Metrics that find the same share one sentence."""
    subjects: dict[str, list[str]] = {}
    for criterion, strip in strips.items():
        finding = _finding(comparison, criterion, strip)
        subjects.setdefault(finding, []).append(_subject(comparison, criterion))
    return [f"{', '.join(names)}: {finding}" for finding, names in subjects.items()]


def _subject(comparison: Comparison, criterion: Criterion) -> str:
    metric = criterion_name(comparison, criterion)
    if is_modelled(comparison, criterion):
        metric += f" ({_('modelled')})"
    elif comparison.footing(criterion, comparison.ranked(criterion)) is Footing.NO_COUNTS:
        metric += f" ({_('no counts, so untested')})"
    return metric


def _finding(comparison: Comparison, criterion: Criterion, strip: Strip) -> str:
    found = f"{_who_wins(comparison, strip)}."
    if METRICS[criterion.metric].formula and any(comparison.open_thresholds):
        found = _("at the present thresholds, {finding}", finding=found)
    if strip.unranked:
        found += " " + _("It is undefined for {tests}.", tests=quoted(comparison, strip.unranked))
    return found


def agreement(comparison: Comparison) -> str:
    """Whether the metrics of the map pick the same test at the prevalence in force."""
    if comparison.leads.backwards:
        return flip_offer(comparison)
    if moves_thresholds(comparison):
        return _("The verdict puts each open threshold at its best.")
    if shared_target(comparison):
        return _("The verdict holds each test to your target on these cases; the map does not.")
    share = numbers.percent(comparison.prevalence)
    picks = [found for each in comparison.criteria if (found := comparison.standing(each)).tests]
    if not picks:
        return _("At {share} no metric can rank these tests.", share=share)
    doubtful = any(pick.doubt for pick in picks)
    if doubtful and not any(pick.clear for pick in picks):
        return _("At {share} no metric names a clear winner.", share=share)
    everywhere = sorted(set.intersection(*(set(pick.tests) for pick in picks if not pick.doubt)))
    if len(everywhere) > 1:
        tests = quoted(comparison, everywhere)
        return _("At {share} no metric tells {tests} apart.", share=share, tests=tests)
    if everywhere:
        test = quoted(comparison, everywhere)
        if doubtful and not comparison.standing(comparison.recommended).clear:
            return _(
                "At {share} the recommended metric names no clear winner. Others, less suited to "
                "this use, favour {test}.",
                share=share,
                test=test,
            )
        if doubtful:
            return _("At {share} the metrics that can tell favour {test}.", share=share, test=test)
        return _("At {share} the metrics agree: nothing beats {test}.", share=share, test=test)
    chosen = rule(comparison).standing
    if not chosen.clear:
        return _("At {share} the metrics disagree.", share=share)
    return _(
        "At {share} the metrics disagree, and the recommended one picks {test}.",
        share=share,
        test=quoted(comparison, chosen.tests),
    )


def readings(comparison: Comparison, criterion: Criterion) -> str:
    """Each test's value at the prevalence in force, a line each."""
    share = numbers.percent(comparison.prevalence)
    lines = [_("{metric} at {share}", metric=criterion_name(comparison, criterion), share=share)]
    for index, value in enumerate(comparison.values(criterion)):
        lines.append(f"{name(comparison, index)}: {metrics.reason(value) or value_text(value)}")
    return "\n".join(lines)
