"""What a report is about: all that a section's builder is given."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from metricsgui.model import Analysis, Scenario, analyse
from metricsgui.model.studies.resampled import Resampled

if TYPE_CHECKING:  # most reports need neither, and start sooner without them
    from metricsgui.model.studies.averages import Summary
    from metricsgui.model.studies.comparison import Comparison


@dataclass(frozen=True)
class Subject:
    analysis: Analysis
    resampled: Resampled | None = None
    binary: bool = True  # False for many classes when none was named positive
    # False for the JSON. A builder asks before work that only one of the two would show.
    printed: bool = True

    @property
    def scenario(self) -> Scenario:
        return self.analysis.scenario

    @property
    def analyses(self) -> list[Analysis]:
        """Of every test, at one prevalence."""
        return self.comparison.analyses if len(self.scenario.tests) > 1 else [self.analysis]

    @cached_property
    def comparison(self) -> Comparison:
        from metricsgui.model.studies.comparison import Comparison

        return Comparison(
            [
                self.analysis if index == self.analysis.index else analyse(self.scenario, index)
                for index in range(len(self.scenario.tests))
            ]
        )

    @cached_property
    def classes(self) -> Summary:
        from metricsgui.model.studies.averages import Summary

        assert self.scenario.multiclass
        return Summary(self.scenario.multiclass)
