"""The column that tells cases apart, as it is compared between rows and between tables."""

import numpy as np

from metricsgui.io.tables.opening.table import OpenTable
from metricsgui.io.tables.spelling import cells
from metricsgui.model.evidence.dataset import Keys, Progress

_NO_KEY = ("", "NA", "nan", "NaN", "null", "NULL")


def keyed_sql(column: int, source: str = "rows()") -> str:
    """A table of the identifiers, `k`, null where missing. One program writes 7, another 7.0."""
    key = (
        f"CASE WHEN t IN {_NO_KEY} THEN NULL WHEN ends_with(t, '.0') OR ends_with(t, ',0') "
        r"THEN regexp_replace(t, '^(\d+)[.,]0$', '\1') ELSE t END"
    )
    return f"(SELECT {key} AS k FROM (SELECT trim(c{column}::VARCHAR) AS t FROM {source}))"


def keys(table: OpenTable, column: int, progress: Progress) -> Keys:
    """Of ten million identifiers, two get the same number in one table of 300,000."""
    # DuckDB hashes eight bytes at a time, and a change in the last of them can be undone by the
    # next eight. So each is hashed a second time, shifted by half that.
    sql = f"SELECT if(k IS NULL, 0, hash(k, '....' || k)) FROM {keyed_sql(column)}"
    found: Keys = table.fetch(sql, progress)[0]
    return found


def may_repeat(found: Keys) -> bool:
    """Identifiers with different numbers certainly differ."""
    ordered = found[found != 0]
    ordered.sort()
    return bool(np.any(ordered[1:] == ordered[:-1]))


def repeats(table: OpenTable, column: int, progress: Progress) -> tuple[str, int] | None:
    """The lowest identifier that repeats, and how many do."""
    repeated = f"SELECT k FROM {keyed_sql(column)} WHERE k NOTNULL GROUP BY k HAVING count(*) > 1"
    value, count = table.fetch(f"SELECT min(k), count(*) FROM ({repeated})", progress)
    return (cells.tidy(value[0]), int(count[0])) if count[0] else None
