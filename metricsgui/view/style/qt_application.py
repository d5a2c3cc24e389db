"""The one QApplication, shared by the window and by reports drawn without one."""

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from metricsgui.paths import RESOURCES
from metricsgui.view.style import theme


def application() -> QApplication:
    """The one application, set up for our style."""
    found = QApplication.instance()
    app = found if isinstance(found, QApplication) else QApplication(["metricsgui"])
    if app.font().pixelSize() != theme.BASE_SIZE:
        app.setStyle("Fusion")  # the one style that obeys the palette on every system
        font = app.font()
        font.setPixelSize(theme.BASE_SIZE)
        app.setFont(font)
        app.setDesktopFileName("metricsgui")
        app.setWindowIcon(QIcon(str(RESOURCES / "icons" / "metricsgui.png")))
    return app
