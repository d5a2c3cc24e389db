"""The best thresholds for an analysis, and the one that its advice proposes."""

from dataclasses import replace

from metricsgui.model.advice import better_threshold
from metricsgui.model.analysis import Analysis, analyse
from metricsgui.model.classifier import Classifier
from metricsgui.model.decision_rule import BUDGETS, Basis, Threshold
from metricsgui.model.metrics.thresholds import (
    RULES,
    SEARCHES,
    best_by,
    plain_aim,
)
from metricsgui.model.scenario import Scenario
from metricsgui.model.studies.cut_offs.budget import within_budget


def found_by(analysis: Analysis, rule: str, floor: float = 0.0) -> tuple[float, ...]:
    """The best thresholds by any rule, floor or budget, at the analysis's prevalence and costs.

    Like every threshold on offer, they come from the cases that choose.
    """
    analysis = analysis.chooser
    if analysis.ranking is None:
        return ()
    if rule in BUDGETS:
        scores = analysis.scores
        return (within_budget(scores, rule, floor, analysis.reweighting),) if scores else ()
    return best_by(analysis.ranking, rule, floor, analysis.reweighting, analysis.parameters)


def recognised(analysis: Analysis, picked: Threshold, metric_id: str = "") -> Threshold:
    """One that was picked from a list of results, with the rule by which it is the best, if any.

    It flatters these cases as much as if the rule had chosen it. That metric's rule is tried first.
    """
    rules = sorted(RULES, key=lambda rule: RULES[rule] != metric_id) if analysis.scores else ()
    found = next((rule for rule in rules if picked.value in found_by(analysis, rule)), "")
    basis = Basis.BEST if found and picked.settled else picked.basis
    return replace(picked, basis=basis, criterion=found)


def tied_thresholds(analysis: Analysis) -> tuple[float, ...]:
    """All the best ones, while the threshold in force is still the best by its criterion."""
    rule = analysis.test.rule_in_force
    if rule is None or rule.criterion not in SEARCHES:
        return ()
    found = found_by(analysis, rule.criterion, rule.floor)
    return found if rule.value in found else ()


def proposal(analysis: Analysis) -> Threshold | None:
    """By costs; else at the floor that the worse mistake calls for; else by F1 or Youden.

    Its `floor` is under that of `scenario.aim` where no threshold reaches that one.
    """
    chooser = analysis.chooser
    return chooser.best_threshold(chooser.scenario.aim(chooser.test))


def offer(analysis: Analysis) -> Threshold | None:
    """The proposal, or a better threshold where that one is as lopsided as the present one."""
    return better_threshold(analysis) or proposal(analysis)


def accepted(scenario: Scenario) -> Scenario:
    """Decided at the thresholds on offer: the active test's, and each other one's that is open."""

    def decided(index: int, test: Classifier) -> Classifier:
        if index != scenario.active and test.settled is test:
            return test
        return replace(test, rule=offer(analyse(scenario, index)) or test.rule)

    tests = tuple(decided(index, test) for index, test in enumerate(scenario.tests))
    return replace(scenario, tests=tests, threshold_open=False)


def proposed_rule(analysis: Analysis) -> str:
    """The advice's, of those without a floor. `Scenario.aim` has the whole answer."""
    if not analysis.prevalence_known:
        return "youden"
    return "cost" if analysis.scenario.costs else plain_aim(analysis.prevalence).criterion
