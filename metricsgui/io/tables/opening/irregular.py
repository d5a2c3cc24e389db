"""Records that are not one case each: a header that comes again, or rows inside stray quotes."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property, reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from metricsgui.io.tables.opening import failures
from metricsgui.io.tables.spelling import cells
from metricsgui.model import InputError
from metricsgui.model.base.messages import Notice

Numbered = tuple[int, list[str]]  # a record, after its row as a spreadsheet shows it
_Bytes = NDArray[np.uint8]

_COMPARED = 200  # rows
_FEW_LABELS = 5
_LOWER = 0x20  # the bit that makes an ASCII letter lower case
_LINE_END = re.compile("\r\n|\r|\n")


def stray_quote(row: int) -> InputError:
    return InputError("Row {row} has a quotation mark out of place.", row=row)


class _Needle(NamedTuple):
    """What the bytes of a header that comes again must hold."""

    name: bytes
    places: list[int]  # of its letters, from the rarest in the first rows
    letter: bytes  # one that those rows lack, if there is one
    ends_cell: bool


class Irregularities:
    """They are met by the same rules at the top of a table and far down it."""

    def __init__(self, header: list[str], top: list[list[str]], width: int, separator: str) -> None:
        self._keys = [_key(name) for name in header]
        self._top, self._width, self._separator = top[:_COMPARED], width, separator
        self._names = set(self._keys) - {""}
        others = [keys for row in self._top if not self._is_header(keys := set(map(_key, row)))]
        values = set[str]().union(*others)
        # A name that is also a value, or a number, could as well be in a row of data.
        self._telling = {key for key in self._names - values if not cells.is_number(key)}
        written = {name for name in header if _key(name) in self._telling}
        cased = {form for n in written for form in (n, n.lower(), n.upper(), n.capitalize())}
        self._signs = {form for name in cased for form in (name, f"{name} ", f"\ufeff{name}")}
        self._repeated = self._reordered = 0  # the first row of each kind

    def mended(self, records: Iterable[Numbered]) -> Iterator[Numbered]:
        """Without empty lines or further headers, and with the columns in the first one's order."""
        order: list[int] | None = None
        for number, record in records:
            if not record:
                continue
            if not self._signs.isdisjoint(record) and self._is_header(set(map(_key, record))):
                order = self._order(number, record)
                continue
            text = "".join(record)
            if ("\n" in text or "\r" in text) and self._separator and self._holds_rows(record):
                raise stray_quote(number)
            if order:
                padded = record + [""] * (len(order) - len(record))
                record = [padded[place] for place in order] + record[len(order) :]
            yield number, record

    def notes(self) -> list[Notice]:
        notes = []
        if self._repeated:
            row = {"row": str(self._repeated)}
            notes.append(Notice("The header comes again in row {row}. It is no case.", row))
        if self._reordered:
            notes.append(
                Notice(
                    "Row {row} is a header in another order, and the rows under it were read in "
                    "that order.",
                    {"row": str(self._reordered)},
                )
            )
        return notes

    def _is_header(self, keys: set[str]) -> bool:
        shared = len(self._names & keys)
        return shared > 1 and 2 * shared >= min(len(self._names), len(keys))

    def _order(self, number: int, record: list[str]) -> list[int] | None:
        """Where each column is under this header, unless it is in its usual place."""
        keys = [_key(text) for text in record]
        keys += [""] * (len(self._keys) - len(keys))
        if keys[: len(self._keys)] == self._keys and not any(keys[len(self._keys) :]):
            self._repeated = self._repeated or number
            return None
        alike = Counter(keys) == Counter(self._keys) and len(set(keys)) == len(keys) == self._width
        if not alike:
            raise failures.another_table(number)
        self._reordered = self._reordered or number
        return [keys.index(key) for key in self._keys]

    @cached_property
    def _needles(self) -> list[_Needle]:
        seen = "".join(map("".join, self._top)).lower().encode()
        uses = np.bincount(np.frombuffer(seen, np.uint8), minlength=256)
        needles = []
        for key in sorted(self._telling):
            # Accents may be in either encoding, and quotes escaped in either way.
            name = max(re.split("[^ !#-~]", key), key=len).encode()
            places = uses[list(name)].argsort().tolist()
            letter = bytes(name[place] for place in places[:1] if not uses[name[place]])
            needles.append(_Needle(name, places, letter, key.endswith(name.decode())))
        return needles

    def may_hold_header(self, block: bytes) -> bool:
        """Of whole lines. Looking for one byte is many times quicker than looking for a word."""
        letters = {needle.letter for needle in self._needles}
        present = {letter for letter in letters if letter in block or letter.upper() in block}
        if not present:
            return False
        written = np.frombuffer(block + b"\n\n", np.uint8)
        folded = written | np.uint8(_LOWER)
        needles = (needle for needle in self._needles if needle.letter in present)
        names = [each.name for each in needles if self._may_spell(written, folded, each)]
        if not names:
            return False
        lowered = block.lower()
        cell = re.compile(b"(?:%b)(?![a-z0-9])" % b"|".join(map(re.escape, names)))
        for found in cell.finditer(lowered):
            start = lowered.rfind(b"\n", 0, found.start()) + 1
            line = lowered[start : lowered.find(b"\n", found.end()) + 1 or None]
            if not line.isascii() or self._heads(line.decode()):
                return True
        return False

    def _heads(self, line: str) -> bool:
        try:
            (record,) = csv.reader([line], delimiter=self._separator, skipinitialspace=True)
        except csv.Error:  # only the careful reading can tell
            return True
        return self._is_header(set(map(_key, record)))

    def _may_spell(self, written: _Bytes, folded: _Bytes, needle: _Needle) -> bool:
        """Letter by letter: several times quicker than Python's search for a short word."""
        size, letters = len(needle.name), [letter | _LOWER for letter in needle.name]
        room = max(len(folded) - size - 1, 0)
        rarest = (folded[place:][:room] == letters[place] for place in needle.places[:2])
        starts = np.flatnonzero(reduce(np.logical_and, rarest)) if size else np.arange(room)
        for place in needle.places[2:]:
            starts = starts[folded.take(starts + place) == letters[place]]
        if not needle.ends_cell:
            return len(starts) > 0
        # Under "site", every row may have a "site 3". A header may have one space more.
        after = starts + size
        after += written.take(after) == ord(" ")
        following = written.take(after).tobytes()
        return any(end in following for end in f'{self._separator}\r\n"\\'.encode())

    def _holds_rows(self, record: list[str]) -> bool:
        """Without its quotes it would be several good rows, which a note of two lines is not."""
        mark = self._separator
        texts = (text if _LINE_END.search(text) else text.replace(mark, "") for text in record)
        lines = [line.split(mark) for line in _LINE_END.split(mark.join(texts))]
        rows = [line for line in lines if len(line) == self._width and self._fits(line)]
        return len(rows) > 1

    @cached_property
    def _usual(self) -> list[set[str] | None]:
        """For each column its few labels, no labels if it holds numbers, or None for free text."""
        rows = [r for r in self._top if len(r) == self._width and not _LINE_END.search("".join(r))]
        usual: list[set[str] | None] = []
        for column in zip(*rows, strict=True):
            values = {text for text in map(_key, column) if not cells.is_missing(text)}
            if values and all(map(cells.is_number, values)):
                usual.append(set())
            else:
                usual.append(values if 1 < len(values) <= min(_FEW_LABELS, len(rows) / 2) else None)
        return usual

    def _fits(self, line: list[str]) -> bool:
        """Its numbers are where the table has them. In a table without any, some label is."""
        pairs = list(zip(map(_key, line), self._usual, strict=False))
        if numeric := [text for text, labels in pairs if labels == set()]:
            filled = [text for text in numeric if not cells.is_missing(text)]
            return bool(filled) and all(map(cells.is_number, filled))
        known = [text in labels for text, labels in pairs if labels]
        return not known or any(known)


def _key(text: str) -> str:
    return cells.tidy(text).casefold().strip('"')
