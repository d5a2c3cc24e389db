"""What the user had made of a table's rows, made again of those of its new run."""

from contextlib import suppress
from dataclasses import replace

from metricsgui.model import Classifier, InputError, Scenario, analyse
from metricsgui.model.comparing.duels import Duel
from metricsgui.model.comparing.pairing import Mode, Pairing
from metricsgui.model.decision_rule import Threshold
from metricsgui.model.editing import roster
from metricsgui.model.scenario import MAX_TESTS
from metricsgui.model.studies.groups.parts import partition
from metricsgui.text.comparing.pairs import with_combination


def combined_again(test: Classifier, old: Scenario, new: Scenario) -> Scenario:
    """Only if the same steps still give the old one: its parts may have changed since."""
    check, made = _combined(test, old.viewing(None)), _combined(test, new)
    same = check and check.measured[1] == test.within(None).measured[1]
    if not (same and made and len(new.tests) < MAX_TESTS):
        return new
    added = roster.added(new, replace(made, name=test.name))
    return added if test is old.test else replace(added, active=new.active)


def _combined(test: Classifier, scenario: Scenario) -> Classifier | None:
    recipe, tests = test.combination, {each.name: each for each in scenario.tests}
    if not (
        recipe and len(recipe.sides) == len(recipe.cuts) == 2 and tests.keys() >= {*recipe.sides}
    ):
        return None
    sides = tuple(
        tests[name]
        if cut in (None, tests[name].cut)
        else replace(tests[name], rule=Threshold(cut or 0.0))
        for name, cut in zip(recipe.sides, recipe.cuts, strict=True)
    )
    two = replace(scenario, tests=sides, active=0)
    pairing = Pairing(Duel(two, 0, 1), [analyse(two, 0), analyse(two, 1)])
    mode = Mode.SERIES if recipe.in_series else Mode.PARALLEL
    return with_combination(two, pairing, mode).tests[-1] if pairing.possible else None


def viewing_again(old: Scenario, new: Scenario) -> Scenario:
    """The group of that name, if every test with such groups has cases there."""
    view, column = old.test.view, new.by
    if not (view and column and new.test.has_column(column)):
        return new
    with suppress(InputError, KeyError):
        tests = list(new.tests)
        for index, test in enumerate(tests):
            if test.has_column(column):
                groups = {part.subset.name: part.subset for part in partition(test, column).parts}
                tests[index] = test.within(groups[view.name])
        return replace(new, tests=tuple(tests))
    return new
