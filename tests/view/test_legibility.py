import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QColor

from metricsgui.model import Costs, Matrix, Scenario
from metricsgui.model.teaching.examples import EXAMPLES
from tests.view import text_audit
from tests.view.driving import THEMES


def contrast(first, second):
    def luminance(name):
        light = [
            c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4
            for c in QColor(name).getRgbF()
        ]
        return 0.2126 * light[0] + 0.7152 * light[1] + 0.0722 * light[2] + 0.05

    return max(luminance(first) / luminance(second), luminance(second) / luminance(first))


@pytest.mark.parametrize(("name", "least"), [("light", 4.5), ("dark", 4.5), ("projector", 7)])
def test_contrast(name, least):
    t = THEMES[name]
    grounds = t.window, t.card, t.grid, t.accent_wash, t.caution_wash, *t.washes.values()
    pairs = [(ink, ground) for ink in (t.ink, t.muted, t.accent, t.danger) for ground in grounds]
    pairs += [
        (t.inks[o], ground) for o in t.inks for ground in (t.card, t.washes[o], t.accent_wash)
    ]
    pairs += [(ink, t.card) for ink in (*t.series, *t.metrics)]
    assert [pair for pair in pairs if contrast(*pair) < least] == []


@pytest.mark.parametrize("code", ["en", "es"])
@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080), (3840, 2160)])
def test_no_text_is_cut_off_or_overlaps(window, store, code, size):
    window.resize(*size)
    store.set_language(code)
    text_audit.settle()
    bar = window.menuBar()
    last_menu = bar.actionGeometry(bar.actions()[-1])
    assert (
        bar.rect().contains(last_menu)
        and last_menu.right() < window.top_bar.tabs.mapTo(window, QPoint()).x()
    )
    scenarios = [*EXAMPLES.values(), Scenario.of(Matrix(1, 99, 0, 100), costs=Costs(10, 1))]
    for scenario in scenarios if size[0] == 1280 else scenarios[1:2]:
        store.open(scenario)
        assert text_audit.faults(window, scrolls=True) == [], scenario.source.title
    store.open(EXAMPLES["breast"])
    store.arrange(slots=("people", "tree", "by_threshold", "predictive_values"), intervals=True)
    assert text_audit.faults(window, scrolls=True) == []
    store.arrange(page="path")
    assert text_audit.faults(window, scrolls=True) == []


def test_plots_keep_nothing_of_an_earlier_size_or_language(window, store):
    def picture():
        text_audit.settle()
        plot = window.page.slots[1].figure
        return plot.grab(plot.rect().adjusted(0, plot.height() - 36, 0, 0)).toImage()

    before = picture()
    window.resize(1024, 700)
    store.set_language("es")
    picture()
    store.arrange(page="path")
    window.resize(1280, 720)
    store.set_language("en")
    store.arrange(page="explore")
    assert picture() == before


def test_counts_up_to_a_million_million_show_whole(window, store):
    store.open(Scenario.of(Matrix(10**12, 888_888_888_888, 10**11, 10**12)))
    assert window.matrix_card.matrix.cells["tp"].text() == "1,000,000,000,000"
    assert text_audit.faults(window, scrolls=True) == []
