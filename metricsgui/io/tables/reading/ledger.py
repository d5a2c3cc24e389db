"""Which rows of the table are left out for every test, and why."""

import numpy as np

from metricsgui.model.evidence.dataset import Mask

# Beside the reasons to skip a row. Neither counts as skipped.
BLANK, FILTERED = -1, -2


class Ledger:
    def __init__(self, rows: int) -> None:
        self.reasons = np.zeros(rows, np.int8)
        self.kept: Mask = np.ones(rows, bool)

    def drop(self, rows: Mask, reason: int) -> None:
        """A row keeps the first reason that it is given."""
        self.reasons[rows & self.kept] = reason
        self.kept = self.reasons == 0

    @property
    def filtered(self) -> int:
        return int(np.count_nonzero(self.reasons == FILTERED))

    @property
    def skipped(self) -> int:
        return int(np.count_nonzero(self.reasons > 0))
