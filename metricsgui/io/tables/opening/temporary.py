"""The private copy of a table, which the system deletes however the process ends."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import TextIOWrapper
from pathlib import Path
from typing import IO

from metricsgui.io.atomic import cause, is_lack_of_room
from metricsgui.model import InputError


@contextmanager
def new_copy() -> Iterator[TextIOWrapper]:
    """It stays open if the block ends well, and is gone once it is closed.

    It has no name, except on Windows, which deletes it with its last handle.
    """
    try:
        file = tempfile.TemporaryFile(  # noqa: SIM115
            "w+", encoding="utf-8", errors="replace", newline="", prefix="metricsgui-"
        )
    except OSError as error:
        raise _no_copy(error) from error
    try:
        yield file
        file.flush()
    except BaseException as error:
        with suppress(OSError):  # closing flushes, and fails again
            file.close()
        if isinstance(error, OSError) and is_lack_of_room(error):
            raise _no_copy(error) from error
        raise


def _no_copy(error: OSError) -> InputError:
    if tempfile.tempdir is None:  # Python tried to write in each candidate
        return InputError(
            "Reading this table needs a temporary folder, and each is full or read-only. Free "
            "some space, or set TMPDIR to another folder."
        )
    return InputError(
        "Could not write in the temporary folder {folder}: {cause}. Reading this table needs "
        "space there. Free some, or set TMPDIR to another folder.",
        folder=tempfile.gettempdir(),
        cause=cause(error),
    )


def path_to(file: IO[str]) -> Path:
    """By which this process can open it again."""
    return Path(file.name if sys.platform == "win32" else f"/dev/fd/{file.fileno()}")


def rewind(file: IO[str] | None) -> None:
    """Before each query, since on macOS DuckDB shares our position."""
    if file:
        os.lseek(file.fileno(), 0, os.SEEK_SET)
