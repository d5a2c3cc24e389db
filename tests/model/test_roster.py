from dataclasses import replace

import pytest

from metricsgui.model import InputError, Matrix, Scenario, Scores, analyse
from metricsgui.model.decision_rule import Threshold
from metricsgui.model.editing import roster
from metricsgui.model.teaching.examples import EXAMPLES


def names(scenario):
    return [test.name for test in scenario.tests]


def test_a_pinned_copy_stays_while_the_original_moves():
    scenario = roster.pinned(Scenario.of(Matrix(9, 1, 2, 8), 1.0), "kept").with_test(
        rule=Threshold(2.0)
    )
    assert [test.threshold for test in scenario.tests] == [2.0, 1.0]


def test_names_stay_distinct_and_a_seventh_test_is_refused():
    scenario = Scenario.of(Matrix(9, 1, 2, 8))
    for _ in range(5):
        scenario = roster.pinned(scenario, "copy")
    assert names(scenario)[1:] == ["copy", "copy 2", "copy 3", "copy 4", "copy 5"]
    with pytest.raises(InputError, match="6 tests"):
        roster.pinned(scenario, "copy")


@pytest.mark.parametrize(
    ("active", "gone", "then"), [(2, 0, "C"), (0, 2, "A"), (2, 2, "B"), (0, 0, "B")]
)
def test_removing_keeps_the_active_test_or_takes_a_neighbour(active, gone, then):
    test = EXAMPLES["covid"].test
    scenario = Scenario(tuple(replace(test, name=name) for name in "ABC"), active)
    assert roster.removed(scenario, gone).test.name == then


@pytest.mark.parametrize("name", ["  ", "Specific test"])
def test_an_empty_or_taken_name_is_refused(name):
    with pytest.raises(InputError):
        roster.renamed(roster.TWO_TESTS, name)


def test_neighbours_halve_the_misses_and_the_false_alarms():
    scenario = roster.with_neighbours(analyse(EXAMPLES["covid"]))
    _, looser, stricter = (analyse(scenario, index).point for index in range(3))
    assert 2 < looser.fn <= 2.5
    assert 1.5 < stricter.fp <= 2


@pytest.mark.parametrize("evidence", [Matrix(5, 5, 0, 0), Scores([0, 0, 1, 1], [0, 1, 0, 1])])
def test_a_test_without_another_useful_threshold_has_no_neighbours(evidence):
    assert len(roster.with_neighbours(analyse(Scenario.of(evidence))).tests) == 1
