"""The best threshold by a rule."""

from __future__ import annotations

from weakref import WeakKeyDictionary

import numpy as np

from metricsgui.model.metrics import METRICS, Parameters
from metricsgui.model.metrics.metric import DEFAULTS
from metricsgui.model.ranking import Ranking
from metricsgui.model.scores import Scores

RULES = {"youden": "informedness", "f1": "f1", "mcc": "mcc", "cost": "expected_cost"}

_first: WeakKeyDictionary[Scores, float] = WeakKeyDictionary()


def best_thresholds(
    ranking: Ranking, rule: str, prevalence: float | None = None, parameters: Parameters = DEFAULTS
) -> tuple[float, ...]:
    """All the thresholds that tie for best, ascending. Empty when the rule is undefined."""
    metric = METRICS[RULES[rule]]
    thresholds, cells = ranking.candidates
    merit = metric.merit(metric(cells.at(prevalence), parameters))
    if np.isnan(merit).all():
        return ()
    return tuple(sorted(thresholds[merit >= np.nanmax(merit) - 1e-13].tolist()))


def first_threshold(scores: Scores) -> float:
    """0.5 for scores inside 0..1, else the best by Youden."""
    if scores.are_probabilities:
        return 0.5
    if scores not in _first:
        _first[scores] = (*best_thresholds(scores, "youden"), float(scores.stops[0]))[0]
    return _first[scores]
