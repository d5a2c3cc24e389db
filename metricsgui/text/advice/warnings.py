"""What the advice warns of."""

from metricsgui.model import Analysis
from metricsgui.model.advice import Caution, constant_brier, least_certain_rate
from metricsgui.model.advice.checks import area_interval, cost_of_better_threshold
from metricsgui.model.base.messages import Phrase
from metricsgui.text import evidence, metrics
from metricsgui.text.advice.naming import in_a_sentence, title, value_of
from metricsgui.text.language import _, say
from metricsgui.text.numbers import frequency, number, percent

_BRIEF = {
    Caution.SCORES_AT_CHANCE: Phrase("could be chance"),
    Caution.REVERSED_SCORES: Phrase("scores reversed?"),
    Caution.AT_CHANCE: Phrase("no better than chance"),
    Caution.BELOW_CHANCE: Phrase("worse than chance"),
    Caution.THRESHOLD_AT_FAULT: Phrase("poor threshold"),
    Caution.ONE_CLASS: Phrase("only one class"),
    Caution.POOR_SENSITIVITY: Phrase("but it misses most"),
    Caution.POOR_SPECIFICITY: Phrase("but it flags most"),
    Caution.COSTLIER_THAN_NO_TEST: Phrase("worse than no test"),
    Caution.WORSE_THAN_A_CONSTANT: Phrase("worse than a constant"),
}
_OF_THE_THRESHOLD = (Caution.AT_CHANCE, Caution.BELOW_CHANCE, Caution.THRESHOLD_AT_FAULT)


def warning(analysis: Analysis) -> str:
    """The gravest caution about the recommended value, in a few words, or nothing."""
    advice = analysis.advice
    kinds = [kind for kind in advice.cautions if kind in _BRIEF]
    if evidence.has_threshold(analysis) and (advice.once_settled or advice.metric == "brier"):
        kinds = [kind for kind in kinds if kind not in _OF_THE_THRESHOLD]
    elif Caution.THRESHOLD_AT_FAULT in kinds or (
        Caution.COSTLIER_THAN_NO_TEST in kinds and cost_of_better_threshold(analysis) is not None
    ):
        kinds = [Caution.THRESHOLD_AT_FAULT]
    return say(_BRIEF[kinds[0]]) if kinds else ""


def cautions(analysis: Analysis) -> list[str]:
    return [caution(analysis, kind) for kind in analysis.advice.cautions]


def weaker_class(analysis: Analysis) -> dict[str, str]:
    """The `name` of the class that the test gets wrong more often, and the `frequency` of that."""
    se, sp = analysis["sensitivity"].value, analysis["specificity"].value
    name = analysis.scenario.positive if se <= sp else analysis.scenario.negative
    return {"name": name, "frequency": frequency(1 - min(se, sp))}


def caution(analysis: Analysis, kind: Caution) -> str:
    scenario, advice = analysis.scenario, analysis.advice
    match kind:
        case Caution.SCORES_AT_CHANCE:
            limits = area_interval(analysis)
            assert limits
            return _(
                "These scores cannot be told from chance in this sample: ROC-AUC could be "
                "anywhere from {low} to {high}.",
                low=number(limits.low),
                high=number(limits.high),
            )
        case Caution.REVERSED_SCORES:
            return _(
                "ROC-AUC is {area}, under the 0.5 of chance: the scores may run the other way.",
                area=number(analysis["roc_auc"].value),
            )
        case Caution.AT_CHANCE | Caution.BELOW_CHANCE:
            return _chance(analysis, kind)
        case Caution.THRESHOLD_AT_FAULT:
            return _(
                "The threshold is at fault: ROC-AUC is {area}, yet {frequency} "
                "cases of “{name}” get the wrong result.",
                area=number(analysis["roc_auc"].value),
                **weaker_class(analysis),
            )
        case Caution.ONE_CLASS:
            return _(
                "There is no case of “{name}”, so the test cannot be judged, nor moved to "
                "another prevalence.",
                name=scenario.negative if analysis.point.positives else scenario.positive,
            )
        case Caution.POOR_SENSITIVITY | Caution.POOR_SPECIFICITY:
            flattering = "n_markedness" if advice.metric == "mcc" else advice.metric
            return _(
                "The test gets {frequency} cases of “{name}” wrong, although {metric} looks good, "
                "at {value}.",
                metric=in_a_sentence(analysis, flattering),
                value=number(value_of(analysis, flattering).value),
                **weaker_class(analysis),
            )
        case Caution.UNDEFINED:
            assert advice.substitute
            return _(
                "{metric} is {reason}. Read this instead: {substitute}, {value}.",
                metric=title(analysis),
                reason=metrics.reason(value_of(analysis, advice.metric)),
                substitute=metrics.name(advice.substitute),
                value=number(analysis[advice.substitute].value),
            )
        case Caution.COSTLIER_THAN_NO_TEST:
            return _costlier(analysis)
        case Caution.WORSE_THAN_A_CONSTANT | Caution.NOT_RISKS:
            return _(
                "Do not read these scores as risks: their Brier score, {brier}, is worse than the "
                "{constant} of stating {prevalence} for everybody.",
                brier=number(analysis["brier"].value),
                constant=number(constant_brier(analysis)),
                prevalence=percent(analysis.prevalence),
            )
        case Caution.SMALL_SAMPLE:
            rate, low, high = least_certain_rate(analysis)
            return _(
                "The sample is too small to be sure. {metric}, as measured, could be anywhere "
                "from {low} to {high}.",
                metric=metrics.short_name(rate),
                low=percent(low, 2),
                high=percent(high, 2),
            )
        case Caution.COULD_BE_CHANCE:
            return _("A test that only guesses could have given these results by luck.")
        case Caution.RISKS_NEED_PREVALENCE:
            return _("Risks that are right at one prevalence are wrong at another: learn yours.")
        case Caution.COSTS_NEED_PREVALENCE:
            return _("Your costs cannot be used until the prevalence is known.")
        case Caution.NEAR_CONVENTION:
            rare, usual = ("pr_auc", "roc_auc") if advice.once_settled else ("f1", "n_markedness")
            first = metrics.short_name(rare)
            if analysis.prevalence > 0.5:
                first = metrics.of_class(rare, scenario.negative)
            return _(
                "“Rare” starts at 15 % only by convention. This close, read both {first} and "
                "{second}.",
                first=first,
                second=metrics.short_name(usual),
            )


def _costlier(analysis: Analysis) -> str:
    if not evidence.has_threshold(analysis):
        return _("Using this test costs more than giving everybody the same answer.")
    found = _("At this threshold the test costs more than giving everybody the same answer.")
    least = cost_of_better_threshold(analysis)
    if least is None:
        return found
    best = _("The threshold is to blame: the best one costs {cost} per case.", cost=number(least))
    return f"{found} {best}"


def _chance(analysis: Analysis, kind: Caution) -> str:
    total = percent(analysis["informedness"].value + 1)
    if evidence.has_threshold(analysis):
        return _(
            "At this threshold the results do not beat chance: sensitivity and specificity add up "
            "to {total}.",
            total=total,
        )
    if kind is Caution.AT_CHANCE:
        return _("This test is no better than chance: its result says nothing about the truth.")
    return _(
        "This test is worse than chance: sensitivity and specificity add up to {total}, "
        "under 100 %. Are the labels reversed?",
        total=total,
    )
