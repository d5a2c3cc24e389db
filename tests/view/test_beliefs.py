"""The picture of the metrics' choices and the weighing of mistakes, through real input."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QApplication

from metricsgui.io import document
from metricsgui.model import Costs, Matrix, Scenario, Scores
from metricsgui.model.decision_rule import Basis, Threshold
from metricsgui.model.editing.roster import TWO_TESTS
from metricsgui.model.layout import DECIDE_TABS, Layout
from metricsgui.view.pages.decide.beliefs.dialog import WeighingDialog
from metricsgui.view.style.theme import LIGHT
from tests.view.driving import click, drag, drag_slider, press, undo
from tests.view.pictures.reading import Drawing
from tests.view.text_audit import faults_when_scrolled, settle

Key = Qt.Key
RARE = Scenario.of(Matrix(40, 5, 4, 51), prevalence=0.02, positive="<b>Ill", negative="R&D")
_random = np.random.default_rng(1)
TRUTH = _random.random(300) < 0.2
VALUES = _random.normal(1.5 * TRUTH)


@pytest.fixture
def show(window, store):
    def shown(scenario):
        store.open(scenario)
        store.arrange(page="decide", decide="beliefs")
        settle()
        return window.page.show_tab("beliefs")

    return shown


@pytest.fixture
def weigh(show, window, qtbot):
    def opened(scenario=RARE):
        click(show(scenario).weigh)
        dialog = window.findChild(WeighingDialog)
        dialog.activateWindow()
        qtbot.waitUntil(dialog.isActiveWindow)
        return dialog

    return opened


def test_the_open_tab_is_in_the_layout_and_is_saved(window, store, tmp_path):
    store.arrange(page="decide")
    assert tuple(window.page.tabs.buttons) == DECIDE_TABS
    click(window.page.tabs.buttons["benefit"])
    assert store.layout.decide == "benefit"
    store.arrange(decide="beliefs")
    assert window.page.tabs.value() == "beliefs"
    document.save(tmp_path / "a.mgui", store.scenario, store.layout)
    assert document.load(tmp_path / "a.mgui")[1] == Layout("decide", decide="beliefs")


def test_the_exported_rows_draw_the_people_of_a_search_of_every_threshold(show):
    drawing = Drawing(show(Scenario.of(Scores(TRUTH, VALUES), costs=Costs(9, 1))).figure)
    called = VALUES[None] >= np.sort(VALUES)[:, None]
    fn, fp = (~called & TRUTH).sum(axis=1), (called & ~TRUTH).sum(axis=1)
    tp, cost = TRUTH.sum() - fn, 9 * fn + fp
    merits = {"Accuracy": -fn - fp, "F1": tp / (2 * tp + fn + fp), "Your costs": -cost}
    key = next(t.words for t in drawing.texts if t.words.startswith("each stands for"))
    unit, spine = int(key.split()[-1]), drawing.text("False alarms").box.left()
    prices = drawing.text("Its price").box.right() - 6 * 13
    for name, merit in merits.items():
        best, y = merit.argmax(), drawing.text(name).box.bottom()
        row = [s for s in drawing.shapes if abs(s.centre[1] - y) < 22]
        numbers = [s.words for s in sorted(row, key=lambda s: s.centre[0]) if s.words.isdigit()]
        assert numbers == [str(n) for n in (fn[best], fp[best], cost[best] - cost.min())], name
        for outcome, count in (("fn", fn[best]), ("fp", fp[best])):
            icons = [s for s in row if s.fill == LIGHT.fills[outcome] and s.centre[0] < prices]
            assert len(icons) == np.ceil(count / unit), name
            assert all((s.centre[0] < spine - 6) == (outcome == "fn") for s in icons)


def test_a_click_or_a_key_tries_a_choice_as_one_step(show, store):
    figure = show(RARE).figure
    click(figure.buttons[4])
    assert store.scenario.test.rule == Threshold(1.338, Basis.EXPLORED)
    undo()
    assert store.scenario == RARE
    figure.buttons[0].setFocus()
    press(Key.Key_Down)
    press(Key.Key_Return)
    assert store.scenario.test.rule == Threshold(2.792, Basis.EXPLORED)


def test_a_click_tries_another_test(show, store):
    click(show(replace(TWO_TESTS, prevalence=0.3)).figure.buttons[1])
    assert (store.scenario.active, store.scenario.tests) == (1, TWO_TESTS.tests)


def test_it_follows_the_slider_and_tells_a_screen_reader(show, window, qtbot):
    figure = show(RARE).figure
    assert QAccessible.queryAccessibleInterface(figure).role() == QAccessible.Role.Chart
    assert "modelled" in figure.accessibleDescription()
    assert "18 missed cases and 886 false alarms" in figure.buttons[4].accessibleName()
    slider = window.prevalence.slider
    drag_slider(slider, slider.maximum() // 2)
    qtbot.waitUntil(lambda: "452 missed cases and 452 false" in figure.buttons[4].accessibleName())


def test_with_nothing_to_choose_it_says_why(show):
    figure = show(Scenario.of(Matrix(1, 9, 81, 9))).figure
    assert not any(button.isVisible() for button in figure.buttons)
    assert "wrong way round" in figure.accessibleDescription()
    assert any("chance" in text.words for text in Drawing(figure).texts)


@pytest.mark.parametrize("share", [0.0001, 0.5, 0.9999])
def test_extreme_numbers_stay_legible_in_a_small_window(show, window, store, share):
    window.resize(910, 512)
    store.set_language("es")
    show(Scenario.of(Matrix(70, 30, 20, 80), prevalence=share, costs=Costs(25_000, 300)))
    assert faults_when_scrolled(window) == []


@pytest.mark.parametrize("rate", [0.00003, 0.004, 0.4, 0.9, 1.2, 4, 8, 26, 130, 2500, 90_000])
@pytest.mark.parametrize("keys", [False, True])
def test_a_user_with_a_true_rate_gets_costs_that_bracket_it(weigh, store, rate, keys):
    dialog, choices = weigh(), 0
    while dialog.misses.isVisible():
        missed, alarms = (
            int(card.accessibleName().split()[0].replace(",", ""))
            for card in (dialog.misses, dialog.alarms)
        )
        if keys:
            press(Key.Key_Left if rate * missed < alarms else Key.Key_Right)
        else:
            click(dialog.misses if rate * missed < alarms else dialog.alarms)
        choices += 1
    assert choices <= 7 and store.scenario == RARE
    if keys:
        press(Key.Key_Return)
    else:
        click(dialog.use)
    found = store.scenario.costs.fn / store.scenario.costs.fp
    assert 1 / 1.42 < found / np.clip(rate, 1e-4, 1e4) < 1.42
    store.undo()
    assert store.scenario == RARE


def test_going_back_about_the_same_and_the_verdict(weigh, store):
    dialog = weigh()
    assert not dialog.back.isEnabled()
    assert "Really “<b>Ill”, but called “R&D”" in dialog.misses.accessibleName()
    press(Key.Key_Left)
    assert (dialog.misses.count, dialog.alarms.count) == (10, 1)
    press(Key.Key_Backspace)
    press(Key.Key_Right)
    click(dialog.same)
    assert dialog.headline.text() == "1 missed case ≈ 10 false alarms"
    assert "between 7 and 15" in dialog.span.text()
    assert dialog.verdict.text() == "The decision is the same throughout your range."
    press(Key.Key_Left)  # there is no question to answer
    click(dialog.back)
    assert dialog.alarms.count == 10 and QApplication.focusWidget().isVisible()
    for key in (Key.Key_Left, Key.Key_Right, Key.Key_Left, Key.Key_Left):
        press(key)
    # The test pays from 713 false alarms for 178 cases found.
    assert "between 3 and 5" in dialog.span.text()
    assert dialog.verdict.text().startswith("Whether to test at all changes")
    press(Key.Key_Escape)
    assert store.scenario == RARE


def test_dragging_on_the_labs_prices_moves_the_prevalence_as_one_step(window, store):
    store.open(RARE)
    store.arrange(page="lab", lab="exchange")
    settle()
    figure = window.page.figure
    assert "balanced accuracy, 1 missed case = 49 false alarms" in figure.finding()
    frame = figure.plot(figure.picture_box())
    drag(figure, *(QPointF(frame.px(x), frame.py(0)) for x in (-5, 0)))
    assert store.scenario.prevalence == 0.5
    undo()
    assert store.scenario == RARE
