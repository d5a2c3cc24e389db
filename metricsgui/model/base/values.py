"""A metric's result. Undefined is a value, and it knows why."""

from __future__ import annotations

import math
from enum import Enum, auto
from typing import NamedTuple


class Reason(Enum):
    NO_POSITIVES = auto()
    NO_NEGATIVES = auto()
    NOBODY_CALLED_POSITIVE = auto()
    NOBODY_CALLED_NEGATIVE = auto()
    NO_FALSE_POSITIVES = auto()
    NO_FALSE_NEGATIVES = auto()
    NO_TRUE_NEGATIVES = auto()
    NO_COSTS = auto()
    NO_MAX_FPR = auto()
    NO_RISK_THRESHOLD = auto()
    NOT_PROBABILITIES = auto()
    CERTAIN_AND_WRONG = auto()
    NO_CALIBRATION_FIT = auto()
    NONE_EXPECTED = auto()
    NO_RANKING = auto()


class Value(NamedTuple):
    value: float  # nan when undefined; may be infinite
    reason: Reason | None = None  # set exactly when the value is not finite
    modelled: bool = False
    limit: float | None = None  # what it tends to, when undefined at a prevalence of 0 or 1
    upper_bound: bool = False  # the sample can only show that it is no higher

    @property
    def defined(self) -> bool:
        return not math.isnan(self.value)
