import re
import threading
from dataclasses import fields, replace
from pathlib import Path

import openpyxl
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import metricsgui.io.tables
from metricsgui.io.tables import load
from metricsgui.io.tables.request import Request
from metricsgui.model import InputError
from metricsgui.model.base.messages import Notice, Phrase
from metricsgui.text.language import explain
from metricsgui.view.files.importing import words
from tests.view.driving import LEFT, click
from tests.view.importing import FALLS, MARKERS, RISK, TRUTH, Hands, table

WARD = "outcome,age,score\nSick,40,0.9\nwell,50,0.2\nsick,60,0.4\nwell,70,0.6\n"
CALLS = [1, 0, 1, 0, 1, 0, 0, 1, 0, 1, 1, 0]
OTHER = [1, 1, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0]
IDS = [f"P{n}" for n in range(12)]
GRADES = ["milky", "clear", "hazy", "hazy", "cloudy", "clear"] * 2


def named(values, yes="Positive", no="Negative"):
    return [yes if value else no for value in values]


PLAIN = table(label=TRUTH, score=RISK)
SWABS = table(ID=IDS, Antigen=named(CALLS), PCR=named(TRUTH))
SPLIT = table(split=["train"] * 4 + ["test"] * 8, label=TRUTH, score=RISK)
WEIGHED = table(label=TRUTH, score=RISK, sample_weight=FALLS)


@pytest.fixture
def hands(window, tmp_path):
    (tmp_path / "b.csv").write_text(table(id=IDS[::-1], label=TRUTH[::-1]))
    (tmp_path / "c.csv").write_text(table(score=RISK[::-1], label=TRUTH))
    return Hands(window, tmp_path)


# A table, what the command line would be given, and what the user does instead.
KINDS = {
    "plain": (PLAIN, {}, []),
    "truth": (
        SWABS,
        {"truth": "PCR", "predicted": "Antigen"},
        [("reply", "“PCR”"), ("calls", "Antigen")],
    ),
    "opposite markers": (
        MARKERS,
        {"scores": ("score", "falls"), "lower_scores": "falls"},
        [("tick", "falls"), ("low", 1)],
    ),
    "all low": (PLAIN, {"lower_is_positive": True}, [("low",)]),
    "two columns of calls": (
        table(label=TRUTH, pred=CALLS, nurse=OTHER),
        {"truth": "label", "predicted": ("pred", "nurse")},
        [("calls", "pred"), ("calls", "nurse", 1)],
    ),
    "confidence": (
        table(
            target=named(TRUTH, "ill", "well"),
            prediction_label=named([r > 0.5 for r in RISK], "ill", "well"),
            prediction_score=[round(max(r, 1 - r), 2) for r in RISK],
        ),
        {"positive": "ill"},
        [("reply", "“ill”")],
    ),
    "count": (
        "label,pred,beds\n1,1,9\n1,0,3\n0,1,2\n0,0,30\n",
        {"count": "beds"},
        [("pick", "count", "beds")],
    ),
    "no count": (
        "label,pred,n\n1,1,9\n1,0,3\n0,1,2\n0,0,30\n",
        {"unused": "n"},
        [("pick", "count", "One each")],
    ),
    "weight, asked": (
        WEIGHED,
        {"weight": "sample_weight"},
        [("reply", "They are sampling weights")],
    ),
    "weight": (MARKERS, {"weight": "falls"}, [("pick", "weight", "falls")]),
    "only named": (WEIGHED, {"only_named": True}, [("pick", "only_named", "Have no role")]),
    "unused": (WEIGHED, {"unused": "sample_weight"}, [("tick", "sample_weight", "unused")]),
    "split": (SPLIT, {"where": "split=test"}, [("reply", "“test”")]),
    "choosing, asked": (
        SPLIT,
        {"choose_on": "split=train"},
        [("reply", "“test”, with the threshold chosen on “train”")],
    ),
    "choosing": (
        MARKERS,
        {"choose_on": "falls<=6.5"},
        [("keep", "falls", "≤", "6.5", "choose_on")],
    ),
    "judging": (PLAIN, {"judge_on": "c.csv"}, [("join", "c.csv", "judge_on")]),
    "filters": (
        MARKERS,
        {"where": ("site!=north", "falls<=9.5")},
        [("keep", "site", "≠", "north"), ("keep", "falls", "≤", "9.5")],
    ),
    "long table": (
        table(key=IDS * 2, arm=["a"] * 12 + ["b"] * 12, label=TRUTH * 2, score=RISK + RISK[::-1]),
        {"models": "arm", "on": "key"},
        [("pick", "models", "arm"), ("pick", "on", "key")],
    ),
    "join": (
        table(id=IDS, score=RISK),
        {"join": "b.csv", "on": "id"},
        [("join", "b.csv"), ("reply", "“id”")],
    ),
    "ignore": (
        table(label=[*TRUTH, -100], pred=[*CALLS, 1]),
        {"ignore": "-100"},
        [("enter", "ignore", "-100")],
    ),
    "order": (
        table(label=TRUTH, score=GRADES),
        {"scores": "score", "order": ("clear", "hazy", "cloudy", "milky")},
        [("tick", "score"), ("arrange", "clear", "hazy", "cloudy", "milky")],
    ),
    "invalid as a class": (
        table(label=["yes", "no", "invalid"] * 4, pred=["yes", "invalid", "no", "no"] * 3),
        {"predicted": "pred", "order": ("no", "yes", "invalid")},
        [("pick", "order", "invalid")],
    ),
    "logits": (
        table(label=TRUTH, score=[round(6 - f, 1) for f in FALLS]),
        {"scale": "logit"},
        [("pick", "scale", "Logits")],
    ),
    "decimal, asked": (
        "label\tscore\n1\t1.250\n0\t980\n1\t700\n0\t300\n",
        {"decimal": "comma"},
        [("reply", "It marks thousands")],
    ),
    "decimal": (
        "label\tscore\n1\t1.250\n0\t980\n1\t700\n0\t300\n",
        {"decimal": "point"},
        [("pick", "decimal", "A point")],
    ),
    "unreadable, asked": (
        PLAIN + "1,0_5\n",
        {"skip_unreadable": True},
        [("reply", "Leave them out")],
    ),
    "unreadable": (
        PLAIN + "1,inf\n",
        {"skip_unreadable": True},
        [("pick", "skip_unreadable", "Leave")],
    ),
    "case": (
        WARD,
        {"keep_case": True, "positive": "sick"},
        [("pick", "keep_case", "Are different"), ("pick", "positive", "sick")],
    ),
    "codes": (
        "label,pred\nC,C\nc,C\nd,d\nd,c\nc,d\n",
        {"merge_case": True, "positive": "d"},
        [("pick", "merge_case", "Are one"), ("pick", "positive", "d")],
    ),
    "turned matrix": (
        "[[41  7]\n [ 9 23]]\n",
        {"truth_in": "columns"},
        [("pick", "truth_in", "A matrix, with the truth in columns")],
    ),
    "not a matrix": (
        "5,1,0\n2,6,0\n0,3,9\n",
        {"truth": "#3", "scores": "#2", "positive": "9", "only_named": True},
        [
            ("pick", "truth_in", "A list"),
            ("reply", "“#3”"),
            ("tick", "#2"),
            ("pick", "only_named", "Have no role"),
            ("pick", "positive", "9"),
        ],
    ),
    "one class of three": (
        "label,pred\ncat,cat\ndog,cat\nfox,fox\ndog,dog\n",
        {"positive": "dog"},
        [("pick", "positive", "dog")],
    ),
}


def essence(scenario):
    tests = [
        (test.name, repr(test.measured), test.cut)
        + ((test.scores.values.tolist(), test.scores.lower_is_positive) if test.scores else ())
        for test in scenario.tests
    ]
    source = scenario.source
    return tests, scenario.positive, scenario.negative, source.left_out, source.rows_filtered


@pytest.mark.parametrize("kind", KINDS)
def test_controls_settle_what_options_do(hands, tmp_path, kind):
    text, options, steps = KINDS[kind]
    hands.start(text)
    for action, *how in steps:
        assert "--" not in hands.dialog.problem.text() + hands.dialog.findings.notes.text()
        getattr(hands, action)(*how)
    request = Request(**options)
    files = {name: tmp_path / options[name] for name in ("join", "judge_on") if name in options}
    request = replace(request, **files)
    opened = hands.open()
    assert essence(opened) == essence(load.load_scenario(tmp_path / "a.csv", request))
    assert "--" not in " ".join(map(explain, opened.source.notes))


def test_every_field_of_a_request_has_a_control_that_is_tried(hands):
    every, sheets = {field.name for field in fields(Request)}, {"sheet", "judge_sheet"}
    assert set(hands.start(PLAIN).form.controls) == every
    assert {name for _, options, _ in KINDS.values() for name in options} == every - sheets


def test_a_plain_file_shows_few_controls(hands):
    dialog = hands.start(PLAIN)
    usual = {"truth", "scores", "predicted", "count", "positive"}
    assert hands.in_view() == usual | {"lower_scores", "lower_is_positive"}
    assert not dialog.asking.isVisible()


def test_a_doubt_has_no_answer_until_it_is_given(hands, store):
    before, dialog = store.scenario, hands.start(SWABS)
    assert dialog.problem.text() == "Which column holds the truth?"
    assert sorted(hands.replies()) == ["“Antigen”", "“PCR”"]
    assert hands.control("truth").choice.value() is None
    assert hands.control("predicted").choices[0].value() is None
    QTest.keyClick(dialog.focusWidget() or dialog, Qt.Key.Key_Return)
    hands.wait()
    assert store.scenario is before and dialog.asking.isVisible()


@pytest.mark.parametrize("slow_click", [False, True])
def test_a_reply_is_not_given_to_a_question_that_typing_has_replaced(hands, slow_click):
    dialog = hands.start(SWABS)
    hands.more()
    field, reply = hands.control("ignore").field, dialog.asking.buttons[0]
    dialog.activateWindow()
    hands.click(field)
    QTest.keyClicks(field, "Invalid")
    QTest.mousePress(reply, LEFT)
    if slow_click:
        hands.wait()
    QTest.mouseRelease(reply, LEFT)
    hands.wait()
    assert dialog.draft.request == Request(ignore=("Invalid",))


def test_many_replies_are_a_list(hands):
    dialog = hands.start(table(label=[f"k{n % 8}" for n in range(24)], score=RISK * 2))
    assert hands.replies() == [] and dialog.asking.choice.value() is None
    hands.select(dialog.asking.choice, "“k3”")
    assert hands.open().positive == "k3"


def test_rows_left_out_are_shown_before_opening(hands):
    found = hands.start("label,score\n" + "1,0.9\n0,0.2\n1,\n0,0.6\n" * 12 + ",0.4\n").findings
    assert found.left_out.text().splitlines() == [
        "No truth: 1 row",
        "No result: 12 rows (12 of class “1”)",
    ]
    assert found.warnings.isVisible() and "(12 of 24)" in found.warnings.text()


def test_a_marker_that_runs_the_other_way_is_named_before_opening(hands):
    found = hands.start(table(label=TRUTH * 4, score=RISK * 4, falls=FALLS * 4)).findings
    hands.tick("falls")
    assert found.warnings.text().startswith("“falls” runs the other way")
    hands.low(1)
    assert not found.warnings.isVisible()


def test_a_column_has_one_role_and_what_is_unticked_stays_so(hands):
    dialog = hands.start(MARKERS)
    hands.tick("score")
    assert "Choose a column of scores" in dialog.problem.text() and not dialog.confirm.isEnabled()
    hands.tick("falls")
    hands.tick("score")
    hands.pick("weight", "falls")
    assert [test.name for test in hands.open().tests] == ["score"]


def test_a_reply_takes_a_column_from_its_other_role(hands):
    hands.start(SWABS)
    hands.calls("PCR")
    hands.pick("truth", "PCR")
    assert hands.dialog.draft.request.predicted == ()
    hands.dialog.draft.answer({"predicted": ("PCR",)})
    hands.wait()
    assert hands.open().source.notes[0].values["truth"] == "Antigen"


def test_a_filter_that_fails_can_be_removed(hands):
    dialog = hands.start(MARKERS)
    hands.keep("site", "=", "west")
    assert "north" in dialog.problem.text() and not dialog.confirm.isEnabled()
    hands.click(hands.control("where").removers[0])
    assert hands.open().source.rows_used == 12


def test_a_second_file_that_fails_can_be_removed(hands, tmp_path):
    (tmp_path / "twice.csv").write_text("id,age\nP1,3\nP1,4\n")
    dialog = hands.start(table(id=IDS, label=TRUTH, score=RISK))
    hands.join("twice.csv")
    hands.reply("“id”")
    assert "“P1”" in dialog.problem.text() and not dialog.confirm.isEnabled()
    hands.click(hands.control("join").remove)
    assert hands.open().source.rows_used == 12


def test_usual_grades_can_be_rearranged_with_the_mouse(hands):
    hands.start(table(label=TRUTH, score=["high", "low", "medium"] * 4))
    hands.click(hands.control("order").arranger.down)
    assert hands.open().test.scores.grades == ("medium", "low", "high")


def test_a_change_that_needs_no_reading_does_none_and_none_is_on_the_gui_thread(hands, monkeypatch):
    threads, release, read = [], threading.Event(), load.read

    def slow(*how):
        threads.append(threading.current_thread())
        release.wait(5)
        return read(*how)

    monkeypatch.setattr(load, "read", slow)
    (hands.folder / "a.csv").write_text(WARD)
    hands.window.opener.open(hands.folder / "a.csv")
    while not threads or not hands.dialog:
        QTest.qWait(5)
    click(hands.control("lower_scores").segments[0].buttons[True])  # while it is reading
    release.set()
    hands.wait()
    hands.reply("“Sick”")
    hands.pick("positive", "well")
    hands.pick("scale", "A marker")
    assert hands.open().test.scores.lower_is_positive
    assert len(threads) == 1 and threads[0] is not threading.main_thread()


def test_every_option_in_a_message_has_a_control():
    files = Path(metricsgui.io.tables.__file__).parent.rglob("*.py")
    texts = (file.read_text("utf-8") for file in files)
    options = {found for text in texts for found in re.findall(r"[ \"(](--[a-z][a-z-]+)", text)}
    assert len(options) > 10
    assert [option for option in options if "--" in words.told(InputError(option))] == []
    assert words.told(InputError("{name}: --order", name="--on")) == "--on: “Order, lowest first”"


def test_a_note_in_the_window_may_inflect_a_class():
    note = Notice("Among {name:cases}", {"name": Phrase("Sick")})
    assert words.told(note) == explain(note)


def test_options_that_leave_nothing_to_ask_skip_the_dialog(hands, store, qtbot, tmp_path):
    with qtbot.waitSignal(hands.window.opener.importer.opened) as opened:
        adjust = lambda scenario: replace(scenario, prevalence=0.1)  # noqa: E731
        assert hands.start(WARD, Request(positive="sick"), adjust) is None
    assert opened.args == [tmp_path / "a.csv"]
    assert (store.analysis["roc_auc"].value, store.scenario.prevalence) == (0.75, 0.1)


def test_options_that_leave_a_question_are_in_the_dialog(hands, tmp_path):
    hands.start(table(id=IDS, score=RISK), Request(join=tmp_path / "b.csv", where="score>0.2"))
    assert {"join", "where"} <= hands.in_view()
    hands.reply("“id”")
    assert hands.open().source.rows_filtered == 2


def test_another_sheet_can_be_chosen(hands, tmp_path):
    book = openpyxl.Workbook()
    for sheet, score in ((book.active, 0.9), (book.create_sheet("later"), 0.1)):
        for row in (["y", "score"], [1, score], [0, 0.5]):
            sheet.append(row)
    book.create_sheet("empty")
    book.save(tmp_path / "a.xlsx")
    hands.start(None, name="a.xlsx")
    hands.pick("sheet", "later")
    assert hands.open().test.scores.values.tolist() == [0.1, 0.5]


def test_a_failed_or_cancelled_load_leaves_the_work(hands, store, window, tmp_path):
    before = store.scenario
    assert hands.start("") is None
    assert "empty" in window.toast.message.text()
    hands.click(hands.start(WARD).cancel)
    assert hands.dialog is None

    cancelled = threading.Event()
    request = Request("outcome", ("score",), positive="sick")
    window.opener.importer.open_path(
        tmp_path / "a.csv", request, lambda found: cancelled.wait(5) and found
    )
    store.jobs.shown.abandon()
    cancelled.set()
    hands.wait()
    assert store.scenario is before
