"""What is kept of a table: labels, scores and counts."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from metricsgui.model import Source
from metricsgui.model.base.confusion import Floats

Codes = NDArray[np.int16]


@dataclass(frozen=True, eq=False)
class Rows:
    source: Source
    classes: tuple[str, ...]
    truth: Codes  # indices into `classes`
    sizes: Floats  # the cases of each class
    predicted: Codes | None = None
    calls: NDArray[np.bool_] | None = None  # predictions that say only positive or negative
    predicted_name: str = ""
    scores: dict[str, Floats] = field(default_factory=dict)
    counts: Floats | None = None
    could_merge: bool = False  # some labels differ only in spelling
    merged: bool = False
