"""Sound files of every format, from simulated data, for the fuzzer to damage."""

import gzip
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.feather
import pyreadstat

from metricsgui.cli.arguments import options
from metricsgui.cli.parsers import parse
from metricsgui.cli.report import load
from metricsgui.io import document
from metricsgui.model.layout import PAGES, Layout
from metricsgui.paths import RESOURCES
from tests.sharing.samples import rich, with_rows

SUFFIXES = (
    *(".parquet", ".arrow", ".sav", ".dta", ".xlsx", ".xls", ".ods", ".json", ".jsonl", ".npz"),
    *(".npy", ".arff", ".csv", ".gz", ".lesson", ".mgui"),
)
_TESTS = Path(__file__).parents[1]
_STUDIES = (
    "--score score --score other --by site --weak-spots --worst-errors 3 --require recall>=0.5",
    "--score score --choose-on site=north --recalibrate isotonic --threshold youden",
    "--score score --bands 0.3,0.6 --grey-zone 90% --max-fpr 0.2 --by age --weight other",
    "--score score --prevalence 0.1 --cost-fn 5 --cost-fp 1 --recalibrate prior --as-risk",
)


def _frame(rows=40):
    draw = np.random.default_rng(0)
    truth = np.arange(rows) % 3 == 0
    return pd.DataFrame(
        {
            "label": truth.astype(int),
            "score": ((draw.random(rows) + 0.5 * truth) / 1.5).round(3),
            "other": draw.uniform(0.1, 1, rows).round(2),
            "site": draw.choice(["north", "south"], rows),
            "age": draw.integers(18, 90, rows),
            "seen": pd.date_range("2024-01-01", periods=rows),
        }
    )


def _written(write, suffix):
    with TemporaryDirectory() as folder:
        write(path := str(Path(folder, f"sample{suffix}")))
        return Path(path).read_bytes()


def _stream(table, path):
    with pa.ipc.new_stream(path, table.schema) as stream:
        stream.write_table(table, max_chunksize=25)


def _documents(frame):
    with TemporaryDirectory() as folder:
        table, path = Path(folder, "study.csv"), Path(folder, "study.mgui")
        frame.to_csv(table, index=False)
        given = [options(parse([str(table), *s.split()], reporting=True)) for s in _STUDIES]
        for scenario in (rich(), with_rows(), *(each.adjust(load(each)) for each in given)):
            for page in PAGES[:5]:
                document.save(path, scenario, Layout(page, intervals=page == "explore"))
                yield path.read_bytes()


@cache
def samples(suffix):
    frame = _frame()
    nested = frame.astype({"site": "category"}).assign(more=[[0.2, 0.8]] * len(frame))
    table = pa.Table.from_pandas(nested).replace_schema_metadata()
    labelled = {"variable_value_labels": {"label": {0: "No", 1: "Yes"}}}
    arrays = {name: np.array(frame[name].tolist()) for name in ("label", "score", "site")}
    sav, as_json = partial(pyreadstat.write_sav, frame), partial(frame.to_json, date_format="iso")
    writers = {
        ".parquet": [partial(nested.to_parquet, compression=c) for c in (None, "snappy", "zstd")],
        ".arrow": [
            partial(_stream, table),
            *(
                partial(pa.feather.write_feather, table, compression=c)
                for c in ("uncompressed", "lz4", "zstd")
            ),
        ],
        ".sav": [
            partial(sav, **labelled),
            partial(sav, compress=True),
            partial(sav, row_compress=True),
        ],
        ".dta": [partial(pyreadstat.write_dta, frame, version=v, **labelled) for v in (10, 15)],
        ".xlsx": [partial(frame.to_excel, index=False)],
        ".ods": [partial(frame.to_excel, index=False)],
        ".json": [partial(as_json, orient=o) for o in ("records", "columns", "split", "table")],
        ".jsonl": [partial(nested.to_json, orient="records", lines=True, date_format="iso")],
        ".npz": [partial(save, **arrays) for save in (np.savez, np.savez_compressed)],
        ".npy": [partial(np.save, arr=frame[["label", "score"]].to_records(index=False))],
        ".csv": [partial(frame.to_csv, index=False), partial(frame.to_csv, sep=";", decimal=",")],
    }
    rows = frame[["label", "score"]].to_csv(header=False, index=False)
    match suffix:
        case ".arff":
            top = "@relation r\n@attribute label {0,1}\n@attribute score numeric\n@data\n"
            return [f"{top}{rows}{{0 1, 1 0.5}}\n".encode()]
        case ".xls":
            return [(_TESTS / "io/tables/workbooks/stray_notes.xls").read_bytes()]
        case ".gz":
            inner = (".csv", ".jsonl", ".parquet", ".sav", ".xlsx")
            return [gzip.compress(samples(each)[0], mtime=0) for each in inner]
        case ".lesson":
            return [path.read_bytes() for path in sorted((RESOURCES / "lessons").iterdir())]
        case ".mgui":
            return [(_TESTS / "sharing/format-1.mgui").read_bytes(), *_documents(frame)]
    return [_written(write, suffix) for write in writers[suffix]]
