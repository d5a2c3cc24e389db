import sys

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt, QUrl
from PySide6.QtGui import QTextDocument
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from metricsgui.model import METRICS, Classifier, Matrix, Priority, Scenario, Scores
from metricsgui.model.base.limits import Lack, NoInterval
from metricsgui.model.comparing.duels import Footing, duels
from metricsgui.model.editing.edits import prevalence_stop
from metricsgui.model.intervals import interval
from metricsgui.model.layout import PLOTS
from metricsgui.text import evidence
from metricsgui.view.panels.paste_dialog import PasteDialog
from metricsgui.view.plots.marks import Curve
from metricsgui.view.shell.failures import FailureReporter
from metricsgui.view.shell.help import HelpDialog
from metricsgui.view.state import matrix_style, preferences
from metricsgui.view.style import theme
from tests.view.driving import (
    CONTROL,
    click,
    drag,
    drag_slider,
    position_of,
    press,
    scroll,
    type_in,
    undo,
)
from tests.view.text_audit import painted_texts


@pytest.fixture
def matrix(window):
    return window.matrix_card.matrix


def counts(matrix):
    return [cell.text() for cell in matrix.cells.values()]


def recommended(window):
    sheet = window.advice.recommendation.sheet
    return sheet.title, sheet.value


def figure(window, figure_id):
    window.store.arrange(slots=(figure_id, *PLOTS[1:4]))
    QApplication.processEvents()
    return window.page.slots[0].figure


def test_altmans_liver_scan_typed_and_dragged_to_fifty_percent(window, matrix):
    click(matrix.cells["tp"])
    for count in ("231", "27", "32", "54"):
        QTest.keyClicks(QApplication.focusWidget(), count)
        press(Qt.Key.Key_Tab)
    assert matrix.rates["ppv"].value == "87.8\u00a0%"

    drag_slider(window.prevalence.slider, prevalence_stop(0.5))
    assert window.prevalence.field.text() == "50\u00a0%"
    assert matrix.rates["ppv"].value == "70.6\u00a0%"
    assert counts(matrix) == ["4,477", "523", "1,860", "3,140"]
    assert recommended(window) == ("nMarkedness", "0.782")
    assert "a positive (70.6\u00a0%)" in window.advice.why.text()

    undo()
    assert counts(matrix) == ["231", "27", "32", "54"]
    undo()
    assert counts(matrix) == ["231", "27", "32", "51"]
    press(Qt.Key.Key_Y, CONTROL)
    assert counts(matrix)[3] == "54"


def test_typed_counts_survive_every_slider_and_one_click_returns_to_them(window, matrix):
    click(window.rates)
    for slider_row in (window.threshold, window.sensitivity, window.specificity, window.prevalence):
        drag_slider(slider_row.slider, slider_row.slider.maximum() // 3)
    assert "Modelled" in window.matrix_card.source.text()
    click(window.matrix_card.counts.buttons[True])
    assert counts(matrix) == ["40", "5", "4", "51"]


def test_typing_in_a_cell_edits_the_counts_on_show_and_says_they_are_no_sample(
    window, matrix, store
):
    before = Scenario.of(Matrix(475, 25, 25, 475), prevalence=0.02, population=1000)
    store.open(before)
    type_in(matrix.cells["fp"], "5")
    assert counts(matrix) == ["19", "1", "5", "931"]
    assert matrix.rates["ppv"].value == "79.2\u00a0%"
    type_in(matrix.cells["fn"], "2")
    assert store.analysis.as_measured and store.analysis.observed == Matrix(19, 2, 5, 931)
    assert "illustrative" in window.matrix_card.source.text()
    assert "not a real sample" in " ".join(evidence.notes(store.scenario))
    assert interval(store.analysis, "specificity") == NoInterval(Lack.SCALED)
    real = Classifier(Matrix(475, 25, 25, 475), "Real")
    (duel,) = duels(Scenario((store.scenario.test, real)))
    assert duel.footing(METRICS["specificity"]) is Footing.NO_COUNTS
    undo()
    undo()
    assert store.scenario == before


def test_four_typed_counts_are_the_users_own_whatever_was_on_show(window, matrix, store):
    type_in(window.prevalence.field, "1 in 50")
    for outcome, count in zip(matrix.cells, ("231", "27", "32", "54"), strict=True):
        type_in(matrix.cells[outcome], count)
    assert store.analysis.observed == Matrix(231, 27, 32, 54)
    assert evidence.summary(store.analysis) == "344 cases"


def test_editing_the_measured_counts_keeps_the_prevalence(window, matrix, store):
    type_in(window.prevalence.field, "1 in 50")
    click(window.matrix_card.counts.buttons[True])
    type_in(matrix.cells["fp"], "1")
    assert (store.scenario.test.evidence, store.scenario.prevalence) == (Matrix(40, 5, 1, 51), 0.02)
    assert counts(matrix) == ["178", "22", "188", "9,612"]


def test_the_clinical_table_is_typed_row_by_row_and_outlasts_the_example(window, matrix, store):
    matrix_style.choose(store, "clinical")
    store.open(Scenario.of(Matrix(1, 1, 1, 1)))
    click(matrix.cells["tp"])
    for count in ("231", "32", "27", "54"):
        QTest.keyClicks(QApplication.focusWidget(), count)
        press(Qt.Key.Key_Tab)
    assert store.analysis.observed == Matrix(231, 27, 32, 54)
    tp, fn, fp, _tn = (cell.geometry() for cell in matrix.cells.values())
    assert (tp.x(), tp.y()) == (fn.x(), fp.y())
    assert matrix.names["negative"].x() == fp.x() == matrix.rates["specificity"].x()
    assert matrix.rates["npv"].y() == fn.y()


def test_passing_through_the_cells_leaves_the_sliders_counts_on_show(window, matrix):
    type_in(window.prevalence.field, "1 in 12")
    assert window.prevalence.note.text().startswith("1 in 12")
    click(matrix.cells["fp"])
    press(Qt.Key.Key_Tab)
    assert counts(matrix) == ["741", "92", "667", "8,500"]
    press(Qt.Key.Key_Tab)
    assert matrix.rates["ppv"].value == "52.6\u00a0%"


def test_an_interval_near_one_keeps_its_digits(window, matrix, store):
    store.open(Scenario.of(Matrix(40, 5, 5, 50), prevalence=0.00083))
    press(Qt.Key.Key_I, CONTROL)
    assert "99.98–99.996\u00a0%" in [text.words for text in painted_texts(window)]


def test_keys_jump_between_the_parts_of_the_window(window):
    press(Qt.Key.Key_P, CONTROL)
    assert window.prevalence.field.hasFocus()
    press(Qt.Key.Key_4, CONTROL)
    assert window.page.isAncestorOf(QApplication.focusWidget())
    press(Qt.Key.Key_F6)
    press(Qt.Key.Key_Tab)  # past the first question
    assert window.advice.questions.known.buttons[True].hasFocus()
    press(Qt.Key.Key_Right)
    assert recommended(window)[0] == "Balanced accuracy"


def test_the_manuals_links_and_pictures_work(window):
    press(Qt.Key.Key_F1)
    browser = window.findChild(HelpDialog).browser
    QApplication.processEvents()
    picture = browser.loadResource(
        QTextDocument.ResourceType.ImageResource.value, QUrl("images/explore.png")
    )
    assert not picture.isNull()
    cursor = browser.document().find("Teach a class")
    cursor.setPosition(cursor.position() - 3)
    QTest.mouseClick(
        browser.viewport(), Qt.MouseButton.LeftButton, pos=browser.cursorRect(cursor).center()
    )
    assert "Page Down" in browser.toPlainText()
    command = browser.document().find("metricsgui worksheet").block()
    assert command.isValid() and not command.blockFormat().nonBreakableLines()


@pytest.mark.parametrize(
    ("text", "cause"),
    [("-3", "negative"), ("", "Type a number"), ("12x", "not a number"), ("2.5", "whole")],
)
def test_a_bad_count_is_explained_and_the_last_good_state_stays(window, matrix, store, text, cause):
    type_in(matrix.cells["fn"], text)
    assert cause in window.matrix_card.problem.text()
    assert window.matrix_card.problem.isVisible()
    press(Qt.Key.Key_Tab)
    assert store.scenario.test.evidence == Matrix(40, 5, 4, 51)
    assert matrix.cells["fn"].faulty and window.matrix_card.problem.isVisible()
    click(matrix.cells["fn"])
    press(Qt.Key.Key_Escape)
    assert counts(matrix)[1] == "5" and window.matrix_card.problem.isHidden()


def test_one_class_and_all_zeros_are_explained(window, matrix, store):
    for outcome in ("fp", "tn", "fn", "tp"):
        type_in(matrix.cells[outcome], "0")
    assert "no cases" in window.matrix_card.problem.text()
    assert store.scenario.test.evidence == Matrix(40, 0, 0, 0)
    assert "no case of “Healthy”" in window.advice.warnings.text()
    assert not window.threshold.slider.isEnabled()
    assert "both classes" in window.threshold.note.text()


def test_a_bad_prevalence_is_explained_beside_its_field(window, store):
    type_in(window.prevalence.field, "150")
    assert "between 0 and 100" in window.prevalence.problem.text()
    assert store.scenario.prevalence is None
    press(Qt.Key.Key_Escape)
    assert window.prevalence.problem.isHidden()


def test_the_wheel_and_the_arrows_step_a_cell(matrix):
    scroll(matrix.cells["tn"], 3)
    click(matrix.cells["fn"])
    press(Qt.Key.Key_Down)
    assert counts(matrix) == ["40", "4", "4", "54"]


def test_a_typo_takes_back_only_its_own_typing(matrix, store):
    click(matrix.cells["tp"])
    for key in (Qt.Key.Key_Up, Qt.Key.Key_Up, Qt.Key.Key_X, Qt.Key.Key_Escape):
        press(key)
    assert counts(matrix)[0] == "42"
    undo()
    type_in(matrix.cells["fn"], "7x", enter=False)
    press(Qt.Key.Key_Escape)
    press(Qt.Key.Key_Y, CONTROL)
    assert counts(matrix)[:2] == ["42", "5"]


def test_renaming_and_swapping_classes(window, matrix, store):
    type_in(matrix.names["positive"], "<b>Spam</b>")
    type_in(window.prevalence.field, "2")
    assert "“<b>Spam</b>” is rare" in window.advice.why.text()
    click(window.matrix_card.swap)
    assert store.scenario.test.evidence == Matrix(51, 4, 5, 40)
    assert recommended(window) == ("F1 of “<b>Spam</b>”", "0.326")
    click(window.advice.swap)
    assert recommended(window) == ("F1 score", "0.326")


def test_what_if_needs_no_counts(window, matrix, store):
    click(window.rates)
    type_in(window.sensitivity.field, "99")
    type_in(window.specificity.field, "95,5 %")
    assert [matrix.rates[m].value for m in ("sensitivity", "specificity")] == [
        "99\u00a0%",
        "95.5\u00a0%",
    ]
    click(window.sensitivity.back)
    assert counts(matrix) == ["40", "5", "4", "51"]


def test_pasting_previews_the_cells(window, matrix):
    QApplication.clipboard().setText("[[18 13] [16 33]]")
    click(matrix.cells["tp"])
    press(Qt.Key.Key_V, CONTROL)
    dialog = window.findChild(PasteDialog)
    assert counts(dialog.matrix) == ["33", "16", "13", "18"]
    QTest.keyClick(dialog.choices[0], Qt.Key.Key_Space)
    assert counts(matrix)[0] == "40"
    QTest.keyClick(dialog, Qt.Key.Key_Return)
    assert counts(matrix) == ["18", "13", "16", "33"]


@pytest.mark.parametrize(
    ("figure_id", "point", "shows"),
    [
        ("scores", (0.0, 0.0), lambda a: a["specificity"].value == pytest.approx(0.5, abs=0.02)),
        ("by_threshold", (0.0, 0.5), lambda a: a.threshold == pytest.approx(0, abs=0.05)),
        ("by_prevalence", (0.0, 0.5), lambda a: a.prevalence == pytest.approx(0.5, abs=0.025)),
        ("predictive_values", (0.2, 0.5), lambda a: a.prevalence == 0.2),
        ("roc", (0.5, 1.0), lambda a: a["fpr"].value == pytest.approx(0.5, abs=0.02)),
        (
            "precision_recall",
            (0.4, 1.0),
            lambda a: a["sensitivity"].value == pytest.approx(0.4, abs=0.02),
        ),
    ],
)
def test_each_plot_is_dragged_in_one_step_of_undo(window, store, figure_id, point, shows):
    plot, before = figure(window, figure_id), store.scenario
    drag(plot, QPointF(plot.rect().center()), position_of(plot, *point))
    assert shows(store.analysis)
    assert "0." in plot.hover(*point) or "%" in plot.hover(*point)
    undo()
    assert store.scenario is before


def test_the_user_picks_which_metrics_are_drawn(window):
    plot, menu = figure(window, "by_prevalence"), QMenu(window)
    plot.add_options(menu)
    actions = {action.text(): action for action in menu.findChild(QMenu).actions()}
    actions["Precision (PPV)"].trigger()
    curves = {mark.label: mark for mark in plot.canvas.marks if isinstance(mark, Curve)}
    assert list(curves) == ["Accuracy", "F1", "nMarkedness ★", "PPV"]
    assert np.interp(0, curves["PPV"].x, curves["PPV"].y) == pytest.approx(0.9244, abs=1e-4)


def test_a_metric_lights_its_cells_and_a_click_explains_it(window, matrix):
    bar = window.page.board.bars["f1"]
    bar.setFocus()
    assert [cell.role for cell in matrix.cells.values()] == [
        (True, True),
        (False, True),
        (False, True),
        (False, False),
    ]
    click(bar)
    assert window.page.formula.text().endswith("(2·40) / (2·40 + 4 + 5)")
    assert "ignores true negatives" in window.page.blind_spot.text()
    assert "From 0 to 1" in window.page.meaning.text()


def test_the_questions_change_the_advice_and_the_lit_route(window, store):
    questions = window.advice.questions
    click(window.advice.path)
    click(questions.known.buttons[False])
    assert (recommended(window), window.page.figure.route) == (("Balanced accuracy", "0.908"), 5)
    QTest.keyClick(questions.priority, Qt.Key.Key_Down)
    assert store.scenario.priority is Priority.CATCH_ALL
    click(questions.known.buttons[True])
    click(questions.costed.buttons[True])
    assert store.scenario.costs is None and questions.costed.value() is True
    assert questions.costs["fn"].hasFocus() and not questions.costs["fn"].text()
    type_in(questions.costs["fn"], "10")
    assert (recommended(window), window.page.figure.route) == (("Expected cost", "0.540"), 1)
    store.undo()
    assert questions.costed.value() is False and not questions.costs["fn"].isVisible()


def test_show_me_loads_a_misleading_case_and_gives_the_numbers_back(window, matrix):
    rivals = window.advice.rivals
    click(rivals.headings[1])
    assert "says much the same now" in rivals.reason.text()
    click(rivals.headings[0])
    assert "one missed case like one false alarm" in rivals.reason.text()
    click(rivals.show_me)
    assert "Accuracy reads 0.792 while nMarkedness reads 0.525" in window.advice.contrast.text()
    click(window.advice.leave)
    assert counts(matrix) == ["40", "5", "4", "51"]


def test_the_threshold_rises_to_the_right_when_low_scores_are_positive(window, matrix, store):
    store.open(Scenario.of(Scores([1, 0, 1, 0], [10, 11, 12, 13], lower_is_positive=True)))
    slider = window.threshold.slider
    slider.setFocus()
    press(Qt.Key.Key_Home)
    assert counts(matrix) == list("0202")
    for position, threshold in enumerate([10, 11, 12, 13], 1):
        press(Qt.Key.Key_Right)
        assert (slider.value(), store.analysis.threshold) == (position, threshold)
    assert counts(matrix) == list("2020")
    for typed, position in (("11", 2), ("inf", 4), ("-inf", 0)):
        type_in(window.threshold.field, typed)
        assert slider.value() == position


def test_real_scores_reach_nobody_and_everybody_and_offer_the_flip(window, matrix, store):
    store.open(Scenario.of(Scores([1, 1, 0, 0], [0.1, 0.4, 0.35, 0.9])))
    window.threshold.slider.setFocus()
    press(Qt.Key.Key_End)
    assert (counts(matrix), window.threshold.note.text()) == (
        list("0202"),
        "Nobody is called positive",
    )
    press(Qt.Key.Key_Home)
    assert counts(matrix) == list("2020")
    press(Qt.Key.Key_Right)
    assert window.threshold.note.text() == "Positive when score ≥ 0.35"
    click(window.advice.flip)
    assert window.page.board.bars["roc_auc"].value == "0.750"
    assert "≤" in window.threshold.note.text()


def test_the_language_switches_live_and_leaves_no_english(window):
    english = {text.words for text in painted_texts(window)}
    click(window.top_bar.language)
    shared = english & {text.words for text in painted_texts(window)}
    names = {"F1", "nMCC", "nMarkedness", "nMarkedness ★", "ROC-AUC", "PR-AUC", "Fowlkes–Mallows"}
    assert {words for words in shared if sum(map(str.isalpha, words)) > 2} - names <= {"Total"}
    assert recommended(window) == ("nMarkedness", "0,910")
    assert window.menuBar().actions()[0].text() == "&Archivo"
    assert preferences.language() == "es"


def test_the_dark_theme_recolours_the_window_and_the_plots(window):
    press(Qt.Key.Key_D, CONTROL)
    picture, plot = window.grab().toImage(), window.page.slots[2].figure
    assert picture.pixelColor(2, 300).name() == theme.DARK.window
    assert (
        picture.pixelColor(plot.mapTo(window, position_of(plot, 0.9, 0.1).toPoint())).name()
        == theme.DARK.card
    )


def test_an_unexpected_exception_is_logged_and_shown(window, store, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", FailureReporter(store))
    window.advice.path.clicked.connect(lambda: 1 / 0)
    click(window.advice.path)
    assert "ZeroDivisionError" in window.toast.message.text()
    assert "Traceback" in (preferences.data_folder() / "errors.log").read_text("utf-8")
    assert window.isVisible()


@pytest.mark.parametrize(
    "page", ["explore", "classes", "compare", "decide", "lab", "lessons", "metrics"]
)
def test_every_control_that_tab_reaches_has_a_name(window, store, page):
    store.arrange(page=page)
    seen = []
    while (focus := QApplication.focusWidget()) not in seen[1:]:
        seen.append(focus)
        press(Qt.Key.Key_Tab)
    assert all(widget.accessibleName() for widget in seen), [
        w for w in seen if not w.accessibleName()
    ]
    assert window.findChild(QWidget, "threshold_slider") in seen or window.page.alone
    assert any(window.page.isAncestorOf(widget) for widget in seen)
