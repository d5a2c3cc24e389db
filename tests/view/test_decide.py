import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QMenu

from metricsgui.model import Cases, Classifier, Costs, Matrix, Scenario, Scores
from metricsgui.model.studies.choosing.proposals import proposal
from metricsgui.text.studies.thresholds import GOALS
from metricsgui.view.pages.decide.page import DecidePage
from tests.view.driving import position_of

LEFT = Qt.MouseButton.LeftButton


def probabilities(rows=400, **answers):
    random = np.random.default_rng(0)
    truth = random.random(rows) < 0.3
    values = 1 / (1 + np.exp(1 - random.normal(size=rows) - 2 * truth))
    return Scenario.of(Scores(truth, values), **answers)


@pytest.fixture
def page(window, store):
    store.open(probabilities())
    store.arrange(page="decide")
    return window.findChild(DecidePage)


@pytest.fixture
def tab(qtbot, page):
    def open_tab(key):
        qtbot.mouseClick(page.tabs.buttons[key], LEFT)
        QApplication.processEvents()
        assert page.tabs.value() == key
        return page.show_tab(key)

    return open_tab


def type_in(qtbot, field, text):
    field.selectAll()
    qtbot.keyClicks(field, text)
    qtbot.keyClick(field, Qt.Key.Key_Return)


def choose(qtbot, finder, rule):
    qtbot.keyClick(finder.rule, Qt.Key.Key_Home)
    for _ in range(list(GOALS).index(rule)):
        qtbot.keyClick(finder.rule, Qt.Key.Key_Down)


def click_row(qtbot, table, row):
    centre = table.visualRect(table.model().index(row, 1)).center()
    qtbot.mouseClick(table.viewport(), LEFT, pos=centre)


def test_one_click_applies_the_advised_threshold(qtbot, store, tab):
    finder, best = tab("threshold"), proposal(store.analysis).value
    assert "expect the cross-validated results" in finder.caveat.text()
    qtbot.mouseClick(finder.use, LEFT)
    assert (store.analysis.threshold, store.marks) == (best, (best,))
    assert not finder.use.isEnabled()
    store.undo()
    assert store.analysis.threshold == 0.5
    store.answer(prevalence=0.01)
    assert finder.rule.value() == "f1"
    qtbot.mouseClick(finder.mark, LEFT)
    assert (store.layout.page, store.marks) == ("explore", (proposal(store.analysis).value,))


def test_a_floor_is_typed_and_met(qtbot, store, tab):
    finder = tab("threshold")
    choose(qtbot, finder, "specificity")
    for bad in ("120", "0"):
        type_in(qtbot, finder.floor, bad)
        assert finder.problem.isVisible()
    type_in(qtbot, finder.floor, "97,5")
    qtbot.mouseClick(finder.use, LEFT)
    assert 0.975 <= store.analysis["specificity"].value < 0.99
    assert not finder.problem.isVisible()


def test_one_rule_for_every_test_names_those_that_it_fails(qtbot, store, tab):
    cases = Cases([0, 0, 0, 1, 1, 1])
    markers = {"good": [1, 2, 3, 4, 5, 6], "tied": [1, 1, 1, 1, 5, 6], "flat": [2] * 6}
    store.open(Scenario(tuple(Classifier(Scores(cases, x), name) for name, x in markers.items())))
    finder, told = tab("threshold"), []
    store.told.connect(lambda *message: told.append(message))
    for rule in ("sensitivity", "ppv"):
        choose(qtbot, finder, rule)
        qtbot.mouseClick(finder.use_for_all, LEFT)
    (floored, stays), (precise, _stays) = told
    assert floored.startswith("“tied”: The best is to call everybody positive") and stays
    assert precise == "This rule finds no threshold for “flat”."


def test_ties_are_listed_and_each_can_be_applied(qtbot, store, tab):
    store.open(Scenario.of(Scores([0, 1, 0, 1], [1, 2, 3, 4])))
    finder = tab("threshold")
    assert finder.answer.text() == "2 thresholds tie"
    click_row(qtbot, finder.table, 2)
    assert store.analysis.threshold == 4


def test_costs_are_asked_for_and_an_empty_optimum_is_called_one(qtbot, store, tab):
    store.open(Scenario.of(Scores([0, 1, 0, 1, 0], [1, 2, 3, 4, 5])))
    finder = tab("threshold")
    choose(qtbot, finder, "cost")
    assert "Type what each kind of mistake costs" in finder.none_found.text()
    type_in(qtbot, finder.costs.fields["fp"], "50")
    assert store.scenario.costs == Costs(fn=1, fp=50)
    assert finder.warning.isVisible() and finder.answer.text() == "Call nobody positive"
    qtbot.mouseClick(finder.use, LEFT)
    assert store.analysis.observed == Matrix(0, 2, 0, 3)


def test_cancelled_cut_offs_leave_no_rows_of_an_earlier_prevalence(qtbot, store, tab):
    cuts = tab("cut_offs").view
    qtbot.mouseClick(cuts.detail, LEFT)
    qtbot.waitUntil(lambda: cuts.table.rowCount() == 400)
    store.answer(prevalence=0.01)
    store.jobs.shown.abandon()
    assert cuts.table.rowCount() == 0 and cuts.note.text().startswith("Cancelled")
    cuts.columns.setFocus()
    qtbot.keyClicks(cuts.columns, "S")
    qtbot.waitUntil(lambda: cuts.table.rowCount() == 400)


def test_cut_offs_sort_copy_and_apply(qtbot, store, tab):
    cuts = tab("cut_offs").view
    assert "a selection" in cuts.note.text()
    qtbot.mouseClick(cuts.detail, LEFT)
    qtbot.waitUntil(lambda: cuts.table.rowCount() == 400)
    assert "a selection" not in cuts.note.text()
    cuts.columns.setFocus()
    qtbot.keyClicks(cuts.columns, "S")
    qtbot.waitUntil(lambda: cuts.table.table().header[1] == "Youden")
    header = cuts.table.horizontalHeader()
    for _ in range(2):
        qtbot.mouseClick(header.viewport(), LEFT, pos=QPoint(header.sectionPosition(1) + 20, 8))
    click_row(qtbot, cuts.table, 0)
    assert store.scenario.test.rule == proposal(store.analysis)  # with its rule, for the intervals
    qtbot.keyClick(cuts.table, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    lines = QApplication.clipboard().text().splitlines()
    assert len(lines) == 401 and float(lines[1].split("\t")[0]) == store.analysis.threshold
    store.edit(probabilities(prevalence=0.5), gesture="drag", held=True)
    qtbot.waitUntil(lambda: "Prevalence 50" in cuts.note.text())


def test_dragging_on_the_cost_plot_moves_the_threshold(qtbot, store, tab):
    plot = tab("benefit").cost_plot
    qtbot.mouseClick(plot, LEFT, pos=position_of(plot, 0.8, 0.1).toPoint())
    assert store.analysis.threshold == pytest.approx(0.8, abs=0.02)


def test_calibration_is_hidden_with_the_reason(store, page, tab):
    shown = tab("calibration")
    assert shown.table.table().rows[2][1].value == store.analysis["calibration_slope"].value
    store.arrange(page="explore")
    store.open(Scenario.of(Matrix(9, 1, 2, 8)))
    store.arrange(page="decide")
    assert not shown.isVisible() and "states no probabilities" in page.reason.text()
    store.open(Scenario.of(Scores([0, 1], [-3, 7])))
    assert "from −3 to 7" in page.reason.text()


def test_figures_can_be_copied(tab):
    QApplication.clipboard().clear()
    menu = QMenu()
    tab("threshold").titled.fill_menu(menu)
    menu.actions()[0].trigger()
    assert not QApplication.clipboard().image().isNull()


@pytest.mark.parametrize("key", ["threshold", "cut_offs", "benefit", "calibration", "post_test"])
def test_every_tab_survives_every_edge(store, page, tab, key):
    shown, size = tab(key), page.size()
    store.set_language("es")
    for scenario in (
        Scenario.of(Matrix(10, 0, 0, 10), prevalence=0),
        Scenario.of(Matrix(0, 5, 0, 5), prevalence=1, costs=Costs(1e15, 1e-12)),
        Scenario.of(Matrix(3, 1, 0, 0)),
        Scenario.of(Matrix(1, 9, 9, 1), threshold=-np.inf, costs=Costs(2, 1)),
        Scenario.of(Scores([0, 1], [0.5, 0.5])),
        Scenario.of(Scores([0, 1, 1], [1, 0, 1], True), threshold=np.inf, prevalence=1e-12),
        probabilities(threshold=np.inf, prevalence=0.999),
    ):
        store.open(scenario)
        QApplication.processEvents()
        assert not page.grab().isNull() and page.height() == size.height()
    assert shown.isVisible()
    store.set_concealed(True)
    assert not shown.isVisible()
    store.set_language("en")


def test_calibration_has_its_intervals_unasked(tab):
    header, rows = tab("calibration").table.table()
    assert header[1:3] == ["Value", "95\u00a0% CI"] and all(row[2] for row in rows)


def test_a_short_page_shows_one_part_at_a_time(qtbot, page, tab):
    benefit = tab("benefit")
    assert benefit.cost_plot.isVisible() and benefit.curve.isVisible()
    page.setFixedHeight(380)
    qtbot.waitUntil(benefit.parts.switch.isVisible)
    qtbot.mouseClick(benefit.parts.switch.buttons[1], LEFT)
    assert benefit.curve.isVisible() and not benefit.cost_plot.isVisible()
