"""Twenty groups of ten million simulated rows: a drag against Explore's."""

import sys
import tempfile
from pathlib import Path

import tables
from common import line, timed
from drag import open_window, settle
from pages import against_explore

from metricsgui.io.tables.load import load_scenario
from metricsgui.io.tables.request import Request
from metricsgui.model.layout import Layout

VIEWS = (
    *(("forest", metric) for metric in ("sensitivity", "ppv", "f1", "roc_auc", "pr_auc")),
    *((view, None) for view in ("roc", "precision_recall", "causes", "table")),
)


def drags(path):
    with open_window() as window:
        store = window.store
        store.open(load_scenario(path, Request()).prepare(), Layout("groups"))
        settle(window)

        def choose():
            window.page.by.chosen.emit("site")
            while window.page.grouper.groups is None:
                settle(window)

        line("From choosing the column to the plot", timed(choose))
        for view, metric in VIEWS:
            layout = Layout("groups", group_view=view, group_metric=metric)
            against_explore(window, f"Groups, {view} {metric or ''}".strip(), layout)


def main(rows=10_000_000):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "sites.parquet")
        tables.sites(path, rows)
        drags(path)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
