"""Many classes with sampling weights. All data here is simulated."""

import numpy as np
import pytest
from sklearn import metrics as oracle

from metricsgui.io.tables.load import load_scenario
from metricsgui.io.tables.request import Request
from metricsgui.model.evidence.dataset import Dataset, Selection
from metricsgui.model.evidence.multiclass import Multiclass, crossed
from metricsgui.model.studies.classes.average_limits import ClassLimits
from metricsgui.model.studies.classes.averages import Summary
from tests.reports.classes import classes_json

POPULATION = np.array([[720, 60, 20], [30, 110, 10], [10, 10, 30]])
WEIGHT_OF_CLASS = np.array([8, 2, 0.5])


def sampled(random, rows):
    """Common classes are sampled thinly, and each case's weight also varies by chance."""
    chances = (POPULATION / WEIGHT_OF_CLASS[:, None]).ravel()
    truth, predicted = np.divmod(random.choice(9, rows, p=chances / chances.sum()), 3)
    return truth, predicted, WEIGHT_OF_CLASS[truth] * random.uniform(0.5, 1.5, rows)


def test_the_metrics_are_scikit_learns_and_the_matrix_counts_the_rows(tmp_path):
    truth, predicted, weights = sampled(np.random.default_rng(0), 200)
    lines = (f"{a},{b},{w}\n" for a, b, w in zip(truth, predicted, weights, strict=True))
    (tmp_path / "a.csv").write_text("label,pred,w\n" + "".join(lines))
    found = classes_json(load_scenario(tmp_path / "a.csv", Request(weight="w")))
    assert found["matrix"] == oracle.confusion_matrix(truth, predicted).tolist()
    assert [each["support"] for each in found["per_class"]] == np.bincount(truth).tolist()
    for metric, function, options in [
        ("accuracy", oracle.accuracy_score, {}),
        ("kappa", oracle.cohen_kappa_score, {}),
        ("mcc", oracle.matthews_corrcoef, {}),
        ("macro_f1", oracle.f1_score, {"average": "macro"}),
        ("weighted_ppv", oracle.precision_score, {"average": "weighted"}),
    ]:
        expected = function(truth, predicted, sample_weight=weights, **options)
        assert found["metrics"][metric]["value"] == pytest.approx(expected), metric


def test_the_intervals_hold_the_populations_values():
    random, names = np.random.default_rng(1), ("a", "b", "c")
    true, held = Summary(Multiclass(names, POPULATION)), []
    for _ in range(300):
        truth, predicted, weights = sampled(random, 250)
        rows = Selection(Dataset(names, truth, weights=weights))
        limits = ClassLimits(
            Summary(Multiclass(names, crossed(rows, predicted, 3, None), 0, rows, predicted))
        )
        found = [(limits.overall(metric), value) for metric, value in true.values.items()]
        found += [
            (limits.of_class(2, metric), values[2]) for metric, values in true.per_class.items()
        ]
        held.append([ends.low <= value <= ends.high for ends, value in found])
    print(np.mean(held, axis=0).round(3))
    assert np.mean(held, axis=0).min() >= 0.92
