"""What a result means, what acting on it is worth, and whether probabilities can be believed."""

from __future__ import annotations

import math

from metricsgui.model import METRICS, Analysis
from metricsgui.model.advice import cost_without_test
from metricsgui.model.base.limits import Interval
from metricsgui.model.base.messages import Phrase
from metricsgui.model.evidence import calibration
from metricsgui.model.intervals import interval
from metricsgui.model.studies.decisions import AfterResult, after_results
from metricsgui.model.studies.resampled import Resampled
from metricsgui.text import metrics, numbers
from metricsgui.text.blocks import Entry, Number, Table
from metricsgui.text.language import _
from metricsgui.text.studies import intervals

NOW_WHAT = Phrase("I tested positive: now what?")
_SLOPE_TOLERANCE = 1.25  # as a factor, either way
_INTERCEPT_TOLERANCE = 0.2


def _chance(share: float) -> str:
    if not 1e-15 < share < 1 - 1e-15:
        return numbers.percent(share)
    words = numbers.percent(share), numbers.frequency(share)
    return _("{percent}, about {frequency}", percent=words[0], frequency=words[1])


def post_test(analysis: Analysis) -> list[str]:
    """The probability before the test, after a positive result, and after a negative one."""
    name, (positive, negative) = analysis.scenario.positive, after_results(analysis)
    before = _(
        "Before the test, the probability of “{name}” is {chance}.",
        name=name,
        chance=_chance(analysis.prevalence),
    )
    if not analysis.scenario.prevalence_known:
        before += " " + _("That is only an assumption, since the prevalence is unknown.")
    elif analysis.reweighting is None:
        before += " " + _("That is the sample's prevalence: change it if yours is another.")
    if analysis.modelled:
        before += " " + _("What follows is modelled.")
    return [before, _after(analysis, positive, True), _after(analysis, negative, False)]


def _after(analysis: Analysis, result: AfterResult, positive: bool) -> str:
    if math.isnan(result.probability):
        return _("Nobody tests positive.") if positive else _("Nobody tests negative.")
    template = (
        Phrase(
            "After a positive result it is {chance}. Of {population} cases, {cases} would test "
            "positive, and {positives} of those would really be “{name}”."
        )
        if positive
        else Phrase(
            "After a negative result it is {chance}. Of {population} cases, {cases} would test "
            "negative, and {positives} of those would really be “{name}”."
        )
    )
    chance = _chance(result.probability)
    if isinstance(result.interval, Interval):
        chance += f" ({percent_interval(result)})"
    return _(
        template,
        chance=chance,
        population=numbers.count(analysis.population),
        cases=numbers.count(result.cases),
        positives=numbers.count(result.positives),
        name=analysis.scenario.positive,
    )


def percent_interval(result: AfterResult) -> str:
    span = intervals.span(result.interval, percent=True)
    return span and _("95\u00a0% CI {span}", span=span)


def worth_of_acting(analysis: Analysis) -> str:
    """The calls beat both blanket policies exactly between the two post-test probabilities."""
    high, low = (result.probability for result in after_results(analysis))
    if not low < high:
        return _("Following these results never beats both treating all and treating none.")
    return _(
        "Following these results beats treating all and treating none if the risk at which you "
        "would act lies between {low} and {high}.",
        low=numbers.percent(low),
        high=numbers.percent(high),
    )


def cost_reading(analysis: Analysis) -> str:
    if analysis.scenario.costs is None:
        return _("Until you type the costs, each mistake counts as 1.")
    return _(
        "At this threshold a case costs {cost} on average; without the test, {baseline}.",
        cost=numbers.number(analysis["expected_cost"].value),
        baseline=numbers.number(cost_without_test(analysis)),
    )


def why_no_calibration(analysis: Analysis) -> str:
    """Empty when calibration applies."""
    if analysis.scores is None:
        return _(
            "Calibration asks whether a stated probability of 30\u00a0% comes true 3 times in 10. "
            "A typed matrix states no probabilities: open a file of predictions to see it."
        )
    if not analysis.scores.are_probabilities:
        low, high = (numbers.significant(end, 4) for end in analysis.scores.span)
        return _(
            "These scores run from {low} to {high}, so they are not probabilities. Calibration, "
            "the Brier score and the log loss need scores between 0 and 1.",
            low=low,
            high=high,
        )
    if not analysis.has_both_classes or analysis.prevalence in (0, 1):
        return _("Calibration needs cases of both classes.")
    return ""


def calibration_reading(analysis: Analysis) -> str:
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


def calibration_table(analysis: Analysis, resampled: Resampled | None) -> Table:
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
