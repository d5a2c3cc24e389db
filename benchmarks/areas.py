"""ROC-AUC and average precision of scores in memory, against scikit-learn and rapidstats."""

import numpy as np
import rapidstats.metrics
from common import line, race, simulated
from sklearn import metrics

from metricsgui.model import Scores

CASES = (
    (100, {}),
    (100_000, {}),
    (1_000_000, {}),
    (1_000_000, {"prevalence": 0.5}),
    (1_000_000, {"decimals": 2}),
)


def compare(rows, shape):
    truth, (values,) = simulated(rows, **shape)

    def ours():
        scores = Scores(truth, values)
        return scores.roc_auc, scores.pr_auc()

    def scikit_learn():
        return metrics.roc_auc_score(truth, values), metrics.average_precision_score(truth, values)

    def rapid():
        return rapidstats.metrics.roc_auc(truth, values), rapidstats.metrics.average_precision(
            truth, values
        )

    np.testing.assert_allclose(ours(), scikit_learn(), rtol=1e-9)
    peers = {"scikit-learn": scikit_learn, "rapidstats": rapid}
    seconds, *theirs = race(ours, *peers.values(), rounds=7)
    for peer, name in zip(theirs, peers, strict=True):
        line(f"Both areas, {rows:,} rows {shape or ''}", seconds, peer, name)


def main():
    for case in CASES:
        compare(*case)


if __name__ == "__main__":
    main()
