"""What each view of the metric lab shows, in words."""

import math

import numpy as np

from metricsgui.model import METRICS, Analysis, Family, Parameters
from metricsgui.model.base.messages import Phrase
from metricsgui.model.metrics.metric import DEFAULTS
from metricsgui.model.teaching.lab import Summary, Surface, exchange_rates, values
from metricsgui.text import metrics, numbers
from metricsgui.text.language import _
from metricsgui.text.studies import beliefs

FAMILY_NAMES = {**metrics.FAMILIES, Family.BASIC: Phrase("PPV and NPV")}
FAMILY_FINDINGS = {
    Family.IGNORES_PREVALENCE: Phrase(
        "The lines are level: these depend on the test alone. For any useful test ROC-AUC is "
        "above balanced accuracy, and 1 − PT is usually the lowest."
    ),
    Family.OVERALL: Phrase(
        "Accuracy is a straight line from specificity to sensitivity. nMCC and nMarkedness tend "
        "to 0.5 as either class gets rare."
    ),
    Family.RARE_POSITIVES: Phrase(
        "Jaccard ≤ F1 ≤ Fowlkes–Mallows in every panel. The rarer the positives, the more "
        "specificity it takes to lift any of them."
    ),
    Family.BASIC: Phrase(
        "PPV rises with the prevalence and NPV falls. The curves bow upwards for a useful test, "
        "are straight at chance, and sag below it."
    ),
}


def surface_name(metric_ids: tuple[str, ...]) -> str:
    names = [metrics.plotted_name(metric_id) for metric_id in metric_ids]
    return names[0] if len(names) == 1 else _("{a} minus {b}", a=names[0], b=names[1])


def surface_finding(surface: Surface, analysis: Analysis) -> str:
    """The user's test against its mirror image, which shows whether a metric is lopsided."""
    name = surface_name(surface.metric_ids)
    if math.isnan(surface.at(0.8, 0.7)):
        reasons = (metrics.reason(analysis[m]) for m in surface.metric_ids)
        return f"{name}: {next(filter(None, reasons), _('undefined'))}."
    se, sp = analysis["sensitivity"].value, analysis["specificity"].value
    if not analysis.has_both_classes:
        return _("Click the map to try a test.")
    own, mirrored = (numbers.number(float(surface.at(*rates))) for rates in ((se, sp), (sp, se)))
    found = _(
        "{metric} is {own} for your test (●), and {mirrored} with its sensitivity and "
        "specificity exchanged (○).",
        metric=name,
        own=own,
        mirrored=mirrored,
    )
    return f"{found} {_leaning(surface)}" if len(surface.metric_ids) == 1 else found


def _leaning(surface: Surface) -> str:
    metric = METRICS[surface.metric_ids[0]]
    pair = metric.plotted(surface.at([0.9, 0.7], [0.7, 0.9]))
    sensitive, specific = metric.merit(pair)
    if math.isclose(sensitive, specific, abs_tol=1e-9):
        leaning = _("It weighs the two alike.")
    elif sensitive > specific:
        leaning = _("It is lopsided: it rewards sensitivity more.")
    else:
        leaning = _("It is lopsided: it rewards specificity more.")
    if metric.follows_prevalence:
        return f"{leaning} {_('The prevalence can change that.')}"
    return leaning


def random_finding(first: str, second: str, floor: float, summary: Summary) -> str:
    if math.isnan(summary.above):
        return _("One of these metrics needs the costs of both mistakes. Give them in the advice.")
    return _(
        "Among random tests with sensitivity and specificity of at least {floor}, at any "
        "prevalence, {a} exceeds {b} in {share}. Their correlation is {r}.",
        floor=numbers.percent(floor),
        a=metrics.plotted_name(first),
        b=metrics.plotted_name(second),
        share=numbers.percent(summary.above),
        r=numbers.decimal(summary.correlation),
    )


def cell_finding(symbol: str, before: float, after: float, still: list[str]) -> str:
    found = _(
        "Only {cell} changes, from {before} to {after}. Each curve runs from ÷ 100 to × 100.",
        cell=symbol,
        before=numbers.significant(before),
        after=numbers.significant(after),
    )
    if not still:
        return found
    names = ", ".join(metrics.plotted_name(metric_id) for metric_id in still)
    return f"{found} " + _("Blind to {cell}: {metrics}.", cell=symbol, metrics=names)


def _prices(analysis: Analysis, metric_ids: tuple[str, ...], share: float) -> dict[str, float]:
    return {m: exchange_rates(analysis, m, np.array([share])).item() for m in metric_ids}


def exchange_finding(analysis: Analysis, metric_ids: tuple[str, ...]) -> str:
    if not analysis.has_both_classes:
        return _("This needs cases of both classes") + "."
    prices = _prices(analysis, metric_ids, analysis.prevalence)
    ranked = sorted((m for m in prices if not math.isnan(prices[m])), key=prices.__getitem__)
    if not ranked:
        return _("None of these metrics weighs one mistake against the other here.")
    ends = dict.fromkeys((ranked[-1], ranked[0]))
    return " ".join(
        [
            _("The higher the curve, the more that metric fears a miss."),
            _("At {share}, with your test:", share=numbers.percent(analysis.prevalence)),
            "; ".join(
                _(
                    "for {metric}, {price}",
                    metric=metrics.in_a_sentence(m),
                    price=beliefs.price(prices[m]),
                )
                for m in ends
            )
            + ".",
        ]
    )


def exchange_readings(analysis: Analysis, metric_ids: tuple[str, ...], share: float) -> str:
    prices = _prices(analysis, metric_ids, share).items()
    lines = (f"{metrics.short_name(m)}: {beliefs.price(rate)}" for m, rate in prices)
    return "\n".join([_("Prevalence {share}", share=numbers.percent(share)), *lines])


def readings(
    metric_ids: tuple[str, ...],
    se: float,
    sp: float,
    prevalence: float,
    parameters: Parameters = DEFAULTS,
) -> str:
    """An imagined test and its values, a line each."""
    se_text, sp_text, share = (numbers.percent(x) for x in (se, sp, prevalence))
    lines = [_("Se {se}, Sp {sp}, prevalence {share}", se=se_text, sp=sp_text, share=share)]
    for metric_id in metric_ids:
        value = numbers.number(float(values(metric_id, se, sp, prevalence, parameters)))
        note = "" if METRICS[metric_id].formula else f" ({_('modelled')})"
        lines.append(f"{metrics.plotted_name(metric_id)}: {value}{note}")
    return "\n".join(lines)


def change(before: float, after: float | None) -> str:
    """None for a metric that cannot respond."""
    if after is None:
        return _("stays at {value}", value=numbers.number(before))
    return f"{numbers.number(before)} → {numbers.number(after)}"
