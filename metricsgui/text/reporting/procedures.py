"""What was done to the rows, the thresholds and each pair of tests, for the methods paragraph."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from typing import TYPE_CHECKING

from metricsgui.model import METRICS, Analysis, Scenario
from metricsgui.model.base.messages import Phrase
from metricsgui.model.decision_rule import Basis
from metricsgui.model.source import Source
from metricsgui.model.studies.choosing.pools import FOLDS, REPEATS
from metricsgui.model.studies.choosing.validation import can_validate
from metricsgui.text import evidence, metrics, numbers
from metricsgui.text.language import _, explain, say
from metricsgui.text.lists import listed
from metricsgui.text.reporting import first_page, flow
from metricsgui.text.studies import thresholds

if TYPE_CHECKING:
    from metricsgui.model.comparing.comparison import Comparison

_GAPS = {
    "delong": Phrase("DeLong's interval, and DeLong's statistic against Welch's t"),
    "area": Phrase("MOVER on the two areas' limits, and DeLong's statistic against Welch's t"),
    "tango": Phrase(
        "Tango's interval and McNemar's test, exact under 100 disagreements and otherwise χ² with "
        "a continuity correction"
    ),
    "newcombe": Phrase("Newcombe's interval, with p from the interval"),
    "mover": Phrase("MOVER on Wilson's limits, with p from the interval"),
    "mover_chosen_threshold": Phrase(
        "MOVER on limits widened for the chosen cut-offs, with p from the interval"
    ),
    "mover_influence": Phrase("MOVER with each case's influence, with p from the interval"),
    "t": Phrase("a t interval of the losses"),
}


def of_rows(analysis: Analysis) -> Iterator[str]:
    scenario, source = analysis.scenario, analysis.scenario.source
    if truth := source.noted("truth"):
        yield _(
            "The truth was read from “{truth}”, and the results from {predictions}.",
            truth=truth,
            predictions=source.noted("predictions"),
        )
    yield from (explain(note) for note in source.notes if note.treatment)
    if source.rows_used is not None:
        yield from _selection(source, [test.name for test in scenario.tests])
        yield _("Cases were taken as independent, with no allowance for several from one subject.")
    for test in scenario.tests:
        if test.combination and test.source:
            made = " ".join(map(explain, test.source.notes))
            yield _("“{name}” combined two tests.", name=test.name) + f" {made}"
        elif test.own or (test.rows is None and not source.notes):
            yield _("“{name}” was entered as totals, not case by case.", name=test.name)
    if view := analysis.test.view:
        yield _("Only the cases of “{group}” were described.", group=view.name)


def _selection(source: Source, tests: Sequence[str]) -> Iterator[str]:
    def why(test: str) -> str:
        found = flow.reasons(source, test).items()
        return "; ".join(f"{words.lower()}: {numbers.count(rows)}" for words, rows in found)

    read, used = numbers.count(flow.rows_read(source)), numbers.count(source.rows_used or 0)
    yield _("Rows read: {read}; analysed: {used}.", read=read, used=used)
    if filters := source.noted("filters"):
        rows = numbers.count(source.rows_filtered)
        yield _("Only rows with {filters} were kept, which set aside {n}.", filters=filters, n=rows)
    if source.rows_skipped:
        rows = numbers.count(source.rows_skipped)
        yield _("Rows left out, and not imputed: {n} ({reasons}).", n=rows, reasons=why(""))
    for test in filter(why, tests):
        yield _(
            "“{name}” was judged on the rows that it has ({reasons}).", name=test, reasons=why(test)
        )


def of_thresholds(analyses: Sequence[Analysis]) -> Iterator[str]:
    """Tests whose cut-offs came about in the same way share a sentence."""
    ways: dict[str, list[str]] = {}
    for each in analyses:
        name = listed([each.test.name])
        if each.scores:
            name += f" ({_('recalibrated')})" if each.test.correction else ""
            ways.setdefault(_how_it_was_set(each), []).append(f"{name} {evidence.cut_off(each)}")
        elif each.modelled:
            yield _("{test} was moved from its measured rates to modelled ones.", test=name)
    for how, rules in ways.items():
        yield _("A result was positive at {rules}, {how}.", rules="; ".join(rules), how=how)


def _how_it_was_set(analysis: Analysis) -> str:
    test, rule = analysis.test, analysis.test.rule_in_force
    assert rule
    if rule.criterion:
        goal = (
            thresholds.goal(rule.criterion, rule.floor)
            if rule.criterion in thresholds.GOALS
            else evidence.aim(analysis, rule)
        )
        if rule.basis is Basis.FIRST:
            goal = _("{rule}, the program's default here", rule=goal)
        if test.choosing:
            return _("as chosen on “{rows}” (rule: {rule})", rows=test.choosing.name, rule=goal)
        if test.view:
            return _("as chosen on all the cases, these included (rule: {rule})", rule=goal)
        return _("as chosen on these same cases (rule: {rule})", rule=goal)
    if rule.basis is Basis.EXPLORED:
        return _("as set by hand with the results in view, which the intervals do not allow for")
    if rule.basis is Basis.CALLS:
        return _("which gives the calls that the table holds")
    if rule.basis is Basis.FIRST:
        return _("the program's default, since no cut-off was given")
    return _("as given to the program")


def of_cross_validation(analysis: Analysis) -> Iterator[str]:
    if first_page.cross_validated(analysis):
        yield _(
            "The cut-off of “{name}” was checked by {folds}-fold stratified cross-validation, "
            "repeated {repeats} times.",
            name=analysis.test.name,
            folds=FOLDS,
            repeats=REPEATS,
        )


def of_comparison(comparison: Comparison, metric_ids: Collection[str]) -> Iterator[str]:
    from metricsgui.model.comparing.duels import Footing  # one test needs none of this

    used: dict[str, dict[str, None]] = {}
    pairings = set()
    ranked = [a.index for a in comparison.analyses if a.index not in comparison.leads.backwards]
    for duel in comparison.leads.among(ranked):
        for metric in (METRICS[each] for each in METRICS if each in metric_ids):
            if duel.footing(metric) is Footing.TESTED:
                method = duel.method(metric.id)
                method = "area" if metric.id == "roc_auc" and method == "mover" else method
                used.setdefault(method, {})[metrics.short_name(metric.id)] = None
                pairings.add(duel.paired)
    if not used:
        yield _("No difference between the tests was tested for chance.")
        return
    if len(pairings) > 1:
        yield _("Tests that share cases were compared on those, and the others as independent.")
    elif True in pairings:
        yield _("The tests were compared in pairs, on the cases that both have.")
    else:
        yield _("The tests were compared as independent samples.")
    how = (f"{', '.join(names)}: {say(_GAPS[method])}" for method, names in used.items())
    yield _("Differences in {methods}.", methods="; ".join(how))
    if len(comparison.analyses) > 2:
        yield _("For each metric, p-values were adjusted for the number of pairs by Holm's method.")
    if any(METRICS[each].follows_prevalence for each in metric_ids):
        yield _(
            "Where the order can change with the prevalence, p allowed for looking at them all."
        )
    if {"sensitivity", "specificity"} & set(metric_ids):
        yield _(
            "Sensitivity and specificity were adjusted together, as one family, by Holm's method."
        )
    yield _("Tests were two-sided, at 5\u00a0%, and the intervals were not adjusted.")


def of_parameters(scenario: Scenario, metric_ids: Collection[str]) -> Iterator[str]:
    if costs := scenario.costs:
        fn, fp = numbers.exact(costs.fn), numbers.exact(costs.fp)
        yield _(
            "A false negative was given a cost of {fn}, and a false positive {fp}.", fn=fn, fp=fp
        )
    if "f_beta" in metric_ids:
        yield _("Fβ used β = {beta}.", beta=numbers.exact(scenario.beta))


def of_searches(analysis: Analysis) -> Iterator[str]:
    """For the table of best thresholds."""
    if analysis.scores and not analysis.test.choosing and can_validate(analysis.scores):
        yield _(
            "The best threshold by each listed rule was found on these cases, and checked by "
            "{folds}-fold stratified cross-validation, repeated {repeats} times.",
            folds=FOLDS,
            repeats=REPEATS,
        )


def of_calibration() -> str:
    return _(
        "Calibration was shown in tenths of the cases, split where wide, with Wilson's intervals, "
        "and as a curve smoothed by a bell-shaped kernel on the log-odds. The decision curve gives "
        "the net benefit at each risk."
    )
