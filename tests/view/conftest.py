import gc
import sys

import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QPoint, QSettings
from PySide6.QtGui import QCursor, QFont
from PySide6.QtWidgets import QApplication, QToolTip

from metricsgui.view.shell.application import make_window
from metricsgui.view.state import matrix_style, preferences
from metricsgui.view.state.jobs import Jobs
from metricsgui.view.style import painting, theme
from metricsgui.view.style.qt_application import application

_NOWHERE = QPoint(-10_000, -10_000)


@pytest.fixture(autouse=True)
def own_settings(qapp, tmp_path, monkeypatch):
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path))
    monkeypatch.setattr(preferences, "data_folder", lambda: tmp_path / "data")
    matrix_style.habit.cache_clear()


@pytest.fixture(autouse=True)
def clean_desktop(own_settings):
    """All tests share one application, so each puts back what Qt keeps for the whole process."""
    font = application().font()
    theme.apply_palette()
    # A window that opened under the last test's pointer would light up the metric there.
    QCursor.setPos(_NOWHERE)
    QApplication.processEvents()
    yield
    QToolTip.hideText()
    for widget in [w for w in QApplication.topLevelWidgets() if w.isVisible() and not w.parent()]:
        dispose(widget)
    QApplication.clipboard().clear()
    if QApplication.font() != font:
        QApplication.setFont(font)
    theme.use(theme.LIGHT)
    painting.set_smallest_type(0)
    gc.enable()


def dispose(widget):
    """With its workers, timers and translators."""
    for jobs in widget.findChildren(Jobs):
        jobs.stop()
    widget.hide()
    widget.deleteLater()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def wider_type(clean_desktop):
    """As another system might draw it. Ask for this before the window."""
    font = application().font()
    font.setLetterSpacing(QFont.SpacingType.PercentageSpacing, 104)
    QApplication.setFont(font)
    _forget_measures()
    yield
    _forget_measures()


def _forget_measures():
    modules = [each for name, each in sys.modules.items() if name.startswith("metricsgui.view.")]
    for kept in [each for module in modules for each in vars(module).values()]:
        if hasattr(kept, "cache_clear"):
            kept.cache_clear()


@pytest.fixture
def window(qtbot):
    """The real window, at 1280 × 720, on the opening example."""
    made = make_window(language="en")
    made.resize(1280, 720)
    made.show()
    made.activateWindow()
    qtbot.waitUntil(made.isActiveWindow)
    yield made
    if made.projector:
        made.projector.close()
    dispose(made)


@pytest.fixture
def store(window):
    return window.store
