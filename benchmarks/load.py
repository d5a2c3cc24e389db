"""A CSV to a JSON report, as a whole process, against pandas and scikit-learn.

usage: python benchmarks/load.py [ROWS]

The data is simulated. The peer computes only ROC-AUC, average precision and the matrix, while the
report holds every metric and its interval. Peak memory needs Linux or macOS.
"""

import json
import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import duckdb
import numpy as np
from common import line, simulated

BINARY = """
import json, sys, pandas
from sklearn import metrics
table = pandas.read_csv(sys.argv[1])
print(json.dumps([{
    "roc_auc": metrics.roc_auc_score(table.label, table[name]),
    "pr_auc": metrics.average_precision_score(table.label, table[name]),
    "matrix": metrics.confusion_matrix(table.label, table[name] >= 0.5).tolist(),
} for name in table.columns[1:]][0]))
"""
MANY_CLASSES = """
import json, sys, pandas
from sklearn import metrics
table = pandas.read_csv(sys.argv[1])
print(json.dumps({
    "macro_f1": metrics.f1_score(table.label, table.predicted, average="macro"),
    "matrix": metrics.confusion_matrix(table.label, table.predicted).tolist(),
}))
"""


def write(path, rows, classes=2, **shape):
    if classes == 2:
        truth, models = simulated(rows, **shape)
        columns = {"label": truth.astype(np.int8)}
        columns |= {f"score_{name}": scores for name, scores in zip("abc", models, strict=False)}
    else:
        random = np.random.default_rng(0)
        truth, guess = random.integers(classes, size=(2, rows))
        columns = {"label": truth, "predicted": np.where(random.random(rows) < 0.8, truth, guess)}
    with duckdb.connect() as connection:
        connection.register("predictions", columns)
        connection.table("predictions").write_csv(str(path))


def run(*arguments):
    """Seconds, peak memory in MB, and the JSON printed."""
    start = time.perf_counter()
    with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.PIPE) as process:
        output = process.stdout.read()
        peak = os.wait4(process.pid, 0)[2].ru_maxrss if hasattr(os, "wait4") else math.nan
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    return time.perf_counter() - start, megabytes, json.loads(output)


def compare(label, path, peer_script, rounds):
    ours, theirs = [], []
    for _ in range(rounds):
        ours.append(run("-m", "metricsgui", "report", str(path), "--format", "json"))
        theirs.append(run("-c", peer_script, str(path)))
    report, expected = ours[0][2], theirs[0][2]
    for metric in expected.keys() - {"matrix"}:
        found = report.get("multiclass", report)["metrics"][metric]["value"]
        assert math.isclose(found, expected[metric], rel_tol=1e-9), (metric, found, expected)
    seconds, peer_seconds = (statistics.median(r[0] for r in runs) for runs in (ours, theirs))
    memory, peer_memory = (max(r[1] for r in runs) for runs in (ours, theirs))
    line(label, seconds, peer_seconds, "pandas + scikit-learn")
    print(f"{'  peak memory':<52}{memory:9.0f} MB  {memory / peer_memory:5.2f}", flush=True)


def main(rows=10_000_000, rounds=3):
    shapes = {
        "100 rows": (100, {}),
        "100,000 rows": (100_000, {}),
        f"{rows:,} rows, 10 % positive": (rows, {}),
        f"{rows:,} rows, balanced": (rows, {"prevalence": 0.5}),
        f"{rows:,} rows, heavy ties": (rows, {"decimals": 2}),
        f"{rows:,} rows, 3 models": (rows, {"models": 3}),
        f"{rows:,} rows, 50 classes": (rows, {"classes": 50}),
    }
    # Written by another process, since a child's peak memory starts at its parent's.
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1) as writer:
        path = Path(folder, "predictions.csv")
        for label, (size, shape) in shapes.items():
            writer.submit(write, path, size, **shape).result()
            compare(
                f"CSV to JSON, {label}",
                path,
                MANY_CLASSES if "classes" in shape else BINARY,
                rounds,
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
