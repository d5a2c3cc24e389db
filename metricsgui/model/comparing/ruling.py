"""The verdict between tests: one metric for all of them, and a winner only if its lead is clear."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from metricsgui.model.advice import Rule, markedness_flatters
from metricsgui.model.analysis import Analysis, analyse_each
from metricsgui.model.comparing.comparison import Comparison, Standing
from metricsgui.model.comparing.duels import Duel, Footing, duels
from metricsgui.model.comparing.winners import Criterion
from metricsgui.model.decision_rule import BUDGETS, FLAGGED_COUNT, Basis, Threshold
from metricsgui.model.metrics import METRICS
from metricsgui.model.metrics.thresholds import FLOORS, Aim
from metricsgui.model.studies.choosing.proposals import found_by, proposal

_ROUNDING = 1e-12


class Ruling(NamedTuple):
    comparison: Comparison  # with each test where it was judged
    criterion: Criterion
    standing: Standing
    aim: Aim | None = None  # what each moved threshold was set by, if any was
    at_chance: tuple[int, ...] = ()  # these never win
    short: tuple[int, ...] = ()  # nor do those that cannot reach the floor
    flattered: bool = False  # MCC stands in for nMarkedness, which some test fools

    @property
    def winner(self) -> int | None:
        standing = self.standing
        if standing.clear and standing.certain and not self.comparison.leads.backwards:
            return standing.tests[0]
        return None


def moves_thresholds(comparison: Comparison) -> bool:
    """The recommended metric needs thresholds, and nobody has settled them all."""
    needs_one = METRICS[comparison.recommended.metric].formula is not None
    return needs_one and any(comparison.open_thresholds)


def shared_target(comparison: Comparison) -> Aim | None:
    """The floor or budget by which other cases set every threshold, as it applies to these ones."""
    tests = comparison.scenario.tests
    if any(comparison.open_thresholds) or METRICS[comparison.recommended.metric].formula is None:
        return None
    if not all(test.scores and test.choosing and not test.view for test in tests):
        return None
    aim, *others = {Aim(t.rule.criterion, t.rule.floor) if t.rule else Aim("") for t in tests}
    if others or aim.criterion not in (*FLOORS, *BUDGETS):
        return None
    if aim.criterion in FLOORS and comparison.scenario.costs:  # they put a price on a shortfall
        return None
    here, there = comparison.analyses[0].observed, comparison.analyses[0].chooser.observed
    if aim.criterion == FLAGGED_COUNT and here and there:
        return aim._replace(floor=max(1, round(aim.floor * here.total / there.total)))
    return aim


def _at_target(analysis: Analysis, aim: Aim) -> Threshold | None:
    if aim.criterion in BUDGETS:
        return Threshold(found_by(analysis, *aim)[0], Basis.BEST, *aim)
    return analysis.best_threshold(aim)


def rule(comparison: Comparison, known: Sequence[Duel] = ()) -> Ruling:
    """It may read every row, but for the `known` duels."""
    criterion, analyses = comparison.recommended, comparison.analyses
    is_open = comparison.open_thresholds
    guide, aim = comparison.guide, shared_target(comparison)
    short: tuple[int, ...] = ()
    if aim:
        comparison = _by_themselves(comparison)
        rules = [_at_target(each, aim) for each in comparison.analyses]
        comparison = _moved(comparison, rules, known)
        short = _short(rules, aim)
        if not comparison.scenario.costs:
            criterion = Criterion(FLOORS.get(aim.criterion, "sensitivity"))
    elif moves_thresholds(comparison):
        aim, scored = guide.scenario.aim(guide.test), [bool(each.scores) for each in analyses]
        at_floor = aim.criterion in FLOORS and all(scored)
        if at_floor and any(each.chooser is not each for each in analyses):
            comparison = _by_themselves(comparison)
            analyses = comparison.analyses
        rules = [
            proposal(each) if moves else None
            for each, moves in zip(analyses, scored if at_floor else is_open, strict=True)
        ]
        comparison = _moved(comparison, rules, known)
        criterion = Criterion(FLOORS[aim.criterion]) if at_floor else comparison.recommended
        if at_floor:
            short = _short(rules, aim)
    by_area = all(each.scores for each in analyses) and any(is_open)
    backwards = comparison.leads.backwards
    at_chance = tuple(
        each.index
        for each, ranks in zip(comparison.analyses, is_open, strict=True)
        if each.index not in backwards and _at_chance(each, ranks)
    )
    short = tuple(index for index in short if index not in at_chance + backwards)
    standing = comparison.standing(criterion, without=at_chance + short)
    if len(standing.tests) < 2 and standing.doubt is None:
        standing = _against_the_barred(comparison, criterion, standing, at_chance + short, by_area)
    flattered = guide.advice.rule is Rule.BALANCED and criterion.metric == "mcc"
    flattered = flattered and any(map(markedness_flatters, comparison.analyses))
    return Ruling(comparison, criterion, standing, aim, at_chance, short, flattered)


def _short(rules: list[Threshold | None], aim: Aim) -> tuple[int, ...]:
    return tuple(index for index, at in enumerate(rules) if at is None or at.floor < aim.floor)


def _by_themselves(comparison: Comparison) -> Comparison:
    """To compare at a floor or a budget, each test must meet it on the cases compared.

    Cut-offs from other cases would overshoot it unequally, and pass that off as a lead.
    """
    scenario = comparison.scenario.with_each(
        lambda test: replace(test, evidence=test.seen, view=None, choosing=None, correction=None)
    )
    return Comparison(analyse_each(scenario))


def _moved(
    comparison: Comparison, rules: list[Threshold | None], known: Sequence[Duel]
) -> Comparison:
    tests = tuple(
        replace(test, rule=rule) if rule else test
        for test, rule in zip(comparison.scenario.tests, rules, strict=True)
    )
    scenario = replace(comparison.scenario, tests=tests)
    return Comparison(analyse_each(scenario), duels(scenario, known))


def _at_chance(analysis: Analysis, by_area: bool) -> bool:
    if by_area:
        return analysis["roc_auc"].value <= 0.5 + _ROUNDING
    return analysis["informedness"].value <= _ROUNDING


def _against_the_barred(
    comparison: Comparison,
    criterion: Criterion,
    standing: Standing,
    barred: tuple[int, ...],
    by_area: bool,
) -> Standing:
    """A test may be barred by bad luck, so it must also trail clearly, by some yardstick."""
    everybody = range(len(comparison.analyses))
    left = standing.tests or tuple(
        index
        for index, value in enumerate(comparison.values(criterion))
        if value.defined and index not in barred + comparison.leads.backwards
    )
    if len(left) != 1:
        return standing
    yardsticks = criterion, Criterion("roc_auc" if by_area else "balanced_accuracy")
    for rival in barred:
        others = tuple(index for index in everybody if index not in (*left, rival))
        found = [comparison.standing(each, without=others) for each in yardsticks]
        beaten = next((each for each in found if each.clear and each.tests == left), None)
        if beaten is None:
            return Standing.too_close(tuple(sorted((*left, rival))))
        if not standing.tests or beaten.footing is not Footing.TESTED:
            standing = beaten
    return standing
