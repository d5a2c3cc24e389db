"""A metric has one colour, wherever it is drawn."""

from collections.abc import Sequence
from typing import Any

from metricsgui.view.style import theme

# One group for each of a theme's `metrics`. Few colours are told apart by everybody, so metrics
# that are seldom drawn together share one. Those not listed have the first.
_GROUPS = (
    ("accuracy", "error_rate", "jaccard"),
    ("sensitivity", "fnr", "mcc", "n_mcc", "roc_auc"),
    ("npv", "markedness", "n_markedness", "fowlkes_mallows"),
    ("ppv", "prevalence_threshold", "pr_auc", "partial_auc"),
    ("f1", "dor"),
    ("specificity", "fpr", "informedness", "balanced_accuracy", "f_beta", "kappa"),
)
_DASHES = ("dots", "dash-dots", "dashes")
_PLACES = {metric_id: place for place, group in enumerate(_GROUPS) for metric_id in group}


def colour_of(metric_id: str) -> str:
    return theme.current().metrics[_PLACES.get(metric_id, 0)]


def dashes_of(metric_id: str, drawn: Sequence[str]) -> dict[str, Any]:
    """Fields of a curve that set it apart from earlier ones of its colour."""
    earlier = drawn[: drawn.index(metric_id)]
    alike = sum(colour_of(other) == colour_of(metric_id) for other in earlier)
    return {"dashed": True, "dashes": _DASHES[(alike - 1) % len(_DASHES)]} if alike else {}
