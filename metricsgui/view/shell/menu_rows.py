"""The rows that describe a menu bar, and how they become Qt's menus."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from metricsgui.model.base.messages import Phrase
from metricsgui.view.style.wording import worded

_Role = QAction.MenuRole


class Command(NamedTuple):
    name: str
    text: str
    run: Callable[[], object]
    keys: tuple[str | QKeySequence.StandardKey, ...] = ()
    ticked: Callable[[], bool] | None = None
    # Left to itself, macOS moves any entry whose words look like "Quit", "About" or "Settings".
    role: QAction.MenuRole = _Role.NoRole
    listed: Callable[[], bool] | None = None  # whether it applies; its keys work regardless


class Submenu(NamedTuple):
    text: str
    fill: "Callable[[QMenu], object] | list[Row]"  # a function is called each time it opens
    listed: Callable[[], bool] | None = None


Row = Command | Submenu | Phrase | None  # a Phrase is a heading, and None a separator


def build(bar: QMenuBar, menus: dict[Phrase, list[Row]]) -> dict[str, QAction]:
    actions: dict[str, QAction] = {}
    for title, entries in menus.items():
        _fill(_add_menu(bar, title), entries, actions)
    return actions


def _fill(menu: QMenu, entries: list[Row], actions: dict[str, QAction]) -> None:
    for row in entries:
        if isinstance(row, Command):
            actions[row.name] = _add(menu, row)
            _list_when(row.listed, actions[row.name], menu)
        elif isinstance(row, Submenu):
            submenu = _add_menu(menu, row.text)
            _list_when(row.listed, submenu.menuAction(), menu)
            if isinstance(row.fill, list):
                _fill(submenu, row.fill, actions)
            else:
                submenu.aboutToShow.connect(partial(_refill, submenu, row.fill))
        else:
            action = worded(menu.addAction(""), text=row) if row else menu.addSeparator()
            action.setMenuRole(_Role.NoRole)
            action.setEnabled(False)


def _list_when(listed: Callable[[], bool] | None, action: QAction, menu: QMenu) -> None:
    """Hidden only while the menu is open, since a hidden action loses its keys."""
    if listed:
        menu.aboutToShow.connect(lambda: action.setVisible(listed()))
        menu.aboutToHide.connect(lambda: action.setVisible(True))


def _add_menu(parent: QMenuBar | QMenu, title: str) -> QMenu:
    menu = worded(parent.addMenu(""), title=title)
    menu.menuAction().setMenuRole(_Role.NoRole)
    return menu


def _refill(menu: QMenu, fill: Callable[[QMenu], object]) -> None:
    menu.clear()
    fill(menu)
    for action in menu.actions():
        action.setMenuRole(_Role.NoRole)


def _add(menu: QMenu, command: Command) -> QAction:
    action = worded(menu.addAction(""), text=command.text)
    action.setObjectName(command.name)
    action.setMenuRole(command.role)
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
