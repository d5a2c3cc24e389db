"""DeLong's test of two areas on the same cases."""

from __future__ import annotations

import math
from typing import NamedTuple
from weakref import ref

import numpy as np

from metricsgui.model.base import normal
from metricsgui.model.base.confusion import Floats
from metricsgui.model.base.proportions import never_seen
from metricsgui.model.evidence.cases import on_shared_rows
from metricsgui.model.evidence.delong import CHUNK, Ranks, ranks, sandwich, smaller_class
from metricsgui.model.evidence.per_scores import per_scores
from metricsgui.model.evidence.scores import Scores


class PairedAreas(NamedTuple):
    difference: float  # a minus b
    low: float
    high: float
    z: float
    p: float  # two-sided


def paired(a: Scores, b: Scores) -> PairedAreas | None:
    """On the rows that both score. None unless those hold two cases of each class."""
    shared = on_shared_rows(a, b)
    if shared is None or smaller_class(shared[0]) < 2:
        return None
    a, b = shared
    difference, error = a.roc_auc - b.roc_auc, math.sqrt(sum(variance_parts(a, b)))
    if not error:
        return without_spread(difference, smaller_class(a))
    z, margin = difference / error, normal.Z95 * error
    low, high = max(difference - margin, -1.0), min(difference + margin, 1.0)
    return PairedAreas(difference, low, high, z, float(normal.two_sided(z)))


def without_spread(difference: float, pairs: float) -> PairedAreas:
    """Every case shows the same difference, which would make DeLong's test certain.

    Instead, allow for as many pairs that differ by −1, or by 1, as could have gone unseen.
    """
    unseen = never_seen(pairs)
    p = min(1.0, max(2 * math.exp(-pairs * math.log1p(abs(difference))), normal.LEAST_P))
    z = math.copysign(normal.quantile(p / 2), difference) + 0.0
    low, high = difference - unseen * (1 + difference), difference + unseen * (1 - difference)
    return PairedAreas(difference, low, high, z, p)


def variance_parts(a: Scores, b: Scores) -> tuple[float, float]:
    """What each class adds to the variance of the difference. Both must be on the same rows."""
    return _variance_parts(a, ref(b))


@per_scores
def _variance_parts(a: Scores, other: ref[Scores]) -> tuple[float, float]:
    b = other()
    assert b
    m, n, masses = a.positives.total, a.negatives.total, a.cases.selection.masses
    parts, (up, down) = [], a.cases.sizes
    for positive, mass, size, rivals in ((True, m, up, n), (False, n, down, m)):
        weights = None if masses is None else masses[a.cases.truth == positive]
        first, second = ranks(a, positive), ranks(b, positive)
        part = _spread_of_gaps(first, second, weights) / (mass * (size - 1) * (2 * rivals) ** 2)
        if part and a.cases.weighted:
            part = max(part, sandwich(a, positive, first - second))
        parts.append(part)
    return parts[0], parts[1]


def _spread_of_gaps(first: Ranks, second: Ranks, counts: Floats | None) -> float:
    """The sum of the squared deviations of first − second, without a copy of either."""
    case = 0 if counts is None else int(counts.argmax())
    origin = float(first[case]) - float(second[case])  # so that equal gaps leave exactly nothing
    total = spread = 0.0
    for start in range(0, len(first), CHUNK):
        chunk = slice(start, start + CHUNK)
        gaps = np.subtract(first[chunk], second[chunk], dtype=np.float64) - origin
        weighted = gaps if counts is None else gaps * counts[chunk]
        total += float(weighted.sum())
        spread += float(np.einsum("i,i", weighted, gaps))
    return spread - total * total / (len(first) if counts is None else float(counts.sum()))
