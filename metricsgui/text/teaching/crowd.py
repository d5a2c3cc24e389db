"""Natural frequencies in words."""

from metricsgui.model import Matrix, Scenario
from metricsgui.model.teaching.crowd import Crowd
from metricsgui.text import numbers
from metricsgui.text.language import _


def under_one(crowd: Crowd, scenario: Scenario) -> str:
    """Empty unless a class has less than one member."""
    sizes = (
        (crowd.expected_positives, scenario.positive),
        (crowd.expected_negatives, scenario.negative),
    )
    for expected, name in sizes:
        if 0 < expected < 0.995:
            return _(
                "Under one “{name}” in {total}: {expected} on average.",
                name=name,
                total=numbers.count(crowd.people.total),
                expected=numbers.significant(expected, 2),
            )
    return ""


def true_among_positives(people: Matrix, scenario: Scenario) -> str:
    return _(
        "Positive results: {called}. Really “{name}”: {right}.",
        called=numbers.count(people.tp + people.fp),
        right=numbers.count(people.tp),
        name=scenario.positive,
    )
