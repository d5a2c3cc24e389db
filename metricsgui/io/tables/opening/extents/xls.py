"""Excel 97's format: records in a stream, which a compound file scatters over its sectors."""

import struct
from collections.abc import Iterator

from metricsgui.io.tables.opening.extents.extent import Extent
from metricsgui.model import InputError

MAGIC = b"\xd0\xcf\x11\xe0"
_NO_SECTOR = 0xFFFFFFFA  # and above
_SMALL_STREAM, _PIECE = 4096, 64  # a stream under that size is kept in pieces of this one
# Kinds of record.
_END, _PASSWORD, _SHEET, _DIMENSIONS, _RUN, _UNKNOWN = 0x0A, 0x2F, 0x85, 0x200, 0xBD, 0
_ROW, _NO_HEIGHT = 0x208, 0x20  # and one of its flags
_VALUES = (0x06, 0xD6, 0xFD, 0x203, 0x204, 0x205, 0x27E)


def measure(content: bytes) -> tuple[bytes, list[Extent]]:
    """The workbook with its hollow sheets emptied, and each sheet's extent in order."""
    pieces = _workbook_pieces(content)
    stream = b"".join(content[at : at + _PIECE] for at in pieces)
    safe = bytearray(content)

    def change_kind(record: int, kind: int) -> None:
        for at, byte in enumerate(struct.pack("<H", kind), record):
            safe[pieces[at // _PIECE] + at % _PIECE] = byte

    extents = []
    for start in _sheet_starts(stream):
        extent, hidden = Extent(), set[int]()
        for at, kind, body in _records(stream, start):
            if kind in _VALUES or kind == _RUN:
                row, first = struct.unpack_from("<HH", body)
                cells = (len(body) - 6) // 6 if kind == _RUN else 1
                extent.add(row + 1, first + cells, cells)
                if row in hidden:
                    hidden.remove(row)
                    extent.hidden += 1
            elif kind == _ROW and body[12] & _NO_HEIGHT:
                hidden.add(struct.unpack_from("<H", body)[0])
            elif kind == _DIMENSIONS:  # calamine would reserve all that it claims
                change_kind(at, _UNKNOWN)
        if extent.is_hollow:
            change_kind(start, _END)
        extents.append(extent)
    return bytes(safe), extents


def _sheet_starts(stream: bytes) -> Iterator[int]:
    for _, kind, body in _records(stream, 0):
        if kind == _PASSWORD:
            raise _locked()
        if kind == _SHEET:
            yield struct.unpack_from("<I", body)[0]


def _locked() -> InputError:
    return InputError("The workbook has a password. Save a copy without one.")


def _records(stream: bytes, at: int) -> Iterator[tuple[int, int, bytes]]:
    while at < len(stream):
        kind, size = struct.unpack_from("<HH", stream, at)
        if kind == _END:
            return
        yield at, kind, stream[at + 4 : at + 4 + size]
        at += 4 + size


def _workbook_pieces(content: bytes) -> list[int]:
    """Where in the file each piece of the workbook's stream is."""
    size = {9: 512, 12: 4096}[content[30]]
    directory, _, _, small_table, _, more = struct.unpack_from("<6I", content, 48)

    def numbers(sectors: list[int]) -> list[int]:
        layout = f"<{size // 4}I"
        return [n for at in sectors for n in struct.unpack_from(layout, content, (at + 1) * size)]

    def pieces(first: int) -> list[int]:
        starts = ((sector + 1) * size for sector in _chain(table, first))
        return [at for start in starts for at in range(start, start + size, _PIECE)]

    table_sectors = list(struct.unpack_from("<109I", content, 76))
    while more < _NO_SECTOR:
        *further, more = numbers([more])
        table_sectors += further
        if len(table_sectors) > 109 + len(content) // size:
            raise ValueError("the sectors form a loop")
    table = numbers([sector for sector in table_sectors if sector < _NO_SECTOR])
    entries = [struct.unpack_from("<64s52xII", content, at) for at in pieces(directory)[::2]]
    streams = {
        name.decode("utf-16-le", "replace").partition("\0")[0].lower(): (first, length)
        for name, first, length in entries
    }
    if "encryptedpackage" in streams:
        raise _locked()
    first, length = streams.get("workbook") or streams["book"]
    if length >= _SMALL_STREAM:
        return pieces(first)
    small_pieces = pieces(entries[0][1])
    return [small_pieces[index] for index in _chain(numbers(_chain(table, small_table)), first)]


def _chain(table: list[int], sector: int) -> list[int]:
    chain: list[int] = []
    while sector < _NO_SECTOR:
        chain.append(sector)
        sector = table[sector]
        if len(chain) > len(table):
            raise ValueError("the sectors form a loop")
    return chain
