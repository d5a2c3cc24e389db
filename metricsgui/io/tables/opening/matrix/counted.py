"""From a matrix to rows with counts."""

import numpy as np

from metricsgui.io.tables.opening.matrix.grid import Grid
from metricsgui.io.tables.opening.table import OpenTable
from metricsgui.io.tables.reading.rows import Rows
from metricsgui.io.tables.spelling import labels
from metricsgui.model import InputError, Source
from metricsgui.model.base.messages import Notice
from metricsgui.model.evidence.dataset import Dataset
from metricsgui.model.evidence.multiclass import MAX_CLASSES
from metricsgui.text.lists import listed
from metricsgui.text.parsing import parse_count


def grid_rows(table: OpenTable, grid: Grid) -> Rows:
    """As one counted row for each cell."""
    true, called = (grid.down, grid.across) if grid.truth_in_rows else (grid.across, grid.down)
    index = {name: position for position, name in enumerate(dict.fromkeys(true + called))}
    if len(index) > MAX_CLASSES:
        raise InputError("The table needs between 3 and {most} classes.", most=MAX_CLASSES)
    texts = [text for row in grid.counts for text in row]
    values = {text: parse_count(text or "0", f"“{text[:40]}”") for text in dict.fromkeys(texts)}
    counts = np.array([values[text] for text in texts], float)
    down, across = (np.array([index[n] for n in side], np.int16) for side in grid[:2])
    truth, predicted = np.repeat(down, len(across)), np.tile(across, len(down))
    if grid.truth_in_rows:
        note = Notice("Read as a confusion matrix, with the truth in the rows.", treatment=True)
    else:
        truth, predicted = predicted, truth
        note = Notice("Read as a confusion matrix, with the truth in the columns.", treatment=True)
    notes = (*(table.notes if grid.labelled else ()), note)
    if grid.assumed and grid.truth_in_rows:
        notes += (
            Notice("No heading says so. If the truth is in its columns, turn it (--truth-in)."),
        )
    if not grid.labelled and len(index) == 2:
        notes += (
            Notice(
                "It names no classes, so it was read as numpy and scikit-learn print one: true "
                "negatives first, true positives last. If the positives come first, choose 0 as "
                "the positive class."
            ),
        )
    elif not grid.labelled:
        notes += (Notice("It names no classes, so they were numbered from 0."),)
    if "" in values:
        notes += (Notice("Its empty cells were read as 0.", treatment=True),)
    sizes = np.bincount(truth, counts, len(index)).astype(float)
    source = Source(table.title, notes=notes)
    if set(true) & set(called):
        return Rows(
            source,
            Dataset(tuple(index), truth, counts),
            sizes,
            {table.title: predicted},
            is_matrix=True,
        )
    sides = labels.polarity(called)
    if sides is None:
        raise InputError("{names} do not say which result is positive.", names=listed(called))
    calls = np.array([sides.get(name, False) for name in index], np.int8)[predicted]
    dataset = Dataset(tuple(true), truth, counts)
    return Rows(source, dataset, sizes[: len(true)], calls={table.title: calls}, is_matrix=True)
