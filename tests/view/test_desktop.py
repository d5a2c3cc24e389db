"""Menus, screens and screen readers: what the window owes to the desktop around it."""

import gc
from collections import Counter

import pytest
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QAccessible, QAction, QTextFrame
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QMenu, QMenuBar, QMessageBox, QWidget

from metricsgui import __version__
from metricsgui.model import layout
from metricsgui.view.pages import PAGES
from metricsgui.view.shell.application import make_window
from metricsgui.view.shell.dialogs import PreferencesDialog
from metricsgui.view.shell.help import HelpDialog
from metricsgui.view.state import preferences
from metricsgui.view.style import theme
from tests.view.driving import CONTROL, LEFT, click_tab, press
from tests.view.text_audit import settle

Role = QAction.MenuRole


def test_a_native_menu_bar_keeps_its_menus(monkeypatch):
    monkeypatch.setattr(QMenuBar, "isNativeMenuBar", lambda _: True)
    window = make_window(language="en")
    window.show()
    settle()
    assert [a.text() for a in window.menuBar().actions()][:2] == ["&File", "&Edit"]
    click_tab(window, "decide")
    assert window.page.objectName() == "decide_page"
    window.commands["swap"].trigger()
    window.commands["es"].trigger()
    assert window.commands["undo"].isEnabled() and window.top_bar.tabs.tabText(0) == "Explorar"


def test_only_quit_about_and_preferences_may_be_moved_by_macos(window, tmp_path):
    preferences.add_recent_file(tmp_path / "about config.csv")
    menus = window.menuBar().findChildren(QMenu)
    for menu in menus:
        menu.aboutToShow.emit()
    actions = [action for menu in (window.menuBar(), *menus) for action in menu.actions()]
    assert "about config.csv" in [action.text() for action in actions]
    assert {a.objectName(): a.menuRole() for a in actions if a.menuRole() != Role.NoRole} == {
        "quit": Role.QuitRole,
        "preferences": Role.PreferencesRole,
        "about": Role.AboutRole,
        "about_qt": Role.AboutQtRole,
    }


def test_about_gives_the_version(window):
    window.commands["about"].trigger()
    assert window.findChild(QMessageBox).text() == f"metricsgui {__version__}"


def test_preferences_act_at_once_and_are_remembered(window):
    press(Qt.Key.Key_Comma, CONTROL)
    dialog = window.findChild(PreferencesDialog)
    QTest.keyClick(dialog.language, Qt.Key.Key_Down)
    QTest.keyClick(dialog.theme, Qt.Key.Key_End)
    settle()
    assert (dialog.windowTitle(), dialog.theme.currentText()) == ("Preferencias", "Oscuro")
    assert theme.current() is theme.DARK and preferences.dark() and preferences.language() == "es"
    QTest.keyClick(dialog.theme, Qt.Key.Key_Home)
    assert preferences.theme() == "system"


def test_a_change_of_language_keeps_hold_of_none_of_qts_inner_objects(window, store):
    def held():
        return sum(type(each) is QTextFrame for each in gc.get_objects())

    before = held()
    for code in ("es", "en"):
        store.set_language(code)
        settle()
    assert held() <= before


def test_every_page_has_a_row_and_the_documented_keys_open_them(window, store):
    assert set(PAGES) == set(layout.PAGES)
    documented = "explore", "classes", "compare", "decide", "lab", "lessons", "metrics", "path"
    for number, page in enumerate(documented, 1):
        press(Qt.Key(ord(str(number))), CONTROL)
        assert store.layout.page == page


def test_the_seventh_tab_takes_nobodys_key():
    window = make_window(language="en")
    assert window.top_bar.tabs.count() == 7 and window.commands["groups"].shortcut() == "Ctrl+9"
    keys = Counter(k.toString() for a in window.commands.values() for k in a.shortcuts())
    assert set(keys.values()) == {1} and window.commands["metrics"].shortcut() == "Ctrl+7"
    window.show()


def test_the_tabs_are_tabs_to_a_screen_reader_and_to_the_keyboard(window, store):
    bar = QAccessible.queryAccessibleInterface(window.top_bar.tabs)
    tab = bar.child(2)
    assert (bar.role(), tab.role()) == (QAccessible.Role.PageTabList, QAccessible.Role.PageTab)
    assert tab.text(QAccessible.Text.Name) == "Compare"
    QTest.keyClick(window.top_bar.tabs, Qt.Key.Key_Right)
    assert store.layout.page == "classes"
    store.arrange(page="path")
    assert (store.layout.page, window.top_bar.tabs.currentIndex()) == ("path", 0)
    click_tab(window, "explore")
    assert store.layout.page == "explore"


def test_the_projectors_and_the_manuals_controls_have_names(window):
    manual = HelpDialog(window)
    manual.show()
    window.project()
    settle()
    for top in (manual, window.projector):
        controls = [
            QAccessible.queryAccessibleInterface(widget)
            for widget in top.findChildren(QWidget)
            if widget.isVisible() and widget.focusPolicy() & Qt.FocusPolicy.TabFocus
            if not widget.focusProxy()
        ]
        assert len(controls) >= 3
        assert [c.object() for c in controls if not c.text(QAccessible.Text.Name)] == []


def test_an_error_is_announced_once_and_can_be_copied(window, store, monkeypatch):
    heard = []

    def listen(event):
        if event.type() == QAccessible.Event.Announcement:
            heard.append(event.message())

    monkeypatch.setattr(QAccessible, "updateAccessibility", listen)
    store.told.emit("Line 3 has <b>no</b> score.", True)
    settle()
    assert heard == ["Line 3 has <b>no</b> score."]
    label = window.toast.findChild(QLabel)
    QTest.mouseClick(label, LEFT)
    press(Qt.Key.Key_A, CONTROL)
    press(Qt.Key.Key_C, CONTROL)
    assert QApplication.clipboard().text() == heard[0]
    window.project()
    store.told.emit("Another.", True)
    assert heard[1:] == ["Another."]


def test_projecting_twice_makes_one_projector(window):
    window.project()
    first = window.projector
    window.commands["projector"].trigger()  # a native menu bar outlasts its hidden window
    assert window.projector is first
    first.close()
    assert theme.current() is theme.LIGHT


def test_the_window_first_opens_within_the_screen():
    window = make_window()
    window.show()
    settle()
    assert window.screen().availableGeometry().contains(window.frameGeometry())


@pytest.mark.parametrize("projecting", [False, True])
def test_windows_come_back_from_a_screen_that_is_unplugged(window, qapp, projecting):
    screen, gone = qapp.primaryScreen(), QRect(5000, 0, 1280, 720)
    window.setGeometry(gone)
    if projecting:
        window.project()
        window.projector.showNormal()
        window.projector.setGeometry(gone)
    settle()
    qapp.screenRemoved.emit(screen)
    settle()
    if projecting:
        assert window.projector.isFullScreen() and window.projector.geometry() == screen.geometry()
        window.projector.close()
    assert window.isVisible() and screen.availableGeometry().contains(window.geometry())
