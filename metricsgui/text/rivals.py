"""Why not each rival of the recommended metric, argued with the user's own numbers."""

from metricsgui.model import METRICS, Analysis
from metricsgui.text import metrics
from metricsgui.text.advice import side
from metricsgui.text.language import _
from metricsgui.text.numbers import exact, number, percent


def heading(analysis: Analysis, rival: str) -> tuple[str, str]:
    """The rival's name and value."""
    found = side(analysis)[rival]
    mark = metrics.mark(found)
    return metrics.plotted_name(rival, short=False), mark + number(
        METRICS[rival].plotted(found.value)
    )


def contrast(analysis: Analysis, rival: str) -> str:
    name, value = heading(analysis, rival)
    return _(
        "In this made-up case, {rival} reads {rival_value} while {metric} reads {value}.",
        rival=name,
        rival_value=value,
        metric=metrics.name(analysis.advice.metric),
        value=number(analysis.advice.value.value),
    )


def why_not(analysis: Analysis, rival: str) -> str:
    recommended, own = analysis.advice.metric, side(analysis)
    scenario = own.scenario

    def value(metric_id: str) -> str:
        return number(own[metric_id].value)

    if not own[rival].defined:
        return f"{metrics.name(rival)}: {metrics.reason(analysis[rival]) or _('undefined')}."
    if not scenario.prevalence_known and METRICS[rival].follows_prevalence:
        return _(
            "It holds only at a prevalence of {prevalence}, and you do not know yours.",
            prevalence=percent(own.prevalence),
        )
    match rival:
        case "accuracy":
            return _(
                "Answering “{name}” every time, with no test at all, would score {score}.",
                name=scenario.positive if own.prevalence > 0.5 else scenario.negative,
                score=number(max(own.prevalence, 1 - own.prevalence)),
            )
        case "roc_auc" if recommended in ("f1", "pr_auc"):
            return _(
                "It does not change with the prevalence, even when most positives are false "
                "alarms. Precision here is {ppv}.",
                ppv=value("ppv"),
            )
        case "roc_auc":
            return _(
                "It describes every threshold, even those nobody will use, and tends to flatter. "
                "At your threshold, balanced accuracy is {value}.",
                value=value("balanced_accuracy"),
            )
        case "prevalence_threshold":
            return _(
                "It is lopsided: it rewards specificity ({sp}) more than sensitivity ({se}). Use "
                "it if that is what you want.",
                sp=value("specificity"),
                se=value("sensitivity"),
            )
        case "n_mcc":
            return _(
                "A sound choice too. MCC² is informedness ({informedness}) times markedness "
                "({markedness}), so it blends the test with the place, and is usually the more "
                "generous of the two.",
                informedness=value("informedness"),
                markedness=value("markedness"),
            )
        case "balanced_accuracy":
            return _(
                "It throws away the prevalence that you know, {prevalence}, so it cannot say "
                "how far to believe a result.",
                prevalence=percent(own.prevalence),
            )
        case "jaccard":
            return _(
                "It equals F1 / (2 − F1), so it ranks tests exactly as F1 ({f1}) does, with a "
                "lower and less familiar number.",
                f1=value("f1"),
            )
        case "fowlkes_mallows":
            return _(
                "It is never below F1, and it forgives a gap between precision ({ppv}) and "
                "recall ({se}).",
                ppv=value("ppv"),
                se=value("sensitivity"),
            )
        case "specificity":
            return _(
                "It tells how the cases of “{negative}” fare, not whether a positive result is "
                "right. That happens {ppv} of the time.",
                negative=scenario.negative,
                ppv=percent(own["ppv"].value),
            )
        case "ppv":
            return _(
                "It looks only at the positive results and moves with the prevalence. It does "
                "not show that {share} of “{name}” get the wrong result.",
                share=percent(1 - own[recommended].value),
                name=scenario.positive if recommended == "sensitivity" else scenario.negative,
            )
    return _why_not_a_mean(own, rival, recommended)


def _why_not_a_mean(own: Analysis, rival: str, recommended: str) -> str:
    if own.scenario.costs and recommended == "expected_cost":
        return _(
            "It knows nothing of your costs: {fn} for a miss and {fp} for a false alarm.",
            fn=exact(own.scenario.costs.fn),
            fp=exact(own.scenario.costs.fp),
        )
    if rival == "n_markedness":
        return _(
            "Half of it is the NPV, {npv}, which is high for any test when positives are rare.",
            npv=number(own["npv"].value),
        )
    if recommended == "pr_auc":
        return _("It judges one threshold, and yours is not settled. Use it once it is.")
    if recommended == "n_markedness":
        return _(
            "It ignores the true negatives, which matter here. With the classes swapped, the "
            "same test would score {swapped}.",
            swapped=number(float(METRICS["f1"](own.cells.swapped))),
        )
    return _(
        "It weighs precision ({ppv}) and recall ({se}) alike, but you said that one mistake "
        "is worse.",
        ppv=number(own["ppv"].value),
        se=number(own["sensitivity"].value),
    )
