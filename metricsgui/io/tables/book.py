"""Calamine, kept from the sheets that would fill the memory and from showing its failures."""

import struct
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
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

from metricsgui.io.tables import limits
from metricsgui.io.tables.database import Progress
from metricsgui.io.tables.extents import ods, xls, xlsx
from metricsgui.io.tables.extents.extent import Extent
from metricsgui.model import InputError

Merged = list[tuple[tuple[int, int], tuple[int, int]]]

_DAMAGE = (
    *(BadZipFile, zlib.error, EOFError, OSError, NotImplementedError, RuntimeError),  # the archive
    *(ExpatError, ParseError, struct.error, LookupError, ValueError, OverflowError),  # its parts
    CalamineError,
)


class Book:
    def __init__(self, path: Path, progress: Progress) -> None:
        self._title, self._tell = path.name, lambda: progress(0)
        self._archive: ZipFile | None = None  # of a workbook whose sheets are loaded when asked for
        self._extents: dict[str, Extent] = {}
        content = path.read_bytes()
        with self._refusing_damage():
            if content.startswith(xls.MAGIC):
                content, extents = xls.measure(content)
                self._book = CalamineWorkbook.from_filelike(BytesIO(content))
                self._extents = dict(zip(self._book.sheet_names, extents, strict=True))
            else:
                self._book = CalamineWorkbook.from_filelike(BytesIO(self._safe_archive(content)))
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
        with self._refusing_damage():
            try:
                sheet = self._book.get_sheet_by_name(name, load_merged_cells=True)
            except MergedCellsNotSupported:
                return self._book.get_sheet_by_name(name, load_merged_cells=False), []
            return sheet, sheet.merged_cell_ranges

    def rows(self, sheet: CalamineSheet) -> Iterator[Sequence[object]]:
        with self._refusing_damage():  # such as a duration of a billion days
            yield from sheet.iter_rows() if sheet.height else ()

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
