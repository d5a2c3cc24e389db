"""Two classes seen as many are: each as the positive one, and their averages."""

from __future__ import annotations

import math

import numpy as np

from metricsgui.model.base.caching import cached_property
from metricsgui.model.base.confusion import Cells
from metricsgui.model.base.limits import Interval, NoInterval
from metricsgui.model.intervals import interval
from metricsgui.model.intervals.at_threshold import at_threshold
from metricsgui.model.measures import Measures
from metricsgui.model.metrics import METRICS, Family, Metric
from metricsgui.model.metrics.catalogue import FN, FP, NPV, PPV, TN, TP, N

_F1S = 2 * TP / (2 * TP + FP + FN), 2 * TN / (2 * TN + FP + FN)
_OWN = {
    "macro_f1": (_F1S[0] + _F1S[1]) / 2,
    "weighted_ppv": ((TP + FN) * PPV + (FP + TN) * NPV) / N,
    "weighted_f1": ((TP + FN) * _F1S[0] + (FP + TN) * _F1S[1]) / N,
}
_AS_METRICS = {name: Metric(name, Family.OVERALL, formula) for name, formula in _OWN.items()}
_AS_METRICS |= {
    "macro_ppv": METRICS["n_markedness"],
    "macro_sensitivity": METRICS["balanced_accuracy"],
}


class TwoClasses:
    """At the threshold and the prevalence in force. An average counts undefined as 0."""

    def __init__(self, analysis: Measures) -> None:
        self.analysis = analysis

    @cached_property
    def sides(self) -> tuple[Measures, Measures]:
        return self.analysis, self.analysis.swapped

    def average(self, kind: str, metric_id: str) -> float:
        if kind == "micro":
            return self.analysis["accuracy"].value
        cells: Cells = self.analysis.cells
        cases = np.array([cells.positives, cells.negatives])
        in_use = cases + np.array([cells.fp, cells.fn]) > 0
        values = np.nan_to_num([side[metric_id].value for side in self.sides])
        return float(np.average(values, weights=cases if kind == "weighted" else in_use))

    def limits(self, kind: str, metric_id: str) -> Interval | NoInterval | None:
        """None where a class's value is undefined."""
        analysis, metric = self.analysis, _AS_METRICS.get(f"{kind}_{metric_id}")
        of_accuracy = interval(analysis, "accuracy")
        if metric is None or isinstance(of_accuracy, NoInterval):  # the others equal accuracy
            return of_accuracy
        return None if math.isnan(metric(analysis.cells)) else at_threshold(analysis, metric)
