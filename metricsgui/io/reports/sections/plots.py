"""The scores and their curves."""

from collections.abc import Iterator

from metricsgui.io.reports.subject import Subject
from metricsgui.text.blocks import FigureRow, Node


def build(subject: Subject) -> Iterator[Node]:
    analysis = subject.analysis
    if not analysis.has_both_classes:
        return
    if analysis.prints("roc_auc"):
        yield FigureRow(["scores", "by_prevalence"])
        yield FigureRow(["roc", "precision_recall"])
    else:
        yield FigureRow(["by_prevalence", "predictive_values"])
