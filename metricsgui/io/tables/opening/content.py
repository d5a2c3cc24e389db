"""A table's bytes: in a file, or in memory when they came through a pipe."""

import gzip
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import IO, cast

from metricsgui.io.tables.opening import limits
from metricsgui.model import InputError
from metricsgui.model.base.messages import Phrase, well_formed

STANDARD_INPUT = Path("-")
HEAD = 1 << 18
_GZIP = b"\x1f\x8b"


@dataclass(frozen=True)
class Content:
    title: str
    place: Path | bytes

    @property
    def size(self) -> int:
        return self.place.stat().st_size if isinstance(self.place, Path) else len(self.place)

    def stored(self) -> IO[bytes]:
        return self.place.open("rb") if isinstance(self.place, Path) else io.BytesIO(self.place)

    @cached_property
    def gzipped(self) -> bool:
        with self.stored() as file:
            return file.read(len(_GZIP)) == _GZIP

    def unzipping(self, stored: IO[bytes]) -> IO[bytes]:
        return cast(IO[bytes], gzip.GzipFile(fileobj=stored)) if self.gzipped else stored

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        with self.stored() as stored:
            yield self.unzipping(stored)

    @cached_property
    def head(self) -> bytes:
        with self.open() as file:
            return file.read(HEAD)

    def read(self) -> bytes:
        with self.open() as file:
            if self.gzipped and file.seek(limits.MAX_GUNZIPPED + 1) > limits.MAX_GUNZIPPED:
                raise InputError(
                    "“{name}” unzips to more than {most} GB. Unpack it first.",
                    name=self.title,
                    most=limits.MAX_GUNZIPPED // 10**9,
                )
            file.seek(0)  # measuring kept nothing in memory
            return file.read()


def content_at(path: Path) -> Content:
    if path == STANDARD_INPUT:
        return Content(Phrase("Standard input"), _standard_input())
    if path.is_file():
        return Content(well_formed(path.name), path.absolute())
    if path.is_fifo():
        return Content(Phrase("Piped table"), _piped(path))  # no file: it cannot be had again
    raise InputError("There is no file “{name}”.", name=str(path))


@cache
def _standard_input() -> bytes:
    """Kept, like any pipe's bytes, since it can be read only once and a table is opened often."""
    if sys.stdin is None or sys.stdin.isatty():
        raise InputError("Nothing comes in on standard input. Pipe a table in, or name its file.")
    return sys.stdin.buffer.read()


@cache
def _piped(path: Path) -> bytes:
    return path.read_bytes()
