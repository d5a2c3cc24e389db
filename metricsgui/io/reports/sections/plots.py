"""The scores and their curves."""

from collections.abc import Iterator

from metricsgui.io.reports.subject import Subject
from metricsgui.text.blocks import FigureRow, Node


def build(subject: Subject) -> Iterator[Node]:
    if subject.analysis.has_both_classes:
        yield FigureRow(["scores", "by_prevalence"])
        yield FigureRow(["roc", "precision_recall"])
