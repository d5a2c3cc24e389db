"""Keeps a window on a screen that exists."""

from PySide6.QtCore import QMargins, QRect, QSize
from PySide6.QtGui import QGuiApplication, QRegion, QScreen
from PySide6.QtWidgets import QWidget

_FRAME = QMargins(8, 36, 8, 8)  # a guess, since a window has no frame until it is shown


def under(window: QWidget) -> QScreen:
    return QGuiApplication.screenAt(window.geometry().center()) or QGuiApplication.primaryScreen()


def fit(window: QWidget, size: QSize) -> None:
    """As near to that size as its screen allows, in the middle of it."""
    owner = window.parentWidget()
    room = under(owner.window() if owner else window).availableGeometry().marginsRemoved(_FRAME)
    window.setMinimumSize(window.minimumSize().boundedTo(room.size()))
    box = QRect(room.topLeft(), size.boundedTo(room.size()))
    box.moveCenter(room.center())
    window.setGeometry(box)


def bring_back(window: QWidget) -> None:
    """If some of it is on no screen."""
    astray = QRegion(window.geometry())
    for screen in QGuiApplication.screens():
        astray -= QRegion(screen.geometry())
    if not astray.isEmpty():
        fit(window, window.size())
