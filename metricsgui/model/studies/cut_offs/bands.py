"""What a result inside a band of scores means, and the grey zone as three such bands."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from metricsgui.model.analysis import Analysis
from metricsgui.model.base.confusion import Cells, Matrix
from metricsgui.model.evidence.band_edges import EACH, edges_of, grades_of
from metricsgui.model.evidence.scores import Scores
from metricsgui.model.metrics.thresholds import threshold_for_rate
from metricsgui.model.studies.decisions import cut_offs

USUAL_FLOORS = 0.9, 0.9


class Band(NamedTuple):
    """Its cases stand as those "called positive", so its likelihood ratio is their LR+."""

    low: float  # infinite at an open end; of the two ends, the less positive belongs to it
    high: float
    cells: Cells  # weighted, as measured
    counted: Matrix

    @property
    def cases(self) -> int:
        return self.counted.tp + self.counted.fp

    def holds(self, score: float, sign: int) -> bool:
        return self.low <= score < self.high if sign > 0 else self.low < score <= self.high


def usual_edges(scores: Scores) -> tuple[float, ...]:
    """A band for each grade; or round numbers that part the ROC curve into about four."""
    if grades_of(scores):
        return edges_of(scores, EACH)
    quarters = cut_offs(scores, 3).tolist()
    rounded = ({float(f"{cut:.{digits}g}") for cut in quarters} for digits in range(2, 18))
    return tuple(sorted(next(each for each in rounded if len(each) == len(quarters))))


def bands_between(scores: Scores, edges: Sequence[float]) -> list[Band]:
    """Lowest first, from ascending edges."""
    ends, bands = (-math.inf, *edges, math.inf), []
    at_ends = [(scores.cells_at(end), scores.observed_at(end).cells) for end in ends]
    for (low, high), (at_low, at_high) in zip(pairwise(ends), pairwise(at_ends), strict=True):
        cells, counted = map(_between, at_low, at_high)
        bands.append(Band(low, high, cells, counted.rounded()))
    return bands


def _between(one: Cells, other: Cells) -> Cells:
    up, down = abs(one.fn - other.fn), abs(one.tn - other.tn)
    return Cells.of(
        up, np.maximum(one.positives - up, 0), down, np.maximum(one.negatives - down, 0)
    )


class GreyZone(NamedTuple):
    """Two thresholds. A case that the first calls positive and the second does not is between."""

    rule_out: float
    rule_in: float  # infinite where no score is specific enough
    exists: bool  # otherwise they meet or cross, and one threshold reaches both floors
    chosen_here: bool  # on cases that include these
    zones: list[Band]  # ruled out, between, and ruled in. Without a grey zone, cut at `rule_out`


def grey_zone(analysis: Analysis, floors: tuple[float, float]) -> GreyZone:
    """As narrow as the floors on sensitivity and specificity allow. It needs both classes."""
    scores, chooser = analysis.scores, analysis.test.chooser.scores
    assert scores and chooser
    rule_out = threshold_for_rate(chooser, "sensitivity", floors[0])
    rule_in = threshold_for_rate(chooser, "specificity", floors[1])
    exists = scores.sign * rule_out < scores.sign * rule_in
    edges = sorted((rule_out, rule_in if exists else rule_out))
    zones = bands_between(scores, edges)[:: scores.sign]
    return GreyZone(rule_out, rule_in, exists, analysis.test.choosing is None, zones)
