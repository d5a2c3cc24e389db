"""The list of a cell's rows and the search for weak spots, in the window. The data is made up."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from metricsgui.io import document
from metricsgui.io.tables.load import load_scenario
from metricsgui.model.decision_rule import Threshold
from metricsgui.view.errors.row_list import RowsDialog
from metricsgui.view.errors.weak_spots import WeakSpots
from metricsgui.view.export import saving
from metricsgui.view.panels.matrix_card import MatrixCard
from tests.view.driving import click, press
from tests.view.text_audit import settle
from tests.view.tour import wait_for_work

ROWS = 6000
LEFT = Qt.MouseButton.LeftButton


def line(row):
    """Site b misses every positive. The later a negative, the lower its score."""
    ill, site = row % 4 == 0, "abc"[row % 3]
    score = (0.2 + row % 7 / 100 if site == "b" else 0.9) if ill else 0.45 - row / 20_000
    return f"p{row},{site},{int(ill and row != 0)},{score:.5f}\n"


@pytest.fixture
def path(tmp_path, store):
    (path := tmp_path / "a.csv").write_text(
        "name,site,label,score\n" + "".join(map(line, range(ROWS)))
    )
    store.open(load_scenario(path).with_test(rule=Threshold(0.5)))
    return path


def rest(store):
    settle()
    wait_for_work(store)


def listed(window):
    rest(window.store)
    return window.findChild(RowsDialog).list


def shown(rows, line):
    return [rows.rows.index(line, column).data() for column in range(4)]


def test_typed_counts_offer_no_rows(window):
    assert not window.findChild(MatrixCard).rows.isVisible()
    press(Qt.Key.Key_L, Qt.KeyboardModifier.ControlModifier)
    assert window.findChild(RowsDialog) is None


@pytest.mark.parametrize("way", ["double click", "key", "menu"])
def test_a_cell_leads_to_its_rows(window, path, way):
    cell = window.findChild(QWidget, "fp")
    if way == "double click":
        QTest.mouseDClick(cell, LEFT)
    elif way == "key":
        cell.setFocus()
        press(Qt.Key.Key_L, Qt.KeyboardModifier.ControlModifier)
    else:
        QApplication.sendEvent(
            cell, QContextMenuEvent(QContextMenuEvent.Reason.Keyboard, QPoint(), QPoint())
        )
        for key in (Qt.Key.Key_Down, Qt.Key.Key_Return):
            QTest.keyClick(QApplication.activePopupWidget(), key)
    rows = listed(window)
    assert rows.rows.rowCount() == 1 and shown(rows, 0) == ["1", "0.9", "p0", "a"]


def test_it_scrolls_sorts_copies_saves_and_follows_the_threshold(window, store, path, monkeypatch):
    click(window.findChild(MatrixCard).rows)
    rows = listed(window)
    assert rows.rows.rowCount() == 500
    click(rows.outcome.buttons["tn"])
    rest(store)
    QTest.keyClick(rows.table, Qt.Key.Key_End, Qt.KeyboardModifier.ControlModifier)
    rest(store)
    assert shown(rows, 4499) == ["6,000", "0.15005", "p5999", "c"]

    header = rows.table.horizontalHeader()
    for first in ("a", "c"):
        QTest.mouseClick(
            header.viewport(), LEFT, pos=QPoint(header.sectionViewportPosition(3) + 15, 5)
        )
        rest(store)
        assert shown(rows, 0)[3] == first
    QTest.keyClick(rows.table, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    rest(store)
    assert QApplication.clipboard().text().splitlines()[1].startswith("3\t0.4499\tp2\tc")
    monkeypatch.setattr(saving, "ask_path", lambda *_: path.with_name("rows.csv"))
    click(rows.export)
    for key in (Qt.Key.Key_Up, Qt.Key.Key_Return):
        QTest.keyClick(QApplication.activePopupWidget(), key)
    rest(store)
    assert len(path.with_name("rows.csv").read_text("utf-8").splitlines()) == 4501

    store.edit(store.scenario.with_test(rule=Threshold(0.3)))
    rest(store)
    assert rows.rows.rowCount() == store.analysis.observed.tn == 2250


def test_a_changed_file_costs_only_its_other_columns(window, path):
    path.write_text("name,site,label,score\nx,a,1,0.5\n")
    click(window.findChild(MatrixCard).rows)
    rows = listed(window)
    assert rows.rows.header == ["Row", "Score"] and rows.rows.index(0, 1).data() == "0.2"
    assert "has changed since it was opened" in rows.note.text()


def test_a_cell_of_many_classes_leads_to_its_rows(window, store, tmp_path):
    (path := tmp_path / "b.csv").write_text(
        "name,label,predicted\na,cat,cat\nb,dog,owl\nc,owl,owl\nd,owl,cat\ne,dog,dog\n"
    )
    store.open(load_scenario(path))
    settle()
    grid = window.page.map
    QTest.mouseClick(grid.viewport(), LEFT, pos=grid.visualRect(grid.grid.index(2, 0)).center())
    click(window.page.rows)
    assert shown(listed(window), 0) == ["4", "d", "owl", "cat"]


@pytest.fixture
def panel(window, store, path):
    store.arrange(page="groups", group_view="weak_spots")
    settle()
    return window.findChild(WeakSpots)


def test_a_weak_spot_is_found_and_a_click_describes_it(store, panel):
    click(panel.start)
    rest(store)
    assert [row[0] for row in panel.table.table().rows] == ["site = b"]
    found, first = panel.found, panel.table.visualRect(panel.table.model().index(0, 0)).center()
    QTest.mouseClick(panel.table.viewport(), LEFT, pos=first)
    rest(store)
    assert (store.analysis.observed.tp, store.analysis.observed.fn) == (0, 500)
    assert panel.found is found
    store.undo()
    store.edit(store.scenario.with_test(rule=Threshold(0.1)))
    rest(store)
    assert "No weak spot" in panel.verdict.text()


def test_a_document_shows_its_weak_spots_without_the_table(store, panel, path):
    click(panel.start)
    rest(store)
    document.save(path.with_suffix(".mgui"), store.scenario, store.layout)
    path.unlink()
    before = panel.found
    store.open(*document.load(path.with_suffix(".mgui")))
    rest(store)
    assert panel.isVisible() and panel.found is not before and panel.found.spots == before.spots


def test_a_cancelled_search_is_off(store, panel):
    click(panel.start)
    panel._search()  # before its timer, so that it is certainly still running
    store.jobs.shown.abandon()
    rest(store)
    assert not store.scenario.weak_spots and panel.start.isVisible()
