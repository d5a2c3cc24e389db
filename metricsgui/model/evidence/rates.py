"""A test known only by its rates, as a paper or a leaflet gives them. No cases are invented."""

from __future__ import annotations

import math
from dataclasses import dataclass

from metricsgui.model.base.confusion import Cells
from metricsgui.model.base.messages import InputError


def check_rates(*rates: float) -> None:
    if not all(0 <= rate <= 1 for rate in rates):
        raise InputError("Sensitivity and specificity must be between 0 and 100 %.")


@dataclass(frozen=True)
class Rates:
    sensitivity: float
    specificity: float

    def __post_init__(self) -> None:
        check_rates(self.sensitivity, self.specificity)

    @staticmethod
    def of_ratios(positive: float, negative: float) -> Rates:
        """The one test with LR+ = Se / (1 − Sp) and LR− = (1 − Se) / Sp."""
        if not (math.inf > positive > 1 > negative >= 0):
            raise InputError("LR+ must be above 1, and LR− from 0 to under 1.")
        specificity = (positive - 1) / (positive - negative)
        return Rates(1 - negative * specificity, specificity)

    @property
    def cells(self) -> Cells:
        """Shares of two equal classes, since nothing says how common either is."""
        se, sp = self.sensitivity, self.specificity
        return Cells.of(se, 1 - se, 1 - sp, sp)

    @property
    def observed(self) -> None:
        return None

    @property
    def swapped(self) -> Rates:
        return Rates(self.specificity, self.sensitivity)
