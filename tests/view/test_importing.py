import threading
from dataclasses import replace

import openpyxl
import pytest
from PySide6.QtCore import QPoint, Qt

from metricsgui.io.tables.request import Request
from metricsgui.view.files.importing.importer import Importer

WARD = "outcome,age,score\nSick,40,0.9\nwell,50,0.2\nsick,60,0.4\nwell,70,0.6\n"


@pytest.fixture
def importer(window):
    return Importer(window, window.store)


@pytest.fixture
def settle(qtbot, store):
    return lambda: qtbot.waitUntil(lambda: not store.jobs.running)


@pytest.fixture
def ask(importer, settle, tmp_path):
    def opened(text, *how):
        (tmp_path / "a.csv").write_text(text)
        importer.open_path(tmp_path / "a.csv", *how)
        settle()
        return importer.dialog

    return opened


@pytest.fixture
def click(qtbot, settle):
    def clicked(widget):
        qtbot.mouseClick(widget, Qt.MouseButton.LeftButton, pos=QPoint(8, widget.height() // 2))
        settle()

    return clicked


@pytest.fixture
def press(qtbot, settle):
    def pressed(widget, key):
        qtbot.keyClick(widget, key)
        settle()

    return pressed


def test_a_request_that_says_it_all_skips_the_dialog(ask, importer, store, qtbot, tmp_path):
    request = Request("outcome", ("score",), positive="sick")
    with qtbot.waitSignal(importer.opened) as opened:
        assert ask(WARD, request, lambda scenario: replace(scenario, prevalence=0.1)) is None
    assert opened.args == [tmp_path / "a.csv"]
    assert (store.analysis["roc_auc"].value, store.scenario.prevalence) == (0.75, 0.1)


def test_the_positive_class_is_asked_for_and_never_guessed(ask, click, press, store):
    dialog = ask(WARD, Request("outcome", ("score",)))
    assert not dialog.confirm.isEnabled()
    assert "positive class" in dialog.problem.text()
    press(dialog.positive, Qt.Key.Key_Down)
    click(dialog.direction.buttons[True])
    press(dialog, Qt.Key.Key_Return)
    assert (store.scenario.positive, store.analysis["roc_auc"].value) == ("Sick", 0.25)


def test_a_merge_is_shown_and_can_be_turned_off(ask, click):
    dialog = ask(WARD)
    assert "“Sick”, “sick”" in dialog.notes.text()
    assert dialog.summary.text() == "4 cases · 2 classes"
    click(dialog.merge)
    assert dialog.summary.text() == "4 cases · 3 classes"


def test_a_word_among_the_scores_can_be_skipped(ask, click, store):
    dialog = ask("y,score\n1,0.9\n0,0.2\n1,high\n0,\n")
    assert "Row 4: “high”" in dialog.problem.text()
    assert not dialog.confirm.isEnabled()
    click(dialog.skip)
    assert "2 rows skipped" in dialog.summary.text()
    click(dialog.confirm)
    assert (store.scenario.source.rows_used, store.scenario.source.rows_skipped) == (2, 2)


def test_ticking_another_score_compares_two_models(ask, click, press, store):
    dialog = ask(WARD, Request(positive="sick"))
    dialog.picker.scores.setCurrentRow(1)
    press(dialog.picker.scores, Qt.Key.Key_Space)
    click(dialog.confirm)
    assert [test.name for test in store.scenario.tests] == ["age", "score"]


def test_a_column_has_one_role(ask, press):
    dialog = ask(WARD)
    press(dialog.picker.truth, Qt.Key.Key_End)
    assert (dialog.picker.roles().truth, dialog.picker.roles().scores) == (2, ())
    assert "Choose a column of scores" in dialog.problem.text()


def test_another_sheet_can_be_chosen(importer, settle, click, press, store, tmp_path):
    book = openpyxl.Workbook()
    for sheet, score in ((book.active, 0.9), (book.create_sheet("later"), 0.1)):
        for row in (["y", "score"], [1, score], [0, 0.5]):
            sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    importer.open_path(tmp_path / "a.xlsx")
    settle()
    press(importer.dialog.sheet, Qt.Key.Key_Down)
    click(importer.dialog.confirm)
    assert store.analysis.scores.values.tolist() == [0.1, 0.5]


def test_a_pasted_matrix_can_be_turned(importer, settle, click, press, store):
    importer.open_text("array([[5, 1, 0],\n       [2, 6, 0],\n       [0, 3, 9]])")
    settle()
    press(importer.dialog.shape, Qt.Key.Key_Down)
    click(importer.dialog.confirm)
    assert store.scenario.multiclass.counts.tolist() == [[5, 2, 0], [1, 6, 3], [0, 0, 9]]
    assert store.layout.page == "classes"


def test_a_failed_or_cancelled_load_leaves_the_work(
    ask, click, importer, store, window, settle, tmp_path
):
    before = store.scenario
    assert ask("") is None
    assert "empty" in window.toast.message.text()
    click(ask(WARD).cancel)
    assert importer.dialog is None

    cancelled = threading.Event()
    request = Request("outcome", ("score",), positive="sick")
    importer.open_path(tmp_path / "a.csv", request, lambda found: cancelled.wait(5) and found)
    store.jobs.shown.cancel()
    cancelled.set()
    settle()
    assert store.scenario is before
