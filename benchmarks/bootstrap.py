"""`report --bootstrap 2000` as a whole process, against a scikit-learn loop; and its memory."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from common import line, race, simulated

DRAWS = 2000

SCIKIT_LEARN = f"""
import sys
import numpy as np
from sklearn.metrics import average_precision_score

truth, scores = np.loadtxt(sys.argv[1], delimiter=",", skiprows=1, unpack=True)
random, classes = np.random.default_rng(0), [np.flatnonzero(truth == c) for c in (0, 1)]
areas = []
for _ in range({DRAWS}):
    rows = np.concatenate([random.choice(members, len(members)) for members in classes])
    areas.append(average_precision_score(truth[rows], scores[rows]))
print(*np.quantile(areas, [0.025, 0.975]))
"""


def written(folder, rows):
    truth, (scores,) = simulated(rows)
    path = Path(folder, f"{rows}.csv")
    table = np.column_stack([truth, scores])
    np.savetxt(path, table, ["%d", "%.12f"], ",", header="label,score", comments="")
    return path


def report(path, draws=DRAWS):
    resampling = ["--bootstrap", str(draws)] if draws else []
    return [sys.executable, "-m", "metricsgui", "report", path, "--format", "json", *resampling]


def output(command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def peak_megabytes(command):
    # From a small go-between: a child's peak starts at the size of the process that starts it.
    measure = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    unit = 1 if sys.platform == "darwin" else 1024
    return int(output([sys.executable, "-c", measure, *command])) * unit / 1e6


def against_scikit_learn(path):
    said = {}
    ours, theirs = race(
        lambda: said.update(ours=output(report(path))),
        lambda: said.update(theirs=output([sys.executable, "-c", SCIKIT_LEARN, path])),
        rounds=3,
    )
    line(f"Intervals of every metric, {DRAWS:,} × 10,000 rows", ours, theirs, "scikit-learn's AP")
    limits = json.loads(said["ours"])["metrics"]["pr_auc"]["interval"], said["theirs"].split()
    spans = ["–".join(f"{float(end):.4f}" for end in ends) for ends in limits]
    print(f"    average precision: {spans[0]}, and by the loop {spans[1]}")


def at_a_million_rows(path):
    plain, resampled = race(
        lambda: output(report(path, 0)), lambda: output(report(path, 10 * DRAWS)), rounds=3
    )
    line(f"Report with {10 * DRAWS:,} resamples, a million rows", resampled, plain, "the default")
    if os.name == "posix":
        for draws in (DRAWS, 10 * DRAWS):
            peak = peak_megabytes(report(path, draws))
            print(f"    peak memory, {draws:,} resamples: {peak:.0f} MB")


def main():
    with tempfile.TemporaryDirectory() as folder:
        against_scikit_learn(written(folder, 10_000))
        at_a_million_rows(written(folder, 1_000_000))


if __name__ == "__main__":
    main()
