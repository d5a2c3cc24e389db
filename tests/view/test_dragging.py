"""A drag leaves out whatever stands still, and must show the same as if it had left out nothing."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest

from metricsgui.model import Priority
from metricsgui.model.editing import roster
from metricsgui.model.layout import Layout
from metricsgui.model.teaching.examples import EXAMPLES
from tests.view.text_audit import settle
from tests.view.tour import four_classes, three_models, validated, wait_for_work

CASES = {
    "typed": (lambda: EXAMPLES["covid"], Layout(intervals=True)),
    "ruling out": (lambda: EXAMPLES["covid"].answering(priority=Priority.CATCH_ALL), Layout()),
    "scores": (lambda: replace(three_models(), costs=None), Layout(intervals=True)),
    "risks": (lambda: three_models().answering(as_risk=True), Layout(intervals=True)),
    "validated": (validated, Layout("decide")),
    "two tests": (lambda: roster.TWO_TESTS, Layout("compare")),
    "classes": (four_classes, Layout("classes")),
    "all metrics": (three_models, Layout("metrics")),
}


def is_due_soon(timer):
    return timer.isActive() and timer.interval() <= 100


def on_screen(window):
    """Once the verdicts and the bands, which wait for the slider to rest, have caught up."""
    wait_for_work(window.store)
    while window.store.jobs.running or any(map(is_due_soon, window.findChildren(QTimer))):
        QTest.qWait(5)
        wait_for_work(window.store)
    settle()  # the last timer may have fired just now, and left its change unpainted
    image = window.screen().grabWindow(window.winId()).toImage()
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4)


def differing(first, second):
    """The corners of the box that holds every difference."""
    places = np.argwhere((first != second).any(axis=2))[:, ::-1]
    return (places.min(axis=0).tolist(), places.max(axis=0).tolist()) if len(places) else None


@pytest.mark.parametrize("row", ["prevalence", "threshold"])
@pytest.mark.parametrize("case", CASES)
def test_each_step_shows_what_a_whole_refresh_would(window, request, case, row):
    scenario, layout = CASES[case]
    store, slider = window.store, getattr(window, row).slider
    store.open(scenario(), layout)
    before, middle = on_screen(window), slider.height() // 2
    start = QPoint(round(slider.x_of(slider.value())), middle)
    QTest.mousePress(slider, Qt.MouseButton.LeftButton, pos=start)
    request.addfinalizer(lambda: QTest.mouseRelease(slider, Qt.MouseButton.LeftButton))
    for share in (0.4, 0.15, 0.55, 0.8):
        QTest.mouseMove(slider, QPoint(round(share * slider.width()), middle))
        stepped = on_screen(window)
        store.changed.emit()
        window.update()
        assert differing(on_screen(window), stepped) is None
        assert differing(before, stepped)
