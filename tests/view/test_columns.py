"""The window on small screens and with large type."""

import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QFont, QFontInfo
from PySide6.QtWidgets import QApplication, QWidget

from metricsgui.io.lessons.reader import shipped
from metricsgui.view.lessons.player import LessonPlayer
from metricsgui.view.lessons.pointer import Pointer
from metricsgui.view.shell.application import make_window
from metricsgui.view.style import painting
from tests.view.driving import CONTROL, click, press
from tests.view.text_audit import settle


def resize(window, *size):
    window.resize(*size)
    settle()
    assert window.size().toTuple() == size


def open_sides(window):
    return window.matrix_card.isVisible(), window.advice.isVisible()


def whole(widget):
    """Nothing clips it, neither the window's edge nor a scrolling column."""
    box, parent = widget.rect(), widget
    while not parent.isWindow():
        box.translate(parent.pos())
        parent = parent.parentWidget()
        if not parent.rect().contains(box):
            return False
    return widget.isVisible()


def test_the_advice_folds_by_itself_and_comes_back(window):
    assert open_sides(window) == (True, True)
    resize(window, 910, 512)
    assert open_sides(window) == (True, False)
    assert all(map(whole, (window.matrix_card, window.prevalence, window.columns.right)))
    resize(window, 1280, 720)
    assert open_sides(window) == (True, True)


def test_a_column_that_the_user_opens_stays_open(window):
    resize(window, 910, 512)
    click(window.columns.right)
    assert open_sides(window) == (False, True)
    click(window.columns.left)
    press(Qt.Key.Key_4, CONTROL)
    resize(window, 900, 500)
    assert open_sides(window) == (True, True)


def test_a_look_at_the_advice_does_not_keep_it_out_of_a_larger_window(window):
    resize(window, 910, 512)
    press(Qt.Key.Key_F8)
    press(Qt.Key.Key_F8)
    assert open_sides(window) == (True, False)
    resize(window, 1280, 720)
    assert open_sides(window) == (True, True)


def test_a_column_that_the_user_folds_stays_folded_and_gives_up_the_focus(window):
    wide = window.page.width()
    press(Qt.Key.Key_F7)
    assert window.columns.left.hasFocus()
    settle()
    assert window.page.width() > wide + 250
    resize(window, 1900, 1000)
    assert open_sides(window) == (False, True)


def test_keys_for_typing_open_the_left_column_and_scroll_it(window):
    resize(window, 910, 420)
    for key, field in (
        (Qt.Key.Key_P, window.prevalence.field),
        (Qt.Key.Key_N, window.matrix_card.matrix.cells["tp"]),
    ):
        press(Qt.Key.Key_F7)
        press(key, CONTROL)
        assert field.hasFocus() and whole(field)
    click(window.rates)
    while not window.specificity.slider.hasFocus():
        press(Qt.Key.Key_Tab)
    assert whole(window.specificity.slider)


@pytest.mark.parametrize("code", ["en", "es"])
def test_every_lesson_step_is_on_a_small_screen_with_what_it_points_at(window, store, code):
    resize(window, 910, 512)
    store.set_language(code)
    player = LessonPlayer.of(store)
    player.start(shipped()[0])
    bar, pointer = window.classroom.bar, window.findChild(Pointer)
    while player.active:
        settle()
        where = player.lesson.title, player.index
        parts = bar.script, bar.leave_button, bar.back_button, bar.forward_button
        assert all(map(whole, parts)), where
        assert pointer.isVisible() or not player.target, where
        player.forward()
    assert open_sides(window) == (True, False)


@pytest.mark.parametrize("code", ["en", "es"])
@pytest.mark.parametrize("points", [9, 14, 18])
def test_type_follows_the_system_and_the_tabs_keep_clear_of_the_menus(code, points):
    system = QFont(QApplication.font().family(), points)
    QApplication.setFont(system)
    window = make_window(language=code)
    window.show()
    for size in ((910, 512), (1280, 720)):
        resize(window, *size)
        assert painting.em(window.page) == max(13, QFontInfo(system).pixelSize())
        menus, tabs = window.menuBar(), window.top_bar.tabs
        last = menus.actionGeometry(menus.actions()[-1])
        assert not last.isEmpty() and whole(tabs) and tabs.width() >= tabs.sizeHint().width()
        box = QRect(tabs.mapTo(window, QPoint()), tabs.size())
        assert not box.intersects(last) and box.bottom() < window.centralWidget().y()


def test_a_page_that_is_too_tall_pushes_no_lesson_button_off(window, store):
    resize(window, 910, 512)
    LessonPlayer.of(store).start(shipped()[0])
    window.page.findChild(QWidget, "board").setMinimumHeight(900)
    settle()
    assert whole(window.classroom.bar)
