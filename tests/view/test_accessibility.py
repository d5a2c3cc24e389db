"""What a screen reader finds."""

import re

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAccessible, QAccessibleActionInterface, QAccessibleAnnouncementEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from metricsgui.model import Costs, Matrix, Scenario
from metricsgui.text import advice
from metricsgui.view.pages.classes.heat_map import HeatMap
from metricsgui.view.panel import Figure
from metricsgui.view.widgets.labels import Label, Paragraph
from metricsgui.view.widgets.slider import Slider
from tests.view import tour
from tests.view.driving import CONTROL, LEFT, THEMES, click, press, type_in
from tests.view.text_audit import painted_texts, settle

Role, Text = QAccessible.Role, QAccessible.Text
interface_of = QAccessible.queryAccessibleInterface

# They only hold or separate other things, or are Qt's own furniture.
_NEED_NO_NAME = {
    Role.Client,
    Role.Pane,
    Role.LayeredPane,
    Role.Border,
    Role.Grouping,
    Role.MenuBar,
    Role.ScrollBar,
}
_TABLE_PARTS = {Role.Cell, Role.ColumnHeader, Role.RowHeader}


def walk(node):
    if not node.state().invisible:
        yield node
        for index in range(node.childCount()):
            yield from walk(node.child(index))


def said(node):
    return " ".join(node.text(kind) for kind in (Text.Name, Text.Description, Text.Value)).strip()


def label_of(node):
    return f"{node.role().name} {type(node.object()).__name__} {node.text(Text.Name)!r}"


def faults(top):
    nodes = list(walk(interface_of(top)))
    assert any(node.role() == Role.StaticText for node in nodes)
    for node in nodes:
        role, target = node.role(), node.object()
        focusable = isinstance(target, QWidget) and target.focusPolicy() & Qt.FocusPolicy.TabFocus
        needs_name = (
            focusable and not target.focusProxy()
        ) or role not in _NEED_NO_NAME | _TABLE_PARTS
        if needs_name and not node.text(Text.Name).strip():
            yield f"no name: {label_of(node)}"
        if role == Role.CheckBox and target.group():
            yield f"an exclusive check box: {label_of(node)}"
        if role == Role.PageTab and node.parent().role() != Role.PageTabList:
            yield f"a stray tab: {label_of(node)}"
        if isinstance(target, Slider) and not target.reading:
            yield f"reads its position: {label_of(node)}"
        if isinstance(target, Figure | HeatMap) and not node.text(Text.Description):
            yield f"no description: {label_of(node)}"
        if isinstance(target, QLabel) and target.textFormat() != Qt.TextFormat.PlainText:
            yield f"takes markup: {label_of(node)}"
    for widget in {text.widget for text in painted_texts(top)} - {None}:
        if not any(said(interface_of(each)) for each in _with_owners(widget)):
            yield f"paints text in silence: {type(widget).__name__}"


def _with_owners(widget):
    """A viewport or a figure's canvas is spoken for by its view or its figure."""
    yield widget
    while widget := widget.parentWidget():
        if isinstance(widget, Figure) or interface_of(widget).role() == Role.Table:
            yield widget


@pytest.mark.parametrize("stop", tour.STOPS)
@pytest.mark.parametrize("code", ["en", "es"])
def test_everything_in_view_has_its_name_and_role(window, store, stop, code):
    store.set_language(code)
    found = {fault for _where, top in tour.visit(window, stop) for fault in faults(top)}
    assert sorted(found) == []


def names(top, role):
    return [node.text(Text.Name) for node in walk(interface_of(top)) if node.role() == role]


def test_fixed_words_are_static_text_in_either_language(window, store):
    assert {"Which metric should I use?", "Prevalence known?"} <= {*names(window, Role.StaticText)}
    store.set_language("es")
    assert window.advice.why.text() in names(window, Role.StaticText)
    assert "Prevalencia" in names(window, Role.StaticText)


def test_yes_and_no_are_radio_buttons_under_their_question(window, store):
    question = interface_of(window.advice.questions.known)
    yes, no = question.child(0), question.child(1)
    assert (question.role(), question.text(Text.Name)) == (Role.Grouping, "Prevalence known?")
    assert [(n.role(), n.text(Text.Name), n.state().checked) for n in (yes, no)] == [
        (Role.RadioButton, "Yes", True),
        (Role.RadioButton, "No", False),
    ]
    no.actionInterface().doAction(QAccessibleActionInterface.pressAction())
    assert no.state().checked and not store.scenario.prevalence_known
    no.object().setFocus()
    press(Qt.Key.Key_Up)
    assert yes.state().checked and store.scenario.prevalence_known


def test_tabs_inside_a_page_are_tabs_and_the_tests_are_radio_buttons(window, store):
    store.open(tour.three_models())
    store.arrange(page="compare")
    settle()
    assert names(window.page, Role.PageTab) == [
        "Winner map",
        "Side by side",
        "Together",
        "ROC",
        "PR",
    ]
    assert names(window.page, Role.RadioButton) == ["forest", "boosting", "logistic"]
    assert names(window.page, Role.CheckBox) == []
    click(window.page.tabs.buttons["roc"])
    tabs = interface_of(window.page.tabs)
    assert [tabs.child(index).state().selected for index in range(5)] == [0, 0, 0, 1, 0]


def test_sliders_read_what_they_stand_for(window, store):
    def reading(row):
        node = interface_of(row.slider)
        assert node.role() == Role.Slider
        return re.sub(r"\s", " ", node.text(Text.Value)), node.valueInterface().currentValue()

    store.open(Scenario.of(Matrix(90, 10, 20, 80)))
    type_in(window.prevalence.field, "2")
    assert reading(window.prevalence) == ("2 %", pytest.approx(2))
    window.rates.click()
    assert reading(window.sensitivity) == ("90 %", 90)
    assert reading(window.specificity) == ("80 %", 80)
    store.open(tour.three_models())
    assert reading(window.threshold) == ("0.5", pytest.approx(0.5, abs=0.01))
    slider = interface_of(window.prevalence.slider)
    slider.valueInterface().setCurrentValue(10)
    assert store.scenario.prevalence == pytest.approx(0.1)
    slider.actionInterface().doAction(QAccessibleActionInterface.increaseAction())
    assert 0.1 < store.scenario.prevalence < 0.12


def test_a_table_is_read_by_cell_and_heading(window, store):
    store.open(Scenario.of(Matrix(90, 10, 20, 80)))
    store.arrange(page="metrics")
    settle()
    assert names(window.page, Role.ColumnHeader) == ["Metric", "Value", "FP per FN"]
    assert names(window.page, Role.Cell)[:2] == ["Sensitivity (recall)", "0.900"]


def test_the_recommendation_is_named_with_its_warning(window, store):
    store.open(Scenario.of(Matrix(10, 40, 40, 10)))
    warning = advice.warning(store.analysis)
    assert warning and warning in interface_of(window.advice.recommendation.sheet).text(Text.Name)


@pytest.fixture
def announced(monkeypatch):
    messages = []

    def note(event):
        if isinstance(event, QAccessibleAnnouncementEvent):
            messages.append(event.message())

    monkeypatch.setattr(QAccessible, "updateAccessibility", note)
    return messages


def test_an_error_beside_a_field_is_announced_once(window, store, announced):
    store.answer(costs=Costs(5, 1))
    settle()
    questions = window.advice.questions
    for field, problem in (
        (window.prevalence.field, window.prevalence.problem),
        (questions.costs["fp"], questions.problem),
        (window.matrix_card.matrix.cells["tp"], window.matrix_card.problem),
    ):
        announced.clear()
        type_in(field, "lots")
        assert "lots" in problem.text() and announced.count(problem.text()) == 1
        press(Qt.Key.Key_Escape)


@pytest.mark.parametrize("stop", ["import", "paper"])
def test_a_dialog_announces_its_errors(window, announced, stop):
    for _where, dialog in tour.visit(window, stop):
        if stop == "paper":
            dialog.fields["positives"].setText("many")
        problem = dialog.notes["positives"] if stop == "paper" else dialog.problem
        assert announced[-1] == problem.text() != ""


def test_advice_and_errors_can_be_selected_and_copied(window):
    type_in(window.prevalence.field, "lots")
    settle()
    for paragraph in (window.advice.why, window.prevalence.problem):
        label = paragraph.label
        label.setFocus(Qt.FocusReason.MouseFocusReason)
        QTest.mousePress(label, LEFT, pos=QPoint(0, 4))
        QTest.mouseMove(label, label.rect().bottomRight())
        QTest.mouseRelease(label, LEFT, pos=label.rect().bottomRight())
        press(Qt.Key.Key_C, CONTROL)
        assert QApplication.clipboard().text().split() == paragraph.text().split()


def test_advice_is_read_during_a_drag_and_is_a_label_again_after_it(window):
    slider, why = window.prevalence.slider, window.advice.why
    for stop in (40, 45):
        slider.setSliderDown(True)
        slider.setValue(stop)
        painted = [text.words for text in painted_texts(window) if text.widget is why]
        assert " ".join(painted) == why.text() and why.text() in names(window, Role.StaticText)
        slider.setSliderDown(False)
        assert why.label.text() == why.text()


@pytest.mark.parametrize("kind", [Label, Paragraph])
def test_a_users_text_stays_text_and_is_read_whole(qtbot, kind):
    text = "<b>R&D</b> " + "x" * 200
    words = kind(text)
    qtbot.addWidget(words)
    words.resize(200, 30)
    words.show()
    assert words.label.text().startswith("<b>R&D</b>")
    assert max(map(len, words.label.text().split())) < 40  # elided, or broken over lines
    assert names(words, Role.StaticText) == [text]


@pytest.mark.parametrize("colours", THEMES.values(), ids=THEMES)
def test_labels_follow_the_theme(window, store, colours):
    store.set_theme(colours)
    settle()
    for words, ink in (
        (window.advice.why, colours.ink),
        (window.prevalence.note, colours.muted),
        (window.prevalence.problem, colours.danger),
    ):
        assert words.label.palette().color(words.label.foregroundRole()).name() == ink
