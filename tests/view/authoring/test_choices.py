"""What a teacher chooses on a page reaches the class, or the editor says that it cannot."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QWidget

from metricsgui.io.lessons.capture import capture
from metricsgui.io.lessons.draft import Draft, DraftStep
from metricsgui.io.lessons.reader import parse
from metricsgui.io.lessons.settings import PAGES_ON_STAGE
from metricsgui.io.lessons.writer import write
from metricsgui.model import Scenario, Scores, analyse
from metricsgui.model.editing.classes import scenario_of
from metricsgui.model.evidence.multiclass import Multiclass
from metricsgui.model.layout import Layout
from metricsgui.model.teaching.lab import FACTORS
from metricsgui.text.language import explain
from metricsgui.view.lessons.editor import editing
from metricsgui.view.pages.decide.cut_offs.tab import CutOffsTab
from metricsgui.view.widgets.choice import Choice
from metricsgui.view.widgets.question import Role
from metricsgui.view.widgets.segments import OneOfSeveral, Tabs
from metricsgui.view.widgets.slider import Slider
from tests.view.driving import click
from tests.view.tour import wait_for_work

SCORES = Scenario.of(Scores(np.arange(40) % 3 == 0, np.arange(40.0)), 10)
CLASSES = scenario_of(Multiclass(("a", "b", "c"), np.array([[8, 1, 2], [1, 9, 3], [2, 2, 7]])))


def untried(page, tried):
    """The innermost first, so that a tab is left only when it has nothing more."""

    def is_choice(widget):
        if isinstance(widget, QAbstractButton):
            return widget.isCheckable() and not (
                isinstance(widget, OneOfSeveral) and widget.isChecked()
            )
        return isinstance(widget, Slider) or (isinstance(widget, Choice) and widget.count() > 1)

    found = [w for w in page.findChildren(QWidget) if w.isVisible() and w.isEnabled()]
    found = [w for w in found if is_choice(w) and w not in tried]
    return min(found, key=lambda w: (isinstance(w.parent(), Tabs), -depth(w)), default=None)


def depth(widget):
    return 1 + depth(widget.parent()) if widget else 0


def change(widget):
    if isinstance(widget, QAbstractButton):
        click(widget)
    elif isinstance(widget, Choice):
        QTest.keyClick(widget, Qt.Key.Key_Up if widget.currentIndex() else Qt.Key.Key_Down)
    else:
        QTest.keyClick(widget, Qt.Key.Key_Left if widget.value() else Qt.Key.Key_Right)


@pytest.mark.parametrize("page", PAGES_ON_STAGE)
def test_no_choice_is_known_to_its_widget_alone(window, page):
    store, tried, lost = window.store, [], []
    window.resize(1500, 950)
    store.open(CLASSES if page == "classes" else SCORES)
    window.turn_to(page)
    wait_for_work(store)
    while widget := untried(window.page, tried):
        tried.append(widget)
        before = store.scenario, store.layout
        change(widget)
        wait_for_work(store)
        if (store.scenario, store.layout) == before:
            lost.append((widget.accessibleName(), widget.parent().accessibleName()))
    assert not lost


def taught(layout):
    state, losses = capture(analyse(SCORES), layout)
    lesson = parse(write(Draft(steps=(DraftStep(before=state, after=state),))))
    return lesson.steps[0].before.layout, losses


@pytest.mark.parametrize(
    "choice",
    [{"lab_cell": "fp"}, {"class_scale": "by_row"}, {"post_test": "nomogram"}]
    + [{"lab_factor": factor} for factor in FACTORS[::3]],
)
def test_the_class_sees_the_choice(choice):
    layout, losses = taught(Layout(**choice))
    assert {name: getattr(layout, name) for name in choice} == choice
    assert not losses


@pytest.mark.parametrize(
    ("choice", "place", "name"),
    [
        ({"lab_floor": 0.8}, {"page": "lab"}, "Lab"),
        ({"cut_off_columns": "counts"}, {"page": "decide", "decide": "cut_offs"}, "columns"),
        ({"cut_offs": "bands"}, {"page": "decide", "decide": "cut_offs"}, "Cut-offs"),
        ({"second_test": "again"}, {"page": "decide", "decide": "post_test"}, "second test"),
    ],
)
def test_a_choice_that_is_left_out_is_named_where_it_shows(choice, place, name):
    (loss,) = taught(Layout(**choice, **place))[1]
    assert name in explain(loss)
    assert not taught(Layout(**choice))[1]
    assert not taught(Layout(**choice, page="decide", decide="threshold"))[1]


def test_what_the_class_would_not_miss_is_no_loss():
    assert not taught(Layout(page="decide", decide="cut_offs", cut_offs="table"))[1]
    assert not capture(analyse(replace(SCORES, by="sex")), Layout()).losses


def test_agreeing_to_one_loss_does_not_hide_another(window, monkeypatch):
    asked = []
    monkeypatch.setattr(editing, "ask", lambda _w, text, _a: asked.append(text) or Role.AcceptRole)
    window.store.open(replace(SCORES, interval_method="exact"))
    lesson = editing.Editing(window, window.store)
    lesson.add_step()
    window.turn_to("decide")
    click(window.page.tabs.buttons["cut_offs"])
    click(window.page.findChild(CutOffsTab).views.buttons["bands"])
    lesson.add_step()
    lesson.add_step()
    first, second = asked
    assert "intervals" in first
    assert "Cut-offs" in second


def test_a_step_made_on_groups_says_that_it_opens_on_explore():
    layout, (loss,) = taught(Layout(page="groups"))
    assert layout.page == "explore"
    assert "cannot show this page" in explain(loss)
