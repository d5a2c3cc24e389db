"""What a test that is two others, in series or in parallel, remembers of them."""

from __future__ import annotations

from dataclasses import dataclass, replace

from metricsgui.model.evidence.rates import check_rates


@dataclass(frozen=True)
class Combination:
    parts: tuple[str, ...]  # the names of the plain tests in it
    # Of its sensitivity and specificity, from thresholds that were chosen on the same cases.
    optimism: tuple[float, float] | None = None
    # To make it again from a new run: the two tests' names, and where their scores were cut.
    sides: tuple[str, ...] = ()
    cuts: tuple[float | None, ...] = ()
    in_series: bool = True

    def __post_init__(self) -> None:
        if self.optimism:
            check_rates(*self.optimism)

    @property
    def swapped(self) -> Combination:
        optimism = self.optimism and (self.optimism[1], self.optimism[0])
        return replace(self, optimism=optimism, in_series=not self.in_series)
