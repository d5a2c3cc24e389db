"""Finding how many false alarms somebody would accept to avoid one miss, from a few choices."""

from __future__ import annotations

import math
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

from metricsgui.model.scenario import Costs
from metricsgui.model.studies.beliefs import Beliefs, Obstacle, Option, Pick

MOST_CHOICES = 7
# Five choices reach 10,000, which leaves two for the last decade.
_ABOVE_ONE = [
    *(Fraction(step) * 10**power for power in range(3) for step in (1.5, 2, 3, 5, 7, 10)),
    *map(Fraction, (2000, 3000, 5000, 10_000)),
]
RATES = (*(1 / rate for rate in reversed(_ABOVE_ONE)), Fraction(1), *_ABOVE_ONE)
_DECADES = {Fraction(10) ** power for power in range(-4, 5)}
_FAR = 1e12  # stands for the open end of a bracket
_INSIDE = 1 + 1e-9  # a tie at the very end of a bracket changes nothing within it


class Answer(Enum):
    """Which outcome is the lesser evil."""

    MISSES = auto()
    ALARMS = auto()
    SAME = auto()


class Bracket(NamedTuple):
    """False alarms for one miss. It starts at 0, or ends at ∞, past the last question."""

    low: float
    rate: float
    high: float

    @property
    def costs(self) -> Costs:
        return costs_at(self.rate)


def costs_at(rate: float) -> Costs:
    """The lesser mistake costs 1."""
    return Costs(rate, 1) if rate >= 1 else Costs(1, float(f"{1 / rate:.12g}"))


@dataclass(frozen=True)
class Weighing:
    """Outwards from 1 in powers of ten, and then by bisection."""

    answers: tuple[Answer, ...] = ()

    def after(self, answer: Answer) -> Weighing:
        return Weighing((*self.answers, answer))

    @property
    def before(self) -> Weighing:
        return Weighing(self.answers[:-1])

    @property
    def _bounds(self) -> tuple[int, int]:
        """The places in `RATES` that the user's rate lies between. They start past its ends."""
        low, high = -1, len(RATES)
        for answer in self.answers:
            asked = _place_between(low, high)
            if answer is Answer.SAME:
                return asked, asked
            low, high = (low, asked) if answer is Answer.MISSES else (asked, high)
        return low, high

    @property
    def question(self) -> Fraction | None:
        """Its numerator in false alarms, against its denominator in misses. None at the end."""
        low, high = self._bounds
        return RATES[_place_between(low, high)] if high - low > 1 else None

    @property
    def bracket(self) -> Bracket:
        """Once there is no question left. "About the same" reaches to the next rate each way."""
        low, high = self._bounds
        if low == high:
            return Bracket(_rate_at(low - 1), _rate_at(low), _rate_at(low + 1))
        least, most = _rate_at(low), _rate_at(high)
        if not least or math.isinf(most):
            return Bracket(least, least or most, most)
        middle = math.sqrt(least * most)
        rounded = float(f"{max(middle, 1 / middle):.2g}")
        return Bracket(least, rounded if middle > 1 else 1 / rounded, most)


def _rate_at(place: int) -> float:
    if place < 0:
        return 0.0
    return float(RATES[place]) if place < len(RATES) else math.inf


def _place_between(low: int, high: int) -> int:
    places = range(low + 1, high)
    decades = [place for place in places if RATES[place] in _DECADES]
    if decades:
        return min(decades, key=lambda place: abs(math.log(RATES[place])))
    return places[len(places) // 2]


def priced(beliefs: Beliefs) -> list[Pick]:
    """Those that count both mistakes."""
    return [pick for pick in beliefs.picks if 0 < pick.price < math.inf]


def nearest_metric(beliefs: Beliefs, rate: float) -> Pick | None:
    """The one whose price, at its own choice, is fewest times above or below that rate."""
    return min(priced(beliefs), key=lambda pick: abs(math.log(pick.price / rate)), default=None)


class Change(Enum):
    """The most that changes from one end of a bracket to the other."""

    NOTHING = auto()
    THRESHOLD = auto()
    TEST = auto()
    TESTING = auto()  # whether to test at all


class Stability(NamedTuple):
    change: Change
    low: Option  # the cheapest at each end, and at the rate itself
    middle: Option
    high: Option
    regret: float  # the most that `middle` costs over the cheapest, as a share of that


def stability(beliefs: Beliefs, bracket: Bracket) -> Stability | None:
    """Each option's cost is a straight line in the rate, so the ends speak for all between."""
    if beliefs.obstacle in (Obstacle.ONE_CLASS, Obstacle.NO_MIX):
        return None
    ends = [
        costs_at(max(bracket.low * _INSIDE, 1 / _FAR)),
        costs_at(min(bracket.high / _INSIDE, _FAR)),
    ]
    low, high, middle = (beliefs.cheapest_real(costs) for costs in (*ends, bracket.costs))
    if low.same_as(high):
        return Stability(Change.NOTHING, low, low, low, 0.0)
    if not (low.uses_test and high.uses_test):
        change = Change.TESTING
    elif low.test == middle.test == high.test:
        change = Change.THRESHOLD
    else:
        change = Change.TEST
    pairs = zip((low, high), ends, strict=True)
    regret = max(middle.cost(costs) / best.cost(costs) - 1 for best, costs in pairs)
    return Stability(change, low, middle, high, regret)
