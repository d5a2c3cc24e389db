"""Rows that are nowhere else count as unsaved, and no edit drops rows or weights in silence."""

import os
import threading

import pytest
from PySide6.QtWidgets import QApplication

from metricsgui.io.tables.load import load_scenario, scenario_from
from metricsgui.io.tables.opening.formats import open_text
from metricsgui.io.tables.request import Request
from metricsgui.model import InputError
from metricsgui.model.base.messages import Phrase
from metricsgui.model.editing.classes import with_table
from metricsgui.model.evidence.dataset import unwatched
from metricsgui.view.files.works import Work
from metricsgui.view.panels.paste_dialog import PasteDialog
from tests.view.driving import scroll, type_in

CALLS = "y,call,w\n1,1,2\n1,0,9\n0,0,1\n0,1,3\n1,1,2\n"
CLASSES = "y,call,w\na,a,2\nb,c,9\nc,c,1\nb,b,3\n"
ROWS_GO = "The edited counts replace the table's rows. Undo restores them."


def asking(**more):
    return Request(truth="y", predicted="call", only_named=True, **more)


@pytest.fixture
def load(store, tmp_path):
    def loaded(text, **more):
        (path := tmp_path / "calls.csv").write_text(text)
        store.open(load_scenario(path, asking(**more)))
        return store.scenario

    return loaded


def test_typing_over_a_files_calls_says_that_the_rows_go(window, store, load):
    before = load(CALLS)
    type_in(window.matrix_card.matrix.cells["tp"], "7")
    assert store.analysis.observed.tp == 7 and window.toast.message.text() == ROWS_GO
    store.undo()
    assert store.scenario is before


def test_weighted_calls_cannot_be_typed_over(window, store, load):
    before, cell = load(CALLS, weight="w"), window.matrix_card.matrix.cells["tp"]
    type_in(cell, "7")
    scroll(cell, 1)
    assert store.scenario is before


def test_a_matrix_pasted_over_a_files_calls_is_new_work(window, store, load, qtbot):
    load(CALLS)
    QApplication.clipboard().setText("40 5\n4 51")
    window.opener.paste()
    with qtbot.waitSignal(store.opening, timeout=0):
        window.findChild(PasteDialog)._use()


def test_editing_a_files_classes_says_that_the_rows_go(window, store, load):
    load(CLASSES)
    window.page._edit(lambda table: table.with_count(0, 0, 5))
    assert window.toast.message.text() == ROWS_GO


def test_weighted_classes_keep_their_weights(load):
    scenario = load(CLASSES, weight="w")
    table = scenario.multiclass
    assert with_table(scenario, table.with_class("d")).multiclass.rows is table.rows
    with pytest.raises(InputError, match="weights"):
        with_table(scenario, table.with_count(0, 0, 5))


def is_unsaved(scenario):
    work = Work.opened(scenario)
    work.reach(scenario, work.state.layout)
    return work.missed


@pytest.mark.parametrize(
    "text", [CALLS, CLASSES, '[{"y": 1, "call": 1}, {"y": 0, "call": 1}, {"y": 0, "call": 0}]']
)
def test_a_pasted_table_is_unsaved_work(text):
    table = open_text(text, Phrase("Clipboard"), asking(), unwatched)
    assert is_unsaved(scenario_from(table, asking(), unwatched))


@pytest.mark.skipif(os.name != "posix", reason="needs a named pipe")
def test_so_is_a_table_from_a_pipe(tmp_path):
    os.mkfifo(pipe := tmp_path / "rows")
    threading.Thread(target=pipe.write_text, args=[CALLS], daemon=True).start()
    assert is_unsaved(load_scenario(pipe, asking()))
