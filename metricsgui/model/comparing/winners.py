"""Which test each metric prefers at every prevalence, taking the values as they stand.

Between 0 and 1 a metric is a smooth function of the prevalence. So two tests tie either everywhere
or at single points, and a metric that is undefined for a test is so all the way along.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from enum import Enum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from metricsgui.model.analysis import Analysis
from metricsgui.model.base.confusion import Cells, Floats, expit
from metricsgui.model.metrics import METRICS, Metric

_LOG_ODDS = np.linspace(-21, 21, 169)  # a prevalence of under one in a billion at each end
_FINER = np.linspace(0, 1, 25)[1:-1]
_ZOOMS = 3  # leaves steps of 2·10⁻⁵, over which a straight line is right to ten digits
_NOISE = 1e-13


class Criterion(NamedTuple):
    metric: str
    swapped: bool = False  # with the other class as the positive one

    @property
    def id(self) -> str:
        return f"{self.metric}_negative" if self.swapped else self.metric

    def side(self, analysis: Analysis) -> Analysis:
        return analysis.swapped if self.swapped else analysis


class Doubt(Enum):
    """Why no test is named."""

    TOO_CLOSE = "too_close"
    ONLY_A_BOUND = "only_a_bound"


class Stretch(NamedTuple):
    low: float
    high: float
    winners: tuple[int, ...]  # several when they tie; none when fewer than two can be ranked
    doubt: Doubt | None = None  # then `winners` are those that might be


class Strip(NamedTuple):
    stretches: tuple[Stretch, ...]  # from a prevalence of 0 to 1
    unranked: tuple[int, ...]  # the tests for which the metric is undefined

    @property
    def crossovers(self) -> list[float]:
        return [stretch.low for stretch in self.stretches[1:]]


def differ(first: Floats, second: Floats) -> NDArray[np.bool_]:
    """By more than rounding."""
    with np.errstate(invalid="ignore"):
        same = (first == second) | (np.abs(first - second) < _NOISE * np.abs(first))
    return np.asarray(~same)


def strip(analyses: Sequence[Analysis], criterion: Criterion, without: Sequence[int] = ()) -> Strip:
    follows = METRICS[criterion.metric].follows_prevalence
    log_odds = _LOG_ODDS if follows else np.zeros(1)
    merits = merits_of(analyses, criterion)(log_odds)
    undefined = np.isnan(merits).any(axis=1)
    unranked = tuple(np.flatnonzero(undefined).tolist())
    ranked = [index for index in np.flatnonzero(~undefined).tolist() if index not in without]
    if len(ranked) < 2:
        return Strip((Stretch(0.0, 1.0, ()),), unranked)

    teams = _tied(merits, ranked)
    captains = [team[0] for team in teams]
    crossovers: list[float] = []
    order = [int(merits[captains, 0].argmax())]
    if follows and len(teams) > 1:
        evaluate = merits_of([analyses[index] for index in captains], criterion)
        crossovers, order = _changes_of_lead(evaluate, merits[captains])
    edges = [0.0, *crossovers, 1.0]
    stretches = (Stretch(edges[i], edges[i + 1], teams[team]) for i, team in enumerate(order))
    return Strip(tuple(stretches), unranked)


def merits_of(analyses: Sequence[Analysis], criterion: Criterion) -> Callable[[Floats], Floats]:
    """From log-odds of the prevalence to a row for each test, in which more is better."""
    metric = METRICS[criterion.metric]
    sides = [criterion.side(analysis) for analysis in analyses]
    points = Cells(*np.array([side.point[:4] for side in sides]).T[..., np.newaxis])

    def evaluate(log_odds: Floats) -> Floats:
        odds = -log_odds if criterion.swapped else log_odds
        if metric.formula is None:
            values = np.array([_along(side, metric, expit(odds)) for side in sides])
        else:
            values = metric(points.resized(expit(odds), expit(-odds)), sides[0].parameters)
        return metric.merit(values)

    return evaluate


def _along(analysis: Analysis, metric: Metric, prevalences: Floats) -> Floats:
    scores, of = analysis.test.risks, metric.of_probabilities
    if of and scores and scores.are_probabilities and analysis.has_both_classes:
        return np.array([of(scores, share) for share in prevalences.tolist()])
    return analysis.by_prevalence(metric.id, prevalences)


def _tied(merits: Floats, ranked: list[int]) -> list[tuple[int, ...]]:
    """Groups of tests that have the same value all the way along."""
    same = np.asarray(~differ(merits[:, np.newaxis], merits[np.newaxis]).any(axis=2))
    teams: dict[int, list[int]] = {}
    for index in ranked:
        teams.setdefault(next((c for c in teams if same[c, index]), index), []).append(index)
    return [tuple(team) for team in teams.values()]


def _changes_of_lead(
    evaluate: Callable[[Floats], Floats], merits: Floats
) -> tuple[list[float], list[int]]:
    """The prevalences at which the best row changes, and the best row before and after each."""
    x = _LOG_ODDS
    for zoom in range(_ZOOMS + 1):
        second, first = np.sort(merits, axis=0)[-2:]
        lead = first - second
        clear = lead > _NOISE * np.abs(first)  # rounding must not pass for a change of lead
        if not clear.any():
            return [], [int(merits.sum(axis=1).argmax())]
        x, merits, lead = x[clear], merits[:, clear], lead[clear]
        best = merits.argmax(axis=0)
        changes = best[:-1] != best[1:]
        doubtful = np.flatnonzero(changes | _dips(lead) if zoom == 0 else changes)
        if zoom == _ZOOMS or not len(doubtful):
            break
        finer = (x[doubtful, np.newaxis] + np.diff(x)[doubtful, np.newaxis] * _FINER).ravel()
        x, merits = np.append(x, finer), np.append(merits, evaluate(finer), axis=1)
        order = x.argsort()
        x, merits = x[order], merits[:, order]

    at = np.flatnonzero(changes)
    before, after = (merits[best[at], i] - merits[best[at + 1], i] for i in (at, at + 1))
    roots = x[at] + (x[at + 1] - x[at]) * before / (before - after)
    return expit(roots).tolist(), [int(best[0]), *best[at + 1].tolist()]


def _dips(lead: Floats) -> np.ndarray:
    """The steps in which the lead bends enough to be lost and regained unseen."""
    bent = np.zeros(len(lead), bool)
    bent[1:-1] = lead[1:-1] < np.diff(lead, 2) / 2
    return bent[:-1] | bent[1:]
