"""A step of each slider on each tab of the Decide page, against the same step on Explore."""

from dataclasses import replace

from common import line
from drag import open_window, scores_scenario, step_times

from metricsgui.model import Costs
from metricsgui.view.pages.decide.page import DecidePage


def compare_tabs(window, label):
    store = window.store
    store.arrange(page="explore")
    explore = step_times(window)
    store.arrange(page="decide")
    page = window.findChild(DecidePage)
    for tab in page.tabs.buttons:
        page.show_tab(tab)
        steps = zip(("prevalence", "threshold"), step_times(window), explore, strict=True)
        for slider, ours, peer in steps:
            line(f"Decide, {label}, {tab}: {slider}", ours, peer, "Explore")


def main():
    window = open_window()
    compare_tabs(window, "matrix")
    for rows in (1000, 10_000_000):
        window.store.open(replace(scores_scenario(rows), costs=Costs(5, 1)))
        compare_tabs(window, f"{rows:,} rows")
    window.store.jobs.stop()


if __name__ == "__main__":
    main()
