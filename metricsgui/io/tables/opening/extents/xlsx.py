"""The zipped Excel formats: `xlsx` and `xlsm` hold XML, and `xlsb` binary records."""

import posixpath
import re
import struct
from collections.abc import Callable, Iterator
from string import digits
from typing import IO
from xml.etree import ElementTree
from xml.parsers import expat
from zipfile import ZipFile

from metricsgui.io.tables.opening.extents.extent import Extent, column_number

_BLOCK = 1 << 20
_WORKBOOK = re.compile(r"(.*/)?workbook\d*\.(xml|bin)")
_FILLED_CELL = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,7})"[^<>]*(?<!/)>(?!</c>)')
_HIDDEN = re.compile(rb' hidden="(?:1|true)"[^<>]*(?<!/)>(?:<c [^<>]*/>)*<c [^<>]*(?<!/)>')
_UNUSUAL_CELL = re.compile(rb'<c(?! r="[A-Z]{1,3}\d{1,7}")[\s>]')
_PREFIXED_CELL = re.compile(rb":c[\s>]")
_ANY_CELL = re.compile(rb"[<:]c[\s>]")
_ROW, _SHEET, _VALUES = 0, 156, (*range(2, 12), 62)  # kinds of record
_NO_HEIGHT = 0x10  # among a row's flags


def sheet_extent(archive: ZipFile, sheet: str, tell: Callable[[], None]) -> Extent:
    parts = {name.replace("\\", "/").lower(): name for name in archive.namelist()}
    name = parts[_sheet_part(archive, parts, sheet).lower()]
    with archive.open(name) as part:
        if name.lower().endswith(".bin"):
            return _binary_extent(part, tell)
        extent = _usual_extent(part, tell)
    with archive.open(name) as part:
        return extent or _parsed_extent(part, tell)


def _sheet_part(archive: ZipFile, parts: dict[str, str], sheet: str) -> str:
    book = min(filter(_WORKBOOK.fullmatch, parts), key=len)
    with archive.open(parts[book]) as part:
        ids = _binary_ids(part) if book.endswith(".bin") else _xml_ids(part)
        matching = [link for name, link in ids if name == sheet]
    folder, name = posixpath.split(book)
    links = archive.read(parts[posixpath.join(folder, "_rels", f"{name}.rels")])
    targets = {link.get("Id"): link.get("Target", "") for link in ElementTree.fromstring(links)}
    target = targets[matching[0]]
    if target.lower() in parts:  # some writers start at the top without saying so
        return target
    return posixpath.normpath(posixpath.join("/", folder, target)).lstrip("/")


def _xml_ids(part: IO[bytes]) -> Iterator[tuple[str, str]]:
    for sheet in ElementTree.parse(part).iterfind(".//{*}sheet"):
        for key, value in sheet.items():
            if key.endswith("}id"):
                yield sheet.get("name", ""), value


def _binary_ids(part: IO[bytes]) -> Iterator[tuple[str, str]]:
    for kind, body in _records(part):
        if kind == _SHEET:
            end = 12 + 2 * struct.unpack_from("<I", body, 8)[0]
            size = 2 * struct.unpack_from("<I", body, end)[0]
            yield body[end + 4 :][:size].decode("utf-16-le"), body[12:end].decode("utf-16-le")


def _usual_extent(part: IO[bytes], tell: Callable[[], None]) -> Extent | None:
    """Several times quicker than parsing. None unless each cell starts with its address."""
    extent, rest = Extent(), b""
    while block := part.read(_BLOCK):
        tell()
        text, end, rest = (rest + block).rpartition(b"</row>")
        if len(rest) > 8 * _BLOCK or _UNUSUAL_CELL.search(text) or _PREFIXED_CELL.search(text):
            return None
        if end and (filled := _FILLED_CELL.findall(text)):
            columns = {letters for letters, _ in filled}
            last_column = max(column_number(letters.decode()) for letters in columns)
            extent.add(max(map(int, {row for _, row in filled})), last_column, len(filled))
            extent.hidden += len(_HIDDEN.findall(text))
    return None if _ANY_CELL.search(rest) else extent


def _parsed_extent(part: IO[bytes], tell: Callable[[], None]) -> Extent:
    """A row or a cell without an address follows the one before."""
    extent = Extent()
    row = cell_row = column = 0
    hidden = False

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal row, cell_row, column, hidden
        tag = tag.rpartition(":")[2]
        if tag == "row":
            row, column = int(attributes.get("r", row + 1)), 0
            hidden = attributes.get("hidden") in ("1", "true")
        elif tag == "c":
            address = attributes.get("r", "")
            letters = address.rstrip(digits)
            column = column_number(letters[:8]) if letters else column + 1
            cell_row = int(address[len(letters) :] or row)
        elif tag in ("v", "is"):
            extent.add(cell_row, column)
            if hidden:
                extent.hidden, hidden = extent.hidden + 1, False

    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    while block := part.read(_BLOCK):
        tell()
        parser.Parse(block)
    parser.Parse(b"", True)
    return extent


def _binary_extent(part: IO[bytes], tell: Callable[[], None]) -> Extent:
    extent, row, hidden = Extent(), 0, False
    for kind, body in _records(part):
        if kind == _ROW:
            row = int.from_bytes(body[:4], "little")
            hidden = bool(int.from_bytes(body[11:12], "little") & _NO_HEIGHT)
            if not row % 1024:
                tell()
        elif kind in _VALUES:
            extent.add(row + 1, int.from_bytes(body[:4], "little") + 1)
            if hidden:
                extent.hidden, hidden = extent.hidden + 1, False
    return extent


def _records(part: IO[bytes]) -> Iterator[tuple[int, bytes]]:
    """Each starts with its kind and its size, written seven bits to a byte."""
    data, at = part.read(), 0

    def number(most_bytes: int) -> int:
        nonlocal at
        value = 0
        for shift in range(0, 7 * most_bytes, 7):
            byte = data[at]
            at += 1
            value |= (byte & 0x7F) << shift
            if byte < 0x80:
                break
        return value

    while at < len(data):
        kind, size = number(2), number(4)
        yield kind, data[at : at + size]
        at += size
