"""95 % intervals for a share of cases."""

import math

from metricsgui.model.normal import Z95


def wilson(successes: float, trials: float) -> tuple[float, float]:
    centre = (successes + Z95**2 / 2) / (trials + Z95**2)
    half = Z95 * math.sqrt(successes * (trials - successes) / trials + Z95**2 / 4)
    half /= trials + Z95**2
    return (centre - half if successes else 0.0), (centre + half if successes < trials else 1.0)
