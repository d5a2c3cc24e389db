"""Parquet: one file, or a folder of parts as Spark writes them."""

import os
import sys
import weakref
from pathlib import Path

import duckdb

from metricsgui.io.tables.opening import limits
from metricsgui.io.tables.opening.database import can_name, query, quoted_path
from metricsgui.io.tables.opening.table import SAMPLE_ROWS, OpenTable, unreadable
from metricsgui.io.tables.spelling import cells
from metricsgui.model import InputError
from metricsgui.model.evidence.dataset import Progress

MAGIC = b"PAR1"


def open_parquet(path: Path, progress: Progress) -> OpenTable:
    files = parts(path)
    if can_name(path) or sys.platform != "linux":
        return _open(path, files, progress)
    descriptor = os.open(path, os.O_RDONLY)
    try:
        alias = Path(f"/dev/fd/{descriptor}")
        table = _open(path, [alias / file.relative_to(path) for file in files], progress)
    except BaseException:
        os.close(descriptor)
        raise
    weakref.finalize(table, os.close, descriptor)
    return table


def parts(path: Path) -> list[Path]:
    """The files that hold the table at that path."""
    return _parts(path) if path.is_dir() else [path]


def _open(path: Path, files: list[Path], progress: Progress) -> OpenTable:
    for file in files:
        if not can_name(file):
            raise InputError("The name of “{name}” is not UTF-8. Rename it.", name=file.name)
    listed = ", ".join(map(quoted_path, files))
    # A folder such as `label=1` holds a column of its own.
    partitioned = path.is_dir() and any(path.glob("*=*"))
    source = (
        f"read_parquet([{listed}], union_by_name = true, hive_partitioning = {partitioned}, "
        "hive_types_autocast = false)"
    )
    try:
        names, types = query(f"DESCRIBE FROM {source}", progress)[:2]
        limits.check_columns(len(names))
        # Single precision goes through its text, so that a stored 0.35 meets a threshold of 0.35.
        kinds = ["DOUBLE" if kind == "DOUBLE" else "VARCHAR" for kind in types]
        columns = ", ".join(f"#{i + 1}::{kind} AS c{i}" for i, kind in enumerate(kinds))
        relation = f"SELECT {columns} FROM {source}"
        sql = f"SELECT coalesce(COLUMNS(*)::VARCHAR, '') FROM ({relation} LIMIT {SAMPLE_ROWS})"
        sample = [list(row) for row in zip(*query(sql, progress), strict=True)]
        rows = int(query(f"SELECT count(*) FROM {source}", progress)[0][0])
    except duckdb.Error as error:
        raise unreadable(path.name, error) from error
    table = OpenTable(path.absolute().name, [cells.tidy(name) for name in names], sample)
    table.relation, table.most_rows, table.complete = relation, rows, rows == len(sample)
    table.doubles = {index for index, kind in enumerate(kinds) if kind == "DOUBLE"}
    return table


def _parts(folder: Path) -> list[Path]:
    """Those in the folder and its partitions. Other folders inside it hold other tables."""
    parts = [part for part in folder.glob("*.parquet") if part.is_file()]
    parts = [part for part in parts if not part.name.startswith((".", "_"))]
    for partition in folder.glob("*=*"):
        if partition.is_dir() and not partition.is_symlink():
            parts += _parts(partition)
    if not parts and "=" not in folder.name:
        raise InputError("The folder “{name}” has no Parquet files.", name=folder.name)
    return sorted(parts)
