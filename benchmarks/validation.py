"""Validating Youden's cut-off with 1,000 resamples, against a scikit-learn loop."""

import numpy as np
from common import line, race, simulated
from sklearn.metrics import roc_curve

from metricsgui.model import Scores
from metricsgui.model.studies.choosing.searches import Search
from metricsgui.model.studies.choosing.validation import validated

DRAWS = 1000
YOUDEN = Search("youden")


def by_a_loop(truth, values):
    random, classes = np.random.default_rng(0), [np.flatnonzero(truth == c) for c in (0, 1)]
    cuts = []
    for _ in range(DRAWS):
        rows = np.concatenate([random.choice(members, len(members)) for members in classes])
        false_alarms, found, thresholds = roc_curve(truth[rows], values[rows])
        cuts.append(thresholds[(found - false_alarms).argmax()])
    return np.quantile(cuts, [0.025, 0.975])


def against_scikit_learn():
    """Ours starts from the rows each time, so it sorts them too, and it also cross-validates."""
    truth, (values,) = simulated(10_000)
    said = {}
    ours, theirs = race(
        lambda: said.update(ours=validated(Scores(truth, values), YOUDEN, DRAWS).spread),
        lambda: said.update(theirs=by_a_loop(truth, values)),
        rounds=3,
    )
    line(f"Validate a cut-off, {DRAWS:,} × 10,000 rows", ours, theirs, "a scikit-learn loop")
    spans = ["–".join(f"{end:.3f}" for end in said[who]) for who in ("ours", "theirs")]
    print(f"    95 % of the cut-offs: {spans[0]}, and by the loop {spans[1]}")


def at_a_new_prevalence(rows):
    """What the Decide page does when the prevalence slider rests."""
    truth, (values,) = simulated(rows)
    scores = Scores(truth, values)
    scores.prepare()
    searches = (Search("f1", prevalence=percent / 100) for percent in range(5, 100))
    (seconds,) = race(lambda: validated(scores, next(searches)))
    line(f"Validate at a new prevalence, {rows:,} rows", seconds)


if __name__ == "__main__":
    against_scikit_learn()
    for size in (100, 10_000, 10_000_000):
        at_a_new_prevalence(size)
