"""The metrics that need a score for each class. Each reads the rows once, when first asked for."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from metricsgui.model.base.confusion import Floats
from metricsgui.model.base.limits import Lack, NoInterval
from metricsgui.model.evidence.multiclass import Multiclass
from metricsgui.model.intervals.at_threshold import of_proportion
from metricsgui.model.intervals.probabilities import TEMPERED, of_mean_loss
from metricsgui.model.studies.classes.areas import AREAS, Areas
from metricsgui.model.studies.classes.rows import RowEstimate, effective_cases, total_mass, variance

LOSSES = ("brier", "log_loss")
TOPS = {"top_2": 2, "top_3": 3}
SCORED = (*AREAS, *LOSSES, *TOPS)
UNDEFINED = RowEstimate(math.nan, NoInterval(Lack.UNDEFINED))
_FORETELLING = 200_000  # scores; among more cases, the rare mistakes have been seen
_ROUNDING = 0.03  # how far from 1 the probabilities of a case may add up to, on average
_Result = TypeVar("_Result")


def is_scored(table: Multiclass) -> bool:
    """Every class that has cases has a score."""
    present = np.flatnonzero(table.counts.any(axis=1)).tolist()
    return len(table.scores) > 1 and table.scores.keys() >= set(present)


class Scored:
    """For a table that `is_scored`."""

    def __init__(self, table: Multiclass) -> None:
        assert table.rows
        self.table, self.rows = table, table.rows

    def _kept(self, key: Any, make: Callable[[], _Result]) -> _Result:
        if key not in self.table.results:
            self.table.results[key] = make()
        found: _Result = self.table.results[key]
        return found

    def estimate(
        self, metric_id: str, method: str = "wilson", area_method: str = "robust"
    ) -> RowEstimate:
        """The methods are those for proportions and for areas."""
        if metric_id in LOSSES:
            return self._kept(metric_id, lambda: self._loss(metric_id == "brier"))
        if metric_id in TOPS:
            return self._kept((metric_id, method), lambda: self._top(TOPS[metric_id], method))
        if not (areas := self.areas):
            return UNDEFINED
        return self._kept((metric_id, area_method), lambda: areas.estimate(metric_id, area_method))

    @property
    def areas(self) -> Areas | None:
        enough = np.count_nonzero(self.table.counts.any(axis=1)) > 1
        return self._kept(Areas, lambda: Areas(self.table)) if enough else None

    @property
    def are_probabilities(self) -> bool:
        table = self.table
        return not (table.is_marker or table.lower_is_positive) and self._kept(
            "in range", lambda: all(s.min() >= 0 and s.max() <= 1 for s in table.scores.values())
        )

    def _some(self) -> tuple[Floats, Floats | None]:
        """The scores of rows evenly spread, a class to a line, and the masses of those rows."""
        scores, masses = self.table.scores.values(), self.rows.masses
        places = np.arange(len(self.rows)) if masses is None else np.flatnonzero(masses)
        places = places[:: len(places) * len(scores) // _FORETELLING + 1]
        stated = np.array([each[places] for each in scores])
        return stated, None if masses is None else masses[places]

    def _of_truth(self) -> Floats:
        """Each case's score for its true class."""
        found = np.zeros(len(self.rows))
        for index, scores in self.table.scores.items():
            own = np.flatnonzero(self.rows.truth == index)
            found[own] = scores[own]
        return found

    def _mean(self, each: Floats) -> tuple[float, Any]:
        """With the rows' pulls on it."""
        mean = float(np.average(each, weights=self.rows.masses))
        return mean, ((each - mean) / total_mass(self.rows)).astype(np.float32)

    def _loss(self, squared: bool) -> RowEstimate:
        stated, masses = self._some()
        # Probabilities that add up to more would have a log loss better than any true ones.
        adds_up = np.abs(stated.sum(axis=0) - 1).mean() <= _ROUNDING
        if not (self.are_probabilities and (squared or adds_up)):
            return UNDEFINED
        right = self._kept("of truth", self._of_truth)
        if squared:
            losses = np.maximum(sum(s * s for s in self.table.scores.values()) - 2 * right + 1, 0)
        else:
            if self.rows.masses is not None:
                right = np.where(self.rows.masses == 0, 1, right)
            if not right.all():
                return UNDEFINED._replace(value=math.inf)
            losses = -np.log(right)
        mean, pulls = self._mean(losses)
        cases = float(effective_cases(self.rows)[0])
        spread = max(variance(self.rows, pulls), _foretold(stated, masses, squared) / cases)
        most = (2 if adds_up else len(stated)) if squared else math.inf
        return RowEstimate(mean + 0.0, of_mean_loss(mean, spread, cases, most), pulls)

    def _top(self, places: int, method: str) -> RowEstimate:
        """Classes that tie for the last places share them, so their order decides nothing."""
        ahead, level = self._kept("ranks", self._ranks)
        share, pulls = self._mean(((places - ahead) / np.maximum(level, 1)).clip(0, 1))
        if places >= len(self.table.scores):
            return RowEstimate(share, NoInterval(Lack.NO_VARIATION))
        cases = float(effective_cases(self.rows)[0])
        return RowEstimate(share, of_proportion(share * cases, cases, method), pulls)

    def _ranks(self) -> Any:
        """For each case, the classes that score better than its own, and those that tie with it."""
        right, ranks = (
            self._kept("of truth", self._of_truth),
            np.zeros((2, len(self.rows)), np.int16),
        )
        for scores in self.table.scores.values():
            ranks[0] += scores < right if self.table.lower_is_positive else scores > right
            ranks[1] += scores == right
        return ranks


def _foretold(stated: Floats, masses: Floats | None, squared: bool) -> float:
    """The variance of one case's loss, if the classes came up as the probabilities say."""
    if squared:
        chances, losses = stated, (stated**2).sum(axis=0) - 2 * stated + 1
    else:
        chances, losses = stated**TEMPERED, -np.log(np.where(stated > 0, stated, 1))
    chances = chances / np.maximum(chances.sum(axis=0), 1e-300)
    mean, square = (
        np.average((chances * x).sum(axis=0), weights=masses) for x in (losses, losses**2)
    )
    return float(square - mean**2)
