"""A Bayesian bootstrap of real scores, in a time and memory that do not grow with the data.

Neighbouring scores are pooled into a few hundred groups, and a draw gives each class a gamma weight
in each. With few distinct scores each is its own group. Otherwise the groups shrink to single cases
at the ends of each class, where single cases matter, and a draw gives the error of a metric, to be
added to its exact value.

No resample can show a mistake that the sample lacks. So a draw also has half a case of each class
to spare, which is put at the wrong end of the scores to find a lower limit.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from metricsgui.model.base.confusion import Floats
from metricsgui.model.evidence import weighting
from metricsgui.model.evidence.per_scores import per_scores
from metricsgui.model.evidence.scores import Scores
from metricsgui.model.evidence.tally import Tally
from metricsgui.model.intervals.resampled import DRAWS, Plan

_KEPT_WHOLE = 300  # distinct scores


class Draws(NamedTuple):
    """Effective cases, with a row for each draw and a column for each group or spare half case."""

    positives: Floats
    negatives: Floats
    spare_positive: Floats
    spare_negative: Floats


class Groups(NamedTuple):
    """From the most positive score to the least, in effective cases."""

    scores: Floats  # the least positive of each group
    positives: Floats
    negatives: Floats
    pooled: Floats  # 1 where a group holds several scores, and 0 where it is one score or a tie
    heavy: tuple[Floats, ...]  # for each part of a draw, the effective cases that move as one

    def batches(self, plan: Plan) -> Iterator[Draws]:
        random = np.random.default_rng(plan.seed)
        for done in range(0, plan.draws, DRAWS):
            size = min(DRAWS, plan.draws - done)
            sides = self.positives, self.negatives, self.heavy[2] / 2, self.heavy[3] / 2
            yield Draws(
                *(_gammas(random, *each, size) for each in zip(sides, self.heavy, strict=True))
            )


def _gammas(random: np.random.Generator, cases: Floats, heavy: Floats, size: int) -> Floats:
    drawn, occupied = np.zeros((len(cases), size)), np.flatnonzero(cases)
    for group in occupied:
        random.standard_gamma(cases[group] / heavy[group], out=drawn[group])
        if heavy[group] != 1:
            drawn[group] *= heavy[group]
    return drawn.T


@per_scores
def groups_of(scores: Scores) -> Groups:
    sides = list(zip((scores.positives, scores.negatives), scores.cases.sizes, strict=True))
    whole = sum(len(tally.scores) for tally, _ in sides) <= _KEPT_WHOLE
    cuts = np.unique(np.concatenate([t.scores if whole else _landmarks(t, n) for t, n in sides]))
    above = [t.scores[t.scores.searchsorted(cuts[cuts <= t.scores[-1]])] for t, _ in sides]
    # Each cut moves up to an observed score.
    above = [np.pad(each, (0, len(cuts) - len(each)), constant_values=np.inf) for each in above]
    edges = np.unique(np.append(np.minimum(*above), np.inf))
    cuts = edges[:-1]
    positives, negatives = (np.diff(t.under(edges))[::-1] * (n / t.total) for t, n in sides)
    between = [
        t.scores.searchsorted(edges[1:]) - t.scores.searchsorted(cuts, "right") for t, _ in sides
    ]
    pooled = np.where(between[0] + between[1] > 0, 1.0, 0.0)[::-1]
    heavy = weighting.if_clear(weighting.profile(scores).at(cuts[::-1]))
    spare = weighting.astray(scores)[:, None]
    return Groups(scores.sign * cuts[::-1], positives, negatives, pooled, (*heavy, *spare))


def _landmarks(tally: Tally, cases: float) -> Floats:
    tail = np.geomspace(0.5 / cases, 0.12, 24)
    found = tally.quantiles(np.concatenate([np.linspace(0, 1, 41), tail, 1 - tail]))
    place = tally.scores.searchsorted(found)
    tied = tally.below[place + 1] - tally.below[place] > tally.total * max(0.01, 1.5 / cases)
    # A large tie, and each of the highest cases, is kept apart from the scores above it.
    return np.append(found, np.nextafter(found[tied | (place >= len(tally.scores) - 8)], np.inf))
