"""The best thresholds for an analysis, and the one that its advice proposes."""

from metricsgui.model.analysis import Analysis
from metricsgui.model.metrics.thresholds import (
    F1_OF_NEGATIVES,
    FLOORS,
    best_thresholds,
    floor_threshold,
)


def found_by(analysis: Analysis, rule: str, floor: float = 0.0) -> tuple[float, ...]:
    """The best thresholds by any rule or floor, at the analysis's prevalence and costs."""
    if analysis.ranking is None:
        return ()
    if rule not in FLOORS:
        return best_thresholds(analysis.ranking, rule, analysis.reweighting, analysis.parameters)
    found = floor_threshold(analysis.ranking, rule, floor, analysis.reweighting)
    return () if found is None else (found,)


def proposed_rule(analysis: Analysis) -> str:
    """The advice's rule, where F1 is that of the rare class."""
    rule = analysis.advice.threshold_rule
    return F1_OF_NEGATIVES if rule == "f1" and analysis.prevalence > 0.5 else rule


def proposed_threshold(analysis: Analysis) -> float | None:
    return next(iter(found_by(analysis, proposed_rule(analysis))), None)
