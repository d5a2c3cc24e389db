"""Changes to large data are made on a worker."""

from metricsgui.model import Classifier, Scenario, Scores, Source
from metricsgui.model.teaching.examples import EXAMPLES
from metricsgui.view.state.store import Store


def large():
    scores = Scores([True, False, True, False, False], [0.9, 0.2, 0.4, 0.6, 0.1])
    return Scenario((Classifier(scores),), source=Source("simulated", rows_used=10_000_000))


def test_the_classes_of_large_data_are_swapped_on_a_worker(qtbot):
    before = large()
    store = Store(before)
    store.swap_classes()
    assert store.scenario is before
    qtbot.waitUntil(lambda: not store.jobs.running)
    assert store.analysis.observed.counts == (2, 1, 1, 1)
    store.undo()
    assert store.scenario is before


def test_cancelling_a_recalibration_takes_back_the_wish_for_it(qtbot):
    before = large()
    store = Store(before)
    store.answer(recalibrate="logistic")
    store.jobs.shown.abandon()
    qtbot.waitUntil(lambda: not store.jobs.running)
    assert store.scenario is before


def test_a_change_under_way_keeps_an_answer_given_meanwhile(qtbot):
    store = Store(large())
    store.swap_classes()
    store.answer(prevalence=0.25)
    qtbot.waitUntil(lambda: not store.jobs.running)
    assert store.analysis.observed.counts == (2, 1, 1, 1) and store.scenario.prevalence == 0.75


def test_a_change_under_way_leaves_alone_the_work_that_opens_meanwhile(qtbot):
    store = Store(large())
    store.swap_classes()
    store.open(EXAMPLES["spam"])
    qtbot.waitUntil(lambda: not store.jobs.running)
    assert store.scenario is EXAMPLES["spam"]
