"""A floor or a ceiling that a metric must meet."""

import math
from dataclasses import dataclass

from metricsgui.model.base.messages import InputError
from metricsgui.model.decision_rule import BUDGETS, FLAGGED_COUNT, FLAGGED_SHARE
from metricsgui.model.metrics import METRICS
from metricsgui.model.metrics.names import metric_id

MAX_REQUIREMENTS = 20
SIGNS = (">=", "<=")
_RANGES = {
    "brier": (0, 2),  # with many classes, it is summed over them
    FLAGGED_COUNT: (0, math.inf),
    FLAGGED_SHARE: (0, 1),
}


@dataclass(frozen=True)
class Requirement:
    metric: str
    sign: str
    bound: float
    test: str = ""  # the one test that must meet it; empty for each
    per_group: bool = False  # each group must meet it, and not just all the cases together

    def __post_init__(self) -> None:
        if self.metric not in BUDGETS:
            object.__setattr__(self, "metric", metric_id(self.metric))
        metric = METRICS.get(self.metric)
        low, high = _RANGES.get(self.metric, (metric.low, metric.high) if metric else (-1, 1))
        if not (low <= self.bound <= high and math.isfinite(self.bound)):
            raise InputError(
                "{metric} is never {bound}. A percentage needs its % sign.",
                metric=self.metric,
                bound=f"{self.bound:g}",
            )

    def is_met_by(self, value: float) -> bool:
        """Never by an undefined value. The last bit of a float decides nothing."""
        beyond = value > self.bound if self.sign == ">=" else value < self.bound
        return beyond or math.isclose(value, self.bound, rel_tol=1e-12)

    def __str__(self) -> str:
        """As the option is written."""
        whose = f"{self.test}:" if self.test else ""
        written = f"{whose}{self.metric}{self.sign}{self.bound!r}".removesuffix(".0")
        return f"{written} per group" if self.per_group else written
