"""The file that a piece of work came from, and whether it still holds what it held then."""

from __future__ import annotations

import hashlib
import os
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

from metricsgui.io.document import schema
from metricsgui.io.document.codecs import require
from metricsgui.model import InputError
from metricsgui.text.language import _


class Origin(NamedTuple):
    path: Path
    fingerprint: str  # empty if unknown, as in a recovery copy from version 0.1.0

    @staticmethod
    def at(path: Path) -> Origin:
        return Origin(path, _fingerprint(path))

    @property
    def gone(self) -> bool:
        return not os.access(self.path, os.F_OK)

    def news(self) -> str:
        """What has become of the file, in a sentence. Empty if it is as it was."""
        name = self.path.name
        if self.gone:
            return _("“{name}” has been moved or deleted, or cannot be reached.", name=name)
        if not self.fingerprint:
            return _("“{name}” may hold changes that this work lacks.", name=name)
        if self.fingerprint != _fingerprint(self.path):
            return _("“{name}” has changed on disk, perhaps from another window.", name=name)
        return ""


def _fingerprint(path: Path) -> str:
    """From the archive's own checksums, which are quick to read at any size.

    Dates would not do: a synced folder changes them alone, and a memory stick keeps them to 2 s.
    """
    try:
        with schema.reading(path.name):
            require(path.is_file())  # a pipe would never answer
            with ZipFile(path) as archive:
                members = [(m.filename, m.file_size, m.CRC) for m in archive.infolist()]
    except InputError:
        return "no document"
    return hashlib.sha256(repr(members).encode()).hexdigest()
