"""Which average to report, why, and what it hides."""

from metricsgui.model.studies.classes.average_limits import ClassLimits
from metricsgui.model.studies.classes.averages import Summary
from metricsgui.text import numbers
from metricsgui.text.language import _
from metricsgui.text.studies import intervals
from metricsgui.text.studies.classes.multiclass import NAMES, measured, zero_note


def recommendation(summary: Summary, limits: ClassLimits | None = None) -> str:
    if summary.at_chance:
        return _("No better than chance")
    metric = summary.recommended
    number = measured(summary.values[metric], "", limits.overall(metric) if limits else None)
    value = intervals.with_span(number).text
    return _("Best summary: {metric} = {value}", metric=NAMES[metric], value=value)


def why(summary: Summary) -> str:
    classes, support = summary.table.classes, summary.support
    if summary.uneven:
        return _(
            "“{large}” has {ratio} times the cases of “{small}”. Accuracy and the micro and "
            "weighted averages follow the large classes: always answering “{large}” would be "
            "right {share} of the time. Macro F1 gives each class the same say. If only the "
            "total of mistakes matters, report accuracy.",
            large=classes[summary.largest],
            small=classes[summary.smallest],
            ratio=numbers.significant(support[summary.largest] / support[summary.smallest], 2),
            share=numbers.percent(support[summary.largest] / summary.total),
        )
    if summary.recommended == "macro_f1":
        return _(
            "The classes are of similar size, but they are not handled equally well. Macro F1 "
            "charges each class for both its misses and its false alarms."
        )
    return _(
        "The classes are of similar size and none lags far behind, so the averages nearly agree. "
        "Accuracy, which is the micro average, is the easiest to explain."
    )


def cautions(summary: Summary) -> list[str]:
    lines = []
    if summary.at_chance:
        lines.append(
            _("Guessing with the same share of each answer would be right at least as often.")
        )
    if (hidden := summary.hidden_class) is not None:
        lines.append(
            _(
                "Every average hides “{name}”, whose F1 is only {value}. Report it too.",
                name=summary.table.classes[hidden],
                value=numbers.number(summary.per_class["f1"][hidden]),
            )
        )
    return [*lines, *filter(None, (zero_note(summary, m) for m in ("ppv", "sensitivity")))]
