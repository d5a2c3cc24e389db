"""NumPy's `.npz` and `.npy`, never with pickles."""

import math
import sys
import zlib
from collections import Counter
from io import BytesIO
from tokenize import TokenError
from typing import IO, Any
from zipfile import BadZipFile, ZipFile

import numpy as np
from numpy.typing import NDArray

from metricsgui.io.tables.opening import failures, limits
from metricsgui.io.tables.opening.content import Content
from metricsgui.io.tables.opening.table import OpenTable
from metricsgui.io.tables.opening.typed.arrow import open_columns
from metricsgui.io.tables.request import Request
from metricsgui.io.tables.spelling import vocabulary
from metricsgui.io.tables.spelling.labels import classify
from metricsgui.model import InputError
from metricsgui.model.base.messages import Notice
from metricsgui.model.evidence.dataset import Progress
from metricsgui.model.evidence.multiclass import MAX_CLASSES
from metricsgui.text.blanks import Names
from metricsgui.text.lists import listed

Arrays = dict[str, NDArray[Any]]
_CLASS_NAMES = {"classes", "class names", "target names", "label names", "clases"}


def open_arrays(content: Content, request: Request, progress: Progress) -> OpenTable:
    try:
        arrays, pickled = _load(content)
    except InputError:
        raise
    except (ValueError, BadZipFile, zlib.error, TokenError, NotImplementedError) as error:
        raise failures.unreadable(content.title, error) from error
    asked = {request.truth, *request.scores, *request.predicted}
    if needed := [name for name in pickled if not arrays or name in asked or _has_a_role(name)]:
        raise InputError(
            "{arrays} in “{name}” would need a pickle, which is never opened, since it can run "
            "code. Save numbers, or text with astype(str).",
            arrays=listed(needed),
            name=content.title,
        )
    if len(arrays) == 1:
        return _alone(content.title, next(iter(arrays.values())), progress)
    named = next((name for name in arrays if _lists_classes(name, arrays[name])), None)
    classes = arrays.pop(named).ravel().astype(str).tolist() if named else []
    shaped = {name: array for name, array in arrays.items() if _could_be_columns(array)}
    if not shaped:
        raise failures.no_rows(content.title)
    wanted = [name for name in shaped if name in asked] or [*filter(_has_a_role, shaped)]
    rows = Counter(len(shaped[name]) for name in wanted or shaped).most_common(1)[0][0]
    columns: Arrays = {}
    for name, array in shaped.items():
        if len(array) == rows:
            columns |= _columns(name, array, name == request.truth or _is_truth(name))
    table = _with_classes(content.title, columns, classes, progress)
    others = [name for name in arrays if name not in shaped or len(shaped[name]) != rows]
    if left := others + pickled:
        names = {"arrays": Names.of(left)}
        table.notes.append(Notice("Left out, without a value for each case: {arrays}.", names))
    return table


def _load(content: Content) -> tuple[Arrays, list[str]]:
    """The arrays, and the names of those that hold Python objects."""
    file = BytesIO(content.read())
    if not content.head.startswith(b"PK"):
        return _sorted_out({content.title: file})
    archive = ZipFile(file)
    if sum(part.file_size for part in archive.infolist()) > limits.MAX_ARRAY_BYTES:
        raise InputError("The arrays hold more than 8 GB. Save only those that are needed.")
    return _sorted_out(
        {name.removesuffix(".npy"): archive.open(name) for name in archive.namelist()}
    )


def _sorted_out(files: dict[str, Any]) -> tuple[Arrays, list[str]]:
    arrays, pickled = {}, []
    for name, file in files.items():
        try:
            arrays[name] = _read(file)
        except ValueError as error:
            if "allow_pickle" not in str(error):
                raise
            pickled.append(name)
    return arrays, pickled


def _read(file: IO[bytes]) -> NDArray[Any]:
    """numpy takes a header at its word, and any four bytes for a character."""
    npy = np.lib.format
    header = (
        npy.read_array_header_1_0 if npy.read_magic(file) == (1, 0) else npy.read_array_header_2_0
    )
    shape, _order, kind = header(file)
    if not 0 < kind.itemsize * max(math.prod(shape), 1) <= limits.MAX_ARRAY_BYTES:
        raise ValueError("An array claims an impossible size")
    file.seek(0)
    array: NDArray[Any] = npy.read_array(file, allow_pickle=False)
    for part in [array[name] for name in kind.names or ()] or [array]:
        codes = f"{part.dtype.byteorder}u4"
        if part.dtype.kind == "U" and (np.frombuffer(part.tobytes(), codes) > sys.maxunicode).any():
            raise ValueError("An array's text is not Unicode")
    return array


def _alone(title: str, array: NDArray[Any], progress: Progress) -> OpenTable:
    """A table in one array: with named fields, or with columns that have no names."""
    if array.dtype.names and array.ndim == 1:
        return open_columns(title, {name: array[name] for name in array.dtype.names}, progress)
    if array.ndim != 2 or array.shape[1] < 2:
        raise failures.one_column(title)
    limits.check_columns(array.shape[1])
    table = open_columns(title, {f"#{i}": column for i, column in enumerate(array.T, 1)}, progress)
    table.header = [""] * len(table.names)
    return table


def _lists_classes(name: str, array: NDArray[Any]) -> bool:
    """Each once. Under the same name, an array may hold each case's class."""
    named = vocabulary.phrase_of(name) in _CLASS_NAMES
    return named and array.size <= MAX_CLASSES and len(set(map(str, array.flat))) == array.size


def _could_be_columns(array: NDArray[Any]) -> bool:
    shaped = array.ndim == 1 or (array.ndim == 2 and 0 < array.shape[1] <= MAX_CLASSES)
    return shaped and array.dtype.kind != "V"  # records, or raw bytes


def _has_a_role(name: str) -> bool:
    return vocabulary.says(name, vocabulary.ROLES)


def _is_truth(name: str) -> bool:
    words = set(vocabulary.words_in(name))
    return _has_a_role(name) and words.isdisjoint(vocabulary.PREDICTED | vocabulary.SCORE)


def _columns(name: str, array: NDArray[Any], is_truth: bool) -> Arrays:
    if array.ndim == 1 or array.shape[1] == 1:
        return {name: array.ravel()}
    one_hot = is_truth and np.isin(array, (0, 1)).all() and (array.sum(axis=1) == 1).all()
    return {name: array.argmax(axis=1) if one_hot else array}


def _with_classes(title: str, columns: Arrays, classes: list[str], progress: Progress) -> OpenTable:
    """Each list of a score for each class follows the sorted labels, and the table says so."""
    labels = (set(array[:9999].astype(str)) for array in columns.values() if array.ndim == 1)
    if not any(found <= set(classes) for found in labels):  # the truth holds their indices
        return open_columns(title, columns, progress)
    ordered = classify([Counter(classes)], merge=False).names
    order = [classes.index(name) for name in ordered]
    lists = {n: each[:, order] for n, each in columns.items() if each.shape[1:] == (len(classes),)}
    table = open_columns(title, columns | lists, progress)
    table.list_classes = {place: ordered for place, name in enumerate(columns) if name in lists}
    return table
