"""The corrected scores of a table's rows, beside its own columns."""

from functools import cached_property

import numpy as np

from metricsgui.io.listing import Listing
from metricsgui.model import Classifier
from metricsgui.model.base.confusion import Floats
from metricsgui.model.errors.cell_rows import CellRows
from metricsgui.model.evidence.dataset import Selection
from metricsgui.model.evidence.recalibration import Line
from metricsgui.text.language import _


class _Corrected(Listing):
    @cached_property
    def figures(self) -> dict[str, Floats]:
        return self.found.scores


def corrected_rows(test: Classifier) -> Listing:
    """By the one map that would be put to use: cross-validation only judges it.

    Rows that choose are listed too, if they are of the same table.
    """
    own, teacher = test.stated.within(None).scores, test.stated.chooser.scores
    assert test.correction and own and teacher
    rows, values, other = own.cases.selection, own.values, teacher.cases.selection
    if test.choosing and other.dataset is rows.dataset:
        places = np.append(rows.indices, other.indices)
        order = places.argsort(kind="stable")
        rows, values = (
            Selection(rows.dataset, places[order]),
            np.append(values, teacher.values)[order],
        )
    corrected = (test.correction.map_from(teacher) or Line(0))(values)
    found = CellRows(rows, {_("Stated score"): values, _("Corrected score"): corrected})
    return _Corrected(found, rows.dataset.column_names, None)
