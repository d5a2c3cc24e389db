"""A file to a JSON report, as a whole process, against the scripts in peers/.

usage: python benchmarks/load.py [ROWS]

A peer computes a few metrics, which must agree with the report's. The report holds every metric
and its interval. Processor time and peak memory need Linux or macOS.
"""

import json
import math
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import tables
from common import line, race

PANDAS, RAPID, POLARS_DS = "pandas_scores", "rapidstats_scores", "polars_ds_scores"


class Process:
    """Each call runs it, and keeps the JSON that it prints and what it used."""

    processor = megabytes = math.nan

    def __init__(self, *arguments):
        self.command = [sys.executable, *arguments]

    def __call__(self):
        with subprocess.Popen(self.command, stdout=subprocess.PIPE) as process:
            self.output = process.stdout.read()
            if hasattr(os, "wait4"):
                used = os.wait4(process.pid, 0)[2]
                self.processor = used.ru_utime + used.ru_stime
                self.megabytes = used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def check(report, expected):
    """The first model, or the first group."""
    metrics = report.get("groups", [report.get("multiclass", report)])[0]["metrics"]
    shared = expected[0].keys() & metrics.keys()
    assert shared
    for name in shared:
        assert math.isclose(metrics[name]["value"], expected[0][name], rel_tol=1e-6), name


def compare(label, path, peers):
    options = ["--by", "site"] if path.suffix == ".parquet" else []
    ours = Process("-m", "metricsgui", "report", path, "--format", "json", *options)
    others = [Process(Path(__file__).with_name("peers") / f"{name}.py", path) for name in peers]
    seconds, *theirs = race(ours, *others, rounds=3)
    for name, peer, peer_seconds in zip(peers, others, theirs, strict=True):
        check(json.loads(ours.output), json.loads(peer.output))
        line(label, seconds, peer_seconds, name)
        line("  processor time", ours.processor, peer.processor, name)
        share = ours.megabytes / peer.megabytes
        print(f"{'  peak memory':<52}{ours.megabytes:9.0f} MB  {share:5.2f}", flush=True)


def main(rows=10_000_000):
    every = PANDAS, RAPID, POLARS_DS
    cases = (
        (100, "10 % positive", tables.scores, every),
        (100_000, "10 % positive", tables.scores, every),
        (rows, "10 % positive", tables.scores, every),
        (rows, "balanced", partial(tables.scores, prevalence=0.5), [RAPID]),
        (rows, "heavy ties", partial(tables.scores, decimals=2), [RAPID]),
        (rows, "3 models", partial(tables.scores, models=3), [RAPID]),
        (rows, "20 groups in Parquet", tables.sites, [POLARS_DS]),
        (rows, "50 classes", tables.classes, ["pandas_classes"]),
        (rows // 10, "10 probabilities", tables.probabilities, ["pandas_probabilities"]),
    )
    # Written by another process, since a child's peak memory starts at its parent's.
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1) as writer:
        for size, shape, write, peers in cases:
            path = Path(folder, "cases.parquet" if write is tables.sites else "cases.csv")
            writer.submit(write, path, size).result()
            compare(f"{size:,} rows, {shape}", path, peers)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
