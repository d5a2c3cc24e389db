"""Bytes to text."""

from charset_normalizer import from_bytes


def encoding_of(sample: bytes) -> str | None:
    """One of those that Excel and Notepad write. None if the bytes are not text in any."""
    matches = from_bytes(sample, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=100)
    # In this order, since nearly any bytes are valid cp1252, and hardly any UTF-8 by accident.
    names = sorted((match.encoding for match in matches), key=lambda name: name != "utf_8")
    return next(("utf-8-sig" if name in ("utf_8", "ascii") else name for name in names), None)
