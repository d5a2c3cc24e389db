"""What a metric declares about itself."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import Any, NamedTuple

import numpy as np

from metricsgui.model.base.confusion import Cells, Floats
from metricsgui.model.base.values import Reason
from metricsgui.model.evidence.ranking import Ranking
from metricsgui.model.evidence.scores import Scores
from metricsgui.model.metrics.formula import Term


class Family(Enum):
    BASIC = "basic"
    IGNORES_PREVALENCE = "ignores_prevalence"
    OVERALL = "overall"
    RARE_POSITIVES = "rare_positives"
    CLINICAL = "clinical"
    PROBABILITIES = "probabilities"


class Parameters(NamedTuple):
    """What some formulas need besides the cells. nan means not given."""

    beta: float = 2.0
    cost_fn: float = math.nan
    cost_fp: float = math.nan
    risk: float | Floats = math.nan  # the risk threshold t of net benefit


DEFAULTS = Parameters()


@dataclass(frozen=True, eq=False)
class Metric:
    """It has one of `formula`, `of_ranking`, `up_to_fpr` and `of_probabilities`."""

    id: str
    family: Family
    formula: Term | None = None
    of_ranking: Callable[[Ranking, Any], Any] | None = None  # takes the prevalence, or None
    of_probabilities: Callable[[Scores, float | None], float] | None = None
    up_to_fpr: Callable[[Scores, float], float] | None = None  # takes the scenario's `max_fpr`
    low: float = 0.0
    high: float = 1.0
    ideal: float = 1.0  # nearer is better
    follows_prevalence: bool = True
    proportion: bool = False  # the formula is successes over trials
    reasons: tuple[Reason, ...] = ()  # why it may not be finite; the first that holds is given

    def __call__(self, cells: Cells, parameters: Parameters = DEFAULTS) -> Floats:
        """For one matrix or a million. 0/0 is nan and x/0 is infinite, without a warning."""
        if self.formula is None:
            raise TypeError(f"{self.id} needs scores, not cells")
        with np.errstate(all="ignore"):
            return self.formula.evaluate(self.inputs(cells, parameters))

    def inputs(self, cells: Cells, parameters: Parameters) -> dict[str, Any]:
        tp, fn, fp, tn, _ = cells if self.follows_prevalence else cells.origin or cells
        return dict(zip(parameters._fields, parameters), tp=tp, fn=fn, fp=fp, tn=tn)  # noqa: B905

    def merit(self, values: Floats) -> Floats:
        """The values, turned so that more is better."""
        if self.more_is_better:
            return values
        return -np.abs(values - self.ideal)

    @property
    def more_is_better(self) -> bool:
        return self.ideal == self.high

    @property
    def has_direction(self) -> bool:
        """More is better, or less is. Otherwise a gap may have no better side."""
        return self.ideal in (self.low, self.high)

    @property
    def on_unit_scale(self) -> bool:
        return (self.low, self.high) == (0, 1)

    @property
    def plotted_as_complement(self) -> bool:
        """Drawn as 1 − x beside the rest of its family, so that up is good for all of them."""
        return self.family is Family.IGNORES_PREVALENCE and self.ideal == self.low

    def plotted(self, values: Any) -> Any:
        return 1 - values if self.plotted_as_complement else values
