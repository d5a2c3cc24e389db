"""Keeps unsaved work on disk while a window lives, and finds what a crashed one left."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile

from metricsgui.io.atomic import cause
from metricsgui.io.document.snapshot import Snapshot
from metricsgui.model import InputError
from metricsgui.view.state import preferences


def _root() -> Path:
    return preferences.data_folder() / "recovery"


class Locker:
    """A snapshot that only one window may touch. The lock dies with its process."""

    def __init__(self, folder: Path) -> None:
        self.snapshot = Snapshot(folder)
        self._lock = QLockFile(f"{folder}.lock")
        self._lock.setStaleLockTime(0)  # however long its owner has been running

    @staticmethod
    def new() -> Locker:
        locker = Locker(_root() / os.urandom(8).hex())
        try:
            _root().mkdir(0o700, parents=True, exist_ok=True)
            locker.claim()  # first, so that nobody takes the folder for abandoned
            locker.snapshot.folder.mkdir(0o700)
        except OSError as error:
            locker.release()
            raise InputError(
                "Could not write {path}: {cause}.", path=str(_root()), cause=cause(error)
            ) from error
        return locker

    def claim(self) -> bool:
        return self._lock.tryLock(0)

    def release(self) -> None:
        self._lock.unlock()

    def discard(self) -> None:
        self.snapshot.remove()
        self.release()


def abandoned() -> Iterator[Locker]:
    """The newest first, each claimed as it is yielded."""
    folders: list[Path] = []
    with suppress(OSError):
        folders = sorted(filter(Path.is_dir, _root().iterdir()), key=os.path.getmtime, reverse=True)
    for locker in map(Locker, folders):
        if not locker.claim():
            continue
        if locker.snapshot.index.exists():
            yield locker
        else:  # it died during its first write
            locker.discard()
