"""Kinds of value, each with its way into JSON and its checked way back."""

from __future__ import annotations

import json
import math
import zlib
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from enum import Enum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from metricsgui.model.base.confusion import MAX_COUNT
from metricsgui.model.base.messages import Phrase
from metricsgui.model.evidence.dataset import Dataset

_MAX_TEXT = 2000  # characters; more than any label can show


class Shelf:
    """The arrays of one document, by name. One that several tests share is kept once."""

    def __init__(self, fetch: Callable[[str], NDArray[np.uint8]] | None = None) -> None:
        self.arrays: dict[str, NDArray[Any]] = {}
        self.datasets: list[Dataset] = []  # those that the evidence refers to by number
        self.decoded: dict[tuple[Codec, str], Any] = {}  # by stored form, to share equal ones
        self._fetch = fetch
        self._names: dict[object, str] = {}
        self._issued = 0

    def successor(self) -> Shelf:
        """For the next save of the same work: an array that is still in use keeps its name."""
        shelf = Shelf()
        # The names go by address, so this shelf must outlive the filling of the new one.
        shelf._names = {place: name for place, name in self._names.items() if name in self.arrays}
        shelf._issued = self._issued
        return shelf

    def put(self, array: NDArray[Any], kind: str) -> str:
        place = array.ctypes.data, array.shape, array.strides, array.dtype, kind
        if place not in self._names:
            self._names[place] = f"{self._issued}.{kind}"
            self._issued += 1
        self.arrays[self._names[place]] = array
        return self._names[place]

    def get(self, name: str, kinds: Collection[str]) -> NDArray[Any]:
        number, _, kind = name.partition(".")
        require(number.isascii() and number.isdigit() and kind in kinds)
        if name not in self.arrays:
            assert self._fetch
            self.arrays[name] = self._fetch(name).view(f"<{kind}")
        return self.arrays[name]

    def content(self, name: str) -> memoryview:
        """The bytes to store: little-endian, of the kind that ends the name."""
        array = self.arrays[name]
        array = array.view(np.uint8) if array.dtype == bool else array
        return np.ascontiguousarray(array, f"<{name.partition('.')[2]}").reshape(-1).data.cast("B")


class Codec(NamedTuple):
    write: Callable[[Any, Shelf], Any]
    read: Callable[[Any, Shelf], Any]
    fields: tuple[str, ...] = ()  # of a record


def require(condition: object) -> None:
    if not condition:
        raise ValueError


def typed(stored: Any, *kinds: type) -> Any:
    require(type(stored) in kinds)
    return stored


def plain(write: Callable[[Any], Any], read: Callable[[Any], Any]) -> Codec:
    return Codec(lambda value, _: write(value), lambda stored, _: read(stored))


def whole(low: int, high: int) -> Codec:
    def read(stored: Any) -> Any:
        require(low <= typed(stored, int) <= high)
        return stored

    return plain(int, read)


def one_of(choices: Collection[object]) -> Codec:
    def read(stored: Any) -> Any:
        require(typed(stored, str, int, float) in choices)
        return next(each for each in choices if each == stored)  # 1 for a stored 1.0

    return plain(lambda value: value, read)


def member(kind: type[Enum]) -> Codec:
    return plain(lambda member: member.value, kind)


def _write_number(value: float) -> Any:
    return float(value) if math.isfinite(value) else {"number": str(float(value))}


def _read_number(stored: Any) -> float:
    return float(stored["number"] if isinstance(stored, dict) else typed(stored, int, float))


def _write_text(text: str) -> Any:
    return {"phrase": str(text)} if isinstance(text, Phrase) else _cut(str(text))


def _cut(text: str) -> str:
    """Names that differ only past the limit must stay apart, or the document would not open."""
    if len(text) <= _MAX_TEXT:
        return text
    mark = f"…{zlib.crc32(ascii(text).encode()):08x}"
    return text[: _MAX_TEXT - len(mark)] + mark


def _read_text(stored: Any) -> str:
    ours = isinstance(stored, dict)
    text: str = typed(stored["phrase"] if ours else stored, str)
    text = text[:_MAX_TEXT].encode(errors="replace").decode()  # JSON allows lone surrogates
    return Phrase(text) if ours and text else text  # gettext answers "" with its own header


COUNT = whole(0, MAX_COUNT)
FLAG = plain(bool, lambda stored: typed(stored, bool))
NUMBER = plain(_write_number, _read_number)
TEXT = plain(_write_text, _read_text)


def array(*kinds: str) -> Codec:
    """It is written as the first of those NumPy types that is wide enough."""

    def write(value: NDArray[Any], shelf: Shelf) -> str:
        return shelf.put(value, next((k for k in kinds if int(k[1]) >= value.itemsize), kinds[-1]))

    return Codec(write, lambda stored, shelf: shelf.get(typed(stored, str), kinds))


def shared(codec: Codec) -> Codec:
    """Read once, however often it is stored."""

    def read(stored: Any, shelf: Shelf) -> Any:
        form = codec, json.dumps(stored)
        if form not in shelf.decoded:
            shelf.decoded[form] = codec.read(stored, shelf)
        return shelf.decoded[form]

    return codec._replace(read=read)


def tagged(kinds: Mapping[str, tuple[type, Codec]]) -> Codec:
    """One of several records, told apart by their `kind`."""
    names = {kind: name for name, (kind, _codec) in kinds.items()}

    def write(value: Any, shelf: Shelf) -> dict[str, Any]:
        name = names[type(value)]
        return {"kind": name, **kinds[name][1].write(value, shelf)}

    return Codec(write, lambda stored, shelf: kinds[stored["kind"]][1].read(stored, shelf))


def optional(codec: Codec) -> Codec:
    return Codec(
        lambda value, shelf: None if value is None else codec.write(value, shelf),
        lambda stored, shelf: None if stored is None else codec.read(stored, shelf),
    )


def several(codec: Codec, most: int, least: int = 0) -> Codec:
    def read(stored: Any, shelf: Shelf) -> tuple[Any, ...]:
        require(least <= len(typed(stored, list)) <= most)
        return tuple(codec.read(each, shelf) for each in stored)

    return Codec(lambda values, shelf: [codec.write(each, shelf) for each in values], read)


def mapping(key: Callable[[str], Any], codec: Codec, most: int) -> Codec:
    def read(stored: Any, shelf: Shelf) -> dict[Any, Any]:
        require(len(typed(stored, dict)) <= most)
        return {key(name): codec.read(each, shelf) for name, each in stored.items()}

    return Codec(
        lambda values, shelf: {str(name): codec.write(x, shelf) for name, x in values.items()}, read
    )


def record(build: Callable[..., Any], forgiving: bool = False, /, **fields: Codec) -> Codec:
    """A missing field takes its default. So does an invalid one, if `forgiving`."""

    def write(value: Any, shelf: Shelf) -> dict[str, Any]:
        return {name: codec.write(getattr(value, name), shelf) for name, codec in fields.items()}

    def read(stored: Any, shelf: Shelf) -> Any:
        found = {}
        for name, codec in fields.items():
            if name in typed(stored, dict):
                with suppress(*(ValueError,) if forgiving else ()):
                    found[name] = codec.read(stored[name], shelf)
        return build(**found)

    return Codec(write, read, tuple(fields))
