"""The quick passes over many rows give what numpy's plain ones do."""

import numpy as np
import pytest

from metricsgui.model.base.chunks import counted, looked_up, marked
from metricsgui.model.base.sorting import sorted_with_rows


@pytest.mark.parametrize("rows", [0, 1, 1 << 16, 150_001])
@pytest.mark.parametrize("size", [2, 50])
def test_chunks_change_nothing(rows, size):
    random = np.random.default_rng(0)
    codes, values = random.integers(size, size=rows, dtype=np.int8), random.random(rows)
    lookup = random.random(size)
    assert np.array_equal(looked_up(lookup, codes), lookup[codes])
    assert np.array_equal(counted(codes, size), np.bincount(codes, minlength=size))
    assert np.array_equal(marked(values, codes == 1), values[codes == 1])


def test_scores_that_differ_in_their_last_bits_are_sorted_with_their_rows():
    random = np.random.default_rng(0)
    close = random.choice([-1, 0, 1], 5000) * (1 + random.integers(9000, size=5000) * 2.0**-52)
    order, scores = sorted_with_rows(close)
    assert np.array_equal(scores, np.sort(close))
    assert np.array_equal(close[order], scores)
    assert np.array_equal(np.sort(order), np.arange(len(close)))
