"""Starts Qt on the user's display, or says why it cannot."""

import os
import sys
from typing import NoReturn

from PySide6.QtCore import QMessageLogContext, QtMsgType, qInstallMessageHandler

from metricsgui.text.language import _
from metricsgui.view.style.qt_application import application


def connect() -> None:
    """Without a display it ends the process, with status 2."""
    if sys.stderr is None:  # a windowed bundle on Windows, where Qt shows its own message
        application()
        return
    previous = qInstallMessageHandler(_hear)
    app = application()
    qInstallMessageHandler(previous)
    if not app.screens():
        _give_up()


def _hear(kind: QtMsgType, _context: QMessageLogContext, message: str) -> None:
    if kind == QtMsgType.QtFatalMsg:
        _give_up()
    print(f"Qt: {message}", file=sys.stderr)


def _give_up() -> NoReturn:
    message = _(
        "The window cannot open: there is no display, or Qt could not start on it. "
        "“metricsgui report” gives the same analysis without one; see “metricsgui report --help”."
    )
    try:
        print(f"metricsgui: {message}", file=sys.stderr, flush=True)
    finally:
        os._exit(2)  # Qt aborts as soon as its handler returns, and no exception gets past it
