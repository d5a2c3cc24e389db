import numpy as np

from metricsgui.model import Matrix, Scenario
from metricsgui.model.editing.classes import scenario_of
from metricsgui.model.evidence.dataset import Dataset, Selection
from metricsgui.model.evidence.multiclass import Multiclass
from metricsgui.view.state import history

NAMES = tuple("abcdefghij")


def many_scores():
    rows = Selection(Dataset(NAMES, np.arange(100, dtype=np.int16) % 10))
    scores = {index: np.linspace(0, 1, 100) for index in range(10)}
    return scenario_of(Multiclass(NAMES, 10 * np.eye(10, dtype=int), rows=rows, scores=scores))


def steps_kept(scenarios):
    steps = history.History(Scenario.of(Matrix(1, 1, 1, 1)))
    for scenario in scenarios:
        steps.push(scenario)
    kept = 1
    while steps.can_undo:
        steps.move(-1)
        kept += 1
    return kept


def test_undo_counts_every_class_s_scores_and_the_table_itself(monkeypatch):
    monkeypatch.setattr(history, "_MAX_VALUES", 3300)
    assert steps_kept(many_scores() for _ in range(20)) == 3
    assert steps_kept(scenario_of(Multiclass(NAMES, np.ones((10, 10)))) for _ in range(50)) == 33


def test_steps_that_share_their_scores_count_them_once(monkeypatch):
    monkeypatch.setattr(history, "_MAX_VALUES", 3300)
    scenario = many_scores()
    assert steps_kept(scenario.with_test(name=str(n)) for n in range(20)) == 21
