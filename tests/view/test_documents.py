import gc
import os
import subprocess
import sys
import weakref
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QMessageBox

from metricsgui.io import document
from metricsgui.io.document.snapshot import Snapshot
from metricsgui.model import Classifier, Matrix, Scenario, Source
from metricsgui.model.base.messages import Phrase
from metricsgui.model.editing import roster
from metricsgui.model.editing.edits import with_matrix
from metricsgui.model.layout import Layout
from metricsgui.model.teaching.examples import EXAMPLES
from metricsgui.view.export import saving
from metricsgui.view.files import documents as module
from metricsgui.view.files import recovery
from metricsgui.view.state import preferences
from tests.sharing.samples import MARKUP, contents, scored
from tests.view.driving import click, type_in


@pytest.fixture
def documents(window):
    made = getattr(window, "documents", None) or module.Documents(window, window.store)
    made.findChild(QTimer).setInterval(10)
    yield made
    made.close()


@pytest.fixture
def settle(qtbot, store, documents):
    """Waits for saving, opening and the autosave."""
    timer = documents.findChild(QTimer)
    return lambda: qtbot.waitUntil(lambda: not (store.jobs.running or timer.isActive()))


@pytest.fixture
def chosen(monkeypatch):
    """The paths that the user will choose in turn. None cancels."""
    paths = []
    monkeypatch.setattr(saving, "ask_path", lambda *_: paths.pop(0))
    return paths


class Answers:
    """Clicks those buttons in the message boxes that appear, and keeps their questions."""

    def __init__(self, qtbot):
        self.buttons, self.questions, self._qtbot = [], [], qtbot
        self.timer = QTimer(interval=5, timeout=self._click)
        self.timer.start()

    def _click(self):
        box = QApplication.activeModalWidget()
        if isinstance(box, QMessageBox):
            assert box.textFormat() == Qt.TextFormat.PlainText
            self.questions.append(box.text())
            wanted = self.buttons.pop(0) if self.buttons else None
            if button := next((b for b in box.buttons() if b.text() == wanted), None):
                self._qtbot.mouseClick(button, Qt.MouseButton.LeftButton)
            else:
                self._qtbot.keyClick(box, Qt.Key.Key_Escape)


@pytest.fixture
def answers(qtbot):
    made = Answers(qtbot)
    yield made
    made.timer.stop()


@pytest.fixture
def study(tmp_path, documents, settle):
    path = tmp_path / "study.mgui"
    document.save(path, scored(), Layout(enlarged=2))
    documents.open(path)
    settle()
    return path


def left_behind():
    return list(preferences.data_folder().glob("recovery/*"))


def crash(scenario, origin=None):
    locker = recovery.Locker.new()
    locker.snapshot.write(scenario, Layout(), origin)
    locker.release()


def test_untouched_examples_and_turned_pages_are_not_asked_about(
    window, documents, answers, settle
):
    window.store.open(EXAMPLES["spam"])
    window.store.arrange(page="metrics")
    settle()
    assert window.windowTitle() == "Spam filter[*] – metricsgui"
    assert documents.may_discard()
    assert not (answers.questions or window.isWindowModified() or left_behind())


def test_the_mark_follows_edits_saves_and_undo(qtbot, window, documents, chosen, settle, tmp_path):
    qtbot.keyClick(window.prevalence.slider, Qt.Key.Key_Left)
    window.store.end_gesture()
    assert window.isWindowModified()
    chosen.append(path := tmp_path / "mine.mgui")
    documents.save()
    settle()
    assert (window.windowTitle(), window.isWindowModified()) == ("mine.mgui[*] – metricsgui", False)
    assert document.load(path)[0] == window.store.scenario
    assert preferences.recent_files() == [path]
    assert not left_behind()
    window.store.undo()
    assert window.isWindowModified()
    window.store.redo()
    assert not window.isWindowModified()


def test_opening_brings_back_the_work_and_its_layout(window, study):
    assert contents(window.store.scenario) == contents(scored())
    assert window.store.layout.enlarged == 2
    assert not window.isWindowModified()


def test_options_given_with_a_document_are_unsaved_changes(window, documents, study, settle):
    documents.open(study, lambda scenario: replace(scenario, prevalence=0.02))
    settle()
    assert (window.store.scenario.prevalence, window.isWindowModified()) == (0.02, True)


def test_a_damaged_document_changes_nothing(window, documents, study, settle, tmp_path):
    before = window.store.scenario
    (bad := tmp_path / "bad.mgui").write_bytes(study.read_bytes()[:-30])
    documents.open(bad)
    settle()
    assert "bad.mgui is damaged" in window.toast.message.text()
    assert (window.store.scenario, documents.path) == (before, study)


def test_an_example_is_never_saved_over_a_document(store, documents, study, chosen, settle):
    before = study.read_bytes()
    store.open(EXAMPLES["spam"])
    chosen.append(None)
    documents.save()
    settle()
    assert (study.read_bytes(), chosen) == (before, [])
    store.undo()
    assert documents.path == study


def test_a_lesson_is_never_saved_over_a_document(store, documents, study, settle):
    store.answer(prevalence=0.02)
    store.borrow(EXAMPLES["spam"], Layout(page="metrics"))
    store.answer(prevalence=0.5)
    documents.save()
    settle()
    scenario, layout = document.load(study)
    assert (scenario.positive, scenario.prevalence, layout.page) == (MARKUP, 0.02, "explore")


@pytest.mark.parametrize(
    ("button", "closes", "stored"),
    [
        ("Save", True, 0.02),
        ("Don't save", True, None),
        ("Cancel", False, None),
        ("Esc", False, None),
    ],
)
def test_closing_asks_about_unsaved_work(store, documents, study, answers, button, closes, stored):
    store.answer(prevalence=0.02)
    answers.buttons = [button]
    assert documents.may_discard() == closes
    assert document.load(study)[0].prevalence == stored


@pytest.mark.parametrize("name", [None, "no/folder.mgui"])
def test_a_save_that_does_not_happen_keeps_the_window_open(
    store, documents, answers, chosen, tmp_path, name
):
    store.answer(prevalence=0.02)
    answers.buttons = ["Save"]
    chosen.append(name and tmp_path / name)
    assert not documents.may_discard()


def test_work_that_an_example_covered_is_still_protected(store, documents, study, answers, settle):
    store.answer(prevalence=0.02)
    store.open(EXAMPLES["spam"])
    store.answer(prevalence=0.3)  # play, which is not asked about once left
    store.open(EXAMPLES["malaria"])
    settle()
    assert left_behind()
    answers.buttons = ["Save"]
    assert documents.may_discard()
    assert len(answers.questions) == 1
    assert document.load(study)[0].prevalence == 0.02


def test_a_file_only_looked_at_is_not_unsaved_work_but_a_pasted_table_is(window, store, documents):
    store.open(scored())
    assert not window.isWindowModified()
    store.open(replace(scored(), source=Source(Phrase("Clipboard"))))
    assert window.isWindowModified()


def typed_study(store):
    store.open(Scenario.of(Matrix(10, 10, 10, 10)))
    store.edit(with_matrix(store.scenario, Matrix(231, 27, 32, 54)))


def test_show_me_is_never_saved_over_the_users_document(window, store, documents, settle, tmp_path):
    document.save(path := tmp_path / "liver.mgui", Scenario.of(Matrix(231, 27, 32, 54)), Layout())
    documents.open(path)
    settle()
    click(window.advice.rivals.headings[0])
    click(window.advice.rivals.show_me)
    assert documents.path is None
    type_in(window.matrix_card.matrix.cells["tp"], "9")
    click(window.advice.leave)
    assert documents.path == path and not window.isWindowModified()


def test_saving_takes_what_is_being_typed(window, store, documents, settle, tmp_path):
    document.save(path := tmp_path / "liver.mgui", Scenario.of(Matrix(231, 27, 32, 54)), Layout())
    documents.open(path)
    settle()
    type_in(window.prevalence.field, "2", enter=False)
    documents.save()
    settle()
    assert document.load(path)[0].prevalence == 0.02


def test_preserving_copies_at_once_what_is_being_typed(window, store, documents):
    typed_study(store)
    store.open(EXAMPLES["malaria"])
    type_in(window.prevalence.field, "2", enter=False)
    documents.preserve()
    kept = [Snapshot(folder).read()[0] for folder in filter(os.path.isdir, left_behind())]
    assert {(s.test.evidence.tp, s.prevalence) for s in kept} == {(231, None), (186, 0.02)}


def test_every_piece_of_unsaved_work_can_be_recovered(store, documents, settle):
    typed_study(store)
    store.open(EXAMPLES["malaria"])
    store.answer(prevalence=0.1)
    settle()
    kept = {
        Snapshot(folder).read()[0].test.evidence.tp
        for folder in filter(os.path.isdir, left_behind())
    }
    assert kept == {231, 186}


def test_a_test_typed_beside_an_example_is_not_illustrative_and_is_asked_about(
    window, store, documents, answers
):
    store.edit(roster.added(store.scenario, Classifier(Matrix(1, 2, 3, 4), "Mine", own=True)))
    assert window.matrix_card.source.text() == "Mine · 10 cases"
    store.open(EXAMPLES["spam"])
    for step in range(1, 520):  # until it has left undo
        store.history.push(replace(store.scenario, beta=step))
    answers.buttons = ["Cancel"]
    assert not documents.may_discard()


@pytest.mark.parametrize("make", [lambda: replace(EXAMPLES["spam"], beta=3), scored])
def test_what_has_left_undo_is_freed(store, settle, make):
    store.open(make())
    store.answer(prevalence=0.3)
    settle()
    kept = weakref.ref(store.scenario)
    store.open(EXAMPLES["covid"])
    settle()
    for step in range(1, 520):
        store.history.push(replace(store.scenario, beta=step))
    gc.collect()
    assert kept() is None


def test_recovery_files_are_private_and_go_on_a_clean_exit(store, documents, settle):
    store.open(scored())
    store.answer(prevalence=0.2)
    settle()
    (folder,) = filter(os.path.isdir, left_behind())
    if os.name == "posix":
        assert not any(p.stat().st_mode & 0o077 for p in (folder.parent, folder, *folder.iterdir()))
    documents.close()
    assert not left_behind()


def test_a_running_window_keeps_its_work_and_a_killed_one_hands_it_over(
    window, documents, answers, settle, request
):
    script = """
import sys
from pathlib import Path
from metricsgui.model.layout import Layout
from metricsgui.view.state import preferences
from metricsgui.view.files import recovery
from tests.sharing.samples import scored

preferences.data_folder = lambda: Path(sys.argv[1])
locker = recovery.Locker.new()
locker.snapshot.write(scored(), Layout(enlarged=1), Path("theirs.mgui"))
print("written", flush=True)
sys.stdin.read()
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "cwd": request.config.rootpath}
    with subprocess.Popen(
        [sys.executable, "-c", script, preferences.data_folder()], **pipes
    ) as other:
        assert other.stdout.readline().strip() == b"written"
        documents.offer_recovery()
        assert not answers.questions
        other.kill()
    theirs = set(left_behind())
    answers.buttons = ["Recover it"]
    documents.offer_recovery()
    settle()
    assert contents(window.store.scenario) == contents(scored())
    assert (window.store.layout.enlarged, documents.path.name) == (1, "theirs.mgui")
    assert window.isWindowModified()
    assert left_behind()
    assert not theirs & set(left_behind())


@pytest.mark.parametrize(("button", "kept"), [("Delete it", False), ("Esc", True)])
def test_declining_recovery_deletes_only_when_told_to(documents, answers, button, kept):
    crash(Scenario.of(Matrix(1, 2, 3, 4)))
    answers.buttons = [button]
    documents.offer_recovery()
    documents.close()
    assert bool(left_behind()) == kept


def test_recovered_work_outlives_a_look_at_an_example(store, documents, answers, settle):
    crash(Scenario.of(Matrix(1, 2, 3, 4)))
    answers.buttons = ["Recover it", "Cancel"]
    documents.offer_recovery()
    settle()
    store.open(EXAMPLES["spam"])
    assert not documents.may_discard()


def test_an_autosave_that_fails_warns_once(store, settle):
    preferences.data_folder().write_text("a file where the folder should be")
    told = []
    store.told.connect(lambda message, _is_error: told.append(message))
    for prevalence in (0.1, 0.2):
        store.answer(prevalence=prevalence)
        settle()
    assert len(told) == 1
    assert "save it soon" in told[0]
