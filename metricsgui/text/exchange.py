"""A metric's exchange rate in words: the false alarms that weigh as much as one miss."""

import math

from metricsgui.model import Analysis
from metricsgui.text import metrics, numbers
from metricsgui.text.language import _

_EVEN = 1.05  # any less would be written as 1


def amount(rate: float) -> str:
    """A rate of 1 or more, as roughly as a price is thought of: 1.4, 5 or 49."""
    return numbers.significant(rate, 2 if rate < 4.95 else 1)


def sentence(analysis: Analysis, metric_id: str) -> str:
    """Such as "Here, F1 treats one missed case like 5 false alarms." Empty if it has no rate."""
    return stated(metrics.in_a_sentence(metric_id), analysis.exchange_rate(metric_id))


def stated(metric: str, rate: float) -> str:
    if math.isnan(rate):
        return ""
    if rate == 0:
        return _("Here, {metric} ignores missed cases.", metric=metric)
    if math.isinf(rate):
        return _("Here, {metric} ignores false alarms.", metric=metric)
    if rate >= _EVEN:
        return _(
            "Here, {metric} treats one missed case like {n} false alarms.",
            metric=metric,
            n=amount(rate),
        )
    if 1 / rate >= _EVEN:
        return _(
            "Here, {metric} treats one false alarm like {n} missed cases.",
            metric=metric,
            n=amount(1 / rate),
        )
    return _("Here, {metric} treats one missed case like one false alarm.", metric=metric)


def brief(rate: float) -> str:
    """For a table whose heading says that it is the worth of one miss in false alarms."""
    if math.isnan(rate):
        return ""
    return amount(rate) if 1 <= rate < math.inf else numbers.significant(rate, 2)
