"""The options that the window and the report share, and what they do to a scenario."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from metricsgui.io.tables.request import Request
from metricsgui.model import InputError, Matrix, Scenario, analyse
from metricsgui.model.metrics.thresholds import best_thresholds
from metricsgui.text.language import say


@dataclass(frozen=True)
class Options:
    path: Path | None = None
    request: Request = field(default_factory=Request)
    matrix: Matrix | None = None
    answers: dict[str, Any] = field(default_factory=dict)  # the Scenario's fields that were given
    threshold: float | str | None = None  # a number, or a rule's name

    def adjust(self, scenario: Scenario) -> Scenario:
        scenario = replace(scenario, **self.answers)
        for name in self.answers.get("kept_columns", ()):
            if not any(name in dataset.column_names for dataset in scenario.datasets):
                raise InputError("There is no column “{column}” to keep.", column=name)
        if self.threshold is None:
            return scenario
        tests = []
        for index, test in enumerate(scenario.tests):
            if test.ranking is None:
                raise InputError("With an empty class there is no threshold to move.")
            cut = self.threshold
            cut = self.ties(scenario, index)[0] if isinstance(cut, str) else cut
            tests.append(replace(test, threshold=cut))
        return replace(scenario, tests=tuple(tests))

    def choose_test(self, scenario: Scenario) -> Scenario:
        """In a saved document, `--score` picks one of its tests, and there are no other columns."""
        names, wanted = [test.name for test in scenario.tests], self.request.scores
        if self.request != Request(scores=wanted[:1]) or not set(wanted) <= set(names):
            raise InputError(
                "A saved document takes no options for columns, except one --score among: {names}.",
                names=", ".join(map(say, names)),
            )
        return replace(scenario, active=names.index(wanted[0])) if wanted else scenario

    def ties(self, scenario: Scenario, index: int) -> tuple[float, ...]:
        """All the best thresholds, where a rule chooses. The first threshold may be Youden's."""
        analysis = analyse(scenario, index)
        scores, rule = analysis.scores, self.threshold
        if scores and analysis.test.threshold is None and not scores.are_probabilities:
            rule = rule or "youden"
        if not isinstance(rule, str) or analysis.ranking is None:
            return ()
        if rule == "cost" and scenario.costs is None:
            raise InputError("--threshold cost needs --cost-fn and --cost-fp.")
        found = best_thresholds(analysis.ranking, rule, analysis.reweighting, analysis.parameters)
        if self.threshold and not found:
            raise InputError("No threshold is best by {rule}: it is undefined here.", rule=rule)
        return found
