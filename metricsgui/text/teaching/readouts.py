"""A lesson's numbers, by their names in `facts`: what each is called, and how it is written."""

from metricsgui.model import METRICS, Analysis
from metricsgui.model.base.messages import Phrase
from metricsgui.model.teaching import facts
from metricsgui.text import evidence, metrics, numbers
from metricsgui.text.language import _, say

_TITLES = {
    "cost_without_test": Phrase("Cost with no test"),
    "odds_before": Phrase("Odds before"),
    "odds_after_positive": Phrase("Odds after a positive"),
    "odds_after_negative": Phrase("Odds after a negative"),
    "risk_after_negative": Phrase("Probability after a negative"),
}
_OF_A_METRIC = {
    "price": Phrase("{metric}: false alarms per miss"),
    "macro": Phrase("{metric}: macro average"),
    "micro": Phrase("{metric}: micro average"),
    "weighted": Phrase("{metric}: weighted average"),
}


def title(name: str) -> str:
    if name in _TITLES:
        return say(_TITLES[name])
    if name in METRICS:
        return metrics.name(name)
    if name == "one_minus_pt":
        return metrics.plotted_name("prevalence_threshold")
    kind, _bar, metric = name.partition("_")
    if kind == "overall":
        return metrics.short_name(metric)
    return _(_OF_A_METRIC[kind], metric=metrics.name(metric))


def short_title(name: str) -> str:
    """For a card that is too narrow for the title."""
    if name.startswith("price_"):
        return _("{metric}: FP per FN", metric=metrics.short_name(name.removeprefix("price_")))
    metric = name.rpartition("_")[2] if name in facts.OF_ALL_CLASSES else name
    if metric not in METRICS:
        return title(name)
    return title(name).replace(metrics.name(metric), metrics.short_name(metric))


def written(name: str, value: float) -> str:
    if name in facts.COUNTS or name in facts.STUDY_COUNTS:
        return numbers.count(value)
    if name in facts.SETTINGS:
        return numbers.significant(value, 4)
    if name in facts.RATIOS:
        return numbers.significant(value)
    return numbers.percent(value) if facts.is_share(name) else numbers.number(value)


def value(analysis: Analysis, name: str) -> str:
    if name == "threshold" and analysis.scores:  # four digits could call other cases
        return evidence.threshold(analysis)
    return written(name, facts.value(analysis, name))
