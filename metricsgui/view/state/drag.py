"""What a step of a drag has moved, so that whatever stands still can sit it out."""

from dataclasses import fields
from enum import Enum, auto
from operator import attrgetter

from metricsgui.model import Metric, Scenario
from metricsgui.model.evidence.recalibration import PRIOR

_THE_REST = attrgetter(*(f.name for f in fields(Scenario) if f.name not in ("tests", "prevalence")))


class Drag(Enum):
    PREVALENCE = auto()
    THRESHOLD = auto()

    def moves(self, metric: Metric) -> bool:
        if self is Drag.PREVALENCE:
            return metric.follows_prevalence
        return metric.formula is not None


def dragged(before: Scenario, after: Scenario) -> Drag | None:
    """None where more has changed than one of the two."""
    if after.recalibrate == PRIOR or _THE_REST(before) != _THE_REST(after):
        return None
    if before.tests is after.tests:
        return Drag.PREVALENCE
    same_cases = before.test.evidence is after.test.evidence
    if same_cases and before.prevalence == after.prevalence and before.test.rule != after.test.rule:
        return Drag.THRESHOLD
    return None
