"""Scores in order, with the rows that they came from."""

import numpy as np
from numpy.typing import NDArray

from metricsgui.model.base.confusion import Floats


def sorted_with_rows(scores: Floats) -> tuple[NDArray[np.int64], Floats]:
    """A sort is much quicker than an argsort, so each row rides in its score's last bits, and the
    few neighbours that this puts out of order are mended afterwards."""
    last_bits = (1 << len(scores).bit_length()) - 1
    order = np.asarray(scores, np.float64).view(np.int64) & ~last_bits
    order |= np.arange(len(scores))
    order.view(np.float64).sort()
    order &= last_bits
    scores = scores.take(order)
    if (scores[1:] < scores[:-1]).any():
        mended = scores.argsort(kind="stable")  # quick on what is nearly sorted
        return order.take(mended), scores.take(mended)
    return order, scores
