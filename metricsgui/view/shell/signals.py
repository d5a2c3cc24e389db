"""Ends the app in good order when the system or the terminal tells it to."""

import signal
from collections.abc import Callable
from types import FrameType

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication, QDialog

_NAMES = ("SIGTERM", "SIGHUP", "SIGINT", "SIGBREAK")
_LOOK_MS = 200


class Signals(QObject):
    """Calls `preserve`, and leaves every event loop with the shell's status for that signal.

    Python runs a handler only between two lines of Python: never in an idle event loop, and
    perhaps in the middle of an edit. So the handler only takes note, and a timer acts on it.
    """

    def __init__(self, parent: QObject, preserve: Callable[[], object]) -> None:
        super().__init__(parent)
        self._preserve = preserve
        self._received: int | None = None
        for number in (getattr(signal, name) for name in _NAMES if hasattr(signal, name)):
            if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
                signal.signal(number, self._note)
        self._timer = QTimer(self, interval=_LOOK_MS)
        self._timer.timeout.connect(self._look)
        self._timer.start()

    def _note(self, number: int, _frame: FrameType | None) -> None:
        self._received = self._received or number
        if number == signal.SIGINT:  # a second Ctrl+C ends even a window that hangs
            signal.signal(number, signal.SIG_DFL)

    def _look(self) -> None:
        if self._received is None:
            return
        self._timer.stop()
        try:
            self._preserve()
        finally:
            QApplication.exit(128 + self._received)
            # The system's own file dialogs run a loop that Qt's exit does not reach.
            if isinstance(dialog := QApplication.activeModalWidget(), QDialog):
                dialog.reject()
