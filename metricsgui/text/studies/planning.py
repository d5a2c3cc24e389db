"""The size of a study, in words fit for a protocol."""

from metricsgui.model import Scenario
from metricsgui.model.base.limits import Method
from metricsgui.model.base.messages import Phrase
from metricsgui.model.studies.planning import Size, Target
from metricsgui.model.study_plan import StudyPlan
from metricsgui.text import metrics, numbers
from metricsgui.text.blocks import Gloss, Number, Table, counted
from metricsgui.text.language import _
from metricsgui.text.lists import all_of
from metricsgui.text.studies import intervals

PLOT_TITLE = Phrase("Margin of error")
_AIMS = {
    "sensitivity": Phrase("a sensitivity of {value}"),
    "specificity": Phrase("a specificity of {value}"),
    "roc_auc": Phrase("a ROC-AUC of {value}"),
}


def written(metric_id: str, value: float) -> str:
    """As it was typed: a protocol must not round what its size rests on."""
    return numbers.significant(value, 9) if metric_id == "roc_auc" else numbers.percent(value, 9)


def protocol(plan: StudyPlan, size: Size, scenario: Scenario) -> str:
    aims = [_(_AIMS[m], value=written(m, value)) for m, value in plan.targets.items()]
    margins, formulas = [], []
    if plan.sensitivity or plan.specificity:
        margins.append(_("±{n} percentage points", n=numbers.significant(100 * plan.margin, 9)))
        formulas.append(_("Buderer's formula"))
    if plan.roc_auc:
        area = f"±{written('roc_auc', plan.margin)}"
        margins.append(_("{margin} for the area", margin=area) if margins else area)
        formulas.append(_("Hanley and McNeil's variance"))
    return _(
        "To estimate {aims} with 95\u00a0% confidence and a margin of error of {margins}, at a "
        "prevalence of {share}, the study needs {cases} participants ({formulas}). About {m} of "
        "them are expected to be “{positive}”, and {n} “{negative}”.",
        aims=all_of(aims),
        margins=all_of(margins),
        share=written("prevalence", plan.prevalence),
        cases=numbers.count(size.cases),
        formulas="; ".join(formulas),
        m=numbers.count(size.positives),
        n=numbers.count(size.negatives),
        positive=scenario.positive,
        negative=scenario.negative,
    )


def caution(size: Size) -> str:
    losses = _("No allowance is made for dropouts or unreadable results.")
    if size.within_margin <= size.cases:
        return losses
    lopsided = _(
        "A real interval is not symmetric, and at this size one side passes the margin. To keep "
        "both inside it, recruit {n}.",
        n=numbers.count(size.within_margin),
    )
    return f"{lopsided} {losses}"


def foreseen(target: Target, cases: int) -> Number:
    """The expected value, with the interval that so many cases would give it."""
    method = Method.LOGIT_NEWCOMBE if target.metric == "roc_auc" else Method.WILSON
    text = written(target.metric, target.expected)
    return Number(
        text, target.expected, f"plan.{target.metric}", target.limits(cases), method.value
    )


def table(size: Size) -> Table:
    def row(target: Target, needed: int) -> list[str | Number]:
        number = foreseen(target, size.cases)
        span = intervals.span_of(number, percent=target.metric != "roc_auc")
        return [
            metrics.short_name(target.metric),
            number,
            counted(needed, f"{number.id}.cases"),
            Gloss(f"{span} ({_(intervals.METHODS[Method(number.method)])})"),
        ]

    interval = _("Interval with {n}", n=numbers.count(size.cases))
    header = [_("Metric"), _("Expected"), _("Needs"), interval]
    return Table(header, [row(*need) for need in size.needs.items()])
