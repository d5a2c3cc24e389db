"""What every format of a report is written from."""

from __future__ import annotations

from dataclasses import dataclass

from metricsgui.model import Analysis, analyse
from metricsgui.model.studies.resampled import Resampled
from metricsgui.text import compare, decide, multiclass, report
from metricsgui.text.blocks import Section
from metricsgui.text.language import _


@dataclass(frozen=True)
class Report:
    analysis: Analysis
    resampled: Resampled | None = None
    tied_thresholds: tuple[float, ...] = ()  # when a rule chose the threshold
    binary: bool = True  # False for many classes when none was named positive

    @property
    def analyses(self) -> list[Analysis]:
        scenario = self.analysis.scenario
        return [
            self.analysis if index == scenario.active else analyse(scenario, index)
            for index in range(len(scenario.tests))
        ]

    def sections(self) -> list[Section]:
        analysis, scenario = self.analysis, self.analysis.scenario
        found = [report.data_section(analysis, self.binary)]
        if scenario.multiclass:
            found += multiclass.sections(scenario)
        if self.binary:
            found += [
                *(compare.sections(self.analyses) if len(scenario.tests) > 1 else ()),
                report.matrix_section(analysis),
                report.advice_section(analysis),
                Section(_("Metrics"), [report.metrics_table(analysis, self.resampled)]),
                *decide.sections(analysis),
                report.methods_section(analysis, self.resampled),
            ]
        return found
