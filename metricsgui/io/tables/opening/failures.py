"""The refusals that several formats share."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from metricsgui.io.atomic import cause
from metricsgui.io.tables.spelling import cells
from metricsgui.model import InputError
from metricsgui.model.base.messages import Phrase


@contextmanager
def reading(title: str) -> Iterator[None]:
    """Turns what the system can raise while a table is read into a refusal."""
    try:
        yield
    except (OSError, UnicodeError, EOFError, zlib.error) as error:
        raise unreadable(title, error) from error
    except MemoryError as error:
        raise InputError(
            "There is not enough memory for “{name}”. Group equal rows with GROUP BY and add a "
            "count column.",
            name=title,
        ) from error


def unreadable(title: str, error: BaseException) -> InputError:
    why = cause(error) if isinstance(error, OSError) else str(error)
    if not isinstance(why, Phrase):  # a library's words
        why = cells.tidy(why.partition("\n")[0])[:200]
    return InputError("“{name}” cannot be read: {cause}", name=title, cause=why)


def empty(title: str) -> InputError:
    return InputError("“{name}” is empty.", name=title)


def no_rows(title: str) -> InputError:
    return InputError("“{name}” has no rows of data.", name=title)


def one_column(title: str) -> InputError:
    return InputError("“{name}” does not look like a table with at least two columns.", name=title)


def another_table(row: int) -> InputError:
    return InputError(
        "Row {row} is the header of another table, with other columns. Keep one table in each "
        "file.",
        row=row,
    )
