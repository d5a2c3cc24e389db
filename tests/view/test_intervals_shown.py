import numpy as np
import pytest
from PySide6.QtWidgets import QMenu

from metricsgui.io.reports import csv_report, json_report, plain_text
from metricsgui.io.reports.report import Report
from metricsgui.model import METRICS, Family, Metric, Scenario, Scores, analyse
from metricsgui.model.base.limits import Interval, Lack, Method, NoInterval
from metricsgui.model.editing.classes import scenario_of
from metricsgui.model.evidence.multiclass import Multiclass
from metricsgui.view.plots.marks import Area, Curve
from metricsgui.view.plots.metric_curves import ByPrevalencePlot
from metricsgui.view.plots.precision_recall import PrecisionRecallPlot
from metricsgui.view.state import shown


@pytest.fixture
def scored():
    truth = np.arange(400) < 200
    return Scenario.of(Scores(truth, np.random.default_rng(0).normal(size=400) + 1.5 * truth), 1)


def marks(qtbot, plot, kind):
    qtbot.addWidget(plot)
    return [mark for mark in plot.marks() if isinstance(mark, kind)]


def test_a_band_follows_the_prevalence_at_once_and_goes_with_its_scores(qtbot, store, scored):
    store.open(scored)
    store.arrange(intervals=True)
    qtbot.waitUntil(lambda: store.resampled is not None)
    (before,) = marks(qtbot, PrecisionRecallPlot(store), Area)
    store.answer(prevalence=0.1)
    (after,) = marks(qtbot, PrecisionRecallPlot(store), Area)
    assert (after.low < before.low).all()
    store.swap_classes()
    assert not marks(qtbot, PrecisionRecallPlot(store), Area)
    qtbot.waitUntil(lambda: store.resampled is not None)
    store.arrange(intervals=False)
    assert not marks(qtbot, PrecisionRecallPlot(store), Area)


def test_a_slow_interval_waits_for_the_worker_and_is_never_stale(qtbot, store, scored, monkeypatch):
    store.open(scored)
    toy = Metric(
        "toy", Family.OVERALL, of_ranking=lambda r, p: r.cells_at(1).at(p).prevalence * r.roc_auc
    )
    monkeypatch.setitem(METRICS, "toy", toy)
    store.arrange(intervals=True)
    for prevalence in (0.5, 0.1):
        store.answer(prevalence=prevalence)
        assert shown.uncertainty(store, "toy") == NoInterval(Lack.NOT_RESAMPLED)
        qtbot.waitUntil(lambda: isinstance(shown.uncertainty(store, "toy"), Interval))
        assert 0.8 * prevalence < shown.limits(store, "toy").high < prevalence


def test_pr_auc_is_a_bound_where_the_sample_cannot_measure_it(qtbot, store, scored):
    store.open(scored)
    store.arrange(drawn=("pr_auc",))
    assert "≤" not in PrecisionRecallPlot(store).badge()
    store.answer(prevalence=0.001)
    plot = PrecisionRecallPlot(store)
    assert marks(qtbot, plot, Curve)[0].dashed and "≤" in plot.badge()
    plot = ByPrevalencePlot(store)
    solid, dashed = marks(qtbot, plot, Curve)
    measurable = plot.prevalence_at(solid.x) >= 20 / 220
    assert dashed.dashed and (np.isfinite(solid.y) == measurable).all()
    assert np.isfinite(dashed.y[~measurable]).all()
    assert "≤" in plot.hover(-6, 0) and "≤" not in plot.hover(0, 0)
    report = Report(analyse(store.scenario), whole=True)
    assert f"≤ {store.analysis['pr_auc'].value:.3f}" in plain_text.render(report)
    assert "pr_auc,≤" in csv_report.render(report).decode()


def test_the_menu_offers_plain_delong(window, store, scored):
    store.open(scored)
    store.arrange(intervals=True)
    assert shown.limits(store, "roc_auc").method is Method.LOGIT_NEWCOMBE
    (menu,) = (m for m in window.findChildren(QMenu) if m.title() == "Methods for intervals")
    menu.aboutToShow.emit()
    menu.actions()[-1].trigger()
    assert shown.limits(store, "roc_auc").method is Method.DELONG


@pytest.mark.parametrize("classes", [3, 60])
def test_many_classes_have_their_intervals(qtbot, window, store, classes):
    counts = 1 + 80 * np.eye(classes, dtype=int)
    store.open(scenario_of(Multiclass(tuple(map(str, range(classes))), counts)))
    results = window.page.results
    found = json_report.as_json(Report(store.analysis, binary=False))["multiclass"]
    assert all("interval" in each for each in found["metrics"].values())

    def span(entry):
        return "{:.3f}–{:.3f}".format(*entry["interval"])

    qtbot.waitUntil(lambda: span(found["metrics"]["accuracy"]) in results.sureness.text())
    assert "(" not in results.classes.table().rows[1][3].text
    store.toggle_intervals()
    f1 = span(found["per_class"][1]["metrics"]["f1"])
    qtbot.waitUntil(lambda: f1 in results.classes.table().rows[1][3].text)
    assert span(found["metrics"]["macro_f1"]) in results.averages.table().rows[0][3].text
