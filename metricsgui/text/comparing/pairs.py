"""Two tests used together, in words and tables."""

from __future__ import annotations

from dataclasses import replace

from metricsgui.model import METRICS, Analysis, Scenario, Source, Value, analyse
from metricsgui.model.base.messages import Notice, Phrase
from metricsgui.model.comparing.duels import RATES
from metricsgui.model.comparing.pairing import Mode, Pairing, Together, as_a_test
from metricsgui.model.editing import roster
from metricsgui.model.intervals import interval
from metricsgui.model.intervals.at_threshold import of_proportion
from metricsgui.text import evidence, metrics, numbers
from metricsgui.text.blanks import Share
from metricsgui.text.blocks import Entry, Number, Table, counted
from metricsgui.text.language import _, explain, say
from metricsgui.text.studies import intervals

SHOWN = (*RATES, "ppv", "npv")
MODES = {Mode.SERIES: Phrase("In series"), Mode.PARALLEL: Phrase("In parallel")}
_NAMES = {
    Mode.SERIES: Phrase("In series: {a} and {b}"),
    Mode.PARALLEL: Phrase("In parallel: {a} or {b}"),
}
_RULES = {
    Mode.SERIES: Notice("It says “{positive}” only when both “{a}” and “{b}” do."),
    Mode.PARALLEL: Notice("It says “{positive}” when “{a}” or “{b}” does."),
}
_INDEPENDENT = Notice(
    "Independence is assumed: the tests are taken to err on unrelated cases, which similar tests "
    "seldom do."
)


def why_not(pairing: Pairing) -> str:
    if pairing.possible:
        return ""
    if pairing.related:
        return _("These two rest on the same test, so they cannot be combined as independent.")
    return _("This needs cases of both classes")


def paired_table(together: Together, names: list[str]) -> Table:
    scenario = together.sides[0].scenario
    only = [_("Only {name}", name=name) for name in names]
    rows: list[list[Entry]] = [
        [
            say(name),
            *(counted(n, f"paired_table.{key}.{cell}") for cell, n in row._asdict().items()),
        ]
        for name, key, row in zip(
            (scenario.positive, scenario.negative),
            ("positives", "negatives"),
            together.pairing.table,
            strict=True,
        )
    ]
    return Table([_("Truth"), _("Both positive"), *only, _("Neither")], rows)


def _measured(analysis: Analysis, metric_id: str, id: str = "") -> Number:
    return intervals.estimated(analysis[metric_id], id, interval(analysis, metric_id))


def combined_values(together: Together, mode: Mode, ids: tuple[str, ...] = ()) -> dict[str, Number]:
    """Of every metric of the four cells, unless some are named."""
    ids = ids or tuple(m.id for m in METRICS.values() if m.formula and m.id != "net_benefit")
    found = {m: _measured(together.combined[mode], m, f"{mode.value}.{m}") for m in ids}
    if together.pairing.counted:
        return found
    lack = _("no interval: independence is assumed")
    modelled = together.pairing.duel.modelled
    return {m: each._replace(no_interval=lack, modelled=modelled) for m, each in found.items()}


def rates_table(together: Together, names: list[str]) -> Table:
    """Each test alone, then the two together."""
    rows: list[list[Entry]] = [
        [name, *(_measured(side, m) for m in SHOWN)]
        for name, side in zip(names, together.sides, strict=True)
    ]
    rows += [[say(MODES[m]), *combined_values(together, m, SHOWN).values()] for m in Mode]
    marked = [[_marked(entry) for entry in row] for row in rows]
    return Table([_("Test"), *map(metrics.short_name, SHOWN)], marked)


def _marked(entry: Entry) -> Entry:
    if not (isinstance(entry, Number) and entry.modelled):
        return entry
    mark = metrics.mark(Value(entry.value, modelled=True))
    return entry._replace(text=mark + entry.text, marked=True)


def retested(together: Together, mode: Mode, first: int) -> Number:
    """The share of the cases that need the second test."""
    part, whole = together.retested(mode, first)
    side, found = together.sides[first], None
    if side.as_measured and not side.test.chosen_here:
        found = of_proportion(part, whole, side.scenario.interval_method)
    id = f"second_test.{mode.value}.{'ab'[first]}_first"
    return intervals.estimated(Value(part / whole, modelled=side.modelled), id, found)


def workload(together: Together, mode: Mode, names: list[str]) -> str:
    def some(first: int) -> str:
        part, whole = together.retested(mode, first)
        share = numbers.percent(part / whole)
        return f"{numbers.count(part)} ({share})" if together.sides[first].as_measured else share

    words = {"a": names[0], "b": names[1], "after_a": some(0), "after_b": some(1)}
    if mode is Mode.SERIES:
        return _(
            "In series, both must be positive. Only the first test's positives need the second: "
            "{after_a} if {a} goes first, {after_b} if {b} does.",
            **words,
        )
    return _(
        "In parallel, one positive is enough. Only the first test's negatives need the second: "
        "{after_a} if {a} goes first, {after_b} if {b} does.",
        **words,
    )


def _bounds(pairing: Pairing, mode: Mode) -> Notice:
    ends = [Share(end) for each in pairing.rates(mode) for end in each[1:]]
    return Notice(
        "{mode}, sensitivity could really be from {a} to {b}, and specificity from {c} to {d}.",
        {"mode": MODES[mode], **dict(zip("abcd", ends, strict=True))},
    )


def footing(together: Together) -> str:
    """What the numbers rest on."""
    pairing, cases = together.pairing, together.combined[Mode.SERIES]
    if cases.observed is None:
        notices = _INDEPENDENT, *(_bounds(pairing, mode) for mode in Mode)
        said = list(map(explain, notices))
        return " ".join([*said, evidence.prevalence(together.active)])
    total = numbers.count(cases.observed.total)
    said = [_("Counted on the cases that have both results: {n}.", n=total)]
    if cases.weighted:
        said.append(_("The counts are of cases, and the rates are weighted."))
    if not (cases.as_measured and cases.prevalence_known):
        said.append(evidence.prevalence(cases))
    if any(test.scores for test in pairing.duel.tests):
        said.append(_("Thresholds as they now stand."))
    return " ".join(said)


def procedure(counted: bool) -> str:
    if counted:
        return _(
            "Tests were combined in series (both positive) and in parallel (either positive) case "
            "by case, on the cases with both results, without assuming independence."
        )
    return _(
        "Tests with no cases in common were combined in series and in parallel assuming "
        "independence within each class, with Fréchet's bounds."
    )


def with_combination(scenario: Scenario, pairing: Pairing, mode: Mode) -> Scenario:
    """As a further test, with notes that say what it is. It reads every row."""
    duel = pairing.duel
    names = {"a": duel.tests[0].name, "b": duel.tests[1].name}
    test = as_a_test(scenario, duel.a, duel.b, mode)
    notes = [Notice(_RULES[mode].template, {"positive": scenario.positive, **names})]
    if not pairing.counted:
        notes += [_INDEPENDENT, _bounds(pairing, mode)]
    for key, index in zip("ab", (duel.a, duel.b), strict=True):
        analysis = analyse(scenario, index)
        if analysis.scores:  # in its name, since the tests' own thresholds may move on
            names[key] = f"{say(names[key])} {evidence.cut_off(analysis)}"
        elif analysis.test.combination:
            names[key] = f"({names[key]})"
        if evidence.has_threshold(analysis):
            values = {"name": analysis.test.name, "threshold": evidence.cut_shown(analysis)}
            notes.append(Notice("Its cut-off for “{name}” is fixed at {threshold}.", values))
    origin = Source() if any(each.own for each in duel.tests) else scenario.source
    source = Source(origin.title, origin.illustrative, notes=tuple(notes))
    test = replace(test, name=_(_NAMES[mode], **names), source=source)
    return replace(roster.added(scenario, test), active=scenario.active)
