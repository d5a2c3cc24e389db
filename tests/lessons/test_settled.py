"""A lesson's threshold is settled unless the lesson says otherwise."""

import pytest

from metricsgui.io.lessons.reader import parse

STEP = "[step]\n{}\nask: Which?\nreveal: {{recommended}}.\n"


@pytest.mark.parametrize("earlier", ["matrix: 9 1 / 1 9", "matrix: 5 1 0 / 2 7 1 / 0 3 9"])
@pytest.mark.parametrize("scores", ["9 7 4 / 5 2", "0.9 0.7 0.4 / 0.6 0.2"])
def test_scores_are_a_decision_until_the_threshold_is_opened(earlier, scores):
    steps = earlier, f"scores: {scores}\nthen threshold settled: no", f"scores: {scores}"
    _, second, third = parse("title: T\n" + "".join(map(STEP.format, steps))).steps
    advised = [
        scene.analysis.advice.metric for scene in (second.before, second.after, third.before)
    ]
    assert advised == ["n_markedness", "roc_auc", "roc_auc"]
