"""Which rows of the table are left out for every test, and why."""

import numpy as np

from metricsgui.model.evidence.dataset import Mask

# Beside the reasons to skip a row. Neither counts as skipped.
BLANK, FILTERED = -1, -2


class Ledger:
    def __init__(self, rows: int) -> None:
        self.reasons = np.zeros(rows, np.int8)
        self.kept: Mask = np.ones(rows, bool)
        self.skipped = self.filtered = 0

    def drop(self, rows: Mask, reason: int) -> None:
        """A row keeps the first reason that it is given."""
        newly = rows & self.kept
        self.reasons[newly] = reason
        self.kept = self.reasons == 0
        if reason == FILTERED:
            self.filtered += int(np.count_nonzero(newly))
        elif reason != BLANK:
            self.skipped += int(np.count_nonzero(newly))
