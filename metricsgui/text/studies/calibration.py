"""Whether stated probabilities can be believed."""

from __future__ import annotations

from metricsgui.model import METRICS, Analysis
from metricsgui.model.base.limits import Interval
from metricsgui.model.base.messages import Phrase
from metricsgui.model.evidence import calibration
from metricsgui.model.evidence.recalibration import PRIOR
from metricsgui.model.intervals import interval
from metricsgui.model.studies.calibration_faults import Finding, finding
from metricsgui.text import metrics, numbers
from metricsgui.text.blocks import Entry, Number, Table
from metricsgui.text.language import _, say
from metricsgui.text.lists import joined
from metricsgui.text.studies import intervals

_LEVEL = {
    Finding.OVER: Phrase("On the whole the probabilities are too low."),
    Finding.UNDER: Phrase("On the whole the probabilities are too high."),
    Finding.NEAR: Phrase("On the whole the probabilities are at about the right level."),
    Finding.HINTED: Phrase("The overall level looks off, but that could still be chance."),
    Finding.UNSURE: Phrase("These cases are too few to tell whether the overall level is right."),
}
_SPREAD = {
    Finding.OVER: Phrase("The probabilities vary too little: the real risks lie further apart."),
    Finding.UNDER: Phrase("The probabilities are too extreme: the real risks lie closer together."),
    Finding.HINTED: Phrase("The slope looks off, but that could still be chance."),
    Finding.UNSURE: Phrase("The slope differs from 1 by no more than chance could explain."),
}


def _of_slope(analysis: Analysis) -> str:
    if not analysis["calibration_slope"].defined:
        return _("No calibration slope fits these scores.")
    limits = interval(analysis, "calibration_slope")
    if isinstance(limits, Interval) and limits.high < 0:
        return _("They point the wrong way.")
    return say(_SPREAD.get(finding(analysis, "calibration_slope"), ""))


def reading(analysis: Analysis) -> str:
    assert analysis.risks
    said = [_of_slope(analysis)]
    if analysis["calibration_intercept"].defined:
        said.insert(0, say(_LEVEL[finding(analysis, "calibration_intercept")]))
    error = interval(analysis, "ece")
    if analysis["ece"].value and isinstance(error, Interval) and not error.low:
        said.append(_("Chance alone could give an ECE this large."))
    if analysis.reweighting is not None and analysis.scenario.recalibrate != PRIOR:
        share = numbers.percent(analysis.prevalence)
        said.append(_("They are judged as they stand, at a prevalence of {share}.", share=share))
    certain, wrong = calibration.certainties(analysis.risks)
    if certain:
        said.append(
            _(
                "The slope and intercept leave out probabilities of exactly 0 or 1 (cases: {n}; "
                "wrong: {wrong}).",
                n=numbers.count(certain),
                wrong=numbers.count(wrong),
            )
        )
    return joined(*said)


def table(analysis: Analysis) -> Table:
    rows: list[list[Entry]] = []
    for metric in METRICS.values():
        if metric.of_probabilities:
            value, result = analysis[metric.id], interval(analysis, metric.id)
            rows.append(
                [
                    metrics.name(metric.id),
                    Number(intervals.estimate(value.value, result), value.value),
                    metrics.reason(value) or intervals.span(result),
                    Number(numbers.count(metric.ideal), metric.ideal),
                ]
            )
    return Table([_("Metric"), _("Value"), _("95\u00a0% CI"), _("Ideal")], rows)
