"""The Cut-offs tab and the zoomed ROC curve, by real input and by the data that they draw."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMenu
from sklearn import metrics as sk

from metricsgui.io.reports.report import Report
from metricsgui.model import Matrix, Scenario, Scores
from metricsgui.model.decision_rule import Threshold
from metricsgui.view.pages.decide.cut_offs.tab import CutOffsTab
from metricsgui.view.plots import axes
from metricsgui.view.plots.marks import Area, Curve, Guide
from metricsgui.view.style.theme import LIGHT
from tests.view.driving import CONTROL, click, drag, position_of, press, type_in, undo
from tests.view.text_audit import settle

_random = np.random.default_rng(2)
TRUTH = _random.random(500) < 0.3
VALUES = (_random.normal(size=500) + 1.3 * TRUTH).round(2)


@pytest.fixture
def view(window, store):
    def opened(key, values=VALUES):
        store.open(Scenario.of(Scores(TRUTH, values), 0.5))
        store.arrange(page="decide", decide="cut_offs")
        settle()
        tab = window.findChild(CutOffsTab)
        click(tab.views.buttons[key])
        settle()
        return tab.view

    return opened


def drawn(plot, kind):
    return [mark for mark in plot.canvas.marks if isinstance(mark, kind)]


def test_the_row_of_the_threshold_comes_into_view_but_can_be_scrolled_away(view, store):
    listing = view("table")
    table = listing.table
    table.setFixedHeight(150)
    settle()

    def in_view():
        (row,) = (n for n in range(table.rowCount()) if table.contents.cell(n, 0).stressed)
        return 0 <= table.rowViewportPosition(row) <= table.viewport().height() - table.rowHeight(0)

    assert in_view()
    for threshold in (-2, 3):
        store.edit(store.scenario.with_test(rule=Threshold(threshold)))
        settle()
        assert in_view()
    table.setFocus()
    press(Qt.Key.Key_Down)  # to the second row
    listing.refresh()
    assert not in_view()


def test_a_typed_budget_sets_the_threshold_and_a_bad_one_changes_nothing(view, store):
    budget = view("budget")
    type_in(budget.budget, "10 %")
    seen = store.analysis.observed
    assert store.analysis.threshold == min(x for x in VALUES if (x <= VALUES).sum() <= 50)
    assert f"Flagged: {seen.tp + seen.fp}," in budget.reading.text()
    type_in(budget.budget, "0")
    assert budget.budget.faulty and store.analysis.observed == seen
    undo()
    assert store.analysis.threshold == 0.5


def test_dragging_an_edge_of_the_grey_zone_moves_only_its_floor(view, store):
    zone = view("grey_zone")
    assert store.scenario.grey_zone is None  # until the user moves or keeps it
    out, in_ = zone.plot.edges()
    drag(zone.plot, position_of(zone.plot, in_, 0.5), position_of(zone.plot, 2, 0.5))
    se, sp = store.scenario.grey_zone
    assert se == 0.9 and sp == pytest.approx((VALUES[~TRUTH] < 2).mean(), abs=0.011)
    (shaded,) = drawn(zone.plot, Area)
    assert shaded.x[0] == out and shaded.x[1] == min(
        x for x in VALUES if (VALUES[~TRUTH] < x).mean() >= sp
    )
    undo()
    assert store.scenario.grey_zone is None
    type_in(zone.floors[0], "50")
    assert "no grey zone" in zone.reading.text() and not drawn(zone.plot, Area)


@pytest.mark.parametrize("section", ["grey_zone", "bands"])
def test_only_the_link_puts_ranges_in_the_report_and_it_loses_nothing(view, store, section):
    def printed():
        return section in [each.id for each in Report(store.analysis).sections()]

    shown = view(section)
    type_in(*((shown.edges, "0, 1") if section == "bands" else (shown.floors[0], "97")))
    edges = shown.plot.edges()
    assert not printed()
    for wanted in (True, False, True):
        click(shown.keep)
        assert (printed(), shown.plot.edges()) == (wanted, edges)
    type_in(*((shown.edges, "0, 2") if section == "bands" else (shown.floors[0], "98")))
    assert printed()


def test_bands_are_typed_and_dragged_but_never_cross(view, store):
    bands = view("bands")
    type_in(bands.edges, "0, 1")
    drag(bands.plot, position_of(bands.plot, 1, 0), position_of(bands.plot, 1.5, 0))
    edges = store.scenario.test.bands
    assert edges == (0, pytest.approx(1.5, abs=0.1)) and edges[1] == round(edges[1], 2)
    place = np.digitize(VALUES, edges)
    ratios = [(place[TRUTH] == n).mean() / (place[~TRUTH] == n).mean() for n in range(3)]
    assert [10 ** line.y[0] for line in drawn(bands.plot, Curve)] == pytest.approx(ratios)
    drag(bands.plot, position_of(bands.plot, 0, 0), position_of(bands.plot, 3, 0))
    assert store.scenario.test.bands[0] < store.scenario.test.bands[1] == edges[1]
    type_in(bands.edges, "tall")
    assert bands.edges.faulty


def test_grades_start_with_a_band_each(view):
    bands = view("bands", VALUES.round().clip(0, 3))
    assert [row[0] for row in bands.table.table().rows] == ["0", "1", "2", "3"]
    assert [line.x for line in drawn(bands.plot, Guide) if line.x] == [0.5, 1.5, 2.5]


def test_a_copied_table_keeps_numbers_apart_from_their_intervals(view):
    listing = view("table")
    click(listing.intervals)
    listing.table.setFocus()
    press(Qt.Key.Key_C, CONTROL)
    header, first, *_ = (line.split("\t") for line in QApplication.clipboard().text().splitlines())
    called = float(first[0]) <= VALUES
    assert header[2:4] == ["Sens.", "95 % interval"] and "–" in first[3]
    assert list(map(float, first[1:3])) == pytest.approx([called.mean(), called[TRUTH].mean()])


def test_typed_counts_get_only_the_table(view, store, window):
    view("grey_zone")
    store.open(Scenario.of(Matrix(40, 5, 4, 51)))
    settle()
    tab = window.findChild(CutOffsTab)
    assert not tab.views.isVisible() and "modelled" in tab.view.note.text()


def choose(plot, *path):
    menu = top = QMenu()
    plot.add_options(top)
    for text in path[:-1]:
        menu = next(each for each in menu.findChildren(QMenu) if each.title() == text)
    next(x for x in menu.actions() if x.text().replace("\u00a0", " ") == path[-1]).trigger()
    settle()


@pytest.mark.parametrize(("axis", "said"), [("Up to 0.1 %", "up to 0.1"), ("Log scale", "log")])
def test_the_start_of_a_large_roc_curve_is_drawn_in_detail(window, store, axis, said):
    truth = np.arange(300_000) < 30_000
    values = np.random.default_rng(0).normal(size=len(truth)) + 2.5 * truth
    store.open(Scenario.of(Scores(truth, values), 3.5))
    store.arrange(slots=("roc",))
    settle()
    plot = window.page.slots[0].figure
    choose(plot, "False positive axis", axis)
    choose(plot, "Partial area", "Up to 1 %")
    assert said in plot.axes()[0].title and store.scenario.max_fpr == 0.01
    (curve,) = (line for line in drawn(plot, Curve) if line.colour == LIGHT.series[0])
    fpr, tpr, _cuts = sk.roc_curve(truth, values)
    rates = np.geomspace(5e-5, 1e-3, 30)
    seen = np.interp(rates, curve.x[::-1], curve.y[::-1])
    assert seen == pytest.approx(np.interp(rates, fpr, tpr), abs=0.012)
    (shaded,) = drawn(plot, Area)
    mcclish = (1 + (np.trapezoid(shaded.high, shaded.x) - 0.00005) / (0.01 - 0.00005)) / 2
    assert mcclish == pytest.approx(sk.roc_auc_score(truth, values, max_fpr=0.01), abs=0.003)
    target = position_of(plot, 2e-4, float(np.interp(2e-4, fpr, tpr)))
    drag(plot, target, target)
    assert store.analysis["fpr"].value == pytest.approx(2e-4, rel=0.15)


def test_any_rate_can_be_typed_beside_the_metric(view, window, store):
    view("table")
    store.arrange(page="metrics", metric="partial_auc")
    settle()
    type_in(window.page.reach, "15")
    assert window.page.value.text() == f"{sk.roc_auc_score(TRUTH, VALUES, max_fpr=0.15):.3f}"
    type_in(window.page.reach, "0")
    assert window.page.reach.faulty and store.scenario.max_fpr == 0.15


@pytest.mark.parametrize(
    ("room", "shown"), [(50, "0 20 40 60 80 100"), (30, "0 50 100"), (15, "0 100")]
)
def test_a_narrow_axis_keeps_its_middle_while_it_fits(room, shown):
    axis = axes.unit(percent=True)
    ticks = axes.thinned(axis.ticks, room, 45, axis.middle)
    assert [words.split()[0] for _place, words in ticks] == shown.split()
