import pytest

from metricsgui.model import Costs
from metricsgui.model.editing.roster import TWO_TESTS
from metricsgui.model.teaching.lab import FAMILIES
from metricsgui.view.plots.sketch import Sketch
from tests.view import text_audit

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
