"""What the system can raise while a table is read, as a sentence."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from metricsgui.io.tables.opening.table import unreadable
from metricsgui.model import InputError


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
