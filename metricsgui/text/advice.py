"""The advice in words, with the user's own numbers and class names."""

from metricsgui.model import Analysis, Priority
from metricsgui.model.advice import Caution, Reading, Rule, cost_without_test, least_certain_rate
from metricsgui.model.base.messages import Phrase
from metricsgui.model.scenario import Use
from metricsgui.text import metrics
from metricsgui.text.language import _, say
from metricsgui.text.numbers import count, frequency, number, percent

PRIORITIES = {
    Priority.NONE: Phrase("Neither is worse"),
    Priority.CATCH_ALL: Phrase("Missing a case"),
    Priority.TRUST_POSITIVES: Phrase("Believing a false positive"),
    Priority.SPARE_NEGATIVES: Phrase("Flagging an innocent"),
}

# The question that leads to each rule, in the order they are asked.
QUESTIONS = {
    Rule.RISK: Phrase("Is the probability itself acted on?"),
    Rule.COSTS: Phrase("Do you know both costs and the prevalence?"),
    Rule.CATCH_ALL: Phrase("Is missing a case the worse mistake?"),
    Rule.TRUST_POSITIVES: Phrase("Must a positive result be trustworthy?"),
    Rule.SPARE_NEGATIVES: Phrase("Must no innocent be flagged?"),
    Rule.UNKNOWN_PREVALENCE: Phrase("Is the prevalence unknown, or does it vary?"),
    Rule.RARE_POSITIVES: Phrase("Is the prevalence 15 % or less?"),
    Rule.RARE_NEGATIVES: Phrase("Is the prevalence 85 % or more?"),
}

_READINGS = {
    Reading.BOTH: Phrase("It finds most cases of “{name}”, and can be believed when it says so."),
    Reading.PRECISION_ONLY: Phrase(
        "It misses many cases of “{name}”, but can be believed when it says so."
    ),
    Reading.RECALL_ONLY: Phrase("It finds most cases of “{name}”, with many false alarms."),
    Reading.NEITHER: Phrase("It misses many cases of “{name}”, and raises many false alarms."),
}

_WARNINGS = {
    Caution.AT_CHANCE: Phrase("no better than chance"),
    Caution.BELOW_CHANCE: Phrase("worse than chance"),
    Caution.REVERSED_SCORES: Phrase("scores reversed?"),
    Caution.ONE_CLASS: Phrase("only one class"),
    Caution.POOR_SENSITIVITY: Phrase("but it misses most"),
    Caution.POOR_SPECIFICITY: Phrase("but it flags most"),
    Caution.COSTLIER_THAN_NO_TEST: Phrase("worse than no test"),
}

PRACTICE = Phrase(
    "These are rules of thumb. Many statisticians prefer MCC, and a clinical risk model is "
    "usually judged by AUC, calibration and net benefit together."
)


def side(analysis: Analysis) -> Analysis:
    """The analysis that the recommended value and its rivals come from."""
    return analysis.swapped if analysis.advice.swapped else analysis


def title(analysis: Analysis) -> str:
    advice = analysis.advice
    if advice.swapped:
        name = metrics.short_name(advice.metric)
        return _("{metric} of “{name}”", metric=name, name=analysis.scenario.negative)
    return metrics.name(advice.metric)


def reading(kind: Reading | None, class_name: str) -> str:
    return _(_READINGS[kind], name=class_name) if kind else ""


def why(analysis: Analysis) -> str:
    """The reason for the rule, then what the value means here."""
    advice = analysis.advice
    if advice.metric == "roc_auc":
        return _("The threshold is open, so judge how well the scores rank the cases.")
    parts = _reason(side(analysis), advice.rule), _in_practice(side(analysis), advice.metric)
    return " ".join(filter(None, parts))


def _reason(analysis: Analysis, rule: Rule) -> str:
    scenario = analysis.scenario
    names = {"positive": scenario.positive, "negative": scenario.negative}
    match rule:
        case Rule.RISK:
            return _("Only a proper score, such as this one, rewards true probabilities.")
        case Rule.COSTS:
            return _(
                "You said what each mistake costs, so measure just that. Without a test, the "
                "cheaper blanket answer would cost {cost} per case.",
                cost=number(cost_without_test(analysis)),
            )
        case Rule.CATCH_ALL:
            return _(
                "Missing a case of “{positive}” is the worse mistake, and sensitivity counts "
                "only that one. Calling everybody positive would score 1, so read it with "
                "specificity.",
                **names,
            )
        case Rule.TRUST_POSITIVES if analysis.prevalence_known:
            return _(
                "Precision is the chance that a positive result really is “{positive}”. A test "
                "can raise it by flagging only the obvious cases, so read it with sensitivity.",
                **names,
            )
        case Rule.TRUST_POSITIVES:
            return _(
                "Precision would be the answer, but it needs a prevalence. The likelihood ratio "
                "does not: it is how much a positive result raises the odds of “{positive}”, "
                "anywhere.",
                **names,
            )
        case Rule.SPARE_NEGATIVES:
            return _(
                "No case of “{negative}” should be flagged, and specificity counts only that "
                "mistake. Flagging nobody would score 1, so read it with sensitivity.",
                **names,
            )
        case Rule.UNKNOWN_PREVALENCE:
            return _(
                "Without a prevalence, only sensitivity and specificity carry over from place to "
                "place, and this is their mean. It cannot say how far to believe a result: learn "
                "the prevalence if you can."
            )
        case Rule.BALANCED:
            return _(
                "At a prevalence of {prevalence} neither class is rare, so both kinds of result "
                "matter. This is the mean of how far each can be believed.",
                prevalence=percent(analysis.prevalence),
            )
    swamp = _(
        "“{positive}” is rare: {frequency}. The {easy} easy cases of “{negative}” would swamp "
        "any metric that counts them.",
        frequency=frequency(analysis.prevalence),
        easy=count(analysis.shown.rounded().tn),
        **names,
    )
    if analysis.advice.use is Use.RANKING:
        return f"{swamp} {_('PR-AUC leaves them out, and needs no threshold.')}"
    return f"{swamp} {_('F1 leaves them out.')}"


def _in_practice(analysis: Analysis, metric: str) -> str:
    scenario = analysis.scenario
    se, sp, ppv, npv = (analysis[m].value for m in ("sensitivity", "specificity", "ppv", "npv"))
    if metric == "n_markedness" and analysis[metric].defined:
        return _(
            "A positive is right {ppv} of the time, and a negative {npv}.",
            ppv=percent(ppv),
            npv=percent(npv),
        )
    if metric == "specificity" and sp < 1:
        return _(
            "Here {frequency} cases of “{negative}” would be flagged.",
            frequency=frequency(1 - sp),
            negative=scenario.negative,
        )
    if metric in ("ppv", "f1") and ppv < 1 and (metric == "ppv" or ppv <= se):
        return _(
            "Here {frequency} calls of “{positive}” would be false alarms.",
            frequency=frequency(1 - ppv),
            positive=scenario.positive,
        )
    if metric in ("sensitivity", "f1") and se < 1:
        return _(
            "Here {frequency} cases of “{positive}” would be missed.",
            frequency=frequency(1 - se),
            positive=scenario.positive,
        )
    return ""


def warning(analysis: Analysis) -> str:
    """The gravest caution in a few words, or nothing."""
    return next((say(_WARNINGS[c]) for c in analysis.advice.cautions if c in _WARNINGS), "")


def cautions(analysis: Analysis) -> list[str]:
    return [caution(analysis, kind) for kind in analysis.advice.cautions]


def caution(analysis: Analysis, kind: Caution) -> str:
    scenario, advice = analysis.scenario, analysis.advice
    se, sp = analysis["sensitivity"].value, analysis["specificity"].value
    match kind:
        case Caution.AT_CHANCE:
            return _("This test is no better than chance: its result says nothing about the truth.")
        case Caution.BELOW_CHANCE:
            return _(
                "This test is worse than chance: sensitivity and specificity add up to {total}, "
                "under 100 %. Are the labels reversed?",
                total=percent(se + sp),
            )
        case Caution.REVERSED_SCORES:
            return _(
                "ROC-AUC is {area}, under 0.5: the scores may run the other way.",
                area=number(analysis["roc_auc"].value),
            )
        case Caution.ONE_CLASS:
            return _(
                "There is no case of “{name}”, so the test cannot be judged, nor moved to "
                "another prevalence.",
                name=scenario.negative if analysis.point.positives else scenario.positive,
            )
        case Caution.POOR_SENSITIVITY | Caution.POOR_SPECIFICITY:
            missing = kind is Caution.POOR_SENSITIVITY
            return _(
                "The value looks good, but the test gets {frequency} cases of “{name}” wrong. "
                "As a second opinion, MCC is {mcc}.",
                frequency=frequency(1 - (se if missing else sp)),
                name=scenario.positive if missing else scenario.negative,
                mcc=number(analysis["mcc"].value),
            )
        case Caution.UNDEFINED:
            assert advice.substitute
            return _(
                "{metric} is {reason}. Read this instead: {substitute}, {value}.",
                metric=title(analysis),
                reason=metrics.reason(analysis[advice.metric] if advice.swapped else advice.value)
                or _("undefined"),
                substitute=metrics.name(advice.substitute),
                value=number(analysis[advice.substitute].value),
            )
        case Caution.COSTLIER_THAN_NO_TEST:
            return _("At this threshold the test costs more than giving everybody the same answer.")
        case Caution.SMALL_SAMPLE:
            rate, low, high = least_certain_rate(analysis)
            return _(
                "The sample is too small to be sure. {metric}, as measured, could be anywhere "
                "from {low} to {high}.",
                metric=metrics.short_name(rate),
                low=percent(low, 2),
                high=percent(high, 2),
            )
        case Caution.COSTS_NEED_PREVALENCE:
            return _("Your costs cannot be used until the prevalence is known.")
        case Caution.NEAR_CONVENTION:
            return _(
                "“Rare” starts at 15 % only by convention. This close, read both "
                "F1 and nMarkedness."
            )


def practice() -> str:
    return say(PRACTICE)
