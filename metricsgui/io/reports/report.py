"""What every format of a report is written from."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from metricsgui.model import Analysis
from metricsgui.text import report
from metricsgui.text.blocks import Section

if TYPE_CHECKING:
    from metricsgui.model.bootstrap import Resampled


@dataclass(frozen=True)
class Report:
    analysis: Analysis
    resampled: Resampled | None = None
    tied_thresholds: tuple[float, ...] = ()  # when a rule chose the threshold
    binary: bool = True  # False for many classes when none was named positive

    def sections(self) -> list[Section]:
        return report.sections(self.analysis)
