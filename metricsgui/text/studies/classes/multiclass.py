"""Three or more classes in words and tables."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from metricsgui.model import Reason, Value
from metricsgui.model.advice import Reading
from metricsgui.model.base.limits import Interval, Method, NoInterval
from metricsgui.model.base.messages import Phrase
from metricsgui.model.evidence.multiclass import Multiclass
from metricsgui.model.studies.classes.average_limits import ClassLimits
from metricsgui.model.studies.classes.averages import AVERAGED, AVERAGES, Summary
from metricsgui.model.studies.classes.scored import LOSSES, TOPS
from metricsgui.text import advice, metrics, numbers
from metricsgui.text.blocks import Entry, Gloss, Number, Table, counted, plain
from metricsgui.text.language import _, say
from metricsgui.text.lists import listed
from metricsgui.text.studies import interval_tables, intervals

_COLUMNS = {"ppv": Phrase("Precision"), "sensitivity": Phrase("Recall"), "f1": Phrase("F1")}
AVERAGE_WORDS = {
    "macro": (Phrase("Macro"), Phrase("Every class counts the same.")),
    "micro": (Phrase("Micro"), Phrase("Every case counts the same: it is accuracy.")),
    "weighted": (Phrase("Weighted"), Phrase("Each class counts as much as its cases.")),
}
_BRIEF_READINGS = {
    Reading.BOTH: Phrase("Handles it well"),
    Reading.PRECISION_ONLY: Phrase("Misses many, but is believable"),
    Reading.RECALL_ONLY: Phrase("Finds most, with false alarms"),
    Reading.NEITHER: Phrase("Misses many, with false alarms"),
}
_MEANINGS = {
    "accuracy": Phrase("The share of cases that are right."),
    "macro_f1": AVERAGE_WORDS["macro"][1],
    "kappa": Phrase("Agreement beyond chance."),
    "linear_kappa": Phrase("A mistake weighs its distance."),
    "quadratic_kappa": Phrase("A mistake weighs its distance squared."),
    "mcc": Phrase("Correlation with the truth."),
    "macro_roc_auc": Phrase("Each class against the rest, equally."),
    "weighted_roc_auc": Phrase("Each class against the rest, by size."),
    "hand_till": Phrase("Each pair of classes, equally."),
    "brier": Phrase("Summed squared error; 0 is best."),
    "log_loss": Phrase("−ln p(true class); 0 is best."),
    "top_2": Phrase("The true class is among the best two."),
    "top_3": Phrase("The true class is among the best three."),
}
NAMES = {
    "accuracy": Phrase("Accuracy"),
    "macro_f1": Phrase("Macro F1"),
    "kappa": Phrase("Kappa"),
    "linear_kappa": Phrase("Linear kappa"),
    "quadratic_kappa": Phrase("Quadratic kappa"),
    "mcc": Phrase("MCC"),
    "macro_roc_auc": Phrase("Macro ROC-AUC"),
    "weighted_roc_auc": Phrase("Weighted ROC-AUC"),
    "hand_till": Phrase("Hand–Till AUC"),
    "brier": Phrase("Brier score"),
    "log_loss": Phrase("Log loss"),
    "top_2": Phrase("Top-2 accuracy"),
    "top_3": Phrase("Top-3 accuracy"),
}


def why_undefined(summary: Summary, metric: str) -> str:
    """Empty when it has a finite value."""
    value = summary.value(metric)
    if math.isfinite(value):
        return ""
    if math.isinf(value):
        return metrics.reason(Value(value, Reason.CERTAIN_AND_WRONG))
    if summary.scored and metric in LOSSES:
        if summary.scored.are_probabilities:
            return _("undefined: a case's probabilities do not add up to 1")
        return metrics.reason(Value(value, Reason.NOT_PROBABILITIES))
    if np.count_nonzero(summary.support) == 1:
        return _("undefined: every case is of one class")
    return _("undefined: only one class is ever predicted")


def listed_ids(summary: Summary) -> list[str]:
    """For a table of the metrics, without those that can say nothing here."""
    table, idle = summary.table, set[str]()
    if summary.scored:
        idle = {metric for metric, places in TOPS.items() if places >= len(table.scores)}
        idle.update(() if summary.scored.are_probabilities else LOSSES)
    return [metric for metric in NAMES if metric in summary.ids and metric not in idle]


def overall_table(summary: Summary, found: Mapping[str, Number]) -> Table:
    """Of those in `found`, which is from `overall`."""
    rows: list[list[Entry]] = [
        [
            say(NAMES[metric]),
            number,
            Gloss(intervals.span_of(number)),
            Gloss(number.reason or number.no_interval or say(_MEANINGS[metric])),
        ]
        for metric in listed_ids(summary)
        if (number := found.get(metric))
    ]
    return Table([_("Metric"), _("Value"), _("95\u00a0% CI"), _("Note")], rows)


def order_note(table: Multiclass) -> str:
    if not table.order:
        return _("Weighted kappa needs the classes' order, if they have one.")
    names = listed([say(table.classes[index]) for index in table.order], 12)
    return _("Weighted kappa takes the classes in this order: {classes}.", classes=names)


def areas_note(summary: Summary) -> str:
    table = summary.table
    empty = [say(table.classes[index]) for index in table.scores if not summary.support[index]]
    if not (summary.scored and empty):
        return ""
    return _("The areas leave out the classes with no cases: {names}.", names=listed(empty))


def procedure(limits: ClassLimits) -> str:
    of_table = _(
        "Accuracy, precision and recall had 95\u00a0% intervals for a proportion ({method}), each "
        "class's F1 had Dirichlet percentiles, and the averages, kappa and MCC had the delta "
        "method's on an adjusted table.",
        method=intervals.METHODS[Method(limits.method)],
    )
    return f"{of_table} {of_scores_method(limits)}".strip()


def of_scores_method(limits: ClassLimits) -> str:
    """Empty without a score for each class."""
    if not limits.summary.scored:
        return ""
    return _(
        "ROC areas were averaged over each class against the rest, and over pairs of classes (Hand "
        "and Till), with DeLong's variance for the mean ({areas}). The Brier score was summed over "
        "the classes and the log loss was not clipped (t on the log scale). In top-k accuracy "
        "({method}), tied classes shared the last places.",
        areas=intervals.METHODS[
            Method.DELONG if limits.area_method == "delong" else Method.LOGIT_NEWCOMBE
        ],
        method=intervals.METHODS[Method(limits.method)],
    )


def matrix_table(summary: Summary) -> Table:
    classes, counts = summary.table.classes, summary.table.counts.tolist()
    rows: list[list[Entry]] = [
        [say(name), *map(counted, row)] for name, row in zip(classes, counts, strict=True)
    ]
    return Table([_("Truth ↓ Predicted →"), *map(say, classes)], rows)


def cell(table: Multiclass, truth: int, predicted: int) -> str:
    """One cell of the table, with its share of its true class."""
    cases, row = int(table.counts[truth, predicted]), table.masses[truth].sum()
    parts = {
        "truth": table.classes[truth],
        "count": numbers.count(cases),
        "share": numbers.percent(table.masses[truth, predicted] / row if row else 0),
    }
    if truth == predicted:
        return _("“{truth}” recognised: {count} ({share} of its cases)", **parts)
    return _(
        "“{truth}” taken for “{predicted}”: {count} ({share} of its cases)",
        predicted=table.classes[predicted],
        **parts,
    )


def briefly(reading: Reading | None, called: bool) -> str:
    """For a narrow column beside the class's name."""
    if reading is None:
        return _("No cases")
    return say(_BRIEF_READINGS[reading]) if called else _("Never predicted")


def class_reading(summary: Summary, index: int) -> str:
    name = summary.table.classes[index]
    if not summary.support[index]:
        return _("There is no case of “{name}”.", name=name)
    if not summary.called[index]:
        return _("It never answers “{name}”.", name=name)
    return advice.reading(summary.reading(index), name)


class ClassResult(NamedTuple):
    name: str
    metrics: dict[str, Number]
    support: Number
    reading: str


def measured(value: float, id: str, found: Interval | NoInterval | None) -> Number:
    if found is None or not math.isfinite(value):
        return plain(value, id)
    return intervals.estimated(Value(float(value)), id, found)


def per_class(
    summary: Summary, brief: bool = False, limits: ClassLimits | None = None
) -> list[ClassResult]:
    def result(index: int, name: str) -> ClassResult:
        if brief:
            reading = briefly(summary.reading(index), bool(summary.called[index]))
        else:
            reading = class_reading(summary, index)
        found = {}
        for metric in AVERAGED:
            ends = limits.of_class(index, metric) if limits else None
            number = measured(summary.per_class[metric][index], f"per_class.{metric}", ends)
            found[metric] = number._replace(reason=reading) if math.isnan(number.value) else number
        support = counted(summary.table.counts[index].sum(), "per_class.support")
        return ClassResult(name, found, support, reading)

    return [result(index, name) for index, name in enumerate(summary.table.classes)]


def tabulated(classes: Sequence[ClassResult]) -> Table:
    rows: list[list[Entry]] = [
        [say(each.name), *each.metrics.values(), each.support, each.reading] for each in classes
    ]
    return Table([_("Class"), *map(say, _COLUMNS.values()), _("Support"), _("Reading")], rows)


def class_table(summary: Summary, brief: bool = False, limits: ClassLimits | None = None) -> Table:
    return interval_tables.spans_beside(tabulated(per_class(summary, brief, limits)))


def overall(
    summary: Summary, limits: ClassLimits | None = None, ids: Iterable[str] | None = None
) -> dict[str, Number]:
    """The metrics of all the classes together: every one that applies, or those `ids`."""
    of_precision, of_recall = zero_note(summary, "ppv"), zero_note(summary, "sensitivity")
    notes = {
        "macro_ppv": of_precision,
        "weighted_ppv": of_precision,
        "macro_sensitivity": of_recall,
    }
    return {
        metric: measured(
            summary.value(metric),
            f"multiclass.{metric}",
            limits.overall(metric) if limits else None,
        )._replace(reason=why_undefined(summary, metric), note=notes.get(metric, ""))
        for metric in (summary.ids if ids is None else ids)
    }


def averages_table(found: Mapping[str, Number]) -> Table:
    """`found` is from `overall`."""
    rows: list[list[Entry]] = [
        [
            say(AVERAGE_WORDS[kind][0]),
            *(found[f"{kind}_{metric}"] for metric in AVERAGED),
            say(AVERAGE_WORDS[kind][1]),
        ]
        for kind in AVERAGES
    ]
    return Table([_("Average"), *map(say, _COLUMNS.values()), _("Meaning")], rows)


def zero_note(summary: Summary, metric: str) -> str:
    """How the averages treat the classes where precision or recall is undefined."""
    names = listed([summary.table.classes[index] for index in summary.counted_as_zero(metric)])
    if not names:
        return ""
    if metric == "ppv":
        return _(
            "Precision is undefined for a class that is never predicted: {names}. The averages "
            "count it as 0, since leaving it out would reward ignoring a class.",
            names=names,
        )
    return _(
        "Recall is undefined for a class that is predicted but has no cases: {names}. The macro "
        "average counts it as 0.",
        names=names,
    )


def confusions(summary: Summary, most: int = 5) -> list[str]:
    lines = [cell(summary.table, each.truth, each.predicted) for each in summary.confusions(most)]
    return lines or [_("No class is ever taken for another.")]
