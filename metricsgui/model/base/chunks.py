"""Passes over millions of rows, a chunk at a time.

numpy widens indices to 64 bits, and makes such indices of a mask. At that size fresh memory is the
main cost, while a chunk's temporaries stay in the processor's cache.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

_ROWS = 1 << 16
FEW_CODES = 6  # up to which comparing with each is quicker than looking them up


def chunks(rows: int) -> Iterator[slice]:
    return (slice(start, start + _ROWS) for start in range(0, rows, _ROWS))


def looked_up(values: NDArray[Any], codes: NDArray[Any]) -> NDArray[Any]:
    """`values[codes]`."""
    if values.dtype.kind in "iu" and np.array_equal(values, np.arange(len(values))):
        return codes.astype(values.dtype)
    found = np.empty(len(codes), values.dtype)
    for chunk in chunks(len(codes)):
        values.take(codes[chunk], out=found[chunk], mode="clip")  # which is not buffered
    return found


def counted(codes: NDArray[Any], size: int) -> NDArray[np.intp]:
    """The rows that have each code under `size`."""
    rows = np.zeros(size, np.intp)
    for chunk in chunks(len(codes)):
        if size <= FEW_CODES:
            rows += [np.count_nonzero(codes[chunk] == code) for code in range(size)]
        else:
            rows += np.bincount(codes[chunk], minlength=size)
    return rows


def places_by_code(codes: NDArray[Any], size: int) -> list[NDArray[np.intp]]:
    """For each code under `size`, the rows that have it, ascending."""
    sizes = counted(codes, size)
    found, filled = np.empty(len(codes), np.intp), sizes.cumsum() - sizes
    for chunk in chunks(len(codes)):
        order = codes[chunk].argsort(kind="stable")  # of bytes, so it is a counting sort
        ends = codes[chunk].searchsorted(np.arange(size, dtype=codes.dtype), "right", order)
        for code, places in enumerate(np.split(order + chunk.start, ends[:-1])):
            found[filled[code] : filled[code] + len(places)] = places
            filled[code] += len(places)
    return np.split(found, filled[:-1])


def marked(values: NDArray[Any], wanted: NDArray[np.bool_]) -> NDArray[Any]:
    """`values[wanted]`."""
    found, filled = np.empty(np.count_nonzero(wanted), values.dtype), 0
    for chunk in chunks(len(values)):
        (places,) = wanted[chunk].nonzero()
        values[chunk].take(places, out=found[filled : filled + len(places)], mode="clip")
        filled += len(places)
    return found


def nth_marked(wanted: NDArray[np.bool_], ordinals: NDArray[np.intp]) -> NDArray[np.intp]:
    """`np.flatnonzero(wanted)[ordinals]`, for a few of them."""
    found, passed = np.empty_like(ordinals), 0
    for chunk in chunks(len(wanted)):
        (places,) = wanted[chunk].nonzero()
        here = (ordinals >= passed) & (ordinals < passed + len(places))
        found[here] = chunk.start + places[ordinals[here] - passed]
        passed += len(places)
    return found
