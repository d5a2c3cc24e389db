import math

import pytest
from PySide6.QtCore import QRectF, Qt
from PySide6.QtWidgets import QApplication

from metricsgui.model import Rates, Scenario
from metricsgui.view.panels.paper_dialog import PaperDialog
from tests.view.driving import click, press, type_in


@pytest.fixture
def tab(window, store):
    store.open(Scenario.of(Rates(0.9, 0.8), prevalence=0.1))
    store.arrange(page="decide")
    return window.page.show_tab("post_test")


def test_rates_show_no_measured_counts(window, tab):
    card = window.matrix_card
    assert card.matrix.cells["tp"].text() == "900" and card.matrix.cells["tp"].isReadOnly()
    assert not card.counts.buttons[True].isEnabled() and "no counts" in card.source.text()
    assert "by 4.5, and a negative one by 0.125" in tab.ratios.text()


def test_a_ruler_on_the_nomogram_passes_through_each_ratio(tab):
    click(tab.picture.buttons["nomogram"])
    figure = tab.nomogram
    axes = figure.axes(QRectF(figure.rect()))
    assert figure.isVisible()
    for step, ratio in zip(figure.steps(), (4.5, 0.125), strict=True):
        line, odds = axes.line(step), ratio / 9
        assert line.p1().y() == pytest.approx(axes.at(0, math.log(1 / 9)).y())
        assert line.center().y() == pytest.approx(axes.at(0.5, -math.log(ratio) / 2).y())
        assert step.after == pytest.approx(odds / (1 + odds))
    assert axes.line(figure.steps()[0]).p2().y() < axes.line(figure.steps()[1]).p2().y()


def test_a_second_test_from_a_paper_follows_the_first_and_says_what_it_assumes(qtbot, store, tab):
    tab.second.test.setFocus()
    press(Qt.Key.Key_Down)
    assert "69.2" in tab.second.finding.text() and "adds nothing" in tab.second.assumption.text()
    press(Qt.Key.Key_End)
    dialog = QApplication.activeModalWidget()
    assert isinstance(dialog, PaperDialog)
    dialog.activateWindow()
    qtbot.waitUntil(dialog.isActiveWindow)
    type_in(dialog.fields["lr_positive"], "10")
    type_in(dialog.fields["lr_negative"], "0.2")
    assert (store.scenario.active, store.scenario.tests[1].evidence) == (
        0,
        Rates.of_ratios(10, 0.2),
    )
    assert "83.3" in tab.second.finding.text() and "independently" in tab.second.assumption.text()
    assert [step.before for step in tab.nomogram.steps()[2:]] == pytest.approx([1 / 3] * 2)
    store.undo()
    assert not tab.second.finding.isVisible() and len(tab.nomogram.steps()) == 2
