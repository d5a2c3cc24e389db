"""Bytes to text."""

import codecs
import io
from typing import IO

_CONTROLS = bytes(set(range(32)) - set(b"\t\n\r\x1b"))
_AS_WINDOWS = "metricsgui-cp1252"


def encoding_of(sample: bytes) -> str | None:
    """One of those that Excel and Notepad write. None if the bytes are not text in any."""
    from charset_normalizer import from_bytes

    matches = from_bytes(sample, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=100)
    # In this order, since nearly any bytes are valid cp1252, and hardly any UTF-8 by accident.
    names = sorted((match.encoding for match in matches), key=lambda name: name != "utf_8")
    return next(("utf-8-sig" if name in ("utf_8", "ascii") else name for name in names), None)


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_AS_WINDOWS, _as_windows)


def is_utf_16(head: bytes) -> bool:
    return head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))


def is_text(head: bytes) -> bool:
    """A table may have a few odd bytes, where other data is full of them."""
    return is_utf_16(head) or len(head) - len(head.translate(None, _CONTROLS)) <= len(head) / 20


def text_stream(file: IO[bytes], head: bytes) -> IO[str]:
    """A table's rows may come from several programs, so what is not UTF-8 is Windows-1252."""
    if is_utf_16(head):
        return io.TextIOWrapper(file, "utf-16", "replace", newline="")
    return io.TextIOWrapper(file, "utf-8-sig", _AS_WINDOWS, newline="")


def decoded(data: bytes) -> str:
    return text_stream(io.BytesIO(data), data).read()
