"""The Groups page, on the real example, with real input."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtTest import QTest
from sklearn.metrics import precision_score, recall_score, roc_curve

from metricsgui import evaluate
from metricsgui.io import document
from metricsgui.model.layout import Layout
from metricsgui.paths import RESOURCES
from metricsgui.view.plots.marks import Curve, Dot
from tests.view.driving import CONTROL, LEFT, click, drag_slider, press, undo
from tests.view.text_audit import settle

CASES = np.genfromtxt(RESOURCES / "examples" / "heart_disease.csv", None, delimiter=",", names=True)
SICK, RISK = CASES["diagnosis"] == "disease", CASES["risk_score"]
HOSPITALS = {name: CASES["hospital"] == name for name in np.unique(CASES["hospital"]).tolist()}


@pytest.fixture
def page(window, qtbot):
    window.commands["real_groups"].trigger()
    qtbot.waitUntil(lambda: window.store.layout.page == "groups")
    return window.page


def forest_of(page):
    return page.views["forest"].figure


def values(page):
    return [line.estimate.value.value for line in forest_of(page).lines()[1:]]


def choose(choice, text):
    click(choice)
    choice.view().setCurrentIndex(choice.model().index(choice.findText(text), 0))
    QTest.keyClick(choice.view(), Qt.Key.Key_Return)


def test_the_tab_shows_only_for_data_with_other_columns(window, store, qtbot):
    tabs, place = window.top_bar.tabs, window.top_bar.tabbed.index("groups")
    assert not tabs.isTabVisible(place)
    press(Qt.Key.Key_9, CONTROL)
    assert "another column" in window.page.invitation.text() and not window.page.by.isVisible()
    window.commands["real_groups"].trigger()
    qtbot.waitUntil(lambda: store.scenario.holds_rows)
    press(Qt.Key.Key_1, CONTROL)
    assert tabs.isTabVisible(place) and tabs.width() >= tabs.sizeHint().width()


@pytest.mark.parametrize("code", ["en", "es"])
def test_the_tab_leaves_room_for_the_buttons_on_a_small_projector(window, store, page, code):
    store.set_language(code)
    window.resize(1008, 700)
    settle()
    bar = window.top_bar
    assert bar.projector.isVisible() and bar.language.isVisible()
    assert bar.tabs.width() >= bar.tabs.sizeHint().width()


@pytest.mark.parametrize(
    ("other", "told"), [((120, 80, 20, 180), True), ((180, 20, 80, 120), False)]
)
def test_a_level_metric_is_no_all_clear_while_its_errors_offset(
    window, tmp_path, qtbot, other, told
):
    counts = (180, 20, 80, 120, *other)  # TP, FN, FP and TN of each group: the same accuracy
    table = {"y": [1, 1, 0, 0] * 2, "said": [1, 0] * 4, "site": [*"aaaabbbb"]}
    table = {name: np.repeat(cells, counts) for name, cells in table.items()}
    path = evaluate(table, truth="y", predicted="said", by="site").save(tmp_path / "a.mgui")
    window.store.open(document.load(path)[0], Layout(page="groups", group_metric="accuracy"))
    verdict = window.page.verdict
    qtbot.waitUntil(lambda: "the gap could be chance" in verdict.text())
    assert ("more than chance in: Sensitivity; Specificity" in verdict.text()) == told


def test_the_forest_follows_both_sliders(window, store, page):
    wanted = [precision_score(SICK[rows], RISK[rows] >= 0.5) for rows in HOSPITALS.values()]
    lines = forest_of(page).lines()
    assert values(page) == pytest.approx(wanted)
    assert [(n.name, n.sizes[0], n.worse) for n in lines[::4]] == [
        ("All the cases", "920", False),
        ("Switzerland", "123", False),
    ]
    assert lines[1].worse and "3 of the 6 gaps" in page.verdict.text()
    click(page.level)
    assert store.scenario.prevalence == pytest.approx(SICK.mean())
    assert values(page) == pytest.approx([line.elsewhere for line in lines[1:]])
    drag_slider(window.prevalence.slider, window.prevalence.slider.maximum() // 4)
    assert max(values(page)) < 0.2
    choose(page.measure, "Sensitivity")
    drag_slider(window.threshold.slider, window.threshold.slider.maximum() // 4)
    called = store.analysis.threshold <= RISK
    assert values(page) == pytest.approx(
        [recall_score(SICK[r], called[r]) for r in HOSPITALS.values()]
    )


def test_a_click_or_the_keyboard_makes_the_window_describe_a_group(store, page):
    forest, before = forest_of(page), values(page)
    band = forest.band(QRectF(forest.rect()), 4, 5)
    QTest.mouseClick(forest, LEFT, pos=band.center().toPoint())
    assert store.scenario.test.view.name == "hospital = Switzerland"
    assert store.analysis.observed.total == 123 and store.analysis.threshold == 0.5
    assert values(page) == before and forest.lines()[4].chosen
    forest.setFocus()
    press(Qt.Key.Key_Up)
    press(Qt.Key.Key_Return)
    assert store.analysis.observed.total == 200
    click(page.everybody)
    assert store.analysis.observed.total == 920 and not page.everybody.isVisible()
    undo()
    assert store.analysis.observed.total == 200


def test_folds_get_their_spread_and_their_verdict_waits_for_a_drag_to_rest(window, page, qtbot):
    choose(page.by, "fold")
    qtbot.waitUntil(lambda: "over 10 folds" in page.verdict.text())
    slider, before = window.threshold.slider, (page.verdict.text(), values(page))
    start = QPointF(slider.x_of(slider.value()), slider.height() / 2).toPoint()
    QTest.mousePress(slider, LEFT, pos=start)
    QTest.mouseMove(slider, start + QPointF(40, 0).toPoint())
    assert page.verdict.text() == before[0] and values(page) != before[1]
    qtbot.waitUntil(lambda: f"mean {np.mean(values(page)):.3f}" in page.verdict.text())
    QTest.mouseRelease(slider, LEFT, pos=start)


def test_a_column_with_too_many_values_is_refused_beside_it(store, page, qtbot, monkeypatch):
    monkeypatch.setattr("metricsgui.model.studies.groups.binning.grouped.__defaults__", (5, 4))
    choose(page.by, "fold")
    qtbot.waitUntil(page.problem.isVisible)
    assert "more than 5 groups" in page.problem.text()
    assert store.scenario.by == page.by.value() == "hospital"


def test_each_curve_is_its_groups_with_a_dot_at_the_threshold(page):
    click(page.tabs.buttons["roc"])
    marks = page.views["roc"].canvas.marks
    curves, dots = ([m for m in marks if isinstance(m, kind)] for kind in (Curve, Dot))
    for rows, curve, dot in zip(HOSPITALS.values(), curves[1:], dots, strict=True):
        x, y, _cuts = roc_curve(SICK[rows], RISK[rows], drop_intermediate=False)
        assert {*zip(curve.x.round(9), curve.y.round(9), strict=True)} <= {
            *zip(x.round(9), y.round(9), strict=True)
        }
        assert dot.y == pytest.approx(recall_score(SICK[rows], RISK[rows] >= 0.5))


def test_the_two_causes_add_up_to_the_gap_of_any_pair(page):
    by_hospital = dict(zip(HOSPITALS, values(page), strict=True))
    click(page.tabs.buttons["causes"])
    view = page.views["causes"]
    for first in ("Switzerland", "Cleveland"):
        choose(view.sides[0], first)
        whole, prevalence, test = (line.estimate.value.value for line in view.figure.lines())
        assert whole == pytest.approx(by_hospital[first] - by_hospital["Budapest"])
        assert whole == pytest.approx(prevalence + test) and f"“{first}”" in page.verdict.text()


def test_the_page_comes_back_on_another_view_than_it_was_left_on(store, page):
    store.arrange(group_view="causes")
    page.repaint()
    store.arrange(page="explore")
    store.arrange(page="groups", group_view="roc")
    assert page.views["roc"].isVisible() and len(page.views["causes"].figure.lines()) == 3
