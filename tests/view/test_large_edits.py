"""Changes to large data are made on a worker."""

from metricsgui.model import Classifier, Scenario, Scores, Source
from metricsgui.view.state.store import Store


def test_the_classes_of_large_data_are_swapped_on_a_worker(qtbot):
    scores = Scores([True, False, True, False, False], [0.9, 0.2, 0.4, 0.6, 0.1])
    before = Scenario((Classifier(scores),), source=Source("simulated", rows_used=10_000_000))
    store = Store(before)
    store.swap_classes()
    assert store.scenario is before
    qtbot.waitUntil(lambda: not store.jobs.running)
    assert store.analysis.observed.counts == (2, 1, 1, 1)
    store.undo()
    assert store.scenario is before
