"""From typed columns to an open table's: numbers stay numbers, and the rest becomes text."""

from __future__ import annotations

from collections.abc import Iterator
from typing import IO, TYPE_CHECKING, Any

from metricsgui.io.tables.opening import failures, limits
from metricsgui.io.tables.opening.database import Held, connect, new_database, query
from metricsgui.io.tables.opening.table import ALL_AS_TEXT, SAMPLE_ROWS, OpenTable
from metricsgui.io.tables.opening.temporary import rewind
from metricsgui.io.tables.spelling import cells
from metricsgui.model.evidence.dataset import Progress
from metricsgui.model.evidence.multiclass import MAX_CLASSES

if TYPE_CHECKING:
    from duckdb.sqltypes import DuckDBPyType

_ROWS_PER_FLOAT = 500_000  # from which a float32 column repays the planning of a longer query


def typed_table(
    title: str,
    source: str,
    progress: Progress,
    held: Held | None = None,
    copy: IO[str] | None = None,
) -> OpenTable:
    """`source` is SQL that can follow FROM. It may read what is `held`, or a private `copy`."""
    import duckdb

    database, held = new_database(), held or {}

    def fetch(sql: str) -> list[Any]:
        rewind(copy)
        return query(database, sql, progress, held)

    try:
        rewind(copy)
        with connect(database, held) as connection:
            described = connection.sql(f"FROM {source}")
            fields = list(zip(described.columns, described.types, strict=True))
        rows = int(fetch(f"SELECT count(*) FROM {source}")[0][0])
        long = rows > _ROWS_PER_FLOAT * sum(str(kind).count("FLOAT") for _, kind in fields)
        columns = [
            column
            for place, (name, kind) in enumerate(fields, 1)
            for column in _flattened(name, f"(#{place})", kind, long)
        ]
        limits.check_columns(len(columns))
        listed = ", ".join(f"{sql} AS c{index}" for index, (_, sql, _) in enumerate(columns))
        relation = f"SELECT {listed} FROM {source}"
        top = f"SELECT {ALL_AS_TEXT} FROM ({relation} LIMIT {SAMPLE_ROWS})"
        sample = [list(row) for row in zip(*fetch(top), strict=True)]
    except (duckdb.Error, RuntimeError) as error:  # the second, for a name that is not UTF-8
        raise failures.unreadable(title, error) from error
    table = OpenTable(title, [cells.tidy(name) for name, _, _ in columns], sample)
    table.database, table.relation, table.held = database, relation, held
    table.most_rows, table.complete = rows, rows == len(sample)
    table.doubles = {index for index, (_, _, is_double) in enumerate(columns) if is_double}
    if copy:
        table.keep(copy)
    return table


def _flattened(
    name: str, sql: str, kind: DuckDBPyType, long: bool
) -> Iterator[tuple[str, str, bool]]:
    """The name, the SQL and whether it is a double, for the column or each of its fields."""
    if kind.id == "struct":
        fields = dict(kind.children)
        if {"type", "values"} <= fields.keys() <= {"type", "size", "indices", "values"}:
            yield name, _spark_vector(sql, "indices" in fields), False
            return
        for place, (field, inner) in enumerate(fields.items(), 1):
            if isinstance(inner, type(kind)):
                yield from _flattened(
                    f"{name}.{field}", f"struct_extract_at({sql}, {place})", inner, long
                )
    elif kind.id == "double":
        yield name, sql, True
    elif kind.id == "float" or (kind.id == "decimal" and dict(kind.children)["scale"]):
        # Through its text, so that a stored 0.35 meets a threshold of 0.35.
        written = f"{sql}::VARCHAR::DOUBLE"
        yield name, _by_rounding(sql, written) if long and kind.id == "float" else written, True
    elif str(kind) == "JSON":  # values of several types
        yield name, f"({sql} ->> '$')", False
    else:
        yield name, f"{sql}::VARCHAR", False


def _by_rounding(sql: str, written: str) -> str:
    """The same as a float32's text, four times as quickly: its shortest rounding that reads back.

    Under 16, no two numbers of six decimals read back alike. A multiple of 2⁻¹³ may lie halfway
    between two roundings.
    """
    rounded = (f"({sql}::DOUBLE * 1e{places})::BIGINT / 1e{places}" for places in range(6, 13))
    first, *rest = (f"WHEN ({each})::FLOAT = {sql} THEN {each}" for each in rounded)
    halfway = f"WHEN {sql} * 8192 = floor({sql} * 8192) THEN {written}"
    large = f"WHEN abs({sql}) >= 16 THEN {written}"
    return f"CASE {large} {first} {halfway} {' '.join(rest)} ELSE {written} END"


def _spark_vector(sql: str, may_be_sparse: bool) -> str:
    """As a list. A sparse one that is too long to hold a score for each class is left empty."""
    dense = f"{sql}['values']"
    if not may_be_sparse:
        return f"{dense}::VARCHAR"
    entry = f"coalesce({dense}[list_position({sql}['indices'], i)], 0)"
    size = f"if({sql}['size'] <= {MAX_CLASSES}, {sql}['size'], NULL)"
    sparse = f"list_transform(range({size}), lambda i: {entry})"
    return f"if({sql}['type'] = 0, {sparse}::VARCHAR, {dense}::VARCHAR)"
