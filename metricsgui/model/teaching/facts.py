"""The numbers of a scenario by name, for a lesson to quote and to make claims about."""

import math
from collections.abc import Callable
from functools import partial
from typing import SupportsFloat

from metricsgui.model.advice import cost_without_test
from metricsgui.model.analysis import Analysis
from metricsgui.model.base.confusion import Matrix
from metricsgui.model.metrics import METRICS
from metricsgui.model.studies.classes.averages import AVERAGED, AVERAGES, Summary
from metricsgui.model.teaching.studies import ON_SHOW, Study, repeated

COUNTS: dict[str, Callable[[Matrix], int]] = {
    "tp": lambda m: m.tp,
    "fn": lambda m: m.fn,
    "fp": lambda m: m.fp,
    "tn": lambda m: m.tn,
    "positives": lambda m: m.positives,
    "negatives": lambda m: m.negatives,
    "called_positive": lambda m: m.tp + m.fp,
    "called_negative": lambda m: m.fn + m.tn,
    "right": lambda m: m.tp + m.tn,
    "wrong": lambda m: m.fp + m.fn,
    "total": lambda m: m.total,
}
_SHARES: dict[str, Callable[[Analysis], SupportsFloat]] = {
    "prevalence": lambda a: a.prevalence,
    "majority": lambda a: max(a.prevalence, 1 - a.prevalence),
}
SETTINGS: dict[str, Callable[[Analysis], SupportsFloat]] = {
    "threshold": lambda a: math.nan if a.threshold is None else a.threshold,
    "beta": lambda a: a.parameters.beta,
    "cost_fn": lambda a: a.parameters.cost_fn,
    "cost_fp": lambda a: a.parameters.cost_fp,
}
_OTHERS: dict[str, Callable[[Analysis], SupportsFloat]] = {
    "one_minus_pt": lambda a: 1 - a["prevalence_threshold"].value,
    "cost_without_test": cost_without_test,
    "risk_after_negative": lambda a: 1 - a["npv"].value,
    "odds_before": lambda a: _odds(a.prevalence),
    "odds_after_positive": lambda a: _odds(a["ppv"].value),
    "odds_after_negative": lambda a: _odds(1 - a["npv"].value),
    **{
        f"price_{metric}": partial(Analysis.exchange_rate, metric_id=metric)
        for metric in ("accuracy", "balanced_accuracy", "f1", "mcc", "n_markedness")
    },
}
# Of the simulated studies that the plot of them starts with.
STUDY_COUNTS: dict[str, Callable[[Analysis], SupportsFloat]] = {
    "studies": lambda a: len(studies_of(a)),
    "studies_on_target": lambda a: sum(study.covers for study in studies_of(a)),
}
_STUDY_SHARES: dict[str, Callable[[Analysis], SupportsFloat]] = {
    "first_study": lambda a: _first_study(a).estimate,
    "first_low": lambda a: _first_study(a).low,
    "first_high": lambda a: _first_study(a).high,
    "lowest_study": lambda a: min(_estimates(a), default=math.nan),
    "highest_study": lambda a: max(_estimates(a), default=math.nan),
}
_COMPUTED = _SHARES | SETTINGS | _OTHERS | STUDY_COUNTS | _STUDY_SHARES
RATIOS = (
    *("lr_positive", "lr_negative", "dor"),
    *(name for name in _OTHERS if name.startswith(("odds_", "price_"))),
)
# Of the whole k×k table, and so only where there is one.
OF_ALL_CLASSES = (
    *(f"overall_{metric}" for metric in ("accuracy", "kappa", "mcc")),
    *(f"{kind}_{metric}" for kind in AVERAGES for metric in AVERAGED),
)
NAMES = (*COUNTS, *METRICS, *_COMPUTED, *OF_ALL_CLASSES)
READOUTS = (*METRICS, *_OTHERS, *OF_ALL_CLASSES)  # what a step's card can hold


def is_share(name: str) -> bool:
    """A part of some group of cases, which reads best as a percentage."""
    metric = METRICS.get(name.rpartition("_")[2] if name in OF_ALL_CLASSES else name)
    shares = (*_SHARES, *_STUDY_SHARES, "risk_after_negative")
    return name in shares or bool(metric and metric.proportion)


def is_bounded(name: str) -> bool:
    """It cannot pass 1."""
    if name in METRICS:
        return METRICS[name].high == 1
    return is_share(name) or name in (*OF_ALL_CLASSES, "one_minus_pt")


def _odds(share: float) -> float:
    return math.inf if share == 1 else share / (1 - share)


def studies_of(analysis: Analysis, times: int = ON_SHOW) -> tuple[Study, ...]:
    """Each with as many positive cases as the matrix shows."""
    return repeated(analysis["sensitivity"].value, int(value(analysis, "positives")), times)


def _first_study(analysis: Analysis) -> Study:
    return next(iter(studies_of(analysis)), Study(math.nan, math.nan, math.nan, False))


def _estimates(analysis: Analysis) -> list[float]:
    return [study.estimate for study in studies_of(analysis)]


def value(analysis: Analysis, name: str) -> float:
    """Counts are the whole ones that the matrix shows. nan stands for undefined."""
    scenario = analysis.scenario
    if name in COUNTS:
        cells = analysis.per_population if scenario.population else analysis.shown
        return COUNTS[name](cells.rounded())
    if name in OF_ALL_CLASSES:
        if scenario.multiclass is None:  # an edit during the step has set the table aside
            return math.nan
        return Summary(scenario.multiclass).values[name.removeprefix("overall_")]
    return analysis[name].value if name in METRICS else float(_COMPUTED[name](analysis))
