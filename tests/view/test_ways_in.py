import threading

import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QMenu

from metricsgui.io.options import Options
from metricsgui.io.tables.request import Request
from metricsgui.model import Matrix, Scenario, Scores, Source
from tests.view.driving import CONTROL, press

TABLE = "label,score\n1,0.9\n0,0.2\n1,0.4\n0,0.6\n"


@pytest.fixture
def table(tmp_path):
    (path := tmp_path / "runs & b.csv").write_text(TABLE)
    return path


def accept_import(window, qtbot):
    qtbot.waitUntil(lambda: any(d.isVisible() for d in window.findChildren(QDialog)))
    dialog = next(d for d in window.findChildren(QDialog) if d.isVisible())
    qtbot.waitUntil(lambda: not window.store.jobs.running)
    QTest.keyClick(dialog, Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: window.store.analysis.scores is not None)
    assert window.page.board.bars["roc_auc"].value == "0.750"


@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent:DeprecationWarning")
def test_a_file_dropped_on_a_cell_opens_and_becomes_recent(window, qtbot, table):
    data, cell = QMimeData(), window.matrix_card.matrix.cells["tp"]
    data.setUrls([QUrl.fromLocalFile(table)])
    how = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    place = cell.mapTo(window, QPoint(9, 9))
    for kind in (QDragEnterEvent, QDropEvent):
        QApplication.sendEvent(window.windowHandle(), kind(place, *how))
    accept_import(window, qtbot)

    recent = next(menu for menu in window.findChildren(QMenu) if menu.title() == "Open &recent")
    recent.aboutToShow.emit()
    assert recent.actions()[0].text() == "runs && b.csv"


def test_a_table_on_the_clipboard_opens(window, qtbot):
    QApplication.clipboard().setText(TABLE.replace(",", "\t"))
    press(Qt.Key.Key_V, CONTROL)
    accept_import(window, qtbot)


def test_closing_during_a_load_stops_it(window, store, tmp_path):
    (path := tmp_path / "long.csv").write_text(TABLE + "1,0.5\n0,0.25\n" * 500_000)
    threads = threading.active_count()
    window.opener.open(path, Options(request=Request(truth="label", scores=("score",))))
    assert store.jobs.running
    assert window.close()
    assert threading.active_count() == threads
    assert store.scenario.test.evidence == Matrix(40, 5, 4, 51)


def test_closing_during_a_bootstrap_stops_it(window, store, qtbot):
    draw = np.random.default_rng(0)
    scores = Scores(draw.random(200_000) < 0.3, draw.random(200_000))
    window.documents.may_discard = lambda: True
    store.open(Scenario.of(scores, source=Source("simulated")))
    threads = threading.active_count()
    press(Qt.Key.Key_I, CONTROL)
    qtbot.waitUntil(lambda: bool(store.jobs.running))
    assert window.close()
    assert threading.active_count() == threads and store.resampled is None
