"""The longest that any action holds the GUI thread: every command, page, button and lesson step.

usage: pauses.py [ROWS...]. Each action is timed at its first use, with whatever it imports.
"""

import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from unittest.mock import patch

import tables
from common import line
from drag import open_window, wait
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QMenu

from metricsgui.io.options import Options
from metricsgui.io.tables.request import Request
from metricsgui.model.layout import PAGES
from metricsgui.view.style import theme

LIMIT = 0.1
CLOCK = time.perf_counter
NOT_OURS = ("quit", "open", "save", "save_as", "about_qt")  # the system's own dialogs


class Watch:
    """A timer beats whenever the thread is free, and shuts any dialog or menu that has opened."""

    def __init__(self, window):
        self.window, self.pauses = window, {}
        self._longest, self._last, self._calm = 0, CLOCK(), 0
        self._beat = QTimer(window, interval=1)
        self._beat.timeout.connect(self._on_beat)
        self._beat.start()

    def _on_beat(self):
        self._longest = max(self._longest, CLOCK() - self._last)
        self._calm = 0 if self.window.store.jobs.running else self._calm + 1
        if self._calm > 40:
            for each in QApplication.topLevelWidgets():
                if each.isVisible() and isinstance(each, QDialog | QMenu):
                    each.close()
        self._last = CLOCK()

    def __call__(self, name, action):
        self._longest, self._last, self._calm = 0, CLOCK(), 0
        QTimer.singleShot(0, action)
        while self._calm < 45:
            wait(5)
        self.pauses[name] = max(self._longest, self.pauses.get(name, 0))

    def report(self, title):
        slowest = sorted(self.pauses, key=self.pauses.get, reverse=True)
        over = [name for name in slowest if self.pauses[name] > LIMIT]
        print(f"{title}: {len(over)} of {len(slowest)} actions over {1000 * LIMIT:.0f} ms")
        for name in slowest[: max(len(over), 3)]:
            line(f"    {name}"[:50], self.pauses[name])
        self.pauses = {}


def press_all(watch, within, where):
    """Each button that is in view or comes into view, from the same scenario."""
    store, pressed = watch.window.store, set()
    scenario, page = store.scenario, store.layout.page
    while fresh := [
        button
        for button in within.findChildren(QAbstractButton)
        if button.isVisible() and button.isEnabled() and _name(button) not in pressed
    ]:
        # The newest first, so that a tab's own buttons are pressed before it is left.
        button = fresh[-1]
        pressed.add(_name(button))
        watch(f"{where}: {button.accessibleName() or button.text()}", button.click)
        if (store.scenario, store.layout.page) != (scenario, page):
            watch(f"{where}: back", partial(_restore, store, scenario, page))


def _name(button):
    return type(button), button.parent(), button.accessibleName().partition(" ")[0]


def _restore(store, scenario, page):
    store.give_back()
    store.edit(scenario)
    store.arrange(page=page)


def everywhere(watch):
    window, store = watch.window, watch.window.store
    scenario = store.scenario
    for page in PAGES:
        watch(f"turn to {page}", partial(store.arrange, page=page))
        press_all(watch, window.page, page)
        watch(f"{page}: Spanish", partial(store.set_language, "es"))
        watch(f"{page}: English", partial(store.set_language, "en"))
    store.arrange(page="explore")
    for side in (window.matrix_card, window.advice):
        press_all(watch, side, "beside")
    for name, command in window.commands.items():
        if name not in (*NOT_OURS, *PAGES):
            watch(f"command {name}", command.trigger)
            if window.projector:
                watch("leave the projector", window.projector.close)
            if store.scenario is not scenario:
                watch("undo", store.undo)
                _restore(store, scenario, "explore")
    store.set_language("en")
    store.set_theme(theme.LIGHT)


def exports(watch, folder):
    from metricsgui.view.export import report, saving

    window = watch.window
    for suffix in report.KINDS:
        with patch.object(saving, "ask_path", return_value=Path(folder, f"report{suffix}")):
            watch(f"report as {suffix}", partial(report.export_report, window, window.store))


def lessons(watch):
    from metricsgui.io.lessons.reader import shipped
    from metricsgui.view.lessons.player import LessonPlayer

    player = LessonPlayer.of(watch.window.store)
    for number, lesson in enumerate(shipped(), 1):
        watch(f"lesson {number}", partial(player.start, lesson))
        while player.active and player.lesson is lesson:
            watch(f"lesson {number}, step {player.index + 1}", player.forward)
    watch.window.store.give_back()


def main(*sizes):
    with tempfile.TemporaryDirectory() as folder, open_window() as window:
        watch = Watch(window)
        everywhere(watch)
        exports(watch, folder)
        watch.report("A typed matrix")
        lessons(watch)
        watch.report("Lessons")
        for rows in sizes or (150_000, 10_000_000):  # the first is just too small for a worker
            path = Path(folder, f"{rows}.parquet")
            tables.sites(path, rows, models=3)
            scores = tuple(f"score_{name}" for name in "abc")
            options = Options(request=Request(truth="label", scores=scores, positive="1"))
            watch("open", partial(window.opener.open, path, options))
            everywhere(watch)
            exports(watch, folder)
            watch.report(f"Three models of {rows:,} rows")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
