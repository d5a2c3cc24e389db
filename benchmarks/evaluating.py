"""`metricsgui.evaluate` in a running process, against scikit-learn's two areas and matrix."""

import numpy as np
from common import line, race, simulated
from sklearn import metrics

from metricsgui import evaluate


def compare(label, truth, given, scores, **options):
    positive = options.get("positive", 1)

    def ours():
        result = evaluate(truth, given, **options)
        return result["roc_auc"].value, result["pr_auc"].value, result.matrix.tp

    def scikit_learn():
        sick = truth == positive
        areas = metrics.roc_auc_score(sick, scores), metrics.average_precision_score(sick, scores)
        return *areas, metrics.confusion_matrix(sick, scores >= 0.5)[1, 1]

    np.testing.assert_allclose(ours(), scikit_learn(), rtol=1e-6)
    seconds, peer = race(ours, scikit_learn, rounds=min(101, 3_000_000 // len(truth)))
    line(f"evaluate, {len(truth):,} rows{label}", seconds, peer, "scikit-learn")


def main():
    for rows in (100, 100_000, 1_000_000):
        truth, (scores,) = simulated(rows)
        compare("", truth.astype(int), scores, scores, threshold=0.5)
    pair = np.float32(np.c_[1 - scores, scores])
    compare(", two float32 columns", truth.astype(int), pair, pair[:, 1], threshold=0.5)
    words = np.where(truth, "sick", "well")
    compare(", text labels", words, scores, scores, threshold=0.5, positive="sick")


if __name__ == "__main__":
    main()
