import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QSettings

from metricsgui.view.shell.application import make_window
from metricsgui.view.state import preferences
from metricsgui.view.style import theme


@pytest.fixture(autouse=True)
def own_settings(qapp, tmp_path, monkeypatch):
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path))
    monkeypatch.setattr(preferences, "data_folder", lambda: tmp_path / "data")
    yield
    theme.use(theme.LIGHT)


@pytest.fixture
def window(qtbot):
    """The real window, at its smallest supported size, on the opening example."""
    made = make_window(language="en")
    made.resize(1280, 720)
    made.show()
    made.activateWindow()
    qtbot.waitUntil(made.isActiveWindow)
    yield made
    made.store.jobs.stop()
    made.hide()
    made.deleteLater()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def store(window):
    return window.store
