"""The choices that weigh the two mistakes, and what they show, in words."""

import math

from metricsgui.model import Scenario
from metricsgui.model.base.messages import Phrase
from metricsgui.model.studies.beliefs import Beliefs
from metricsgui.model.studies.weighing import Bracket, Change, nearest_metric, stability
from metricsgui.text import metrics, numbers
from metricsgui.text.language import _
from metricsgui.text.studies.beliefs import action, amount, false_alarms, missed_cases, price

TITLE = Phrase("Help me weigh the mistakes")
_NEAR = 2  # times a rate, or its share: a metric further off does not speak for the user
_CHANGES = {
    Change.THRESHOLD: Phrase("Only the threshold moves within your range."),
    Change.TEST: Phrase("The best test changes within your range."),
    Change.TESTING: Phrase("Whether to test at all changes within your range."),
}


def offered(outcome: str, count: int, scenario: Scenario) -> tuple[str, str]:
    """One side of a choice: how many mistakes, and what happens to whom."""
    n, positive, negative = numbers.count(count), scenario.positive, scenario.negative
    if outcome == "fn":
        heading, truth, call = missed_cases(n), positive, negative
    else:
        heading, truth, call = false_alarms(n), negative, positive
    return heading, _("Really “{truth}”, but called “{call}”", truth=truth, call=call)


def span(bracket: Bracket) -> str:
    """Counted in the lesser mistake."""
    if bracket.rate >= 1:
        low, high = bracket.low, bracket.high
        between = Phrase("For you, a missed case weighs between {low} and {high} false alarms.")
        beyond = Phrase("For you, a missed case weighs more than {low} false alarms.")
    else:
        low, high = 1 / bracket.high, 1 / bracket.low if bracket.low else math.inf
        between = Phrase("For you, a false alarm weighs between {low} and {high} missed cases.")
        beyond = Phrase("For you, a false alarm weighs more than {low} missed cases.")
    return _(beyond if math.isinf(high) else between, low=amount(low), high=amount(high))


def kinship(beliefs: Beliefs, bracket: Bracket) -> str:
    pick = nearest_metric(beliefs, bracket.rate)
    if pick is None:
        return _("No metric can be matched to your values on these numbers.")
    stated = price(pick.price) + (f" ({_('modelled')})" if beliefs.modelled else "")
    values = {"metric": metrics.in_a_sentence(pick.metric), "price": stated}
    if bracket.rate / _NEAR <= pick.price <= bracket.rate * _NEAR:
        return _(
            "The familiar metric nearest to your values is {metric}. At its own choice, {price}.",
            **values,
        )
    return _(
        "No familiar metric shares your values, so go by the expected cost. The nearest is "
        "{metric}. At its own choice, {price}.",
        **values,
    )


def verdict(beliefs: Beliefs, bracket: Bracket) -> tuple[str, str]:
    """Whether the decision would change within the bracket, and then how."""
    found = stability(beliefs, bracket)
    if found is None:
        return _("There is no decision to check yet."), _("That needs cases of both classes.")
    share = numbers.percent(beliefs.prevalence)
    if found.change is Change.NOTHING:
        return _("The decision is the same throughout your range."), _(
            "At a prevalence of {share}, the best is to {action}.",
            share=share,
            action=action(beliefs, found.low),
        )
    how = _(
        "At a prevalence of {share}, the best is to {low} if a miss weighs least, and to {high} "
        "if it weighs most.",
        share=share,
        low=action(beliefs, found.low),
        high=action(beliefs, found.high),
    )
    if bracket.low and math.isfinite(bracket.high):
        how += " " + _(
            "To {action} costs at most {regret} more than the best, anywhere in your range.",
            action=action(beliefs, found.middle),
            regret=numbers.percent(math.ceil(100 * found.regret) / 100),
        )
    return _(_CHANGES[found.change]), how


def costs_to_set(bracket: Bracket) -> str:
    fn, fp = amount(bracket.costs.fn), amount(bracket.costs.fp)
    return _("A missed case costs {fn}, and a false alarm {fp}.", fn=fn, fp=fp)
