"""benchmarks/fuzz.py opens thousands of these, under a cap on memory and time."""

import json
import struct

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.feather
import pyreadstat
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


@pytest.mark.parametrize("array", [np.zeros(0), np.zeros(3, "f8, f8")], ids=["empty", "records"])
def test_arrays_that_are_no_columns_are_refused(array, tmp_path):
    np.savez(tmp_path / "a.npz", label=array, score=array)
    with pytest.raises(InputError, match="no rows of data"):
        load_scenario(tmp_path / "a.npz", Request())


def test_a_few_bytes_that_claim_endless_rows_are_refused(tmp_path):
    path, table = tmp_path / "table", pa.table({"label": pa.nulls(999), "score": pa.nulls(999)})
    pa.feather.write_feather(table, path, "uncompressed")
    path.write_bytes(path.read_bytes().replace(*(struct.pack("<q", n) for n in (999, 10**13))))
    with pytest.raises(InputError, match="more than 200,000,000 rows"):
        load_scenario(path, Request())


def test_columns_that_share_no_row_are_not_laid_out_cell_by_cell(tmp_path):
    path = tmp_path / "table"
    path.write_text(json.dumps({f"c{n}": {f"r{n}": 1} for n in range(20_000)}))
    with pytest.raises(InputError, match="more than 5,000 columns"):
        load_scenario(path, Request())


@pytest.mark.parametrize(
    ("sound", "damaged"), [(b"n\0\0\0", b"n\0\0\x7f"), (b"(3,), }         ", b"(3000000000,), }")]
)
def test_an_array_is_not_taken_at_its_word(sound, damaged, tmp_path):
    np.save(path := tmp_path / "a.npy", np.array([("n", 0.5)] * 3, "U1, f8"))
    path.write_bytes(path.read_bytes().replace(sound, damaged))
    with pytest.raises(InputError, match="cannot be read"):
        load_scenario(path, Request())


def test_a_labelled_value_in_another_encoding_does_not_crash_the_spss_reader(tmp_path):
    path, frame = tmp_path / "table", pd.DataFrame({"label": ["sXa", "no"], "score": [0.9, 0.2]})
    labels = {"label": {"sXa": "Yes", "no": "No"}}
    pyreadstat.write_sav(frame, str(path), variable_value_labels=labels)
    path.write_bytes(path.read_bytes().replace(b"sXa", "sía".encode("latin1")))
    assert load_scenario(path, Request()).positive == "Yes"
