"""The named copies of tables that version 0.1.0 left on the disk when it was killed."""

import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

_NAMED_COPY = re.compile(r"metricsgui-[a-z0-9_]{8}")
_OUR_PROCESS = re.compile(r"^ *(\d+) +([\d:-]+) (?:.*[ /])?metricsgui(?: |$)", re.MULTILINE)
_DAY = 86_400


def sweep() -> None:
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
