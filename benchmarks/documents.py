"""Saving and opening a document, beside numpy's own archive of the same arrays.

usage: python benchmarks/documents.py [ROWS]
"""

import os
import sys
import tempfile
from pathlib import Path

import numpy as np
from common import line, race, simulated

from metricsgui.io import document
from metricsgui.io.document.snapshot import Snapshot
from metricsgui.model import Scenario, Scores
from metricsgui.model.decision_rule import Threshold
from metricsgui.model.layout import Layout


def main(rows, folder):
    truth, (scores,) = simulated(rows)
    scenario = Scenario.of(Scores(truth, scores))
    ours, theirs = folder / "scores.mgui", folder / "scores.npz"

    def savez():
        with theirs.open("wb") as file:
            np.savez(file, truth=truth, scores=scores)
            file.flush()
            os.fsync(file.fileno())

    def load():
        with np.load(theirs) as archive:
            return dict(archive)

    saving = race(lambda: document.save(ours, scenario, Layout()), savez)
    line(f"save {rows:,} scores", *saving, "np.savez")
    line(f"read {rows:,} scores", *race(lambda: document.load(ours), load), "np.load")
    snapshot, moved = Snapshot(folder), scenario.with_test(rule=Threshold(0.3))
    snapshot.write(scenario, Layout(), None)
    (autosave,) = race(lambda: snapshot.write(moved, Layout(), None))
    line("autosave after a slider has moved", autosave, saving[0], "a whole save")
    print(f"the document takes {ours.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(int(sys.argv[1]) if sys.argv[1:] else 10_000_000, Path(scratch))
