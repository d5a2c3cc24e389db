"""Intervals and their methods, in words."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial

from metricsgui.model import Value
from metricsgui.model.base.limits import Interval, Lack, Method, NoInterval
from metricsgui.model.base.messages import Phrase
from metricsgui.text import metrics, numbers
from metricsgui.text.blocks import Entry, Number
from metricsgui.text.language import _, say

METHODS = {
    Method.WILSON: Phrase("Wilson"),
    Method.EXACT: Phrase("Clopper–Pearson exact"),
    Method.LOG: Phrase("log method"),
    Method.LOG_CORRECTED: Phrase("log method, 0.5 added to each cell"),
    Method.MERCALDO: Phrase("Mercaldo's logit"),
    Method.MERCALDO_CORRECTED: Phrase("Mercaldo's logit, 0.5 added to each cell"),
    Method.DELONG: Phrase("DeLong"),
    Method.LOGIT_NEWCOMBE: Phrase("logit-t and Newcombe"),
    Method.SEPARATED: Phrase("exact bound for separated classes"),
    Method.DIRICHLET: Phrase("Dirichlet percentiles"),
    Method.BETAS: Phrase("beta percentiles, class by class"),
    Method.CHOSEN: Phrase("widened for a threshold chosen on these cases"),
    Method.BOOTSTRAP: Phrase("bootstrap percentiles"),
    Method.BAYESIAN_BOOTSTRAP: Phrase("Bayesian bootstrap"),
    Method.BOOTSTRAP_WILSON: Phrase("Bayesian bootstrap and Wilson"),
    Method.BOOTSTRAP_HALF_CASES: Phrase("Bayesian bootstrap with half cases added"),
    Method.LOG_T: Phrase("t on the log scale"),
    Method.WALD: Phrase("Wald's method"),
    Method.MOVER: Phrase("MOVER"),
    Method.LESS_NOISE: Phrase("t, allowing for the upward bias"),
    Method.ADJUSTED_DELTA: Phrase("adjusted delta method"),
}
_LACKS = {
    Lack.MODELLED: Phrase("no interval: the value is modelled, not measured"),
    Lack.NO_COUNTS: Phrase("no interval: the rates came with no counts"),
    Lack.SCALED: Phrase("no interval: scaled counts are not a sample"),
    Lack.UNDEFINED: Phrase("no interval: the value is not a finite number"),
    Lack.TOO_FEW_CASES: Phrase("no interval: a class has too few cases"),
    Lack.NO_VARIATION: Phrase("no interval: these cases show no variation to estimate it from"),
    Lack.UNSTABLE: Phrase("no interval: the value is undefined in too many resamples"),
    Lack.NOT_RESAMPLED: Phrase("its interval is being worked out"),
}


def _writer(result: Interval, percent: bool) -> Callable[[float], str]:
    plain = numbers.percent if percent else numbers.number
    size, width = max(map(abs, result[:2])), result.high - result.low
    # Most are plainly wide enough, and a drag writes dozens at each step.
    if (size <= 1 and width > 0.002) or width <= 0 or plain(result.low) != plain(result.high):
        return plain
    digits = max(3, 1 + math.floor(math.log10(size)) - math.floor(math.log10(width)))
    return partial(numbers.percent if percent else numbers.significant, digits=digits)


def estimate(value: float, result: Interval | NoInterval | None, percent: bool = False) -> str:
    """With as many digits as its interval, or it could seem to lie outside it."""
    if isinstance(result, Interval):
        lost_in_doubt = result.low < -0.01 and result.high > 0.01 and abs(value) < 0.0005
        return _writer(result, percent)(0.0 if lost_in_doubt else value)
    return numbers.percent(value) if percent else numbers.number(value)


def span(result: Interval | NoInterval, percent: bool = False) -> str:
    """Such as 0.765–0.952, with more digits where the two ends would look the same."""
    if isinstance(result, NoInterval):
        return ""
    low, high = map(_writer(result, percent), result[:2])
    # A dash beside a minus sign cannot be read.
    return _("{low} to {high}", low=low, high=high) if result.low < 0 else f"{low}–{high}"


def labelled(limits: str) -> str:
    """A `span` with its name, or nothing."""
    return limits and _("95\u00a0% CI {span}", span=limits)


def describe(result: Interval | NoInterval) -> str:
    if isinstance(result, NoInterval):
        return say(_LACKS[result.reason])
    return _("95\u00a0% CI {span} ({method})", span=span(result), method=METHODS[result.method])


def bound(value: Value) -> str:
    """Its mark, where "modelled" is said in words."""
    return metrics.mark(value._replace(modelled=False))


def why_bound(value: Value) -> str:
    if not value.upper_bound:
        return ""
    return _("an upper bound: too few negatives to measure it at this prevalence")


def estimated(value: Value, id: str, found: Interval | NoInterval | None = None) -> Number:
    """With its interval or the reason for having none, if one was looked for."""
    number = Number(
        bound(value) + estimate(value.value, found),
        value.value,
        id,
        modelled=value.modelled,
        reason=metrics.reason(value),
        limit=value.limit,
        upper_bound=value.upper_bound,
        marked=value.upper_bound,
    )
    if isinstance(found, Interval):
        return number._replace(interval=(found.low, found.high), method=found.method.value)
    if found is None or value.reason or value.modelled:
        return number
    return number._replace(no_interval=describe(found))


def span_of(entry: Entry, percent: bool = False) -> str:
    """Empty unless it is a number with an interval."""
    if not (isinstance(entry, Number) and entry.interval):
        return ""
    return span(Interval(*entry.interval, Method(entry.method)), percent)


def with_span(number: Number) -> Number:
    words = span_of(number)
    return number._replace(text=f"{number.text} ({words})", wordy=True) if words else number
