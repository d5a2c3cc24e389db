"""Whether stated probabilities can be believed."""

from __future__ import annotations

import math

from metricsgui.model import METRICS, Analysis
from metricsgui.model.evidence import calibration
from metricsgui.model.intervals import interval
from metricsgui.model.studies.resampled import Resampled
from metricsgui.text import metrics, numbers
from metricsgui.text.blocks import Entry, Number, Table
from metricsgui.text.language import _
from metricsgui.text.studies import intervals

_SLOPE_TOLERANCE = 1.25  # as a factor, either way
_INTERCEPT_TOLERANCE = 0.2


def reading(analysis: Analysis) -> str:
    assert analysis.scores
    slope, intercept = (analysis[f"calibration_{part}"].value for part in ("slope", "intercept"))
    said = []
    if intercept > _INTERCEPT_TOLERANCE:
        said.append(_("On the whole the probabilities are too low."))
    elif intercept < -_INTERCEPT_TOLERANCE:
        said.append(_("On the whole the probabilities are too high."))
    elif not math.isnan(intercept):
        said.append(_("On the whole the probabilities are at about the right level."))
    if math.isnan(slope):
        said.append(_("No calibration slope fits these scores."))
    elif slope <= 0:
        said.append(_("They point the wrong way."))
    elif slope < 1 / _SLOPE_TOLERANCE:
        said.append(_("They are too extreme: the truth lies nearer the middle."))
    elif slope > _SLOPE_TOLERANCE:
        said.append(_("They vary too little: the real risks lie further apart."))
    if analysis.reweighting is not None:
        share = numbers.percent(analysis.prevalence)
        said.append(_("They are judged as they stand, at a prevalence of {share}.", share=share))
    certain, wrong = calibration.certainties(analysis.scores)
    if certain:
        said.append(
            _(
                "The slope and intercept leave out probabilities of exactly 0 or 1 (cases: {n}; "
                "wrong: {wrong}).",
                n=numbers.count(certain),
                wrong=numbers.count(wrong),
            )
        )
    return " ".join(said)


def table(analysis: Analysis, resampled: Resampled | None) -> Table:
    rows: list[list[Entry]] = []
    for metric in METRICS.values():
        if metric.of_probabilities:
            value, result = analysis[metric.id], interval(analysis, metric.id, resampled)
            rows.append(
                [
                    metrics.name(metric.id),
                    Number(numbers.number(value.value), value.value),
                    Number(numbers.count(metric.ideal), metric.ideal),
                    metrics.reason(value) or intervals.span(result),
                ]
            )
    return Table([_("Metric"), _("Value"), _("Ideal"), _("95\u00a0% CI")], rows)
