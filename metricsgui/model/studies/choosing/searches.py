"""The search for a cut-off, run again on many samples at once."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from metricsgui.model.base.confusion import Cells, Floats
from metricsgui.model.evidence.per_scores import per_scores
from metricsgui.model.evidence.scores import Scores
from metricsgui.model.metrics import METRICS, Parameters
from metricsgui.model.metrics.thresholds import (
    F1_OF_NEGATIVES,
    FLOORS,
    best_by,
    judged_by,
    rule_merit,
    rule_value,
)
from metricsgui.model.studies.choosing.pools import Pool

PREVALENCE_FREE = ("youden", "sensitivity", "specificity")
# Up to so many distinct scores of positives, each is a candidate, and all rules share the draws.
_KEPT_WHOLE = 160
_PARTS = 48  # past that, of the stretch where the cut-off may fall
_LOOKS = 8  # at each part
_PILOT_DRAWS = 40
_ROUNDING = 1e-12


class Search(NamedTuple):
    rule: str  # of RULES or FLOORS, or F1_OF_NEGATIVES
    floor: float = 0.0
    prevalence: float | None = None
    costs: tuple[float, float] = (1.0, 1.0)
    interval_method: str = "wilson"  # of the rate that has a floor

    @property
    def metric(self) -> str:
        """The one that it makes as good as it can."""
        return judged_by(self.rule)

    def found(self, scores: Scores) -> tuple[float, ...]:
        parameters = Parameters(cost_fn=self.costs[0], cost_fp=self.costs[1])
        return best_by(scores, self.rule, self.floor, self.prevalence, parameters)

    def value(self, cells: Cells) -> Floats:
        """Of cells that are already at its prevalence."""
        return rule_value(self.rule, cells, self.costs)

    def merit(self, cells: Cells, floors: Floats | None = None) -> Floats:
        """Higher is better, and −∞ is ruled out. The cells are already at its prevalence."""
        floor = self.floor if floors is None else floors[:, None]
        merit = rule_merit(self.rule, cells, self.costs, floor - _ROUNDING)
        if self.rule == "cost":  # so that one tolerance serves in any unit
            merit = merit / max(self.costs)
        return np.where(np.isnan(merit), -np.inf, merit)

    def choices(self, pool: Pool, samples: Cells, floors: Floats | None = None) -> NDArray[np.intp]:
        """The column that each sample picks, as `found` would. `floors` gives each its own.

        One that cannot reach the floor takes the nearest that it can, as the advice does.
        """
        cells = samples.at(self.prevalence)
        merit = self.merit(cells, floors)
        # A cut-off is the score of a positive that the sample has, or for two rules "nobody".
        absent = np.full(merit.shape, self.rule not in ("cost", F1_OF_NEGATIVES))
        absent[:, :-1] = samples.fn[:, 1:] == samples.fn[:, :-1]
        merit[absent] = -np.inf
        short = np.isinf(merit).all(axis=1)
        if self.rule in FLOORS and short.any():
            merit[short] = np.where(absent, -np.inf, METRICS[self.rule](cells))[short]
        best = merit.max(axis=1, keepdims=True)
        tied = merit >= best - _ROUNDING
        tied[:, -1] &= ~absent[:, -1]
        if self.rule in FLOORS or pool.sign > 0:
            return np.asarray(tied.argmax(axis=1))
        return np.asarray(len(pool.cuts) - 1 - tied[:, ::-1].argmax(axis=1))  # the lowest score

    def pool(self, scores: Scores, cut: float) -> Pool:
        """With single cases at that cut-off, and small groups wherever else it may fall."""
        rough = rough_pool(scores, cut)
        if len(scores.positives.scores) <= _KEPT_WHOLE:
            return rough
        first, last = self._stretch(rough, rough.column_of(cut))
        reach = last - first
        near = rough.ranks[(rough.ranks >= first - reach) & (rough.ranks <= last + reach)]
        # Each part of the stretch is stood for by its own peak, which is what a resample picks.
        ranks = np.linspace(first, last, _PARTS * _LOOKS).round().astype(int).reshape(_PARTS, -1)
        cells = scores.cells_at(scores.sign * scores.positives.scores[ranks])
        peaks = ranks[np.arange(_PARTS), self.merit(cells.at(self.prevalence)).argmax(axis=1)]
        return _at_ranks(scores, np.concatenate([near, peaks, [0]]))

    def _stretch(self, rough: Pool, best: int) -> tuple[int, int]:
        """The ranks around those that a few resamples pick, or that trail the best by chance."""
        samples = rough.resamples(_PILOT_DRAWS)
        merit = self.merit(samples.at(self.prevalence))
        with np.errstate(invalid="ignore"):
            lead = merit[:, [best]] - merit
            close = np.flatnonzero(lead.mean(axis=0) < 3 * lead.std(axis=0))
        likely = np.concatenate([self.choices(rough, samples), close, [best]])
        first, last = rough.ranks.take([likely.min() - 1, likely.max() + 1], mode="clip")
        return first, last


def rough_pool(scores: Scores, cut: float) -> Pool:
    """Groups that double in size away from the cut-off; or all the scores, where they are few."""
    candidates = len(scores.positives.scores)
    if candidates <= _KEPT_WHOLE:
        return _whole(scores)
    rank = scores.positives.scores.searchsorted(scores.sign * cut)
    steps = 2 ** np.arange(candidates.bit_length())
    even = np.linspace(0, candidates - 1, 17)
    return _at_ranks(scores, np.concatenate([rank - steps, [rank], rank + steps, even]))


def _at_ranks(scores: Scores, ranks: Floats) -> Pool:
    inside = ranks.round().clip(0, len(scores.positives.scores) - 1)
    return Pool(scores, np.unique(inside.astype(np.intp)))


@per_scores
def _whole(scores: Scores) -> Pool:
    return Pool(scores, np.arange(len(scores.positives.scores)))


def picked(cells: Cells, columns: NDArray[np.intp]) -> Cells:
    """From each row, its column."""
    return cells.take((np.arange(len(columns)), columns))
