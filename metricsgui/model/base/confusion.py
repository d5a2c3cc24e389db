"""The 2×2 table: counted, reweighted, or swept over many thresholds and prevalences at once."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from metricsgui.model.base.messages import InputError

Floats: TypeAlias = NDArray[np.float64]

OUTCOMES = ("tp", "fn", "fp", "tn")
MAX_COUNT = 10**15  # four of these still add up exactly in float64


def floats(values: ArrayLike) -> Floats:
    """As float64, since products of counts overflow int64. A lone number becomes a scalar."""
    return np.asarray(values, dtype=np.float64)[()]


def check_count(name: str, count: float) -> int:
    if count < 0:
        raise InputError("{name} cannot be negative: it counts cases.", name=name)
    if count > MAX_COUNT:
        raise InputError("{name} is too large: the limit is 10¹⁵ cases.", name=name)
    if np.isnan(count) or count != int(count):
        raise InputError("{name} must be a whole number: it counts cases.", name=name)
    return int(count)


@dataclass(frozen=True)
class Matrix:
    """Observed counts. Rows are the truth, and the positive class comes first."""

    tp: int
    fn: int
    fp: int
    tn: int

    def __post_init__(self) -> None:
        for outcome in OUTCOMES:
            object.__setattr__(self, outcome, check_count(outcome.upper(), getattr(self, outcome)))
        if not self.total:
            raise InputError("There are no cases: at least one count must be above zero.")

    @property
    def positives(self) -> int:
        return self.tp + self.fn

    @property
    def negatives(self) -> int:
        return self.fp + self.tn

    @property
    def total(self) -> int:
        return self.positives + self.negatives

    @property
    def counts(self) -> tuple[int, int, int, int]:
        return self.tp, self.fn, self.fp, self.tn

    @property
    def cells(self) -> Cells:
        return Cells.of(*self.counts)

    @property
    def observed(self) -> Matrix:
        """As calls on rows have: typed counts are their own cases."""
        return self

    @property
    def swapped(self) -> Matrix:
        """The same calls, with the other class named positive."""
        return Matrix(self.tn, self.fp, self.fn, self.tp)


class Cells(NamedTuple):
    """The four cells as numbers, or as arrays that broadcast together."""

    tp: Floats
    fn: Floats
    fp: Floats
    tn: Floats
    # The cells before reweighting: they still know Se and Sp at a prevalence of 0 or 1.
    origin: Cells | None = None

    @staticmethod
    def of(tp: ArrayLike, fn: ArrayLike, fp: ArrayLike, tn: ArrayLike) -> Cells:
        return Cells(floats(tp), floats(fn), floats(fp), floats(tn))

    @staticmethod
    def from_rates(sensitivity: ArrayLike, specificity: ArrayLike, prevalence: ArrayLike) -> Cells:
        se, sp = floats(sensitivity), floats(specificity)
        return Cells(se, 1 - se, 1 - sp, sp).at(prevalence)

    @property
    def sensitivity(self) -> Floats:
        own = self.origin or self
        return _share(own.tp, own.fn)

    @property
    def specificity(self) -> Floats:
        own = self.origin or self
        return _share(own.tn, own.fp)

    @property
    def positives(self) -> Floats:
        return self.tp + self.fn

    @property
    def negatives(self) -> Floats:
        return self.fp + self.tn

    @property
    def prevalence(self) -> Floats:
        return _share(self.positives, self.negatives)

    @property
    def swapped(self) -> Cells:
        return Cells(self.tn, self.fp, self.fn, self.tp, self.origin and self.origin.swapped)

    def take(self, index: Any) -> Cells:
        """From cells that are arrays, those at that index."""
        return Cells.of(*(cell[index] for cell in self[:4]))

    def at(self, prevalence: ArrayLike | None, total: float = 1.0) -> Cells:
        """The same test on `total` cases with that prevalence. None leaves it as measured."""
        if prevalence is None:
            return self
        share = floats(prevalence)
        return self.resized(share * total, (1 - share) * total)

    def resized(self, positives: ArrayLike, negatives: ArrayLike) -> Cells:
        own = self.origin or self
        with np.errstate(invalid="ignore", divide="ignore"):
            up, down = floats(positives) / (own.tp + own.fn), floats(negatives) / (own.fp + own.tn)
            return Cells(own.tp * up, own.fn * up, own.fp * down, own.tn * down, own)

    def rounded(self) -> Matrix:
        """Whole counts that keep the total and each class's size. For display only."""
        positives = round(float(self.tp + self.fn))
        negatives = round(float(self.tp + self.fn + self.fp + self.tn)) - positives
        tp, fp = min(round(float(self.tp)), positives), min(round(float(self.fp)), negatives)
        return Matrix(tp, positives - tp, fp, negatives - fp)


def _share(part: Floats, rest: Floats) -> Floats:
    with np.errstate(invalid="ignore"):
        return part / (part + rest)


def logit(share: ArrayLike) -> Floats:
    with np.errstate(divide="ignore"):
        return np.log(floats(share)) - np.log1p(-floats(share))


def expit(log_odds: ArrayLike) -> Floats:
    with np.errstate(over="ignore", under="ignore"):
        return floats(1 / (1 + np.exp(-floats(log_odds))))
