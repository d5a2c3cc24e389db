import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QMenu
from sklearn import metrics as sk

from metricsgui.model import Classifier, Matrix, Scenario, Source
from metricsgui.model.editing import roster
from metricsgui.model.editing.classes import scenario_of, scenario_of_models
from metricsgui.model.evidence.multiclass import Multiclass
from metricsgui.model.teaching.examples import EXAMPLES
from metricsgui.view.pages.classes.grid import Scale
from tests.model.test_class_scores import STATED, TRUTH, model, rows_with
from tests.view.driving import click
from tests.view.tour import four_classes

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def page(window, store, qtbot):
    store.arrange(page="classes")
    qtbot.mouseClick(window.page.two.start, LEFT)
    qtbot.wait(10)
    return window.page


def type_in_cell(qtbot, page, row, column, text):
    cell = page.map.visualRect(page.map.grid.index(row, column))
    qtbot.mouseClick(page.map.viewport(), LEFT, pos=cell.center())
    qtbot.keyClick(page.map, text[0])
    editor = page.map.findChild(QLineEdit)
    qtbot.keyClicks(editor, text[1:])
    qtbot.keyClick(editor, Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: page.map.state() != page.map.State.EditingState)


def test_typing_in_a_cell_changes_everything_and_can_be_undone(page, store, qtbot):
    before = page.results.recommendation.text()
    type_in_cell(qtbot, page, 0, 1, "1,200")
    assert store.analysis.observed == Matrix(80, 1202, 13, 35)
    assert page.results.recommendation.text() != before
    store.undo()
    assert (page.map.grid.text(0, 1), page.results.recommendation.text()) == ("8", before)


def test_a_bad_count_is_explained_and_changes_nothing(page, store, qtbot):
    before = store.scenario
    type_in_cell(qtbot, page, 1, 1, "2.5")
    assert "whole number" in page.hint.text()
    assert store.scenario is before


def test_clicking_a_class_opens_it_against_the_rest(page, store, qtbot):
    names = page.map.verticalHeader()
    qtbot.mouseClick(names.viewport(), LEFT, pos=QPoint(20, names.sectionViewportPosition(1) + 9))
    assert (store.scenario.positive, store.analysis.observed) == ("Class 2", Matrix(24, 12, 11, 91))
    listing = page.results.classes
    qtbot.mouseClick(
        listing.viewport(), LEFT, pos=listing.visualRect(listing.model().index(2, 0)).center()
    )
    assert store.scenario.positive == "Class 3"
    qtbot.mouseClick(page.plots, LEFT)
    assert store.layout.page == "explore"


def test_shares_by_row_and_column(page, qtbot):
    for scale, text in ((Scale.BY_ROW, "25\u00a0%"), (Scale.BY_COLUMN, "9.7\u00a0%")):
        qtbot.mouseClick(page.scale.buttons[scale], LEFT)
        assert page.map.grid.text(1, 0) == text


def test_adding_naming_and_removing_a_class(page, store, qtbot):
    assert page.remove.isHidden()
    qtbot.mouseClick(page.add, LEFT)
    for name in ("Class 1", "<b>fox"):
        page.name.selectAll()
        qtbot.keyClicks(page.name, name)
        qtbot.keyClick(page.name, Qt.Key.Key_Return)
        assert page.name.faulty == (name == "Class 1")
    assert store.scenario.multiclass.classes[3] == "<b>fox"
    assert "&lt;b&gt;" in page.map.grid.index(3, 0).data(Qt.ItemDataRole.ToolTipRole)
    qtbot.mouseClick(page.remove, LEFT)
    assert store.scenario.multiclass.classes == ("Class 1", "Class 2", "Class 3")


def test_fifty_classes_fit_when_enlarged(page, store, window, qtbot):
    store.open(scenario_of(Multiclass(tuple(map(str, range(50))), np.eye(50, dtype=int) * 400 + 1)))
    qtbot.mouseClick(page.enlarge, LEFT)
    last = page.map.grid.index(49, 49)
    qtbot.waitUntil(lambda: page.map.viewport().rect().contains(page.map.visualRect(last)))
    assert window.advice.isHidden()


def test_it_follows_the_language_and_gives_way_to_two_classes(page, store):
    store.set_language("es")
    assert page.results.classes.table().header[1] == "Precisión"
    store.undo()
    assert page.two.start.isVisible()


def test_the_heat_map_can_be_copied_as_a_picture(page, qtbot):
    QApplication.clipboard().clear()
    qtbot.mouseClick(page.copy, LEFT)
    menu = page.copy.findChild(QMenu)
    action = next(action for action in menu.actions() if action.text() == "Copy as a picture")
    qtbot.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
    assert QApplication.clipboard().image().width() > 1000


def values_in(view):
    return {row[0]: [getattr(cell, "value", cell) for cell in row[1:]] for row in view.table().rows}


@pytest.mark.parametrize("size", [(1280, 720), (910, 512)])
def test_enlarge_fits_98_classes(window, store, qtbot, size):
    window.resize(*size)
    names = tuple(f"breed number {index}" for index in range(98))
    store.open(scenario_of(Multiclass(names, 50 * np.eye(98, dtype=int) + 1)))
    click(window.page.enlarge)
    view = window.page.map
    corners = [view.grid.index(place, place) for place in (0, 97)]
    qtbot.waitUntil(
        lambda: all(view.viewport().rect().contains(view.visualRect(c)) for c in corners)
    )
    assert not (view.verticalScrollBar().maximum() or view.horizontalScrollBar().maximum())


@pytest.mark.parametrize("prevalence", [None, 0.02])
def test_two_classes_get_a_report_at_the_prevalence_in_force(window, store, prevalence):
    store.open(
        Scenario.of(Matrix(30, 10, 16, 144), prevalence=prevalence, positive="a", negative="b")
    )
    store.arrange(page="classes", intervals=True)
    share = prevalence or 0.2
    weights = [0.75 * share, 0.25 * share, 0.1 * (1 - share), 0.9 * (1 - share)]

    def expected(average):
        scores = sk.precision_recall_fscore_support
        return scores(list("aabb"), list("abab"), sample_weight=weights, average=average)[:3]

    classes, averages = values_in(window.page.two.classes), values_in(window.page.two.averages)
    assert (
        pytest.approx(np.array(expected(None))) == np.array([classes["a"][:3], classes["b"][:3]]).T
    )
    for kind in ("Macro", "Micro", "Weighted"):
        assert averages[kind][:3] == pytest.approx(expected(kind.lower()))
    for row in window.page.two.averages.table().rows[::2]:
        assert all(cell.interval[0] < cell.value < cell.interval[1] for cell in row[1:4])


def test_the_order_is_set_in_a_dialog_and_can_be_undone(page, store):
    click(page.results.tabs.buttons["metrics"])
    together = page.results.together
    assert "Linear kappa" not in values_in(together.table)
    click(together.order)
    click(together.dialog.arranger.down)
    click(together.dialog.arranger.accept)
    counts = store.scenario.multiclass.counts
    pairs = np.indices((3, 3)).reshape(2, -1)
    kappa = sk.cohen_kappa_score(
        *pairs, labels=[1, 0, 2], weights="linear", sample_weight=counts.ravel()
    )
    assert values_in(together.table)["Linear kappa"][0] == pytest.approx(kappa)
    store.undo()
    assert "Linear kappa" not in values_in(together.table)


def test_models_stand_side_by_side_and_one_is_chosen_for_the_matrix(window, store, qtbot):
    rows, stated = rows_with(), {"good": STATED, "guess": STATED[::-1]}
    models = [Classifier(model(each, rows).summary.table, name) for name, each in stated.items()]
    store.open(scenario_of_models(models, Source()))
    page, losses = window.page, [sk.log_loss(TRUTH, each) for each in stated.values()]
    shown = values_in(page.results.together.table)["Log loss"]
    assert shown == pytest.approx([*losses, losses[0] - losses[1]])
    assert "“good” is better than “guess”" in page.results.together.verdict.text()
    qtbot.keyClick(page.model, Qt.Key.Key_Down)
    assert page.map.grid.table is models[1].table
    assert not page.add.isVisible()
    store.edit(roster.removed(store.scenario, 0))
    assert page.add.isVisible()


def test_a_count_being_typed_is_dropped_when_other_work_comes_on_screen(window, store):
    store.open(four_classes())
    heat_map = window.page.map
    heat_map.setFocus()
    heat_map.edit(heat_map.grid.index(0, 0))
    QTest.keyClicks(QApplication.focusWidget(), "7")
    store.open(EXAMPLES["spam"])
    assert store.scenario is EXAMPLES["spam"]


def test_a_name_being_typed_is_dropped_when_other_work_comes_on_screen(window, store):
    store.open(four_classes())
    window.page.name.setFocus()
    QTest.keyClicks(window.page.name, "wolf")
    store.open(EXAMPLES["spam"])
    assert store.scenario is EXAMPLES["spam"]
