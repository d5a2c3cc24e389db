import gc
import os
import shutil
import weakref
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMenu

from metricsgui.io import document
from metricsgui.io.document.snapshot import Snapshot
from metricsgui.model import InputError, Matrix, Scenario, Source
from metricsgui.model.base.messages import Phrase
from metricsgui.model.teaching.examples import EXAMPLES
from metricsgui.view.files import recovery
from metricsgui.view.state import history, preferences
from tests.sharing.samples import contents, scored
from tests.view.driving import CONTROL, press, undo
from tests.view.test_documents import left_behind, typed_study
from tests.view.test_ways_in import TABLE, accept_import


def copies():
    folders = (folder for folder in left_behind() if (folder / "document.json").exists())
    return [contents(Snapshot(folder).read()[0]) for folder in folders]


def edit_after_undo(store, _monkeypatch):
    undo()
    store.answer(prevalence=0.3)
    store.open(EXAMPLES["spam"])


def take_500_steps(store, _monkeypatch):
    store.open(EXAMPLES["spam"])
    for step in range(1, 520):
        store.history.push(replace(store.scenario, beta=step))
    store.open(EXAMPLES["malaria"])


def pass_the_cap(store, monkeypatch):
    monkeypatch.setattr(history, "_MAX_VALUES", 1)
    for _ in range(3):
        store.open(scored())


@pytest.fixture(params=[edit_after_undo, take_500_steps, pass_the_cap])
def pasted(request, qtbot, window, store, settle, monkeypatch):
    """The contents of a pasted table that has left undo, and memory."""
    QApplication.clipboard().setText(TABLE.replace(",", "\t"))
    press(Qt.Key.Key_V, CONTROL)
    accept_import(window, qtbot)
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    found, kept = contents(store.scenario), weakref.ref(store.scenario)
    request.param(store, monkeypatch)
    settle()
    gc.collect()
    assert kept() is None
    return found


def test_it_keeps_its_copy_and_can_be_saved_on_closing(window, pasted, answers, chosen, tmp_path):
    assert copies() == [pasted]
    answers.buttons = ["Save"]
    chosen.append(path := tmp_path / "pasted.mgui")
    assert window.close()
    assert contents(document.load(path)[0]) == pasted
    assert (len(answers.questions), left_behind()) == (1, [])


def test_closing_leads_back_to_it(window, store, pasted, answers, settle):
    answers.buttons = ["Go back to it"]
    assert not window.close()
    settle()
    assert contents(store.scenario) == pasted and window.isWindowModified()
    store.answer(prevalence=0.4)
    settle()
    assert copies() == [contents(store.scenario)]


def test_a_menu_leads_back_to_it(window, store, pasted, settle):
    window.opener.fill_unsaved_menu(menu := QMenu())
    (action,) = menu.actions()
    assert action.text().startswith("Clipboard")
    action.trigger()
    settle()
    assert contents(store.scenario) == pasted
    window.opener.fill_unsaved_menu(menu := QMenu())
    assert not any(action.isEnabled() for action in menu.actions())


def test_the_rows_of_unsaved_work_leave_memory(store, settle, monkeypatch):
    store.open(scored())
    store.answer(prevalence=0.3)
    settle()
    rows, found = weakref.ref(store.scenario.test.evidence.values), contents(store.scenario)
    take_500_steps(store, monkeypatch)
    settle()
    gc.collect()
    assert (rows(), copies()) == (None, [found])


def test_opening_large_tables_frees_those_that_undo_let_go(store, monkeypatch):
    monkeypatch.setattr(history, "_MAX_VALUES", 1)
    opened = []
    for _ in range(5):
        store.open(replace(scored(), source=Source("large.csv", rows_used=10**7)))
        opened.append(weakref.ref(store.scenario.test.evidence.swapped))
    assert [scores() for scores in opened[:3]] == [None] * 3


def test_work_that_cannot_be_copied_stays_in_memory(
    window, store, answers, chosen, settle, monkeypatch, tmp_path
):
    preferences.data_folder().write_text("a file where the folder should be")
    store.open(scored())
    store.answer(prevalence=0.3)
    take_500_steps(store, monkeypatch)
    settle()
    gc.collect()
    answers.buttons = ["Save"]
    chosen.append(path := tmp_path / "mine.mgui")
    assert window.close()
    assert document.load(path)[0].prevalence == 0.3


def test_real_evidence_that_names_no_file_is_unsaved_unless_it_is_ours(window, store, settle):
    window.opener.open_real_example()
    settle()
    assert store.scenario.holds_rows and not window.isWindowModified()
    store.open(Scenario.of(Matrix(1, 2, 3, 4), source=Source(Phrase("Dropped text"))))
    assert window.isWindowModified()


def test_a_failed_copy_is_tried_again_with_no_further_change(qtbot, store, settle, monkeypatch):
    write, refusals, told = Snapshot.write, [], []

    def fail_thrice(snapshot, scenario, *rest):
        if scenario.holds_rows and len(refusals) < 3:
            refusals.append(len(copies()))
            raise InputError("The disk is full.")
        write(snapshot, scenario, *rest)

    monkeypatch.setattr(Snapshot, "write", fail_thrice)
    store.told.connect(lambda message, _is_error: told.append(message))
    typed_study(store)
    store.open(scored())
    store.answer(prevalence=0.3)
    qtbot.waitUntil(lambda: len(copies()) == 2)
    assert refusals == [0, 1, 1]  # the small one did not wait for the large
    assert len(told) == 1


@pytest.mark.skipif(os.name != "posix", reason="an open lock cannot be deleted")
def test_a_cleared_recovery_folder_is_filled_again(store, documents, settle):
    store.open(scored())
    store.answer(prevalence=0.3)
    settle()
    shutil.rmtree(preferences.data_folder())
    documents.preserve()
    assert copies() == [contents(store.scenario)]
    assert any(each.suffix == ".lock" for each in left_behind())


def test_all_of_a_windows_copies_take_one_open_file(store, documents):
    for count in range(1, 4):
        store.open(Scenario.of(Matrix(count, 2, 3, 4)))
        store.answer(prevalence=0.3)
    documents.preserve()
    assert len(copies()) == 3 and not list(recovery.abandoned())
    assert sum(each.suffix == ".lock" for each in left_behind()) == 1
    documents.close()
    assert not left_behind()
