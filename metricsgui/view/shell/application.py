"""Starts Qt and opens the window."""

import ctypes
import gc
import signal
import sys
from pathlib import Path

from PySide6.QtCore import QBuffer, QEventLoop, QSize, QTimer
from PySide6.QtGui import QImageWriter

from metricsgui import __version__
from metricsgui.io.atomic import write_atomically
from metricsgui.io.options import Options
from metricsgui.model import InputError, Scenario
from metricsgui.model.teaching.examples import EXAMPLES
from metricsgui.view.shell import appearance, display, screens
from metricsgui.view.shell.failures import FailureReporter
from metricsgui.view.shell.signals import Signals
from metricsgui.view.shell.window import MainWindow
from metricsgui.view.state import preferences
from metricsgui.view.state.store import Store, prepared
from metricsgui.view.style import theme
from metricsgui.view.style.qt_application import Application, application

_AFTER_FIRST_PAINT_MS = 150
_FIRST_SIZE = QSize(1500, 940)
_M_ARENA_MAX = -8  # of mallopt
_OUR_MARK = "Software", f"metricsgui {__version__}"  # on a screenshot, so the next may replace it


def make_window(scenario: Scenario | None = None, language: str | None = None) -> MainWindow:
    """Not yet shown. It opens on a worked example unless given a scenario."""
    if sys.platform == "linux":
        # Otherwise each worker thread may get a heap of its own, and each keeps what it once held.
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
    app = application()
    store = Store(scenario or EXAMPLES["covid"])
    store.set_language(language or preferences.language())
    store.set_theme(appearance.preferred_theme())
    window = MainWindow(store)
    screens.fit(window, _FIRST_SIZE * (app.font().pixelSize() / theme.BASE_SIZE))
    if isinstance(app, Application):
        _open_arriving_files(app, window)
    return window


def _open_arriving_files(app: Application, window: MainWindow) -> None:
    def open_all() -> None:
        while app.files:
            window.open_file(app.files.pop(0))

    soon = QTimer(window, singleShot=True, interval=0)
    soon.timeout.connect(open_all)
    app.files_arrived.connect(soon.start)
    soon.start()


def run(
    options: Options,
    language: str | None,
    projector: bool,
    screenshot: Path | None,
    unsaved: Scenario | None = None,
) -> int:
    """`unsaved` is work to open that no file holds."""
    display.connect()
    scenario = Scenario.of(options.typed) if options.typed else EXAMPLES["covid"]
    window = make_window(scenario if options.path else options.adjust(scenario), language)
    sys.excepthook = FailureReporter(window.store)
    if screenshot:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    else:
        Signals(window, window.preserve)
    if preferences.is_new() and not (options.path or options.typed or unsaved or screenshot):
        window.welcome()
    window.show()
    if projector:
        window.project()
    if options.path:
        _ = window.documents  # so that it sees the file open
        window.opener.open(options.path, options, may_ask=screenshot is None)
    if unsaved:
        from metricsgui.view.export.saving import start_in

        start_in(Path().absolute())  # the notebook's folder
        _ = window.documents
        window.store.jobs.run(lambda _progress: prepared(unsaved), window.store.open)
    if screenshot:
        return _save_picture(window, screenshot)
    QTimer.singleShot(_AFTER_FIRST_PAINT_MS, window, window.offer_recovery)
    gc.freeze()  # a full collection over the libraries' objects would stall a drag
    gc.set_threshold(2000)  # Python's usual, which `main` raised for the start
    status = application().exec()
    window.store.jobs.stop()  # after a signal; a worker must not outlive Python
    return status


def _save_picture(window: MainWindow, path: Path) -> int:
    while window.store.jobs.running:
        application().processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    for _ in range(4):  # wrapped text settles over a few passes of layout
        application().processEvents()
    if window.toast.is_error:
        raise InputError("{problem}", problem=window.toast.message.text())
    picture, png = (window.projector or window).grab().toImage(), QBuffer()
    picture.setText(*_OUR_MARK)
    if not QImageWriter(png, b"png").write(picture):
        raise InputError("Could not write {path}.", path=str(path))
    write_atomically(path, bytes(png.data().data()))
    return 0
