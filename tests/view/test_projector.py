from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from metricsgui.io.lessons.reader import parse, shipped
from metricsgui.model import Scenario, Scores
from metricsgui.model.layout import CUT_OFF_VIEWS, PLOTS
from metricsgui.model.teaching.examples import EXAMPLES
from metricsgui.view.lessons.player import LessonPlayer
from metricsgui.view.style import painting, theme
from tests.view import text_audit, tour
from tests.view.driving import CONTROL, choose, click, press, type_in

sizes = pytest.mark.parametrize("size", [(1024, 768), (1920, 1080)])
languages = pytest.mark.parametrize("code", ["en", "es"])


@pytest.fixture
def projector(window, qtbot):
    press(Qt.Key.Key_F5)
    qtbot.waitUntil(lambda: QApplication.activeWindow() is window.projector)
    yield window.projector
    if window.projector:
        window.projector.close()


def resize(projector, size):
    projector.showNormal()
    projector.resize(*size)
    text_audit.settle()
    assert projector.size().toTuple() == size


def test_keys(window, store, projector):
    assert projector.isFullScreen() and theme.current() is theme.PROJECTOR
    press(Qt.Key.Key_Right)
    assert projector.prevalence.field.text() == "48\u00a0%"
    press(Qt.Key.Key_Up)
    assert projector.threshold.field.text() == "1.51"
    assert projector.caption.text().endswith("modelled")
    type_in(projector.prevalence.field, "3", enter=False)
    press(Qt.Key.Key_Escape)
    assert projector.isVisible() and store.scenario.prevalence == 0.48
    projector.setFocus()
    press(Qt.Key.Key_H)
    assert projector.matrix.rates["ppv"].value == projector.recommendation.sheet.title == "?"
    size = painting.em(projector)
    press(Qt.Key.Key_Equal, CONTROL)
    assert painting.em(projector) > size
    press(Qt.Key.Key_Escape)
    assert window.isVisible() and window.projector is None
    assert theme.current() is theme.LIGHT and not store.concealed


def test_an_exercise_survives_the_way_to_the_projector_and_back(window, store, qtbot):
    store.arrange(page="lessons")
    page = window.page
    click(page.tabs.buttons[page.practice])
    number = page.practice.number
    press(Qt.Key.Key_F5)
    qtbot.waitUntil(lambda: QApplication.activeWindow() is window.projector)
    press(Qt.Key.Key_PageDown)
    assert page.practice.solved and page.practice.window() is window.projector
    window.projector.close()
    assert page.practice.isVisible() and page.practice.number == number


def test_it_borrows_only_the_pages_that_it_shows_and_gives_them_back(window, store):
    pages = {}
    for page_id in ("compare", "decide", "lab"):
        store.arrange(page=page_id)
        pages[page_id] = window.page
    window.project()
    store.arrange(page="decide")
    lent = [name for name, page in pages.items() if page.window() is window.projector]
    assert lent == ["decide", "lab"]
    assert painting.em(pages["decide"]) == painting.em(window.projector) != painting.em(window)
    window.projector.close()
    assert all(page.window() is window for page in pages.values())
    assert [page.isVisible() for page in pages.values()] == [False, True, False]
    assert painting.em(pages["lab"]) == painting.em(window)


def test_the_classs_prediction_is_written_down_on_request(store, projector):
    player = LessonPlayer.of(store)
    player.start(shipped()[3])
    bar = projector.classroom.bar
    assert not bar.prediction.isVisible()
    choose(bar.title, "Write the predictions down")
    for key in (Qt.Key.Key_PageDown,) * 2 + (Qt.Key.Key_9, Qt.Key.Key_5, Qt.Key.Key_Return):
        press(key)
    assert player.index == 1 and "You predicted: 95." in bar.prediction.remark.text()


def test_a_clicker_steps_through_a_lesson(store, projector):
    player = LessonPlayer.of(store)
    player.start(shipped()[3])
    for key in (Qt.Key.Key_PageDown,) * 3 + (Qt.Key.Key_PageUp,):
        press(key)
    assert (player.index, player.revealed, store.concealed) == (1, False, True)


@languages
@pytest.mark.parametrize("size", [(1024, 768), (1280, 720), (1920, 1080), (3840, 2160)])
def test_all_text_is_whole_and_large(store, projector, code, size):
    resize(projector, size)
    store.set_language(code)
    examples = list(EXAMPLES.values())
    for index, plot in enumerate(PLOTS[: 2 if size[0] > 2000 else None]):
        store.open(examples[index % len(examples)])
        store.arrange(slots=(plot, PLOTS[index - 3]))
        assert text_audit.faults(projector, smallest=size[1] / 40) == [], plot


@languages
@sizes
def test_every_lesson_step_is_whole_and_large(store, projector, code, size):
    resize(projector, size)
    store.set_language(code)
    player, found = LessonPlayer.of(store), []
    player.start(shipped()[0])
    while player.active:
        where = f"{player.lesson.title} {player.index + 1}"
        found += [f"{where}: {fault}" for fault in text_audit.faults(projector, size[1] / 40)]
        player.forward()
    assert found == []


@languages
def test_the_class_sees_which_model_it_is_and_why_the_advice_changed(store, projector, code):
    resize(projector, (1024, 768))
    assert not projector.test_name.isVisible()
    store.set_language(code)
    store.open(replace(tour.three_models(), costs=None, active=1))
    store.edit(replace(store.scenario, prevalence=0.001, threshold_open=True))
    tour.wait_for_work(store)
    assert projector.test_name.isVisible() and projector.test_name.text() == "boosting"
    assert projector.recommendation.sheet.title == "ROC-AUC"
    assert "PR-AUC" in projector.recommendation.meaning.text()
    assert text_audit.faults(projector, smallest=768 / 40) == []


@pytest.mark.parametrize(("code", "ties"), [("en", "Ties count half"), ("es", "empate vale medio")])
def test_the_area_of_graded_scores_is_explained_with_its_ties(store, projector, code, ties):
    resize(projector, (1024, 768))
    store.set_language(code)
    graded = Scores([1, 1, 0, 0], [2, 1, 1, 0])  # of four pairs, three are won and one is tied
    store.open(replace(Scenario.of(graded, 1), threshold_open=True))
    tour.wait_for_work(store)
    assert store.analysis.advice.value.value == 3.5 / 4
    assert ties in projector.recommendation.meaning.text()


def test_a_short_answer_is_as_large_as_its_question(store, projector):
    resize(projector, (1024, 768))
    LessonPlayer.of(store).start(parse("title: T\n[step]\nmatrix: 1 2 / 3 4\nask: A\nreveal: B"))
    script = projector.classroom.bar.script
    asked, told = (script._blocks("A", answer, "")[-1] for answer in ("", "B"))
    assert told.face == asked.face and script.height() > 1.5 * told.tall


@languages
def test_the_path_and_the_ways_to_a_cut_off_need_no_scrolling(store, projector, code):
    resize(projector, (1024, 768))
    store.set_language(code)
    store.open(Scenario(tour.three_models().tests[:1]))
    cut_offs = ({"decide": "cut_offs", "cut_offs": view} for view in CUT_OFF_VIEWS)
    for view in ({"page": "path"}, {"page": "decide", "decide": "threshold"}, *cut_offs):
        store.arrange(**view)
        tour.wait_for_work(store)
        assert not projector._paged.verticalScrollBar().maximum(), view


@languages
def test_no_way_to_decide_needs_scrolling_with_cases_set_apart(window, store, projector, code):
    resize(projector, (1024, 768))
    store.set_language(code)
    for where, _window in tour.visit(window, "decide"):
        if "validated" in where:
            tour.wait_for_work(store)
            assert not projector._paged.verticalScrollBar().maximum(), where
