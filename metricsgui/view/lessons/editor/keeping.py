"""Keeps a lesson safe: its file, the question before it is dropped, and a copy against a crash."""

import os
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from metricsgui.io.atomic import atomic_file, not_written, write_atomically
from metricsgui.io.lessons import SUFFIX, reader
from metricsgui.io.lessons.draft import Draft
from metricsgui.io.lessons.writer import write
from metricsgui.model import InputError
from metricsgui.model.base.messages import Phrase
from metricsgui.text.language import _, language
from metricsgui.view.export import saving
from metricsgui.view.files.recovery import ask_to_recover, lock_at, warn_of_no_copy
from metricsgui.view.lessons.editor import copies, copies_folder
from metricsgui.view.state import preferences
from metricsgui.view.state.store import Store
from metricsgui.view.widgets.question import Role, ask

_COPY_AFTER_MS = 1500


def _name(draft: Draft) -> str:
    return draft.heading.words_in("title", language()) or _("Lesson")


class Keeper(QObject):
    def __init__(self, window: QWidget, store: Store) -> None:
        super().__init__(window)
        self._window, self._store = window, store
        self.draft = self._saved = Draft()
        self._path: Path | None = None
        self._on_disk = ""  # what that file held when it was last read or written
        self._copy = copies_folder() / f"{os.urandom(8).hex()}{SUFFIX}"
        self._lock = lock_at(str(self._copy))
        self._warned = False
        self._soon = QTimer(self, singleShot=True, interval=_COPY_AFTER_MS)
        self._soon.timeout.connect(self.preserve)

    @property
    def modified(self) -> bool:
        return bool(self.draft.steps) and self.draft != self._saved

    def begin(self, draft: Draft, path: Path | None = None, on_disk: str = "") -> None:
        self.draft = self._saved = draft
        self._path, self._on_disk = path, on_disk
        self.preserve()

    def forget(self) -> None:
        self.begin(Draft())

    def follow(self, draft: Draft) -> None:
        self.draft = draft
        if not self._soon.isActive():
            self._soon.start()

    def save(self, elsewhere: bool = False) -> bool:
        text = write(self.draft)
        try:
            if len(text.encode()) > reader.MAX_BYTES:
                raise InputError(
                    "A lesson file can be at most {most} kB.", most=reader.MAX_BYTES // 1000
                )
            path = None if elsewhere else self._unchanged_path()
            kinds, folder = {SUFFIX: Phrase("Lesson")}, self._path and self._path.parent
            path = path or saving.ask_path(self._window, _name(self.draft), kinds, folder)
            if path is None:
                return False
            write_atomically(path, text.encode())
        except InputError as error:
            self._store.refuse(error)
            return False
        self.begin(self.draft, path, text)
        preferences.add_recent_file(path)
        saving.tell_saved(self._store, path)
        return True

    def _unchanged_path(self) -> Path | None:
        """A file that has changed meanwhile is asked about, like any other that would be lost."""
        with suppress(InputError):
            if self._path and reader.text_of(self._path) == self._on_disk:
                return self._path
        return None

    def may_discard(self) -> bool:
        if not self.modified:
            return True
        answers = {
            Role.AcceptRole: _("Save"),
            Role.DestructiveRole: _("Don't save"),
            Role.RejectRole: _("Cancel"),
        }
        question = _("Save the lesson “{name}” first?", name=_name(self.draft))
        answer = ask(self._window, question, answers)
        return self.save() if answer is Role.AcceptRole else answer is Role.DestructiveRole

    def preserve(self) -> None:
        """When it returns, the copy is up to date, or gone if nothing is unsaved."""
        self._soon.stop()
        try:
            self._write_copy() if self.modified else self._remove_copy()
        except InputError as error:
            if not self._warned:
                self._warned = True
                warn_of_no_copy(self._store, error)

    def _write_copy(self) -> None:
        try:
            self._copy.parent.mkdir(0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise not_written(self._copy, error) from error
        if not self._lock.isLocked():
            self._lock.tryLock(0)
        with atomic_file(self._copy, private=True) as file:
            file.write(write(self.draft).encode())

    def _remove_copy(self) -> None:
        with suppress(OSError):
            self._copy.unlink()
        self._lock.unlock()

    def recover(self) -> bool:
        """Offers what crashed editors left, until one is taken. The rest are kept."""
        for copy in copies():
            lock = lock_at(str(copy))
            if not lock.tryLock(0):
                continue
            try:
                draft = Draft.of(reader.parse(copy.read_text("utf-8")))
                question = _(
                    "metricsgui stopped before the lesson “{name}” was saved. Do you want it back?",
                    name=_name(draft),
                )
                answer = ask_to_recover(self._window, question)
                if answer is Role.DestructiveRole:
                    copy.unlink()
            except (OSError, UnicodeError, InputError):
                self._store.warn(_("{path} cannot be recovered.", path=str(copy)))
                answer = None
            if answer is Role.AcceptRole:
                self.forget()
                self.draft, self._copy, self._lock = draft, copy, lock
                return True
            lock.unlock()
        return False
