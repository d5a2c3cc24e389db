"""What the sliders and the matrix editor do to a scenario."""

from dataclasses import replace

import numpy as np

from metricsgui.model.analysis import Analysis
from metricsgui.model.confusion import Matrix
from metricsgui.model.scenario import Scenario, Source
from metricsgui.model.scores import Scores


def with_matrix(scenario: Scenario, matrix: Matrix) -> Scenario:
    """Typed counts replace the evidence, so an example's or a file's title no longer holds."""
    scenario = scenario.with_test(evidence=matrix, threshold=None, what_if=None)
    if scenario.source.illustrative and scenario.test.name == scenario.source.title:
        scenario = scenario.with_test(name=type(scenario.test).name)
    return replace(scenario, source=Source(), multiclass=None)


def with_rate(analysis: Analysis, metric_id: str, rate: float) -> Scenario:
    """Set sensitivity or specificity.

    A typed matrix imagines a test with that rate. Real scores stay real: the threshold moves to
    the nearest one that reaches it.
    """
    scenario, scores = analysis.scenario, analysis.scores
    if scores is None:
        se, sp = analysis["sensitivity"].value, analysis["specificity"].value
        what_if = (rate, sp) if metric_id == "sensitivity" else (se, rate)
        return scenario.with_test(what_if=what_if, threshold=None)
    return scenario.with_test(threshold=_threshold_reaching(scores, metric_id, rate))


def _threshold_reaching(scores: Scores, metric_id: str, rate: float) -> float:
    tally = scores.positives if metric_id == "sensitivity" else scores.negatives
    needed = np.ceil(round(rate * tally.total, 6))
    if metric_id == "sensitivity":
        index = tally.below.searchsorted(tally.total - needed, side="right") - 1
        return scores.sign * (float(tally.scores[index]) if needed else np.inf)
    if not needed:
        return float(scores.stops[0])
    last_spared = tally.scores[tally.below.searchsorted(needed) - 1]
    return scores.next_score(scores.sign * float(last_spared), 1)


def back_to_measured(scenario: Scenario) -> Scenario:
    return replace(scenario.with_test(threshold=None, what_if=None), prevalence=None)


def with_direction_flipped(analysis: Analysis) -> Scenario:
    assert analysis.scores
    return analysis.scenario.with_test(evidence=analysis.scores.flipped, threshold=None)


def nearest_stop(stops: np.ndarray, threshold: float) -> int:
    """The slider position that stands for a threshold."""
    if np.isinf(threshold):
        return len(stops) - 1 if threshold == stops[-1] else 0
    return int(np.abs(stops - threshold).argmin())
