"""SPSS and Stata, whose numbers may stand for labels. What they declare missing is missing."""

import struct
from io import BytesIO
from typing import Any

import numpy as np
import pyreadstat

from metricsgui.io.tables.opening import failures
from metricsgui.io.tables.opening.content import Content
from metricsgui.io.tables.opening.table import OpenTable
from metricsgui.io.tables.opening.typed import spss_labels
from metricsgui.io.tables.opening.typed.arrow import Values, open_columns
from metricsgui.io.tables.request import Request
from metricsgui.io.tables.spelling import cells, conditions, labels, vocabulary
from metricsgui.model.base.messages import Notice
from metricsgui.model.evidence.dataset import Progress

Meanings = dict[Any, str]  # the label of each value

_CLASS_WORDS = vocabulary.TRUTH | vocabulary.WEAK_TRUTH | vocabulary.PREDICTED
_MOST_NOTES = 3
_LARGEST_WHOLE = 2**53


def open_labelled(content: Content, kind: str, request: Request, progress: Progress) -> OpenTable:
    read, about = _read(content, kind)
    if not read:
        raise failures.empty(content.title)
    if not all(read):
        raise failures.unreadable(content.title, ValueError("A variable has no name"))
    found = {
        name: _meanings(read[name], all_) for name, all_ in about.variable_value_labels.items()
    }
    meanings = {name: each for name, each in found.items() if each}
    coded = _kept_as_codes(meanings, read, about.variable_measure, request)
    columns: dict[str, Values] = {}
    for name, values in read.items():
        if name in meanings and name not in coded:
            columns[name] = [meanings[name].get(value) for value in values]
        else:
            columns[name] = _stored(values, about.readstat_variable_types[name] == "float")
    table = open_columns(content.title, columns, progress)
    table.value_labels = {
        column: {_code(value): label for value, label in meanings[name].items()}
        for column, name in enumerate(read)
        if name in coded
    }
    named = [name for name in coded if _among(name, request.truth, *request.predicted)]
    for name in (named or [name for name in coded if _sounds_like_classes(name)])[:_MOST_NOTES]:
        key = ", ".join(f"{_code(value)} = {label}" for value, label in meanings[name].items())
        table.notes.append(Notice("In “{column}”: {key}.", {"column": name, "key": key[:300]}))
    return table


def _read(content: Content, kind: str) -> tuple[dict[str, list[Any]], Any]:
    reader: Any = pyreadstat.read_sav if kind == "spss" else pyreadstat.read_dta
    data = content.read()
    try:
        try:
            if kind == "spss":
                spss_labels.check(data)
            return reader(BytesIO(data), output_format="dict")  # type: ignore[no-any-return]
        except (pyreadstat.ReadstatError, UnicodeError):  # some text is not in the file's encoding
            read, about = reader(BytesIO(data), output_format="dict", encoding="latin1")
            return read, about
    except (
        pyreadstat.ReadstatError,
        pyreadstat.PyreadstatError,
        ValueError,
        OverflowError,
        struct.error,
        TypeError,  # two variables have no name
        IndexError,  # there are more rows than its header says
    ) as error:
        raise failures.unreadable(content.title, error) from error


def _meanings(values: list[Any], declared: Meanings) -> Meanings:
    """Of the values that occur. None at all for a measure with a few labels, such as its ends."""
    present = set(values) - {None, ""}
    if not present <= declared.keys():
        return {}
    found = {value: cells.tidy(declared[value]) for value in sorted(present)}
    return found if len(set(found.values()) - {""}) == len(found) else {}


def _kept_as_codes(
    meanings: dict[str, Meanings],
    read: dict[str, list[Any]],
    measures: dict[str, str],
    request: Request,
) -> list[str]:
    """The labelled columns in which the numbers say what the labels would not."""
    calls = [name for name in read if _among(name, *request.predicted) and name not in meanings]
    bare_calls = {value for name in calls for value in read[name]} - {None}
    truth = next((each for name, each in meanings.items() if _among(name, request.truth)), None)

    named = request.truth, request.models, *request.predicted
    classes = {
        pair
        for name, meaning in meanings.items()
        if _among(name, *named) or _sounds_like_classes(name)
        for pair in meaning.items()
    }

    def keeps_codes(name: str, meaning: Meanings) -> bool:
        if _among(name, *request.scores, request.count, request.weight, request.on):
            return True
        texts, codes = list(meaning.values()), [_code(value) for value in meaning]
        said = [
            request.positive or "",
            *request.ignore,
            *request.order,
            *_conditions(name, request),
        ]
        if any(labels.find(text, texts) is not None for text in said if text):
            return False
        is_pair = labels.polarity(texts) is not None
        like_truth = meaning.items() <= truth.items() if truth else not is_pair
        if set(_conditions(name, request)) & set(codes) or (like_truth and set(said) & set(codes)):
            return True
        if is_pair:
            return False
        if set(codes) <= {"0", "1"} or (like_truth and bare_calls and bare_calls <= set(meaning)):
            return True  # 1 is the positive class, and the calls have no labels to match
        is_grade = vocabulary.says(name, vocabulary.SCORE)
        may_be_ordered = len(codes) > 2 and (is_grade or measures.get(name) != "nominal")
        return may_be_ordered and classes.isdisjoint(meaning.items())

    return [name for name, meaning in meanings.items() if keeps_codes(name, meaning)]


def _conditions(name: str, request: Request) -> list[str]:
    """The values that filters and a split compare the column with."""
    found = (conditions.among(text, [name]) for text in (*request.where, request.choose_on or ""))
    return [each.value for each in found if each]


def _among(name: str, *names: str | None) -> bool:
    return name.casefold() in (other.casefold() for other in names if other)


def _sounds_like_classes(name: str) -> bool:
    words = set(vocabulary.words_in(name))
    return bool(words & _CLASS_WORDS) and not words & vocabulary.SCORE


def _code(value: Any) -> str:
    return str(value).removesuffix(".0")


def _stored(values: list[Any], single_precision: bool) -> Values:
    """Both programs keep whole numbers as floats."""
    if not all(value is None or isinstance(value, float) for value in values):
        return values
    numbers = np.array(values, float)
    known = numbers[~np.isnan(numbers)]
    if (known == np.floor(known)).all() and (np.abs(known) < _LARGEST_WHOLE).all():
        return [None if np.isnan(number) else int(number) for number in numbers.tolist()]
    return numbers.astype(np.float32) if single_precision else numbers
