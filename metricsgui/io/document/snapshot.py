"""Unsaved work on disk: a document's members, loose in a folder, so that each is written once."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

import numpy as np

from metricsgui.io.atomic import atomic_file
from metricsgui.io.document import schema
from metricsgui.io.document.codecs import Shelf
from metricsgui.model import Scenario
from metricsgui.model.layout import Layout

_ORIGIN = "origin"  # the path of the document that the work came from
_FINGERPRINT = "fingerprint"  # of that document, as the work last knew it


class Snapshot:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._shelf = Shelf()
        self._arrays: set[str] = set()  # the names of those in the folder

    @property
    def index(self) -> Path:
        return self.folder / schema.INDEX

    def write(
        self, scenario: Scenario, layout: Layout, origin: Path | None, fingerprint: str = ""
    ) -> None:
        """Into a folder that exists. A kill leaves the last state or this one."""
        shelf = self._shelf.successor()
        index = schema.write_index(scenario, layout, shelf)
        for name in shelf.arrays:
            if name not in self._shelf.arrays or not (self.folder / name).exists():
                self._put(name, shelf.content(name))
        moved = origin != self.origin()
        if moved:  # so that the work never has, even for an instant, another document's name
            self._put(_ORIGIN, b"")
        self._put(schema.INDEX, index)
        stale, self._arrays = self._arrays.difference(shelf.arrays), set(shelf.arrays)
        self._shelf = shelf
        if fingerprint != self.fingerprint():  # after the index: old work must not pass for new
            self._put(_FINGERPRINT, fingerprint.encode())
        if moved and origin:
            self._put(_ORIGIN, os.fsencode(origin))
        for name in stale:
            with suppress(OSError):
                (self.folder / name).unlink()

    def free_memory(self) -> None:
        """Lets go of the arrays. The next write stores them all again, under names not yet used."""
        self._shelf = self._shelf.successor().successor()  # the first still knows their addresses

    def _put(self, name: str, content: bytes | memoryview) -> None:
        with atomic_file(self.folder / name, private=True) as file:
            file.write(content)

    def origin(self) -> Path | None:
        name = self._text(_ORIGIN)
        return Path(name) if name else None

    def fingerprint(self) -> str:
        return self._text(_FINGERPRINT)

    def _text(self, name: str) -> str:
        with suppress(OSError):
            return os.fsdecode((self.folder / name).read_bytes())
        return ""

    def read(self) -> tuple[Scenario, Layout]:
        with schema.reading(str(self.folder)):
            shelf = Shelf(lambda name: np.fromfile(self.folder / name, np.uint8))
            return schema.read_index(self.index.read_bytes(), shelf)

    def remove(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
        self._shelf, self._arrays = Shelf(), set()
