"""Values for a `Notice` that is kept. Each is worded only when the notice is, in that language."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from metricsgui.text import numbers
from metricsgui.text.lists import MOST_NAMES, NAME_LENGTH, listed


@dataclass(frozen=True)
class Count:
    value: int

    def __str__(self) -> str:
        return numbers.count(self.value)


@dataclass(frozen=True)
class Share:
    value: float
    digits: int = 3

    def __str__(self) -> str:
        return numbers.percent(self.value, self.digits)


@dataclass(frozen=True)
class Exact:
    value: float

    def __str__(self) -> str:
        return numbers.exact(self.value)


@dataclass(frozen=True)
class Tally:
    counts: Mapping[str, int]  # by a name, which may be empty

    def __str__(self) -> str:
        return ", ".join(
            f"{Count(count)} ({listed([name])})" if name else str(Count(count))
            for name, count in self.counts.items()
        )


@dataclass(frozen=True)
class Names:
    shown: tuple[str, ...]
    more: bool

    @staticmethod
    def of(names: Sequence[str], most: int = MOST_NAMES) -> "Names":
        """It holds no more of the user's text than it shows, since a note is saved."""
        return Names(tuple(name[:NAME_LENGTH] for name in names[:most]), len(names) > most)

    def __str__(self) -> str:
        return listed(self.shown, len(self.shown)) + ", …" * self.more
