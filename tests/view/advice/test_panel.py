"""The advice, the board and Explore, driven as a user would. The data is simulated."""

from dataclasses import replace

import numpy as np
from PySide6.QtWidgets import QApplication

from metricsgui.io.lessons.reader import parse
from metricsgui.model import Calls, Cases, Matrix, Priority, Scenario, Scores
from metricsgui.model.scenario import Question, Use
from metricsgui.view.lessons.bar import LessonBar
from metricsgui.view.lessons.player import LessonPlayer
from metricsgui.view.pages.decide.beliefs.dialog import WeighingDialog
from tests.view.driving import click, drag_slider, type_in, undo

RANDOM = np.random.default_rng(5)
TRUTH = RANDOM.random(800) < 0.3
RISKS = 1 / (1 + np.exp(2 - 1.5 * RANDOM.normal(size=800) - 2.25 * TRUTH))


def opened(window, evidence, threshold=None, **answers):
    window.store.open(Scenario.of(evidence, threshold, **answers))
    QApplication.processEvents()
    return window.advice


def dashed(panel):
    return [question for marks, question in panel.questions.dashes.values() if marks.isVisible()]


def on_board(window):
    return {metric for metric, bar in window.page.board.bars.items() if bar.isVisible()}


def test_one_click_settles_an_assumption_and_undo_unsettles_it(window, store):
    panel = opened(window, Scores(TRUTH, RISKS))
    assert dashed(panel) == list(Question)
    click(panel.questions.known.buttons[True])
    assert dashed(panel) == [Question.USE, Question.PRIORITY]
    click(panel.questions.accept)
    assert dashed(panel) == [] and not panel.questions.accept.isVisible()
    assert panel.recommendation.sheet.title == "ROC-AUC"
    undo()
    assert dashed(panel) == [Question.USE, Question.PRIORITY]


def test_back_at_the_samples_prevalence_it_is_assumed_again(window):
    panel = opened(window, Matrix(40, 5, 4, 51), prevalence=0.02)
    assert dashed(panel) == [Question.PRIORITY]
    click(window.prevalence.back)
    assert dashed(panel) == [Question.PREVALENCE, Question.PRIORITY]


def test_help_with_the_mistakes_is_one_click_away(window):
    click(window.advice.questions.weigh)
    assert window.findChild(WeighingDialog).isVisible()


def test_a_drag_explores_and_a_typed_threshold_decides(window):
    sheet = opened(window, Scores(TRUTH, RISKS)).recommendation.sheet
    assert "(default)" in window.threshold.note.text() and "95\u00a0% CI" in sheet.accessibleName()
    drag_slider(window.threshold.slider, 400)
    assert sheet.title == "ROC-AUC"
    type_in(window.threshold.field, "0.3")
    assert sheet.title == "nMarkedness"


def test_a_better_threshold_is_one_click_away(window, store):
    panel = opened(window, Scores(TRUTH, RISKS), 0.99)
    assert "threshold is at fault" in panel.warnings.text()
    click(panel.better)
    assert store.analysis["informedness"].value > 0.5 and not panel.warnings.isVisible()


def test_the_threshold_follows_the_floor_once_it_is_taken(window, store):
    offer = opened(window, Scores(TRUTH, RISKS), priority=Priority.CATCH_ALL).offer
    click(offer.accept)
    assert 0.95 <= store.analysis["sensitivity"].value < 0.96 and not offer.accept.isVisible()
    type_in(offer.floor, "80")
    assert 0.8 <= store.analysis["sensitivity"].value < 0.85 and store.scenario.floor == 0.8


def test_a_floor_that_cannot_be_reached_is_said_to_be(window):
    scores = Scores([0, 1, 1, 0, 1, 0, 0], [9, 8, 7, 6, 5, 4, 3])
    assert (
        "comes nearest"
        in opened(window, scores, priority=Priority.TRUST_POSITIVES).offer.note.text()
    )


def test_the_board_follows_the_use(window, store):
    panel = opened(window, Scores(TRUTH, RISKS, is_marker=True), priority=Priority.CATCH_ALL)
    assert {"sensitivity", "lr_negative"} < on_board(window) and "brier" not in on_board(window)
    click(panel.questions.use.buttons[Use.RISK])
    assert {"brier", "log_loss", "calibration_slope", "roc_auc"} < on_board(window)
    assert panel.recommendation.sheet.value == f"{np.mean((RISKS - TRUTH) ** 2):.3f}"
    assert not opened(window, Matrix(1, 99, 0, 100)).questions.use.buttons[Use.RISK].isVisible()
    assert "mcc" in on_board(window) and "n_mcc" not in on_board(window)


def test_yes_or_no_results_get_no_modelled_curves_until_asked(window):
    opened(window, Calls(Cases(TRUTH), RISKS > 0.3))
    assert not {"roc_auc", "pr_auc"} & on_board(window)
    assert window.page.slots[0].title.text() == "People"
    click(window.page.board.model)
    assert {"roc_auc", "pr_auc"} < on_board(window)
    assert window.page.slots[2].title.text() == "ROC curve"


def test_explore_shows_fewer_plots_when_there_is_no_room(window, qtbot):
    def shown():
        return sum(slot.isVisible() for slot in window.page.slots)

    assert shown() == 4
    window.resize(910, 512)
    qtbot.waitUntil(lambda: shown() == 2)
    window.resize(1280, 720)
    qtbot.waitUntil(lambda: shown() == 4)


def test_the_list_of_metrics_gives_each_exchange_rate_live(window, store):
    store.arrange(page="metrics", metric="balanced_accuracy")
    store.edit(replace(store.scenario, prevalence=0.02))
    assert window.page.price.text().endswith("like 49 false alarms.")


def test_a_step_whose_check_fails_is_marked_without_giving_the_answer_away(window, store):
    player = LessonPlayer.of(store)
    player.start(parse("title: T\n[step]\nmatrix: 40 5 / 4 51\nask: Q\nreveal: A\ncheck: tp = 7"))
    QApplication.processEvents()
    bar = window.findChild(LessonBar)
    assert bar.doubt.isVisible() and "40" not in bar.doubt.text()
    click(bar.forward_button)
    assert "Found: 40; 7" in bar.doubt.text()
