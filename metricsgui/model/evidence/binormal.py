"""Two unit-variance normal curves through one measured point: a typed matrix's threshold."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from metricsgui.model.base import normal
from metricsgui.model.base.caching import cached_property
from metricsgui.model.base.confusion import Cells, Floats, floats
from metricsgui.model.evidence.ranking import Histogram, Sweep

_REACH = 4  # standard deviations beyond each mean that the slider and the plots cover
_WHAT_IF_CASES = 10**6  # an uncounted rate of 0 or 1 is corrected as if measured on this many

# The trapezoid rule converges geometrically on a smooth integrand with normal tails.
_NODES = np.linspace(-8, 8, 161)
_WEIGHTS = normal.density(_NODES) / normal.density(_NODES).sum()
_NODE_RECALL = normal.upper_tail(_NODES)


@dataclass(frozen=True)
class Binormal:
    """Negatives score N(0, 1) and positives N(separation, 1)."""

    separation: float
    anchor: float  # the threshold at the point that was fitted
    positives: float
    negatives: float

    modelled = True
    sign = 1

    @cached_property
    def swapped(self) -> Binormal:
        return Binormal(
            self.separation, self.separation - self.anchor, self.negatives, self.positives
        )

    @cached_property
    def roc_auc(self) -> float:
        return float(normal.upper_tail(-self.separation / math.sqrt(2)))

    def pr_auc(self, prevalence: ArrayLike | None = None) -> Floats:
        measured = self.positives / (self.positives + self.negatives)
        share = floats(measured if prevalence is None else prevalence)[..., np.newaxis]
        found = share * _NODE_RECALL
        area = (found / (found + (1 - share) * self._node_false_alarms)) @ _WEIGHTS
        return floats(np.where(share[..., 0] > 0, area, np.nan))

    @cached_property
    def _node_false_alarms(self) -> Floats:
        return normal.upper_tail(_NODES + self.separation)

    def cells_at(self, thresholds: ArrayLike) -> Cells:
        cut = floats(thresholds)
        return Cells(
            self.positives * normal.upper_tail(cut - self.separation),
            self.positives * normal.upper_tail(self.separation - cut),
            self.negatives * normal.upper_tail(cut),
            self.negatives * normal.upper_tail(-cut),
        )

    @property
    def span(self) -> tuple[int, int]:
        low = min(0, self.separation) - _REACH
        high = max(0, self.separation) + _REACH
        return round(min(low, self.anchor - 1)), round(max(high, self.anchor + 1))

    def _grid(self, per_unit: int) -> Floats:
        low, high = self.span
        # Dividing gives the float that 0.35 names; multiplying by 0.01 does not.
        return np.arange(low * per_unit, high * per_unit + 1, dtype=np.float64) / per_unit

    @cached_property
    def outline(self) -> Sweep:
        thresholds = np.concatenate([[-np.inf], self._grid(10), [np.inf]])
        return Sweep(thresholds, self.cells_at(thresholds))

    @cached_property
    def stops(self) -> Floats:
        return np.concatenate([[-np.inf], self._grid(100), [np.inf]])

    @cached_property
    def histogram(self) -> Histogram:
        scores = self._grid(8)
        return Histogram(scores, normal.density(scores - self.separation), normal.density(scores))


@lru_cache(maxsize=32)
def fit(
    cells: Cells, sizes: tuple[float, float], what_if: tuple[float, float] | None = None
) -> Binormal | None:
    """The model through one point, measured on classes of those sizes, or through an imagined
    (Se, Sp). None when a class is empty.
    """
    if not (cells.positives and cells.negatives):
        return None
    measured = float(cells.sensitivity), float(cells.specificity)
    se, sp = what_if or measured
    z_se = _probit(se, sizes[0] if sizes[0] and se == measured[0] else _WHAT_IF_CASES)
    z_sp = _probit(sp, sizes[1] if sizes[1] and sp == measured[1] else _WHAT_IF_CASES)
    return Binormal(z_se + z_sp, z_sp, float(cells.positives), float(cells.negatives))


def _probit(rate: float, cases: float) -> float:
    """Φ⁻¹, with half a case added to each side where the rate is 0 or 1."""
    if 0 < rate < 1:
        return normal.quantile(rate)
    edge = normal.quantile(0.5 / (cases + 1))
    return -edge if rate else edge
