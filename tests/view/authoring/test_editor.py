"""A teacher writes a lesson with the mouse and the keyboard, and never loses it."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu

from metricsgui.io.lessons.draft import Draft
from metricsgui.io.lessons.reader import parse, read, shipped
from metricsgui.io.lessons.settings import TARGETS
from metricsgui.io.lessons.writer import write
from metricsgui.model import Matrix, Scenario, Scores
from metricsgui.model.metrics.names import own_name
from metricsgui.model.teaching.stage import FORMULAS, PARTS, SECRETS
from metricsgui.text.language import LANGUAGES, say, speaking
from metricsgui.text.teaching import authoring
from metricsgui.view.export import saving
from metricsgui.view.files import recovery
from metricsgui.view.lessons.editor import copies, editing, keeping
from metricsgui.view.lessons.editor.menus import target_name
from metricsgui.view.lessons.player import LessonPlayer
from metricsgui.view.shell.application import make_window
from metricsgui.view.widgets.question import Role
from tests.view import test_accessibility
from tests.view.driving import CONTROL, choose, click, press, type_in, undo
from tests.view.text_audit import faults, settle
from tests.view.tour import wait_for_work

PREVALENCE = next(lesson for lesson in shipped() if "prevalence" in lesson.name)


@pytest.fixture
def replies(monkeypatch):
    """Put in the answers to give. The questions that were asked gather in `asked`."""

    class Replies(list):
        def __call__(self, _parent, question, _answers):
            self.asked.append(question)
            return self.pop(0)

    made = Replies()
    made.asked = []
    for module in (editing, keeping, recovery):
        monkeypatch.setattr(module, "ask", made)
    return made


@pytest.fixture
def path(tmp_path, monkeypatch):
    chosen = tmp_path / "mine.lesson"
    monkeypatch.setattr(saving, "ask_path", lambda *_: chosen)
    return chosen


@pytest.fixture
def editor(window, replies):
    window.turn_to("lessons")
    choose(window.page.for_teachers, "Write a lesson", "A new lesson")
    return window.editor


def played(editor):
    return parse(write(editor.keeper.draft))


@pytest.mark.parametrize(("rule", "floor"), [("mcc", ""), ("sensitivity", "62.5 %")])
def test_the_class_sees_the_threshold_that_the_teacher_found(window, editor, rule, floor):
    window.store.open(Scenario.of(Scores(np.arange(40) % 3 == 0, np.arange(40.0)), 10))
    window.turn_to("decide")
    tab = window.page.show_tab("threshold")
    tab.choose(rule)
    if floor:
        type_in(tab.floor, floor)
    search = tab.plot.search
    click(editor.add)
    tab.choose("cost")  # whoever opens the lesson has a choice of their own
    for edition in played(editor).editions.values():
        scene = edition.steps[0].after
        window.store.borrow(scene.scenario, scene.layout)
        assert tab.plot.search == search
    window.store.give_back()
    assert tab.plot.rule == "cost"


def test_a_step_added_on_decide_gives_the_class_something_to_reason_from(window, editor):
    window.store.open(Scenario.of(Scores(np.arange(40) % 3 == 0, np.arange(40.0)), 10))
    window.turn_to("decide")
    window.page.show_tab("cut_offs")
    click(editor.add)
    settle()
    assert window.toast.isVisible() and window.columns.rect().contains(window.toast.geometry())
    step = played(editor).steps[0]
    assert (step.before.layout.page, step.before.plots) == ("explore", ("scores",))
    assert (step.after.layout.page, step.after.layout.decide) == ("decide", "cut_offs")
    assert step.before.analysis.observed == step.after.analysis.observed


def test_another_lesson_played_during_a_rehearsal_ends_on_the_editors_step(window, editor):
    store, player = window.store, LessonPlayer.of(window.store)
    own = store.scenario
    editor.begin(PREVALENCE)
    step = store.scenario
    click(editor.rehearse)
    player.start(shipped()[-1])
    player.leave()
    assert store.scenario == step != own
    assert store.own_work[0] is own


def test_the_first_step_leaves_the_threshold_of_scores_in_view(window, editor):
    window.resize(1264, 676)
    window.store.open(Scenario.of(Scores(np.arange(40) % 2, np.arange(40.0)), 10))
    settle()
    click(editor.add)
    settle()
    slider = window.threshold.slider
    assert slider.visibleRegion().boundingRect() == slider.rect()


def test_a_lesson_is_written_rehearsed_and_saved(window, editor, path):
    QTest.keyClicks(editor.title, "Mine: {1}")
    click(editor.add)
    QTest.keyClicks(QApplication.focusWidget(), "A set {a}: PPV is ")
    choose(editor.question.numbers, "Counts", "True positives")
    QTest.keyClicks(editor.question.box, "?")
    type_in(window.prevalence.field, "2 %")
    choose(editor.answer.scene, "Use the window as it is now")
    choose(editor.answer.numbers, "Settings and names", "Prevalence")
    choose(editor.answer.numbers, "From the question's scene", "Counts", "All the cases")
    choose(editor.question.scene, "What the class sees", "Parts of the window", "Slider: Threshold")
    choose(editor.answer.scene, "Mark a prediction against", "Counts", "False positives")
    click(editor.rehearse)
    bar = window.classroom.bar
    assert editor.isHidden() and bar.script.question == "A set {a}: PPV is 40?"
    assert window.threshold.isVisible() and not window.sensitivity.isVisible()
    click(bar.forward_button)
    assert bar.script.answer == "2\u00a0%100" and window.store.scenario.prevalence == 0.02
    click(bar.leave_button)
    editor.question.box.setFocus()
    press(Qt.Key.Key_S, CONTROL)
    saved = read(path)
    assert (saved.title, saved.steps[0].guess) == ("Mine: {1}", "fp")
    assert editor.close() and not copies()


def test_a_copy_keeps_its_other_language_through_changes(window, editor, path):
    choose(editor.menu, "A copy of a lesson of the course", f"4. {PREVALENCE.title}")
    assert not window.classroom.bar.isVisible()
    type_in(window.matrix_card.matrix.cells["fn"], "50")
    choose(editor.question.scene, "Use the window as it is now")
    QTest.keyClicks(editor.question.box, " More.")
    click(editor.down)
    editor.steps.setCurrentRow(2)
    click(editor.delete)
    click(editor.save)
    mine = read(path)
    assert len(mine.steps) == len(PREVALENCE.steps) - 1
    assert mine.steps[1].question.text().endswith(" More.")
    with speaking("es"):
        assert mine.steps[0].answer.text() == PREVALENCE.steps[1].answer.text()
        assert mine.steps[1].question.literals == PREVALENCE.steps[0].question.literals
        assert mine.steps[1].before.scenario.positive == "Enfermo"
    click(editor.undo)
    assert len(editor.keeper.draft.steps) == len(PREVALENCE.steps)


def test_choosing_a_part_keeps_those_that_the_words_called_for(editor):
    click(editor.add)
    editor.answer.box.insert_template("{ppv} {f1}")
    choose(editor.question.scene, "What the class sees", "Parts of the window", "The costs")
    stage = played(editor).steps[0].after.stage
    assert {"rate_ppv", "costs"} <= stage.parts and stage.card == ("f1",)


def test_a_step_with_no_title_is_listed_by_its_question(editor):
    click(editor.add)
    QTest.keyClicks(editor.question.box, "Why ")
    editor.question.box.insert_template("{tp}")
    QTest.keyClicks(editor.answer.box, "So.")
    assert editor.steps.item(0).text() == "1. Why …"


def test_the_list_of_numbers_offers_a_window_that_has_changed(window, editor):
    def offered():
        menu = QMenu()
        editor.answer.fill_numbers(menu)
        return menu.actions()[0].text() == "Use the window as it is now"

    click(editor.add)
    assert not offered()
    type_in(window.prevalence.field, "2 %")
    choose(editor.answer.numbers, "Use the window as it is now")
    assert played(editor).steps[0].after.scenario.prevalence == 0.02 and not offered()


def test_words_are_written_in_each_language(editor):
    click(editor.add)
    QTest.keyClicks(editor.question.box, "Why?")
    click(editor.language.buttons["es"])
    assert (editor.question.box.toPlainText(), editor.question.box.placeholderText()) == (
        "",
        "Why?",
    )
    QTest.keyClicks(editor.question.box, "Y eso?")
    asked = {code: e.steps[0].question.text() for code, e in played(editor).editions.items()}
    assert asked == {"en": "Why?", "es": "Y eso?"}


def test_a_live_number_is_copied_deleted_and_restored_whole(editor):
    click(editor.add)
    choose(editor.question.numbers, "Counts", "True positives")
    choose(editor.question.numbers, "Counts", "True negatives")
    for key in (Qt.Key.Key_A, Qt.Key.Key_C):
        press(key, CONTROL)
    editor.answer.box.setFocus()
    press(Qt.Key.Key_V, CONTROL)
    press(Qt.Key.Key_Backspace)
    assert editor.editing.step.words("reveal") == {"en": "{tp}"}
    undo()
    assert editor.editing.step.words("reveal") == {"en": "{tp}{tn}"}
    assert QApplication.clipboard().text() == "4051"


def test_a_name_in_curly_brackets_becomes_its_number_typed_or_pasted(editor):
    click(editor.add)
    press(Qt.Key.Key_Tab)  # from the question
    QTest.keyClicks(QApplication.focusWidget(), "{tp} and {before.fn}, {no} {ppv:odd} ")
    QApplication.clipboard().setText("{fp} {x}")
    press(Qt.Key.Key_V, CONTROL)
    assert played(editor).steps[0].answer.text() == "40 and 5, {no} {ppv:odd} 4 {x}"


def test_a_metric_can_be_typed_under_any_of_its_names(editor):
    click(editor.add)
    QTest.keyClicks(editor.question.box, "{precision} {recall} {after.auc}")
    assert played(editor).steps[0].question.names() == ["ppv", "sensitivity", "roc_auc"]
    assert all(own_name(name) == name for name in authoring.QUOTABLE)


def test_a_metric_can_be_written_as_the_window_writes_it(editor):
    click(editor.add)
    QTest.keyClicks(editor.question.box, "{LR+} {lr-} {ROC-AUC} {after.RV+} {precisi")
    editor.question.box.insertPlainText("ón")  # QTest types only ASCII
    QTest.keyClicks(editor.question.box, "} ")
    QApplication.clipboard().setText("{RV−} {VPN} {Es}")
    press(Qt.Key.Key_V, CONTROL)
    assert played(editor).steps[0].question.names() == [
        *("lr_positive", "lr_negative", "roc_auc", "lr_positive", "ppv"),
        *("lr_negative", "npv", "specificity"),
    ]
    assert not editor.problem.text()


def test_a_name_that_stays_text_is_pointed_out_until_it_is_gone(editor):
    click(editor.add)
    QTest.keyClicks(editor.answer.box, "{1} {ppw} of them")
    assert editor.problem.text().startswith("{ppw} is not a number here")
    click(editor.add)
    assert not editor.problem.text()
    editor.steps.setCurrentRow(0)
    assert "{ppw}" in editor.problem.text()
    for _ in "{ppw} of them":
        QTest.keyClick(editor.answer.box, Qt.Key.Key_Backspace)
    assert not editor.problem.text()


def test_too_long_a_text_is_refused_beside_its_box(editor):
    click(editor.add)
    QApplication.clipboard().setText("x" * 500)
    press(Qt.Key.Key_V, CONTROL)
    QTest.keyClicks(editor.question.box, "y")
    assert "500" in editor.problem.text() and played(editor).steps[0].question.text() == "x" * 500


def test_data_that_a_lesson_cannot_hold_is_asked_about(window, editor, replies):
    window.store.open(Scenario.of(Scores(np.arange(9000) % 2, np.arange(9000.0)), 10))
    replies += [Role.RejectRole, Role.AcceptRole]
    click(editor.add)
    assert "9,000 scores" in replies.asked[0] and not editor.keeper.draft.steps
    click(editor.add)
    type_in(window.threshold.field, "4321")
    choose(editor.answer.scene, "Use the window as it is now")
    answer = played(editor).steps[0].after.analysis
    assert (answer.observed, answer.threshold) == (window.store.analysis.observed, 4321)
    assert len(replies.asked) == 2


def test_a_space_before_a_number_outlasts_a_change_of_scene(window, editor):
    click(editor.add)
    QTest.keyClicks(editor.answer.box, "It falls to ")
    type_in(window.prevalence.field, "2 %")
    choose(editor.answer.numbers, "Use the window as it is now")
    choose(editor.answer.numbers, "Counts", "True positives")
    assert editor.editing.step.words("reveal") == {"en": "It falls to {tp}"}


def test_a_step_keeps_only_the_plots_that_were_chosen(window, editor):
    click(editor.add)
    window.store.arrange(slots=("scores", "tree", "people", "precision_recall"))
    click(editor.add)
    plots = [step.before["en"]["plots"] for step in editor.keeper.draft.steps]
    assert plots == ["scores", "tree people"]


def test_no_undefined_number_is_offered_but_the_rates(window, editor):
    window.store.open(Scenario.of(Matrix(0, 3, 0, 97)))
    click(editor.add)
    menu = QMenu()
    editor.answer.fill_numbers(menu)
    offered = [action.text() for each in menu.findChildren(QMenu) for action in each.actions()]
    assert [text for text in offered if "undefined" in text] == ["Precision (PPV)\tundefined"]


def test_closing_or_starting_another_asks_first(window, editor, replies, path):
    click(editor.add)
    replies += [Role.RejectRole] * 3
    assert not editor.close() and not window.close()
    choose(editor.menu, "A new lesson")
    assert len(replies.asked) == 3 and editor.keeper.draft.steps
    replies.append(Role.AcceptRole)
    assert window.close() and len(read(path).steps) == 1 and not copies()


def test_a_crash_leaves_the_lesson_to_recover(window, editor, replies, qtbot):
    click(editor.add)
    QTest.keyClicks(editor.question.box, "Half a que")
    qtbot.waitUntil(lambda: bool(copies()))
    window.preserve()
    later = make_window(language="en")
    later.show()
    later.offer_recovery()
    assert not replies.asked  # its editor is still alive
    editor.keeper._lock.unlock()
    replies.append(Role.AcceptRole)
    later.offer_recovery()
    assert later.editor.question.box.toPlainText() == "Half a que" and later.editor.keeper.modified


def test_a_notepad_file_plays_and_is_edited_in_place(window, editor, tmp_path, path, monkeypatch):
    own = tmp_path / "x.lesson.txt"
    own.write_text("title: T\n[step]\n# why\nmatrix: 1 2 / 3 4\nask: A\nreveal: B\n")
    window.open_file(own)
    wait_for_work(window.store)
    assert LessonPlayer.of(window.store).lesson.title == "T"
    click(window.classroom.bar.leave_button)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(own), ""))
    choose(editor.menu, "Edit one of mine", "Open a lesson file…")
    wait_for_work(window.store)
    QTest.keyClicks(editor.answer.box, "!")
    click(editor.save)
    assert read(own).steps[0].answer.text() == "B!" and "# why" in own.read_text()
    own.write_text("changed elsewhere")
    click(editor.save)
    assert own.read_text() == "changed elsewhere" and path.exists()


def test_everything_that_a_step_can_name_has_words(editor):
    names = [*map(authoring.number_name, authoring.QUOTABLE), *map(authoring.part_name, PARTS)]
    assert all(say(name) for name in (*names, *map(target_name, TARGETS)))
    assert (*authoring.SECRET_NAMES, *authoring.FORMULA_NAMES) == (*SECRETS, *FORMULAS)
    editor.begin(shipped()[-1])
    assert editor.keeper.draft == Draft.of(shipped()[-1])
    menu = QMenu()
    editor.answer.fill_scene(menu)
    editor.answer.fill_numbers(menu)
    assert len(menu.findChildren(QMenu)) > 20


@pytest.mark.parametrize("code", LANGUAGES)
def test_it_fits_a_small_window_and_can_be_read_aloud(window, editor, code):
    window.store.set_language(code)
    window.resize(910, 512)
    for lesson in (None, PREVALENCE):
        editor.begin(lesson)
        editor.summary.clear()  # a long one scrolls in its line
        settle()
        assert window.height() == 512
        assert [*test_accessibility.faults(editor), *faults(editor, scrolls=True)] == []


def test_save_is_the_lessons_wherever_the_focus_is_until_the_editor_closes(window, editor, path):
    window.prevalence.slider.setFocus()
    press(Qt.Key.Key_S, CONTROL)
    assert "no steps" in window.toast.message.text() and not path.exists()
    choose(editor.menu, "A copy of a lesson of the course", f"4. {PREVALENCE.title}")
    window.prevalence.slider.setFocus()
    press(Qt.Key.Key_S, CONTROL)
    assert len(read(path).steps) == len(PREVALENCE.steps)
    assert window.commands["save"].text() == "&Save the lesson"
    assert editor.close() and window.commands["save"].text() == "&Save"


def test_with_no_step_left_its_sentences_are_gone_and_take_no_keys(editor):
    click(editor.add)
    choose(editor.question.numbers, "Counts", "True positives")
    QTest.keyClicks(editor.answer.box, " ")
    while editor.editing.earlier:
        editor.editing.undo()
    QTest.keyClicks(editor.question.box, "x")
    assert not editor.editing.draft.steps
    assert not editor.question.box.toPlainText()
