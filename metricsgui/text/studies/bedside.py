"""The likelihood ratios, and what a second test adds, in words."""

import math

from metricsgui.model import Analysis
from metricsgui.model.base.limits import Interval
from metricsgui.model.intervals import interval
from metricsgui.model.studies.second_test import Sequel, chance
from metricsgui.text import metrics, numbers
from metricsgui.text.language import _, ngettext
from metricsgui.text.reporting import table2
from metricsgui.text.studies import intervals


def ratio(analysis: Analysis, metric_id: str) -> str:
    """Such as "LR+ 12.2"."""
    return f"{metrics.short_name(metric_id)} {numbers.significant(analysis[metric_id].value)}"


def ratios(analysis: Analysis) -> str:
    def stated(metric_id: str) -> str:
        found, value = interval(analysis, metric_id), analysis[metric_id].value
        if not isinstance(found, Interval):
            return numbers.significant(value)
        words, span = table2.worded(value, found, metric_id)
        return f"{words} ({intervals.labelled(span)})"

    if not (analysis["lr_positive"].defined and analysis["lr_negative"].defined):
        return _("Everybody gets the same result, so it changes no odds.")
    return _(
        "A positive result multiplies the odds by {positive}, and a negative one by {negative}: "
        "these are the likelihood ratios.",
        positive=stated("lr_positive"),
        negative=stated("lr_negative"),
    )


def after_both(analysis: Analysis, sequel: Sequel) -> str:
    after = [chance(analysis.prevalence, joints).probability for joints in sequel[:2]]
    if all(map(math.isnan, after)):
        return _("Nobody gets that first result.")
    positive, negative = (
        _("never happens") if math.isnan(p) else numbers.percent(p) for p in after
    )
    return _(
        "The probability of “{name}” after both. Second result positive: {positive}. Negative: "
        "{negative}.",
        name=analysis.scenario.positive,
        positive=positive,
        negative=negative,
    )


def assumption(analysis: Analysis, sequel: Sequel, repeated: bool) -> str:
    if sequel.cases is not None:
        return ngettext(
            "Counted from the {n} case that had that first result and both tests.",
            "Counted from the {n} cases that had that first result and both tests.",
            sequel.cases,
            n=numbers.count(sequel.cases),
        )
    if repeated:
        return _(
            "This assumes that the test's mistakes are pure chance, fresh each time. If it errs "
            "on the same people again, repeating it adds nothing."
        )
    positive, negative = (chance(analysis.prevalence, joints) for joints in sequel[:2])
    assumed = _("This assumes that the two tests err independently, which related tests seldom do.")
    if any(map(math.isnan, (*positive, *negative))):
        return assumed
    positive_span, negative_span = (
        _("{low} to {high}", low=numbers.percent(each.least), high=numbers.percent(each.most))
        for each in (positive, negative)
    )
    return f"{assumed} " + _(
        "Otherwise it could be from {positive} after a positive, and from {negative} after a "
        "negative.",
        positive=positive_span,
        negative=negative_span,
    )
