"""What is on screen at once stays within bounds, and the rest is one click away."""

import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit, QSlider, QWidget

from metricsgui.io import real_example
from metricsgui.io.tables.load import load_scenario
from metricsgui.io.tables.request import Request
from metricsgui.model import Scenario
from metricsgui.model.evidence.rates import Rates
from metricsgui.text.blocks import Number, Table
from metricsgui.view.shell.application import make_window
from metricsgui.view.widgets.table import TableView
from tests.view import tour
from tests.view.driving import click
from tests.view.text_audit import painted_texts, settle


@pytest.mark.parametrize(
    ("page", "controls", "words"),
    [("explore", 65, 227), ("compare", 56, 238), ("lab", 52, 209), ("lessons", 58, 333)],
)
def test_a_page_opens_with_less_on_it_than_in_0_1_0(window, store, page, controls, words):
    store.arrange(page=page)
    said = " ".join(text.words for text in painted_texts(window))
    kinds = QAbstractButton, QComboBox, QLineEdit, QSlider
    shown = [w for w in window.findChildren(QWidget) if isinstance(w, kinds) and w.isVisible()]
    assert len(shown) < controls
    assert len(re.findall(r"[^\W\d_]{2,}", said)) < words


def listed(window):
    names = set()
    for menu in (action.menu() for action in window.menuBar().actions()):
        menu.aboutToShow.emit()
        entries = [each for each in menu.actions() if each.isVisible() and each.text()]
        assert len(entries) <= 11, menu.title()
        names |= {each.objectName() for each in entries}
        menu.aboutToHide.emit()
    return names


def test_menus_are_short_and_list_only_what_applies(window, store):
    for_tables = {"columns", "judge", "reload", "rows"}
    assert not listed(window) & {"en", *for_tables}
    assert window.commands["rows"].isVisible()  # or its key would do nothing
    store.open(real_example.load())
    assert listed(window) >= {"es", *for_tables}


def test_two_sliders_fold_for_want_of_room_until_the_user_chooses(window):
    assert not window.sensitivity.isVisible()
    window.resize(1280, 900)
    settle()
    assert window.sensitivity.isVisible() and window.specificity.isVisible()
    window.resize(1280, 720)
    settle()
    click(window.rates)
    again = make_window(language="en")
    again.resize(910, 512)
    again.show()
    assert window.sensitivity.isVisible() and again.sensitivity.isVisible()


def test_rates_without_counts_keep_their_sliders(window, store):
    store.open(Scenario.of(Rates(0.9, 0.8)))
    assert window.sensitivity.isVisible() and not window.rates.isVisible()


def test_calibration_is_offered_only_for_probabilities(window, store):
    store.arrange(page="decide", decide="benefit")
    tabs = window.page.tabs
    QTest.keyClick(tabs.buttons["benefit"], Qt.Key.Key_Right)
    assert tabs.value() == "post_test"
    store.open(tour.three_models())
    store.arrange(page="decide")
    assert tabs.buttons["calibration"].isVisible()


def test_a_table_takes_a_second_line_sooner_than_scroll_sideways(qtbot):
    view = TableView("Rates")
    qtbot.addWidget(view)
    view.set_table(Table(["Test", *"abcd"], [["A", *[Number("0.876 (0.800–0.926)", 0.876)] * 4]]))
    view.show()
    for width, folded in ((800, False), (450, True), (800, False)):
        view.resize(width, 200)
        settle()
        assert (view.two_lines, view.horizontalScrollBar().maximum()) == (folded, 0)
    view.resize(450, 200)
    view.set_table(Table(["Test", *"abcd"], [["A", *[Number("0.876", 0.876)] * 4]]))
    assert not view.two_lines


def test_a_long_list_of_columns_in_the_notes_is_a_click_away(window, store, tmp_path):
    names = "abcdefg"
    lines = [",".join([own, *("0.7" if n == own else "0.05" for n in names)]) for own in names]
    path = tmp_path / "a.csv"
    path.write_text("\n".join([",".join(["label", *(f"prob_{n}" for n in names)]), *lines * 3]))
    store.open(load_scenario(path, Request()))
    notes = window.advice.notes
    assert "“prob_b”, …" in notes.words.text() and "prob_g" not in notes.words.text()
    click(notes.more)
    assert "prob_g" in notes.words.text()
