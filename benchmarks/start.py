"""The first paint, against a bare pyqtgraph window."""

import subprocess
import sys

from common import line, race

FIRST_PAINT = """
import os
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication
class Watch(QObject):
    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            watched.removeEventFilter(self)
            QTimer.singleShot(0, lambda: os._exit(0))
        return False
watch = Watch()
def run():
    for widget in QApplication.topLevelWidgets():
        if widget.isVisible():
            (widget.viewport() if hasattr(widget, "viewport") else widget).installEventFilter(watch)
    start()
start, QApplication.exec = QApplication.exec, staticmethod(run)
"""
BARE = """
import pyqtgraph
app = pyqtgraph.mkQApp()
plot = pyqtgraph.PlotWidget()
plot.plot([0, 1], [0, 1])
plot.resize(1500, 940)
plot.show()
app.exec()
"""
OURS = """
from metricsgui.cli import main
main()
"""


def launching(code):
    return lambda: subprocess.run(
        [sys.executable, "-c", FIRST_PAINT + code], check=True, timeout=60
    )


def main():
    jobs = launching(OURS), launching(BARE)
    race(*jobs, rounds=1)
    ours, bare = race(*jobs, rounds=9)
    line("First paint", ours, bare, "bare pyqtgraph")


if __name__ == "__main__":
    main()
