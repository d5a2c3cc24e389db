import pytest
from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QMenu, QScrollArea

from metricsgui.io.lessons.reader import parse, shipped
from metricsgui.io.lessons.scene import Scene
from metricsgui.io.lessons.sentences import Scenes
from metricsgui.io.lessons.settings import TARGETS
from metricsgui.model.base.confusion import OUTCOMES
from metricsgui.model.layout import PLOTS
from metricsgui.model.teaching import facts
from metricsgui.model.teaching.examples import EXAMPLES
from metricsgui.model.teaching.practice import Kind
from metricsgui.text import numbers
from metricsgui.text.language import LANGUAGES
from metricsgui.view.lessons.bar import LessonBar
from metricsgui.view.lessons.player import LessonPlayer
from metricsgui.view.lessons.pointer import Pointer
from metricsgui.view.state import preferences
from tests.view import text_audit
from tests.view.driving import choose, click, click_tab, drag_slider, press, type_in, undo
from tests.view.text_audit import settle
from tests.view.tour import wait_for_work

OWN = "title: Mine\n[step]\nmatrix: 9 1 / 2 8\nask: Q {tp}\nreveal: A {ppv}\n"
BASE_RATE = 3  # the lesson whose second step moves the prevalence


@pytest.fixture
def player(store):
    return LessonPlayer.of(store)


def bar_of(window):
    return window.findChild(LessonBar)


def ringed(window):
    settle()
    pointer = window.findChild(Pointer)
    if not pointer.isVisible():
        return None
    inside = QRect(pointer.around.mapTo(pointer.parentWidget(), QPoint()), pointer.around.size())
    assert pointer.geometry().contains(inside.topLeft())
    assert inside.adjusted(-9, -9, 9, 9).contains(pointer.geometry())
    return pointer.around.objectName()


def on_screen(window):
    """The window's own scene. Its matrix must hold the counts that a text would quote."""
    store = window.store
    cells = window.matrix_card.matrix.cells
    for outcome in OUTCOMES if store.shows("matrix") else ():
        assert cells[outcome].text() == numbers.count(facts.value(store.analysis, outcome))
    return Scene(store.scenario, store.layout)


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_step_plays_and_its_claims_hold(window, store, player, page, code):
    store.set_language(code)
    own = store.scenario, store.layout
    click(page.course.rows[0])
    bar = bar_of(window)
    for lesson in shipped():
        for step in lesson.steps:
            assert player.step is step and store.concealed
            assert (bar.script.question, bar.script.answer) == (step.question.text(), "")
            assert ringed(window) == step.before.target
            before = on_screen(window)
            click(bar.forward_button)
            assert bar.script.answer == step.answer.text() and not store.concealed
            assert ringed(window) == step.after.target
            assert not player.off_script
            after = on_screen(window)
            for claim in step.claims:
                assert claim.doubt(Scenes(before, after, after)) is None
            press(Qt.Key.Key_PageDown if player.index % 2 else Qt.Key.Key_Space)
    assert not player.active and not bar.isVisible() and ringed(window) is None
    assert (store.scenario, store.layout) == own


def test_everything_that_can_be_pointed_at_exists(window, player):
    for target in TARGETS:
        where = f"plots: {target}" if target in PLOTS else "page: explore\ncard: f1"
        if target == "path" or target.endswith("_page"):
            where = f"page: {target.removesuffix('_page')}"
        player.start(parse(f"{OWN}{where}\npoint: {target}"))
        player.forward()
        assert ringed(window) == target


def test_a_step_with_no_title_is_listed_by_its_question_without_its_numbers(window, player):
    player.start(parse(f"{OWN}[step]\ntitle: Next\nask: Why {{ppv}}?\nreveal: So\n"))
    choose(bar_of(window).title, "2. Next")
    assert player.index == 1
    choose(bar_of(window).title, "1. Q …")
    assert player.index == 0


def test_leaving_gives_back_the_work_and_its_undo(window, store, player):
    store.answer(prevalence=0.07)
    store.arrange(enlarged=2)
    own = store.scenario, store.layout
    player.start(shipped()[1])
    type_in(window.matrix_card.matrix.cells["tp"], "3")
    click(bar_of(window).leave_button)
    assert (store.scenario, store.layout) == own and not store.concealed
    undo()
    assert store.scenario == EXAMPLES["covid"]


def test_off_the_script_the_words_keep_the_steps_numbers(window, store, player):
    player.start(shipped()[BASE_RATE])
    for _ in range(3):
        player.forward()
    bar = bar_of(window)
    answer, title = bar.script.answer, bar.title.text()
    assert "27.9" in answer and not bar.return_button.isVisible()
    drag_slider(window.prevalence.slider, 150)
    assert bar.script.answer == answer and "changed the data" in bar.script.note
    assert text_audit.faults(bar) == []
    click(bar.return_button)
    assert store.scenario.prevalence == 0.02 and bar.title.text() == title and not bar.script.note
    assert bar.script.answer == answer and not bar.return_button.isVisible()


def test_back_takes_back_each_forward_even_across_lessons(store, player):
    player.start(shipped()[0])
    seen = []
    for _ in range(16):
        seen.append((player.lesson, player.index, store.scenario, store.concealed))
        player.forward()
    for state in [*reversed(seen), seen[0]]:
        press(Qt.Key.Key_PageUp)
        assert (player.lesson, player.index, store.scenario, store.concealed) == state


def test_hiding_the_answers_hides_the_lessons_too(window, store, player):
    player.start(shipped()[0])
    player.forward()
    store.set_concealed(True)
    assert bar_of(window).script.answer == ""
    player.forward()
    assert player.index == 0 and bar_of(window).script.answer


@pytest.mark.parametrize("paused", [False, True])
def test_a_lesson_keeps_the_clicker_while_an_exercise_is_in_view(window, store, player, paused):
    player.start(shipped()[BASE_RATE])
    if paused:
        store.open(EXAMPLES["spam"])
    click_tab(window, "lessons")
    page = window.page
    click(page.tabs.buttons[page.practice])
    press(Qt.Key.Key_PageDown)
    assert player.active and player.revealed != paused and not page.practice.solved
    player.leave()
    click_tab(window, "lessons")
    press(Qt.Key.Key_PageDown)
    assert page.practice.solved


def test_opening_something_pauses_the_lesson(window, store, player):
    player.start(shipped()[BASE_RATE])
    player.forward()
    player.forward()
    store.open(EXAMPLES["spam"])
    assert not (player.active or store.concealed) and ringed(window) is None
    QTest.keyClick(window, Qt.Key.Key_PageDown)
    assert player.active and player.index == 1 and not player.revealed
    assert window.toast.isHidden()
    player.leave()
    player.forward()
    assert store.scenario == EXAMPLES["spam"]
    click_tab(window, "lessons")
    click(window.page.course.resume_button)
    assert player.active and player.index == 1 and ringed(window) == "prevalence"
    player.leave()
    assert store.scenario == EXAMPLES["spam"]


def test_the_language_can_change_in_mid_step(window, store, player):
    player.start(shipped()[0])
    player.forward()
    click(window.top_bar.language)
    assert bar_of(window).script.answer.startswith("La verdad")
    assert bar_of(window).forward_button.text() == "Siguiente"
    assert store.scenario.positive == "Enfermo" and not player.off_script


def test_own_lessons_stay_on_offer_to_play_edit_and_print(window, player, page, tmp_path):
    path = tmp_path / "week 3.lesson.txt"
    path.write_text(OWN)
    preferences.add_recent_file(path)
    for number in range(20):
        preferences.add_recent_file(tmp_path / f"{number}.csv")
    page.offer_handouts(menu := QMenu())
    assert "week 3" in [action.text() for action in menu.actions()]
    assert window.documents  # built after the first paint
    title = window.windowTitle()
    choose(page.own, "week 3")
    wait_for_work(window.store)
    assert player.lesson.title == "Mine" and window.windowTitle().startswith("Mine")
    player.leave()
    assert window.windowTitle() == title
    choose(page.for_teachers, "Write a lesson", "Edit one of mine", "week 3")
    wait_for_work(window.store)
    assert window.editor.title.text() == "Mine"


def test_a_teachers_own_file(window, store, player, page, tmp_path, monkeypatch):
    path, told = tmp_path / "mine.lesson", []
    store.told.connect(lambda message, _error: told.append(message))
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
    path.write_text(f"{OWN}plots: rock")
    choose(page.own, "Open a lesson file…")
    wait_for_work(store)
    assert not store.borrowed and "mine.lesson" in told[0] and "Line 6" in told[0]
    path.write_text(OWN)
    choose(page.own, "Open a lesson file…")
    wait_for_work(store)
    assert bar_of(window).script.question == "Q 9"
    player.forward()
    assert bar_of(window).forward_button.text() == "Finish"
    player.forward()
    assert page.isVisible() and not page.course.resume_button.isVisible()


def test_a_drag_inside_the_ring_does_not_repaint_it(window, player):
    class Paints(QObject):
        count = 0

        def eventFilter(self, watched, event):
            self.count += event.type() == QEvent.Type.Paint
            return False

    player.start(parse(f"{OWN}show: prevalence\nplots: by_prevalence\npoint: by_prevalence"))
    drag_slider(window.prevalence.slider, 40)
    assert ringed(window) == "by_prevalence"
    pointer, paints = window.findChild(Pointer), Paints()
    pointer.installEventFilter(paints)
    for stop in range(41, 81):
        drag_slider(window.prevalence.slider, stop)
    assert paints.count <= 2  # when a longer text has the window laid out again
    pointer.removeEventFilter(paints)
    assert window.childAt(pointer.mapTo(window, QPoint(1, 50))) is not pointer
    window.resize(1500, 900)
    assert ringed(window) == "by_prevalence"


def test_the_ring_follows_a_scrolling_column(window, player):
    player.start(parse(f"{OWN}point: questions"))
    player.forward()
    window.resize(910, 512)
    click(window.advice.questions.costed.buttons[True])
    window.advice.setFixedWidth(220)
    assert ringed(window) == "questions"
    pointer, area = window.findChild(Pointer), window.advice.findChild(QScrollArea)
    whole = pointer.geometry()
    area.verticalScrollBar().setValue(40)
    settle()
    assert pointer.y() >= whole.y() - 10 and pointer.geometry().bottom() == whole.bottom() - 40


def test_practice_has_the_window_to_itself(window, store, page, practice):
    assert not (window.matrix_card.isVisible() or window.advice.isVisible())
    click_tab(window, "explore")
    assert window.matrix_card.isVisible() and store.scenario == EXAMPLES["covid"]


def test_filling_in_a_matrix(window, store, practice):
    type_in(practice.number_field, "3")
    tp, fn, fp, tn = practice.exercise.matrix.counts
    click(practice.check_button)
    assert "each of the four" in practice.verdict.text() and not practice.score.text()
    for cell, count in zip(practice.counts.cells, (tp, fn, fp, tn + 1), strict=True):
        type_in(cell, str(count), enter=False)
    press(Qt.Key.Key_Return)
    assert practice.verdict.text().endswith("TN.") and not practice.working.isVisible()
    type_in(practice.counts.cells[3], str(tn))
    assert practice.verdict.text() == "Right!" and practice.working.isVisible()
    assert practice.score.text() == "First try: 0 of 1"
    click(practice.explore_button)
    assert store.analysis.observed.counts == (tp, fn, fp, tn) and window.advice.isVisible()


def test_computing_by_keyboard_alone(practice):
    click(practice.kinds.buttons[Kind.COMPUTE])
    type_in(practice.number_field, "6")
    posed = practice.exercise
    type_in(practice.answer, f"{posed.analysis[posed.metric].value:.3g}")
    assert practice.score.text() == "First try: 1 of 1" and practice.formulas[0].isVisible()
    press(Qt.Key.Key_Return)
    assert practice.number == 7 and practice.answer.hasFocus() and practice.answer.text() == ""


def test_choosing_a_metric_across_a_change_of_language(window, practice):
    click(practice.kinds.buttons[Kind.CHOOSE])
    right = practice.exercise.options.index(practice.exercise.metric)
    click(practice.options[right - 1])
    assert practice.verdict.text().startswith("Not the best")
    click(window.top_bar.language)
    assert practice.verdict.text().startswith("Aquí no")
    click(practice.options[right])
    assert practice.solved and practice.working.isVisible()


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_pages_text_is_whole(window, store, page, code):
    store.set_language(code)
    assert text_audit.faults(page) == []
    click(page.tabs.buttons[page.practice])
    for kind in Kind:
        for number in range(1, 9):
            page.practice.pose(kind, number)
            page.practice.give_up()
            assert text_audit.faults(page) == [], (kind, number)
