"""Starts Qt and opens the window."""

import gc
import signal
import sys
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from metricsgui.io.options import Options
from metricsgui.model import InputError, Scenario
from metricsgui.model.examples import EXAMPLES
from metricsgui.paths import RESOURCES
from metricsgui.view import preferences, theme
from metricsgui.view.failures import FailureReporter
from metricsgui.view.store import Store
from metricsgui.view.window import MainWindow

_AFTER_FIRST_PAINT_MS = 150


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


def make_window(scenario: Scenario | None = None, language: str | None = None) -> MainWindow:
    """Not yet shown. It opens on a worked example unless given a scenario."""
    application()
    store = Store(scenario or EXAMPLES["covid"])
    store.set_language(language or preferences.language())
    store.set_theme(theme.DARK if preferences.dark() else theme.LIGHT)
    window = MainWindow(store)
    room = window.screen().availableSize() * 0.94
    window.resize(min(room.width(), 1500), min(room.height(), 940))
    return window


def run(options: Options, language: str | None, projector: bool, screenshot: Path | None) -> int:
    scenario = Scenario.of(options.matrix) if options.matrix else EXAMPLES["covid"]
    window = make_window(scenario if options.path else options.adjust(scenario), language)
    sys.excepthook = FailureReporter(window.store)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window.show()
    if projector:
        window.project()
    if options.path:
        _ = window.documents  # so that it sees the file open
        window.opener.open(options.path, options, may_ask=screenshot is None)
    if screenshot:
        return _save_picture(window, screenshot)
    QTimer.singleShot(_AFTER_FIRST_PAINT_MS, window, lambda: window.documents.offer_recovery())
    gc.freeze()  # a full collection over the libraries' objects would stall a drag
    return application().exec()


def _save_picture(window: MainWindow, path: Path) -> int:
    while window.store.jobs.running:
        application().processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    for _ in range(4):  # wrapped text settles over a few passes of layout
        application().processEvents()
    if window.toast.is_error:
        raise InputError("{problem}", problem=window.toast.message.text())
    if not (window.projector or window).grab().save(str(path), "PNG"):
        raise InputError("Could not write {path}.", path=str(path))
    return 0
