"""The model's results as `Number`s."""

from metricsgui.model import Value
from metricsgui.model.base.limits import Interval, NoInterval
from metricsgui.text import intervals, metrics, numbers
from metricsgui.text.blocks import Number


def plain(value: float, id: str = "") -> Number:
    return Number(numbers.number(value), float(value), id)


def count(value: float, id: str = "") -> Number:
    return Number(numbers.count(value), int(value), id)


def estimate(value: Value, id: str, found: Interval | NoInterval | None = None) -> Number:
    """With its interval or the reason for having none, if one was looked for."""
    number = Number(
        intervals.estimate(value.value, found),
        value.value,
        id,
        modelled=value.modelled,
        reason=metrics.reason(value),
        limit=value.limit,
    )
    if isinstance(found, Interval):
        return number._replace(interval=(found.low, found.high), method=found.method.value)
    if found is None or value.reason or value.modelled:
        return number
    return number._replace(no_interval=intervals.describe(found))
