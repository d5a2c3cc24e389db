"""Which metric to use, as data. `text/advice` puts it into words."""

from metricsgui.model.advice.checks import (
    Caution,
    Reading,
    better_threshold,
    constant_brier,
    cost_without_test,
    least_certain_rate,
    markedness_flatters,
    read,
)
from metricsgui.model.advice.rules import Advice, Rule, advise, metric_at

__all__ = [
    "Advice",
    "Caution",
    "Reading",
    "Rule",
    "advise",
    "better_threshold",
    "constant_brier",
    "cost_without_test",
    "least_certain_rate",
    "markedness_flatters",
    "metric_at",
    "read",
]
