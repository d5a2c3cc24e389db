"""What `evaluate` returns. Each part is computed when first asked for."""

from __future__ import annotations

import copy
import os
from argparse import Namespace
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from metricsgui.api.guest import as_guest
from metricsgui.api.keywords import in_keywords
from metricsgui.api.records import records
from metricsgui.cli import output
from metricsgui.cli.report import report_of
from metricsgui.io import document
from metricsgui.io.options import Options
from metricsgui.io.reports import FORMATS, format_of, json_report
from metricsgui.io.reports.report import Report
from metricsgui.model import Analysis, InputError, Matrix, Scenario, analyse
from metricsgui.model.layout import Layout
from metricsgui.model.metrics.names import metric_id
from metricsgui.text import evidence, lookup, parsing, requirements
from metricsgui.text.blocks import Number
from metricsgui.text.studies import intervals
from metricsgui.view.export import formats

if TYPE_CHECKING:
    from metricsgui.api.summary import Summary
    from metricsgui.model.base.confusion import Floats
    from metricsgui.model.evidence.dataset import Places


class UnknownMetric(KeyError, ValueError):
    __str__ = ValueError.__str__  # a KeyError would quote its message


class Estimate:
    """One metric: its `value`, nan if undefined, and the `reason` if it is not finite."""

    def __init__(self, result: Result, number: Number, id: str) -> None:
        self._result = result
        self.id, self.value = id, float(number.value)
        self.reason, self.modelled = number.reason, number.modelled

    @cached_property
    def _whole(self) -> Number:
        result = self._result
        with as_guest(result._language):
            return lookup.whole(result.analysis, self.id, result._report.resampled)

    @property
    def interval(self) -> tuple[float, float] | None:
        """At 95 %. None where it has none."""
        return self._whole.interval

    @property
    def method(self) -> str:
        """Of the interval."""
        return self._whole.method

    def __float__(self) -> float:
        return self.value

    def __format__(self, form: str) -> str:
        return format(self.value, form) if form else repr(self)

    def __repr__(self) -> str:
        with as_guest(self._result._language):
            name = lookup.name(self._result.analysis, self.id)
            mark = "≈ " if self.modelled else ""
            return f"{name}: {self.reason or mark + intervals.with_span(self._whole).text}"


class _ByName(dict[str, "Result"]):
    def __repr__(self) -> str:
        """Each result would print the table of them all."""
        return "{" + ", ".join(f"{name!r}: <Result>" for name in self) + "}"


class Result:
    """`result["recall"]` is an `Estimate`. With several tests it is the first's: see `tests`."""

    def __init__(
        self, scenario: Scenario, options: Options, given: Namespace, language: str
    ) -> None:
        self.analysis: Analysis = analyse(scenario)  # the way down to `metricsgui.model`
        self._options, self._given, self._language = options, given, language
        self._has_positive = options.request.positive is not None

    def __getitem__(self, name: str) -> Estimate:
        try:
            with as_guest(self._language):
                id = metric_id(str(name))
                lookup.check_applicable(id, self.analysis.scenario, self._has_positive)
                return Estimate(self, lookup.bare(self.analysis, id), id)
        except InputError as error:
            raise UnknownMetric(str(error)) from None

    def __contains__(self, name: str) -> bool:
        try:
            return self[name] is not None
        except UnknownMetric:
            return False

    __iter__ = None  # or Python would try result[0], result[1]…

    @cached_property
    def tests(self) -> dict[str, Result]:
        """The same result as each test sees it, by name."""
        scenario, rest = self.analysis.scenario, (self._options, self._given, self._language)
        with as_guest(self._language):
            return _ByName(
                (
                    str(test.name),
                    self if n == scenario.active else Result(replace(scenario, active=n), *rest),
                )
                for n, test in enumerate(scenario.tests)
            )

    @property
    def matrix(self) -> Matrix | None:
        """The counts at the threshold. None for rates, or many classes with no positive one."""
        many = self.analysis.test.table and not self._has_positive
        return None if many else self.analysis.observed

    @property
    def threshold(self) -> float | None:
        """Unrounded, and of the scores as they are shown: see `stated_threshold`."""
        has_one = self.matrix and evidence.has_threshold(self.analysis)
        return self.analysis.threshold if has_one else None

    @property
    def stated_threshold(self) -> float | None:
        """The threshold that gives the same calls on the model's own scores or logits."""
        with as_guest(self._language):
            return None if self.threshold is None else self.analysis.test.stated_cut

    @cached_property
    def unmet(self) -> list[str]:
        """A sentence for each requirement that a test does not meet."""
        with as_guest(self._language):
            checks = requirements.checked(self._report.each_test)
            return [check.sentence for check in checks if not check.holds]

    @property
    def requirements_met(self) -> bool:
        return not self.unmet

    @cached_property
    def _report(self) -> Report:
        return report_of(self.analysis.scenario, self._options, self._given.bootstrap)

    @cached_property
    def _json(self) -> dict[str, Any]:
        with as_guest(self._language):
            found = json_report.as_json(self._report)
        return found | {"notes": list(map(in_keywords, found["notes"]))}

    def to_dict(self) -> dict[str, Any]:
        """What `metricsgui report --format json` writes."""
        return copy.deepcopy(self._json)

    def records(self) -> list[dict[str, Any]]:
        """A row for each value, all with the same keys, for any data frame."""
        return [row for name, test in self.tests.items() for row in records(name, test._json)]

    def rows(self, *cell: Any) -> Places:
        """The positions, from 0, of the rows in `"fn"` or in `"cat", "dog"`. The worst first."""
        from metricsgui.api.rows import positions

        with as_guest(self._language):
            return positions(self.analysis.scenario, cell, self._has_positive)

    def corrected(self, scores: Any = None) -> Floats:
        """Each row's recalibrated score, nan if it was left out. Or those `scores`, corrected."""
        from metricsgui.api.rows import corrected

        with as_guest(self._language):
            return corrected(self.analysis.test, scores)

    def save(self, path: str | os.PathLike[str], format: str | None = None) -> Path:
        """A report in the format that the name ends in, or a document if that is `.mgui`.

        It replaces only an earlier output of the same format.
        """
        from metricsgui.api import apart
        from metricsgui.io.reports.reproducing import reproduction

        path, scenario = Path(path).expanduser(), self.analysis.scenario
        with as_guest(self._language):
            if format is None and path.suffix.lower() == document.SUFFIX:
                document.save(
                    path, scenario, Layout("classes" if scenario.multiclass else "explore")
                )
                return path
            usual = self._given.format if self._given.output in (None, path) else None
            kind = parsing.one_of(format or usual or format_of(path), FORMATS)
            output.check(path, kind, self._options.inputs)
            # Data in memory has no file for a command to name.
            arguments = reproduction(scenario, self._report.binary).arguments
            if kind in formats.WITHOUT_FIGURES:
                content = formats.render(replace(self._report, arguments=arguments), kind)
            else:
                content = apart.render(
                    scenario,
                    language=self._language,
                    kind=kind,
                    arguments=arguments,
                    positive=self._options.request.positive,
                    draws=self._given.bootstrap,
                )
            output.deliver(content, path)
        return path

    def show(self) -> None:
        """Opens the window on this result, in a process of its own, and returns at once."""
        from metricsgui.api import apart

        with as_guest(self._language):
            apart.show(self.analysis.scenario, language=self._language)

    @cached_property
    def _summary(self) -> Summary:
        from metricsgui.api.summary import summary

        with as_guest(self._language):
            return summary(self._report)

    def __repr__(self) -> str:
        return self._summary.text

    def _repr_html_(self) -> str:
        return self._summary.html
