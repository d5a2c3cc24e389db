"""A table that changes on disk while it is open."""

import os
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt

from metricsgui.io.options import Options
from metricsgui.io.tables.request import Request
from metricsgui.model import Costs, Priority, analyse
from metricsgui.model.comparing.duels import Duel
from metricsgui.model.comparing.pairing import Mode, Pairing
from metricsgui.model.decision_rule import Threshold
from metricsgui.model.editing import roster
from metricsgui.model.studies.groups.parts import partition
from metricsgui.text import requirements
from metricsgui.text.comparing.pairs import with_combination
from metricsgui.view.files.reloading import bar, runs

TRUTH = np.random.default_rng(0).random(120) < 0.4


def scores_of(truth, seed):
    return (1 / (1 + np.exp(1 - np.random.default_rng(seed).normal(2 * truth)))).round(4)


def table(seed, truth=TRUTH, ids=None):
    rows = zip(truth.astype(int), scores_of(truth, seed), ids or [""] * len(truth), strict=True)
    header = "truth,risk," + ("patient_id" if ids else "remark")
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)]) + "\n"


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setattr(bar, "SETTLING_MS", 30)
    (tmp_path / "runs").mkdir()
    return tmp_path / "runs" / "run.csv"


def opened(window, path, text, **request):
    path.write_text(text)
    options = Options(path, Request("truth", **(request or {"scores": "risk"})))
    window.opener.open(path, options, may_ask=False)
    return window.store


def reload(window, qtbot):
    qtbot.waitUntil(window.reload_bar.isVisible)
    qtbot.mouseClick(window.reload_bar.accept, Qt.MouseButton.LeftButton)
    qtbot.waitUntil(lambda: not window.store.jobs.running)
    return window.store.scenario


def replace_atomically(path, text):
    """With the old one's date, as a copy that preserves dates would."""
    draft = path.with_suffix(".tmp")
    draft.write_text(text)
    os.utime(draft, ns=(path.stat().st_atime_ns, path.stat().st_mtime_ns))
    draft.replace(path)


def test_it_keeps_the_answers_pins_one_run_and_is_one_step_of_undo(window, qtbot, path):
    store = opened(window, path, table(1))
    store.edit(store.scenario.with_test(rule=Threshold(0.3)))
    store.answer(costs=Costs(9, 1), prevalence=0.1, priority=Priority.CATCH_ALL)
    assert window.reload_bar.isHidden()
    for seed, write in (2, replace_atomically), (3, type(path).write_text), (4, replace_atomically):
        before = store.scenario
        write(path, table(seed))
        now = reload(window, qtbot)
        new, previous = now.tests
        assert (new.name, previous.name, now.active) == ("risk", "risk, previous run", 0)
        assert np.array_equal(new.scores.values, scores_of(TRUTH, seed))
        assert np.array_equal(previous.scores.values, scores_of(TRUTH, seed - 1))
        assert new.cut == previous.cut == 0.3 and new.cases.overlaps(previous.cases)
        assert (now.costs, now.prevalence, now.priority) == (Costs(9, 1), 0.1, Priority.CATCH_ALL)
        assert window.reload_bar.isHidden()
    store.undo()
    assert store.scenario is before
    qtbot.waitUntil(window.reload_bar.isVisible)


NAMES = [f"p{number}" for number in range(120)]


@pytest.mark.parametrize(
    ("first", "second", "paired"),
    [
        (table(1), table(2, TRUTH[::-1]), False),
        (table(1), table(2, np.append(TRUTH, True)), False),
        (table(1, ids=NAMES), table(2, ids=NAMES[::-1]), False),
        (table(1, np.sort(TRUTH)), table(2, np.sort(TRUTH)), False),
        (table(1, np.sort(TRUTH), NAMES), table(2, np.sort(TRUTH), NAMES), True),
    ],
    ids=["other truths", "one more row", "other people", "sorted", "sorted, with identifiers"],
)
def test_runs_are_paired_only_on_the_same_cases(window, qtbot, path, first, second, paired):
    opened(window, path, first)
    path.write_text(second)
    new, previous = reload(window, qtbot).tests
    assert new.cases.overlaps(previous.cases) == paired
    assert ("not paired" in window.toast.message.text()) != paired


def test_a_bad_file_changes_nothing_and_a_good_one_can_follow(window, qtbot, path):
    before = opened(window, path, table(1)).scenario
    path.write_text(table(2).replace("risk", "other"))
    assert reload(window, qtbot) is before
    assert window.toast.is_error and "no column “risk”" in window.toast.message.text()
    path.unlink()
    qtbot.waitUntil(window.reload_bar.isHidden)
    path.write_text(table(3))
    assert np.array_equal(reload(window, qtbot).test.scores.values, scores_of(TRUTH, 3))


def test_a_file_that_grows_while_it_is_read_is_not_taken(window, qtbot, path, monkeypatch):
    before, read = opened(window, path, table(1)).scenario, runs.load.scenario_from

    def growing(*given):
        found = read(*given)
        with path.open("a") as file:
            file.write("1,0.5,\n")
        return found

    monkeypatch.setattr(runs.load, "scenario_from", growing)
    path.write_text(table(2))
    assert reload(window, qtbot) is before
    assert "still being written" in window.toast.message.text()


def test_not_now_lasts_until_the_next_change(window, qtbot, path):
    opened(window, path, table(1))
    path.write_text(table(2))
    qtbot.waitUntil(window.reload_bar.isVisible)
    qtbot.mouseClick(window.reload_bar.decline, Qt.MouseButton.LeftButton)
    path.with_name("log.txt").write_text("done")
    qtbot.wait(120)
    assert window.reload_bar.isHidden()
    path.write_text(table(3))
    qtbot.waitUntil(window.reload_bar.isVisible)


def test_the_same_results_keep_the_earlier_pin_and_a_renamed_pin_stays(window, qtbot, path):
    store = opened(window, path, table(1))
    for text in table(2), table(2) + "\n":
        path.write_text(text)
        assert np.array_equal(reload(window, qtbot).tests[1].scores.values, scores_of(TRUTH, 1))
    store.edit(replace(roster.renamed(replace(store.scenario, active=1), "baseline"), active=0))
    path.write_text(table(3))
    new, baseline, previous = reload(window, qtbot).tests
    assert (baseline.name, previous.name) == ("baseline", "risk, previous run")
    assert baseline.cases.overlaps(new.cases)


def test_a_renamed_test_and_swapped_classes_carry_over(window, qtbot, path):
    store = opened(window, path, table(1))
    store.edit(roster.renamed(store.scenario.with_test(rule=Threshold(0.31)), "mine").swapped)
    path.write_text(table(2))
    now = reload(window, qtbot)
    assert [test.name for test in now.tests] == ["mine", "mine, previous run"]
    assert now.positive == "0" and now.test.cut == 0.31
    assert store.analysis.observed.tp == np.sum(~TRUTH & (scores_of(TRUTH, 2) <= 0.31))


def test_many_classes_reload_from_the_keyboard(window, qtbot, path):
    text = "truth,guess\n" + "a,a\nb,b\nc,c\nc,a\n" * 5
    store = opened(window, path, text, predicted="guess")
    path.write_text(text + "b,c\n")
    qtbot.keyClick(window, Qt.Key.Key_R, Qt.KeyboardModifier.ControlModifier)
    qtbot.waitUntil(lambda: store.scenario.multiclass.counts.sum() == 21)
    assert [test.table.counts.sum() for test in store.scenario.tests] == [21, 20]


@pytest.mark.parametrize("same_cases", [True, False])
def test_combined_tests_and_the_group_in_view_are_made_again(window, qtbot, path, same_cases):
    def text(truth, seed):
        columns = truth * 1, scores_of(truth, seed), scores_of(truth, seed + 1), sites
        rows = (",".join(map(str, row)) for row in zip(*columns, strict=True))
        return "\n".join(["truth,a,b,site", *rows])

    sites, truth = np.resize(["north", "south"], 120), TRUTH if same_cases else TRUTH[::-1]
    store = opened(window, path, text(TRUTH, 1), scores=("a", "b"))
    start = replace(store.scenario.with_test(rule=Threshold(0.3)), by="site")
    pairing = Pairing(Duel(start, 0, 1), [analyse(start, 0), analyse(start, 1)])
    start = with_combination(start, pairing, Mode.SERIES).with_test(rule=Threshold(0.7))
    store.edit(start.viewing(partition(start.test, "site").parts[1].subset))
    path.write_text(text(truth, 5))
    now = reload(window, qtbot)
    (both,) = (test for test in now.tests if test.combination)
    called = (scores_of(truth, 5) >= 0.3) & (scores_of(truth, 6) >= start.tests[1].cut)
    assert both.name == start.tests[2].name and len(now.tests) == 5 and now.test.cut == 0.7
    assert {test.view.name for test in now.tests} == {"site = south"}
    assert both.calls.called.tolist() == called[sites == "south"].tolist()


def test_the_offer_follows_the_teacher_to_the_projector_and_back(window, qtbot, path):
    opened(window, path, table(1))
    window.project()
    path.write_text(table(2))
    qtbot.waitUntil(window.reload_bar.isVisible)
    assert window.reload_bar.window() is window.projector
    window.projector.close()
    qtbot.waitUntil(window.reload_bar.isVisible)
    assert window.reload_bar.window() is window and len(reload(window, qtbot).tests) == 2


@pytest.mark.parametrize(
    "text",
    [
        ",pred yes,pred no\ntrue yes,{},5\ntrue no,4,51\n",
        ",a,b,c\na,{},2,3\nb,1,30,2\nc,3,0,20\n",
    ],
)
def test_a_file_with_only_a_matrix_is_followed(window, qtbot, path, text):
    path.write_text(text.format(40))
    window.opener.open(path, Options(path), may_ask=False)
    window.store.answer(costs=Costs(9, 1))
    for now, before in (42, 40), (440, 42):
        path.write_text(text.format(now))
        scenario = reload(window, qtbot)
        assert [analyse(scenario, index).observed.tp for index in (0, 1)] == [now, before]
        assert len(scenario.tests) == 2 and scenario.costs == Costs(9, 1)


def test_the_previous_run_need_not_meet_the_requirements(window, qtbot, path):
    store = opened(window, path, table(1))
    store.answer(requirements=requirements.parse("auc>=0.5", "risk, previous run:auc>=0.6"))
    path.write_text(table(2))
    reload(window, qtbot)
    checks = requirements.checked(store.analyses)
    assert [(c.requirement.bound, c.test) for c in checks] == [
        (0.5, "risk"),
        (0.6, "risk, previous run"),
    ]
