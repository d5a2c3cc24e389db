"""The first paint, against a bare pyqtgraph window; then changes of page, style and step."""

import subprocess
import sys

from common import line, race, timed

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


def switches(window):
    from drag import paint, settle

    from metricsgui.io.lessons.reader import shipped
    from metricsgui.model.layout import PAGES
    from metricsgui.view.lessons.player import LessonPlayer
    from metricsgui.view.style import theme

    store = window.store

    def cost(change, *arguments, **fields):
        settle(window)
        return timed(lambda: (change(*arguments, **fields), paint()))

    for visit in ("first", "later"):
        costs = {page: cost(store.arrange, page=page) for page in (*PAGES[1:], PAGES[0])}
        slowest = max(costs, key=costs.get)
        line(f"Slowest page on a {visit} visit ({slowest})", costs[slowest])
    line("Language", max(cost(store.set_language, code) for code in ("es", "en")))
    line("Theme", max(cost(store.set_theme, each) for each in (theme.DARK, theme.LIGHT)))
    player = LessonPlayer.of(store)
    steps = [cost(player.start, shipped()[0])]
    while player.active:
        steps.append(cost(player.forward))
    line(f"Slowest of {len(steps)} lesson steps", max(steps))


def main():
    jobs = launching(OURS), launching(BARE)
    race(*jobs, rounds=1)
    ours, bare = race(*jobs, rounds=9)
    line("First paint", ours, bare, "bare pyqtgraph")
    from drag import open_window

    with open_window() as window:
        switches(window)


if __name__ == "__main__":
    main()
