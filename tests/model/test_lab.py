import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from metricsgui.model import METRICS, Cells, Costs, Matrix, Scenario, Scores, analyse
from metricsgui.model.base.confusion import OUTCOMES
from metricsgui.model.teaching import lab
from metricsgui.model.teaching.lab import RandomTests, Surface

rates = st.floats(0.01, 0.99999)


@pytest.mark.parametrize(
    ("floor", "published"), [(0, 0.500), (0.3, 0.595), (0.5, 0.751), (0.7, 0.778), (0.9, 0.798)]
)
def test_how_often_nmcc_exceeds_nmarkedness(floor, published):
    found = RandomTests("n_mcc", "n_markedness").summary(floor).above
    assert found == pytest.approx(published, abs=1e-3)
    # The two are equal at two prevalences with a closed form, which gives an exact figure too.
    grid = floor + (1 - floor) * (np.arange(1000) + 0.5) / 1000
    se, sp = grid[:, np.newaxis], grid + 1e-9
    between = np.abs((1 - sp) / (2 - se - sp) - sp / (se + sp))
    assert found == pytest.approx(np.where(se + sp > 1, 1 - between, between).mean(), abs=7e-4)


def test_known_orders_and_correlations():
    assert RandomTests("f1", "jaccard").summary(0).above == pytest.approx(1)
    assert RandomTests("roc_auc", "balanced_accuracy").summary(0.5).above == pytest.approx(1)
    assert RandomTests("f1", "f1").summary(0) == (0, pytest.approx(1))
    found = RandomTests("sensitivity", "balanced_accuracy").summary(0.2)
    assert found == pytest.approx((0.5, 0.5**0.5), abs=1e-3)
    assert np.isnan(RandomTests("expected_cost", "f1").summary(0)).all()


@given(rates, rates, st.floats(1e-5, 0.9999))
def test_imagined_tests_have_the_values_that_the_window_shows(se, sp, prevalence):
    base = Scenario.of(Matrix(5, 5, 5, 5), prevalence=prevalence, costs=Costs(3, 1))
    analysis = analyse(lab.with_imagined(analyse(base), se, sp))
    for metric_id in lab.USABLE:
        expected = METRICS[metric_id].plotted(analysis[metric_id].value)
        error = 5e-4 if METRICS[metric_id].of_ranking else 1e-9
        for share in (prevalence, [prevalence]):
            found = lab.values(metric_id, se, sp, share, analysis.parameters)
            assert found == pytest.approx(expected, rel=1e-6, abs=error), metric_id


@pytest.mark.parametrize(("se", "sp", "bend"), [(0.8, 0.6, -1), (0.4, 0.6, 0), (0.2, 0.6, 1)])
@pytest.mark.parametrize("metric_id", ["ppv", "npv"])
def test_predictive_values_bend_with_the_tests_worth(metric_id, se, sp, bend):
    curvature = np.diff(lab.values(metric_id, se, sp, np.linspace(0, 1, 21)), 2)
    assert set(np.sign(curvature.round(12))) == {bend}
    assert lab.beats_chance(se, sp) == (bend < 0)


def test_a_surface_ignores_what_its_metrics_ignore():
    first, second = (analyse(Scenario.of(Matrix(9, 1, 2, 8), prevalence=p)) for p in (0.1, 0.3))
    lopsided = Surface.of(("prevalence_threshold",), first)
    assert lopsided == Surface.of(("prevalence_threshold",), second)
    assert lopsided.at(0.7, 0.9) > lopsided.at(0.9, 0.7)
    difference = Surface.of(("accuracy", "sensitivity"), first)
    assert difference.at(0.5, 1) == pytest.approx(0.45)


@pytest.mark.parametrize("outcome", OUTCOMES)
def test_a_metric_moves_exactly_when_it_is_said_to_respond(outcome):
    varied = lab.with_cell(Cells.of(40, 5, 4, 51).at(0.2, 1000), outcome, [1, 10])
    for metric in METRICS.values():
        if metric.formula and metric.id not in ("expected_cost", "net_benefit"):
            assert (np.ptp(metric(varied)) > 1e-12) == lab.responds(metric.id, outcome), metric.id


def test_an_imagined_test_opens_beside_real_scores():
    scenario = Scenario.of(Scores([0, 0, 0, 1], [0.1, 0.2, 0.7, 0.8]))
    after = lab.with_imagined(analyse(scenario), 0.8, 0.6)
    assert after.tests[0] == scenario.test
    analysis = analyse(after)
    assert analysis["sensitivity"] == (pytest.approx(0.8), None, True, None, False)
    assert analysis.prevalence == 0.25
