"""Random actions on one window, with its memory along the way. usage: soak.py [ACTIONS] [SEED]

It fails on any exception, warning or wrong number on screen, and if memory keeps growing.
"""

import faulthandler
import gc
import os
import sys
import tempfile
import time
import traceback
import warnings
from collections import Counter
from pathlib import Path

from PySide6.QtCore import qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from metricsgui.view.shell.application import make_window
from metricsgui.view.state import preferences

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.view.random_user import RandomUser

_READINGS = 20
# The last quarter's memory over the second's. The first still meets new pages, and what undo holds
# moves any reading by some tens of MB.
_FLAT = 1.1
_LONG_RUN = 40_000  # actions, before which undo and the caches are still filling
_HANG_SECONDS = 180


def resident_mb():
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") // 2**20


class Faults(Counter):
    """Each is printed when it is first met."""

    where = ""

    def add(self, text, detail=""):
        if text not in self:
            print(f"\nFault at {self.where}:\n{text} {detail}", flush=True)
        self[text] += 1

    def add_error(self, kind, error, trace):
        self.add("".join([*traceback.format_tb(trace)[-6:], kind.__name__]), error)

    def add_message(self, _kind, _context, text):
        if "This plugin does not support" not in text:  # of the offscreen platform
            self.add(text)


def soak(user, actions, faults):
    """The memory at each reading."""
    print(" actions      MB  objects   widgets  unsaved works  ms of CPU each  faults")
    memory, stretch = [], actions // _READINGS
    copies = preferences.data_folder() / "recovery"
    for reading in range(_READINGS):
        started = time.process_time()
        for step in range(stretch):
            faults.where = f"action {reading * stretch + step + 1}"
            faulthandler.dump_traceback_later(_HANG_SECONDS, exit=True)
            try:
                user.act()
            except Exception:
                faults.add_error(*sys.exc_info())
                user.hands.close_dialogs()
        each = 1000 * (time.process_time() - started) / stretch
        user.wait()
        gc.collect()
        memory.append(resident_mb())
        print(
            f"{(reading + 1) * stretch:8,}{memory[-1]:8}{len(gc.get_objects()):9,}"
            f"{len(QApplication.allWidgets()):10,}{len(list(copies.glob('*/'))):15}"
            f"{each:16.1f}{faults.total():8}",
            flush=True,
        )
    faulthandler.cancel_dump_traceback_later()
    return memory


def main(home, actions=100_000, seed=1):
    faults = Faults()
    faulthandler.enable()
    sys.excepthook = faults.add_error
    qInstallMessageHandler(faults.add_message)
    warnings.simplefilter("error", RuntimeWarning)
    window = make_window(language="en")
    window.resize(1280, 720)
    window.show()
    gc.freeze()  # as the program does
    gc.set_threshold(2000)
    (home / "files").mkdir()
    with RandomUser(window, home / "files", seed) as user:
        memory = soak(user, actions, faults)
    window.store.jobs.stop()
    quarter = _READINGS // 4
    growth = sum(memory[-quarter:]) / sum(memory[quarter : 2 * quarter])
    print(f"{len(user.hands.used)} kinds of control used; {len(faults)} kinds of fault")
    print(f"Memory in the last quarter is {growth:.3f} times that in the second")
    return bool(faults) or (actions >= _LONG_RUN and growth > _FLAT)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(XDG_CONFIG_HOME=folder, XDG_DATA_HOME=folder)
        sys.exit(main(Path(folder), *map(int, sys.argv[1:])))
