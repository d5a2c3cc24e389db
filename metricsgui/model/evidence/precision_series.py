"""Average precision at any prevalence, in a time that does not grow with the data.

A step of the curve has precision 1 / (1 + k·r), where k is the odds against a positive and
r = FPR / Se. Steps whose r share their leading bits form a bin with centre c, so r = c·(1 + d)
with |d| ≤ 2⁻⁹. Then, with q = 1 / (1 + k·c), precision = q · Σ ((q − 1)·d)ʲ, and a bin needs only
the sums of its weights times dʲ. Six terms leave an error under 2⁻⁵⁴, which float64 cannot hold.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from metricsgui.model.base.confusion import Floats, floats

_DROPPED_BITS = 44  # of 52, which leaves 8 of the mantissa
_TERMS = 6


@dataclass(eq=False)
class PrecisionSeries:
    flawless: float  # the recall gained before the first false positive
    centres: Floats
    moments: Floats
    _latest: tuple[object, Floats] | None = None

    @staticmethod
    def of(steps: Iterable[tuple[Floats, Floats]]) -> PrecisionSeries:
        """From the curve's steps in batches: each one's FPR / Se, and the recall that it gains."""
        flawless, all_keys, all_sums = 0.0, [], []
        for ratios, gains in steps:
            flawed = ratios > 0
            flawless += float(gains[~flawed].sum())
            ratios, terms = ratios[flawed], gains[flawed]
            keys = ratios.view(np.int64) >> _DROPPED_BITS
            offsets = ratios / _centres(keys) - 1
            # Neighbouring steps mostly share a bin, so runs are summed first: it is much faster.
            runs = np.flatnonzero(np.diff(keys, prepend=-1))
            sums = np.empty((_TERMS, len(runs)))
            for moment in sums:
                moment[:] = np.add.reduceat(terms, runs)
                terms *= offsets
            all_keys.append(keys[runs])
            all_sums.append(sums)
        bins, bin_of_run = np.unique(np.concatenate(all_keys), return_inverse=True)
        moments = [np.bincount(bin_of_run, sums) for sums in np.hstack(all_sums)]
        return PrecisionSeries(flawless, _centres(bins), np.array(moments, np.float64))

    def at(self, prevalence: Floats) -> Floats:
        """It keeps its latest answer, which each pair of tests asks for again."""
        key, latest = (prevalence.shape, prevalence.tobytes()), self._latest
        if latest is None or latest[0] != key:
            self._latest = latest = key, self._summed(prevalence)
        return latest[1].copy()

    def _summed(self, prevalence: Floats) -> Floats:
        share = prevalence[..., np.newaxis]
        precision = share / (share + (1 - share) * self.centres)
        shortfall = precision - 1
        total = np.zeros_like(precision)
        for moment in self.moments[::-1]:
            total *= shortfall
            total += moment
        area = np.minimum(self.flawless + (precision * total).sum(axis=-1), 1)
        return floats(np.where(prevalence > 0, area, np.nan))


def _centres(keys: NDArray[np.int64]) -> Floats:
    return ((keys << _DROPPED_BITS) | (1 << (_DROPPED_BITS - 1))).view(np.float64)
