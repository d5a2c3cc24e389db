"""From the ways labels are spelt to the classes they mean."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from metricsgui.io.tables.spelling import cells, vocabulary
from metricsgui.model import InputError
from metricsgui.model.base.messages import Notice
from metricsgui.model.evidence.multiclass import MAX_CLASSES
from metricsgui.text import numbers
from metricsgui.text.blanks import Names
from metricsgui.text.lists import listed

_SHORT = 2  # letters, up to which case may be the whole difference: C and c, Aa and aa
_WHOLE = re.compile(r"\+?(-?\d{1,15}|(?=[.,]0))[.,]?(?:(?<=[.,])0*)?(?:e\+?0+)?", re.I | re.ASCII)
_PREFIX = re.compile(
    r"(?:label|class|clase|etiqueta|category|categoria)[_ :-]*(?=\d)"  # LABEL_1, class 2
    r"|(?:label|class|clase|etiqueta|__label)[_:]+(?=.)"  # fastText's __label__spam
    r"|\d+:(?=\D)",  # Weka's 1:yes
    re.IGNORECASE,
)
_LABORATORY = (
    "detected/not detected, detected/undetected, detectado/no detectado, detectada/no detectada, "
    "reactive/non-reactive, reactive/nonreactive, reactive/non reactive, reactivo/no reactivo, "
    "reactiva/no reactiva"
)
_PAIRS = (*vocabulary.PAIRS, *(tuple(pair.split("/")) for pair in _LABORATORY.split(", ")))
_SYNONYMS = [
    set(words.split())
    for words in (
        "1 0 true false verdadero falso",
        "true false t f",
        "yes si no y s n",
        "positive positivo positiva pos + negative negativo negativa neg -",
    )
]


class Classes(NamedTuple):
    names: tuple[str, ...]
    codes: dict[str, int]  # the class of each tidy label
    notes: list[Notice]
    could_merge: bool  # some labels differ only in spelling
    merged: bool


def plain(label: str) -> str:
    """Without stray spelling, but with its case: `1.0` is `1`, and `sick.` is `sick`."""
    text = unicodedata.normalize("NFKC", label).replace("−", "-")
    if whole := _WHOLE.fullmatch(text):
        digits = whole[1] or "0"  # SPSS writes .00
        return digits.replace("-0", "0") if int(digits) == 0 else digits
    return text.removesuffix(".") if len(text) > _SHORT else text


def loose(label: str) -> str:
    text = _unpadded(plain(label).casefold())
    return "si" if text == "sí" else text


def unprefixed(label: str) -> str:
    """Without what a tool puts before a class: `LABEL_1` is `1`, and `2:no` is `no`."""
    prefix = _PREFIX.match(label)
    return label[prefix.end() :] if prefix else label


def bare(label: str) -> str:
    """The same for labels that are alike but for their spelling or a prefix."""
    return loose(unprefixed(label))


def _unpadded(text: str) -> str:
    return text.lstrip("0") or "0" if text.isdecimal() else text


def polarity(labels: Iterable[str]) -> dict[str, bool] | None:
    """Whether each label is the positive one, if all are from one usual pair such as yes/no."""
    keys = {label: bare(label) for label in labels}
    found = set(keys.values())
    for pair in _PAIRS:
        if found and found.issubset(pair):
            return {label: key == pair[0] for label, key in keys.items()}
    if not _spell_two_answers(found):
        return None
    positives = {pair[0] for pair in _PAIRS}
    return {label: key in positives for label, key in keys.items()}


def _spell_two_answers(keys: set[str]) -> bool:
    """As 1, 0, True and False do. But −1, 0 and 1 are three classes, and N, S, V and F four."""
    if not keys or {"0", "-1"} <= keys or all(len(key) == 1 and key.isalpha() for key in keys):
        return False
    whole = {key for pair in _PAIRS if keys.issuperset(pair) for key in pair}
    return whole == keys or any(keys <= synonyms for synonyms in _SYNONYMS)


def missing_among(labels: Collection[str]) -> set[str]:
    """A dash or "none" is a class, unless the other labels are a whole usual pair without it."""
    missing = {label for label in labels if cells.is_missing(label) or _is_wekas_unknown(label)}
    doubtful = {label for label in labels if label.lower() in vocabulary.MAYBE_MISSING}
    sides = polarity(set(labels) - missing - doubtful) or {}
    return missing | doubtful if len(set(sides.values())) == 2 else missing


def _is_wekas_unknown(label: str) -> bool:
    return label != "?" and unprefixed(label) == "?"


def too_many(column: str) -> InputError:
    return InputError(
        "“{column}” has more than {most} different values, so it does not hold classes. Is it "
        "an identifier, or a score?",
        column=column,
        most=numbers.count(MAX_CLASSES),
    )


def no_such_column(name: str, names: list[str]) -> InputError:
    return InputError(
        "There is no column “{column}”. The columns are {columns}.",
        column=name,
        columns=listed(names, 30),
    )


def classify(columns: Sequence[Counter[str]], merge: bool | None) -> Classes:
    """`columns` count each tidy label, the truth's first. With `merge` None, the labels decide."""
    labels = {label for column in columns for label in column}
    sides = _by_polarity(columns)
    keys = sides or _by_spelling(columns)
    could_merge = len(set(keys.values())) < len(labels)
    notes = []
    if merge is False:
        keys = {label: label for label in labels}
    elif merge is None and (apart := _told_apart(columns)):
        keys |= {label: plain(label) for label in labels if _is_code(plain(label))}
        notes.append(Notice("Kept as separate classes: {labels}.", {"labels": Names.of(apart, 6)}))

    spellings: dict[str, list[str]] = {}
    for column in columns:
        # The commonest spelling in the truth names the class.
        for label in sorted(
            column, key=lambda label: (-column[label], label != plain(label), label)
        ):
            if label not in spellings.setdefault(keys[label], []):
                spellings[keys[label]].append(label)
    named = {_name(group[0], merge): group for group in spellings.values()}
    names = tuple(sorted(named, key=_natural_order))
    merges = [name for name in names if len(named[name]) > 1]
    # That one column says yes and no, and another 1 and 0, goes without saying.
    evident = sides and all(len(set(map(keys.get, column))) == len(column) for column in columns)
    notes += [
        Notice(
            "Read as one class, “{name}”: {labels}.",
            {"name": name, "labels": Names.of(named[name])},
            treatment=True,
        )
        for name in merges[:5]
        if not evident
    ]
    if len(merges) > 5:
        notes.append(
            Notice("Also spelt in several ways: {labels}.", {"labels": Names.of(merges[5:])})
        )
    index = {label: position for position, name in enumerate(names) for label in named[name]}
    return Classes(names, index, notes, could_merge, bool(merges))


def _name(label: str, merge: bool | None) -> str:
    return plain(label) if merge is not False and cells.is_number(label) else label


def _by_polarity(columns: Sequence[Counter[str]]) -> dict[str, str] | None:
    """True and 1 are one class when each column holds a usual pair."""
    keys: dict[str, str] = {}
    for column in columns:
        if (sides := polarity(column)) is None:
            return None
        keys |= {label: str(side) for label, side in sides.items()}
    return keys


def _by_spelling(columns: Sequence[Counter[str]]) -> dict[str, str]:
    """A prefix counts only where nothing else tells two classes apart: Weka cuts long names."""
    prefixed = ([label for label in column if unprefixed(label) != label] for column in columns)
    needed = any(len(set(map(bare, some))) < len(set(map(loose, some))) for some in prefixed)
    key = loose if needed else bare
    return {label: key(label) for column in columns for label in column}


def _is_code(label: str) -> bool:
    return len(label) <= _SHORT or label.isdecimal()


def _told_apart(columns: Sequence[Counter[str]]) -> list[str]:
    """Codes that one column holds in more than one case, or with and without leading zeros."""
    for column in columns:
        codes = {code: _unpadded(code.casefold()) for code in map(plain, column) if _is_code(code)}
        spellings = Counter(codes.values())
        twins = [code for code, key in codes.items() if spellings[key] > 1]
        if twins and (twins[0].isdecimal() or not polarity(column)):
            return sorted(twins, key=_natural_order)
    return []


def _natural_order(name: str) -> tuple[float, list[str], str]:
    """Numbers by their value, then words, with "class 2" before "class 10"."""
    value = float(name) if re.fullmatch(r"-?\d+(\.\d+)?", name, re.ASCII) else float("inf")
    parts = re.split(r"(\d+)", vocabulary.without_accents(name).casefold())
    return value, [part.zfill(20) if part.isdigit() else part for part in parts], name


def find(label: str, names: Sequence[str]) -> int | None:
    """The index of the name that the user means: as typed, or else spelt another way."""
    for key in (cells.tidy, loose, _unaccented, _likeness):
        found = [i for i, name in enumerate(names) if key(name) == key(cells.tidy(label))]
        if len(found) == 1:
            return found[0]
    return None


def matching(label: str, written: Collection[str]) -> set[str]:
    """Every spelling of what the user means. Where case may be the whole difference, it counts."""
    label = cells.tidy(label)
    sides = polarity({label, *written} - missing_among(written))
    if sides and label in sides:
        return {text for text in written if sides.get(text) == sides[label]}
    keys = (plain, _likeness) if _is_code(plain(label)) else (_likeness,)
    found = ({text for text in written if key(text) == key(label)} for key in keys)
    return next(filter(None, found), set())


def matching_any(wanted: Iterable[str], written: Collection[str]) -> set[str]:
    return {text for label in wanted for text in matching(label, written)}


def _unaccented(label: str) -> str:
    return vocabulary.without_accents(loose(label))


def _likeness(label: str) -> str:
    return _unaccented(unprefixed(label))
