"""What was done, in paragraphs fit to quote. It speaks only of what the report prints."""

from collections.abc import Iterator

from metricsgui import __version__
from metricsgui.io.reports.subject import Subject
from metricsgui.model import METRICS
from metricsgui.text.blocks import Data, Gathered, Node, Procedure
from metricsgui.text.language import _
from metricsgui.text.reporting import procedures, table2
from metricsgui.text.studies import methods

_FIRST_PAGE = ("sensitivity", "specificity", "ppv")
# Besides the first page's and the ticked ones, by the section that prints them.
_PRINTED_BY = {
    "table2": table2.COLUMNS,
    "partial_area": ("partial_auc",),
    "post_test": ("ppv", "npv", "lr_positive", "lr_negative"),
}
_COMPARED = ("roc_auc", "sensitivity", "specificity")


def build(subject: Subject) -> Iterator[Node]:
    if subject.binary and not subject.printed:
        yield Data({"methods": methods.paragraph(subject.analysis, subject.resampled)})
    if subject.printed:
        yield from map(Procedure, _sentences(subject))
        if subject.binary and subject.compares:
            said = procedures.of_comparison(subject.comparison, _compared_metrics(subject))
            yield Procedure(" ".join(said), opens=True)
        yield Procedure(_("Computed with metricsgui {version}.", version=__version__))
        yield Gathered(Procedure)


def _sentences(subject: Subject) -> Iterator[str]:
    if subject.scenario.multiclass and subject.for_people and not subject.has("averages"):
        yield methods.of_classes(subject.scenario.interval_method, subject.classes.total)
    if subject.binary:
        printed = _printed_metrics(subject)
        yield methods.paragraph(subject.analysis, subject.resampled, printed, subject.each_test)
        yield from methods.of_curves(subject.each_test, printed)
        if subject.for_people and subject.first_figure == "journal_roc":
            yield from methods.of_bands(subject.analysis, subject.resampled)
        yield from procedures.of_parameters(subject.scenario, printed)
        if "thresholds" in subject.headings:
            yield from procedures.of_searches(subject.analysis)
        if "calibration" in subject.headings:
            yield procedures.of_calibration()


def _printed_metrics(subject: Subject) -> set[str]:
    found = {*_FIRST_PAGE, *(each.metric for each in subject.scenario.requirements)}
    several = subject.compares
    found.add(subject.ruling.criterion.metric if several else subject.analysis.advice.metric)
    found.update(["roc_auc"] if subject.first_figure == "journal_roc" else [])
    found.update(subject.metric_ids if subject.has("metrics") else ())
    found.update(*(ids for section, ids in _PRINTED_BY.items() if section in subject.headings))
    return found & METRICS.keys()


def _compared_metrics(subject: Subject) -> set[str]:
    found = {subject.ruling.criterion.metric}
    if subject.has("differences"):
        found.update(_COMPARED, (each.metric for each in subject.comparison.criteria))
        found &= {subject.ruling.criterion.metric, *_COMPARED, *subject.metric_ids}
    if subject.has("metrics"):  # its stars
        found.update(m for m in subject.metric_ids if subject.analysis[m].defined)
    if subject.has("winners"):
        found.update(each.metric for each in subject.comparison.mapped)
    return found
