"""A step of each slider on every other page and view, against the same step on Explore."""

import time
from dataclasses import replace

import numpy as np
from common import line, timed
from drag import STEPS, dragging, open_window, paint, scores_scenario, settle
from PySide6.QtCore import QEventLoop

from metricsgui.model import Costs
from metricsgui.model.editing.classes import scenario_of
from metricsgui.model.editing.roster import TWO_TESTS
from metricsgui.model.evidence.multiclass import Multiclass
from metricsgui.model.layout import PLOTS, Layout
from metricsgui.view.pages.compare.referee import Referee

VIEWS = (
    ("families", ("accuracy",)),
    ("families", ("f1",)),
    ("heat_map", ("prevalence_threshold",)),
    ("heat_map", ("pr_auc",)),
    ("heat_map", ("n_mcc", "n_markedness")),
    ("scatter", ()),
    ("one_cell", ()),
    ("exchange", ()),
)


def against_explore(window, label, layout):
    """The two take turns, so that a busy moment slows them alike."""
    names, times = ("prevalence", "threshold"), []
    drags = [dragging(getattr(window, name).slider) for name in names]
    for _ in range(3):
        for shown in (Layout(), layout):
            window.store.arrange(**vars(shown))
            settle(window)
            paint()
            times.append([timed(steps) / STEPS for steps in drags])
    for name, own in zip(names, zip(*times, strict=True), strict=True):
        line(f"{label}: {name}", min(own[1::2]), min(own[::2]), "Explore")


def verdicts_at_rest(window, label):
    """From the last step of a drag until every verdict is current."""
    window.store.arrange(page="compare")
    referee, resting = Referee.of(window.store), QEventLoop()
    referee.decided.connect(resting.quit)
    for name in ("prevalence", "threshold"):
        slider, times = getattr(window, name).slider, []
        settle(window)
        slider.setSliderDown(True)
        for _ in range(7):
            slider.setValue(slider.value() + 3)
            start = time.perf_counter()
            while not referee.settled()[1]:
                resting.exec()
            times.append(time.perf_counter() - start)
        slider.setSliderDown(False)
        line(f"Verdicts at rest, {label}: {name}", float(np.median(times)), 0.1, "the promise")


def decide(window, label):
    window.store.arrange(page="decide")
    page = window.page
    for tab in page.tabs.buttons:
        against_explore(window, f"Decide, {label}, {tab}", Layout("decide", decide=tab))


def main():
    with open_window() as window:
        store = window.store
        for view, metric_ids in VIEWS:
            layout = Layout("lab", lab=view, lab_metrics=metric_ids)
            against_explore(window, " ".join(["Lab,", view, *metric_ids]), layout)
        crowd = Layout(slots=("people", "tree", *PLOTS[2:4]), crowd=10_000)
        against_explore(window, "10,000 people and the tree", crowd)
        against_explore(window, "10,000 people, enlarged", replace(crowd, enlarged=0))
        for page in ("metrics", "path"):
            against_explore(window, page.title(), Layout(page))
        decide(window, "typed")
        store.open(TWO_TESTS)
        against_explore(window, "Compare, two typed tests", Layout("compare"))
        counts = np.random.default_rng(0).integers(1, 50, (50, 50)) + 900 * np.eye(50, dtype=int)
        store.open(scenario_of(Multiclass(tuple(map(str, range(50))), counts)))
        against_explore(window, "50 classes", Layout("classes"))
        for rows in (1000, 10_000_000):
            store.open(replace(scores_scenario(rows, models=3), costs=Costs(5, 1)))
            against_explore(window, f"Compare, 3 models, {rows:,} rows", Layout("compare"))
            verdicts_at_rest(window, f"{rows:,} rows")
            against_explore(window, f"Metrics, {rows:,} rows", Layout("metrics"))
            decide(window, f"{rows:,} rows")
            store.answer(threshold_open=True)
            verdicts_at_rest(window, f"{rows:,} rows, open")


if __name__ == "__main__":
    main()
