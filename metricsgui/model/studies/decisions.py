"""What a result means for one case, and what acting on the results is worth."""

from __future__ import annotations

from collections.abc import Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, Context
from typing import NamedTuple

import numpy as np

from metricsgui.model.analysis import Analysis
from metricsgui.model.base.confusion import Cells, Floats, expit, floats, logit
from metricsgui.model.base.limits import Interval, NoInterval
from metricsgui.model.evidence.ranking import Ranking
from metricsgui.model.evidence.scores import Scores
from metricsgui.model.intervals import interval
from metricsgui.model.metrics import METRICS, Parameters

_ODDS_RATIOS = np.geomspace(2, 25, 20)  # past these, a few cases decide the curve
_WORTH_DRAWING = 0.1  # of the prevalence, which is a perfect test's net benefit


class AfterResult(NamedTuple):
    """The probability of the positive class, given one result. nan if nobody gets that result."""

    probability: float
    interval: Interval | NoInterval
    cases: int  # who get the result, of `analysis.population`
    positives: int  # among them


def after_results(analysis: Analysis) -> tuple[AfterResult, AfterResult]:
    """After a positive result, and after a negative one."""
    people, npv = analysis.per_population.rounded(), interval(analysis, "npv")
    if isinstance(npv, Interval):
        npv = Interval(1 - npv.high, 1 - npv.low, npv.method)
    tp, fn, fp, tn, _ = analysis.cells
    missed = float(METRICS["ppv"](Cells(fn, tp, tn, fp)))  # 1 − NPV would lose its digits
    return (
        AfterResult(
            analysis["ppv"].value, interval(analysis, "ppv"), people.tp + people.fp, people.tp
        ),
        AfterResult(missed, npv, people.fn + people.tn, people.fn),
    )


class DecisionCurve(NamedTuple):
    """Net benefit by risk threshold. That of treating nobody is zero."""

    treat_all: Floats
    at_threshold: Floats  # acting on the calls as they stand
    by_probability: Floats | None  # acting when the stated probability reaches the risk

    @property
    def of_test(self) -> Floats:
        """The one curve that stands for a test among others."""
        return self.at_threshold if self.by_probability is None else self.by_probability


def decision_curve(analysis: Analysis, risks: Floats) -> DecisionCurve:
    def benefit(cells: Cells) -> Floats:
        return METRICS["net_benefit"](cells, Parameters(risk=risks))

    scores, share, by_probability = analysis.risks, analysis.prevalence, None
    if scores and scores.are_probabilities:
        # Rounded, or 1 − 0.7 would pass over a score of 0.3.
        cells = scores.cells_at(scores.risk(risks).round(15))
        by_probability = benefit(cells.at(analysis.reweighting))
    everybody = Cells.of(share, 0, 1 - share, 0)
    return DecisionCurve(benefit(everybody), benefit(analysis.cells), by_probability)


def useful_risks(analyses: Sequence[Analysis]) -> float:
    """The highest risk worth drawing: past it, no test keeps a tenth of the most it could gain."""
    prevalence = analyses[0].prevalence
    risks = expit(logit(np.clip(prevalence, 1e-9, 1 - 1e-9)) + np.log(_ODDS_RATIOS))
    best = np.fmax.reduce([decision_curve(each, risks).of_test for each in analyses])
    return float(risks[best >= _WORTH_DRAWING * prevalence].max(initial=risks[0]))


def cut_offs(ranking: Ranking, most: int | None = None) -> Floats:
    """The slider's finite stops, or `most` of them at even steps along the ROC curve."""
    stops = ranking.stops[np.isfinite(ranking.stops)]
    if most is None or len(stops) <= most:
        return stops
    cells = ranking.cells_at(stops)
    along = np.nan_to_num(cells.specificity) - np.nan_to_num(cells.sensitivity)
    steps = along.searchsorted(np.linspace(along[0], along[-1], most + 2)[1:-1])
    return floats(stops[np.unique(steps)])


def cells_by_threshold(analysis: Analysis, thresholds: Floats) -> Cells:
    """At the prevalence in force. Typed counts stay exact, although the model may pass by them."""
    assert analysis.ranking
    pairs = zip(analysis.point[:4], analysis.ranking.cells_at(thresholds)[:4], strict=True)
    cells = Cells.of(*(np.where(thresholds == analysis.threshold, *pair) for pair in pairs))
    return cells.at(analysis.reweighting)


def holds_every_score(scores: Scores, thresholds: Floats) -> bool:
    return all(
        len(tally.scores) <= len(thresholds)
        and np.isin(tally.scores, scores.sign * thresholds).all()
        for tally in (scores.positives, scores.negatives)
    )


def shortened(ranking: Ranking, threshold: float, beside: Scores | None = None) -> float:
    """With as few digits as give every case the same call, those `beside` too. At least four."""
    if not isinstance(ranking, Scores):
        return round(threshold, 3)
    looser = max(each.sign * each.next_score(threshold, -1) for each in (ranking, beside) if each)
    rounding = ROUND_FLOOR if ranking.sign > 0 else ROUND_CEILING
    for digits in range(4, 17):
        short = float(Context(digits, rounding).create_decimal(repr(float(threshold))))
        if ranking.sign * short > looser:
            return short
    return threshold
