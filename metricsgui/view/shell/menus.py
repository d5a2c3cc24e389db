"""The menu bar, as rows of data."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu

from metricsgui.model.base.messages import Phrase
from metricsgui.model.editing.roster import TWO_TESTS
from metricsgui.model.layout import Layout
from metricsgui.model.teaching.examples import EXAMPLES
from metricsgui.text.language import LANGUAGES, _, language
from metricsgui.view.pages import TABS
from metricsgui.view.state import preferences
from metricsgui.view.style import theme
from metricsgui.view.style.wording import add_choice, menu_text, worded
from metricsgui.view.widgets import focus

if TYPE_CHECKING:
    from metricsgui.view.shell.window import MainWindow

_Key = QKeySequence.StandardKey


class Command(NamedTuple):
    name: str
    text: str
    run: Callable[[], object]
    keys: tuple[str | QKeySequence.StandardKey, ...] = ()
    ticked: Callable[[], bool] | None = None


class Submenu(NamedTuple):
    text: str
    fill: Callable[[QMenu], object]  # each time it opens


Row = Command | Submenu | None  # None is a separator


def _menus(window: MainWindow) -> dict[Phrase, list[Row]]:
    store, opener = window.store, window.opener
    return {
        Phrase("&File"): [
            Command("open", Phrase("&Open…"), opener.choose, (_Key.Open,)),
            Submenu(Phrase("Open &recent"), partial(_fill_recent, window)),
            None,
            Command("save", Phrase("&Save"), lambda: window.documents.save(), (_Key.Save,)),
            Command(
                "save_as",
                Phrase("Save &as…"),
                lambda: window.documents.save_as(),
                ("Ctrl+Shift+S",),
            ),
            Command(
                "report", Phrase("&Export a report…"), partial(_export_report, window), ("Ctrl+E",)
            ),
            None,
            Command("quit", Phrase("&Quit"), window.close, ("Ctrl+Q",)),
        ],
        Phrase("&Edit"): [
            Command("undo", Phrase("&Undo"), store.undo, (_Key.Undo,)),
            Command("redo", Phrase("&Redo"), store.redo, (_Key.Redo, "Ctrl+Y", "Ctrl+Shift+Z")),
            None,
            Command("type", Phrase("&Type a new matrix"), window.type_matrix, (_Key.New,)),
            Command("paste", Phrase("&Paste a matrix or predictions"), opener.paste, (_Key.Paste,)),
            Command("paper", Phrase("Enter a paper's &figures…"), partial(_enter_paper, window)),
            Command(
                "prevalence",
                Phrase("Set the pre&valence"),
                partial(window.prevalence.field.setFocus, Qt.FocusReason.ShortcutFocusReason),
                ("Ctrl+P",),
            ),
            Command("swap", Phrase("&Swap the classes"), store.swap_classes),
        ],
        Phrase("E&xamples"): [
            *(
                Command(key, example.source.title, partial(store.open, example))
                for key, example in EXAMPLES.items()
            ),
            Command(
                "two_tests",
                TWO_TESTS.source.title,
                partial(store.open, TWO_TESTS, Layout("compare")),
            ),
            None,
            Command(
                "real", Phrase("Real data: two breast cancer models"), opener.open_real_example
            ),
        ],
        Phrase("&View"): [
            *(
                Command(page, title, partial(window.turn_to, page), (f"Ctrl+{number}",))
                for number, (page, title) in enumerate(TABS.items(), 1)
            ),
            Command(
                "metrics",
                Phrase("All metrics"),
                partial(window.turn_to, "metrics"),
                ("Ctrl+7",),
            ),
            Command("path", Phrase("Decision path"), partial(window.turn_to, "path"), ("Ctrl+8",)),
            Command("next_panel", Phrase("&Next panel"), window.focus_next_panel, ("F6",)),
            None,
            Command(
                "intervals",
                Phrase("95 % &intervals"),
                store.toggle_intervals,
                ("Ctrl+I",),
                lambda: store.layout.intervals,
            ),
            Submenu(Phrase("Method for proportions"), partial(_fill_methods, window)),
            None,
            Command("projector", Phrase("&Projector mode"), window.project, ("F5",)),
            Submenu(Phrase("Project on"), partial(_fill_screens, window)),
            None,
            Command(
                "dark",
                Phrase("&Dark theme"),
                window.toggle_dark,
                ("Ctrl+D",),
                lambda: theme.current() is theme.DARK,
            ),
            *(
                Command(
                    code, name, partial(window.choose_language, code), (), partial(_speaks, code)
                )
                for code, name in LANGUAGES.items()
            ),
        ],
        Phrase("&Help"): [
            Command("manual", Phrase("&Manual"), partial(_show_manual, window), ("F1",)),
            Command("about_qt", Phrase("About &Qt"), QApplication.aboutQt),
        ],
    }


def _export_report(window: MainWindow) -> None:
    from metricsgui.view.export.report import export_report

    focus.finish_typing()
    export_report(window, window.store)


def _enter_paper(window: MainWindow) -> None:
    from metricsgui.view.panels.paper_dialog import PaperDialog

    dialog = PaperDialog(window, window.store, adding=window.store.layout.page == "compare")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.open()


def _show_manual(window: MainWindow) -> None:
    from metricsgui.view.shell.help import HelpDialog

    HelpDialog(window).show()


def _fill_methods(window: MainWindow, menu: QMenu) -> None:
    store = window.store
    for method, name in (("wilson", "Wilson"), ("exact", _("Exact (Clopper–Pearson)"))):
        chosen = method == store.scenario.interval_method
        add_choice(menu, name, chosen, partial(store.answer, interval_method=method))


def _speaks(code: str) -> bool:
    return language() == code


def _fill_recent(window: MainWindow, menu: QMenu) -> None:
    for path in preferences.recent_files():
        menu.addAction(menu_text(path.name), partial(window.opener.open, path))
    menu.addSeparator()
    menu.addAction(_("Clear the list"), preferences.forget_recent_files)


def _fill_screens(window: MainWindow, menu: QMenu) -> None:
    for screen in QGuiApplication.screens():
        name = f"{screen.name()} ({screen.size().width()} × {screen.size().height()})"
        menu.addAction(menu_text(name), partial(window.project, screen))


def build(window: MainWindow) -> dict[str, QAction]:
    actions = {}
    for title, rows in _menus(window).items():
        menu = worded(window.menuBar().addMenu(""), title=title)
        if any(isinstance(row, Command) and row.name in EXAMPLES for row in rows):
            worded(menu.addAction(""), text=Phrase("Illustrative, with made-up counts")).setEnabled(
                False
            )
        for row in rows:
            if row is None:
                menu.addSeparator()
            elif isinstance(row, Submenu):
                submenu = worded(menu.addMenu(""), title=row.text)
                submenu.aboutToShow.connect(partial(_refill, submenu, row))
            else:
                actions[row.name] = _add(menu, row)
    return actions


def _refill(menu: QMenu, row: Submenu) -> None:
    menu.clear()
    row.fill(menu)


def _add(menu: QMenu, command: Command) -> QAction:
    action = worded(menu.addAction(""), text=command.text)
    action.setObjectName(command.name)
    action.triggered.connect(lambda: command.run())
    keys = [
        sequence
        for key in command.keys
        for sequence in (
            [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
        )
    ]
    action.setShortcuts(list(dict.fromkeys(keys)))
    if ticked := command.ticked:
        action.setCheckable(True)
        menu.aboutToShow.connect(lambda: action.setChecked(ticked()))
    return action
