"""What a bootstrap found, and for how long it holds."""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from metricsgui.model.base.confusion import Floats
from metricsgui.model.measures import Measures

DRAWS = 2000

Band: TypeAlias = tuple[Floats, Floats, Floats]  # x, low, high


class Plan(NamedTuple):
    draws: int = DRAWS
    seed: int = 0


class Bands(NamedTuple):
    """They serve for every threshold and prevalence."""

    roc: Band  # sensitivity, by false positive rate
    recalls: Floats
    rates: Floats  # the most and the fewest false alarms per negative, at each recall
    alarms: Floats  # the same per positive, when the prevalence is measured too

    def precision(self, prevalence: float | None) -> Band | None:
        """By recall."""
        if prevalence is not None and not 0 < prevalence < 1:
            return None
        alarms = self.alarms if prevalence is None else self.rates * (1 - prevalence) / prevalence
        low, high = self.recalls / (self.recalls + alarms)
        return self.recalls, low, high


@dataclass(frozen=True, eq=False)
class Resampled:
    analysis: Measures  # the one that was resampled
    plan: Plan
    bands: Bands | None = None

    def describes(self, analysis: Measures, by_prevalence: bool = False) -> bool:
        """Whether it still holds after an edit, for something that may follow the prevalence."""
        moved = by_prevalence and analysis.reweighting != self.analysis.reweighting
        return analysis.scores is self.analysis.scores and not moved
