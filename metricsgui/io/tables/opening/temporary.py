"""The private copy of a table, which the system deletes however the process ends."""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import TextIOWrapper
from pathlib import Path
from typing import IO

from metricsgui.io.atomic import cause, is_lack_of_room
from metricsgui.model import InputError

_NAMED_COPY = re.compile(r"metricsgui-[a-z0-9_]{8}")
_OUR_PROCESS = re.compile(r"^ *(\d+) +([\d:-]+) (?:.*[ /])?metricsgui(?: |$)", re.MULTILINE)
_DAY = 86_400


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


def sweep() -> None:
    """Deletes the named copies that version 0.1.0 left when it was killed."""
    with suppress(OSError):
        for folder in Path(tempfile.gettempdir()).glob("metricsgui-*"):
            with suppress(OSError):
                copy = folder / "rows.csv"
                if _holds_only_a_copy(folder) and not _may_be_in_use(copy):
                    copy.unlink()
                    folder.rmdir()


def _holds_only_a_copy(folder: Path) -> bool:
    if not _NAMED_COPY.fullmatch(folder.name) or folder.is_symlink():
        return False
    if sys.platform != "win32" and folder.stat().st_uid != os.getuid():
        return False
    return [entry.name for entry in folder.iterdir()] == ["rows.csv"]


def _may_be_in_use(copy: Path) -> bool:
    """Its maker holds no lock, but has been running for longer than the copy has been there."""
    age = time.time() - copy.stat().st_mtime
    running = _seconds_running()
    return age < _DAY if running is None else any(age < seconds + 1 for seconds in running)


def _seconds_running() -> list[int] | None:
    """Of the user's other metricsgui processes. None where the system does not tell."""
    if sys.platform == "win32":
        return None
    command = ["ps", "-ww", "-U", str(os.getuid()), "-o", "pid=", "-o", "etime=", "-o", "args="]
    try:
        listing = subprocess.run(command, capture_output=True, check=True, timeout=5).stdout
    except (OSError, subprocess.SubprocessError):
        return None
    return [
        _seconds(elapsed)
        for pid, elapsed in _OUR_PROCESS.findall(os.fsdecode(listing))
        if int(pid) not in (os.getpid(), os.getppid())
    ]


def _seconds(elapsed: str) -> int:
    """From `[[days-]hours:]minutes:seconds`."""
    parts = reversed(re.split("[-:]", elapsed))
    return sum(int(part) * unit for part, unit in zip(parts, (1, 60, 3600, _DAY), strict=False))
