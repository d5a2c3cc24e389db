"""What the Decide page says of a threshold that it chose."""

import numpy as np
import pytest
from PySide6.QtCore import Qt

from metricsgui.model import Scenario, Scores
from metricsgui.model.decision_rule import Basis, Threshold
from metricsgui.model.scenario import Priority
from metricsgui.model.studies.choosing.proposals import proposal
from metricsgui.model.studies.choosing.searches import Search
from metricsgui.model.studies.choosing.validation import validated
from metricsgui.text.blocks import text_of
from metricsgui.view.plots.marks import Area

LEFT = Qt.MouseButton.LeftButton
RANDOM = np.random.default_rng(0)
TRUTH = RANDOM.random(400) < 0.3
SCORES = Scores(TRUTH, RANDOM.normal(size=400) + 2 * TRUTH)


@pytest.fixture
def opened(window, store):
    def open_tab(scores=SCORES, **answers):
        store.open(Scenario.of(scores, **answers))
        store.arrange(page="decide")
        return window.page.show_tab("threshold")

    return open_tab


def row(tab, name):
    return next(cells[1:] for cells in tab.table.table().rows if cells[0] == name)


def shaded(tab):
    return [tuple(mark.x) for mark in tab.plot.marks() if isinstance(mark, Area)]


def test_the_cross_validated_results_stand_under_the_best(opened):
    tab, expected = opened(), validated(SCORES, Search("youden"))
    assert row(tab, "Cross-validated")[-1].value == expected.value < row(tab, "Best")[-1].value
    assert shaded(tab) == [expected.spread]
    assert tab.plot.accessibleName() == "Informedness (Youden's J), by threshold"


def test_a_drag_shows_no_stale_result_and_settles_while_still_held(qtbot, store, opened):
    tab = opened(prevalence=0.05)
    store.edit(store.scenario.answering(prevalence=0.01), gesture="drag", held=True)
    assert {text_of(cell) for cell in row(tab, "Cross-validated")} == {"…"}
    assert not shaded(tab)
    qtbot.waitUntil(lambda: bool(shaded(tab)))
    assert row(tab, "Cross-validated")[-1].value == validated(SCORES, Search("f1", 0, 0.01)).value
    store.edit(store.scenario.with_test(rule=Threshold(1.0)), gesture="drag", held=True)
    assert shaded(tab)


def test_the_advised_floor_is_edited_accepted_and_undone(qtbot, store, opened):
    tab = opened(priority=Priority.CATCH_ALL)
    assert (tab.rule.value(), tab.hint.text()) == ("sensitivity", "as advised")
    tab.floor.selectAll()
    qtbot.keyClicks(tab.floor, "85")
    qtbot.keyClick(tab.floor, Qt.Key.Key_Return)
    assert tab.use.isEnabled()  # the first threshold stands there too, but nobody has accepted it
    qtbot.mouseClick(tab.use, LEFT)
    rule = store.analysis.test.rule
    assert rule == proposal(store.analysis)
    assert (rule.basis, rule.criterion, rule.floor) == (Basis.BEST, "sensitivity", 0.85)
    qtbot.mouseClick(tab.use_safe, LEFT)
    assert store.analysis.threshold == row(tab, "Safe")[0].value < rule.value
    assert not tab.use_safe.isEnabled()
    for _ in range(3):
        store.undo()
    assert tab.floor.text().startswith("95")


def test_an_advised_floor_out_of_reach_is_lowered_aloud(opened):
    tab = opened(
        Scores([0, 1, 1, 1, 0] * 4, [1, 2, 2, 2, 2] * 4), priority=Priority.TRUST_POSITIVES
    )
    assert "The nearest reaches 75" in tab.warning.text()
    assert row(tab, "Cross-validated")[3].value == 0.75


def test_too_few_cases_are_not_cross_validated(opened):
    tab = opened(Scores([0, 0, 1, 1], [1, 2, 3, 4]))
    assert "needs 5 cases" in tab.caveat.text()
    assert tab.table.rowCount() == 2
