"""Keeps unsaved work on disk while a window lives, and finds what a crashed one left."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QLockFile
from PySide6.QtWidgets import QWidget

from metricsgui.io.atomic import not_written
from metricsgui.io.document.snapshot import Snapshot
from metricsgui.model import InputError
from metricsgui.text.language import _, explain
from metricsgui.view.files.origin import Origin
from metricsgui.view.state import preferences
from metricsgui.view.state.store import Store
from metricsgui.view.widgets.question import Role, ask


def _root() -> Path:
    return preferences.data_folder() / "recovery"


def lock_at(name: str) -> QLockFile:
    """Not yet taken."""
    lock = QLockFile(f"{name}.lock")
    lock.setStaleLockTime(0)  # however long its owner has been running
    return lock


def _lock_of(folder: Path) -> QLockFile:
    """Folders of one window differ only in their suffix."""
    return lock_at(str(folder.with_suffix("")))


class Locker:
    """A snapshot that only one window may touch.

    A window's lockers share one lock, since each lock is an open file. It dies with the last of
    them, or with the process.
    """

    def __init__(self, folder: Path, beside: Locker | None = None) -> None:
        self.snapshot = Snapshot(folder)
        self._lock: QLockFile = beside._lock if beside else _lock_of(folder)

    @staticmethod
    def new(beside: Locker | None = None) -> Locker:
        window = beside.snapshot.folder.stem if beside else os.urandom(8).hex()
        locker = Locker(_root() / f"{window}.{os.urandom(8).hex()}", beside)
        locker.make_ready()
        return locker

    def make_ready(self) -> None:
        """Before each write: the folder may have been cleared, or the lock refused for space."""
        try:
            _root().mkdir(0o700, parents=True, exist_ok=True)
            if not Path(self._lock.fileName()).exists():
                self._lock.unlock()
            self.claim()  # first, so that nobody takes the folder for abandoned
            self.snapshot.folder.mkdir(0o700, exist_ok=True)
        except OSError as error:
            raise not_written(_root(), error) from error

    def origin(self) -> Origin | None:
        path = self.snapshot.origin()
        return Origin(path, self.snapshot.fingerprint()) if path else None

    def claim(self) -> bool:
        return self._lock.isLocked() or self._lock.tryLock(0)

    def release(self) -> None:
        self._lock = _lock_of(self.snapshot.folder)

    def discard(self) -> None:
        self.snapshot.remove()
        self.release()


def abandoned() -> Iterator[Locker]:
    """The newest first, each claimed as it is yielded."""
    folders: list[Path] = []
    with suppress(OSError):
        folders = sorted(filter(Path.is_dir, _root().iterdir()), key=os.path.getmtime, reverse=True)
    windows: dict[str, Locker] = {}
    for folder in folders:
        locker = Locker(folder, windows.setdefault(folder.stem, Locker(folder)))
        if not locker.claim():
            continue
        if locker.snapshot.index.exists():
            yield locker
        else:  # it died during its first write
            locker.discard()


def warn_of_no_copy(store: Store, error: InputError) -> None:
    risk = _("A crash would lose your unsaved work, so save it soon.")
    store.warn(f"{explain(error)} {risk}")


def ask_to_recover(window: QWidget, question: str) -> Role | None:
    answers = {
        Role.AcceptRole: _("Recover it"),
        Role.DestructiveRole: _("Delete it"),
        Role.RejectRole: _("Ask me next time"),
    }
    return ask(window, question, answers)


def offer(window: QWidget) -> list[Locker]:
    """Asks about each abandoned copy, and gives those that the user wants back."""
    wanted = []
    for locker in abandoned():
        answer = ask_to_recover(window, _question(locker))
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
