"""Arrow and Feather, and columns in memory, which DuckDB reads as Arrow too."""

import struct
from collections.abc import Mapping, Sequence
from io import BytesIO
from itertools import count
from typing import Any

import nanoarrow
import numpy as np
from nanoarrow.ipc import InputStream
from numpy.typing import NDArray

from metricsgui.io.tables.opening import failures, limits
from metricsgui.io.tables.opening.content import Content
from metricsgui.io.tables.opening.table import OpenTable
from metricsgui.io.tables.opening.typed.columns import typed_table
from metricsgui.model.base.messages import well_formed
from metricsgui.model.evidence.dataset import Progress

Values = NDArray[Any] | list[Any]  # a list holds text or whole numbers, and None

_FILE, _MESSAGE = b"ARROW1\0\0", b"\xff" * 4
_DICTIONARIES, _BATCHES = 2, 3  # fields of a file's footer
_serials = count()


def open_arrow(content: Content, progress: Progress) -> OpenTable:
    data = content.read()
    try:
        stream = _as_stream(data) if data.startswith(_FILE) else data
        table = nanoarrow.Array(InputStream.from_readable(BytesIO(stream)))
    except (RuntimeError, ValueError, struct.error) as error:
        raise failures.unreadable(content.title, error) from error
    if len(table) > limits.MAX_ROWS:  # empty columns can be that long in a few bytes
        raise limits.too_many_rows(limits.MAX_ROWS)
    return _held(content.title, table, progress)


def open_columns(title: str, columns: Mapping[str, Values], progress: Progress) -> OpenTable:
    if not any(map(len, columns.values())):
        raise failures.no_rows(title)
    return _held(title, as_arrow(columns), progress)


def as_arrow(columns: Mapping[str, Values]) -> object:
    """They are all as long. A two-dimensional one gives a list in each cell."""
    arrays = [_array(values) for values in columns.values()]
    fields = {name: array.schema for name, array in zip(columns, arrays, strict=True)}
    table = nanoarrow.c_array_from_buffers(
        nanoarrow.struct(fields), arrays[0].length, [None], children=arrays
    )
    return nanoarrow.Array(table)


def _held(title: str, table: object, progress: Progress) -> OpenTable:
    name = f"held{next(_serials)}"  # a join has two
    return typed_table(title, name, progress, {name: table})


def _array(values: Values) -> Any:
    if isinstance(values, list):
        if all(type(value) is int or value is None for value in values):
            return nanoarrow.c_array(values, nanoarrow.int64())
        texts = [None if value is None else well_formed(str(value)) for value in values]
        return nanoarrow.c_array(texts, nanoarrow.large_string())
    if values.ndim == 2:
        entries = _array(values.ravel())
        kind = nanoarrow.fixed_size_list(entries.schema, values.shape[1])
        return nanoarrow.c_array_from_buffers(kind, len(values), [None], children=[entries])
    if values.dtype.kind == "f":
        return nanoarrow.c_array(
            np.ascontiguousarray(values, "f8" if values.itemsize > 4 else "f4")
        )
    if values.dtype.kind in "iu":
        return nanoarrow.c_array(np.ascontiguousarray(values, values.dtype.newbyteorder("=")))
    if values.dtype.kind == "S":
        values = np.strings.decode(values, errors="replace")
    return _array(values.tolist())


def _as_stream(file: bytes) -> bytes:
    """nanoarrow reads only streams. A file has the same messages, in the order its footer says.

    Polars writes the dictionaries last, and the schema without its prefix.
    """
    end = len(file) - len(b"ARROW1") - 4
    footer = file[end - struct.unpack_from("<i", file, end)[0] : end]
    blocks = [*_blocks(footer, _DICTIONARIES), *_blocks(footer, _BATCHES)]
    schema = file[len(_FILE) : min((start for start, _, _ in blocks), default=end - len(footer))]
    if not schema.lstrip(b"\0").startswith(_MESSAGE):
        schema = _MESSAGE + struct.pack("<i", len(schema)) + schema
    whole = memoryview(file)
    messages = (whole[start : start + head + body] for start, head, body in blocks)
    return b"".join([schema.lstrip(b"\0"), *messages])


def _blocks(footer: bytes, field: int) -> Sequence[tuple[int, ...]]:
    """The start of each message, and the sizes of its head and body. The footer is a FlatBuffer."""

    def number(layout: str, at: int) -> int:
        return int(struct.unpack_from(layout, footer, at)[0])

    table = number("<I", 0)
    fields = table - number("<i", table)
    slot = 4 + 2 * field
    offset = number("<H", fields + slot) if slot < number("<H", fields) else 0
    if not offset:
        return []
    start = table + offset + number("<I", table + offset)
    return list(struct.iter_unpack("<qi4xq", footer[start + 4 :][: 24 * number("<I", start)]))
