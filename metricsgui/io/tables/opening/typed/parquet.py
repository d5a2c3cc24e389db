"""Parquet: one file, or a folder of parts as Spark writes them."""

import os
import shutil
import sys
import weakref
from pathlib import Path

from metricsgui.io.tables.opening import temporary
from metricsgui.io.tables.opening.content import Content
from metricsgui.io.tables.opening.database import can_name, quoted_path
from metricsgui.io.tables.opening.table import OpenTable
from metricsgui.io.tables.opening.typed.columns import typed_table
from metricsgui.model import InputError
from metricsgui.model.base.messages import well_formed
from metricsgui.model.evidence.dataset import Progress


def open_copy(content: Content, progress: Progress) -> OpenTable:
    """Of one that came through a pipe, or gzipped."""
    with temporary.new_copy() as copy, content.open() as file:
        shutil.copyfileobj(file, copy.buffer)
        copy.flush()
        source = f"read_parquet({quoted_path(temporary.path_to(copy))}, hive_partitioning = false)"
        return typed_table(content.title, source, progress, copy=copy)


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
    return typed_table(well_formed(path.absolute().name), source, progress)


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
