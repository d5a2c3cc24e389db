"""The words and tables that the window shares with a report."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from metricsgui.model import METRICS, Analysis, Reason
from metricsgui.model.base.limits import Interval
from metricsgui.model.intervals import interval
from metricsgui.model.intervals.resampled import Resampled
from metricsgui.text import metrics, numbers
from metricsgui.text.blocks import Gloss, Number, Table
from metricsgui.text.language import _, forms_of, say
from metricsgui.text.studies import intervals

_NOT_ASKED_FOR = (
    Reason.NO_COSTS,
    Reason.NO_MAX_FPR,
    Reason.NO_RISK_THRESHOLD,
    Reason.NOT_PROBABILITIES,
)


class MetricRow(NamedTuple):
    name: str
    number: Number
    span: Gloss
    note: Gloss


def metric_row(analysis: Analysis, metric_id: str, resampled: Resampled | None) -> MetricRow:
    found = interval(analysis, metric_id, resampled)
    number = intervals.estimated(analysis[metric_id], metric_id, found)
    notes = [number.reason or (_("modelled") if number.modelled else "")]
    notes.append(intervals.why_bound(analysis[metric_id]))
    if isinstance(found, Interval):
        notes.append(say(intervals.METHODS[found.method]))
    else:
        notes.append(number.no_interval)
    note = "; ".join(filter(None, notes))
    return MetricRow(metrics.name(metric_id), number, Gloss(intervals.span(found)), Gloss(note))


def tabulated(analysis: Analysis, rows: Mapping[str, MetricRow]) -> Table:
    """Only the metrics that this kind of evidence and the answers given can yield."""
    value_at = _("Value at a prevalence of {share}", share=numbers.percent(analysis.prevalence))
    return Table(
        [_("Metric"), Gloss(value_at), _("95 % interval"), _("Note")],
        [row for m, row in rows.items() if analysis[m].reason not in _NOT_ASKED_FOR],
    )


def can_print(analysis: Analysis, metric_id: str) -> bool:
    return analysis.prints(metric_id) and analysis[metric_id].reason not in _NOT_ASKED_FOR


def metrics_table(analysis: Analysis, resampled: Resampled | None) -> Table:
    return tabulated(analysis, {m: metric_row(analysis, m, resampled) for m in METRICS})


def population_title(analysis: Analysis) -> str:
    return population_titles(analysis)[0]


def population_titles(analysis: Analysis) -> list[str]:
    """From the fullest to the briefest, for a caption to take the first that fits."""
    n, share = numbers.count(analysis.population), numbers.percent(analysis.prevalence)
    people = forms_of(analysis.scenario.positive).people
    whole, bare = _("Per {n} people", n=n) if people else _("Per {n} cases", n=n), _("Per {n}", n=n)
    stated = _("prevalence: {share}", share=share)
    return [f"{whole} ({stated})", f"{bare} ({stated})", f"{bare} ({share})", bare]


def companion_line(analysis: Analysis) -> str:
    companion = analysis.advice.companion
    if companion is None:
        return ""
    value = intervals.bound(analysis[companion]) + numbers.number(analysis[companion].value)
    if companion == "net_benefit":  # its t is the risk at which the costs make acting worth it
        value += f" (t = {numbers.significant(float(analysis.parameters.risk), 2)})"
    return _("Read with: {metric} {value}", metric=metrics.short_name(companion), value=value)
