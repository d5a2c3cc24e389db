"""How much a table may hold. docs/files.md states the same figures."""

from metricsgui.model import InputError
from metricsgui.text import numbers

MAX_ROWS = 200_000_000
MAX_VALUES = 1_000_000_000  # rows times the columns in use
MAX_COLUMNS = 5_000
MAX_MATCHED_ROWS = 20_000_000  # in each of two tables that are matched by an identifier
MAX_LINE = 2_000_000  # characters
MAX_WORKBOOK_BYTES = 2 * 10**9  # once unzipped
MAX_ARRAY_BYTES = 8 * MAX_VALUES  # of an .npz, once unzipped
MAX_GUNZIPPED = 2 * 10**9  # bytes, of a gzipped file that has to be read whole
MAX_JSON_DOCUMENT = 500 * 10**6  # bytes, unless it holds records
MAX_SHEET_CELLS = 100_000_000  # up to its furthest cell
# Up to its furthest cell, a sheet may span this many, or this many times the cells that it holds.
MAX_HOLLOW_CELLS = 10_000_000
MAX_SPREAD = 20


def most_rows(columns_used: int) -> int:
    return min(MAX_ROWS, MAX_VALUES // columns_used)


def too_many_rows(most: int) -> InputError:
    return InputError(
        "The table has more than {most} rows. Group equal rows with GROUP BY and add a "
        "count column.",
        most=numbers.count(most),
    )


def too_many_to_match() -> InputError:
    return InputError(
        "Tables of more than {most} rows cannot be matched by an identifier. Put their columns "
        "in one file first.",
        most=numbers.count(MAX_MATCHED_ROWS),
    )


def check_columns(columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise InputError(
            "The table has more than {most} columns. Keep only the truth and the predictions.",
            most=numbers.count(MAX_COLUMNS),
        )
