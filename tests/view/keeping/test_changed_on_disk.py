import os
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt

from metricsgui.io import document
from metricsgui.model import Matrix, Scenario
from metricsgui.model.editing.edits import with_matrix
from metricsgui.model.layout import Layout
from metricsgui.model.teaching.examples import EXAMPLES
from metricsgui.view.files import recovery
from metricsgui.view.shell.application import make_window
from tests.sharing.samples import scored
from tests.view.driving import CONTROL, press
from tests.view.test_documents import crash, left_behind


def save_elsewhere(path):
    """As another window would, and within one tick of the disk's clock."""
    before = path.stat()
    document.save(path, replace(scored(), prevalence=0.5), Layout(enlarged=2))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def recover_and_save(documents, answers, settle):
    answers.buttons = ["Recover it"]
    documents.offer_recovery()
    settle()
    documents.save()
    settle()


def stored(path):
    return document.load(path)[0].prevalence


@pytest.mark.parametrize(
    ("button", "in_study", "in_copy"),
    [("Esc", 0.5, None), ("Replace it", 0.02, None), ("Save under another name…", 0.5, 0.02)],
)
def test_the_second_window_to_save_is_asked(
    qtbot, window, store, study, answers, chosen, settle, button, in_study, in_copy
):
    other = make_window(language="en")
    other.opener.open(study)
    qtbot.waitUntil(lambda: other.documents.path == study)
    other.store.answer(prevalence=0.5)
    other.documents.save()
    qtbot.waitUntil(lambda: not other.isWindowModified())
    assert other.close()
    other.deleteLater()

    store.answer(prevalence=0.02)
    answers.buttons = [button]
    chosen.append(copy := study.with_name("copy.mgui"))
    press(Qt.Key.Key_S, CONTROL)
    settle()
    assert "has changed on disk" in answers.questions[0]
    assert (stored(study), stored(copy) if copy.exists() else None) == (in_study, in_copy)
    assert window.isWindowModified() == (button == "Esc")


def test_its_own_saves_and_a_new_date_raise_no_question(window, store, study, answers, settle):
    for prevalence in (0.1, 0.2):
        store.answer(prevalence=prevalence)
        window.documents.save()
    settle()
    os.utime(study, (1e9, 1e9))
    assert window.close()
    assert (stored(study), answers.questions) == (0.2, [])


def test_a_typed_document_opened_twice_is_not_unsaved_work(
    window, documents, answers, settle, tmp_path
):
    typed = with_matrix(Scenario.of(Matrix(1, 1, 1, 1)), Matrix(231, 27, 32, 54))
    document.save(path := tmp_path / "liver.mgui", typed, Layout())
    for _ in range(2):
        documents.open(path)
        settle()
    window.store.arrange(page="metrics")
    assert window.close()
    assert not answers.questions


@pytest.mark.parametrize("covered", [False, True])
def test_closing_offers_to_save_a_deleted_document(window, store, study, answers, covered):
    if covered:
        store.open(EXAMPLES["spam"])
    study.unlink()
    answers.buttons = ["Save"]
    assert window.close()
    assert "moved or deleted" in answers.questions[0]
    assert document.load(study)[0].positive == scored().positive


@pytest.mark.parametrize("spoil", [save_elsewhere, lambda path: path.write_text("a,b")])
def test_closing_asks_about_a_replaced_document_and_spares_its_successor(
    window, study, answers, spoil
):
    spoil(study)
    theirs = study.read_bytes()
    answers.buttons = ["Save", "Esc"]
    assert not window.close()
    assert (len(answers.questions), study.read_bytes()) == (2, theirs)


def test_a_deleted_document_is_preserved(documents, study):
    study.unlink()
    documents.preserve()
    assert left_behind()


@pytest.mark.parametrize("newer", [False, True])
def test_a_recovered_copy_asks_only_before_replacing_a_newer_save(
    monkeypatch, store, documents, study, answers, settle, newer
):
    store.answer(prevalence=0.02)
    documents.preserve()
    with monkeypatch.context() as patch:  # the copy outlives the work, as after a crash
        patch.setattr(recovery.Locker, "discard", recovery.Locker.release)
        store.undo()
        settle()
    if newer:
        save_elsewhere(study)
    recover_and_save(documents, answers, settle)
    assert ["has changed" in asked for asked in answers.questions] == (
        [True, True] if newer else [False]
    )
    assert stored(study) == (0.5 if newer else 0.02)


def test_a_copy_that_never_knew_its_document_is_offered_and_asks(documents, study, answers, settle):
    crash(Scenario.of(Matrix(1, 2, 3, 4)), study)
    (folder,) = filter(os.path.isdir, left_behind())
    assert {each.name for each in folder.iterdir()} == {"document.json", "origin"}  # as in 0.1.0
    save_elsewhere(study)
    recover_and_save(documents, answers, settle)
    assert (documents.path, len(answers.questions), stored(study)) == (study, 2, 0.5)
