import numpy as np
import pytest

from metricsgui.model import METRICS, Cells, Matrix, Parameters, Scenario, analyse
from metricsgui.model.metrics.exchange import exchange_rate

PARAMETERS = Parameters(2, 7, 2, 0.2)
CELLS = Cells.of(*np.random.default_rng(0).uniform(5, 500, (4, 200)))


def test_the_rates_of_a_worked_example():
    analysis = analyse(Scenario.of(Matrix(40, 5, 4, 51), prevalence=0.02))
    wanted = {"accuracy": 1, "balanced_accuracy": 49, "f1": 5.13, "jaccard": 5.13}
    wanted |= {"mcc": 8.90, "n_markedness": 4.49}
    assert {m: analysis.exchange_rate(m) for m in wanted} == pytest.approx(wanted, abs=0.005)


def test_the_rates_that_have_a_closed_form():
    tp, fn, fp, tn, _ = CELLS
    f1 = 2 * tp / (2 * tp + fn + fp)
    wanted = {"accuracy": 1, "balanced_accuracy": (fp + tn) / (tp + fn), "f1": (2 - f1) / f1}
    wanted |= {"expected_cost": 3.5, "net_benefit": 4, "sensitivity": np.inf, "specificity": 0}
    for metric_id, rate in wanted.items():
        assert exchange_rate(METRICS[metric_id], CELLS, PARAMETERS) == pytest.approx(rate)


@pytest.mark.parametrize("metric", [m for m in METRICS.values() if m.formula], ids=lambda m: m.id)
def test_every_rate_is_a_ratio_of_finite_differences(metric):
    tp, fn, fp, tn, _ = CELLS

    def slope(miss, alarm):
        ends = [
            Cells(tp - s * miss, fn + s * miss, fp + s * alarm, tn - s * alarm) for s in (1, -1)
        ]
        change = metric(ends[0], PARAMETERS) - metric(ends[1], PARAMETERS)
        return np.where(np.abs(change) < 1e-14, 0, change)

    by_miss, by_alarm = slope(1e-3, 0), slope(0, 1e-3)
    with np.errstate(divide="ignore"):
        wanted = np.where(by_miss * by_alarm < 0, np.nan, np.abs(by_miss / by_alarm))
    assert exchange_rate(metric, CELLS, PARAMETERS) == pytest.approx(wanted, 1e-4, nan_ok=True)


def test_no_rate_without_a_formula_or_a_value():
    assert np.isnan(exchange_rate(METRICS["roc_auc"], Cells.of(4, 3, 2, 1)))
    assert np.isnan(exchange_rate(METRICS["mcc"], Cells.of(0, 3, 0, 1)))


@pytest.mark.parametrize("prevalence", [None, 0.02, 0.3])
def test_a_flawless_predictive_value_ignores_the_other_mistake(prevalence):
    cells = Cells.of(np.arange(1, 200), 7, 0, 50).at(prevalence)
    assert (exchange_rate(METRICS["ppv"], cells) == 0).all()
    assert (exchange_rate(METRICS["npv"], cells.swapped) == np.inf).all()
