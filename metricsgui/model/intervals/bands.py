"""Pointwise 95 % bands for the ROC and PR curves.

The lower edge has the spare half cases at the wrong ends of the scores, and the upper edge at the
right ends, so that a band still holds where the sample has run out of cases.
"""

from __future__ import annotations

import numpy as np

from metricsgui.model.base.confusion import Floats
from metricsgui.model.base.proportions import TAIL
from metricsgui.model.evidence.per_scores import per_scores
from metricsgui.model.evidence.scores import Scores
from metricsgui.model.intervals.groups import Draws, Groups, groups_of
from metricsgui.model.intervals.resampled import DRAWS, Bands, Plan

_RECALLS = np.linspace(0.01, 1, 100)
# Denser at the start, where a ROC curve is steep and a plot may zoom in.
# Not by `np.union1d`, which would make every report import `numpy.ma`.
_FALSE_POSITIVE_RATES = np.array(
    sorted({*np.linspace(0, 1, 101) ** 2, *np.geomspace(1e-8, 2e-3, 33)})
)


@per_scores
def bands_of(scores: Scores, plan: Plan) -> Bands:
    groups, (m, n) = groups_of(scores), scores.cases.sizes
    drawn = next(groups.batches(plan._replace(draws=min(plan.draws, DRAWS))))
    odds = scores.negatives.total / scores.positives.total * m / n
    odds *= drawn.negatives.sum(axis=1, keepdims=True) / drawn.positives.sum(axis=1, keepdims=True)
    edges = []
    for lucky, level in ((False, TAIL), (True, 1 - TAIL)):
        se, fpr = _curves(groups, drawn, lucky)
        pairs = (se, level), (fpr, 1 - level), (fpr * odds, 1 - level)
        edges.append([np.quantile(values, share, axis=0) for values, share in pairs])
    (low, high), rates, alarms = (np.array(pair) for pair in zip(*edges, strict=True))
    low[0], high[-1] = 0, 1
    return Bands((_FALSE_POSITIVE_RATES, low, high), _RECALLS, rates, alarms)


def _curves(groups: Groups, drawn: Draws, lucky: bool) -> tuple[Floats, Floats]:
    """Each draw's sensitivity by false positive rate, and false positive rate by recall."""
    nothing = np.zeros_like(drawn.spare_positive)
    ends = (drawn.spare_positive, nothing), (nothing, drawn.spare_negative)
    (first, last) = ends if lucky else ends[::-1]
    tp, fp = (np.hstack([nothing, first[i], drawn[i], last[i]]).cumsum(axis=1) for i in (0, 1))
    # A tie is reached all at once, as in average precision, and a pooled group little by little.
    gradual, recalls = np.concatenate([[0, 0], groups.pooled, [0]]) > 0, _RECALLS - 1e-12
    by_rate, by_recall = [], []
    for se, fpr in zip(tp / tp[:, -1:], fp / fp[:, -1:], strict=True):
        by_rate.append(np.interp(_FALSE_POSITIVE_RATES, fpr, se))
        reached = se.searchsorted(recalls)
        by_recall.append(np.where(gradual[reached], np.interp(recalls, se, fpr), fpr[reached]))
    return np.array(by_rate), np.array(by_recall)
