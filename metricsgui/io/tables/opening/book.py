"""Calamine, kept from the sheets that would fill the memory and from showing its failures."""

import os
import struct
import sys
import threading
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from itertools import islice
from pathlib import Path
from xml.etree.ElementTree import ParseError
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile, ZipFile

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from metricsgui.io.tables.opening import limits
from metricsgui.io.tables.opening.content import Content
from metricsgui.io.tables.opening.extents import ods, xls, xlsx
from metricsgui.io.tables.opening.extents.extent import Extent
from metricsgui.model import InputError
from metricsgui.model.evidence.dataset import Progress

Merged = list[tuple[tuple[int, int], tuple[int, int]]]

_DAMAGE = (
    *(BadZipFile, zlib.error, EOFError, OSError, NotImplementedError, RuntimeError),  # the archive
    *(ExpatError, ParseError, struct.error, LookupError, ValueError, OverflowError),  # its parts
    CalamineError,
)
_BATCH = 256  # rows
_QUIET = threading.Lock()


class Book:
    def __init__(self, file: Content, progress: Progress) -> None:
        self._title, self._tell = file.title, lambda: progress(0)
        self._archive: ZipFile | None = None  # of a workbook whose sheets are loaded when asked for
        self._extents: dict[str, Extent] = {}
        content = file.read()
        with self._refusing_damage():
            if content.startswith(xls.MAGIC):
                content, extents = xls.measure(content)
                self._book = _opened(content)
                self._extents = dict(zip(self._book.sheet_names, extents, strict=True))
            else:
                self._book = _opened(self._safe_archive(content))
        sheets = [s for s in self._book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        sheets.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
        self.sheet_names = [sheet.name for sheet in sheets]

    def _safe_archive(self, content: bytes) -> bytes:
        archive = ZipFile(BytesIO(content))
        if sum(part.file_size for part in archive.infolist()) > limits.MAX_WORKBOOK_BYTES:
            raise InputError("The workbook holds more than 2 GB. Save the sheet as CSV.")
        if ods.CONTENT not in archive.namelist():
            self._archive = archive
            return content
        sheets = ods.Sheets(archive, self._tell)
        self._extents = sheets.extents
        return sheets.without_the_hollow() or content

    def extent(self, name: str) -> Extent:
        if self._archive and name not in self._extents:
            with self._refusing_damage():
                self._extents[name] = xlsx.sheet_extent(self._archive, name, self._tell)
        return self._extents.get(name, Extent())

    def sheet(self, name: str) -> tuple[CalamineSheet, Merged]:
        self.extent(name).check(name)
        with self._refusing_damage(), _quietly():
            try:
                sheet = self._book.get_sheet_by_name(name, load_merged_cells=True)
            except MergedCellsNotSupported:
                return self._book.get_sheet_by_name(name, load_merged_cells=False), []
            return sheet, sheet.merged_cell_ranges

    def rows(self, sheet: CalamineSheet) -> Iterator[Sequence[object]]:
        rows = sheet.iter_rows() if sheet.height else iter(())
        while True:
            with self._refusing_damage(), _quietly():  # such as a duration of a billion days
                batch = list(islice(rows, _BATCH))
            if not batch:
                return
            yield from batch

    @contextmanager
    def _refusing_damage(self) -> Iterator[None]:
        try:
            yield
        except InputError:
            raise
        except BaseException as error:
            # A Rust panic's class cannot be imported, and is no Exception.
            if isinstance(error, _DAMAGE) or type(error).__name__ == "PanicException":
                raise InputError(
                    "“{name}” cannot be read: it is damaged, or is not a workbook.",
                    name=self._title,
                ) from error
            raise


def _opened(content: bytes) -> CalamineWorkbook:
    with _quietly():
        return CalamineWorkbook.from_filelike(BytesIO(content))


@contextmanager
def _quietly() -> Iterator[None]:
    """Rust prints a panic on standard error before Python can catch it."""
    if sys.__stderr__ is None:
        yield
        return
    with _QUIET, Path(os.devnull).open("wb") as nowhere:
        kept = os.dup(2)
        try:
            os.dup2(nowhere.fileno(), 2)
            yield
        finally:
            os.dup2(kept, 2)
            os.close(kept)
