"""A metric's value as the window shows it: hidden while a class predicts, with its interval."""

from metricsgui.text import metrics
from metricsgui.text.language import _
from metricsgui.view.store import Store

HIDDEN = "?"


def value(store: Store, text: str) -> str:
    return HIDDEN if store.concealed else text


def remarks(store: Store, metric_id: str) -> str:
    """Why it is undefined, that it is modelled, or its interval and method."""
    found = store.analysis[metric_id]
    if store.concealed:
        return ""
    return metrics.reason(found) or (_("modelled") if found.modelled else "")
