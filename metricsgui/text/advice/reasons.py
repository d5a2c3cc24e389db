"""Why that metric, and what its value means here."""

from metricsgui.model import Analysis
from metricsgui.model.advice import Reading, Rule, constant_brier, cost_without_test
from metricsgui.model.base.messages import Phrase
from metricsgui.model.decision_rule import BUDGETS
from metricsgui.model.metrics.thresholds import FLOORS
from metricsgui.model.scenario import Use
from metricsgui.text import evidence, metrics
from metricsgui.text.advice.naming import of_negatives, side
from metricsgui.text.language import _
from metricsgui.text.lists import joined
from metricsgui.text.numbers import count, frequency, number, percent

# Of rates and never of counts, so that they hold for three cases as for three million.
_READINGS = {
    Reading.BOTH: Phrase("It finds most cases of “{name}”, and can be believed when it says so."),
    Reading.PRECISION_ONLY: Phrase(
        "It often misses “{name}”, but can be believed when it says so."
    ),
    Reading.RECALL_ONLY: Phrase(
        "It finds most cases of “{name}”, but is often wrong when it says so."
    ),
    Reading.NEITHER: Phrase("It often misses “{name}”, and is often wrong when it says so."),
    Reading.NEVER_CALLED: Phrase("It never says “{name}”."),
}
_RESULTS = Phrase("positive results"), Phrase("negative results")


def reading(kind: Reading | None, class_name: str) -> str:
    return _(_READINGS[kind], name=class_name) if kind else ""


def why(analysis: Analysis) -> str:
    """The reason for the rule, what the value means here, and what comes next."""
    if not analysis.has_both_classes:
        return _("The advice needs cases of both classes.")
    return joined(_reason(analysis), _in_practice(analysis), _next(analysis))


def _reason(analysis: Analysis) -> str:
    scenario, advice = analysis.scenario, analysis.advice
    names = {"positive": scenario.positive, "negative": scenario.negative}
    match advice.metric:
        case "brier":
            return _(
                "You act on the probability itself, and only a proper score rewards true ones. "
                "Lower is better: stating {prevalence} for everybody would score {score}. Read it "
                "with calibration and net benefit.",
                prevalence=percent(analysis.prevalence),
                score=number(constant_brier(analysis)),
            )
        case "expected_cost":
            return _(
                "You said what each mistake costs, so measure just that. Without a test, the "
                "cheaper blanket answer would cost {cost} per case.",
                cost=number(cost_without_test(analysis)),
            )
        case "sensitivity":
            return _(
                "Missing a case of “{positive}” is the worse mistake, and sensitivity counts "
                "only that one. Calling everybody positive would score 1, so read it with "
                "specificity.",
                **names,
            )
        case "ppv":
            return _(
                "Precision is the chance that a positive result really is “{positive}”. A test "
                "can raise it by flagging only the obvious cases, so read it with sensitivity.",
                **names,
            )
        case "lr_positive":
            return _(
                "Precision would be the answer, but it needs a prevalence. The likelihood ratio "
                "does not: a positive result multiplies the odds of “{positive}” by it.",
                **names,
            )
        case "specificity":
            return _(
                "Not one of the {negative:cases} should be flagged, and specificity counts only "
                "that mistake. Flagging nobody would score 1, so read it with sensitivity.",
                **names,
            )
        case "balanced_accuracy":
            return _(
                "Without a prevalence, only sensitivity and specificity carry over from place to "
                "place, and this is their mean. It cannot say how far to believe a result: learn "
                "the prevalence if you can."
            )
        case "n_markedness":
            return _(
                "At a prevalence of {prevalence} no class is rare.",
                prevalence=percent(analysis.prevalence),
            )
        case "mcc":
            return _(
                "Neither class is rare, but nMarkedness would flatter this test. MCC also asks "
                "how much of each class is found: 0 is guessing and 1 is perfect."
            )
        case "roc_auc":
            return _for_a_ranking(analysis)
    return _for_a_rare_class(analysis)


def _for_a_ranking(analysis: Analysis) -> str:
    scenario, rule = analysis.scenario, analysis.advice.rule
    meaning = _(
        "ROC-AUC needs no threshold: it is how often the scores put a case of “{positive}” ahead "
        "of a case of “{negative}”. Ties count half.",
        positive=scenario.positive,
        negative=scenario.negative,
    )
    if rule is Rule.UNKNOWN_PREVALENCE:
        return f"{meaning} {_('Nor does it need a prevalence.')}"
    return joined(passed_over(analysis), meaning)


def passed_over(analysis: Analysis) -> str:
    """Why ROC-AUC is advised although a class is rare. Empty for any other advice."""
    scenario, rule = analysis.scenario, analysis.advice.rule
    if analysis.advice.metric != "roc_auc" or rule in (Rule.UNKNOWN_PREVALENCE, Rule.BALANCED):
        return ""
    rare, common = scenario.positive, scenario.negative
    if rule is Rule.RARE_NEGATIVES:
        rare, common = common, rare
    return _(
        "PR-AUC would suit a class as rare as “{rare}”, but the sample has too few cases of "
        "“{common}” to measure it at this prevalence.",
        rare=rare,
        common=common,
    )


def _for_a_rare_class(analysis: Analysis) -> str:
    own = side(analysis)
    names = {"positive": own.scenario.positive, "negative": own.scenario.negative}
    names["outcome"] = metrics.OUTCOME_NAMES["tp" if analysis.advice.swapped else "tn"]
    if own.prevalence == 0:
        return _("At this prevalence there is no case of “{positive}” to find.", **names)
    rare = _("“{positive}” is rare: {frequency}.", frequency=frequency(own.prevalence), **names)
    if analysis.advice.metric == "pr_auc":
        area = _(
            "PR-AUC gives no credit for the {outcome}, and needs no threshold. "
            "Guessing would score {score}.",
            score=number(own.prevalence),
            **names,
        )
        return f"{rare} {area}"
    cells = own.shown.rounded()
    if 2 * cells.tn <= cells.total:
        alone = _("F1 judges how that class is found, and gives no credit for the other.")
        return f"{rare} {alone}"
    swamp = _(
        "The {easy} {outcome} would swamp accuracy. F1 leaves them out.",
        easy=count(cells.tn),
        **names,
    )
    return f"{rare} {swamp}"


def _in_practice(analysis: Analysis) -> str:
    own, metric = side(analysis), analysis.advice.metric
    positive, negative = own.scenario.positive, own.scenario.negative
    if not analysis.advice.value.defined or own.prevalence in (0, 1):
        return ""
    se, sp, ppv = (own[m].value for m in ("sensitivity", "specificity", "ppv"))
    if metric == "n_markedness":
        return _(
            "This averages how often a positive ({ppv}) and a negative ({npv}) are right.",
            ppv=percent(ppv),
            npv=percent(own["npv"].value),
        )
    if metric == "specificity" and sp < 1:
        return _(
            "Here {frequency} {negative:cases} would be flagged.",
            frequency=frequency(1 - sp),
            negative=negative,
        )
    if ppv < 1 and (metric == "ppv" or (metric == "f1" and ppv <= se)):
        return _(
            "Here {frequency} {results} would be wrong.",
            results=_RESULTS[analysis.advice.swapped],
            frequency=frequency(1 - ppv),
            positive=positive,
        )
    if metric in ("sensitivity", "f1") and se < 1:
        return _(
            "Here {frequency} {positive:cases} would go undetected.",
            frequency=frequency(1 - se),
            positive=positive,
        )
    return ""


def believability(analysis: Analysis) -> str:
    return _(
        "A positive is right {ppv} of the time, and a negative {npv}.",
        ppv=percent(analysis["ppv"].value),
        npv=percent(analysis["npv"].value),
    )


def _next(analysis: Analysis) -> str:
    advice = analysis.advice
    if advice.once_settled:
        name = metrics.in_a_sentence(advice.once_settled)
        if advice.rule is Rule.RARE_NEGATIVES:
            name = of_negatives(analysis, advice.once_settled)
        return _("Once the threshold is settled, use {metric}.", metric=name)
    if advice.use is Use.RANKING:
        return _("This value holds only at the present threshold, which is not settled.")
    return of_the_target(analysis)


def of_the_target(analysis: Analysis) -> str:
    """A floor or a budget says what matters, which a metric chosen by prevalence does not know."""
    rule, advice = analysis.test.rule, analysis.advice
    if advice.once_settled or advice.use is Use.RANKING or advice.rule < Rule.UNKNOWN_PREVALENCE:
        return ""
    if rule is None or rule.criterion not in (*FLOORS, *BUDGETS):
        return ""
    return _(
        "This metric ignores your target ({target}). Where that is met, go by {other}.",
        target=evidence.aim(analysis, rule),
        other=metrics.in_a_sentence(FLOORS.get(rule.criterion, "sensitivity")),
    )
