"""The class-by-class report of two classes."""

from metricsgui.model import Value
from metricsgui.model.advice import read
from metricsgui.model.intervals import interval
from metricsgui.model.studies.classes.averages import AVERAGED, AVERAGES
from metricsgui.model.studies.classes.two import TwoClasses
from metricsgui.text import numbers
from metricsgui.text.blocks import Table, counted
from metricsgui.text.language import _
from metricsgui.text.studies import interval_tables, intervals
from metricsgui.text.studies.classes import multiclass


def class_table(both: TwoClasses, spans: bool) -> Table:
    results = []
    for side in both.sides:
        found = {
            m: intervals.estimated(side[m], f"per_class.{m}", interval(side, m) if spans else None)
            for m in AVERAGED
        }
        reading = read(side["ppv"].value, side["sensitivity"].value)
        words = multiclass.briefly(reading, called=side["ppv"].defined)
        support = counted(round(float(side.shown.positives)), "per_class.support")
        results.append(multiclass.ClassResult(side.scenario.positive, found, support, words))
    return interval_tables.spans_beside(multiclass.tabulated(results))


def averages_table(both: TwoClasses, spans: bool) -> Table:
    found = {
        f"{kind}_{metric}": intervals.estimated(
            Value(both.average(kind, metric), modelled=both.analysis.modelled),
            f"{kind}_{metric}",
            both.limits(kind, metric) if spans else None,
        )
        for kind in AVERAGES
        for metric in AVERAGED
    }
    return interval_tables.spans_beside(multiclass.averages_table(found))


def explained(both: TwoClasses) -> str:
    analysis, scenario = both.analysis, both.analysis.scenario
    said = [
        _(
            "Each row takes its class as the positive one: the recall of “{negative}” is the "
            "specificity, and its precision is the NPV. Macro recall is balanced accuracy.",
            negative=scenario.negative,
        )
    ]
    if not analysis.as_measured:
        cases, share = numbers.count(analysis.population), numbers.percent(analysis.prevalence)
        said.append(
            _("Support is out of {n} cases, at a prevalence of {share}.", n=cases, share=share)
        )
    if analysis.modelled:
        said.append(_("These values are modelled."))
    if not all(side[metric].defined for side in both.sides for metric in AVERAGED):
        said.append(_("An undefined value counts as 0 in the averages."))
    return " ".join(said)
