"""A simulated rare event, mostly a matter of age, from three splits to a threshold."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from scipy.special import expit

from metricsgui import InputError, evaluate
from metricsgui.io import document
from metricsgui.io.reports.report import Report
from metricsgui.model import analyse
from metricsgui.model.base.limits import Estimate, Interval, Method
from metricsgui.model.base.values import Value
from metricsgui.model.errors.weak_spots import search
from metricsgui.text.studies import holdout
from metricsgui.text.studies.decide import why_no_calibration
from metricsgui.view.files.importing.preview import _shortened
from metricsgui.view.files.importing.split_dialog import SplitDialog
from metricsgui.view.pages.decide.benefit import BenefitTab
from metricsgui.view.pages.decide.cut_offs.listing import TableOfCutOffs
from metricsgui.view.pages.decide.cut_offs.tab import CutOffsTab
from metricsgui.view.pages.decide.page import DecidePage
from metricsgui.view.pages.decide.threshold import ThresholdTab
from metricsgui.view.pages.groups.forest import Line, _to_show
from metricsgui.view.panels.sliders import ThresholdRow
from tests.view.driving import click

RANDOM, ROWS = np.random.default_rng(2), 4500
AGE = RANDOM.uniform(0, 85, ROWS).round()
RISK = expit(0.075 * AGE - 7 + RANDOM.normal(0, 0.5, ROWS))
TABLE = {
    "y": (RANDOM.random(ROWS) < RISK) * 1,
    "p": RISK,
    "age": AGE,
    "band": np.digitize(RISK, [0.01, 0.05, 0.2]),
    "sex": np.array(["F", "M"] * (ROWS // 2 - 1) + ["F", "other"]),
    "split": np.resize(["train", "val", "test"], ROWS),
}
ROLES = {"truth": "y", "score": "p"}
COSTS = {"cost_fn": 20, "cost_fp": 1, "threshold": "cost"}


def judged(table=TABLE, **options):
    return evaluate(table, **ROLES, where="split!=train", choose_on="split=val", **options)


def shown(kind, store, qtbot, result):
    store.open(result.analysis.scenario)
    qtbot.addWidget(widget := kind(store))
    widget.show()
    return widget


@pytest.mark.parametrize("method", [None, "isotonic"])
def test_the_strongest_input_is_searched_for_weak_spots_and_a_risk_band_is_not(method):
    found = search(judged(**COSTS, recalibrate=method).analysis.test)
    assert [part.column for part in found.spots[0].parts] == ["age"]
    assert method or "band" in found.skipped


def test_a_cut_off_picked_among_the_judged_cases_is_said_to_be(store, qtbot):
    listing = shown(TableOfCutOffs, store, qtbot, judged(**COSTS))
    assert "“split = test”" in listing.note.text()
    assert store.analysis.threshold in listing._cuts
    place = listing.table.visualRect(listing.table.model().index(2, 0)).center()
    qtbot.mouseClick(listing.table.viewport(), Qt.MouseButton.LeftButton, pos=place)
    assert "no longer an independent check" in holdout.reading(store.analysis)


def first_page(scenario):
    summary = next(each for each in Report(analyse(scenario)).sections() if each.id == "summary")
    return " ".join(block for block in summary.blocks if isinstance(block, str))


def two_models(**options):
    table = {**TABLE, "q": expit(0.075 * AGE - 7)}
    split = {"where": "split!=train", "choose_on": "split=val"}
    return evaluate(table, truth="y", score=["p", "q"], **split, **options)


@pytest.mark.parametrize("active", [0, 1])
def test_a_threshold_moved_by_hand_is_not_passed_off_as_validated(store, qtbot, active):
    row = shown(ThresholdRow, store, qtbot, two_models(**COSTS))
    assert "Thresholds are chosen on “split = val”" in first_page(store.scenario)
    qtbot.keyClick(row.slider, Qt.Key.Key_PageUp)
    qtbot.waitUntil(lambda: "by hand" in row.note.text())
    said = first_page(replace(store.scenario, active=active))
    assert "Thresholds are chosen on" not in said
    assert "for “p” the threshold was moved by hand, so “split = test”" in said
    assert ("(by hand, on split = test)" in said) == (active == 0)


@pytest.mark.parametrize(
    ("options", "moved"),
    [
        ({"threshold": "flagged<=10%"}, "For “p”, that threshold is"),  # q's lands where it was
        ({"threshold": "recall>=0.8"}, "Those thresholds are"),
        (COSTS, ""),
    ],
)
def test_a_verdicts_own_thresholds_are_not_taken_for_those_to_ship(options, moved):
    said = first_page(two_models(**options).analysis.scenario)
    assert ("for “p” (threshold " in said) == bool(moved)
    assert (f"{moved} for this comparison only." in said) == bool(moved)


def test_a_threshold_that_the_verdict_left_in_force_is_not_disowned(store, qtbot):
    result = evaluate(TABLE["y"], {"p": RISK, "q": RISK**0.5}, cost_fn=20, cost_fp=1)
    click(shown(ThresholdTab, store, qtbot, result).use)
    said = first_page(store.scenario)
    assert "For “q”, that threshold is for this comparison only." in said
    assert "Those thresholds" not in said


def test_the_differences_name_the_thresholds_that_they_are_at(tmp_path):
    path = two_models(threshold=0.3).save(tmp_path / "report.txt", "text")
    said = " ".join(path.read_text("utf-8").split())
    assert "thresholds in force: “p” ≥ 0.3; “q” ≥ 0.3." in said


def test_the_cost_plot_says_whose_cost_it_draws(store, qtbot):
    result = judged(**COSTS)
    wrong = (result.threshold <= RISK) != TABLE["y"]
    cost = (wrong * np.where(TABLE["y"], 20, 1))[TABLE["split"] == "val"].mean()
    assert (
        f"where it costs {cost:.3f}." in shown(BenefitTab, store, qtbot, result).cost_reading.text()
    )


def test_a_group_of_one_takes_neither_the_verdict_nor_the_axis():
    said = " ".join(repr(judged(**COSTS, by="sex")).split())
    assert "“M”" in said and "“F”" in said and "“other”" not in said
    ends = (0.4, 0.3, 0.5), (0.5, 0.3, 0.6), (0.0, 0.0, 13.0)
    lines = [Line("", Estimate(Value(x), Interval(*span, Method.WILSON))) for x, *span in ends]
    assert (np.nanmin(_to_show(lines)), np.nanmax(_to_show(lines))) == (0, 0.6)


def test_a_budget_that_ties_leave_unspent_says_so_and_is_not_at_fault():
    coarse = TABLE | {"p": np.where(RISK > 0.4, 0.5, np.minimum(RISK, 0.05))}
    said = " ".join(repr(judged(coarse, threshold="flagged<=10%")).split())
    tied = (coarse["p"][TABLE["split"] == "val"] == 0.05).sum()
    assert f"The next {tied} cases tie" in said and "at fault" not in said


def test_a_document_split_again_asks_about_its_training_rows(window, store, qtbot, tmp_path):
    path = evaluate(TABLE, **ROLES, unused="split", keep_column="split").save(tmp_path / "a.mgui")
    with pytest.raises(InputError, match="“train” would be judged too"):
        evaluate(path, choose_on="split=val")
    assert evaluate(path, choose_on="split=val", unused="split").matrix.total == 3000
    store.open(document.load(path)[0])
    dialog = SplitDialog(window, store)
    dialog.show()
    qtbot.keyClicks(dialog.condition, "split=val")
    click(dialog.apply)
    qtbot.waitUntil(dialog.anyway.isVisible)
    assert store.analysis.observed.total == ROWS
    click(dialog.anyway)
    qtbot.waitUntil(lambda: store.analysis.observed.total == 3000)


@pytest.mark.parametrize("threshold", ["cost", "flagged<=10%"])
def test_a_recalibrated_thresholds_caption_is_whole(window, store, qtbot, threshold):
    result = judged(**COSTS | {"threshold": threshold}, recalibrate="logistic")
    window.resize(1366, 768)
    store.open(result.analysis.scenario)
    note = window.findChild(ThresholdRow).note
    qtbot.waitUntil(lambda: "ecalibrated" in note.text())
    assert note.label.text() == note.text() and note.text().endswith(")")


def test_a_notebook_repeats_neither_the_table_nor_advice_that_was_followed():
    low = {"a": RISK / 3, "b": RISK / 4}
    result = evaluate(TABLE["y"], low)
    assert repr(result.tests) == "{'a': <Result>, 'b': <Result>}"
    assert "the one that `threshold='f1'` finds" in " ".join(repr(result).split())


def test_the_preview_cuts_a_number_only_for_want_of_room():
    assert _shortened("0.9672123456789012", 24) == "0.9672123456789012"
    assert _shortened("1.234567890123e-05", 12) == "1.23456…e-05"


def test_the_search_opens_on_the_floor_that_set_the_threshold(store, qtbot):
    tab = shown(ThresholdTab, store, qtbot, judged(threshold="recall>=0.8"))
    assert (tab.plot.rule, tab.plot.floor) == ("sensitivity", 0.8)
    assert tab.plot.found[0] == store.analysis.threshold and not tab.hint.text()
    store.open(judged(**COSTS | {"threshold": "recall>=0.8"}).analysis.scenario)
    assert tab.plot.rule == "cost"


def test_decide_opens_on_a_budget_and_stays_there(store, qtbot):
    page = shown(DecidePage, store, qtbot, judged(threshold="flagged<=5%"))
    assert page.tabs.value() == "cut_offs"
    assert page.findChild(CutOffsTab).views.value() == "budget"
    store.open(judged(threshold=0.1).analysis.scenario)
    page.catch_up()
    assert page.tabs.value() == "cut_offs"
    page.hide()
    page.show()
    assert page.tabs.value() == "threshold"


def test_the_search_says_that_it_would_replace_a_budget(store, qtbot):
    tab = shown(ThresholdTab, store, qtbot, judged(threshold="flagged<=5%"))
    assert (tab.hint.text(), tab.use.text()) == ("ignores your budget", "Replace the budget")
    click(tab.use)
    qtbot.waitUntil(lambda: tab.hint.text() == "as advised")
    assert store.scenario.test.rule.criterion == "f1"


def test_probabilities_taken_for_a_marker_are_told_the_way_to_calibration():
    weighted = {"y": TABLE["y"], "weighted": RISK**0.2}
    roles = {"truth": "y", "score": "weighted"}
    assert "choose “Risk”" in why_no_calibration(evaluate(weighted, **roles).analysis)
    assert not why_no_calibration(evaluate(weighted, **roles, as_risk=True).analysis)


def test_a_poor_threshold_does_not_clear_a_weak_model():
    weak = expit(TABLE["y"] * 0.4 + np.random.default_rng(0).normal(size=ROWS))
    result = evaluate(TABLE["y"], weak, threshold=0.95)
    assert result["auc"].value < 0.65
    assert "The threshold is at fault: ROC-AUC" in " ".join(str(result).split())
