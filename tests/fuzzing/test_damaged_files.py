"""benchmarks/fuzz.py opens thousands of these, under a cap on memory and time."""

import pytest

from metricsgui.io.tables.load import load_scenario
from metricsgui.io.tables.request import Request
from metricsgui.model import InputError
from tests.fuzzing.opening import SHOWN, is_accepted
from tests.fuzzing.samples import SUFFIXES, samples


@pytest.mark.parametrize("suffix", [each for each in SUFFIXES if each not in SHOWN])
def test_a_damaged_table_gives_a_report_or_a_sentence(suffix, tmp_path):
    assert {is_accepted(suffix, number, tmp_path, None) for number in range(8)} == {True, False}


@pytest.mark.parametrize(
    ("suffix", "sound", "damaged"),
    [
        (".parquet", b"other", b"\xffther"),  # a name that is not UTF-8
        (".arrow", b"other", b"\xffther"),
        (".dta", b"other", b"\0ther"),  # a variable with no name
    ],
)
def test_a_senseless_name_is_refused(suffix, sound, damaged, tmp_path):
    path = tmp_path / "table"
    path.write_bytes(samples(suffix)[0].replace(sound, damaged))
    with pytest.raises(InputError, match="cannot be read"):
        load_scenario(path, Request())


def test_a_blank_record_is_no_row_of_a_matrix(tmp_path):
    path = tmp_path / "table"
    path.write_bytes(samples(".jsonl")[0] + b"{}\n")
    assert load_scenario(path, Request()).source.rows_used == 40
