"""The one QApplication, shared by the window and by reports drawn without one."""

import sys
from pathlib import Path

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QFileOpenEvent, QFontInfo, QIcon
from PySide6.QtWidgets import QApplication

from metricsgui.paths import RESOURCES
from metricsgui.view.style import theme


class Application(QApplication):
    """Keeps the files that the desktop asks it to open, which may come before any window.

    An event filter would do too, but it would send every event of every widget through Python.
    """

    files_arrived = Signal()

    def __init__(self) -> None:
        self.files: list[Path] = []
        # macOS announces the command line's files as well, unless Qt knows them for arguments.
        given = sys.argv[1:] if sys.platform == "darwin" else []
        super().__init__(["metricsgui", *(word for word in given if not word.startswith("-"))])

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.files.append(Path(event.file()))
            self.files_arrived.emit()
            return True
        return super().event(event)


def application() -> QApplication:
    """The one application, set up for our style."""
    found = QApplication.instance()
    app = found if isinstance(found, QApplication) else Application()
    # Widgets measure themselves in the font's pixels, and most systems give points.
    font = app.font()
    size = max(theme.BASE_SIZE, QFontInfo(font).pixelSize())
    if app.desktopFileName() != "metricsgui":
        app.setDesktopFileName("metricsgui")
        app.setStyle("Fusion")  # the one style that obeys the palette on every system
        app.setWindowIcon(QIcon(str(RESOURCES / "icons" / "metricsgui.png")))
    if size != font.pixelSize():
        font.setPixelSize(size)
        app.setFont(font)
    return app
