from dataclasses import replace

import pytest

from metricsgui.io import document
from metricsgui.model import Costs, Priority
from metricsgui.model.decision_rule import Basis, Threshold
from metricsgui.model.editing import roster
from metricsgui.model.editing.edits import with_direction_flipped
from tests.view.importing import MARKERS, Hands


@pytest.fixture
def hands(window, tmp_path):
    _ = window.documents
    made = Hands(window, tmp_path)
    made.start(MARKERS)
    made.open()
    return made


def answer(store):
    answers = {"prevalence": 0.02, "costs": Costs(9, 1), "priority": Priority.CATCH_ALL}
    store.edit(store.scenario.answering(**answers, as_risk=True).with_test(rule=Threshold(0.4)))
    return store.scenario


def test_the_answers_stay_in_one_step_of_the_same_work(hands, store, window, qtbot):
    before = answer(store)
    assert "“label”" in window.matrix_card.source.toolTip()
    with qtbot.assertNotEmitted(store.opening):
        hands.columns()
        hands.tick("falls")
        hands.low(1)
        after = hands.open()
    assert [(t.name, t.scores.lower_is_positive) for t in after.tests] == [
        ("score", False),
        ("falls", True),
    ]
    assert after.test.rule == Threshold(0.4)
    assert replace(after, tests=before.tests, source=before.source) == before
    store.undo()
    assert store.scenario is before


def test_the_menu_leads_there_too(hands, window):
    window.commands["columns"].trigger()
    hands.wait()
    assert hands.dialog.windowTitle() == "Columns of “a.csv”"


def test_a_renamed_test_and_its_pinned_copy_stay(hands, store):
    answer(store)
    store.edit(roster.pinned(roster.renamed(store.scenario, "Mine"), "At 0.4"))
    store.edit(store.scenario.with_test(rule=Threshold(0.7)))
    hands.columns()
    hands.tick("falls")
    tests = hands.open().tests
    assert [test.name for test in tests] == ["Mine", "falls", "At 0.4"]
    assert (tests[0].cut, tests[2].cut) == (0.7, 0.4)


def test_a_threshold_goes_when_its_scores_turn(hands, store):
    answer(store)
    hands.columns()
    hands.low()
    assert not hands.open().test.left_its_start


def test_a_threshold_is_not_called_the_best_on_other_cases(hands, store):
    store.edit(store.scenario.with_test(rule=Threshold(0.66, Basis.BEST, "youden")))
    hands.columns()
    hands.keep("site", "=", "south")
    assert hands.open().test.rule == Threshold(0.66)


@pytest.mark.parametrize("change", [lambda s: s.swapped, with_direction_flipped])
def test_a_swap_or_a_flip_in_the_window_stays(hands, store, change):
    store.edit(change(answer(store)))
    before, counts = store.scenario, store.analysis.observed
    hands.columns()
    after = hands.open()
    assert store.analysis.observed == counts
    assert replace(after, tests=before.tests, source=before.source) == before


def test_the_answers_follow_their_class(hands, store):
    answer(store)
    hands.columns()
    hands.pick("positive", "0")
    after = hands.open()
    assert (after.positive, after.prevalence, after.costs) == ("0", 0.98, Costs(1, 9))


def test_it_says_why_when_it_cannot(hands, store, window, tmp_path):
    def refusal():
        window.opener.choose_columns()
        hands.wait()
        assert hands.dialog is None
        return window.toast.message.text()

    document.save(tmp_path / "a.mgui", store.scenario, store.layout)
    (tmp_path / "a.csv").write_text(MARKERS + "1,0.5,3,north\n")
    assert "has changed" in refusal()
    window.opener.open(tmp_path / "a.mgui")
    hands.wait()
    assert "only the columns in use" in refusal()
    window.type_matrix()
    assert "no columns to choose" in refusal()
    window.opener.open_real_example()
    hands.wait()
    assert "only the columns in use" in refusal()


def test_the_rows_are_read_only_once_the_dialog_is_built(hands, window, store, monkeypatch):
    built, run = [], store.jobs.run

    def note(*arguments, **options):
        dialog = window.opener.importer.dialog
        built.append(bool(dialog and dialog.form.controls["choose_on"].isVisible()))
        return run(*arguments, **options)

    window.commands["judge"].trigger()
    monkeypatch.setattr(store.jobs, "run", note)
    hands.wait()
    assert built and all(built) and hands.dialog.confirm.isEnabled()
