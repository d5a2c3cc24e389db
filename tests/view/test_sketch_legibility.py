import pytest

from metricsgui.model import Costs
from metricsgui.model.editing.roster import TWO_TESTS
from metricsgui.model.teaching.examples import EXAMPLES
from metricsgui.model.teaching.lab import FAMILIES
from metricsgui.view.plots.sketch import Sketch
from tests.view import text_audit
from tests.view.driving import click

LAB = [
    *(("families", metric_ids) for metric_ids in FAMILIES.values()),
    ("heat_map", ()),
    ("heat_map", ("n_mcc", "n_markedness")),
    ("scatter", ()),
    ("one_cell", ()),
]


@pytest.fixture(autouse=True)
def backdrops_painted_afresh(monkeypatch):
    """The audit cannot read a kept picture."""
    monkeypatch.setattr(Sketch, "_paste_backdrop", lambda self, *where: self.draw_backdrop(*where))


@pytest.fixture(params=[None, (1024, 768), (1920, 1080)], ids=["desk", "small", "large"])
def screen(request, window):
    """The desktop window, or the projector at that size."""
    if request.param is None:
        yield window
        return
    window.project()
    window.projector.showNormal()
    window.projector.setFixedSize(*request.param)
    yield window.projector
    window.projector.close()


@pytest.mark.parametrize("code", ["en", "es"])
def test_no_text_of_compare_or_the_lab_is_cut_off_or_overlaps(screen, store, code, qtbot):
    store.set_language(code)
    faults = []

    def audit(**layout):
        store.arrange(**layout)
        text_audit.settle()
        qtbot.waitUntil(lambda: not store.jobs.running, timeout=30_000)
        faults.extend((layout, fault) for fault in text_audit.faults(screen, scrolls=True))

    audit(page="compare")
    store.open(TWO_TESTS)
    store.answer(costs=Costs(5, 1))
    audit(page="compare")
    for view, metric_ids in LAB:
        audit(page="lab", lab=view, lab_metrics=metric_ids)
    assert faults == []


def faults_in(part):
    return text_audit.faults(part, smallest=9)


@pytest.mark.parametrize("code", ["en", "es"])
@pytest.mark.parametrize("advice", [False, True], ids=["advice folded", "advice open"])
def test_the_lab_fits_a_small_window(window, store, code, advice, qtbot):
    store.set_language(code)
    window.resize(910, 512)
    text_audit.settle()
    if advice:
        click(window.columns.right)
        click(window.columns.left)
    faults = []
    for view, metric_ids in LAB:
        store.arrange(page="lab", lab=view, lab_metrics=metric_ids)
        text_audit.settle()
        qtbot.waitUntil(lambda: not store.jobs.running, timeout=30_000)
        faults += [(view, fault) for fault in faults_in(window.page)]
        assert window.page.figure.picture_box().height() > 180
    assert faults == []
    assert window.size().toTuple() == (910, 512)


@pytest.mark.parametrize("code", ["en", "es"])
@pytest.mark.parametrize("intervals", [False, True])
def test_the_matrix_and_the_tree_fit_a_small_window(window, store, code, intervals):
    store.set_language(code)
    window.resize(910, 512)
    for scenario in EXAMPLES.values():
        store.open(scenario)
        store.arrange(
            page="explore", slots=("tree", "people", "roc", "scores"), intervals=intervals
        )
        text_audit.settle()
        for part in (window.matrix_card, window.page.slots[0].figure):
            assert faults_in(part) == [], scenario.source.title
