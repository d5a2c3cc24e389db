"""The k×k table."""

from collections.abc import Iterator

from metricsgui.io.reports.subject import Subject
from metricsgui.model.evidence.multiclass import MOST_DRAWN
from metricsgui.text.blocks import Data, FigureRow, Node
from metricsgui.text.language import _
from metricsgui.text.studies.classes import multiclass

_MOST_PRINTED = 50


def build(subject: Subject) -> Iterator[Node]:
    table = subject.classes.table
    if not subject.printed:  # up to a million cells
        names = [str(name) for name in table.classes]
        yield Data({"multiclass": {"classes": names, "matrix": table.counts.tolist()}})
    elif len(table.classes) <= _MOST_PRINTED:
        yield multiclass.matrix_table(subject.classes)
    else:
        yield _("The table is too large to print. The JSON report holds all of it.")
    if len(table.classes) <= MOST_DRAWN:
        yield FigureRow(["classes"])
