"""Damages a file: blindly, or inside its archive, its JSON, its arrays or its words."""

import gzip
import io
import json
import random
import re
import zipfile

import numpy as np

from tests.fuzzing.samples import samples

_EDGES = 0, 1, -1, 2, 7, 255, 2**15, 2**24, 2**28, 2**31 - 1, -(2**31), 2**40, 2**63 - 1
_FLOATS = 0.0, -0.0, 0.5, 1.0, -1.0, 1e-320, 1e-9, 1 - 1e-16, 1e15, 1e149, 1e308
_VALUES = *_EDGES, *_FLOATS, None, True, False, "", "x" * 3000, "\ud800", "\0", "<b>{0}", [], {}
_WORDS = (
    *(str(each).encode() for each in (*_EDGES, *_FLOATS)),
    b"",
    b"nan",
    b"9" * 5000,
    b"XFD999999",
)


def damaged(suffix, number):
    """Always the same for those two."""
    draw = random.Random(f"{suffix} {number}")
    return _damaged(draw.choice(samples(suffix)), draw)


def _damaged(data, draw):
    if draw.random() < 0.85:
        if data.startswith(b"PK"):
            return _in_archive(data, draw)
        if data.startswith(b"\x1f\x8b"):
            return gzip.compress(_damaged(gzip.decompress(data), draw))
        if data.startswith((b"{", b"[")):
            return _in_json(data, draw)
        if b"\0" not in data[:4000] or (data.startswith(b"\x93NUMPY") and draw.random() < 0.5):
            return _in_words(data, draw)
    return _in_bytes(data, draw)


def _in_bytes(data, draw):
    data = bytearray(data)
    for _ in range(draw.choice((1, 1, 2, 4))):
        # A file describes itself at its start or its end.
        near = min(draw.randrange(len(data) + 1), draw.randrange(draw.choice((600, len(data) + 1))))
        at, kind = draw.choice((near, len(data) - near)), draw.random()
        if kind < 0.5:
            data[at : at + 1] = draw.randbytes(1)
        elif kind < 0.9:
            size = draw.choice((2, 4, 8))
            at -= at % size
            data[at : at + size] = draw.choice(_EDGES).to_bytes(8, "little", signed=True)[:size]
        else:
            data[at : at + draw.choice((0, 8, len(data)))] = draw.randbytes(draw.randrange(9))
    return bytes(data)


def _in_words(data, draw):
    for _ in range(draw.choice((1, 1, 2, 4))):
        pattern = draw.choice((rb"[\d.]+", rb"[\d.]+", rb"\w+", rb"[^\n<]+[\n<]"))
        if words := list(re.finditer(pattern, data)):
            word, other = draw.choices(words, k=2)
            new = draw.choice((draw.choice(_WORDS), other[0], word[0] + other[0]))
            data = data[: word.start()] + new + data[word.end() :]
    return data


def _in_archive(data, draw):
    """With checksums that still hold."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    name = draw.choices(list(members), [len(each) + 100 for each in members.values()])[0]
    if typed := re.fullmatch(r"\d+\.([iuf]\d)", name):  # a document's array
        members[name] = _in_array(np.frombuffer(members[name], typed[1]).copy(), draw).tobytes()
    else:
        members[name] = _damaged(members[name], draw)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


def _in_array(array, draw):
    values = (*_FLOATS, np.nan, np.inf) if array.dtype.kind == "f" else _EDGES
    at = draw.randrange(len(array) + 1)
    part = draw.choice((slice(at, at + 1), slice(at, None), slice(None)))
    array[part] = np.array(draw.choice(values)).astype(array.dtype)
    return draw.choices((array, array[:at], array[::-1]), (8, 1, 1))[0]


def _in_json(data, draw):
    by_lines = b"}\n{" in data
    top = [json.loads(each) for each in (data.splitlines() if by_lines else [data])]
    for _ in range(draw.choice((1, 1, 2, 4))):
        places = list(_places(top))
        holder, key = draw.choice(places)
        # A value of the same type, or from the same key elsewhere, gets past the first checks.
        alike = [each for each in _VALUES if type(each) is type(holder[key])] or _VALUES
        namesakes = [other[name] for other, name in places if name == key]
        new = draw.choice(draw.choice((_VALUES, alike, alike, namesakes, namesakes)))
        if draw.random() < 0.1 and holder is not top:
            del holder[key]
        else:
            holder[key] = json.loads(json.dumps(new))
    return "\n".join(map(json.dumps, top)).encode()


def _places(holder):
    for key in holder if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from _places(holder[key])
