"""What a bootstrap found, and for how long it holds."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias

from metricsgui.model.analysis import Analysis
from metricsgui.model.base.confusion import Floats
from metricsgui.model.base.limits import Interval, NoInterval
from metricsgui.model.metrics import METRICS

Band: TypeAlias = tuple[Floats, Floats, Floats]  # x, low, high


@dataclass(frozen=True, eq=False)
class Resampled:
    analysis: Analysis  # the one that was resampled
    draws: int
    seed: int
    intervals: Mapping[str, Interval | NoInterval]
    roc_band: Band | None = None  # sensitivity, by false positive rate
    pr_band: Band | None = None  # precision, by recall

    def describes(self, analysis: Analysis, metric_id: str = "") -> bool:
        """Whether it still holds for that metric, or for the bands, after an edit."""
        old, new = self.analysis, analysis
        if (old.test.evidence, old.reweighting) != (new.test.evidence, new.reweighting):
            return False
        if metric_id and metric_id not in self.intervals:
            return False
        if not metric_id or METRICS[metric_id].formula is None:
            return True
        return old.observed == new.observed and old[metric_id] == new[metric_id]
