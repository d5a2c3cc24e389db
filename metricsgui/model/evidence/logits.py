"""The way back from a threshold on probabilities to the logits that they were read from."""

import math
from collections.abc import Sequence

from metricsgui.model.base.confusion import expit, logit
from metricsgui.model.evidence.scores import Scores

SATURATED = 15  # logits past which a float can no longer tell near probabilities apart
# Relative and absolute: for a float32 that is written to a file, then for rounding alone.
_SLACKS = (2**-24, 1e-9), (0, 1e-9), (0, 1e-12)


def logit_cut(cut: float, sets: Sequence[Scores]) -> float | None:
    """One that gives every set the same calls. None where probabilities keep only the order."""
    if not 0 < cut < 1:
        return math.copysign(math.inf, cut - 0.5)
    found, sign = float(logit(cut)), sets[0].sign
    if found > SATURATED:
        return None

    def keeps_calls(other: float) -> bool:
        return all(s.observed_at(float(expit(other))) == s.observed_at(cut) for s in sets)

    # A case on the cut could fall a last digit short of it, so there the cut gives way.
    steps = [sign * (relative * abs(found) + absolute) for relative, absolute in _SLACKS]
    if keeps_calls(found + steps[0]):
        return found
    return next(filter(keeps_calls, (found - step for step in steps)), found)
