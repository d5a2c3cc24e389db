"""A 1366 × 768 laptop at 150 % has 910 × 512, and its windows a little less."""

import numpy as np
import pytest
from PySide6.QtCore import QSize
from PySide6.QtTest import QTest

from metricsgui.model import Costs, Matrix, Scenario
from metricsgui.model.editing import holdout
from metricsgui.model.editing.roster import TWO_TESTS
from metricsgui.model.evidence.subset import Subset
from metricsgui.model.layout import Layout
from metricsgui.view.state import matrix_style
from metricsgui.view.style import painting
from metricsgui.view.widgets.room import scroll_area_of
from tests.view import tour
from tests.view.driving import click, scroll, type_in
from tests.view.text_audit import (
    faults,
    faults_when_scrolled,
    painted_texts,
    settle,
    tables_cut_short,
)

SCREEN, UNDER_ITS_BARS = QSize(910, 512), QSize(910, 440)


@pytest.mark.parametrize(
    "stop", [s for s in tour.STOPS if s not in ("lab", "preferences", "manual")]
)
@pytest.mark.parametrize(("code", "size"), [("en", SCREEN), ("es", SCREEN), ("es", UNDER_ITS_BARS)])
def test_nothing_is_cut_off_or_covered(window, store, stop, code, size):
    window.resize(size)
    store.set_language(code)
    for where, shown in tour.visit(window, stop):
        assert shown.size().boundedTo(size) == shown.size(), where
        assert faults_when_scrolled(shown) == [], where


@pytest.mark.parametrize("page", ["classes", "compare", "decide", "metrics"])
def test_intervals_push_no_column_out_of_sight(window, store, page):
    window.resize(SCREEN)
    store.set_language("es")
    store.arrange(intervals=True)
    for where, shown in tour.visit(window, page):
        assert (faults(shown, scrolls=True), tables_cut_short(shown)) == ([], set()), where


@pytest.fixture
def projector(window, store):
    store.set_language("es")
    window.project()
    window.projector.showNormal()
    window.projector.resize(1024, 768)
    return window.projector


@pytest.mark.parametrize("page", ["groups", "decide", "lessons"])
def test_nothing_is_cut_off_on_a_small_projector(window, projector, page):
    for where, _window in tour.visit(window, page):
        assert faults(projector, scrolls=True) == [], where


@pytest.mark.parametrize("page", ["compare", "decide", "lessons", "path"])
@pytest.mark.parametrize("size", [SCREEN, UNDER_ITS_BARS, None])
def test_wider_type_cuts_nothing_off(wider_type, window, store, request, page, size):
    store.set_language("es")
    shown = window if size else request.getfixturevalue("projector")
    window.resize(size or SCREEN)
    for where, _window in tour.visit(window, page):
        assert faults(shown, scrolls=True) == [], where


def test_the_key_to_a_lit_formula_fits_beside_the_link_to_the_rows(window, store):
    window.resize(SCREEN)
    store.set_language("es")
    store.open(tour.three_models())
    settle()
    QTest.mouseMove(window.matrix_card.matrix.rates["ppv"])
    assert faults(window, scrolls=True) == []
    assert window.matrix_card.source.text().startswith("Color")


def test_a_long_name_of_the_judged_cases_hides_no_rate_of_the_grey_zone(window, store):
    scenario, early = tour.three_models(), np.arange(400) < 250
    rows = scenario.test.rows
    parts = (
        Subset("derivation", rows.where(early)),
        Subset("cohort = validation", rows.where(~early)),
    )
    window.resize(SCREEN)
    store.set_language("es")
    store.open(holdout.split(scenario, *parts), Layout("decide", decide="cut_offs"))
    store.arrange(cut_offs="grey_zone")
    assert faults(window, scrolls=True) == []
    assert sum("cohort = validation»:" in text.words for text in painted_texts(window)) == 2


def test_a_long_class_name_fits_the_clinical_layout(store, projector):
    matrix_style.choose(store, "clinical")
    store.answer(positive="Infectado", negative="No infectado")
    assert faults(projector) == []


@pytest.mark.parametrize("code", ["en", "es"])
def test_long_advice_scrolls_in_a_short_column(window, store, code):
    window.resize(UNDER_ITS_BARS)
    store.set_language(code)
    store.open(Scenario.of(Matrix(1, 99, 30, 70), costs=Costs(10, 1)))
    settle()
    click(window.columns.right)
    type_in(window.advice.questions.costs["fn"], "dear")
    assert window.advice.warnings.isVisible() and window.advice.questions.problem.isVisible()
    assert faults_when_scrolled(window) == []
    assert scroll_area_of(window.advice.why).verticalScrollBar().maximum() > 0


@pytest.mark.parametrize("code", ["en", "es"])
@pytest.mark.parametrize("width", [720, 910, 1280])
def test_the_paths_words_stay_in_their_boxes(window, store, monkeypatch, code, width):
    spare = []

    def note(_painter, box, words, face, *_look):
        lines = painting.wrapped(words, face, box.width())
        spare.append(box.height() - len(lines) * painting.line_height(face))

    window.resize(width, 440)
    store.arrange(page="path")
    store.set_language(code)
    settle()
    monkeypatch.setattr(painting, "paragraph", note)
    window.page.figure.grab()
    assert min(spare) >= 0


def test_a_short_window_hides_no_controls(window, store):
    window.resize(910, 400)
    store.open(TWO_TESTS)
    store.arrange(page="compare")
    settle()
    window.page.tabs.buttons["verdict"].click()
    assert window.page.roster.isVisible() and window.page.verdict.isVisible()
    store.open(tour.four_classes())
    store.arrange(page="classes")
    settle()
    assert window.page.add.isVisible() and window.page.results.tabs.isVisible()


def test_the_wheel_moves_a_slider_only_where_it_has_nothing_to_scroll(window, store):
    before = store.scenario
    window.resize(SCREEN)
    settle()
    scroll(window.prevalence.slider, -1)
    assert store.scenario is before
    window.resize(1280, 800)
    settle()
    scroll(window.prevalence.slider, -1)
    assert store.analysis.prevalence < 0.45
