"""What a result means, and what acting on it is worth."""

from __future__ import annotations

import math

from metricsgui.model import Analysis
from metricsgui.model.advice import cost_without_test
from metricsgui.model.base.limits import Interval
from metricsgui.model.base.messages import Phrase
from metricsgui.model.studies.decisions import AfterResult, after_results
from metricsgui.text import numbers
from metricsgui.text.language import _
from metricsgui.text.studies import intervals
from metricsgui.text.teaching.crowd import so_many

NOW_WHAT = Phrase("I tested positive: now what?")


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
    unstated = analysis.observed is None and analysis.reweighting is None
    if unstated or not analysis.scenario.prevalence_known:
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
            "positive; of those, {positives}."
        )
        if positive
        else Phrase(
            "After a negative result it is {chance}. Of {population} cases, {cases} would test "
            "negative; of those, {positives}."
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
        positives=so_many(round(result.positives), analysis.scenario.positive),
    )


def percent_interval(result: AfterResult) -> str:
    return intervals.labelled(intervals.span(result.interval, percent=True))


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
    """Under the plot of the cost, which is of the cases that choose."""
    if analysis.scenario.costs is None:
        return _("Until you type the costs, each mistake counts as 1.")
    here = _(
        "At this threshold a case costs {cost} on average; without the test, {baseline}.",
        cost=numbers.number(analysis["expected_cost"].value),
        baseline=numbers.number(cost_without_test(analysis)),
    )
    if analysis.chooser is analysis:
        return here
    plotted = _(
        "The plot is of the cases that choose the threshold, where it costs {cost}.",
        cost=numbers.number(analysis.chooser["expected_cost"].value),
    )
    return f"{here} {plotted}"


def why_no_calibration(analysis: Analysis) -> str:
    """Empty when calibration applies."""
    if analysis.scores is None:
        return _(
            "Calibration asks whether a stated probability of 30\u00a0% comes true 3 times in 10. "
            "A yes/no result states no probabilities: open a file that has them to see it."
        )
    if not analysis.scores.are_probabilities:
        least, most = analysis.scores.span
        if analysis.scores.grades:
            return _("These scores are read as grades, so calibration does not apply.")
        if least >= 0 and most <= 1:
            return _(
                "These scores are read as a marker, so calibration does not apply. If they are "
                "probabilities, choose “Risk” as their use."
            )
        low, high = numbers.significant(least, 4), numbers.significant(most, 4)
        return _(
            "These scores run from {low} to {high}, so they are not probabilities. Calibration, "
            "the Brier score and the log loss need scores between 0 and 1.",
            low=low,
            high=high,
        )
    if not analysis.has_both_classes or analysis.prevalence in (0, 1):
        return _("Calibration needs cases of both classes.")
    return ""
