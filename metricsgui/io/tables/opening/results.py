"""A query's result as numpy arrays. Its numbers and flags must never be NULL."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    import duckdb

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
    columns = [(_PLAIN[kind.id], bytearray()) for kind in result.types]
    with _duckdb_errors(), nanoarrow.c_array_stream(result) as batches:
        for batch in batches:
            for (kind, content), part in zip(columns, batch.view().children, strict=True):
                assert not part.null_count
                values = part.buffer(1)
                content.extend(values.unpack_bits(0, len(part)) if kind is np.bool_ else values)
    return [np.frombuffer(content, kind) for kind, content in columns]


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
