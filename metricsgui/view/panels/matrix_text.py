"""What the confusion matrix says, wherever it is drawn."""

from typing import NamedTuple

from metricsgui.model import METRICS, Analysis, Cells, Matrix
from metricsgui.model.base.confusion import OUTCOMES
from metricsgui.text import metrics, numbers
from metricsgui.text.language import _, say
from metricsgui.text.lists import dotted
from metricsgui.text.report import population_title
from metricsgui.text.studies import intervals
from metricsgui.view.state import shown
from metricsgui.view.state.matrix_style import truth_in_columns
from metricsgui.view.state.store import Store

RATES = ("sensitivity", "specificity", "ppv", "npv")
CLASSES = ("positive", "negative")


class RateText(NamedTuple):
    title: str
    value: str
    recommended: bool = False
    span: str = ""  # its interval


class MatrixText(NamedTuple):
    matrix: Matrix
    counts: dict[str, str]  # by outcome
    names: dict[str, str]  # by class
    rates: dict[str, RateText]  # by metric
    labels: dict[str, str]  # the headings and the totals
    clinical: bool  # the truth is in its columns


def matrix_text(store: Store, measured: bool, before: MatrixText | None = None) -> MatrixText:
    """The counts as they were measured, or else as the sliders make them."""
    analysis = store.analysis
    counted = analysis.observed if measured else None
    exact = counted.cells if counted else analysis.per_population
    matrix = counted or exact.rounded()
    in_force = not measured or analysis.as_measured
    clinical = truth_in_columns(store)
    rates = {
        metric_id: before.rates[metric_id]
        if before and shown.stands_still(store, metric_id)
        else _rate(store, metric_id, exact, in_force)
        for metric_id in RATES
    }
    totals = {
        "positive": matrix.positives,
        "negative": matrix.negatives,
        "called_positive": matrix.tp + matrix.fp,
        "called_negative": matrix.fn + matrix.tn,
        "all": matrix.total,
    }
    return MatrixText(
        matrix,
        {outcome: numbers.count(getattr(matrix, outcome)) for outcome in OUTCOMES},
        {key: say(getattr(analysis.scenario, key)) for key in CLASSES},
        rates,
        {**_headings(clinical), **{key: numbers.count(total) for key, total in totals.items()}},
        clinical,
    )


def _headings(clinical: bool) -> dict[str, str]:
    return {
        "truth": _("Truth") + (" →" if clinical else ""),
        "positive_truth": _("Truth:"),
        "negative_truth": _("Truth:"),
        "tests_positive": _("Tests positive"),
        "tests_negative": _("Tests negative"),
        "row_totals": _("Total"),
        "column_totals": _("Total"),
    }


def _rate(store: Store, metric_id: str, cells: Cells, in_force: bool) -> RateText:
    """Advice and intervals are about the counts in force, and no others."""
    limits = shown.limits(store, metric_id) if in_force else None
    value = intervals.estimate(float(METRICS[metric_id](cells)), limits, percent=True)
    return RateText(
        metrics.name(metric_id) if metric_id == "ppv" else metrics.short_name(metric_id),
        shown.value(store, value, metric_id),
        in_force and shown.recommended(store) == metric_id,
        intervals.span(limits, percent=True).replace("\u00a0%", "", 1) if limits else "",
    )


def spoken_labels(text: MatrixText) -> dict[str, str]:
    """A screen reader cannot see which row or column a label stands by."""
    labels, spoken = text.labels, dict(text.labels)
    subjects = {
        **text.names,
        "called_positive": labels["tests_positive"],
        "called_negative": labels["tests_negative"],
    }
    for key, subject in subjects.items():
        spoken[key] = f"{_('Total')}, {subject}: {labels[key]}"
    for key, name in text.names.items():
        spoken[f"{key}_truth"] = f"{_('Truth:')} {name}"
    spoken["all"] = f"{_('Total')}: {labels['all']}"
    return spoken


def counts_shown(analysis: Analysis, measured: bool) -> str:
    return dotted(
        _("As measured") if measured else population_title(analysis),
        _("modelled") if analysis.modelled and not measured else "",
        _("illustrative") if analysis.scenario.source_of(analysis.test).illustrative else "",
    )
