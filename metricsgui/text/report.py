"""What a report says, in no particular format."""

from metricsgui.model import METRICS, Analysis, Matrix, Reason
from metricsgui.text import advice, evidence, formulas, metrics, numbers, rivals
from metricsgui.text.blocks import Entry, Figure, Section, Table
from metricsgui.text.language import _, say

_NOT_ASKED_FOR = (Reason.NO_COSTS, Reason.NO_RISK_THRESHOLD, Reason.NOT_PROBABILITIES)


def applicable(analysis: Analysis) -> list[str]:
    """The metrics that this kind of evidence and the answers given can yield."""
    return [m for m in METRICS if analysis[m].reason not in _NOT_ASKED_FOR]


def data_section(analysis: Analysis) -> Section:
    lines = [evidence.summary(analysis), *evidence.notes(analysis.scenario)]
    lines.append(_("The positive class is “{name}”.", name=analysis.scenario.positive))
    if analysis.scores or analysis.test.threshold is not None:
        lines.append(evidence.threshold_rule(analysis) + ".")
    return Section(_("Data"), [*lines, evidence.prevalence(analysis)])


def matrix_table(analysis: Analysis, matrix: Matrix) -> Table:
    def row(name: str, first: int, second: int) -> list[Entry]:
        return [name, *(Figure(numbers.count(n), n) for n in (first, second, first + second))]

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


def metrics_table(analysis: Analysis) -> Table:
    rows: list[list[Entry]] = []
    for metric_id in applicable(analysis):
        value = analysis[metric_id]
        note = metrics.reason(value) or (_("modelled") if value.modelled else "")
        rows.append(
            [metrics.name(metric_id), Figure(numbers.number(value.value), value.value), note]
        )
    return Table([_("Metric"), _("Value"), _("Note")], rows)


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
    return _("Read with: {metric} {value}", metric=metrics.short_name(companion), value=value)


def sections(analysis: Analysis) -> list[Section]:
    return [
        data_section(analysis),
        matrix_section(analysis),
        advice_section(analysis),
        Section(_("Metrics"), [metrics_table(analysis)]),
    ]
