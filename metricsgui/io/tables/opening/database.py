"""DuckDB, kept offline and in memory, with progress that can interrupt it."""

from __future__ import annotations

import glob
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from metricsgui.io.tables.opening.results import columns_of
from metricsgui.model.base.messages import well_formed
from metricsgui.model.evidence.dataset import Progress

if TYPE_CHECKING:
    import duckdb

Held = dict[str, object]  # Arrow tables in memory, by their names in SQL

_SETTINGS: dict[str, Any] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "python_enable_replacements": False,
    "temp_directory": "",
    "enable_external_file_cache": False,
    # The first would lift the rare, slow branches of a COALESCE out of it, and run them on every
    # row. The second would make a join of a long IN list, and a join loses the order of the rows.
    "disabled_optimizers": "common_subexpressions,in_clause",
}


def quoted(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def literal(text: str) -> str:
    """As hexadecimal, the user's text cannot break out of the query."""
    return f"decode(unhex('{hexadecimal(text)}'))"


def hexadecimal(text: str) -> str:
    return text.encode(errors="replace").hex()


def enum_sql(name: str, spellings: list[str]) -> str:
    """A statement that makes a type, in which `enum_code` gives each text's place among those."""
    hexes = list(map(hexadecimal, spellings))
    return f"CREATE TYPE {name} AS ENUM (SELECT decode(unhex(unnest({hexes}))));"


def quoted_path(path: Path) -> str:
    """DuckDB would take `[`, `*` and `?` for patterns."""
    return quoted(glob.escape(str(path.absolute())))


def can_name(path: Path) -> bool:
    """DuckDB takes only UTF-8."""
    name = str(path.absolute())
    return well_formed(name) == name


def new_database() -> duckdb.DuckDBPyConnection:
    """It takes longer than reading a small file, so a table has one for all its queries."""
    import duckdb

    return duckdb.connect(config=_SETTINGS)


def connect(database: duckdb.DuckDBPyConnection, held: Held) -> duckdb.DuckDBPyConnection:
    """In a transaction that is never committed, so its types and macros go when it closes."""
    connection = database.cursor().begin()
    for name, arrow in held.items():
        connection.register(name, arrow)
    return connection


def query(
    database: duckdb.DuckDBPyConnection, sql: str, progress: Progress, held: Held
) -> list[Any]:
    """The columns that the last statement gives, as numpy arrays."""
    import duckdb

    with connect(database, held) as connection, ThreadPoolExecutor(1) as thread:
        with suppress(duckdb.InvalidInputException):  # in a notebook that lacks ipywidgets
            connection.execute(
                "SET enable_progress_bar_print = false; SET enable_progress_bar = true"
            )
        result = thread.submit(lambda: columns_of(connection.sql(sql)))
        try:
            done = 0.0
            while wait([result], timeout=0.03).not_done:
                done = max(done, connection.query_progress() / 100)
                progress(done)
        finally:
            while not result.done():  # an interruption between two statements is lost
                connection.interrupt()
                wait([result], timeout=0.03)
        return result.result()
