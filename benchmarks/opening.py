"""A CSV into Python and into the window, against pandas and scikit-learn in the same process."""

import tempfile
import time
from pathlib import Path

import pandas
import tables
from common import line, race
from drag import open_window, paint
from sklearn import metrics

from metricsgui.io.options import Options
from metricsgui.io.tables.load import load_scenario
from metricsgui.io.tables.request import Request
from metricsgui.model import analyse


def compare(window, path, rows, models):
    tables.scores(path, rows, models=models)
    names = tuple(f"score_{name}" for name in "abc"[:models])
    request, stalls = Request(truth="label", scores=names, positive="1"), []

    def peer():
        table = pandas.read_csv(path)
        for name in request.scores:
            metrics.roc_auc_score(table.label, table[name])
            metrics.average_precision_score(table.label, table[name])
            metrics.confusion_matrix(table.label, table[name] >= 0.5)

    def in_python():
        scenario = load_scenario(path, request)
        return [
            analyse(scenario, index)[m] for index in range(models) for m in ("roc_auc", "pr_auc")
        ]

    def in_window():
        before = window.store.scenario
        window.opener.open(path, Options(request=request))
        while window.store.scenario is before:
            start = time.perf_counter()
            time.sleep(0.004)
            paint()
            stalls.append(time.perf_counter() - start)

    window.store.arrange(intervals=models > 1)
    theirs, *ours = race(peer, in_python, in_window, rounds=1 if rows > 10**6 else 5)
    label = f"{rows:,} rows, {models} models" if models > 1 else f"{rows:,} rows"
    for place, seconds in zip(("Python", "the window"), ours, strict=True):
        line(f"CSV into {place}, {label}", seconds, theirs, "pandas + scikit-learn")
    line("    the window's longest pause", max(stalls))


def main():
    with tempfile.TemporaryDirectory() as folder, open_window() as window:
        for rows, models in ((100, 1), (100_000, 1), (10_000_000, 1), (10_000_000, 3)):
            compare(window, Path(folder, "runs.csv"), rows, models)


if __name__ == "__main__":
    main()
