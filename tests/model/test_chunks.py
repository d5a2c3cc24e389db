"""The quick passes over many rows give what numpy's plain ones do."""

import numpy as np
import pytest

from metricsgui.model.base.chunks import counted, looked_up, marked, nth_marked, places_by_code
from metricsgui.model.base.sorting import sorted_with_rows
from metricsgui.model.evidence.tally import Tally


@pytest.mark.parametrize("rows", [0, 1, 1 << 16, 150_001])
@pytest.mark.parametrize("size", [2, 50])
def test_chunks_change_nothing(rows, size):
    random = np.random.default_rng(0)
    codes, values = random.integers(size, size=rows, dtype=np.int8), random.random(rows)
    lookup = random.random(size)
    assert np.array_equal(looked_up(lookup, codes), lookup[codes])
    assert np.array_equal(counted(codes, size), np.bincount(codes, minlength=size))
    assert np.array_equal(marked(values, codes == 1), values[codes == 1])
    unchanged = looked_up(np.arange(size, dtype=np.int8), codes)
    assert np.array_equal(unchanged, codes) and not np.shares_memory(unchanged, codes)
    plain = [np.flatnonzero(codes == code) for code in range(size + 1)]
    for found, expected in zip(places_by_code(codes.view(np.uint8), size + 1), plain, strict=True):
        assert np.array_equal(found, expected)
    ordinals = random.permutation(len(plain[1])).repeat(2)
    assert np.array_equal(nth_marked(codes == 1, ordinals), plain[1][ordinals])


def test_scores_that_differ_in_their_last_bits_are_sorted_with_their_rows():
    random = np.random.default_rng(0)
    close = random.choice([-1, 0, 1], 5000) * (1 + random.integers(9000, size=5000) * 2.0**-52)
    order, scores = sorted_with_rows(close)
    assert np.array_equal(scores, np.sort(close))
    assert np.array_equal(close[order], scores)
    assert np.array_equal(np.sort(order), np.arange(len(close)))


def test_untied_tallies_share_their_counts_unless_one_is_far_smaller():
    large, group, tiny = (Tally.of(np.arange(float(size))) for size in (100_000, 5000, 20))
    assert np.shares_memory(large.below, group.below)
    assert not np.shares_memory(large.below, tiny.below)
    assert (group.total, group.under(7.5), group.mirrored.under(-7.5)) == (5000, 8, 4992)
