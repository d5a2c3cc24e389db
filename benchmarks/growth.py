"""How the cost of groups, joins, bands and worksheets grows, from a usual size to ten times it.

Each is run through the command line, in this process, on simulated data. Times are of CPU.
"""

import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import duckdb
import numpy as np
from common import simulated

from metricsgui.cli import main as metricsgui
from metricsgui.io.tables import adding
from metricsgui.io.tables.load import load_scenario
from metricsgui.io.tables.request import Request
from metricsgui.model.evidence.dataset import unwatched

_ABOUT_LINEAR = 15  # times the cost, for ten times the size; a sort alone takes 12


def table(folder, rows, groups=10, shuffled=False):
    path = folder / f"{rows}-{groups}-{shuffled}.parquet"
    if not path.exists():
        truth, (score, other) = simulated(rows, models=2)
        cases = {"n": np.arange(rows), "label": truth.view(np.int8), "score": score, "other": other}
        columns = "other" if shuffled else f"score, 'site ' || n % {groups} AS site"
        order = "ORDER BY hash(n)" if shuffled else ""
        with duckdb.connect() as database:
            database.register("cases", cases)
            rows = database.sql(f"SELECT 'case-' || n AS id, label, {columns} FROM cases {order}")
            rows.to_parquet(str(path))
    return path


def command(*words):
    def run():
        assert metricsgui(list(map(str, words))) == 0

    return run


def report(folder, path, *options, kind="json"):
    roles = "--truth", "label", "--score", "score"
    return command("report", path, *roles, *options, "--output", folder / f"report.{kind}")


def groups(folder, count, rows=100_000, kind="json"):
    return report(folder, table(folder, rows, count), "--by", "site", kind=kind)


def bands(folder, count, rows=100_000):
    edges = ",".join(f"{edge:.3f}" for edge in np.linspace(0.05, 0.95, count))
    return report(folder, table(folder, rows), "--bands", edges)


def join(folder, rows):
    second = "--join", table(folder, rows, shuffled=True), "--on", "id", "--score", "other"
    return report(folder, table(folder, rows), *second)


def added_test(folder, rows):
    old = load_scenario(table(folder, rows), Request("label", "score"))
    new = load_scenario(table(folder, rows, shuffled=True), Request("label", "other"))
    return partial(adding.with_tests_of, old, new, False, "id", unwatched)


def worksheet(folder, count=10, variants=1, kind="pdf"):
    sizes = "--count", count, "--variants", variants
    return command("worksheet", *sizes, "--output", folder / f"sheet-{count}-{variants}.{kind}")


JOBS = {
    "Groups, JSON": (10, groups),
    "Groups, text": (10, partial(groups, kind="txt")),
    "Rows in 10 groups": (100_000, lambda folder, rows: groups(folder, 10, rows)),
    "Rows joined": (100_000, join),
    "Rows of an added test": (100_000, added_test),
    "Edges of bands": (2, bands),
    "Rows in 5 bands": (100_000, lambda folder, rows: bands(folder, 4, rows)),
    "Exercises, PDF": (10, worksheet),
    "Variants, PDF": (3, lambda folder, variants: worksheet(folder, 10, variants)),
    "Variants, Word": (3, lambda folder, variants: worksheet(folder, 10, variants, "docx")),
    "Variants, Moodle": (3, lambda folder, variants: worksheet(folder, 10, variants, "xml")),
}


def cpu_seconds(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def main(folder, *wanted):
    steep = []
    for name in wanted or JOBS:
        usual, job = JOBS[name]
        job(folder, usual // 2 + 1)()  # for the imports
        small, large = (cpu_seconds(job(folder, size)) for size in (usual, 10 * usual))
        sizes = f"{usual:,} to {10 * usual:,}"
        print(f"{name:<24}{sizes:>22}{small:8.2f} s{large:8.2f} s{large / small:7.1f}×", flush=True)
        steep += [name] * (large > _ABOUT_LINEAR * small)
    return f"Worse than linear: {'; '.join(steep)}" if steep else 0


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(main(Path(scratch), *sys.argv[1:]))
