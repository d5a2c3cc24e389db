"""Setting apart the cases that choose a threshold from those that judge it."""

from dataclasses import replace

from metricsgui.model.analysis import analyse
from metricsgui.model.base.messages import InputError
from metricsgui.model.classifier import Choosing, Classifier
from metricsgui.model.decision_rule import Basis, Threshold
from metricsgui.model.evidence.scores import Scores
from metricsgui.model.evidence.subset import Subset
from metricsgui.model.scenario import Scenario
from metricsgui.model.source import Source
from metricsgui.model.studies.choosing.proposals import found_by


def split(scenario: Scenario, choosing: Subset, judged: Subset) -> Scenario:
    def parted(test: Classifier) -> Classifier:
        other = Choosing(test.within(choosing).seen, choosing.name, judged.name)
        return replace(test, evidence=test.within(judged).seen, choosing=other)

    return _checked(scenario.with_each(parted))


def judged_on(first: Scenario, second: Scenario, names: tuple[str, str]) -> Scenario:
    """The second, with its thresholds chosen on the first. Tests are matched by name."""
    earlier = {test.name: test for test in first.tests}
    source = first.source if first.source.rows_used else None
    tests = [
        _following(earlier[test.name], test, names, source) if test.name in earlier else test
        for test in second.tests
    ]
    return _checked(replace(second, tests=tuple(tests)))


def chosen_again(scenario: Scenario, rule: Threshold) -> Threshold | None:
    """By the same criterion, on the cases that now choose for the active test."""
    analysis, criterion = analyse(scenario).chooser, rule.criterion
    if criterion == "npv":  # a floor on precision, before the classes were swapped
        mirrored = chosen_again(scenario.swapped, rule.swapped(rule.value))
        return mirrored and scenario.swapped.with_test(rule=mirrored).swapped.test.rule
    found = found_by(analysis, criterion, rule.floor)
    return replace(rule, value=found[0]) if found else None


def _following(
    first: Classifier, second: Classifier, names: tuple[str, str], source: Source | None
) -> Classifier:
    if _kind(first) != _kind(second):
        raise InputError(
            "“{test}” does not have the same classes and scale in {first} and in {second}.",
            test=first.name,
            first=names[0],
            second=names[1],
        )
    if scores := first.scores:  # a mean that is far from the prevalence is now a finding
        is_marker = not scores.are_probabilities
        second = second.rescored(
            lambda s: Scores(s.cases, s.values, s.lower_is_positive, is_marker, s.grades)
        )
    rule = second.rule or (first.rule and replace(first.rule, basis=Basis.GIVEN))
    return replace(second, rule=rule, choosing=Choosing(first.evidence, *names, source))


def _kind(test: Classifier) -> object:
    table, scores = test.table, test.scores
    return (
        table and (table.classes, table.focus, set(table.scores)),
        scores and (scores.lower_is_positive, scores.grades),
        test.rows is None,
    )


def _checked(scenario: Scenario) -> Scenario:
    scored = [test for test in scenario.tests if test.scores]
    if not scored:
        raise InputError(
            "Only scores have a threshold to choose. To judge these results on some of the rows, "
            "use --where."
        )
    for test in scored:
        if not (test.choosing and test.scores and test.chooser.scores):
            raise InputError(
                "“{test}” has no scores among the cases that choose its threshold.", test=test.name
            )
        if not all(test.chooser.sizes):
            raise InputError(
                "A threshold cannot be chosen on {rows}, which has cases of one class only.",
                rows=test.choosing.name,
            )
        if test.chooser.scores.are_probabilities and not test.scores.are_probabilities:
            raise InputError(
                "“{test}” holds probabilities in {first}, but goes outside 0 to 1 in {second}.",
                test=test.name,
                first=test.choosing.name,
                second=test.choosing.judged,
            )
    return scenario
