"""What is done for speed alone gives what the plain way gives."""

import numpy as np
import pytest

from metricsgui.model import Cases, Classifier, Scenario, Scores
from metricsgui.model.comparing.duels import Duel
from metricsgui.model.intervals import ranking
from metricsgui.model.intervals.groups import groups_of
from metricsgui.model.intervals.resampled import Plan


def two_models():
    random = np.random.default_rng(0)
    cases = Cases(random.random(600) < 0.3)
    tests = (
        Classifier(Scores(cases, random.normal(size=600) + lift * cases.truth), f"lift {lift}")
        for lift in (1, 2)
    )
    return Scenario(tuple(tests))


@pytest.mark.parametrize("prevalence", [None, 0.02])
def test_single_precision_leaves_each_drawn_area_as_it_is(prevalence):
    groups = groups_of(two_models().test.scores)
    up, down, _, spare = drawn = next(groups.batches(Plan(200)))
    odds = 1.0 if prevalence is None else (1 - prevalence) / prevalence
    tp = up.cumsum(axis=1) - groups.pooled / 2 * np.maximum(up - 1, 0)
    fp = down.cumsum(axis=1) - groups.pooled / 2 * down
    curves, m = ranking._Curves.of(groups, drawn), up.sum(axis=1, keepdims=True)
    for steps, extra in (curves.plain, 0), (curves.unlucky, spare):
        se, fpr = tp / m, (fp + extra) / (down.sum(axis=1, keepdims=True) + extra)
        expected = (up / m * se / (se + odds * fpr)).sum(axis=1)
        assert steps.areas(odds) == pytest.approx(expected, rel=1e-5)


def test_a_kept_gap_in_pr_auc_serves_only_its_own_prevalence_and_class():
    kept = Duel(two_models(), 0, 1)
    for share, swapped in ((0.1, False), (0.1, False), (0.4, False), (0.6, True), (0.1, False)):
        asked = "pr_auc", np.array([share]), swapped
        fresh = Duel(two_models(), 0, 1)
        np.testing.assert_array_equal(kept.score_gap(*asked), fresh.score_gap(*asked))


@pytest.mark.parametrize("rows", [3, 64, 1001])
@pytest.mark.parametrize("weighted", [False, True])
def test_packed_rows_are_counted_as_plain_ones_are(rows, weighted):
    random = np.random.default_rng(rows)
    truth, among = random.random((2, rows)) < 0.5
    weights = random.integers(1, 5, rows).astype(float) if weighted else np.ones(rows)
    cases = Cases(truth, weights=weights if weighted else None)
    expected = weights[among & truth].sum(), weights[among & ~truth].sum()
    assert cases.by_class_packed(cases.selection.masses, np.packbits(among)) == expected
