"""Which test wins where, on the map and side by side."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from metricsgui.model import METRICS, Analysis, Reason, Scenario, Value
from metricsgui.model.base.limits import Interval
from metricsgui.model.base.messages import Phrase
from metricsgui.model.comparing.comparison import TABULATED, Comparison, Standing
from metricsgui.model.comparing.duels import Footing
from metricsgui.model.comparing.ruling import Ruling, moves_thresholds, rule
from metricsgui.model.comparing.winners import Criterion, Doubt, Strip
from metricsgui.model.intervals import interval
from metricsgui.model.intervals.resampled import Resampled
from metricsgui.text import evidence, metrics, numbers
from metricsgui.text.blocks import Number, Table
from metricsgui.text.language import _, say
from metricsgui.text.lists import all_of, joined
from metricsgui.text.studies import intervals

LETTERS = "ABCDEF"
_FOOTINGS = {
    Footing.MADE_UP: Phrase("These numbers are made up, so they are taken as exact."),
    Footing.MODELLED: Phrase("Modelled values cannot be tested for chance."),
    Footing.NO_COUNTS: Phrase("Rates with no counts cannot be tested for chance."),
    Footing.PENDING: Phrase("Still checking whether these leads could be chance…"),
}


def name(comparison: Comparison, index: int) -> str:
    return say(comparison.scenario.tests[index].name)


def next_name(scenario: Scenario) -> str:
    return _("Test {number}", number=len(scenario.tests) + 1)


def roster_note(tests: int, shown: int, measured_apart: bool) -> str:
    if tests == 1 and shown > 1:
        return _(
            "With one test open, it meets itself at other thresholds. Pin a copy and move the "
            "sliders, add a test, or open a file with several score columns."
        )
    if tests == 1:
        return _("Add a test, or open a file with several score columns.")
    if measured_apart:
        return _("Measured at different prevalences; here they are all compared at the same one.")
    hint = _("The matrix, the sliders and the advice belong to the chosen test.")
    return hint if tests <= 3 else ""  # a second row of tests needs the room


def thresholds_note(analyses: Sequence[Analysis]) -> str:
    """Empty unless there are real scores to compare, whose thresholds decide most metrics."""
    cuts = [f"{LETTERS[i]}: {evidence.threshold(a)}" for i, a in enumerate(analyses) if a.scores]
    if len(cuts) < 2:
        return ""
    return _(
        "Thresholds {cuts}. All but the areas depend on them: choose them in Decide.",
        cuts=" · ".join(cuts),
    )


def quoted(comparison: Comparison, tests: Sequence[int]) -> str:
    return all_of([_("“{name}”", name=name(comparison, index)) for index in tests])


def criterion_name(comparison: Comparison, criterion: Criterion) -> str:
    short = metrics.short_name(criterion.metric)
    if criterion.swapped:
        return _("{metric} of “{name}”", metric=short, name=comparison.scenario.negative)
    return short


def is_modelled(comparison: Comparison, criterion: Criterion) -> bool:
    return any(value.modelled for value in comparison.values(criterion))


def crossover_texts(strip: Strip) -> list[str]:
    """With as many digits as it takes to tell them apart."""
    zoned = any(stretch.doubt for stretch in strip.stretches)  # a zone has no sharp edge
    for digits in range(2 if zoned else 3, 10):
        texts = [numbers.percent(share, digits) for share in strip.crossovers]
        if all(a != b for a, b in pairwise(texts)):
            break
    return texts


def flip_offer(comparison: Comparison, tests: Sequence[int] | None = None) -> str:
    return " ".join(
        _(
            "The scores of “{name}” run backwards: flip them to compare it.",
            name=name(comparison, i),
        )
        for i in (comparison.leads.backwards if tests is None else tests)
    )


def footing_note(footing: Footing) -> str:
    """Why leads were not tested, if they were not."""
    return say(_FOOTINGS.get(footing, ""))


def untested_note(comparison: Comparison, criterion: Criterion) -> str:
    return footing_note(comparison.footing(criterion, comparison.ranked(criterion)))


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
    edges, wins, clauses = crossover_texts(strip), list[str](), []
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


def positions(ruling: Ruling) -> str:
    """Where each test stood for a verdict that moved thresholds, and what it scored there."""
    if ruling.aim is None or ruling.comparison.leads.backwards:
        return ""
    comparison, parts = ruling.comparison, []
    for each, value in zip(comparison.analyses, comparison.values(ruling.criterion), strict=True):
        part = _("{value} for “{name}”", value=value_text(value), name=name(comparison, each.index))
        if each.scores:
            part += f" ({_('threshold {cut}', cut=evidence.threshold(each))})"
        parts.append(part)
    metric = criterion_name(comparison, ruling.criterion)
    return _("{metric} is then {values}.", metric=metric, values=all_of(parts))


def table_note(comparison: Comparison, criteria: Sequence[Criterion] | None = None) -> str:
    parts = [_("All at a prevalence of {share}.", share=numbers.percent(comparison.prevalence))]
    if comparison.measured_apart:
        parts.insert(0, _("The tests were measured at different prevalences."))
    criteria = comparison.criteria if criteria is None else criteria
    footings = {comparison.footing(each, comparison.ranked(each)) for each in criteria}
    if Footing.MADE_UP in footings:
        parts.append(_("★ marks the best value."))
    elif Footing.TESTED in footings:
        parts.append(_("★ marks a lead that is more than chance would explain."))
    if footings - {Footing.TESTED, Footing.MADE_UP}:
        parts.append(_("☆ marks an untested lead, and ≈ a modelled value."))
    return joined(*parts, flip_offer(comparison))


def readings(comparison: Comparison, criterion: Criterion) -> str:
    """Each test's value at the prevalence in force, a line each."""
    share = numbers.percent(comparison.prevalence)
    lines = [_("{metric} at {share}", metric=criterion_name(comparison, criterion), share=share)]
    for index, value in enumerate(comparison.values(criterion)):
        lines.append(f"{name(comparison, index)}: {metrics.reason(value) or value_text(value)}")
    return "\n".join(lines)


def value_text(value: Value) -> str:
    return metrics.mark(value) + numbers.number(value.value)


class Compared(NamedTuple):
    """One metric of every test."""

    name: str
    numbers: list[Number]
    best: tuple[int, ...]  # the tests that have a star
    applies: bool


def compared(
    comparison: Comparison,
    criterion: Criterion,
    spans: bool = False,
    resampled: Resampled | None = None,
    stars: bool = True,
) -> Compared:
    results = comparison.values(criterion)
    standing = comparison.standing(criterion) if stars else Standing()
    best = standing.tests if standing.doubt is None and len(standing.tests) < len(results) else ()
    badge = "★ " if standing.certain else "☆ "
    number_id = f"tests.{criterion.id}"

    def number(index: int, value: Value) -> Number:
        star, mark = badge if index in best else "", metrics.mark(value)
        found = None
        if spans and value.defined:
            side = criterion.side(comparison.analyses[index])
            found = interval(side, criterion.metric, resampled)
        bare = intervals.estimated(value, number_id, found)
        if isinstance(found, Interval):
            return bare._replace(text=f"{star}{bare.text} ({intervals.span(found)})", wordy=True)
        return bare._replace(text=star + mark + bare.text, marked=bool(mark))

    return Compared(
        criterion_name(comparison, criterion),
        [number(index, value) for index, value in enumerate(results)],
        best,
        not any(value.reason in (Reason.NO_COSTS, Reason.NOT_PROBABILITIES) for value in results)
        and any(value.reason is not Reason.NO_MAX_FPR for value in results),
    )


def criteria_of(comparison: Comparison, metric_ids: Sequence[str]) -> list[Criterion]:
    """The recommended one first."""
    return list(dict.fromkeys([comparison.recommended, *map(Criterion, metric_ids)]))


def tabulated(
    comparison: Comparison, found: Iterable[Compared]
) -> tuple[Table, list[tuple[int, int]]]:
    """A column for each test, and the (row, column) of each best value."""
    rows = [row for row in found if row.applies]
    names = [name(comparison, index) for index in range(len(comparison.analyses))]
    table = Table([_("Metric"), *names], [[row.name, *row.numbers] for row in rows])
    return table, [(place, test + 1) for place, row in enumerate(rows) for test in row.best]


def side_by_side(
    comparison: Comparison,
    metric_ids: Sequence[str] = TABULATED,
    spans: bool = False,
    resampled: Resampled | None = None,
    stars: bool = True,
) -> tuple[Table, list[tuple[int, int]]]:
    criteria = filter(comparison.shows, criteria_of(comparison, metric_ids))
    return tabulated(
        comparison, (compared(comparison, c, spans, resampled, stars) for c in criteria)
    )
