"""Keeps unsaved work on disk while a window lives, and finds what a crashed one left."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QLockFile
from PySide6.QtWidgets import QWidget

from metricsgui.io.atomic import cause
from metricsgui.io.document.snapshot import Snapshot
from metricsgui.model import InputError
from metricsgui.text.language import _
from metricsgui.view.files.origin import Origin
from metricsgui.view.state import preferences
from metricsgui.view.widgets.question import Role, ask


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
        locker.make_ready()
        return locker

    def make_ready(self) -> None:
        """Before each write: the folder may have been cleared, or the lock refused for space."""
        try:
            _root().mkdir(0o700, parents=True, exist_ok=True)
            if not self.snapshot.folder.exists():
                self.release()
            if not self._lock.isLocked():
                self.claim()  # first, so that nobody takes the folder for abandoned
            self.snapshot.folder.mkdir(0o700, exist_ok=True)
        except OSError as error:
            raise InputError(
                "Could not write {path}: {cause}.", path=str(_root()), cause=cause(error)
            ) from error

    def origin(self) -> Origin | None:
        path = self.snapshot.origin()
        return Origin(path, self.snapshot.fingerprint()) if path else None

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


def offer(window: QWidget) -> list[Locker]:
    """Asks about each abandoned copy, and gives those that the user wants back."""
    answers = {
        Role.AcceptRole: _("Recover it"),
        Role.DestructiveRole: _("Delete it"),
        Role.RejectRole: _("Ask me next time"),
    }
    wanted = []
    for locker in abandoned():
        answer = ask(window, _question(locker), answers)
        if answer is Role.DestructiveRole:
            locker.discard()
        elif answer is Role.AcceptRole:
            wanted.append(locker)
        else:
            locker.release()
            break
    return wanted


def _question(locker: Locker) -> str:
    when = datetime.fromtimestamp(locker.snapshot.index.stat().st_mtime)
    question = _(
        "metricsgui stopped with unsaved work, last changed on {day} at {time}. "
        "Do you want it back?",
        day=f"{when:%Y-%m-%d}",
        time=f"{when:%H:%M}",
    )
    origin = locker.origin()
    news = origin.news() if origin else ""
    return f"{question}\n\n{news}" if news else question
