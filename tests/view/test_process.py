"""The app as a process of its own: no display, signals, and files from the desktop."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from metricsgui.io import document
from metricsgui.model import Matrix, Scenario
from metricsgui.model.layout import Layout
from metricsgui.view.files import recovery

ROOT = Path(__file__).parents[2]
posix = pytest.mark.skipif(os.name != "posix", reason="POSIX signals")
linux = pytest.mark.skipif(sys.platform != "linux", reason="X11 and Wayland")

PRELUDE = """
import sys
from pathlib import Path
from PySide6.QtCore import QCoreApplication, QSettings, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtTest import QTest
from metricsgui.cli import main
from metricsgui.view.shell.window import MainWindow
from metricsgui.view.state import preferences
from metricsgui.view.style.qt_application import application

folder = Path(sys.argv[1])
QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(folder))
preferences.data_folder = lambda: folder / "data"
app = application()

def the_window():
    return next(w for w in app.topLevelWidgets() if isinstance(w, MainWindow))

def wait_until(condition):
    for _ in range(3000):
        if condition():
            return
        QTest.qWait(10)
"""
TYPING = """
def type_and_wait():
    window = the_window()
    window.documents
    window.activateWindow()
    wait_until(window.isActiveWindow)
    window.commands["prevalence"].trigger()
    QTest.keyClicks(window.prevalence.field, "7")  # and no Enter
    QTimer.singleShot(0, lambda: print("typed", flush=True))
    if sys.argv[2] == "asking":
        window.close()

QTimer.singleShot(300, type_and_wait)
sys.exit(main([]))
"""
HANDED_A_FILE = """
def hand_over():
    QCoreApplication.sendEvent(app, QFileOpenEvent(str(folder / "liver.mgui")))

def look():
    window = the_window()
    if sys.argv[2] != "early":
        hand_over()
    wait_until(lambda: window.documents.path)
    print(window.store.scenario.test.evidence.tp, window.projector is not None)
    app.exit(0)

if sys.argv[2] == "early":
    hand_over()
QTimer.singleShot(0, look)
sys.exit(main(["--projector"] if sys.argv[2] == "projecting" else []))
"""


def start(script, folder, case):
    command = [sys.executable, "-c", PRELUDE + script, str(folder), case]
    return subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True)


@posix
@pytest.mark.parametrize(
    ("name", "case"), [("SIGTERM", "idle"), ("SIGHUP", "asking"), ("SIGINT", "idle")]
)
def test_a_signal_just_after_typing_leaves_a_recovery_copy(tmp_path, name, case):
    number = getattr(signal, name)
    # A shell starts its background jobs with SIGINT ignored.
    heeding = f"import signal; signal.signal(signal.{name}, signal.SIG_DFL)"
    with start(heeding + TYPING, tmp_path, case) as app:
        try:
            assert app.stdout.readline() == "typed\n"
            app.send_signal(number)
            assert app.wait(60) == 128 + number
        finally:
            app.kill()
    (locker,) = recovery.abandoned()
    assert locker.snapshot.read()[0].prevalence == 0.07
    locker.discard()


@pytest.mark.parametrize("case", ["early", "running", "projecting"])
def test_a_file_from_the_desktop_opens(tmp_path, case):
    document.save(tmp_path / "liver.mgui", Scenario.of(Matrix(231, 27, 32, 54)), Layout())
    with start(HANDED_A_FILE, tmp_path, case) as app:
        try:
            count, projecting = app.communicate(timeout=60)[0].split()
        finally:
            app.kill()
    assert (float(count), projecting) == (231, str(case == "projecting"))


@linux
@pytest.mark.parametrize("fault", [None, "DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"])
def test_with_no_display_it_points_to_the_report(tmp_path, fault):
    desktop = "DISPLAY", "WAYLAND_", "QT_QPA_", "XDG_", "DBUS_"
    env = {name: value for name, value in os.environ.items() if not name.startswith(desktop)}
    env |= {"XDG_RUNTIME_DIR": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path)}
    if fault:
        env[fault] = str(tmp_path / "gone")
    command = [sys.executable, "-m", "metricsgui", "--lang", "en"]
    ran = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, timeout=60)
    assert ran.returncode == 2
    assert b"no display" in ran.stderr and b"metricsgui report" in ran.stderr
    assert b"Traceback" not in ran.stderr
