"""A test's groups in words and tables."""

from __future__ import annotations

import math
from collections.abc import Sequence

from metricsgui.model import Analysis
from metricsgui.model.base.limits import Estimate
from metricsgui.model.base.messages import Phrase
from metricsgui.model.studies.groups.binning import Kind
from metricsgui.model.studies.groups.causes import Causes
from metricsgui.model.studies.groups.results import CLASS_METRICS, OF_CLASSES, Groups
from metricsgui.text import evidence, metrics, numbers
from metricsgui.text.blocks import Entry, Number, Table, counted, plain
from metricsgui.text.comparing import verdicts
from metricsgui.text.descriptions import sentences
from metricsgui.text.language import _, say
from metricsgui.text.lists import joined, listed
from metricsgui.text.studies import intervals
from metricsgui.text.studies.classes import multiclass

EVERYBODY = Phrase("All the cases")
_OF_CLASSES = {
    "accuracy": Phrase("Accuracy, all classes"),
    "macro_sensitivity": Phrase("Macro recall"),
    "macro_ppv": Phrase("Macro precision"),
    "weighted_f1": Phrase("Weighted F1"),
    "kappa": Phrase("Kappa, all classes"),
    "mcc": Phrase("MCC, all classes"),
    "brier": Phrase("Brier, all classes"),
    "log_loss": Phrase("Log loss, all classes"),
}
_USUAL = ("sensitivity", "specificity", "ppv", "npv", "f1", "roc_auc")
_USUAL_OF_CLASSES = tuple(OF_CLASSES + name for name in ("accuracy", "macro_f1", "kappa", "mcc"))


def metric_name(metric_id: str) -> str:
    if metric_id in CLASS_METRICS:
        return say((multiclass.NAMES | _OF_CLASSES)[metric_id.removeprefix(OF_CLASSES)])
    return metrics.short_name(metric_id)


def title(groups: Groups, metric_id: str) -> str:
    return _("{metric} by “{column}”", metric=metric_name(metric_id), column=groups.column)


def tabulated_metrics(groups: Groups, first: str) -> list[str]:
    """That one, and the usual ones of its kind."""
    usual = _USUAL_OF_CLASSES if first in CLASS_METRICS else _USUAL
    return [each for each in dict.fromkeys((first, *usual)) if each in groups.metrics]


def number(estimate: Estimate, id: str) -> Number:
    if estimate.value.reason is None and math.isnan(estimate.value.value):  # kappa of one class
        return Number(_("undefined"), math.nan, id, reason=_("undefined"))
    return intervals.estimated(estimate.value, id, estimate.limits)


def difference(groups: Groups, metric_id: str, place: int) -> Number:
    gap = groups.gaps(metric_id).of(place)
    number = plain(float(gap.difference), f"group_comparison.{metric_id}")
    return number._replace(interval=(float(gap.low), float(gap.high)), method="mover")


def table(groups: Groups, metric_ids: Sequence[str], with_intervals: bool = True) -> Table:
    def entry(group: Analysis, metric_id: str) -> Number:
        id = f"groups.{metric_id}"
        if with_intervals:
            return number(groups.estimate(group, metric_id), id)
        return intervals.estimated(groups.value(group, metric_id), id)

    rows: list[list[Entry]] = [
        [
            say(part.name),
            counted(part.cases, "groups.cases"),
            *(entry(group, each) for each in metric_ids),
        ]
        for part, group in zip(groups.parts, groups.analyses, strict=True)
    ]
    return Table([say(groups.column), _("Cases"), *map(metric_name, metric_ids)], rows)


def footing(groups: Groups) -> str:
    """What the groups have in common: the threshold, and any prevalence that was set."""
    whole = groups.everybody
    rule = _("Every group has the same threshold. {rule}", rule=evidence.threshold_rule(whole))
    if whole.reweighting is None:
        where = _("Each group is at its own prevalence.")
    else:
        share = numbers.percent(whole.prevalence)
        where = _("Every group is taken to a prevalence of {share}.", share=share)
    return sentences(rule if whole.scores else "", where)


def verdict(groups: Groups, metric_id: str) -> str:
    """Whether any gap is more than chance, and the foremost. It names the groups that it lacks."""
    absent = _("No results to judge in: {groups}.", groups=listed([*map(say, groups.empty)]))
    return joined(_of_gaps(groups, metric_id), absent if groups.empty else "")


def _leading(groups: Groups, metric_id: str) -> str:
    """For a report, which has no hint beneath. The group that looks best may be served worst."""
    real = groups.gaps(metric_id).real.any()
    return joined(verdict(groups, metric_id), _confounded(groups, metric_id) if real else "")


def _of_gaps(groups: Groups, metric_id: str) -> str:
    found, metric = groups.gaps(metric_id), metric_name(metric_id)
    pairs, real = len(found.a), int(found.real.sum())
    if len(groups.parts) < 2:
        return _("There is only one group, so there is nothing to compare.")
    if not pairs:
        return _("{metric}: it can be measured in too few groups to compare them.", metric=metric)
    if pairs == 1 and real:
        head = _("{metric}: the gap is more than chance.", metric=metric)
    elif pairs == 1:
        head = _("{metric}: the gap could be chance.", metric=metric)
    elif real:
        head = _(
            "{metric}: more than chance in {real} of the {pairs} gaps between groups, allowing "
            "for their number. The widest of those:",
            metric=metric,
            real=numbers.count(real),
            pairs=numbers.count(pairs),
        )
    else:
        head = _(
            "{metric}: all {pairs} gaps between groups could be chance, allowing for their "
            "number. The least like chance:",
            metric=metric,
            pairs=numbers.count(pairs),
        )
    return joined(head, _pair(groups, metric_id), _untested(groups, metric_id))


def verdicts_on(groups: Groups, metric_ids: Sequence[str]) -> list[str]:
    """The first metric's, those with a real gap, and the rest in one sentence."""
    first, *others = metric_ids
    uneven = groups.uneven(metric_ids)
    found = [_leading(groups, first), *(_of_gaps(groups, each) for each in uneven if each != first)]
    tested = (each for each in others if len(groups.gaps(each).a))
    if quiet := [metric_name(each) for each in tested if each not in uneven]:
        found.append(
            _(
                "Allowing also for the number of metrics, every gap could be chance in: {metrics}.",
                metrics="; ".join(quiet),
            )
        )
    return found


def finding(groups: Groups, metric_ids: Sequence[str]) -> str:
    metric_id = metric_ids[0]
    whole, words = (
        groups.everybody,
        {"column": groups.column, "verdict": _leading(groups, metric_id)},
    )
    if len(whole.scenario.tests) > 1:
        said = _("“{name}”, by “{column}”. {verdict}", name=whole.test.name, **words)
    else:
        said = _("By “{column}”. {verdict}", **words)
    return joined(said, _elsewhere(groups, metric_ids))


def _elsewhere(groups: Groups, metric_ids: Sequence[str]) -> str:
    """The first metric's verdict must not pass for an all-clear when another has a real gap."""
    others = [metric_name(each) for each in groups.uneven(metric_ids) if each != metric_ids[0]]
    if not others:
        return ""
    return _(
        "Among the other metrics, allowing for their number, some gap is more than chance in: "
        "{metrics}.",
        metrics="; ".join(others),
    )


def offsetting_gaps(groups: Groups, metric_id: str) -> str:
    """More misses in one group and more false alarms in another can leave a metric level."""
    if metric_id in CLASS_METRICS or groups.gaps(metric_id).real.any():
        return ""
    rates = (each for each in ("sensitivity", "specificity") if each in groups.metrics)
    return _elsewhere(groups, [*dict.fromkeys((metric_id, *rates))])


def _p(groups: Groups, metric_id: str, place: int) -> str:
    """Of one pair, a p may be stricter than its interval, but nothing has been adjusted."""
    gaps = groups.gaps(metric_id)
    p = float(gaps.p_adjusted[place])
    return verdicts.p_beside(gaps.of(place), p) if len(gaps.a) > 1 else verdicts.p_text(p)


def _pair(groups: Groups, metric_id: str) -> str:
    found, estimates = groups.gaps(metric_id), groups.estimates(metric_id)
    place = found.foremost
    a, b, gap = int(found.a[place]), int(found.b[place]), found.of(place)
    if gap.difference < 0:
        a, b, gap = b, a, gap.reversed
    words = _(
        "“{a}” has {high} and “{b}” {low}, a gap of {gap} (95\u00a0% CI {span}; {p}).",
        a=groups.parts[a].name,
        b=groups.parts[b].name,
        high=numbers.number(estimates[a].value.value),
        low=numbers.number(estimates[b].value.value),
        gap=numbers.number(float(gap.difference)),
        span=verdicts.span(gap),
        p=_p(groups, metric_id, place),
    )
    if gap.low > 0 and not found.real[place]:
        return f"{words} {_('That interval is for one pair alone, and the p is stricter.')}"
    return words


def _untested(groups: Groups, metric_id: str) -> str:
    estimates = zip(groups.parts, groups.estimates(metric_id), strict=True)
    names = [say(part.name) for part, each in estimates if not each.testable]
    return _("Could not be compared: {groups}.", groups=listed(names)) if names else ""


def reading(groups: Groups, metric_id: str, index: int) -> str:
    """One group in a few lines, for a tooltip or a screen reader."""
    part, group = groups.parts[index], groups.analyses[index]
    value = number(groups.estimates(metric_id)[index], "")
    ahead = [say(groups.parts[each].name) for each in groups.ahead(metric_id).get(index, ())]
    lines = (
        say(part.name),
        _("Cases: {count}", count=numbers.count(part.cases)),
        _("Prevalence: {share}", share=numbers.percent(group.measured_prevalence))
        if metric_id not in CLASS_METRICS
        else "",
        f"{metric_name(metric_id)}: {value.reason or intervals.with_span(value).text}",
        _("Clearly worse than {groups}.", groups=listed(ahead, 8)) if ahead else "",
    )
    return "\n".join(filter(None, lines))


def hint(groups: Groups, metric_id: str, shown: Analysis) -> str:
    """What could mislead a reader of the page. `shown` is what the rest of the window describes."""
    if shown.modelled:
        return _("Yes/no results have no threshold to move, so the groups stay as observed.")
    if caveat := _confounded(groups, metric_id):
        return caveat
    return _("Choose a group to make the whole window describe it.") if not shown.test.view else ""


def _confounded(groups: Groups, metric_id: str) -> str:
    if groups.follows_prevalence(metric_id) and not groups.is_reweighted(metric_id):
        return _("This metric moves with the prevalence, so a gap need not be the test's doing.")
    return ""


def minus(groups: Groups, metric_id: str, a: int, b: int) -> str:
    first, second = groups.parts[a].name, groups.parts[b].name
    return _("{metric}: “{a}” minus “{b}”", metric=metric_name(metric_id), a=first, b=second)


def spread(groups: Groups, metric_id: str) -> str:
    """Empty unless the groups are folds."""
    found = groups.spread(metric_id) if groups.kind is Kind.FOLDS else None
    if found is None:
        return ""
    return _(
        "{metric} over {folds} folds: mean {mean}, standard deviation {deviation}, from {low} to "
        "{high}.",
        metric=metric_name(metric_id),
        folds=found.groups,
        mean=numbers.number(found.mean),
        deviation=numbers.number(found.deviation),
        low=numbers.number(found.low),
        high=numbers.number(found.high),
    )


def causes(groups: Groups, metric_id: str, a: int, b: int, found: Causes) -> str:
    """Why those two groups differ as measured, and what is left of it at one prevalence."""
    first, second = (groups.as_measured.analyses[index] for index in (a, b))
    of_prevalence, of_test = (intervals.with_span(number(each, "")).text for each in found)
    split = _(
        "{metric} as measured is {x} in “{a}” and {y} in “{b}”, a gap of {gap}. Their prevalences "
        "alone, {p} and {q}, account for {of_prevalence}; the test's own sensitivity and "
        "specificity in each account for {of_test}.",
        metric=metric_name(metric_id),
        a=groups.parts[a].name,
        b=groups.parts[b].name,
        x=numbers.number(first[metric_id].value),
        y=numbers.number(second[metric_id].value),
        gap=numbers.number(first[metric_id].value - second[metric_id].value),
        p=numbers.percent(first.prevalence),
        q=numbers.percent(second.prevalence),
        of_prevalence=of_prevalence,
        of_test=of_test,
    )
    opposed = found.prevalence.value.value * found.test.value.value < -1e-12
    pull = _("The two pull in opposite directions.") if opposed else ""
    return joined(split, pull, _levelled(groups.levelled, metric_id, a, b))


def _levelled(groups: Groups, metric_id: str, a: int, b: int) -> str:
    gaps, estimates = groups.gaps(metric_id), groups.estimates(metric_id)
    place = gaps.place(a, b)
    if place is None:
        return ""
    values = {
        "share": numbers.percent(groups.everybody.prevalence),
        "x": numbers.number(estimates[a].value.value),
        "y": numbers.number(estimates[b].value.value),
        "p": _p(groups, metric_id, place),
    }
    if gaps.real[place]:
        return _(
            "At a common prevalence of {share} they would have {x} and {y}: that gap is more "
            "than chance ({p}), so the test does work differently in them.",
            **values,
        )
    return _(
        "At a common prevalence of {share} they would have {x} and {y}: that gap could be "
        "chance ({p}).",
        **values,
    )


def procedure(groups: Groups, binary: bool, explained: bool) -> str:
    return sentences(
        _(
            "Results were also found for each group of “{column}”. The interval of a gap between "
            "two groups combined their own intervals (MOVER; for a rate, Newcombe's method), and "
            "each metric's p values were adjusted for the number of pairs by Holm's method.",
            column=groups.column,
        ),
        _(
            "The groups shared one threshold, and their ROC areas were compared by DeLong's "
            "unpaired test."
        )
        if binary and groups.everybody.scores
        else "",
        _(
            "Gaps that depend on prevalence were split into the parts due to prevalence and to "
            "the test by exchanging each between the two groups, averaged over both orders, with "
            "Dirichlet percentile intervals."
        )
        if explained
        else "",
    )
