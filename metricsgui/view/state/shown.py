"""A metric's value as the window shows it: hidden while a class predicts, with its interval."""

from metricsgui.model import METRICS
from metricsgui.model.base.limits import Interval, Lack, NoInterval
from metricsgui.model.intervals import interval, is_slow
from metricsgui.text import metrics
from metricsgui.text.language import _
from metricsgui.text.lists import dotted
from metricsgui.text.studies import intervals
from metricsgui.view.state.store import Store

HIDDEN = "?"


def value(store: Store, text: str, name: str = "") -> str:
    """A number that a lesson's question states is no secret."""
    given = store.stage is not None and name in store.stage.given
    return HIDDEN if store.concealed and not given else text


def stands_still(store: Store, metric_id: str) -> bool:
    """This step of a drag has moved neither the metric nor its interval."""
    return store.drag is not None and not store.drag.moves(METRICS[metric_id])


def recommended(store: Store) -> str:
    """The metric to single out. None while it is hidden, or is that of the other class."""
    if store.concealed or not store.shows("recommendation", "advice", "board"):
        return ""
    advice = store.analysis.advice
    return "" if advice.swapped else advice.metric


def uncertainty(store: Store, metric_id: str) -> Interval | NoInterval | None:
    """None unless intervals are on show."""
    if store.concealed or not store.layout.intervals:
        return None
    if store.analysis.scores and is_slow(metric_id) and not _resampled(store, metric_id):
        return NoInterval(Lack.NOT_RESAMPLED)
    return interval(store.analysis, metric_id)


def _resampled(store: Store, metric_id: str) -> bool:
    moves = METRICS[metric_id].follows_prevalence
    return bool(store.resampled and store.resampled.describes(store.analysis, moves))


def awaits_bootstrap(store: Store) -> bool:
    """Something on show needs the worker: the bands, or a slow interval."""
    if not (store.layout.intervals and store.analysis.scores):
        return False
    return not (store.resampled and all(_resampled(store, m) for m in METRICS if is_slow(m)))


def limits(store: Store, metric_id: str) -> Interval | None:
    found = uncertainty(store, metric_id)
    return found if isinstance(found, Interval) else None


def remarks(store: Store, metric_id: str) -> str:
    """Why it is undefined, that it is modelled or a bound, or its interval and method."""
    found = store.analysis[metric_id]
    if store.concealed:
        return ""
    if found.modelled and found.defined:
        return _("modelled")
    sureness = uncertainty(store, metric_id) if found.defined else None
    return dotted(
        metrics.reason(found),
        intervals.why_bound(found),
        intervals.describe(sureness) if sureness else "",
    )
