"""What each metric would choose, in words."""

import math

from metricsgui.model.base.messages import Phrase
from metricsgui.model.studies.beliefs import COST, Beliefs, Obstacle, Option, Pick
from metricsgui.text import evidence, metrics, numbers
from metricsgui.text.descriptions import sentences
from metricsgui.text.language import _, ngettext, say
from metricsgui.text.lists import joined
from metricsgui.text.studies import thresholds

TITLE = Phrase("What would each metric choose?")
_ONE = ("1", "< 1")
_CLOSE = 0.4  # of the fewest mistakes: choices that differ by fewer nearly agree


def people(count: float) -> str:
    return "< 1" if 0 < count <= 0.5 else numbers.count(count)


def amount(value: float) -> str:
    """A price or a loss, to as many digits as are worth reading."""
    return numbers.significant(value, 2)


def name(metric_id: str) -> str:
    return _("Your costs") if metric_id == COST else metrics.short_name(metric_id)


def scale(beliefs: Beliefs) -> str:
    total = _("per {n} cases", n=numbers.count(beliefs.total))
    return f"{_('modelled')} · {total}" if beliefs.modelled else total


def _rule(beliefs: Beliefs, option: Option) -> str:
    ranking = beliefs.analyses[option.test].ranking
    if option.threshold is None or ranking is None:
        return ""
    shown = thresholds.figure(ranking, option.threshold).text
    return f"{evidence.sign(ranking)}\u00a0{shown}"


def label(beliefs: Beliefs, option: Option) -> str:
    """In a few words, such as "≥ 0.35" or the test's name."""
    if not option.uses_test:
        return _("none positive") if option.calls_nobody else _("all positive")
    rule = _rule(beliefs, option)
    if beliefs.among_tests:
        return f"{say(beliefs.scenario.tests[option.test].name)} {rule}".strip()
    return rule or _("as it stands")


def action(beliefs: Beliefs, option: Option) -> str:
    """To follow "the best is to"."""
    if option.calls_nobody:
        return _("skip the test and call every case “{name}”", name=beliefs.scenario.negative)
    if option.calls_everybody:
        return _("skip the test and call every case “{name}”", name=beliefs.scenario.positive)
    rule, test = _rule(beliefs, option), beliefs.scenario.tests[option.test].name
    if not beliefs.among_tests:
        return _("use the threshold {rule}", rule=rule) if rule else _("use the test as it stands")
    if rule:
        return _("use “{test}” at {rule}", test=test, rule=rule)
    return _("use “{test}”", test=test)


def false_alarms(shown: str) -> str:
    return ngettext("{n} false alarm", "{n} false alarms", 1 if shown in _ONE else 2, n=shown)


def missed_cases(shown: str) -> str:
    return ngettext("{n} missed case", "{n} missed cases", 1 if shown in _ONE else 2, n=shown)


def outcome(option: Option) -> str:
    missed, alarms = missed_cases(people(option.missed)), false_alarms(people(option.alarms))
    return _("{missed} and {alarms}", missed=missed, alarms=alarms)


def _short(value: float) -> str:
    """Such as 4.9k, from a thousand on."""
    for size, prefix in ((1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k")):
        if size <= value < 1e15:
            return amount(float(f"{value / size:.2g}")) + prefix
    return amount(value)


def price_sides(price: float, short: bool = False) -> tuple[str, str] | None:
    """Misses, and the false alarms that weigh as much. None where it has no price."""
    if math.isnan(price):
        return None
    worded = _short if short else amount
    return ("1", worded(price)) if price >= 1 or not price else (worded(1 / price), "1")


def price(rate: float) -> str:
    """Such as "1 missed case = 5 false alarms"."""
    sides = price_sides(rate)
    return f"{missed_cases(sides[0])} = {false_alarms(sides[1])}" if sides else _("undefined")


def price_key() -> str:
    return _("Price: the false alarms worth one miss, at that choice.")


def losses(value: float) -> tuple[str, str]:
    """In full, and for where there is no room."""
    return amount(value), _short(value)


def reading(beliefs: Beliefs, pick: Pick) -> str:
    """A row of the picture, in full."""
    option = pick.option
    who = name(COST) if pick.metric == COST else metrics.name(pick.metric)
    lines = [
        f"{who}: {action(beliefs, option)}",
        outcome(option),
        _("Its price there: {price}", price=price(pick.price)),
    ]
    if pick.loss:
        lines.append(_("It costs {loss} more than the cheapest choice", loss=amount(pick.loss)))
    if option.tied:
        lines.append(_("Other choices tie with it, and none of them misses fewer"))
    if beliefs.runs_away(option):
        lines.append(_("It is still rising at the end of the scale"))
    return "\n".join(lines)


def description(beliefs: Beliefs) -> str:
    picks = beliefs.with_cheapest
    if not picks:
        return ""
    rows = (reading(beliefs, pick) for pick in picks)
    return sentences(scale(beliefs), *rows, f"{_('Now')}: {outcome(beliefs.now)}")


def finding(beliefs: Beliefs, live: bool = True) -> str:
    """`live` where the reader has a slider to move."""
    if beliefs.obstacle:
        return _why_nothing(beliefs)
    return joined(_spread(beliefs, live), _losses(beliefs))


def _spread(beliefs: Beliefs, live: bool) -> str:
    picks = beliefs.picks
    eager = min(picks, key=lambda pick: pick.option.missed)
    wary = max(picks, key=lambda pick: pick.option.missed)
    a, b = eager.option, wary.option
    apart = b.missed - a.missed + abs(a.alarms - b.alarms)
    fewest = min(pick.option.missed + pick.option.alarms for pick in picks)
    if apart <= _CLOSE * fewest:
        alike = all(pick.option.same_as(a) for pick in picks)
        found = _("Here all five choose alike.") if alike else _("Here the five nearly agree.")
        return (
            f"{found} {_('Move the prevalence to see whether they still do.')}" if live else found
        )
    return _(
        "Of the same {total} cases, {first} settles for {first_outcome}; {second}, for "
        "{second_outcome}.",
        total=numbers.count(beliefs.total),
        first=metrics.in_a_sentence(eager.metric),
        first_outcome=outcome(a),
        second=metrics.in_a_sentence(wary.metric),
        second_outcome=outcome(b),
    )


def _losses(beliefs: Beliefs) -> str:
    if beliefs.cheapest is None:
        return ""
    worst = max(beliefs.picks, key=lambda pick: pick.loss or 0)
    if not worst.loss:
        return _("At your costs, none of them loses anything.")
    return _(
        "At your costs, following {metric} loses {loss} per {n} cases.",
        metric=metrics.in_a_sentence(worst.metric),
        loss=amount(worst.loss),
        n=numbers.count(beliefs.total),
    )


def _why_nothing(beliefs: Beliefs) -> str:
    if beliefs.obstacle is Obstacle.ONE_CLASS:
        return _("This needs cases of both classes")
    if beliefs.obstacle is Obstacle.NO_MIX:
        return _(
            "With every case in one class, only one kind of mistake can happen, so there is "
            "nothing to weigh. Move the prevalence away from 0 and 100\u00a0%."
        )
    scenario = beliefs.scenario
    commoner = scenario.positive if beliefs.prevalence > 0.5 else scenario.negative
    found = _(
        "Nothing here does better than chance, so there is nothing to choose. Calling every case "
        "“{name}” would still have an accuracy of {accuracy}.",
        name=commoner,
        accuracy=numbers.percent(max(beliefs.prevalence, 1 - beliefs.prevalence)),
    )
    ranking = beliefs.active.ranking
    if ranking and ranking.roc_auc < 0.5 - 1e-9:
        return f"{found} {_('Check whether the results are read the wrong way round.')}"
    return found


def caveat(beliefs: Beliefs) -> str:
    if beliefs.among_tests and not beliefs.scored:
        return _("The lead of one test over another may be chance: see Compare.")
    if beliefs.scored:
        return _("A choice made on these cases looks better here than it will on new ones.")
    return _("These thresholds are modelled from two normal curves.")
