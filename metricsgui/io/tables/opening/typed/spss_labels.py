"""pyreadstat ends the process on a labelled value of text that is not in the file's encoding."""

import codecs
import struct
from contextlib import suppress

_FIRST_RECORD, _LAYOUT = 176, 64
_VARIABLE, _LABELS, _ENCODING = 2, 3, (7, 20, 1)  # how their records start


def check(data: bytes) -> None:
    """Raises UnicodeError for an SPSS file with such a value, as pyreadstat does for other text."""
    order = "<" if data[_LAYOUT : _LAYOUT + 1].strip(b"\0") else ">"

    def number(at: int, kind: str = "I") -> int:
        return int(struct.unpack_from(order + kind, data, at)[0])

    at, is_text, texts = _FIRST_RECORD, [], []
    while number(at) == _VARIABLE:
        is_text.append(number(at + 4) != 0)
        named, missing, at = number(at + 8), abs(number(at + 12, "i")), at + 32
        at += (4 + (number(at) + 3) // 4 * 4 if named else 0) + 8 * missing
    while number(at) == _LABELS:
        count, at, values = number(at + 4), at + 8, []
        for _ in range(count):
            values.append(data[at : at + 8])
            at += 16 + number(at + 8, "B") // 8 * 8
        count, at = number(at + 4), at + 8  # the variables that have those labels, from 1
        places = [number(at + 4 * each) for each in range(count)]
        texts += values if any(any(is_text[place - 1 : place]) for place in places) else []
        at += 4 * count
    at = data.find(struct.pack(f"{order}3I", *_ENCODING), at)
    encoding = data[at + 16 : at + 16 + number(at + 12)].decode() if at > 0 else "cp1252"
    with suppress(LookupError):
        for text in texts:  # a last character may be cut short
            codecs.getincrementaldecoder(encoding)().decode(text.rstrip(b" "))
