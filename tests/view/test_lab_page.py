import pytest
from PySide6.QtCore import QPoint, Qt

from metricsgui.model import Costs, Matrix, Scenario, Scores
from metricsgui.model.layout import LAB_VIEWS
from metricsgui.model.teaching import lab
from metricsgui.view.export.sheet import Sheet
from metricsgui.view.style import theme
from tests.view.text_audit import settle

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def show(window, qtbot):
    def shown(view, *metric_ids):
        window.store.arrange(page="lab", lab=view, lab_metrics=metric_ids)
        settle()
        qtbot.waitUntil(lambda: not window.store.jobs.running, timeout=30_000)
        window.page.grab()
        settle()  # a figure is described after it is painted
        return window.page.figure

    return shown


def point(frame, x, y):
    return QPoint(round(frame.px(x)), round(frame.py(y)))


def test_a_click_loads_a_panels_test_unless_it_is_hidden(show, store, qtbot):
    figure = show("families", "ppv")
    panels = figure.panels(figure.picture_box())
    qtbot.mouseClick(figure, LEFT, pos=point(panels[0.8, 0.6], 0.5, 0.5))
    assert store.scenario.test.what_if == (0.8, 0.6)
    assert store.analysis.observed == Matrix(40, 5, 4, 51)
    qtbot.mouseClick(figure.hide_useless, LEFT)
    qtbot.mouseClick(figure, LEFT, pos=point(panels[0.4, 0.6], 0.5, 0.5))
    assert store.scenario.test.what_if == (0.8, 0.6)


def test_the_rare_family_zooms_to_high_specificity(show, qtbot):
    figure = show("families", "f1")
    assert max(figure.panels(figure.picture_box())) == (0.95, 0.99999)
    qtbot.mouseClick(figure.close_up, LEFT)
    assert max(figure.panels(figure.picture_box())) == (0.95, 0.95)


def test_the_heat_map_shows_the_lopsided_metric_and_follows_a_drag(show, store, qtbot):
    figure, before = show("heat_map"), store.scenario
    assert "rewards specificity more" in figure.finding()
    frame = figure.plot(figure.picture_box())
    qtbot.mousePress(figure, LEFT, pos=point(frame, 0.5, 0.5))
    qtbot.mouseMove(figure, point(frame, 0.9, 0.6))
    qtbot.mouseRelease(figure, LEFT, pos=point(frame, 0.9, 0.6))
    assert store.scenario.test.what_if == (0.6, 0.9)
    store.undo()
    assert store.scenario == before
    assert "alike" in show("heat_map", "balanced_accuracy").finding()


def test_the_heat_maps_colours_run_the_way_of_its_axes(show):
    figure = show("heat_map", "sensitivity", "specificity")
    frame, picture = figure.plot(figure.picture_box()), figure.grab().toImage()
    above, below = (picture.pixelColor(point(frame, *at)) for at in ((0.2, 0.6), (0.6, 0.2)))
    assert above.blue() > above.red()
    assert below.blue() < below.red()


def test_choices_go_to_the_layout_and_each_view_keeps_its_own(show, window, store, qtbot):
    figure = show("heat_map", "f1")
    qtbot.keyClick(figure.second, Qt.Key.Key_Down)
    assert store.layout.lab_metrics == ("f1", "sensitivity")
    qtbot.mouseClick(window.page.tabs.buttons["one_cell"], LEFT)
    assert (store.layout.lab, store.layout.lab_metrics) == ("one_cell", ())
    qtbot.mouseClick(window.page.tabs.buttons["heat_map"], LEFT)
    assert store.layout.lab_metrics == ("f1", "sensitivity")


def test_a_narrow_page_lists_its_views(show, window, store, qtbot):
    show("families")
    assert window.page.tabs.isVisible() and not window.page.tab_list.isVisible()
    window.page.setFixedWidth(300)
    assert window.page.tab_list.isVisible() and not window.page.tabs.isVisible()
    qtbot.keyClick(window.page.tab_list, Qt.Key.Key_Down)
    assert store.layout.lab == "heat_map"


def test_the_scatter_gives_the_probability_at_the_floor_clicked(show, qtbot):
    figure = show("scatter")
    assert "nMCC exceeds nMarkedness in 75.1" in figure.finding()
    qtbot.mouseClick(figure, LEFT, pos=point(figure.chances(figure.picture_box()), 0.9, 0.3))
    assert "in 79.8" in figure.finding()


def test_true_negatives_leave_the_rare_family_still(show, store, qtbot):
    figure, before = show("one_cell"), store.scenario
    assert "from 51 to 510" in figure.finding()
    assert "Blind to TN: F1, Jaccard, Fowlkes–Mallows," in figure.finding()
    qtbot.mouseClick(figure.cell.buttons["fp"], LEFT)
    qtbot.keyClick(figure.slider, Qt.Key.Key_End)
    assert "from 4 to 400" in figure.finding()
    assert store.scenario == before


@pytest.mark.parametrize("costs", [None, Costs(5, 1)])
def test_the_heat_map_draws_every_metric(show, store, costs):
    store.answer(costs=costs)
    for metric_id in lab.USABLE:
        undefined = metric_id in ("expected_cost", "net_benefit") and not costs
        assert ("undefined" in show("heat_map", metric_id).finding()) == undefined


@pytest.mark.parametrize("pair", [("dor", "lr_negative"), ("expected_cost", "bias")])
def test_the_scatter_takes_unbounded_and_undefined_metrics(show, pair):
    assert ("correlation" in show("scatter", *pair).finding()) == (pair[0] == "dor")


@pytest.mark.parametrize("view", LAB_VIEWS)
def test_every_view_copes_with_odd_evidence_and_can_be_exported(show, window, store, view):
    store.set_language("es")
    store.set_theme(theme.DARK)
    for scenario in (
        Scenario.of(Matrix(3, 0, 0, 0)),
        Scenario.of(Matrix(0, 5, 0, 5), prevalence=0),
        Scenario.of(Scores([0, 1, 1], [0.2, 0.1, 0.9]), prevalence=1),
    ):
        store.open(scenario)
        figure = show(view)
        assert figure.accessibleDescription().endswith(figure.finding())
    assert b"</svg>" in Sheet.of(figure, "lab").svg()
    assert (window.width(), window.height()) == (1280, 720)
