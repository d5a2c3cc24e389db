"""Which test wins where, side by side, and whether the difference could be chance."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from metricsgui.model import Analysis, Reason, Scenario, Value
from metricsgui.model.base.limits import Interval
from metricsgui.model.base.messages import Phrase
from metricsgui.model.intervals import interval
from metricsgui.model.studies.comparison import TABULATED, Comparison, Pair, favoured
from metricsgui.model.studies.mcnemar import Disagreements
from metricsgui.model.studies.resampled import Resampled
from metricsgui.model.studies.winners import Criterion, Strip
from metricsgui.text import evidence, metrics, numbers
from metricsgui.text.blocks import Number, Table
from metricsgui.text.language import _, say
from metricsgui.text.studies import intervals

LETTERS = "ABCDEF"
UNADJUSTED = Phrase("Each p-value stands alone: among many pairs, a small one can be luck.")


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


def _quoted(comparison: Comparison, tests: Sequence[int]) -> str:
    *others, last = (_("“{name}”", name=name(comparison, index)) for index in tests)
    return _("{others} and {last}", others=", ".join(others), last=last) if others else last


def criterion_name(comparison: Comparison, criterion: Criterion) -> str:
    short = metrics.short_name(criterion.metric)
    if criterion.swapped:
        return _("{metric} of “{name}”", metric=short, name=comparison.scenario.negative)
    return short


def is_modelled(comparison: Comparison, criterion: Criterion) -> bool:
    return any(value.modelled for value in comparison.values(criterion))


def crossover_texts(strip: Strip) -> list[str]:
    """With as many digits as it takes to tell them apart."""
    for digits in range(3, 10):
        texts = [numbers.percent(share, digits) for share in strip.crossovers]
        if all(a != b for a, b in pairwise(texts)):
            break
    return texts


def _who_wins(comparison: Comparison, strip: Strip) -> str:
    first = strip.stretches[0].winners
    if not first:
        return _("no ranking is possible")
    if len(strip.stretches) == 1:
        if len(first) > 1:
            return _("{tests} tie at every prevalence", tests=_quoted(comparison, first))
        return _("{test} wins at every prevalence", test=_quoted(comparison, first))
    edges = crossover_texts(strip)
    who = [_quoted(comparison, stretch.winners) for stretch in strip.stretches]
    if len(first) > 1:
        parts = [_("{tests} win below {high}", tests=who[0], high=edges[0])]
    else:
        parts = [_("{test} wins below {high}", test=who[0], high=edges[0])]
    for test, (low, high) in zip(who[1:-1], pairwise(edges), strict=True):
        parts.append(_("{test} from {low} to {high}", test=test, low=low, high=high))
    last = _("{test} above {low}", test=who[-1], low=edges[-1])
    return _("{others} and {last}", others=", ".join(parts), last=last)


def sentence(comparison: Comparison, criterion: Criterion, strip: Strip) -> str:
    """Such as "F1: “B” wins below 27 % and “A” above 27 %."."""
    metric = criterion_name(comparison, criterion)
    if is_modelled(comparison, criterion):
        metric += f" ({_('modelled')})"
    found = f"{metric}: {_who_wins(comparison, strip)}."
    if strip.unranked:
        found += " " + _("It is undefined for {tests}.", tests=_quoted(comparison, strip.unranked))
    return found


def agreement(comparison: Comparison) -> str:
    """Whether the metrics of the map pick the same test at the prevalence in force."""
    share = numbers.percent(comparison.prevalence)
    picks = [set(found) for each in comparison.criteria if (found := comparison.leaders(each))]
    if not picks:
        return _("At {share} no metric can rank these tests.", share=share)
    everywhere = sorted(set.intersection(*picks))
    if len(everywhere) > 1:
        tests = _quoted(comparison, everywhere)
        return _("At {share} no metric tells {tests} apart.", share=share, tests=tests)
    if everywhere:
        test = _quoted(comparison, everywhere)
        return _("At {share} the metrics agree: nothing beats {test}.", share=share, test=test)
    chosen = comparison.leaders(comparison.recommended)
    if not chosen:
        return _("At {share} the metrics disagree.", share=share)
    return _(
        "At {share} the metrics disagree, and the recommended one picks {test}.",
        share=share,
        test=_quoted(comparison, chosen),
    )


def table_note(comparison: Comparison) -> str:
    note = _(
        "All at a prevalence of {share}. ★ marks the best value, and ≈ a modelled one.",
        share=numbers.percent(comparison.prevalence),
    )
    if comparison.measured_apart:
        return f"{_('The tests were measured at different prevalences.')} {note}"
    return note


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
) -> Compared:
    results, leaders = comparison.values(criterion), comparison.leaders(criterion)
    best = leaders if len(leaders) < len(results) else ()
    number_id = f"tests.{criterion.metric}" + ("_negative" if criterion.swapped else "")

    def number(index: int, value: Value) -> Number:
        star, mark = "★ " if index in best else "", metrics.mark(value)
        found = None
        if spans and value.defined and not criterion.swapped:
            found = interval(comparison.analyses[index], criterion.metric, resampled)
        bare = intervals.estimated(value, number_id, found)
        if isinstance(found, Interval):
            return bare._replace(text=f"{star}{bare.text} ({intervals.span(found)})", wordy=True)
        return bare._replace(text=star + mark + bare.text, marked=bool(mark))

    return Compared(
        criterion_name(comparison, criterion),
        [number(index, value) for index, value in enumerate(results)],
        best,
        not any(value.reason in (Reason.NO_COSTS, Reason.NOT_PROBABILITIES) for value in results),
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
) -> tuple[Table, list[tuple[int, int]]]:
    criteria = criteria_of(comparison, metric_ids)
    return tabulated(comparison, (compared(comparison, c, spans, resampled) for c in criteria))


def _p(p: float) -> str:
    if p < 0.001:
        return f"p\u00a0<\u00a0{numbers.decimal(0.001)}"
    # More digits, rather than a 0.050 beside a verdict that says it is less.
    return f"p\u00a0=\u00a0{numbers.decimal(p, 5 if 0.0495 <= p < 0.05 else 3)}"


def area_verdict(comparison: Comparison, pair: Pair) -> str:
    if not comparison.both_scored(pair):
        return _("Ranking: yes/no results have none to compare.")
    if comparison.analyses[pair.a].scores is comparison.analyses[pair.b].scores:
        return _("Ranking: the same, since both use the same scores.")
    if pair.areas is None:
        return _("Ranking: DeLong's test needs at least two cases of each class.")
    better = favoured(pair, pair.areas.difference, pair.areas.p)
    if better is None:
        return _("Ranking: too close to tell.")
    return _("Ranking: “{name}” is better.", name=name(comparison, better))


def area_evidence(comparison: Comparison, pair: Pair) -> str:
    areas = pair.areas
    if areas is None or comparison.analyses[pair.a].scores is comparison.analyses[pair.b].scores:
        return ""
    return _(
        "ROC-AUC of “{a}” minus “{b}”: {difference} (95 % interval {low} to {high}; DeLong, {p}).",
        a=name(comparison, pair.a),
        b=name(comparison, pair.b),
        difference=numbers.number(areas.difference),
        low=numbers.number(areas.low),
        high=numbers.number(areas.high),
        p=_p(areas.p),
    )


def favoured_calls(pair: Pair, split: Disagreements) -> int | None:
    return favoured(pair, split.only_a - split.only_b, split.p)


def calls_verdict(comparison: Comparison, pair: Pair) -> str:
    """Class by class, since a count of all mistakes holds only at the measured prevalence."""
    if not pair.calls.overall.total:
        return _("Calls: the same on every case.")
    finder, clearer = (favoured_calls(pair, split) for split in pair.calls)
    if finder is not None and finder == clearer:
        return _("Calls: “{name}” is better in both classes.", name=name(comparison, finder))
    parts = []
    if finder is not None:
        parts.append(_("“{name}” is more sensitive", name=name(comparison, finder)))
    if clearer is not None:
        parts.append(_("“{name}” is more specific", name=name(comparison, clearer)))
    overall = favoured_calls(pair, pair.calls.overall)
    if not parts and overall is not None:
        parts.append(_("“{name}” made fewer mistakes", name=name(comparison, overall)))
    if not parts:
        return _("Calls: too close to tell.")
    return _("Calls: {findings}.", findings="; ".join(parts))


def calls_evidence(comparison: Comparison, pair: Pair) -> str:
    calls, scenario = pair.calls, comparison.scenario
    if not calls.overall.total:
        return ""
    positives, negatives, overall = (
        _("{a} against {b} ({p})", a=numbers.count(s.only_a), b=numbers.count(s.only_b), p=_p(s.p))
        for s in (*calls, calls.overall)
    )
    return _(
        "Cases that only “{a}” gets right, against only “{b}”: {positives} in “{positive}”, "
        "{negatives} in “{negative}” and {overall} in all, by McNemar's test.",
        a=name(comparison, pair.a),
        b=name(comparison, pair.b),
        positive=scenario.positive,
        negative=scenario.negative,
        positives=positives,
        negatives=negatives,
        overall=overall,
    )
