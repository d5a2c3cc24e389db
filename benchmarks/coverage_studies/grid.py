"""Simulated cohorts whose truths are known, and what a study of them says."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product
from typing import NamedTuple

import numpy as np
from scipy.special import log_ndtr, ndtr, ndtri

from metricsgui.model import Cells

SIZES = ((10, 20), (30, 30), (50, 100), (20, 2000), (200, 200))
AREAS = (0.7, 0.86, 0.95, 0.98)
SHAPES = ("normal", "unequal", "exponential", "grades")


@dataclass(frozen=True)
class Setting:
    """A population, and the size of the cohorts drawn from it."""

    positives: int
    negatives: int
    area: float  # before scores are cut into grades: see `roc_auc`
    shape: str

    def __str__(self):
        return f"{self.positives}+{self.negatives}, {self.area}, {self.shape}"

    @property
    def prevalence(self):
        return self.positives / (self.positives + self.negatives)

    @property
    def spread(self):
        """Of the positives' scores. The negatives' is 1."""
        if self.shape == "exponential":
            return self.area / (1 - self.area)
        return 2.0 if self.shape == "unequal" else 1.0

    @property
    def shift(self):
        return ndtri(self.area) * np.hypot(1, self.spread)

    @property
    def grade_edges(self):
        return self.shift / 2 + np.array([-1.5, -0.5, 0.5, 1.5])

    def truth(self, random, fixed=False):
        """A cohort's classes. Unless `fixed`, the number of positives is random, from two up."""
        total, found = self.positives + self.negatives, self.positives if fixed else 0
        while not 2 <= found <= total - 2:
            found = random.binomial(total, self.prevalence)
        return np.arange(total) < found

    def scores(self, truth, noise):
        """From standard normal noise, so that correlated noise gives correlated tests."""
        if self.shape == "exponential":
            return -log_ndtr(-noise) * np.where(truth, self.spread, 1)
        scores = np.where(truth, self.shift + self.spread * noise, noise)
        return self.grade_edges.searchsorted(scores) * 1.0 if self.shape == "grades" else scores

    def two_tests(self, random, correlation):
        """The truth, and the scores of two equally good tests whose noise is correlated."""
        truth = self.truth(random)
        shared, *own = random.normal(size=(3, len(truth)))
        noises = (correlation**0.5 * shared + (1 - correlation) ** 0.5 * each for each in own)
        return truth, *(self.scores(truth, noise) for noise in noises)

    def cohort(self, random, fixed=False):
        """The truth and one test's scores."""
        truth = self.truth(random, fixed)
        return truth, self.scores(truth, random.normal(size=len(truth)))

    def rates(self, thresholds):
        """The true sensitivity and false positive rate of "score ≥ threshold"."""
        if self.shape == "exponential":
            cuts = np.maximum(thresholds, 0)
            return np.exp(-cuts / self.spread), np.exp(-cuts)
        cuts = np.asarray(thresholds, float)
        if self.shape == "grades":
            edges = np.concatenate([[-np.inf], self.grade_edges, [np.inf]])
            cuts = edges[np.clip(np.ceil(cuts), 0, 5).astype(int)]
        return ndtr((self.shift - cuts) / self.spread), ndtr(-cuts)

    def cells(self, thresholds, prevalence=None):
        """The population's, which any threshold metric of the catalogue takes."""
        se, fpr = self.rates(thresholds)
        return Cells.of(se, 1 - se, fpr, 1 - fpr).at(prevalence or self.prevalence)

    @cached_property
    def thresholds(self):
        """Enough to trace the true curves, from calling nobody to calling everybody."""
        noise = np.linspace(-6, 6, 4001)
        both = np.concatenate([self.scores(truth, noise) for truth in (True, False)])
        return np.append(np.inf, np.unique(both)[::-1])

    @cached_property
    def best_threshold(self):
        """The one with the highest true informedness."""
        return float(self.thresholds[np.subtract(*self.rates(self.thresholds)).argmax()])

    @cached_property
    def roc_auc(self):
        se, fpr = self.rates(self.thresholds)
        return float(np.diff(fpr) @ (se[1:] + se[:-1]) / 2)

    def pr_auc(self, prevalence=None):
        return _average_precision(self, prevalence)


@cache
def _average_precision(setting, prevalence):
    cells = setting.cells(setting.thresholds[1:], prevalence)
    return float(np.diff(cells.sensitivity, prepend=0) @ (cells.tp / (cells.tp + cells.fp)))


GRID = tuple(Setting(*size, area, shape) for size, area, shape in product(SIZES, AREAS, SHAPES))


class Outcome(NamedTuple):
    """Whether one interval held the truth, or one verdict was right, in one cohort."""

    name: str  # its row in the table
    held: bool
    width: float = np.nan


def covers(name, limits, truth):
    """For anything with a `low` and a `high`. None where no interval was given."""
    if not hasattr(limits, "low"):
        return None
    held = limits.low - 1e-12 <= truth <= limits.high + 1e-12
    return Outcome(name, bool(held), limits.high - limits.low)


class Study(NamedTuple):
    """`trial(setting, random)` draws one cohort, and gives an `Outcome` or None for each check."""

    trial: Callable[..., Iterable[Outcome | None]]
    settings: Sequence[object] = GRID  # anything that prints well
    effort: float = 1.0  # its share of `--replicates`: less for a slow trial
