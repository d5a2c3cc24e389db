"""Intervals and their methods, in words."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial

from metricsgui.model import METRICS, Analysis, Value
from metricsgui.model.base.limits import Interval, Lack, Method, NoInterval
from metricsgui.model.base.messages import Phrase
from metricsgui.model.intervals import interval
from metricsgui.model.studies.resampled import Resampled
from metricsgui.text import metrics, numbers
from metricsgui.text.blocks import Number
from metricsgui.text.language import _, say

METHODS = {
    Method.WILSON: Phrase("Wilson"),
    Method.EXACT: Phrase("Clopper–Pearson exact"),
    Method.LOG: Phrase("log method"),
    Method.LOG_CORRECTED: Phrase("log method, 0.5 added to each cell"),
    Method.MERCALDO: Phrase("Mercaldo's logit"),
    Method.MERCALDO_CORRECTED: Phrase("Mercaldo's logit, 0.5 added to each cell"),
    Method.DELONG: Phrase("DeLong"),
    Method.LOGIT_NEWCOMBE: Phrase("outer limits of DeLong's logit-t and Newcombe's score"),
    Method.SEPARATED: Phrase("exact bound for separated classes"),
    Method.BOOTSTRAP: Phrase("stratified bootstrap"),
    Method.SMOOTHED_BOOTSTRAP: Phrase("smoothed stratified bootstrap"),
}
_LACKS = {
    Lack.MODELLED: Phrase("no interval: the value is modelled, not measured"),
    Lack.NO_COUNTS: Phrase("no interval: the rates came with no counts"),
    Lack.UNDEFINED: Phrase("no interval: the value is not a finite number"),
    Lack.TOO_FEW_CASES: Phrase("no interval: a class has too few cases"),
    Lack.NO_VARIATION: Phrase("no interval: these cases show no variation to estimate it from"),
    Lack.UNSTABLE: Phrase("no interval: the value is undefined in too many resamples"),
    Lack.NOT_RESAMPLED: Phrase("no interval yet: it needs the bootstrap"),
}


def _writer(result: Interval, percent: bool) -> Callable[[float], str]:
    plain = numbers.percent if percent else numbers.number
    if plain(result.low) != plain(result.high):
        return plain
    size, width = max(map(abs, result[:2])), result.high - result.low
    digits = max(3, 1 + math.floor(math.log10(size)) - math.floor(math.log10(width)))
    return partial(numbers.percent if percent else numbers.significant, digits=digits)


def estimate(value: float, result: Interval | NoInterval | None, percent: bool = False) -> str:
    """With as many digits as its interval, or it could seem to lie outside it."""
    if isinstance(result, Interval):
        return _writer(result, percent)(value)
    return numbers.percent(value) if percent else numbers.number(value)


def span(result: Interval | NoInterval, percent: bool = False) -> str:
    """Such as 0.765–0.952, with more digits where the two ends would look the same."""
    if isinstance(result, NoInterval):
        return ""
    low, high = map(_writer(result, percent), result[:2])
    # A dash beside a minus sign cannot be read.
    return _("{low} to {high}", low=low, high=high) if result.low < 0 else f"{low}–{high}"


def describe(result: Interval | NoInterval) -> str:
    if isinstance(result, NoInterval):
        return say(_LACKS[result.reason])
    return _("95\u00a0% CI {span} ({method})", span=span(result), method=METHODS[result.method])


def estimated(value: Value, id: str, found: Interval | NoInterval | None = None) -> Number:
    """With its interval or the reason for having none, if one was looked for."""
    number = Number(
        estimate(value.value, found),
        value.value,
        id,
        modelled=value.modelled,
        reason=metrics.reason(value),
        limit=value.limit,
        upper_bound=value.upper_bound,
    )
    if isinstance(found, Interval):
        return number._replace(interval=(found.low, found.high), method=found.method.value)
    if found is None or value.reason or value.modelled:
        return number
    return number._replace(no_interval=describe(found))


def methods_paragraph(analysis: Analysis, resampled: Resampled | None = None) -> str:
    """Names only the methods that this analysis really used."""
    seen = analysis.observed
    if seen is None:
        return _("The test is known only by its rates, with no counts, so there are no intervals.")
    used: dict[Method, list[str]] = {}
    for metric_id in METRICS:
        if isinstance(result := interval(analysis, metric_id, resampled), Interval):
            used.setdefault(result.method, []).append(metrics.short_name(metric_id))
    if not used:
        return _("The values come from a model of two normal curves, so they have no intervals.")
    sentences = [
        _(
            "The 95\u00a0% confidence intervals come from the cases observed: {m} “{positive}” and "
            "{n} “{negative}”.",
            m=numbers.count(seen.positives),
            n=numbers.count(seen.negatives),
            positive=analysis.scenario.positive,
            negative=analysis.scenario.negative,
        )
    ]
    listed = [f"{say(METHODS[method])} ({', '.join(names)})" for method, names in used.items()]
    sentences.append(_("Methods: {methods}.", methods="; ".join(listed)))
    if resampled and {Method.BOOTSTRAP, Method.SMOOTHED_BOOTSTRAP} & set(used):
        sentences.append(
            _(
                "Bootstrap limits are percentiles of {draws} resamples (seed {seed}) drawn within "
                "each class, so they take the prevalence as fixed.",
                draws=numbers.count(resampled.draws),
                seed=resampled.seed,
            )
        )
    if Method.SMOOTHED_BOOTSTRAP in used:
        sentences.append(
            _(
                "Where a cell held fewer than 5 cases, its class's rate was drawn from a beta "
                "distribution with Jeffreys's prior."
            )
        )
    if analysis.reweighting is not None:
        sentences.append(
            _(
                "Estimates were reweighted to a prevalence of {share}, taken as known; this does "
                "not change the sample size.",
                share=numbers.percent(analysis.prevalence),
            )
        )
    return " ".join(sentences)
