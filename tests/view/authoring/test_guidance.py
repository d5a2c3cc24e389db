"""What a newcomer is given: three ways in, every term's meaning, and the right page for F1."""

import inspect
import re

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QTableView, QToolTip

from metricsgui.model import METRICS
from metricsgui.model.layout import DECIDE_TABS, PAGES
from metricsgui.model.teaching.examples import EXAMPLES
from metricsgui.paths import DOCS
from metricsgui.text import metrics
from metricsgui.text.language import LANGUAGES, say, speaking
from metricsgui.text.teaching.glossary import explanation
from metricsgui.view.pages.explore.slot import Slot
from metricsgui.view.panels.matrix_cells import Cell
from metricsgui.view.panels.metric_button import MetricButton
from metricsgui.view.panels.questions import Questions
from metricsgui.view.plots import FIGURES
from metricsgui.view.shell import help as manual
from metricsgui.view.shell import help_pages
from metricsgui.view.shell.welcome import Welcome
from metricsgui.view.state import preferences
from metricsgui.view.widgets.choice import Choice
from metricsgui.view.widgets.labels import Label
from metricsgui.view.widgets.slider import Slider
from tests.test_docs import leads_somewhere
from tests.view import tour
from tests.view.driving import click, press
from tests.view.text_audit import settle

# Titles of columns that are plain words, or the tour's own names for its tests and classes.
PLAIN = re.compile(
    r"|[A-C]: .*|Choosing: .*|Judged: .*|cat|dog|fox|owl|hospital|As stated|At most|Average|Cases"
    r"|Both positive|Only [AB]|Neither|Class|Ideal|Meaning|Metric|Negative|Positive|Note"
    r"|Probability|Reading|Test|Value"
)


def pointed_at(widget, place=None):
    place = place or widget.rect().center()
    widget = widget.childAt(place) or widget if isinstance(widget, Label) else widget
    QToolTip.showText(QPoint(), "nothing")
    QApplication.sendEvent(
        widget, QHelpEvent(QEvent.Type.ToolTip, place, widget.mapToGlobal(place))
    )
    return QToolTip.text().removeprefix("nothing")


@pytest.mark.parametrize("way", range(4))
def test_the_ways_in_are_offered_until_one_is_taken_or_dismissed(window, monkeypatch, way):
    asked = []
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (asked.append(1), ""))
    assert preferences.is_new()
    window.welcome()
    settle()
    offer, store = window.findChild(Welcome), window.store
    assert store.scenario is EXAMPLES["covid"] and not QApplication.activeModalWidget()
    click([*offer.ways, offer.dismiss][way])
    taken = [store.layout.page == "lessons", store.scenario is not EXAMPLES["covid"], bool(asked)]
    assert taken == [way == index for index in range(3)]
    store.arrange(page="explore")
    assert offer.isHidden() and not preferences.is_new()


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_metric_outcome_and_plot_is_in_the_glossary(code):
    with speaking(code):
        for metric in METRICS:
            for name in (metrics.name(metric), metrics.short_name(metric)):
                assert explanation(name).startswith(metrics.name(metric))
        titles = [*metrics.OUTCOME_NAMES.values(), *(title for title, *_ in FIGURES.values())]
        assert [title for title in titles if not explanation(say(title))] == []
        assert explanation("print lr ci") == ""


@pytest.mark.parametrize("page", ["explore", "classes", "compare", "groups", "decide", "metrics"])
def test_no_control_is_without_an_explanation(window, page):
    window.resize(1500, 940)
    bare, seen = set(), set()
    for _where, top in tour.visit(window, page):
        controls = [w for kind in (Cell, MetricButton) for w in top.findChildren(kind)]
        controls += [slot.title for slot in top.findChildren(Slot)]
        controls += window._sliders.findChildren(Slider)
        for kind in (Label, Choice):
            asked = top.findChild(Questions).findChildren(kind)
            controls += [w for w in asked if kind is Choice or not w.text().endswith(".")]
        for control in filter(lambda w: w.isVisible() and w not in seen, controls):
            seen.add(control)
            if len(pointed_at(control)) < 50:
                bare.add(control.accessibleName() or control.text())
        for table in top.findChildren(QTableView):
            header = table.horizontalHeader()
            for column in range(header.count() if header.isVisible() else 0):
                title = table.model().headerData(column, Qt.Orientation.Horizontal)
                place = QPoint(header.sectionViewportPosition(column) + 3, 3)
                if header.rect().contains(place) and not table.isColumnHidden(column):
                    told = PLAIN.fullmatch(title) or pointed_at(header.viewport(), place)
                    bare |= set() if told else {title}
    assert bare == set() and seen


def test_the_keyboards_focus_explains_too(window, qtbot):
    cells = window.matrix_card.matrix.cells
    click(cells["tp"])
    cells["tp"].setFocus()
    qtbot.keyClick(window.windowHandle(), Qt.Key.Key_Tab)
    qtbot.waitUntil(lambda: "type II error" in QToolTip.text())
    assert cells["fn"].hasFocus()


def f1(top):
    press(Qt.Key.Key_F1)
    settle()
    (dialog,) = (each for each in top.findChildren(manual.HelpDialog) if each.isVisible())
    browser = dialog.browser
    found = browser.source().fileName(), browser.cursorForPosition(QPoint(30, 12)).block().text()
    dialog.close()
    top.activateWindow()
    settle()
    return found


def test_f1_opens_on_what_is_in_view(window):
    window.store.open(tour.three_models())
    window.store.arrange(page="decide", decide="calibration")
    assert f1(window) == ("decide.md", "Calibration")
    window.store.set_language("es")
    window.turn_to("lessons")
    assert f1(window)[0] == "ensenar.md"
    window.editor.begin()
    assert f1(window) == ("ensenar.md", "El editor")
    dialog = tour.DIALOGS["plan"](window)
    dialog.open()
    dialog.activateWindow()
    settle()
    assert f1(dialog) == ("intervals.md", "The size of a study")


def test_every_page_that_f1_names_exists_with_its_heading():
    assert set(help_pages._OF_PAGES) == set(PAGES) and set(help_pages._OF_DECIDE_TABS) == set(
        DECIDE_TABS
    )
    links = re.findall(r'"([\w-]+\.md[^"]*)"', inspect.getsource(help_pages))
    assert len(links) > 20 and [link for link in links if not leads_somewhere(DOCS, link)] == []


def test_the_contents_lead_to_every_page_of_the_manual():
    linked = set(re.findall(r"\]\(([\w-]+\.md)", (DOCS / "README.md").read_text("utf-8")))
    for_developers = {"README.md", "architecture.md", "benchmarks.md"}
    assert {page.name for page in DOCS.glob("*.md")} - linked <= for_developers
