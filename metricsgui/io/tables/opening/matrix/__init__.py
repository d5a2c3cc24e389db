"""A table that is already a confusion matrix."""

from metricsgui.io.tables.opening.matrix.counted import grid_rows
from metricsgui.io.tables.opening.matrix.grid import Grid, grid_in

__all__ = ["Grid", "grid_in", "grid_rows"]
