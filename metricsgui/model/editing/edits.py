"""What the sliders and the matrix editor do to a scenario."""

from dataclasses import replace
from typing import Any

import numpy as np

from metricsgui.model.analysis import Analysis
from metricsgui.model.base.confusion import Floats, Matrix, expit, logit
from metricsgui.model.classifier import Classifier
from metricsgui.model.decision_rule import explored
from metricsgui.model.metrics.thresholds import threshold_for_rate
from metricsgui.model.scenario import Question, Scenario, Use
from metricsgui.model.source import SCALED, Source

PREVALENCE_REACH = float(logit(0.9999))  # the log-odds at each end of the slider and the plots


def _prevalence_stops() -> Floats:
    """Even steps of log-odds, each moved to a round number, between 0 and 1 themselves."""
    lower = np.array([float(f"{p:.2g}") for p in expit(np.linspace(-PREVALENCE_REACH, 0, 101))])
    for share in (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4):
        lower[np.abs(lower - share).argmin()] = share
    return np.concatenate([[0], lower, np.round(1 - lower[-2::-1], 6), [1]])


PREVALENCE_STOPS = _prevalence_stops()


def prevalence_stop(prevalence: float) -> int:
    return int(np.abs(PREVALENCE_STOPS - prevalence).argmin())


def with_scaled_matrix(scenario: Scenario, matrix: Matrix) -> Scenario:
    """Counts "per N cases" become the evidence. They have the prevalence in them already."""
    return with_matrix(replace(scenario, prevalence=None, population=None), matrix, SCALED)


def with_matrix(scenario: Scenario, matrix: Matrix, source: Source | None = None) -> Scenario:
    """Typed counts replace the evidence, so an example's or a file's title no longer holds."""
    scenario = scenario.with_test(
        evidence=matrix,
        rule=None,
        calls_rule=None,
        what_if=None,
        own=True,
        source=source,
        combination=None,
        bands=(),
        view=None,
        choosing=None,
        correction=None,
    )
    if not all(test.own for test in scenario.tests):
        return scenario
    if len(scenario.tests) == 1 and scenario.source.title:
        scenario = scenario.with_test(name=Classifier.name)
    return replace(scenario, source=Source())


def with_rate(analysis: Analysis, metric_id: str, rate: float, at_least: bool = True) -> Scenario:
    """Set sensitivity or specificity.

    A typed matrix imagines a test with that rate. Real scores stay real: the threshold moves to
    the nearest one that gives at least that rate, or at most.
    """
    scenario, scores = analysis.scenario, analysis.scores
    if scores is None:
        se, sp = analysis["sensitivity"].value, analysis["specificity"].value
        what_if = (rate, sp) if metric_id == "sensitivity" else (se, rate)
        return scenario.with_test(what_if=what_if, rule=None)
    cut = threshold_for_rate(scores, metric_id, rate, at_least)
    return scenario.with_test(rule=explored(cut))


def with_use(scenario: Scenario, use: Use) -> Scenario:
    """Scores inside 0..1 that are used as risks are probabilities, whatever they were taken for."""
    if use is Use.RISK:
        scenario = scenario.with_each(lambda test: test.as_risks)
    return scenario.answering(threshold_open=use is Use.RANKING, as_risk=use is Use.RISK)


def with_assumptions_accepted(analysis: Analysis) -> Scenario:
    answers: dict[Question, dict[str, Any]] = {
        Question.USE: {"threshold_open": True, "as_risk": False},
        Question.PREVALENCE: {"prevalence_known": analysis.prevalence_known},
        Question.PRIORITY: {"priority": analysis.scenario.priority},
    }
    scenario = analysis.scenario
    for question in analysis.advice.assumed:
        scenario = scenario.stating(**answers[question])
    return scenario


def with_threshold_reset(scenario: Scenario) -> Scenario:
    """Back at the counts as typed, at the file's own calls, or at the first threshold."""
    return scenario.with_test(rule=scenario.test.calls_rule, what_if=None).restarted()


def with_direction_flipped(scenario: Scenario) -> Scenario:
    test = scenario.test
    if test.scores is None:
        return scenario
    tests = list(scenario.tests)
    tests[scenario.active] = test.flipped
    return replace(scenario, tests=tuple(tests)).restarted()


def nearest_stop(stops: Floats, threshold: float) -> int:
    """The slider position that stands for a threshold."""
    if np.isinf(threshold):
        return len(stops) - 1 if threshold == stops[-1] else 0
    return int(np.abs(stops - threshold).argmin())
