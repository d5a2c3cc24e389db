"""What a report says, in no particular format."""

from __future__ import annotations

from metricsgui import __version__
from metricsgui.model import METRICS, Analysis, Matrix, Reason
from metricsgui.model.base.limits import Interval, Lack
from metricsgui.model.intervals import interval
from metricsgui.model.studies.resampled import Resampled
from metricsgui.text import advice, evidence, formulas, intervals, metrics, numbers, rivals
from metricsgui.text.blocks import Entry, Number, Section, Table
from metricsgui.text.language import _, say

_NOT_ASKED_FOR = (Reason.NO_COSTS, Reason.NO_RISK_THRESHOLD, Reason.NOT_PROBABILITIES)


def applicable(analysis: Analysis) -> list[str]:
    """The metrics that this kind of evidence and the answers given can yield."""
    return [m for m in METRICS if analysis[m].reason not in _NOT_ASKED_FOR]


def data_section(analysis: Analysis, binary: bool) -> Section:
    lines = [evidence.summary(analysis) + ".", *evidence.notes(analysis.scenario)]
    if not binary:
        return Section(_("Data"), lines)
    if len(analysis.scenario.tests) > 1:
        name = analysis.test.name
        lines.append(_("The comparison comes first. The rest describes “{name}”.", name=name))
    lines.append(_("The positive class is “{name}”.", name=analysis.scenario.positive))
    if analysis.scores or analysis.test.threshold is not None:
        lines.append(evidence.threshold_rule(analysis) + ".")
    return Section(_("Data"), [*lines, evidence.prevalence(analysis)])


def matrix_table(analysis: Analysis, matrix: Matrix) -> Table:
    def row(name: str, first: int, second: int) -> list[Entry]:
        return [name, *(Number(numbers.count(n), n) for n in (first, second, first + second))]

    return Table(
        [_("Truth"), _("Tests positive"), _("Tests negative"), _("Total")],
        [
            row(say(analysis.scenario.positive), matrix.tp, matrix.fn),
            row(say(analysis.scenario.negative), matrix.fp, matrix.tn),
            row(_("Total"), matrix.tp + matrix.fp, matrix.fn + matrix.tn),
        ],
    )


def population_title(analysis: Analysis) -> str:
    return _(
        "Per {population} at {prevalence}",
        population=numbers.count(analysis.population),
        prevalence=numbers.percent(analysis.prevalence),
    )


def matrix_section(analysis: Analysis) -> Section:
    blocks: list[str | Table] = [_("As measured"), matrix_table(analysis, analysis.observed)]
    if not analysis.as_measured:
        label = f" ({_('modelled')})" if analysis.modelled else ""
        blocks += [
            population_title(analysis) + label,
            matrix_table(analysis, analysis.per_population.rounded()),
        ]
    return Section(_("Confusion matrix"), blocks)


def metrics_table(analysis: Analysis, resampled: Resampled | None) -> Table:
    rows: list[list[Entry]] = []
    for metric_id in applicable(analysis):
        value, found = analysis[metric_id], interval(analysis, metric_id, resampled)
        notes = [metrics.reason(value) or (_("modelled") if value.modelled else "")]
        if isinstance(found, Interval):
            notes.append(say(intervals.METHODS[found.method]))
        elif not (notes[0] or found.reason is Lack.NOT_RESAMPLED):
            notes.append(intervals.describe(found))
        figure = Number(intervals.estimate(value.value, found), value.value)
        note = "; ".join(filter(None, notes))
        rows.append([metrics.name(metric_id), figure, intervals.span(found), note])
    value_at = _("Value at a prevalence of {share}", share=numbers.percent(analysis.prevalence))
    return Table([_("Metric"), value_at, _("95 % interval"), _("Note")], rows)


def methods_section(analysis: Analysis, resampled: Resampled | None) -> Section:
    if analysis.scores:
        curves = _(
            "Curves and areas use every case. Tied scores count half in ROC-AUC, and PR-AUC is "
            "the average precision."
        )
    else:
        curves = _(
            "Values marked as modelled assume two normal distributions of equal variance, fitted "
            "through the test's sensitivity and specificity."
        )
    program = _("Computed with metricsgui {version}.", version=__version__)
    paragraph = intervals.methods_paragraph(analysis, resampled), curves, program
    return Section(_("Methods"), [" ".join(paragraph)])


def advice_section(analysis: Analysis) -> Section:
    chosen, own = analysis.advice, advice.side(analysis)
    steps = formulas.in_symbols(chosen.metric), formulas.with_counts(chosen.metric, own)
    working = [advice.title(analysis), *map(formulas.linear, filter(None, steps))]
    lines = [
        *advice.cautions(analysis),
        _(
            "Recommended: {working}",
            working=" = ".join([*working, numbers.number(chosen.value.value)]),
        ),
        advice.why(analysis),
        companion_line(analysis),
        advice.reading(chosen.reading, own.scenario.positive),
    ]
    for rival in chosen.rivals:
        name, value = rivals.heading(analysis, rival)
        reason = rivals.why_not(analysis, rival)
        lines.append(_("Why not {name} ({value})? {reason}", name=name, value=value, reason=reason))
    return Section(_("Which metric should I use?"), [*filter(None, lines), advice.practice()])


def companion_line(analysis: Analysis) -> str:
    companion = analysis.advice.companion
    if companion is None:
        return ""
    value = numbers.number(analysis[companion].value)
    if companion == "net_benefit" and analysis.scores and analysis.scores.are_probabilities:
        # Its t is then the threshold, and not what the costs imply.
        value += f" (t = {numbers.significant(float(analysis.parameters.risk), 2)})"
    return _("Read with: {metric} {value}", metric=metrics.short_name(companion), value=value)
