"""What a report is about: all that a section's builder is given."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from metricsgui.model import METRICS, Analysis, Scenario, analyse, presets
from metricsgui.model.base.threads import on_two_threads
from metricsgui.model.editing.classes import has_models
from metricsgui.model.evidence import delong
from metricsgui.model.evidence.multiclass import MOST_DRAWN
from metricsgui.model.intervals.resampled import Resampled
from metricsgui.text.language import _

if TYPE_CHECKING:  # most reports need none of these, and start sooner without them
    from metricsgui.model.comparing.comparison import Comparison
    from metricsgui.model.comparing.ruling import Ruling
    from metricsgui.model.studies.classes.average_limits import ClassLimits
    from metricsgui.model.studies.classes.averages import Summary


@dataclass(frozen=True)
class Subject:
    analysis: Analysis
    resampled: Resampled | None = None
    binary: bool = True  # False for many classes when none was named positive
    # False for the JSON. A builder asks before work that only one of the two would show.
    printed: bool = True
    whole: bool = False  # for the CSV: every section and metric, whatever is ticked
    # Those of the command that makes it. None to work them out, and empty if there can be none.
    arguments: tuple[str, ...] | None = None
    document: str = ""  # the name under which the work was last saved

    @property
    def for_people(self) -> bool:
        """Then it has a first page, and follows its preset."""
        return self.printed and not self.whole

    @cached_property
    def headings(self) -> dict[str, str]:
        """Of the sections printed so far, by id, for a later one to point to."""
        return {}

    @property
    def compares(self) -> bool:
        """Tests of two classes. Models of many have a section of their own."""
        return len(self.scenario.tests) > 1 and not has_models(self.scenario)

    def of_test(self, text: str, analysis: Analysis | None = None) -> str:
        """Words about one test, which name it if there are several. By default, the active one."""
        if len(self.scenario.tests) == 1:
            return text
        return _("For “{name}”:", name=(analysis or self.analysis).test.name) + f" {text}"

    def has(self, section: str) -> bool:
        optional = self.for_people and section in presets.OPTIONAL_SECTIONS
        return not optional or section in presets.sections_of(self.scenario)

    @cached_property
    def metric_ids(self) -> tuple[str, ...]:
        """Those to print in the tables of metrics."""
        if not self.for_people:
            return tuple(METRICS)
        return presets.metrics_of(self.analysis)

    @property
    def scenario(self) -> Scenario:
        return self.analysis.scenario

    @property
    def analyses(self) -> list[Analysis]:
        """Of every test, at one prevalence."""
        return self.comparison.analyses if len(self.scenario.tests) > 1 else [self.analysis]

    @cached_property
    def each_test(self) -> list[Analysis]:
        """Each at the prevalence of its own cases, unless one was given."""
        if len(self.scenario.tests) == 1:
            return [self.analysis]

        def with_areas(index: int) -> Analysis:
            found = self.analysis if index == self.analysis.index else analyse(self.scenario, index)
            if found.scores:  # the work that grows with the data, which two cores can share
                delong.variance(found.scores)
            return found

        return list(on_two_threads(with_areas, range(len(self.scenario.tests))))

    @cached_property
    def comparison(self) -> Comparison:
        from metricsgui.model.comparing.comparison import Comparison

        return Comparison(self.each_test)

    @cached_property
    def ruling(self) -> Ruling:
        from metricsgui.model.comparing.ruling import rule

        return rule(self.comparison)

    @property
    def featured(self) -> Analysis:
        """The test that the first page describes: the winner if there is one."""
        winner = self.ruling.winner if self.compares else None
        return self.analysis if winner is None else self.each_test[winner]

    @property
    def first_figure(self) -> str:
        """Its id. Empty where there is nothing to draw."""
        drawable = [each for each in self.each_test if self.binary and each.has_both_classes]
        if any(each.scores for each in drawable):
            return "journal_roc"
        if table := self.scenario.multiclass:
            return "classes" if len(table.classes) <= MOST_DRAWN else ""
        if len(drawable) > 1:
            return "journal_roc"
        return "tree" if self.analysis.has_both_classes else ""

    @cached_property
    def class_limits(self) -> ClassLimits:
        from metricsgui.model.studies.classes.average_limits import ClassLimits

        return ClassLimits.of(self.scenario)

    @property
    def classes(self) -> Summary:
        return self.class_limits.summary
