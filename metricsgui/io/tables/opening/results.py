"""A query's result as numpy arrays. Its numbers and flags must never be NULL."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    import duckdb

_SPARE_VALUES = 1 << 26  # up to which columns grow in long strides: Windows reserves their room
_PLAIN = {
    "boolean": np.bool_,
    "tinyint": np.int8,
    "utinyint": np.uint8,
    "smallint": np.int16,
    "usmallint": np.uint16,
    "integer": np.int32,
    "uinteger": np.uint32,
    "bigint": np.int64,
    "ubigint": np.uint64,
    "double": np.float64,
}


def columns_of(result: duckdb.DuckDBPyRelation) -> list[Any]:
    """Numbers come batch by batch, since `fetchnumpy` holds the GIL, and so freezes the window."""
    import nanoarrow

    if not all(kind.id in _PLAIN for kind in result.types):
        return list(result.fetchnumpy().values())
    columns: list[NDArray[Any]] = [np.empty(0, _PLAIN[kind.id]) for kind in result.types]
    rows, spare = 0, _SPARE_VALUES // len(columns)
    with _duckdb_errors(), nanoarrow.c_array_stream(result) as batches:
        for batch in batches:
            for place, part in enumerate(batch.view().children):
                assert not part.null_count
                values, flags = part.buffer(1), columns[place].dtype == bool
                values = values.unpack_bits(0, len(part)) if flags else values
                columns[place] = _extended(columns[place], rows, np.asarray(values), spare)
            rows += len(batch)
    return [column[:rows] for column in columns]


def _extended(column: NDArray[Any], rows: int, more: NDArray[Any], spare: int) -> NDArray[Any]:
    """Room that is never written to takes no memory, and numpy copies without the GIL."""
    end = rows + len(more)
    if end > len(column):
        earlier, column = column, np.empty(max(2 * end, min(16 * end, spare)), column.dtype)
        column[:rows] = earlier[:rows]
    column[rows:end] = more
    return column


@contextmanager
def _duckdb_errors() -> Iterator[None]:
    """An Arrow stream keeps only the start of their text, which may end inside a letter."""
    import duckdb

    try:
        yield
    except (RuntimeError, UnicodeDecodeError) as error:
        cut = isinstance(error, UnicodeDecodeError)
        text = error.args[1].decode(errors="replace") if cut else str(error)
        if not (found := re.search(r"(\w[\w ]*) Error: .*", text)):
            raise
        name = found[1].title().replace(" ", "")
        raise getattr(duckdb, f"{name}Exception", duckdb.Error)(found[0]) from error
