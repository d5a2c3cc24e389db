"""What was left out, by reason and by class, and whether one class lost more than its share."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator

import numpy as np

from metricsgui.io.tables.reading.frame import Frame
from metricsgui.io.tables.spelling import labels
from metricsgui.model.base import normal
from metricsgui.model.base.confusion import MAX_COUNT
from metricsgui.model.evidence.dataset import Codes
from metricsgui.model.source import LeftOut, Lopsided, Reason

_LEVEL = 0.05  # for all the classes and tests together
_EXACT_UP_TO = 10_000  # terms of the sum
_WITHOUT_A_CLASS = Reason.TOTALS, Reason.NO_TRUTH, Reason.INVALID_TRUTH


def left_out(
    frame: Frame, reasons: Codes, test: str, classes: labels.Classes, named: set[str]
) -> Iterator[LeftOut]:
    """Of the frame's rows that have a reason. Only the `named` truths are classes."""
    if not reasons.any():
        return
    lost = reasons > 0
    spellings, width = frame.truth.spellings, len(Reason) + 1
    cell = frame.truth.codes[lost].astype(np.intp) * width + reasons[lost]
    counts = np.ones(len(cell)) if frame.counts is None else frame.counts[lost]
    masses = counts if frame.weights is None else counts * frame.weights[lost]
    sums = np.array([np.bincount(cell, amounts) for amounts in (None, counts, masses)])
    found: dict[tuple[Reason, str | None], np.ndarray] = {}
    for index in np.flatnonzero(sums[0]):
        label, reason = spellings[index // width], Reason(int(index) % width)
        known = label in named and reason not in _WITHOUT_A_CLASS
        key = reason, _class_of(label, classes) if known else None
        found[key] = found.get(key, 0) + sums[:, index]
    for reason, truth in sorted(found, key=lambda key: (key[0], key[1] or "")):
        rows, cases, mass = found[reason, truth]
        yield LeftOut(reason, test, truth, int(rows), min(int(cases), MAX_COUNT), float(mass))


def _class_of(label: str, classes: labels.Classes) -> str:
    """A spelling, or a whole class, may be in no row that is used."""
    code = classes.codes.get(label)
    if code is None:
        code = labels.find(label, classes.names)
    return label if code is None else classes.names[code]


def lopsided(
    frame: Frame,
    gaps: dict[str, Codes],
    lost: list[LeftOut],
    classes: labels.Classes,
    positive: str | None,
) -> list[Lopsided]:
    """For each test, the class that lost most clearly more than the others, if one did.

    Among three or more, the `positive` class against the rest comes first, whichever lost more.
    """
    found, focus = [], positive and _class_of(positive, classes)
    for test, reasons in gaps.items():
        own = [each for each in lost if each.truth is not None and each.test in ("", test)]
        if not own:
            continue
        losses: Counter[str] = Counter()
        for each in own:
            losses[str(each.truth)] += each.cases
        sizes = losses + _cases_kept(frame, reasons, classes)
        chances = {
            name: _upper_tail(losses[name], sizes[name], losses.total(), sizes.total())
            for name in losses
            if losses[name] > 1  # a footnote under the table is no class
        }
        ranked, contrasts = sorted(chances, key=chances.__getitem__)[:1], len(sizes)
        if focus and focus in sizes and len(sizes) > 2:
            rest = losses.total() - losses[focus], sizes.total() - sizes[focus]
            theirs = _upper_tail(*rest, losses.total(), sizes.total()) if rest[0] > 1 else 1.0
            chances[focus] = min(chances.get(focus, 1.0), theirs)
            ranked, contrasts = [focus, *ranked], contrasts + 1
        for name in ranked:
            p = min(1.0, chances[name] * contrasts)
            if p < _LEVEL / len(gaps):
                rest = losses.total() - losses[name], sizes.total() - sizes[name]
                found.append(Lopsided(test, name, losses[name], sizes[name], *rest, p))
                break
    return found


def _cases_kept(frame: Frame, reasons: Codes, classes: labels.Classes) -> Counter[str]:
    kept = reasons == 0
    counts = None if frame.counts is None else frame.counts[kept]
    sums = np.bincount(frame.truth.codes[kept], counts)
    found: Counter[str] = Counter()
    for code in np.flatnonzero(sums):
        found[_class_of(frame.truth.spellings[code], classes)] += int(sums[code])
    return found


def _upper_tail(own: int, size: int, lost: int, total: int) -> float:
    """Fisher's: the chance that a class of that size has at least so many of the losses."""
    if size == total or lost == total:
        return 1.0
    if min(size, lost) - own > _EXACT_UP_TO or total > 10**9:
        share = size / total
        variance = lost * share * (1 - share) * (total - lost) / (total - 1)
        return float(normal.upper_tail((own - 0.5 - lost * share) / math.sqrt(variance)))
    return sum(
        math.exp(_log_ways(size, k) + _log_ways(total - size, lost - k) - _log_ways(total, lost))
        for k in range(own, min(size, lost) + 1)
    )


def _log_ways(total: int, chosen: int) -> float:
    return math.lgamma(total + 1) - math.lgamma(chosen + 1) - math.lgamma(total - chosen + 1)
