"""Pop-up menus."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QWidget


def pop_up(owner: QWidget, fill: Callable[[QMenu], object], on_screen: QPoint) -> None:
    """A menu in its owner's type, filled afresh and deleted once it closes."""
    menu = QMenu(owner)
    menu.setFont(owner.font())
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    fill(menu)
    menu.popup(on_screen)
