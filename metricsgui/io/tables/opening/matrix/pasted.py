"""A pasted 2×2 with headings, which say what they would in a file."""

from metricsgui.io.tables.opening.matrix.grid import Grid
from metricsgui.io.tables.spelling import labels
from metricsgui.text.pasted_matrix import ARRANGEMENTS, Arrangement


def two_by_two(grid: Grid) -> tuple[str, Arrangement] | None:
    """Its bare counts. None unless its headings say which class is the positive one."""
    if not len(grid.down) == len(grid.across) == 2:
        return None
    down, across = labels.polarity(grid.down), labels.polarity(grid.across)
    if not (down and across):
        return None
    counts = [[text or "0" for text in row] for row in grid.counts]
    if down[grid.down[0]] != across[grid.across[0]]:
        counts = [row[::-1] for row in counts]
    first = "tp" if down[grid.down[0]] else "tn"
    second = "fn" if (first == "tp") == grid.truth_in_rows else "fp"
    arrangement = next(each for each in ARRANGEMENTS if each.outcomes[:2] == (first, second))
    return "\n".join(map("\t".join, counts)), arrangement
