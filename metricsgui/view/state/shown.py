"""A metric's value as the window shows it: hidden while a class predicts, with its interval."""

from metricsgui.model.base.limits import Interval, NoInterval
from metricsgui.model.intervals import interval
from metricsgui.text import metrics
from metricsgui.text.language import _
from metricsgui.text.studies import intervals
from metricsgui.view.state.store import Store

HIDDEN = "?"


def value(store: Store, text: str) -> str:
    return HIDDEN if store.concealed else text


def recommended(store: Store) -> str:
    """The metric to single out. None while it is hidden, or is that of the other class."""
    advice = store.analysis.advice
    return "" if advice.swapped or store.concealed else advice.metric


def uncertainty(store: Store, metric_id: str) -> Interval | NoInterval | None:
    """None unless intervals are on show."""
    if store.concealed or not store.layout.intervals:
        return None
    return interval(store.analysis, metric_id, store.resampled)


def limits(store: Store, metric_id: str) -> Interval | None:
    found = uncertainty(store, metric_id)
    return found if isinstance(found, Interval) else None


def remarks(store: Store, metric_id: str) -> str:
    """Why it is undefined, that it is modelled, or its interval and method."""
    found = store.analysis[metric_id]
    if store.concealed:
        return ""
    if found.modelled and found.defined:
        return _("modelled")
    sureness = uncertainty(store, metric_id) if found.defined else None
    if sureness is None:
        return metrics.reason(found)

    return " · ".join(filter(None, (metrics.reason(found), intervals.describe(sureness))))
