"""The view of a pair, a test from a second file, and the size of a study. Simulated data."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QApplication, QScrollArea

from metricsgui.io import document
from metricsgui.io.tables.adding import Link
from metricsgui.io.tables.load import load_scenario
from metricsgui.io.tables.request import Request
from metricsgui.model.comparing.duels import Duel
from metricsgui.model.comparing.pairing import Mode
from metricsgui.model.editing.roster import TWO_TESTS
from metricsgui.model.study_plan import StudyPlan
from metricsgui.text.blocks import text_of
from metricsgui.view.files.importing.matching import MatchDialog
from metricsgui.view.pages.compare import pair
from metricsgui.view.pages.decide.post_test import PostTestTab
from metricsgui.view.panels.board import Board
from metricsgui.view.planning.dialog import PlanDialog
from metricsgui.view.plots.marks import Dot
from metricsgui.view.widgets import question
from tests.view.driving import click, press, type_in, undo
from tests.view.importing import FALLS, RISK, TRUTH, table
from tests.view.tour import three_models, wait_for_work

IDS = list(range(101, 113))
OTHER = [round(1 - each / 13, 2) for each in FALLS]


def cells(view):
    return [[text_of(entry) for entry in row] for row in view.table().rows]


@pytest.mark.parametrize("quick_rows", [10**6, 0])
def test_a_pair_is_counted_and_one_click_adds_it(window, store, monkeypatch, quick_rows):
    monkeypatch.setattr(pair, "QUICK_ROWS", quick_rows)
    store.open(three_models())
    store.arrange(page="compare", rival=2)
    click(window.page.tabs.buttons["pair"])
    wait_for_work(store)
    view, truth = window.page.views["pair"], store.scenario.test.cases.truth
    a, _b, c = (test.scores.values >= 0.5 for test in store.scenario.tests)
    wanted = [(truth & x & y).sum() for x in (a, ~a) for y in (c, ~c)]
    assert cells(view.table)[0][1:] == list(map(str, wanted))
    assert [row[0] for row in cells(view.rates)] == ["A", "C", "A − C", "In series", "In parallel"]
    assert f"{a.sum()} (" in view.workloads[Mode.SERIES].text()
    click(view.add[Mode.PARALLEL])
    added = store.scenario.tests[3]
    assert added.name == "In parallel: forest ≥\u00a00.5 or logistic ≥\u00a00.5"
    assert np.array_equal(added.calls.called, a | c)
    undo()
    assert len(store.scenario.tests) == 3


def test_a_drag_counts_no_pair_until_it_rests(window, store, monkeypatch, qtbot):
    store.open(three_models())
    store.arrange(page="compare")
    click(window.page.tabs.buttons["pair"])
    view, made, real = window.page.views["pair"], [], pair.Pairing
    monkeypatch.setattr(pair, "Pairing", lambda *given: made.append(1) or real(*given))
    rule = store.scenario.test.rule_in_force
    for cut in (0.6, 0.7, 0.8):
        store.edit(store.scenario.with_test(rule=replace(rule, value=cut)), view, held=True)
    assert not made and not view.add[Mode.SERIES].isEnabled()
    qtbot.waitUntil(view.add[Mode.SERIES].isEnabled)
    assert len(made) == 1


def test_the_second_test_is_counted_from_the_rows_and_saved(window, store, tmp_path):
    store.open(three_models())
    store.arrange(page="decide", decide="post_test")
    second = window.findChild(PostTestTab).second
    second.test.setFocus()
    press(Qt.Key.Key_Down)
    press(Qt.Key.Key_Down)
    click(second.first.buttons[False])
    negatives = (store.scenario.test.scores.values < 0.5).sum()
    assert f"Counted from the {negatives} cases" in second.assumption.text()
    document.save(tmp_path / "a.mgui", store.scenario, store.layout)
    layout = document.load(tmp_path / "a.mgui")[1]
    assert (layout.second_test, layout.second_after_positive) == (1, False)


def test_every_view_fits_a_small_projector(window, store):
    store.open(TWO_TESTS)
    store.arrange(page="compare", second_test=1, decide="post_test")
    page = window.page
    window.project()
    window.projector.showNormal()
    window.projector.resize(1024, 768)

    def hidden_height(tab):
        wait_for_work(store)
        click(tab)
        wait_for_work(store)
        areas = (a for a in window.projector.findChildren(QScrollArea) if a.isVisible())
        return sum(area.verticalScrollBar().maximum() for area in areas)

    assert not any(hidden_height(page.tabs.buttons[key]) for key in ("map", "pair", "verdict"))
    assert page.verdict.isVisible()
    store.arrange(page="decide")
    assert not any(
        map(hidden_height, window.projector.findChild(PostTestTab).picture.buttons.values())
    )


@pytest.fixture
def add(window, store, tmp_path):
    """Opens a first table, and gives a function that takes a second as far as its questions."""
    first = tmp_path / "first.csv"
    first.write_text(table(id=IDS, label=TRUTH, score=RISK, other=OTHER))
    store.open(load_scenario(first, Request(truth="label", scores=("score",))))
    store.arrange(page="compare")
    adder = window.page.roster.adder

    def second(text, **changes):
        path = tmp_path / "second.csv" if text else first
        if text:
            path.write_text(text)
        adder.add(path)
        wait_for_work(store)
        for name, value in changes.items():
            adder.dialog.draft.edit({name: value})
            wait_for_work(store)
        click(adder.dialog.confirm)
        wait_for_work(store)
        return window.findChild(MatchDialog)

    return second


def answer(store, choice, value):
    choice.set_value(value)
    choice.activated.emit(choice.currentIndex())
    wait_for_work(store)


def test_a_column_of_the_same_table_is_paired_without_a_question(store, add):
    dialog = add(None, scores=("score", "other"))
    assert dialog.outcome.text() == "To add: other. Paired: it is the same table."
    click(dialog.add)
    assert Duel(store.scenario, 0, 1).paired


def test_another_file_is_matched_by_identifier_once_its_classes_are_settled(store, add):
    ids = [f"{each}.0" for each in (*IDS[:0:-1], 999)]
    words = [("sick" if ill else "healthy") for ill in (*TRUTH[:0:-1], 1)]
    dialog = add(table(id=ids, label=words, score=[*OTHER[:0:-1], 0.5]), positive="healthy")
    assert dialog.classes.isVisible() and not dialog.add.isEnabled()
    answer(store, dialog.people, "id")
    answer(store, dialog.classes, False)
    assert "disagree on the truth" in dialog.outcome.text() and not dialog.add.isEnabled()
    answer(store, dialog.classes, True)
    assert "Rows matched: 11. Open rows that it lacks: 1." in dialog.outcome.text()
    click(dialog.add)
    test = store.scenario.test
    assert test.name == "score (second.csv)" and Duel(store.scenario, 0, 1).paired
    assert test.scores.values.tolist() == OTHER[1:]
    assert test.cases.truth.tolist() == TRUTH[1:]


def test_repeated_identifiers_are_refused_and_other_people_are_unpaired(store, add):
    dialog = add(table(id=[1, *range(1, 12)], label=TRUTH, score=OTHER))
    assert not dialog.classes.isVisible()
    answer(store, dialog.people, "id")
    assert "more than once" in dialog.outcome.text() and not dialog.add.isEnabled()
    answer(store, dialog.people, Link.APART)
    click(dialog.add)
    assert not Duel(store.scenario, 0, 1).paired
    assert store.scenario.test.source.notes[0].template.startswith("Unpaired")


def test_a_file_of_results_alone_is_joined(store, add, monkeypatch):
    monkeypatch.setattr(question, "ask", lambda *_: question.Role.YesRole)
    add(table(id=IDS[::-1], risk=OTHER[::-1]), on="id", scores=("score", "risk"))
    assert store.scenario.tests[1].scores.values.tolist() == OTHER
    assert Duel(store.scenario, 0, 1).paired


def test_wide_intervals_lead_to_a_plan_that_is_copied_and_kept(window, store):
    link = window.findChild(Board).plan
    assert not link.isVisible()
    store.toggle_intervals()
    click(link)
    dialog = window.findChild(PlanDialog)
    dialog.activateWindow()
    for key, text in (("sensitivity", "0,9"), ("specificity", "85"), ("prevalence", "1 in 5")):
        type_in(dialog.fields[key], text)
    assert [m.x for m in dialog.plot.marks() if isinstance(m, Dot)] == [692, 245]
    type_in(dialog.fields["margin"], "0")
    click(dialog.keep)
    assert dialog.problem.isVisible() and store.scenario.plan is None
    type_in(dialog.fields["margin"], "5")
    click(dialog.copy)
    assert "needs 692 participants" in QApplication.clipboard().text()
    click(dialog.keep)
    assert store.scenario.plan == StudyPlan(0.2, 0.05, 0.9, 0.85)
    store.undo()
    assert store.scenario.plan is None


def test_a_file_can_be_added_in_the_window_after_one_on_the_projector(window, store, tmp_path):
    path = tmp_path / "second.csv"
    path.write_text(table(label=TRUTH, score=RISK))
    store.arrange(page="compare")
    window.project()
    assert window.page.roster.adder.parent() is window.projector
    window.projector.close()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    window.page.roster.adder.add(path)
    wait_for_work(store)
    assert window.page.roster.adder.dialog.isVisible()
