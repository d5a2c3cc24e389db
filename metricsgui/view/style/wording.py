"""Fixed words on Qt objects, which follow the language; and users' words, which stay text."""

import html
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from metricsgui.model.base.messages import Phrase
from metricsgui.text import numbers
from metricsgui.text.language import _, say

T = TypeVar("T", bound=QWidget | QAction)


def worded(target: T, **phrases: str) -> T:
    """Set Qt properties, as in `worded(action, text=Phrase("Open"))`, and keep them translated."""
    ours = {name: str(text) for name, text in phrases.items() if isinstance(text, Phrase)}
    target.setProperty("phrases", {**(target.property("phrases") or {}), **ours})
    for name, text in phrases.items():
        target.setProperty(name, say(text))
    return target


def reword(root: QWidget) -> None:
    # Not every QObject: PySide would keep a wrapper for each of Qt's short-lived inner ones.
    for target in (root, *root.findChildren(QWidget), *root.findChildren(QAction)):
        for name, english in (target.property("phrases") or {}).items():
            target.setProperty(name, say(Phrase(english)))


def tip(text: str) -> str:
    """For a tooltip, which would otherwise read `<b>` in a class name as markup."""
    return f"<qt>{html.escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


def menu_text(text: str) -> str:
    """For menus and Qt's own buttons, where `&` marks a shortcut."""
    return text.replace("&", "&&")


def add_choice(menu: QMenu, text: str, ticked: bool, choose: Callable[[], object]) -> None:
    action = menu.addAction(menu_text(text), choose)
    action.setCheckable(True)
    action.setChecked(ticked)


def add_sizes(
    menu: QMenu, sizes: Sequence[int], chosen: int | None, choose: Callable[[int | None], object]
) -> None:
    """How many cases to show. None leaves it to the prevalence."""
    add_choice(menu, _("As many as suit the prevalence"), chosen is None, partial(choose, None))
    for size in sizes:
        text = _("{n} cases", n=numbers.count(size))
        add_choice(menu, text, size == chosen, partial(choose, size))
