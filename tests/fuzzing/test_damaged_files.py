"""benchmarks/fuzz.py opens thousands of these, under a cap on memory and time."""

import pytest

from tests.fuzzing.opening import SHOWN, is_accepted
from tests.fuzzing.samples import SUFFIXES


@pytest.mark.parametrize("suffix", [each for each in SUFFIXES if each not in SHOWN])
def test_a_damaged_table_gives_a_report_or_a_sentence(suffix, tmp_path):
    assert {is_accepted(suffix, number, tmp_path, None) for number in range(8)} == {True, False}
